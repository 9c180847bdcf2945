"""Patterns, recursion, local functions, and bodies that cannot be read."""

import pytest

from checker.lean import read_text
from checker.logic.statement import project_definitions
from tests.lean.reading import (
    closed_theorems,
    holds,
    project,
    reached,
    refusal,
    statement,
    unread,
    verdict,
)


@pytest.mark.parametrize(
    ("definitions", "claim"), [*closed_theorems("patterns"), *closed_theorems("functions")]
)
def test_a_function_has_the_value_that_lean_gives(definitions, claim):
    assert holds(f"{definitions}\ntheorem t : {claim} := sorry")


@pytest.mark.parametrize(
    ("definition", "blocker"),
    [
        ("partial def f (n : ℕ) : ℕ := 0", "partial def"),
        ("def f (n : ℕ) : ℕ := f n\npartial_fixpoint", "partial def"),
        ("opaque f (n : ℕ) : ℕ", "opaque"),
        ("def f (n : ℕ) : ℕ := sorry", "sorry"),
        ("def f (n : ℕ) : ℕ := by omega", "tactic block"),
        ("def f (n : ℕ) : ℕ := go n where go (k : ℕ) : ℕ := mystery", "mystery"),
        ("def f : ℕ → ℕ | 0 => 0 | n + n => 1", "pattern"),
        ("mutual\ndef f (n : ℕ) : ℕ := g n\ndef g (n : ℕ) : ℕ := mystery\nend", "mystery"),
    ],
)
def test_a_body_that_cannot_be_read_says_why(definition, blocker):
    (body,) = unread(f"{definition}\ntheorem t : f 0 = 0 := sorry")
    assert body.blocker == blocker
    assert body.reason.startswith("in `")
    assert "(text.lean:" in body.reason


def test_a_signature_that_cannot_be_read_is_refused():
    assert refusal("def f (n : Mystery) : ℕ := 0\ntheorem t : f = f := rfl").blocker == "Mystery"
    assert refusal("def f (n : ℕ) := mystery n\ntheorem t : f = f := rfl").blocker == "mystery"


def test_an_unread_alternative_costs_no_other():
    source = "def f (k : ℕ) : ℕ → ℕ | 0 => k | n + 1 => mystery\ntheorem t : f 1 0 = {} := sorry"
    assert holds(source.format(1))
    assert not holds(source.format(2))
    part = project_definitions(*statement(source.format(1)).roots)[-1]
    assert {"k", "n"} <= {each.name for each in part.variables}


def test_a_part_that_may_settle_a_type_is_not_left_unread():
    source = "def f (b : Bool) := if b then mystery else 1\ntheorem t : f false - 2 = 0 := sorry"
    assert refusal(source).blocker == "mystery"


def test_an_unread_body_takes_the_section_variables_that_it_names():
    source = "variable (j k : ℕ)\ndef f (n : ℕ) : ℕ := {}\ntheorem t : f 1 2 = 0 := sorry"
    (made,) = project_definitions(*statement(source.format("mystery k fun j => j")).roots)
    assert [each.name for each in made.variables] == ["k", "n"]
    assert refusal(source.format("by simp; exact k")).blocker == "tactic block"


def test_two_unread_definitions_are_never_one():
    own = "import Base\nprivate def f : ℕ := bad + {}\ndef {} := f"
    files = project(
        Base="def bad := mystery",
        A=own.format(1, "a"),
        B=own.format(2, "b"),
        C="import A\nimport B\ntheorem t : a = b := sorry",
    )
    left, right = files.read("C.lean")[0].statement.conclusion.args
    assert left.definition.body != right.definition.body


def test_only_functions_that_call_each_other_share_a_cycle():
    source = """
        def f (n : ℕ) : ℕ := loop n where
          loop : ℕ → ℕ | 0 => step | k + 1 => loop k
          step := n
        theorem t : f 1 = 1 := rfl"""
    found = project_definitions(*statement(source).roots)
    assert [each.name for each in found if each.cycle] == ["f.loop"]
    assert sorted(reached(source)) == ["f", "f.loop", "f.step"]


def test_a_chain_of_lets_stays_small():
    source = "theorem t : 0 = " + "let a := 1; " + "let a := a + a; " * 60 + "a := sorry"
    assert read_text(source)[0].statement.conclusion.size < 2000


def test_mutual_theorems_take_the_variables_of_all():
    source = """
        variable (k u : ℕ) (h : u < k)
        mutual
        theorem a : {} := sorry
        theorem b : 0 < k := sorry
        end"""
    assert holds(source.format("(⟨u, h⟩ : Fin k).val = u"))
    assert not holds(source.format("u = u"))


def test_a_constructor_of_the_prelude_may_be_opened():
    source = (
        "open SignType\ndef f : SignType → ℕ | pos => 0 | _ => 1\ntheorem t : f .neg = 1 := rfl"
    )
    assert holds(source)


@pytest.mark.parametrize(
    ("class_", "value", "first", "second"),
    [
        ("Repr", "if b then by first | exact (reprStr a).length else 0", '_ _ => ""', '_ _ => "b"'),
        ("Hashable", "(hash a).toNat", "_ => 1", "_ => 2"),
        ("Add", "if b then by first | exact a + a else a", "_ _ => .a", "_ _ => .b"),
    ],
)
def test_unread_text_may_use_an_instance_that_is_declared_again(class_, value, first, second):
    source = f"""
        inductive T | a | b
        def f {{α}} [{class_} α] (b : Bool) (a : α) : {"α" if class_ == "Add" else "Nat"} := {value}
        instance : {class_} T := ⟨fun {first}⟩
        def early := f true T.a
        instance : {class_} T := ⟨fun {second}⟩
        theorem t : early = f true T.a := sorry"""
    assert verdict(source) == "unsupported"


def test_a_function_may_tell_two_instances_apart():
    source = "theorem t (f : Repr Nat → Nat) (i j : Repr Nat) : f i = f j := sorry"
    assert refusal(source).blocker == "inner instance"


@pytest.mark.parametrize(
    "source",
    [
        "def f : Fin 1 ↪o ℕ := sorry\ndef g : Fin 1 ↪o ℕ := sorry\ntheorem t : f = g",
        "opaque f : Fin 1 ↪o ℕ\nopaque g : Fin 1 ↪o ℕ\ntheorem t : f = g",
        """structure R where (a : Prop) (b : Prop := True)
def r (b : Prop) : R := { a := False ⇨ False, b }
theorem t : (r False).b""",
        """instance : Add Bool := ⟨and⟩
structure Law {α} [Add α] (x : α) : Prop where h : (by first | exact x + x) = x
def early := Law true
instance : Add Bool := ⟨xor⟩
theorem t : early ↔ Law true""",
        *(
            f"""instance : Add Bool := ⟨and⟩
{keyword} T {{α}} [Add α] (x : α) : Type {value} by first | exact {{u : Unit // x + x = x}}
def early := Nonempty (T true)
instance : Add Bool := ⟨xor⟩
theorem t : early ↔ Nonempty (T true)"""
            for keyword, value in [("def", ":="), ("structure", "where v :")]
        ),
    ],
)
def test_unread_text_hides_nothing_that_a_verdict_rests_on(source):
    assert verdict(f"import Mathlib\n{source} := sorry") == "unsupported"


@pytest.mark.parametrize("value", ["False ⇨ False", "by first | exact ∃ x : ℕ, x = x"])
def test_a_field_after_skipped_text_is_read(value):
    assert not holds(f"""
        structure R where (a : Prop) (b : Prop := True)
        def r : R := {{ a := {value}, b := False }}
        theorem t : r.b := sorry""")


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("def r : R := { a := id <| by rfl, b := 5 }", "r.b = 5"),
        ("def r : R := { a := show 1 = 1 by rfl, b := 5 }", "r.b = 5"),
        ("def r : Nat :=\n  let rec f := g 1 <| by rfl,\n    go (n : Nat) := n\n  go f", "r = 1"),
        ("def r : Nat := go 1 where\n  f (n : Nat) := n termination_by n; go (n) := f n", "r = 1"),
        ("def r := (g 1 <| by rfl : Int) - 2", "r < 0"),
        ("def r : Nat := g (go 1) <| by rfl\n  where go (n : Nat) := n", "r = 1"),
        ("def r : List (Option Nat) := [do pure <| g 1 <| by rfl, none]", "r.length = 2"),
        ("def r (n : Nat) : Nat := match n with | 0 => g 1 <| by rfl | _ => 2", "r 1 = 2"),
        ("def r (n : Nat) : Nat := g n <| by cases n with | zero => rfl | succ => rfl", "r 1 = 1"),
        (
            "def r : Except Nat Nat := do\n  try throw <| g 1 <| by rfl catch e => pure e",
            "r.toOption = some 1",
        ),
    ],
)
def test_tactics_swallow_nothing_of_the_term_around_them(source, claim):
    assert holds(f"""structure R where (a : 1 = 1) (b : Nat := 3)
def g (n : Nat) (_ : n = n) := n
def go (_ : Nat) := 100
{source}
theorem t : {claim} := sorry""")
