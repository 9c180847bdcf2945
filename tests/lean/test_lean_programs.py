"""Loops, panics and the order in which Lean elaborates. Each value is the one Lean 4.33 gives."""

import pytest

from tests.lean.reading import closed_theorems, holds, verdict

LOOPS = """
def total (n : Nat) : Nat := Id.run do
  let mut (s, i) := (0, 0)
  while h : i < n do
    i := i + 1
    if i = 2 then continue
    if s > 20 then break
    s := s + i
  return s
def multiple (n : Nat) : Option Nat := do
  let mut k := n
  repeat
    if k % 7 = 0 then return k
    guard (k < 20)
    k := k + 1
def above (n : Nat) : Nat := Id.run do
  let mut k := n
  let d := 10
  repeat
    let d := 3
    k := k + d
  until k > d
  return k
def firstZero (l : List Nat) : Option Nat := do
  let mut i := 0
  while (← l[i]?) > 0 do i := i + 1
  return i
def drain (l : List Nat) : Except String Nat := do
  let mut (rest, s) := (l, 0)
  while let x :: tail := rest do
    if x = 0 then throw "zero"
    (rest, s) := (tail, s + x)
  return s
def endless : Bool := Id.run do
  while true do pure ()
  return true
"""


@pytest.mark.parametrize(
    ("definitions", "claim"),
    [each for name in ("notation", "programs", "effects") for each in closed_theorems(name)],
)
def test_a_program_has_the_value_that_lean_gives(definitions, claim):
    assert holds(f"{definitions}\ntheorem t : {claim} := sorry")


BAG = """
structure Bag where
  size : Nat
instance : GetElem Bag Nat Nat (fun _ _ => True) := ⟨fun _ i _ => i⟩
"""


@pytest.mark.parametrize(
    ("definitions", "claim"),
    [
        (
            f"{BAG}instance : GetElem? Bag Nat Nat (fun _ _ => True) where getElem? _ _ := none",
            "(Bag.mk 0)[1]? = none",
        ),
        (
            f"{BAG}instance : GetElem Bag (Fin 2) Nat (fun _ _ => True) := ⟨fun _ _ _ => 7⟩",
            "(Bag.mk 0)[(1 : Fin 2)]? = some 1",
        ),
        (
            "instance : GetElem (List Nat) Nat Int (fun _ _ => True) := ⟨fun _ _ _ => 1⟩",
            "[5][0] - 2 = [3][0] - 2",
        ),
        (
            "def f : StateT Int (StateM Nat) Unit := set (1 : Nat)",
            "((f.run 5).run 0).2 = 1",
        ),
    ],
)
def test_an_operation_that_two_instances_may_give_is_refused(definitions, claim):
    assert verdict(f"{definitions}\ntheorem t : {claim} := sorry") == "unsupported"


def test_a_dependent_pair_is_searched():
    assert not holds("theorem t (p q : Σ n, Fin n) (h : p.1 = q.1) : p = q := sorry")


def test_a_search_in_a_string_takes_any_kind_of_pattern():
    assert holds(
        """theorem t : "abc".contains "bc" ∧ ¬ "abc".contains "ac" ∧ "a1".contains Char.isDigit ∧
          "ab".startsWith 'a' ∧ "ab".startsWith (·.isLower) ∧ ¬ String.endsWith "ab" 'a' ∧
          "a1".endsWith Char.isDigit := sorry"""
    )


@pytest.mark.parametrize(
    "claim",
    [
        "[0, 4, 100].map total = [0, 8, 26]",
        "[1, 15].map multiple = [some 7, none]",
        "[0, 50].map above = [6, 53]",
        "[[1, 2, 0], [1]].map firstZero = [some 2, none]",
        '[[1, 2], [1, 0]].map drain = [.ok 3, .error "zero"]',
    ],
)
def test_a_loop_that_ends_has_its_value(claim):
    assert holds(f"{LOOPS}\ntheorem t : {claim} := sorry")


@pytest.mark.parametrize("value", ["true", "false"])
def test_a_loop_that_does_not_end_has_none(value):
    assert verdict(f"{LOOPS}\ntheorem t : endless = {value} := sorry") == "unknown"


@pytest.mark.parametrize(
    ("definitions", "claim"),
    [
        ("def k := 1\ndef f (n : Nat := by exact k) := n", "let k := 5; f + 0 = 5"),
        ("def k := 1\nstructure S where n : Nat := by exact k", "let k := 5; ({} : S).n = 5"),
        (
            "instance : HAppend (Array Nat) (List Nat) (Array Nat) := ⟨fun a _ => a⟩",
            "#[1] ++ [2] = #[1]",
        ),
        (
            "structure S where s : String\n"
            'def f : Option S := do return { s := s!"{← (none : Option Nat)}" }',
            "f.isNone",
        ),
        ("", "(let m := 0 - 1; let y := HAppend.hAppend [1] [2]; m) = (0 : Int)"),
        ("", "(default : Nat → Option Nat) 1 = some 1"),
        (
            "structure E where k : Nat\ninductive T | a (x : Except E Nat) | b deriving Inhabited",
            "(default : T) matches .a _",
        ),
        (
            "mutual\ninductive A | of (b : B) | z\ninductive B | of (a : A) | z\nend\n"
            "deriving instance Inhabited for B, A",
            "(default : A) matches .of _",
        ),
        (
            "class C (c : Type) (e : outParam Type) where get : c → e\n"
            "instance : C (List Nat) Nat := ⟨List.length⟩\n"
            "instance : C (List Nat) Int := ⟨fun _ => -1⟩",
            "C.get [(1 : Nat)] = 1",
        ),
        (
            "def f : Int := Id.run do\n"
            "  let m := 0 - 1\n"
            "  let some x := some 1 | return 0\n"
            "  return m",
            "f = 0",
        ),
    ],
)
def test_what_is_not_followed_is_not_guessed(definitions, claim):
    assert verdict(f"{definitions}\ntheorem t : {claim} := sorry") == "unsupported"
