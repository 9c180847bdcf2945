-- Characters, strings and numerals. Of byte positions, only `get` is read.

protected def Char.lt (a b : Char) : Prop := a.toNat < b.toNat

protected def Char.le (a b : Char) : Prop := a.toNat ≤ b.toNat

private def Char.isBetween (c first last : Char) : Bool := decide (first.le c ∧ c.le last)

def Char.isUpper (c : Char) : Bool := c.isBetween 'A' 'Z'

def Char.isLower (c : Char) : Bool := c.isBetween 'a' 'z'

def Char.isDigit (c : Char) : Bool := c.isBetween '0' '9'

def Char.isHexDigit (c : Char) : Bool := c.isDigit || c.toLower.isBetween 'a' 'f'

def Char.isAlpha (c : Char) : Bool := c.isUpper || c.isLower

def Char.isAlphanum (c : Char) : Bool := c.isAlpha || c.isDigit

def Char.isWhitespace (c : Char) : Bool := decide (c ∈ [' ', '\t', '\n', '\r'])

def Char.toLower (c : Char) : Char := if c.isUpper then Char.ofNat (c.toNat + 32) else c

def Char.toUpper (c : Char) : Char := if c.isLower then Char.ofNat (c.toNat - 32) else c

protected def Char.toString (c : Char) : String := String.ofList [c]

def Char.utf8Size (c : Char) : Nat :=
  if c.toNat < 0x80 then 1 else if c.toNat < 0x800 then 2 else if c.toNat < 0x10000 then 3 else 4

def String.mk (data : List Char) : String := String.ofList data

def String.data (b : String) : List Char := b.toList

def List.asString (s : List Char) : String := String.ofList s

def String.length (b : String) : Nat := b.toList.length

def String.utf8ByteSize (s : String) : Nat := (s.toList.map Char.utf8Size).sum

structure String.Pos.Raw where
  byteIdx : Nat

private def String.Pos.Raw.ofNatOp (n : Nat) : String.Pos.Raw := ⟨n⟩

private def String.atByte : List Char → Nat → Option Char
  | [], _ => none
  | c :: rest, i => if i = 0 then some c else if i < c.utf8Size then none else String.atByte rest (i - c.utf8Size)

def String.get? (s : String) (p : String.Pos.Raw) : Option Char := String.atByte s.toList p.byteIdx

def String.get (s : String) (p : String.Pos.Raw) : Char := (s.get? p).getD default

def String.get! (s : String) (p : String.Pos.Raw) : Char := s.get p

protected def String.le (a b : String) : Prop := ¬String.lt b a

private def String.lt (a b : String) : Prop := List.Lex Char.lt a.toList b.toList

def String.isEmpty (s : String) : Bool := decide (s = "")

def String.append (s t : String) : String := String.ofList (s.toList ++ t.toList)

def String.singleton (c : Char) : String := String.ofList [c]

def String.push (s : String) (c : Char) : String := s ++ String.singleton c

def String.pushn (s : String) (c : Char) (n : Nat) : String := s ++ String.ofList (List.replicate n c)

def String.join (l : List String) : String := l.foldr String.append ""

def String.intercalate (s : String) (l : List String) : String := String.join (l.intersperse s)

def String.front? (s : String) : Option Char := s.toList.head?

def String.back? (s : String) : Option Char := s.toList.getLast?

def String.front (s : String) : Char := s.front?.getD 'A'

def String.back (s : String) : Char := s.back?.getD 'A'

def String.map (f : Char → Char) (s : String) : String := String.ofList (s.toList.map f)

def String.foldl (f : α → Char → α) (init : α) (s : String) : α := s.toList.foldl f init

def String.foldr (f : Char → α → α) (init : α) (s : String) : α := s.toList.foldr f init

def String.toUpper (s : String) : String := s.map Char.toUpper

def String.toLower (s : String) : String := s.map Char.toLower

def String.capitalize (s : String) : String := String.ofList (s.toList.modifyHead Char.toUpper)

def String.decapitalize (s : String) : String := String.ofList (s.toList.modifyHead Char.toLower)

def String.takeRight (s : String) (n : Nat) : String := String.ofList (s.toList.rtake n)

def String.dropRight (s : String) (n : Nat) : String := String.ofList (s.toList.rdrop n)

def String.takeRightWhile (s : String) (p : Char → Bool) : String :=
  String.ofList (s.toList.rtakeWhile p)

def String.dropRightWhile (s : String) (p : Char → Bool) : String :=
  String.ofList (s.toList.rdropWhile p)

def String.stripPrefix (s pre : String) : String :=
  if s.startsWith pre then String.ofList (s.toList.drop pre.length) else s

def String.stripSuffix (s suff : String) : String :=
  if s.endsWith suff then s.dropRight suff.length else s

def String.trimLeft (s : String) : String := String.ofList (s.toList.dropWhile Char.isWhitespace)

def String.trimRight (s : String) : String := String.ofList (s.toList.rdropWhile Char.isWhitespace)

def String.trim (s : String) : String := s.trimLeft.trimRight

def String.isPrefixOf (p s : String) : Bool := decide (p.toList.IsPrefix s.toList)

def String.splitToList (s : String) (p : Char → Bool) : List String :=
  (s.toList.splitOnP p).map String.ofList

private def List.splitOnList (l sep : List Char) : List (List Char) :=
  match l with
  | [] => [[]]
  | c :: rest =>
    if sep.IsPrefix l then [] :: List.splitOnList (l.drop sep.length) sep
    else (List.splitOnList rest sep).modifyHead (List.cons c)

def String.splitOn (s : String) (sep : String := " ") : List String :=
  if sep.isEmpty then [s] else (s.toList.splitOnList sep.toList).map String.ofList

-- A slice keeps the string around it, which `=` compares and `==` does not.

structure String.Slice where
  private before : List Char
  private inside : List Char
  private beyond : List Char

def String.toSlice (s : String) : String.Slice := ⟨[], s.toList, []⟩

def String.Slice.copy (s : String.Slice) : String := String.ofList s.inside

def String.Slice.toString (s : String.Slice) : String := s.copy

private def String.Slice.instBEq : BEq String.Slice := ⟨fun a b => a.copy == b.copy⟩

private def String.Slice.instToString : ToString String.Slice := ⟨String.Slice.copy⟩

def String.Slice.isEmpty (s : String.Slice) : Bool := s.inside.isEmpty

def String.Slice.take (s : String.Slice) (n : Nat) : String.Slice :=
  ⟨s.before, s.inside.take n, s.inside.drop n ++ s.beyond⟩

def String.Slice.drop (s : String.Slice) (n : Nat) : String.Slice :=
  ⟨s.before ++ s.inside.take n, s.inside.drop n, s.beyond⟩

def String.take (s : String) (n : Nat) : String.Slice := s.toSlice.take n

def String.drop (s : String) (n : Nat) : String.Slice := s.toSlice.drop n

def String.takeEnd (s : String) (n : Nat) : String.Slice := s.drop (s.length - n)

def String.dropEnd (s : String) (n : Nat) : String.Slice := s.take (s.length - n)

def String.trimAsciiStart (s : String) : String.Slice := s.takeEnd s.trimLeft.length

def String.trimAsciiEnd (s : String) : String.Slice := s.take s.trimRight.length

def String.trimAscii (s : String) : String.Slice := s.trimAsciiStart.take s.trim.length

-- Lean takes a string, a character or a test as a pattern. Each of these takes the usual one only.

def String.startsWith (s pat : String) : Bool := pat.isPrefixOf s

def String.endsWith (s pat : String) : Bool := decide (pat.toList.IsSuffix s.toList)

def String.contains (s : String) (pat : Char) : Bool := decide (pat ∈ s.toList)

def String.any (s : String) (pat : Char → Bool) : Bool := s.toList.any pat

def String.all (s : String) (pat : Char → Bool) : Bool := s.toList.all pat

def String.takeWhile (s : String) (pat : Char → Bool) : String.Slice :=
  s.take (s.toList.takeWhile pat).length

def String.dropWhile (s : String) (pat : Char → Bool) : String.Slice :=
  s.drop (s.toList.takeWhile pat).length

def String.replace (s pattern replacement : String) : String :=
  if pattern.isEmpty then replacement ++ String.join (s.toList.map fun c => c.toString ++ replacement)
  else replacement.intercalate (s.splitOn pattern)

-- Numerals. One that is read may have single underscores between its digits.

def String.isNat (s : String) : Bool :=
  (s.splitOn "_").all fun group => !group.isEmpty && group.all Char.isDigit

def String.toNat? (s : String) : Option Nat :=
  let digits := (s.toList.filter Char.isDigit).map fun c => c.toNat - 48
  if s.isNat then some (digits.foldl (fun n d => 10 * n + d) 0) else none

def String.toNat! (s : String) : Nat := s.toNat?.getD 0

def String.toInt? (s : String) : Option Int :=
  if s.startsWith "-" then (String.ofList s.toList.tail).toNat?.map fun n => -Int.ofNat n
  else s.toNat?.map Int.ofNat

def String.Slice.toNat? (s : String.Slice) : Option Nat := s.copy.toNat?

def String.Slice.toInt? (s : String.Slice) : Option Int := s.copy.toInt?

def String.toInt! (s : String) : Int := s.toInt?.getD 0

def String.isInt (s : String) : Bool := s.toInt?.isSome

def Nat.digitChar (n : Nat) : Char := "0123456789abcdef".toList.getD n '*'

def Nat.digits (b n : Nat) : List Nat :=
  if n = 0 then []
  else if b = 0 then [n]
  else if b = 1 then List.replicate n 1
  else n % b :: Nat.digits b (n / b)

def Nat.ofDigits [Semiring α] (b : α) (l : List Nat) : α :=
  l.foldr (fun (d : Nat) (higher : α) => (d : α) + b * higher) 0

def Nat.toDigits (base n : Nat) : List Char :=
  if n = 0 ∨ base = 1 then List.replicate (n + 1) '0'
  else (Nat.digits base n).reverse.map Nat.digitChar

protected def Nat.repr (n : Nat) : String := String.ofList (Nat.toDigits 10 n)

protected def Int.repr (n : Int) : String := (if n < 0 then "-" else "") ++ Nat.repr n.natAbs
