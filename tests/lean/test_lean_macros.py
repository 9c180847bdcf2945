"""Hygiene, and what a macro that we do not run lays claim to."""

import pytest

from tests.lean.reading import holds, refusal

LESS = "macro_rules | `($a < $b) => `(LE.le $a $b)\n"


@pytest.mark.parametrize(
    "source",
    [
        """
        notation "sumTo" f:max => (fun i : Nat => f i + i)
        notation "dbl" => (fun i : Nat => sumTo (fun j : Nat => i * j))
        theorem t : dbl 2 3 = 9 := rfl
        """,
        """
        variable (n : Nat)
        local notation "G" x:max => n + (fun n : Nat => x) 0
        theorem t : G (G 0) = n + n := sorry
        """,
        """
        notation:65 (priority := high) a:65 " \\x2b " b:66 => Nat.mul a b
        theorem t : 2 + 3 = 6 := rfl
        """,
        """
        inductive C | a | b
        open C
        def f (a : Nat) (p : C × Nat) : Nat := match p with | (a, 0) => 1 | _ => 2
        theorem t : f 0 (.b, 0) = 1 := rfl
        """,
        """
        inductive C | a | b
        open C
        variable (a : Nat)
        def f : C → Nat → Nat | a, 0 => 1 | _, _ => 2
        theorem t : f .b 0 = 1 := rfl
        """,
    ],
)
def test_each_name_is_bound_where_lean_binds_it(source):
    assert holds(source)


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        (LESS, "∃ n < 0, n = 0"),
        (f'notation "P" => 0 < 0\nnotation "Q" => P\n{LESS}', "Q"),
        (f"variable (n : Nat) (h : n < 0)\ninclude h\n{LESS}", "n = 1"),
        ("macro_rules | `($a ∧ $b) => `(Or $a $b)", "∃ n > 0, n = 0"),
        ("macro_rules | `($a <= $b) => `(LT.lt $a $b)", "2 ≤ 2"),
        ("macro_rules | `($a ∈ $b) => `(True)", "2 ∉ Finset.range 1"),
        ("macro_rules | `($n:num) => f n", "2 = 0"),
        ("macro_rules | `($f $x) => g f x", "Nat.succ 1 = 2"),
        ("macro_rules | `(satisfies_binder_pred% $x > $y) => `($x ≥ $y)", "∃ n > 0, n = 0"),
        ('binder_predicate x " > " y:term => `($x ≥ $y)', "∃ n > 0, n = 0"),
        ("macro_rules | `(binop% $f $a $b) => `(Nat.mul $a $b)", "2 + 3 = 6"),
        ("macro_rules | `($(a) + $b) => `($b)", "2 + 3 = 3"),
        ("macro (priority := high) n:num : term => `(Nat.zero)", "2 = 3"),
        ("macro_rules | `(theorem $n : $t := $p) => `(theorem $n : ¬ $t := $p)", "2 = 3"),
        ('macro "theorem" n:ident ":" t:term : command => `(axiom $n : ¬ $t)', "2 = 3"),
        ("@[macro «term_+_»] def m : Macro := f", "2 + 3 = 6"),
        ("attribute [local term_elab Lean.Parser.Term.app] m", "Nat.succ 1 = 2"),
        ('infixl:65 " +-- " => Nat.mul', "1 +-- 2 *\n  3 = 4"),
    ],
)
def test_what_a_macro_rewrites_is_refused(before, claim):
    assert refusal(f"{before}\ntheorem t : {claim} := sorry").blocker.startswith("notation")


@pytest.mark.parametrize(
    "before",
    [
        LESS,
        'binder_predicate x " ≥ " y:term => `($x > $y)',
        "macro_rules | `(tactic| trivial) => `(tactic| rfl)",
        "elab_rules : tactic | `($x) => f x",
        'syntax (name := own) "own" : term\n@[term_elab own] def m : TermElab := f',
        'syntax "own" : term\n@[term_elab termOwn] def m : TermElab := f',
        'syntax (name := lemma) "lemma" ident : command\n@[macro «lemma»] def m : Macro := f',
        'macro "lemma" n:declId s:declSig v:declVal : command => `(theorem $n $s $v)',
        f"section\nlocal {LESS.replace('<', '+')}end",
    ],
)
def test_the_rest_is_read(before):
    assert holds(f"{before}\ntheorem t : ∀ n > 0, n + 1 ≥ 2 := sorry")
