"""Which instance, name or notation Lean chooses. Each claim in `TRUE` holds in Lean 4.33."""

import subprocess
from textwrap import dedent

import pytest

from tests.confirm.support import LEAN, needs_lean
from tests.lean.reading import holds, last, refusal, shown

CFG = "class Cfg where n : Nat\n"
COST = "class Cost (α : Type) where n : Nat\n"
PLUS = "def p (a b : Nat) := a + b\ndef q (a b : Nat) := a * b\n"

# The declarations, and a claim about them that any other choice would make false.
TRUE = {
    "specific before generic": (
        COST + "instance : Cost Bool := ⟨1⟩\ninstance {α} : Cost α := ⟨2⟩",
        "Cost.n Bool = 1 ∧ Cost.n Nat = 2",
    ),
    "priority before specific": (
        COST + "instance (priority := high) {α} : Cost α := ⟨2⟩\ninstance : Cost Bool := ⟨1⟩",
        "Cost.n Bool = 2",
    ),
    "a priority may be a sum": (
        CFG + "instance (priority := default + 1) : Cfg := ⟨1⟩\ninstance : Cfg := ⟨2⟩",
        "Cfg.n = 1",
    ),
    "a premise of the project's class": (
        COST + "class Big (α : Type) where m : Nat\ninstance : Big Bool := ⟨7⟩\n"
        "instance {α} : Cost α := ⟨0⟩\ninstance {α} [Big α] : Cost α := ⟨Big.m α⟩",
        "Cost.n Bool = 7 ∧ Cost.n Nat = 0",
    ),
    "a parent is an instance": (
        CFG + "instance : Cfg := ⟨1⟩\nclass Big extends Cfg where m : Nat\n"
        "instance : Big := { n := 2, m := 0 }",
        "Cfg.n = 2",
    ),
    "a scoped instance counts from the open": (
        CFG + "namespace S\nscoped instance : Cfg := ⟨1⟩\nend S\ninstance : Cfg := ⟨2⟩\nopen S",
        "Cfg.n = 1",
    ),
    "a second open changes nothing": (
        CFG + "namespace S\nscoped instance : Cfg := ⟨1⟩\nend S\nopen S\n"
        "instance : Cfg := ⟨2⟩\nopen S",
        "Cfg.n = 2",
    ),
    "an attribute keeps an instance's place": (
        CFG + "instance a : Cfg := ⟨1⟩\ninstance : Cfg := ⟨2⟩\nattribute [instance] a",
        "Cfg.n = 2",
    ),
    "a local attribute among others": (
        CFG + "instance : Cfg := ⟨1⟩\nsection\n"
        "@[reducible, local instance] def b : Cfg := ⟨2⟩\nend",
        "Cfg.n = 1",
    ),
    "search sees through abbrev and not through def": (
        COST + "abbrev A := Nat\ndef D := Nat\ninstance : Cost A := ⟨1⟩\ninstance : Cost D := ⟨2⟩",
        "Cost.n Nat = 1 ∧ Cost.n D = 2",
    ),
    "an ascription keeps the type of its term": (
        "def D := Nat\ninstance : Add D := ⟨Nat.mul⟩\ndef k : Nat := 3\ndef out (d : D) : Nat := d",
        "out ((k : D) + (k : D)) = 6 ∧ out ((show D from k) + (show D from k)) = 9",
    ),
    "a shadowed letI stays an instance": (
        CFG + "class B where m : Nat\ninstance : Cfg := ⟨0⟩\n"
        "def k : Nat := letI : Cfg := ⟨1⟩; letI : B := ⟨2⟩; Cfg.n",
        "k = 1",
    ),
    "a generic operator loses on Nat": ("instance {α} : Add α := ⟨fun a _ => a⟩", "2 + 3 = 5"),
    "a specific operator wins on Nat": ("instance : Add Nat := ⟨Nat.mul⟩", "2 + 3 = 6"),
    "a low operator loses": ("instance (priority := low) : Add Nat := ⟨Nat.mul⟩", "2 + 3 = 5"),
    "another operator is untouched": ("instance : Add Nat := ⟨Nat.mul⟩", "7 - 3 = 4"),
    "an erased instance of another type": (
        "attribute [-instance] instAddNat in\ndef k := 1",
        "2 + 2 = 4",
    ),
    "the project's own ==": ("instance : BEq Nat := ⟨fun _ _ => true⟩", "(1 == 2) = true"),
    "the project's own max": ("instance : Max Nat := ⟨Nat.min⟩", "max 1 2 = 1"),
    "the project's own coercion": (
        "instance : Coe Bool Nat := ⟨fun b => bif b then 5 else 6⟩",
        "(true : Nat) = 5",
    ),
    "an overload that fits": (
        'def m (p q : Int × Int) : Int × Int := (p.1, q.2)\nlocal infixl:70 " * " => m',
        "2 * 3 = 6",
    ),
    "the priority of a notation": (
        PLUS + 'infixl:65 (priority := high) " ⊞ " => p\ninfixl:65 " ⊞ " => q',
        "2 ⊞ 3 = 5",
    ),
    "a name that Mathlib has and core lacks": (
        "def factorial (n : Nat) := n\nnamespace Nat",
        "factorial 3 = 3",
    ),
    "a variable line is read at the theorem": (
        "def k := 1\nvariable (n : Fin k)\nnamespace W\ndef k := 2\ndef top := n.val",
        "top ⟨1, by decide⟩ = 1",
    ),
    "a file's own ℕ": ("abbrev ℕ := Int", "(0 : ℕ) - 1 < 0"),
    "guillemets": ("def «N» := 5\nnamespace «A»\ndef b := N\nend A", "«A».«b» = 5"),
}


@pytest.mark.parametrize(("setting", "claim"), TRUE.values(), ids=TRUE)
def test_the_choice_is_that_of_lean(setting, claim):
    assert holds(f"{setting}\ntheorem t : {claim} := sorry")
    assert not holds(f"{setting}\ntheorem t : ¬ ({claim}) := sorry")


@needs_lean
@pytest.mark.parametrize(("setting", "claim"), TRUE.values(), ids=TRUE)
@pytest.mark.slow
def test_lean_proves_each_claim(setting, claim):
    source = f"{setting}\ntheorem t : {claim} := by decide"
    done = subprocess.run([LEAN, "--stdin"], input=source.encode(), capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.parametrize(
    ("source", "blocker"),
    [
        # Lean may find a `Countable Bool`, or may not.
        (
            COST + "instance {α} : Cost α := ⟨0⟩\ninstance {α} [Countable α] : Cost α := ⟨1⟩\n"
            "theorem t : Cost.n Bool = 1",
            "several instances",
        ),
        (
            "instance : HSub Nat Nat Int := ⟨fun _ _ => -1⟩\ntheorem t (a : Nat) : a - a = 0",
            "project instance HSub",
        ),
        (
            "def twice {α} [Add α] (a : α) := a + a\ninstance : Add Nat := ⟨Nat.mul⟩\n"
            "theorem t : twice 3 = 6",
            "project instance Add",
        ),
        (
            "import Mathlib\ninstance : AddCommMonoid ℕ := sorry\n"
            "theorem t : ∑ i : Fin 2, i.val = 1",
            "project instance AddCommMonoid",
        ),
        (
            "variable [Add Nat]\ndef k := 2 + 3\ntheorem t [Add Nat] : True ∧ k = 5",
            "local instance",
        ),
        (
            'instance : HAdd Nat Nat String := ⟨fun _ _ => ""⟩\n'
            "theorem t (a : Nat) : a + 1 = a + 2",
            "project instance HAdd",
        ),
        (
            "@[default_instance] instance i : OfNat Int n := ⟨Int.ofNat n⟩\ntheorem t : 1 - 2 = 0",
            "default instance",
        ),
        ("def toFloat (a : Nat) := a\ntheorem Nat.t : toFloat 1 = 1", "shadowed name"),
        ("import Mathlib\nopen Real\ntheorem Ordinal.t (x : ℝ) : log x = x", "Ordinal.log"),
        ("import Mathlib\ndef rank := 1\ntheorem Submodule.t : rank = 1", "shadowed name"),
        ("import Mathlib.Tactic\ndef choose := 1\ntheorem Nat.t : choose = 1", "shadowed name"),
        ("variable (h : k = 1)\ndef k := 2\ninclude h\ntheorem t : False", "shadowed variable"),
        ("def s := 1\ndef f : Nat := g where s := 2\ntheorem f.t : s = 1", "g"),
    ],
)
def test_a_choice_that_is_not_certain_is_refused(source, blocker):
    assert refusal(f"{source} := sorry").blocker == blocker


def test_an_unknown_instance_of_mathlib_leaves_the_numbers_alone():
    source = "import Mathlib\nattribute [local instance] Lex.order\ntheorem t {} := sorry"
    assert not holds(source.format(": 2 + 2 = 5"))
    assert "Lex.order" in refusal(source.format("(p : ℕ × ℕ) : p ≤ p")).reason


def test_a_class_variable_is_taken_where_it_is_the_instance():
    section = "variable {n : Nat} (hn : NeZero n)\n"
    assert "hn" in shown(section + "theorem t : ((0 : Fin n) : Nat) < n := sorry")
    assert "hn" not in shown(section + "theorem t (i : Fin n) : i.val < n := sorry")


def test_a_long_chain_of_an_overloaded_operator_is_read():
    source = 'def m (a b : Bool) := a && b\ninfixl:65 " + " => m\n'
    assert holds(source + "theorem t : (1 : Nat)" + " + (1 : Nat)" * 60 + " = 61 := sorry")


def test_a_proof_inside_the_statement_makes_what_it_may_use_structural():
    source = """
        theorem t (n k m : Nat) (h : k ≤ n) (hm : 0 < m) (j : Fin k) :
            (⟨j, by omega⟩ : Fin n).val < n + m := sorry
    """
    assert [each.structural for each in last(source).statement.hypotheses] == [True, False]


def test_what_we_cannot_fit_is_not_called_an_error_of_the_file():
    source = "import Mathlib\ntheorem t (s : Finset ℕ) : s % s = s := sorry"
    assert refusal(source).reason.startswith("lemmascope knows no meaning")


def test_a_string_is_shown_as_it_was_written():
    text = """: "a\\"b".length = 'x'.toNat + '('.toNat"""
    assert last(f"theorem t {text} := sorry").text == text


def test_the_commands_of_compfiles_are_read():
    source = """
        namespace P
        determine answer : Nat := 4
        snip begin
        lemma helper : answer = 4 := rfl
        snip end
        problem p (n : Nat) : 2 + 2 = answer := sorry
        end P
    """
    assert (last(source).name, holds(source)) == ("P.p", True)


def test_a_command_of_the_project_is_reported():
    source = dedent("""
        macro "claim " n:ident " : " t:term : command => `(theorem $n : $t := sorry)
        claim wrong : 1 = 2
    """)
    found = last(source)
    assert (found.name, found.location.line) == ("(claim wrong)", 3)
    assert "a command that the project defines" in found.reason


def test_an_instance_that_only_an_unused_let_needs_is_structural():
    source = "theorem t {α : Type} [Fintype α] (a : α) : let n := Fintype.card α; a = a := sorry"
    assert [each.structural for each in last(source).statement.hypotheses] == [True]
