"""The instance that a report shows: its values, and the facts that are given for it."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.reals import exp, square_root
from checker.engines.evidence import UNSHOWN, Engine
from checker.engines.showing import climbing
from checker.engines.showing.decimals import decimals
from checker.judge.check import check_statement
from checker.judge.presentation import presented
from checker.judge.settings import Settings
from checker.report.details import fact_text
from tests.lean.reading import statement
from tests.lean_problems import BAYES, HEADER, SPACE

SEARCH = Settings(engines=(Engine.SEARCH,))


def stated(signature):
    return statement(f"{HEADER}theorem t {signature} := sorry")


def judged(signature, options=SEARCH):
    claim = stated(signature)
    return presented(claim, check_statement(claim, options), options)


def why(signature):
    return [fact_text(fact) for fact in judged(signature).counterexample.why]


@pytest.mark.parametrize(
    ("signature", "cause"),
    [
        ("(n : ℕ) : n + 1 ∣ n ^ 2 + 1", "`(n ^ 2 + 1) % (n + 1)` is `2`"),
        ("(n : ℕ) : n ^ 2 ≡ n [MOD 3]", "`n ^ 2 % 3` is `1` and `n % 3` is `2`"),
        (": Finset.range 3 ⊆ {0, 2}", "at `x := 1`"),
        ("(a b : ℕ) : a ≤ a + b ∧ a - b + b = a ∧ 0 ≤ b", "`a - b + b = a` is false"),
        (": Monotone fun x : ℝ => x ^ 2", "at `a := -1, b := 0`"),
        (": Function.Injective fun x : ℤ => x % 3", "at `a := 0, b := 3`"),
        (": IsLeast {x : ℝ | 1 ≤ x ^ 2} 1", "at `a := -1`"),
        (": ∃! x : Fin 4, x * x = 1", "at `x := 1, y := 3`"),
        ("(n : ℕ) (h : 0 < n) : ∃! x : ℤ, x ^ 2 = n ^ 2", "at `x := 1, y := -1`"),
        (": ∃! x : Fin 4, x * x = 2", "`∃ x : Fin 4, x * x = 2` is false"),
        (": Disjoint (Finset.range 3) {2, 5}", "at `x := 2`, `x ∈ Finset.range 3` is true"),
        ("(s t : Set ℕ) : Disjoint s t", "`x ∈ t` is true"),
        (": ¬IsSquare 9", "at `root := 3`"),
        ("(n : ℕ) : (decide (0 ≤ n) && decide (n + 1 < 3)) = true", "`n + 1 < 3` is false"),
        ("{G : Type} [Group G] (a b : G) : a = a ∧ a * b = b * a", "`a * b = b * a` is false"),
        (
            "{α β : Type} [MeasurableSpace α] [MeasurableSpace β] (f : α → β) : Measurable f",
            "`MeasurableSet (f ⁻¹' s)` is false: `f ⁻¹' s` is `{",
        ),
    ],
)
def test_the_cause_is_named(signature, cause):
    assert cause in "\n".join(why(signature))


def test_nothing_is_said_of_what_cannot_be_decided():
    collatz = "∀ n : ℕ, ∃ k, (fun m => if m % 2 = 0 then m / 2 else 3 * m + 1)^[k] (n + 1) = 1"
    assert why(f"(a : ℕ) : ({collatz}) ∧ a + 1 = 1") == ["`a + 1 = 1` is false: `a + 1` is `2`"]


def test_the_facts_of_a_long_chain_end_in_its_cause():
    premises = " → ".join(f"{k} < a + 20" for k in range(12))
    facts = why(f"(a : ℕ) : a = a ∧ ∀ b : Fin 2, {premises} → b.val = 0")
    assert len(facts) == 8
    assert facts[0].startswith("at `b := 1`")
    assert facts[-1].startswith("`b.val = 0` is false")


def test_decimals_tell_the_sides_apart():
    sides = judged(": Real.pi = 355 / 113").counterexample.sides
    assert [each.decimal for each in sides] == ["3.1415927", "3.1415929"]
    assert decimals([square_root(2), 1]) == ["1.41421", ""]
    assert decimals([exp(-1000)]) == ["5.07596e-435"]


NUMBERS = st.recursive(
    st.sampled_from(["n", "n", "(1 : ℕ)", "(2 : ℕ)", "(5 : ℕ)"]),
    lambda each: st.builds("({} {} {})".format, each, st.sampled_from("+-*%/"), each),
    max_leaves=3,
)
FORMS = (
    "{0} ∣ {1}",
    "{0} ≡ {1} [MOD 3]",
    "{0} < {1}",
    "Nat.Prime ({0} + {1})",
    "{0} ∈ Finset.range {1}",
    "Finset.range {0} ⊆ Finset.Icc 1 {1}",
    "Finset.range {0} = Finset.range {1}",
    "Disjoint (Finset.range {0}) (Finset.Icc 1 {1})",
    "∃! k : Fin 4, k.val * {0} % 4 = {1}",
    "∀ k : ℕ, k < {0} → k * k ≤ {1}",
    "∃ k : ℕ, k < {0} ∧ 2 * k = {1}",
    "Monotone fun k : ℕ => (k + {0}) % ({1} + 1)",
    "Function.Injective fun k : ℕ => k * {0} % ({1} + 2)",
)
CLAIMS = st.recursive(
    st.builds(str.format, st.sampled_from(FORMS), NUMBERS, NUMBERS),
    lambda each: (
        st.builds("({}) {} ({})".format, each, st.sampled_from("∧∨→↔"), each)
        | st.builds("¬({})".format, each)
    ),
    max_leaves=3,
)


def as_claims(instance):
    """Each fact and each value, as Lean that is closed and must be true."""
    points = {each.name: each.value for each in instance.variables}
    for fact in instance.why:
        points |= {each.name: each.value for each in fact.at}
        lets = "".join(f"let {name} : ℕ := {value}; " for name, value in points.items())
        yield f"{lets}{'' if fact.holds else '¬'}({fact.claim})"
        yield from (f"{lets}({each.name}) = {each.value}" for each in fact.values)


@given(CLAIMS, st.integers(0, 6))
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
def test_every_fact_reads_back_as_true(claim, n):
    """The text of the facts goes through the reader again, with the points written in."""
    judgement = judged(f"(n : ℕ) (h : n = {n}) : True ∧ ({claim})")
    for text in as_claims(judgement.counterexample or judgement.example or UNSHOWN):
        assert evaluate(stated(f": True ∧ ({text})").conclusion, Assignment()) is True, text


def weights(shown):
    return [[Fraction(cell) for cell in row] for row in shown.table.cells]


def test_bayes_rule_gets_a_real_update():
    example = judged(
        f"{BAYES} (h : (κ ∘ₘ μ) {{x}} ≠ 0) : (κ†μ) x {{ω}} = μ {{ω}} * κ ω {{x}} / (κ ∘ₘ μ) {{x}}",
        Settings.of(["search"], effort="quick"),
    ).example
    values = {each.name: each for each in example.variables}
    prior, posterior = ([w for [w] in weights(each)] for each in (values["μ"], example.exhibits[0]))
    for row in (prior, posterior, *weights(values["κ"])):
        assert sum(row) == 1
        assert all(0 < weight < 1 and weight.denominator < 30 for weight in row)
    assert prior != posterior
    assert [each.name for each in example.parts] == ["μ {ω}", "κ ω {x}", "(μ.bind ⇑κ) {x}"]


def test_both_sides_of_an_iff_hold_and_have_their_numbers():
    example = judged("(a b : ℤ) : a + 3 < b ↔ a + 4 ≤ b").example
    assert [each.value for each in example.sides] == ["True", "True"]
    assert [each.name for fact in example.why for each in fact.values] == ["a + 3", "a + 4"]


def test_an_example_that_is_not_shown_is_not_worked_on(monkeypatch):
    monkeypatch.delattr(climbing, "improved")
    hidden = Settings.of(["search"], shows_examples=False)
    assert judged("(a b : ℝ) (h : a < b) : a ≤ b", hidden).example == UNSHOWN


def test_a_stationary_chain_gets_short_fractions():
    found = judged(
        f"{SPACE} [StandardBorelSpace Ω] [Nonempty Ω] (κ : Kernel Ω Ω) (μ : Measure Ω)"
        " [IsProbabilityMeasure μ] [IsMarkovKernel κ] (h : κ ∘ₘ μ = μ) (a b : Ω) (ha : μ {a} ≠ 0)"
        " : (κ†μ) a {b} = κ a {b}"
    ).counterexample
    assert found.variables[0].value == "Fin 3"
    assert not any(re.search(r"\d{3}", each.value) for each in (*found.variables, *found.sides))
