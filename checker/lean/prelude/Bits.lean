-- Natural numbers as strings of bits.

def Nat.bitwise (f : Bool → Bool → Bool) (n m : Nat) : Nat :=
  if n = 0 then (if f false true then m else 0)
  else if m = 0 then (if f true false then n else 0)
  else 2 * Nat.bitwise f (n / 2) (m / 2) + (if f (n % 2 = 1) (m % 2 = 1) then 1 else 0)

def Nat.land (n m : Nat) : Nat := Nat.bitwise (· && ·) n m

def Nat.lor (n m : Nat) : Nat := Nat.bitwise (· || ·) n m

def Nat.xor (n m : Nat) : Nat := Nat.bitwise (· ^^ ·) n m

def Nat.shiftLeft (n k : Nat) : Nat := n * 2 ^ k

def Nat.shiftRight (n k : Nat) : Nat := n / 2 ^ k

def Nat.testBit (m n : Nat) : Bool := m / 2 ^ n % 2 = 1
