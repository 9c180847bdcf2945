macro "constant" n:ident ":=" v:term : command => `(def $n : Nat := $v)
constant k := 1
