-- `xs[i]`, `xs[i]?` and `xs[i]!`. The last two on lists are with the other functions of lists.

private def List.getInternal (xs : List α) (i : Nat) (h : i < xs.length) : α := xs[i]?.get sorry

private def Array.get?Internal (xs : Array α) (i : Nat) : Option α := xs.toList[i]?

def Array.get!Internal [Inhabited α] (a : Array α) (i : Nat) : α := a[i]?.getD default

def Array.getInternal (a : Array α) (i : Nat) (h : i < a.size) : α := a[i]?.get sorry

def panic {α : Type} [Inhabited α] (msg : String) : α := default
