module
public def N.A.j : Nat := 0
