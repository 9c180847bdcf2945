"""Which edits change the fingerprint of a statement that cannot be read."""

import re

import pytest

from checker.lean import MemoryFiles, Project

EDIT = re.compile(r"⟪(.*?)⋮(.*?)⟫", re.DOTALL)


def differs(source):
    """`⟪old⋮new⟫` is an edit. What precedes a line of `=` is the file `A.lean`."""

    def fingerprint(side):
        imported, _, own = EDIT.sub(rf"\{side}", source).rpartition("\n=\n")
        files = MemoryFiles({"A.lean": imported.encode(), "U.lean": f"{own} := sorry".encode()})
        return Project(files).read("U.lean", fingerprint=True)[-1].fingerprint

    return fingerprint(1) != fingerprint(2)


LANGUAGE = """declare_syntax_cat ar
syntax "[ar|" ar "]" : term
syntax num : ar
syntax:65 ar:65 " + " ar:66 : ar
syntax:{level} ar:70 " * " ar:71 : ar
macro_rules
  | `([ar| $n:num]) => `($n)
  | `([ar| $a + $b]) => `([ar| $a] + [ar| $b])
macro_rules
  | `([ar| $a * $b]) => `([ar| $a] {times} [ar| $b])
theorem t : {claim}"""
LOOP = "def f : Nat := Id.run do\n  let mut s := 0\n{}\n  return s\ntheorem t : f = 9"
COMMAND = 'macro "make " n:ident " := " v:term : command => `(def $n := {})\n'
TWO = "def A.xs := [1]\ndef B.xs := [2]\n"

CHANGES = {
    "swapped values": "def lo := [⟪1⋮2⟫]\ndef hi := [⟪2⋮1⟫]\ntheorem t : lo < hi",
    "open": TWO + "open ⟪A⋮B⟫\ntheorem t : xs = A.xs ∧ xs ≠ B.xs",
    "open, one step away": TWO + "def A.ys := xs\ndef B.ys := xs\nopen ⟪A⋮B⟫\n"
    "theorem t : ys = A.ys ∧ ys ≠ B.ys",
    "open in a term": "def A.xs := [⟪1⋮2⟫]\ntheorem t : (open A in xs) = [1]",
    "export": TWO + "export ⟪A⋮B⟫ (xs)\ntheorem t : xs = [1]",
    "exported field": "def A.n (l : List Nat) := ⟪1⋮2⟫\nnamespace List\nexport A (n)\nend List\n"
    "theorem t : [1].n = 1",
    "two opaques": "opaque A.x : Nat\nopaque B.x : Nat\nopen ⟪A⋮B⟫\ntheorem t : x = A.x",
    "renaming": "open Nat renaming ⟪log2⋮pred⟫ → f\ntheorem t : [f 4] = [2]",
    "norm": "open scoped Matrix.Norms.⟪Frobenius⋮Elementwise⟫\ntheorem t : ‖m‖ = 1",
    "associativity": '⟪infixl⋮infixr⟫:65 " ⊖ " => Nat.sub\ntheorem t : [5 ⊖ 2 ⊖ 1] = [2]',
    "opaque": "⟪def⋮opaque⟫ xs : List Nat := [1]\ntheorem t : xs = [1]",
    "partial": "⟪⋮partial ⟫def f (n : Nat) : Nat := n\ntheorem t : f 1 = 1",
    "nonrec": "def f (n : Nat) := 0\n⟪⋮nonrec ⟫def A.f : Nat → Nat | 0 => 1 | n + 1 => f n\n"
    "theorem t : A.f 1 = 1",
    "reducible type": "⟪def⋮abbrev⟫ N := List Nat\ntheorem t (a : N) : a = a",
    "mutual": "mutual\ndef ev : Nat → Bool | 0 => true | n+1 => od n\n"
    "def od : Nat → Bool | 0 => ⟪false⋮true⟫ | n+1 => ev n\nend\ntheorem t : ev 1 = false",
    "mutual, entered at the other end before": "mutual\n"
    "def ev : Nat → Bool | 0 => ⟪true⋮false⟫ | n+1 => od n\n"
    "def od : Nat → Bool | 0 => false | n+1 => ev n\nend\n"
    "theorem s : ev 0 = true := sorry\ntheorem t : od 1 = true",
    "field": "def List.score (l : List Nat) := ⟪0⋮1⟫\ntheorem t : [1, 2].score = 2",
    "inferred field": "def g := [1].head?\ndef Option.score (l : Option Nat) := ⟪0⋮1⟫\n"
    "theorem t : g.score = 0",
    "unlisted field": "def Odd1.Ball.r (b : Odd1.Ball) := ⟪0⋮1⟫\ntheorem t : (mk 1).r = 0",
    "private field": "private def List.n (l : List Nat) := ⟪0⋮1⟫\ndef k := [1].n\n=\n"
    "import A\ntheorem t : k = 0",
    "field in a variable": "def List.n (l : List Nat) := ⟪0⋮1⟫\nvariable (i : Fin [1].n)\n"
    "theorem t : i = i",
    "private helper": "module\ndef h := [⟪1⋮2⟫]\npublic def k : List Nat := h\ntheorem t : k = [1]",
    "quotation": 'def xs := [⟪1⋮2⟫]\nmacro "XS" : term => `(xs)\ntheorem t : XS = [1]',
    "interpolation": 'def k := ⟪1⋮2⟫\ntheorem t : s!"a{k}" = "a1"',
    "category": LANGUAGE.format(level="⟪70⋮60⟫", times="*", claim="[ar| 1 + 2 * 3] = 7"),
    "later rule": LANGUAGE.format(level="70", times="⟪*⋮-⟫", claim="[ar| 1 + 2 * 3] = 7"),
    "do element": 'macro "bump " x:ident : doElem => `(doElem| $x:ident := $x + ⟪1⋮2⟫)\n'
    + LOOP.format("  bump s"),
    "macro attribute": "@[macro «term_+_»] def m : Macro := fun _ => `(⟪1⋮2⟫)\n"
    "theorem t : [2 + 3] = [1]",
    "other spelling": "macro_rules | `($a <= $b) => `(⟪True⋮False⟫)\ntheorem t : [1] ≤ [2]",
    "hygiene": 'def x := [1]\nset_option hygiene ⟪true⋮false⟫ in\nnotation "X" => x\n'
    "theorem t (x : List Nat) : X = x",
    "captured name": 'set_option hygiene false in\nnotation "X" => x\ndef x := [⟪1⋮2⟫]\n'
    "theorem t : X = [1]",
    "command": COMMAND.format("$v") + "make k := [⟪1⋮2⟫]\n=\nimport A\ntheorem t : k = [1]",
    "meaning of a command": COMMAND.format("⟪$v⋮[]⟫") + "make k := [1]\ntheorem t : k = [1]",
    "copy": "@[to_additive] def mulAll (l : List M) := l.⟪prod⋮tail.prod⟫\n"
    "theorem t : addAll [1] = 1",
    "open private": "private def k := [⟪1⋮2⟫]\n=\nimport A\nopen private k from A\n"
    "theorem t : k = [1]",
    "loop": LOOP.format("  for i in [1, 2] do\n    s := s + i\n⟪  ⋮⟫  s := s + 1"),
    "branch": LOOP.format("  if s = 1 then\n    s := 2\n⟪  ⋮⟫  s := s + 1"),
    "else": LOOP.format("  if a then\n    if b then\n      s := 2\n⟪  ⋮⟫  else\n      s := 1"),
    "alternative": "def f : Nat → Nat → Nat\n  | 0, m => match m with\n    | 0 => 1\n"
    "⟪  ⋮⟫  | _ => 2\ntheorem t : f 0 1 = 2",
    "let": "def k :=\n  let x := f⟪ g\n ⋮\n  g⟫ a\ntheorem t : k = 2",
    "index": "theorem t : a⟪⋮ ⟫[0] = 1",
    "choice": "theorem e : ∃ n, n = ⟪1⋮2⟫ := sorry\ndef k := e.choose\ntheorem t : k = 1",
    "append": "structure S where n : Nat\ninstance : Append S := ⟨fun a b => ⟪a⋮b⟫⟩\n"
    "theorem t (a b : S) : a ++ b = a",
    "printing": 'inductive S | a\ninstance : ToString S := ⟨fun _ => "⟪a⋮b⟫"⟩\n'
    'theorem t : toString S.a = "a"',
    "local instance": "section\nlocal instance : Add Nat := ⟨Nat.⟪mul⋮sub⟫⟩\ndef k := [2 + 3]\n"
    "end\ntheorem t : k = [6]",
    "premise": "class C (α : Type) where op : α → α\ninstance [C α] : Neg α := ⟨C.op⟩\n"
    "instance : C Nat := ⟨(· + ⟪1⋮2⟫)⟩\ntheorem t : [-(1 : Nat)] = [2]",
    "parent": "class C (α : Type) extends Neg α\ninstance : C Nat := { neg := (· + ⟪1⋮2⟫) }\n"
    "theorem t : [-(1 : Nat)] = [2]",
    "met premise": "class C (α : Type) extends Neg α\ninstance : C Nat := { neg := id }\n"
    "instance [C α] : C (List α) := { neg := ⟪id⋮List.tail⟫ }\ntheorem t : -[1] = [1]",
    "abbreviation": "abbrev N := List Nat\ninstance : Neg N := ⟨⟪id⋮List.tail⟫⟩\n"
    "theorem t : -[1] = [1]",
    "output": "inductive S | a\ninductive T | b | c\ninstance : HAdd S S T := ⟨fun _ _ => .⟪b⋮c⟫⟩\n"
    "theorem t : S.a + S.a = .b",
}
NO_CHANGES = {
    "namespace": "def ⟪A⋮B⟫.xs := [1]\nopen ⟪A⋮B⟫\ntheorem t : xs = [1]",
    "order": "⟪def a := [1]\n⋮⟫def b := [2]\n⟪⋮def a := [1]\n⟫theorem t : a < b",
    "idle open": TWO + "def ys := [1]\n⟪⋮open A\n⟫theorem t : ys = [1]",
    "modifiers": "⟪def⋮@[simp] private noncomputable abbrev⟫ xs : List Nat := [1]\n"
    "theorem t : xs = [1]",
    "namesake": "def Paper.score (l : List Nat) := ⟪0⋮1⟫\ntheorem t : (f 1).score = 2",
    "other type": "inductive S | a\ndef S.score (s : S) := ⟪0⋮1⟫\ntheorem t : (f 1).score = 2",
    "command": COMMAND.format("$v") + "make j := [⟪1⋮2⟫]\nmake k := [1]\ntheorem t : k = [1]",
    "sibling": "mutual\ndef a : Nat := 1\ndef b : Nat := ⟪1⋮2⟫\nend\ntheorem t : a = 1",
    "unused syntax": LANGUAGE.format(level="⟪70⋮60⟫", times="⟪*⋮-⟫", claim="[1 + 2 * 3] = [7]"),
    "quotation": 'macro "XS" : term => `(⟪[1,2]⋮ [1, 2] ⟫)\ntheorem t : XS = [1]',
    "indentation": LOOP.format("  for i in [1] do\n⟪⋮  ⟫    s := s + i\n⟪⋮  ⟫    s := s + 1"),
    "wrapping": LOOP.format("  for i in [1] do⟪⋮\n   ⟫ s := s +⟪⋮\n       ⟫ i"),
    "branches": LOOP.format("  if a then⟪⋮\n   ⟫ s := 1⟪⋮\n ⟫ else⟪⋮\n   ⟫ s := 2"),
    "alternatives": "def f (n : Nat) := match n with⟪⋮\n ⟫ | 0 => 1⟪⋮\n ⟫ | _ => 2\n"
    "theorem t : f 0 = 1",
    "binders": "theorem t {α : Type}⟪⋮ ⟫[Add α] :⟪⋮\n ⟫ [1] = [1]",
    "lemma": "theorem e : 0 < ⟪2⋮1 + 1⟫ := sorry\ndef k : Fin 2 := ⟨0, e⟩\ntheorem t : k = 0",
    "printing": 'inductive S | a\n⟪⋮instance : ToString S := ⟨fun _ => "a"⟩⟫\n'
    "theorem t : [S.a] = []",
    "unmet premise": "class C (α : Type) extends Neg α\n⟪⋮instance [C α] : C (List α) := sorry⟫\n"
    "theorem t : -[1] = [1]",
    "coercion from any type": "structure W (α : Type) where v : α\n"
    "⟪⋮instance : Coe α (W α) := ⟨W.mk⟩⟫\ntheorem t : [1] = [1]",
    "instance about a field": "structure G where V : Type\n"
    "⟪⋮instance (g : G) : LE g.V := sorry⟫\ntheorem t : [1] = [1]",
    "other instance": "inductive S | a\n⟪⋮instance : Append S := ⟨fun a _ => a⟩⟫\n"
    "theorem t : [1] ++ [] = [1]",
}


@pytest.mark.parametrize("edit", CHANGES)
def test_an_edit_of_the_meaning_is_a_change(edit):
    assert differs(CHANGES[edit])


@pytest.mark.parametrize("edit", NO_CHANGES)
def test_another_edit_is_none(edit):
    assert not differs(NO_CHANGES[edit])


def test_a_long_chain_is_followed_to_its_end():
    chain = "".join(f"def d{n + 1} := d{n}\n" for n in range(3000))
    assert differs(f"def d0 := [⟪1⋮2⟫]\n{chain}theorem t : d3000 = [1]")
