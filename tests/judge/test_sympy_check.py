"""The check in sympy has a say in verdicts, and only where it has exact values."""

import sys
from dataclasses import replace

import pytest
import sympy

from checker.engines import symbolic
from checker.engines.computer_algebra import cases, numbers
from checker.engines.evidence import Engine
from checker.engines.grounds import by_derivation
from checker.engines.lowering import lower
from checker.engines.rounds import Round
from checker.judge import check as checking
from checker.judge.audit import audit
from checker.judge.audit.mutations import mutations
from checker.judge.check import check
from checker.judge.settings import Effort, Settings
from checker.judge.sympy_check import with_sympy
from checker.judge.verdict import Judgement, Verdict, undecided
from checker.lean import read_text
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.statement import Statement
from checker.run.specs import catalogue
from tests.judge.test_catalogue_regressions import edited, labelled_edits, read, text_of
from tests.lean_problems import FAMILY, HEADER, SPACE, budget
from tests.random_terms import TYPES, VARIABLES, RandomData, RandomTerms
from tests.support import needs_shared

USUAL = Settings(timeout=600)
BUDGET = replace(budget(), round=Round.SECOND)
PROVER_AND_SYMPY = replace(USUAL, engines=(Engine.SYMBOLIC, Engine.SYMPY))
FALSE = f"{FAMILY} (f g : ι → ℝ) : ∑ i, f i * g i = (∑ i, f i) * ∑ i, g i"
SPECS = {spec.name.rpartition(".")[2]: spec for spec in catalogue().theorems}
CENTRAL = [
    "polyaUrnProb_update_succ",
    "polyaUrnProb_add",
    "sum_polyaUrnPredictive",
    "posterior_apply_singleton",
]


def theorem(signature, is_spec=True):
    [declaration] = read_text(f"{HEADER}theorem t {signature} := sorry\n")
    return replace(declaration, is_spec=is_spec)


def opinion(judgement):
    return next((each for each in judgement.evidence if each.engine is Engine.SYMPY), None)


def alone(statement):
    return with_sympy(statement, undecided(""), BUDGET)


def test_it_verifies_the_whole_catalogue():
    found = {name: opinion(alone(spec.statement)) for name, spec in SPECS.items()}
    assert [name for name, each in found.items() if each.outcome != "verified"] == []
    for name in CENTRAL:
        [difference] = found[name].details["shown"]["differences"]
        assert difference["returned"]["sympy"] == "0"
    given = found["polyaUrnProb_add"].details["shown"]["differences"][0]["given"]["sympy"]
    assert "RisingFactorial(θ_0, x_0 + y_0)" in given


@pytest.mark.parametrize(
    "name",
    [name if name in CENTRAL else pytest.param(name, marks=pytest.mark.slow) for name in SPECS],
)
def test_every_mutant_fails_it_or_is_proved(name):
    for mutation in mutations(SPECS[name].statement):
        if alone(mutation.statement).verdict is not Verdict.REFUTED:
            assert checking.check_statement(mutation.statement, USUAL).verdict.is_proof


def test_it_catches_a_prover_that_lies(monkeypatch):
    monkeypatch.setattr(
        symbolic, "prove", lambda problem, budget: by_derivation("Trust me.", lambda budget: ())
    )
    assert check(theorem(FALSE), replace(USUAL, engines=(Engine.SYMBOLIC,))).verdict == "proved"
    judgement = check(theorem(FALSE), PROVER_AND_SYMPY)
    assert judgement.verdict == "error"
    assert "The engines disagree" in judgement.reason
    assert opinion(judgement).instance.variables


def test_it_catches_a_fault_in_lowering_that_misleads_every_other_engine(monkeypatch):
    true = theorem(f"{FAMILY} (f g : ι → ℝ) : ∑ i, f i * g i = ∑ i, g i * f i").statement
    monkeypatch.setattr(checking, "lower", lambda statement, **options: lower(true, **options))
    assert check(theorem(FALSE, is_spec=False), USUAL).verdict == "proved"
    assert check(theorem(FALSE), USUAL).verdict == "error"


def test_a_wrong_rising_factorial_in_sympy_is_an_error(monkeypatch):
    monkeypatch.setattr(numbers, "RisingFactorial", lambda a, k: sympy.RisingFactorial(a + 1, k))
    assert alone(SPECS["polyaUrnProb_update_succ"].statement).verdict == "error"


def test_an_identity_with_a_counterexample_among_its_cases_is_an_error(monkeypatch):
    monkeypatch.setattr(cases, "factored", lambda value: (sympy.S.Zero, ()))
    judgement = check(theorem("(x y : ℝ) : x * y = x * x"), USUAL)
    assert judgement.verdict == "error"
    assert "lies within" in judgement.reason


def test_a_clash_that_values_meet_is_an_error():
    statement = theorem("(x : ℝ) (h : 0 < x) : x = x").statement
    assert with_sympy(statement, Judgement(Verdict.VACUOUS, ""), BUDGET).verdict == "error"


def test_no_spec_passes_without_sympy(monkeypatch):
    monkeypatch.setitem(sys.modules, "sympy", None)
    for name in list(sys.modules):
        if "computer_algebra" in name or name == "checker.judge.sympy_check":
            monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ImportError):  # which a worker reports as `error`
        check(theorem("(n : ℕ) : n ≤ n"), USUAL)


@pytest.mark.parametrize(
    "signature",
    [
        "(x : ℝ) : x / x = 1",
        "(n : ℕ) : n < 17",
        f"{SPACE} (μ : Measure Ω) (a : Ω) : μ {{a}} < μ {{a}} + 1",
        "{α : Type} (a b c d : α) : a = b ∨ a = c ∨ a = d ∨ b = c ∨ b = d ∨ c = d",
    ],
)
def test_a_counterexample_outside_its_cases_is_no_disagreement(signature):
    declaration = theorem(signature)
    judgement = check(declaration, USUAL)
    assert (judgement.verdict, opinion(judgement).outcome) == ("refuted", "refuted")
    assert "leaves such values out" in opinion(judgement).summary


def test_a_counterexample_under_a_coarse_σ_algebra_is_no_disagreement():
    signature = """{Ω : Type} [MeasurableSpace Ω] (μ : Measure Ω) (s : Set Ω) :
        μ s + μ sᶜ = μ Set.univ"""
    judgement = check(theorem(signature), USUAL)
    assert (judgement.verdict, opinion(judgement).outcome) == ("refuted", "inconclusive")


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        (Verdict.PROVED, "The proof covers"),
        (Verdict.BOUNDED, "within its bounds"),
        (Verdict.TESTED, "No engine has covered"),
    ],
)
def test_it_says_who_covers_what_it_leaves_out(verdict, words):
    statement = theorem(f"{SPACE} (μ : Measure Ω) (a : Ω) : μ {{a}} ≤ μ {{a}} + 1").statement
    judgement = with_sympy(statement, Judgement(verdict, "So."), BUDGET)
    assert judgement.verdict is verdict
    assert words in opinion(judgement).summary


def test_it_takes_up_the_zeros_of_a_denominator_if_no_other_engine_has():
    assert alone(theorem("(x y : ℝ) : x / y * y = x").statement).verdict == "refuted"
    judgement = alone(theorem("(x y : ℝ) : x / y * y * y = x * y").statement)
    assert (judgement.verdict, opinion(judgement).details["assumed_nonzero"]) == ("unknown", [])


def test_lean_gets_it_only_on_request():
    declaration = theorem("(x y : ℝ) : x * y = y * x", is_spec=False)
    assert opinion(check(declaration, USUAL)) is None
    assert opinion(check(declaration, replace(USUAL, effort=Effort.THOROUGH)))
    assert opinion(check(declaration, PROVER_AND_SYMPY))


def test_the_questions_of_an_audit_never_get_it(monkeypatch):
    monkeypatch.setattr("checker.judge.sympy_check.check", None)
    statement = theorem("(x : ℝ) (h : 0 < x) : 0 < 2 * x").statement
    assert audit(statement, replace(USUAL, effort=Effort.THOROUGH)).killed


@pytest.mark.parametrize("first", [0, pytest.param(100, marks=pytest.mark.slow)])
def test_it_never_disagrees_with_search_on_random_statements(first):
    searching, outcomes = replace(USUAL, engines=(Engine.SEARCH,), effort=Effort.QUICK), set()
    for seed in range(first, 80 + 20 * first):
        terms = (RandomTerms if seed % 5 else RandomData)(seed)
        *hypotheses, goal = (terms.proposition(2) for _ in range(1 + seed % 3))
        free = goal.free.union(*(each.free for each in hypotheses))
        binders = [Variable(var) for var in (*TYPES, *VARIABLES) if var in free]
        statement = Statement.of([*binders, *(Hypothesis("h", h) for h in hypotheses)], goal)
        judgement = alone(statement)
        outcomes.add(opinion(judgement).outcome)
        if judgement.verdict == "unknown":
            assert "not confirmed" not in judgement.reason, seed
            judgement = with_sympy(
                statement, checking.check_statement(statement, searching), BUDGET
            )
        assert judgement.verdict != "error", (seed, judgement.reason)
    assert outcomes == {"verified", "refuted", "inconclusive"}


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize("edit", labelled_edits(), ids=lambda edit: edit["theorem"])
def test_each_false_edit_of_the_pages_fails_it_and_no_other_does(edit):
    text = edited(text_of(edit["page"]), edit["theorem"], edit["old"], edit["new"])
    [declaration] = [each for each in read(text) if each.name == edit["theorem"]]
    judgement = check(replace(declaration, is_spec=True), USUAL)
    is_false = edit["kind"] == "false"
    assert judgement.verdict == "refuted" if is_false else not judgement.verdict.fails
    assert opinion(judgement).outcome == ("refuted" if is_false else "verified")
