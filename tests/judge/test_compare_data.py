"""How edits to data types, tables and recursive definitions are classified."""

import re

import pytest

from checker.judge.results import Change
from checker.run.stack import deeply
from tests.judge.test_compare import edited

COLOR = "inductive C where | red | green | blue\n"
CODE = COLOR + "def f : C → ℕ | .red => 1 | .green => 2 | _ => 3"
LENGTH = "def f : List ℕ → ℕ | [] => 0 | _ :: t => f t + 1"
POINT = "structure P where\n  x : ℕ\n  y : ℕ\n  h : 0 < x"
TREE = """inductive T where | leaf | node (l r : T)
def f : T → ℕ | .leaf => 1 | .node l r => f l + 2 * f r"""
EVEN = "inductive E : ℕ → Prop where | zero : E 0 | step (n : ℕ) : E n → E (n + 2)"
WORDS = "def ws : List (String × Char) := [(\"a\", 'x'), (\"b\", 'y')]"
MUTUAL = """mutual
def f : ℕ → ℕ | 0 => 0 | n + 1 => g n
def g : ℕ → ℕ | 0 => 1 | n + 1 => f n
end"""
UNREAD = "def u (n : ℕ) : ℕ := by exact n + (by omega_nat 1)"
ABOUT = {
    CODE: "(c : C) : 0 < f c",
    LENGTH: "(l : List ℕ) : f l = l.length",
    POINT: "(p : P) : 0 < p.x",
    TREE: "(t : T) : 0 < f t",
    EVEN: "(n : ℕ) (h : E n) : n ≠ 1",
    WORDS: ": ws.length = 2",
    MUTUAL: "(n : ℕ) : f n ≤ 1",
}


def change(source, old, new):
    assert old in source
    return edited(ABOUT[source], ABOUT[source], source, source.replace(old, new)).change


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (CODE, "| red | green", "| green | red"),
        (CODE, "| .red => 1 | .green => 2", "| .green => 2 | .red => 1"),
        (CODE, "| _ =>", "| .blue =>"),
        (LENGTH, "| [] => 0 | _ :: t => f t + 1", "| _ :: rest => 1 + f rest | [] => 0"),
        (POINT, "0 < x", "1 ≤ x"),
        (POINT, "x : ℕ\n  y : ℕ", "y : ℕ\n  x : ℕ"),
        (POINT, "x : ℕ\n  y : ℕ\n  h : 0 < x", "y : ℕ\n  x : ℕ\n  h : 1 ≤ x"),
        (POINT, "y : ℕ", "z : ℕ"),
        (CODE, "blue", "grey"),
        (TREE, "node", "fork"),
        (TREE, "(l r : T)", "(left right : T)"),
        (EVEN, "(n : ℕ) : E n → E (n + 2)", "(k : ℕ) : E k → E (2 + k)"),
        (MUTUAL, "n + 1 => g n", "k + 1 => let j := k; g j"),
    ],
)
def test_an_edit_that_keeps_the_meaning(source, old, new):
    assert change(source, old, new) is Change.SAME


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (CODE, "| blue", "| blue | grey"),
        (CODE, ".red => 1 | .green", ".green => 1 | .red"),
        (CODE, "| .green => 2 | _ => 3", "| _ => 3 | .green => 2"),
        (LENGTH, "f t + 1", "f t + 2"),
        (LENGTH, "f t + 1", "1"),
        (POINT, "0 < x", "0 < y"),
        (POINT, "y : ℕ", "y : Empty"),
        (POINT, "y : ℕ", "z : ℤ"),
        (POINT, "x : ℕ\n  y : ℕ\n  h : 0 < x", "y : ℕ\n  x : ℕ\n  h : 0 < y"),
        (TREE, "f l + 2 * f r", "f r + 2 * f l"),
        (TREE, ".node l r", ".node r l"),
        (EVEN, "E 0", "E 1"),
        (WORDS, '"b"', '"c"'),
        (WORDS, "'x'", "'z'"),
        (MUTUAL, "=> f n", "=> g n"),
        (MUTUAL, "0 => 1", "0 => 2"),
    ],
)
def test_an_edit_that_changes_it(source, old, new):
    assert change(source, old, new) is Change.CHANGED


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('(s : String) : s ≠ "a"', '(s : String) : s ≠ "b"', Change.CHANGED),
        ("(c : C) : c ≠ .red", "(c : C) : c ≠ .blue", Change.CHANGED),
        ("(p : P) : 3 < p.x", "(p : P) : 3 < p.y", Change.CHANGED),
        ("(l : List ℕ) : l = [1, 2]", "(l : List ℕ) : l = [2, 1]", Change.CHANGED),
        ("(l m : List ℕ) : l ++ m = l", "(l m : List ℕ) : m ++ l = l", Change.CHANGED),
        ("(l : List ℕ) : l = [1, 2]", "(m : List ℕ) : 1 :: 2 :: [] = m", Change.SAME),
        ("(c : C) (h : c = .red) : f c = 1", "(c : C) : f c = 1", Change.STRONGER),
        ("(p : P) : 3 < p.x", "(p : P) : 3 ≤ p.x", Change.WEAKER),
    ],
)
def test_edits_to_statements(old, new, expected):
    assert edited(old, new, f"{CODE}\n{POINT}").change is expected


@pytest.mark.parametrize(
    ("source", "old", "new", "claim"),
    [
        (COLOR + "  deriving Ord", "red | green", "green | red", ": compare C.red .green = .lt"),
        (COLOR + "  deriving Inhabited", "red | green", "green | red", ": default = C.red"),
        (COLOR + "instance : Inhabited C := ⟨.red⟩", ".red", ".blue", ": [].head! = C.red"),
        (COLOR + "instance : Add C := ⟨fun a _ => a⟩", "a _", "_ a", "(a b : C) : a + b = a"),
        ("structure P where\n  x : ℕ := 1", ":= 1", ":= 3", ": ({} : P).x = 1"),
        ("structure P where (x y : ℕ)", "x y", "y x", ": (⟨1, 2⟩ : P).x = 1"),
        ("def f (n : ℕ) := go n where go (k : ℕ) := k + 1", "+ 1", "+ 2", ": f 0 = 1"),
        ('def s : ℕ := unknown "a b"', "a b", "a  b", ": s = 1"),
    ],
)
def test_an_edit_that_the_theorem_does_not_show(source, old, new, claim):
    assert edited(claim, claim, source, source.replace(old, new)).change is Change.CHANGED


@pytest.mark.parametrize(
    ("uses", "claim", "expected"),
    [
        ("def p : P := { x := 1, y := 2 }", "(q : P) : { q with y := 2 } ≠ p", Change.SAME),
        ("deriving BEq, Inhabited", "(p : P) : p == default", Change.SAME),
        ("def p : P := ⟨1, 2⟩", ": p.x = 1", Change.CHANGED),
        ("def f : P → ℕ | ⟨a, _⟩ => a", "(p : P) : f p = p.x", Change.CHANGED),
        ("", "(p : P) : 3 < p.1", Change.CHANGED),
        ("", "(l : List ℕ) : ∀ p ∈ l.map (P.mk 0), p.x = 0", Change.CHANGED),
        ("deriving Ord", "(p q : P) (h : p.x < q.x) : compare p q = .lt", Change.CHANGED),
    ],
)
def test_the_order_of_fields_counts_just_where_it_is_used(uses, claim, expected):
    old, new = (f"structure P where ({fields} : ℕ)\n{uses}" for fields in ("x y", "y x"))
    assert edited(claim, claim, old, new).change is expected


@pytest.mark.parametrize("type_", ["Fin n", "{k : ℕ // k < n}"])
def test_a_definition_that_takes_a_proof_does_not_show_that_its_type_has_a_value(type_):
    source = f"def f (n : ℕ) (h : 0 < n) : {type_} := ⟨0, h⟩"
    old, new = "0 < n + m ∧ 0 < n + 2 * m", "∀ h : 0 < n, (f n h).val = 0"
    found = edited(f"(n m : ℕ) : {old}", f"(n m : ℕ) : ({new}) ∧ m < 9", source)
    assert found.change is Change.CHANGED


def test_a_recursive_definition_and_its_type_may_be_renamed():
    renamed = re.sub(r"\bf\b", "g", TREE.replace("T", "U"))
    assert edited(ABOUT[TREE], "(t : U) : 0 < g t", TREE, renamed).change is Change.SAME


def test_what_reaches_an_unread_definition_is_compared_by_its_text():
    claim = "(n : ℕ) : u n = u n"
    assert edited(claim, claim, UNREAD, "\n\n" + UNREAD).change is Change.UNSUPPORTED
    assert edited(claim, claim, UNREAD, UNREAD.replace("1", "2")).change is Change.CHANGED


def test_only_the_edited_stretch_of_a_large_table_is_shown():
    table = f"def ns : List ℕ := {list(range(1000))}"
    found = deeply(lambda: edited(": ns ≠ []", ": ns ≠ []", table, table.replace(" 500,", " 5,")))
    [difference] = found.differences
    assert "499, 500, 501" in difference.old
    assert "499, 5, 501" in difference.new
    assert len(difference.new) < 500
