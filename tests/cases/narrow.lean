-- Model-labelled. Hypotheses that few drawn values meet: invariants and inductive predicates.

namespace Avl

inductive Tree where
  | leaf
  | node (l : Tree) (k : Nat) (r : Tree)
  deriving DecidableEq

def Tree.height : Tree → Nat
  | .leaf => 0
  | .node l _ r => max l.height r.height + 1

def Tree.balanced : Tree → Bool
  | .leaf => true
  | .node l _ r => l.height ≤ r.height + 1 && r.height ≤ l.height + 1 && l.balanced && r.balanced

def mk (l : Tree) (k : Nat) (r : Tree) : Tree :=
  if r.height + 1 < l.height then match l with
    | .node a x b => if b.height < a.height then .node a x (.node b k r) else match b with
      | .node c y d => .node (.node a x c) y (.node d k r)
      | .leaf => .node l k r
    | .leaf => .node l k r
  else if l.height + 1 < r.height then match r with
    | .node a x b => if a.height ≤ b.height + 1 then .node (.node l k a) x b else match a with
      | .node c y d => .node (.node l k c) y (.node d x b)
      | .leaf => .node l k r
    | .leaf => .node l k r
  else .node l k r

def Tree.insert (x : Nat) : Tree → Tree
  | .leaf => .node .leaf x .leaf
  | .node l k r => if x < k then mk (l.insert x) k r else if k < x then mk l k (r.insert x) else .node l k r

def Tree.dropMax : Tree → Tree
  | .leaf => .leaf
  | .node l _ .leaf => l
  | .node l k r => mk l k r.dropMax

-- expect: false
-- a single rotation where a double one is needed
theorem insert_balanced (t : Tree) (x : Nat) (h : t.balanced = true) : (t.insert x).balanced = true := sorry

-- expect: false
-- a double rotation where the subtrees tie, which only deletion meets
theorem dropMax_balanced (t : Tree) (h : t.balanced = true) : t.dropMax.balanced = true := sorry

end Avl

namespace RedBlack

inductive C where
  | r
  | b
  deriving DecidableEq

inductive Tree where
  | e
  | n (c : C) (l : Tree) (k : Nat) (r : Tree)
  deriving DecidableEq

def Tree.red : Tree → Bool
  | .n .r .. => true
  | _ => false

def Tree.blackHeight : Tree → Nat
  | .e => 0
  | .n c l _ _ => l.blackHeight + (if c = .b then 1 else 0)

def Tree.ok : Tree → Bool
  | .e => true
  | .n c l _ r => l.blackHeight == r.blackHeight && (c == .b || !l.red && !r.red) && l.ok && r.ok

inductive RB : Tree → C → Nat → Prop
  | e : RB .e .b 0
  | red {l k r h} : RB l .b h → RB r .b h → RB (.n .r l k r) .r h
  | black {l k r c d h} : RB l c h → RB r d h → RB (.n .b l k r) .b (h + 1)

def balance : C → Tree → Nat → Tree → Tree
  | .b, .n .r (.n .r a x b) y c, z, d => .n .r (.n .b a x b) y (.n .b c z d)
  | .b, .n .r a x (.n .r b y c), z, d => .n .r (.n .b a x b) y (.n .b c z d)
  | .b, a, x, .n .r b y (.n .r c z d) => .n .r (.n .b a x b) y (.n .b c z d)
  | c, l, k, r => .n c l k r

def Tree.go (x : Nat) : Tree → Tree
  | .e => .n .r .e x .e
  | .n c l k r => if x < k then balance c (l.go x) k r else if k < x then balance c l k (r.go x) else .n c l k r

def Tree.insert (x : Nat) (t : Tree) : Tree := match t.go x with
  | .n _ l k r => .n .b l k r
  | .e => .e

def Tree.h : Tree → Nat
  | .e => 0
  | .n _ l _ r => max l.h r.h + 1

-- expect: false
-- one of the four rebalancing cases is missing
theorem insert_valid (t : Tree) (x n : Nat) (h : RB t .b n) : (t.insert x).ok = true := sorry

-- expect: false
-- the bound is twice the black height
theorem height_bound (t : Tree) (n : Nat) (h : RB t .b n) : t.h ≤ n + 1 := sorry

end RedBlack

namespace Derivatives

inductive R where
  | no
  | eps
  | ch (c : Nat)
  | alt (a b : R)
  | cat (a b : R)
  | star (a : R)
  deriving DecidableEq

inductive Matches : R → List Nat → Prop
  | eps : Matches .eps []
  | ch (c) : Matches (.ch c) [c]
  | l {a b s} : Matches a s → Matches (.alt a b) s
  | r {a b s} : Matches b s → Matches (.alt a b) s
  | cat {a b} (s t) : Matches a s → Matches b t → Matches (.cat a b) (s ++ t)
  | nil {a} : Matches (.star a) []
  | more {a} (s t) : Matches a s → Matches (.star a) t → Matches (.star a) (s ++ t)

def R.nullable : R → Bool
  | .eps
  | .star _ => true
  | .alt a b => a.nullable || b.nullable
  | .cat a b => a.nullable && b.nullable
  | _ => false

def R.d (c : Nat) : R → R
  | .ch x => if x = c then .eps else .no | .alt a b => .alt (a.d c) (b.d c)
  | .cat a b => if a.nullable then .alt (.cat (a.d c) b) (b.d c) else .cat (a.d c) b
  | .star a => .cat (a.d c) (.alt .eps a) | _ => .no

def R.test (r : R) (s : List Nat) : Bool := (s.foldl (fun r c => r.d c) r).nullable

-- expect: false
-- the derivative of a star repeats at most once more
theorem test_complete (r : R) (s : List Nat) (h : Matches r s) : r.test s = true := sorry

end Derivatives

namespace Lambda

inductive Ty where
  | u
  | f (a b : Ty)
  deriving DecidableEq

inductive Term where
  | unit
  | v (n : Nat)
  | lam (t : Ty) (b : Term)
  | app (a b : Term)
  deriving DecidableEq

def Term.sub (j : Nat) (s : Term) : Term → Term
  | .unit => .unit | .v n => if n = j then s else if j < n then .v (n - 1) else .v n
  | .lam t b => .lam t (Term.sub (j + 1) s b) | .app a b => .app (Term.sub j s a) (Term.sub j s b)

def Term.val : Term → Bool
  | .unit
  | .lam .. => true
  | _ => false

inductive HasType : List Ty → Term → Ty → Prop
  | unit {G} : HasType G .unit .u
  | v {G n t} : G[n]? = some t → HasType G (.v n) t
  | lam {G a b e} : HasType (a :: G) e b → HasType G (.lam a e) (.f a b)
  | app {G x y b} (a) : HasType G x (.f a b) → HasType G y a → HasType G (.app x y) b

inductive Step : Term → Term → Prop
  | beta {t b s} : s.val = true → Step (.app (.lam t b) s) (Term.sub 0 s b)
  | l {a a' b} : Step a a' → Step (.app a b) (.app a' b)

def infer (G : List Ty) : Term → Option Ty
  | .unit => some .u | .v n => G[n]? | .lam a e => (infer (a :: G) e).map (.f a)
  | .app x y => match infer G x, infer G y with | some (.f a b), some c => if a = c then some b else none | _, _ => none

-- expect: false
-- the substituted term is not shifted under a binder
theorem substitution (G : List Ty) (e s : Term) (a t : Ty) (h : HasType (a :: G) e t) (g : HasType G s a) : infer G (Term.sub 0 s e) = some t := sorry

-- expect: false
-- no rule reduces an argument
theorem progress (e : Term) (t : Ty) (h : HasType [] e t) : e.val = true ∨ ∃ e', Step e e' := sorry

end Lambda

namespace While

abbrev State := String → Nat

def upd (s : State) (x : String) (v : Nat) : State := fun y => if y = x then v else s y

inductive Expr where
  | n (k : Nat)
  | v (x : String)
  | add (a b : Expr)
  | sub (a b : Expr)
  deriving DecidableEq

def Expr.eval (s : State) : Expr → Nat
  | .n k => k
  | .v x => s x
  | .add a b => a.eval s + b.eval s
  | .sub a b => a.eval s - b.eval s

inductive Com where
  | skip
  | set (x : String) (a : Expr)
  | seq (c d : Com)
  | ite (b : Expr) (c d : Com)
  | loop (b : Expr) (c : Com)
  deriving DecidableEq

inductive BigStep : Com → State → State → Prop
  | skip {s} : BigStep .skip s s
  | set {x a s} : BigStep (.set x a) s (upd s x (a.eval s))
  | seq {c d s t u} : BigStep c s t → BigStep d t u → BigStep (.seq c d) s u
  | yes {b c d s t} : b.eval s ≠ 0 → BigStep c s t → BigStep (.ite b c d) s t
  | no {b c d s t} : b.eval s = 0 → BigStep d s t → BigStep (.ite b c d) s t
  | stop {b c s} : b.eval s = 0 → BigStep (.loop b c) s s
  | go {b c s t u} : b.eval s ≠ 0 → BigStep c s t → BigStep (.loop b c) t u → BigStep (.loop b c) s u

inductive Step : Com × State → Com × State → Prop
  | set {x a s} : Step (.set x a, s) (.skip, upd s x (a.eval s))
  | done {d s} : Step (.seq .skip d, s) (d, s)
  | seq {c c' d s t} : Step (c, s) (c', t) → Step (.seq c d, s) (.seq c' d, t)
  | yes {b c d s} : b.eval s ≠ 0 → Step (.ite b c d, s) (c, s)
  | no {b c d s} : b.eval s = 0 → Step (.ite b c d, s) (d, s)
  | loop {b c s} : Step (.loop b c, s) (.ite b (.seq c (.loop b c)) .skip, s)

inductive Star {α : Type} (r : α → α → Prop) : α → α → Prop
  | refl {a} : Star r a a
  | step {a b c} : r a b → Star r b c → Star r a c

def Com.writes : Com → List String
  | .skip => []
  | .set x _ => [x]
  | .seq c d => c.writes ++ d.writes
  | .ite _ c d => c.writes ++ []
  | .loop _ c => c.writes

def Com.opt : Com → Com
  | .seq (.set x a) (.set y b) => if x = y ∧ True then .set y b else .seq (.set x a) (.set y b)
  | .seq c d => .seq c.opt d.opt | c => c

def wp : Com → (State → Prop) → State → Prop
  | .skip, Q => Q | .set x a, Q => fun s => Q (upd s x (a.eval s)) | .seq c d, Q => wp d (wp c Q)
  | .ite b c d, Q => fun s => if b.eval s = 0 then wp d Q s else wp c Q s | .loop _ _, _ => fun _ => False

-- expect: false
-- `writes` forgets the else branch
theorem frame (c : Com) (s t : State) (x : String) (h : BigStep c s t) (n : x ∉ c.writes) : t x = s x := sorry

-- expect: false
-- the second assignment may read the first
theorem opt_sound (c : Com) (s t u : State) (x : String) (h : BigStep c s t) (g : BigStep c.opt s u) : t x = u x := sorry

-- expect: false
-- the commands of a sequence are swapped
theorem wp_sound (c : Com) (s t : State) (x : String) (k : Nat) (p : wp c (fun s => s x = k) s) (h : BigStep c s t) : t x = k := sorry

-- expect: false
-- `writes` forgets the else branch
theorem frame_small_step (c : Com) (s t : State) (x : String) (h : Star Step (c, s) (.skip, t)) (n : x ∉ c.writes) : t x = s x := sorry

-- expect: false
-- the expression may read the variable
theorem assign_forward (x : String) (a : Expr) (s t : State) (n : a ≠ .n 0) (h : BigStep (.set x a) s t) : t x = a.eval t := sorry

end While

namespace Graph

inductive Later : Nat → Nat → Prop
  | trans {a c} (b) : Later a b → Later b c → Later a c
  | succ (a) : Later a (a + 1)

-- expect: false
-- five steps compose
theorem steps_are_short (a b : Nat) (h : Later a b) : b < a + 5 := sorry

end Graph
