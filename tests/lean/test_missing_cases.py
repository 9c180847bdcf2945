"""Each of these was put to Lean, which rejects the first lot and accepts the second."""

import pytest

from tests.lean.reading import refusal, unread

CLAIM = "\ntheorem t : f = f := sorry"


@pytest.mark.parametrize(
    "source",
    [
        "inductive C | r | g\ndef f : C → Nat | .r => 1",
        "def f : Nat → Nat | 0 => 1 | 1 => 1",
        "def f : Int → Nat | 0 => 1 | -1 => 1",
        "def f : List Nat → Nat | [] => 0 | [_] => 0",
        "def f : Bool → Bool → Bool | true, _ => true | _, true => true",
        'def f : String → Nat | "a" => 1',
        "def f : Fin 3 → Nat | 0 => 1 | 1 => 1",
        "def f : Option Nat → Nat := fun | some x => x",
        "def g (n : Nat) (h : 0 < n) : Nat := match n with | 1 => 1\ndef f := g 1 sorry",
        "def g : (n : Nat) → 0 < n → Nat | 1, _ => 1 | 2, _ => 1\ndef f := g 1 sorry",
        "def g : (n : Nat) → n < 3 → Nat | 0, _ => 1 | 1, _ => 1\ndef f := g 1 sorry",
        "def g : (n : Nat) → n ≤ 2 → Nat | 0, _ => 1 | 1, _ => 1\ndef f := g 1 sorry",
        "def g : (l : List Nat) → l ≠ [] → Nat | [x], _ => x\ndef f := g [1] sorry",
        "def g : (l : List Nat) → 0 < l.length → Nat | [x], _ => x\ndef f := g [1] sorry",
        "inductive C | r | g | b\ndef g : (c : C) → c ≠ .r → Nat | .g, _ => 1\ndef f := g .g sorry",
        "def g : (m n : Nat) → 0 < n → Nat | _ + 1, _, _ => 1\ndef f := g 1 1 sorry",
        "def g (n m : Nat) (h : 0 < m) : Nat := match n with | k + 1 => k\ndef f := g 1 1 sorry",
    ],
)
def test_a_definition_that_leaves_out_a_case_has_no_value(source):
    assert [body.blocker for body in unread(source + CLAIM)] == ["missing case"]


def test_a_statement_that_leaves_out_a_case_is_refused():
    source = "theorem t (b : Bool) : (match b with | true => 1) = 1 := sorry"
    assert "leaves out a case" in refusal(source).reason


@pytest.mark.parametrize(
    "source",
    [
        "def g : (l : List Nat) → l ≠ [] → Nat | x :: _, _ => x\ndef f := g [1] sorry",
        "def g (l : List Nat) (h : l ≠ []) := match l with | x :: _ => x\ndef f := g [1] sorry",
        "def g (n : Nat) (i : Fin n) : Nat := match n with | k + 1 => k\ndef f := g 1 0",
        "def g : (n : Nat) → n < 2 → Nat | 0, _ => 1 | 1, _ => 1\ndef f := g 1 sorry",
        "def g : (n : Nat) → 2 ≤ n → Nat | k + 2, _ => k\ndef f := g 2 sorry",
        "def g : (n : Nat) → 1 < n → Nat | k + 2, _ => k\ndef f := g 2 sorry",
        "def g : (n : Nat) → n = 3 → Nat | 3, _ => 1\ndef f := g 3 sorry",
        "def g : Nat → False → Nat | 0, _ => 1\ndef f := g 0 sorry",
        "def g : (m n : Nat) → 0 < n → Nat | _, k + 1, _ => k\ndef f := g 1 1 sorry",
        "def g : (l : List Nat) → 0 < l.length → Nat | x :: _, _ => x\ndef f := g [1] sorry",
        "def f : Option Empty → Nat | none => 1",
        "def f : Option (Nat × Fin 0) → Nat | none => 1",
        "def f : Fin 2 → Nat | ⟨0, _⟩ => 1 | 1 => 2",
        "def f : Int → Nat | .ofNat n => n | .negSucc n => n",
        "def f : Nat → Nat | .zero => 0 | 1 => 1 | .succ (n + 1) => n",
        "structure P where\n  b : Bool\n  h : b = true\ndef f : P → Nat | ⟨true, _⟩ => 1",
        "@[match_pattern] def no := false\ndef f : Bool → Nat | no => 0 | true => 1",
    ],
)
def test_a_case_that_may_be_impossible_or_covered_is_not_missed(source):
    assert not unread(source + CLAIM)
