"""Proofs as a reader gets them: short, in the statement's notation, and true line by line."""

import gc
import itertools
import pickle
import re
from functools import cache

import pytest

from checker.engines.evidence import Engine, Outcome
from checker.engines.lowering import lower
from checker.engines.symbolic import contradict, prove
from checker.engines.symbolic.explain import telling
from checker.engines.symbolic.explain.context import Context
from checker.engines.symbolic.solver.session import SolverSession
from checker.judge.check import check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import read_text
from checker.logic import build
from checker.logic.definitions import Variable
from checker.logic.statement import Statement
from checker.logic.terms import Var
from checker.run.specs import catalogue
from tests.engines.test_symbolic_proofs import TRUE
from tests.lean_problems import FAMILY, budget, lowered
from tests.support import SHARED, needs_shared

SEARCH = Settings(engines=(Engine.SEARCH,), shows_examples=False)


def steps_of(problem, engine=prove):
    return engine(problem, budget()).explained(budget()).steps


def told(text, engine=prove):
    return [step.text for step in steps_of(lowered(text), engine)]


@cache
def specs():
    return {each.name.rpartition(".")[2]: each.statement for each in catalogue().theorems}


@cache
def proof_of(name):
    return steps_of(lower(specs()[name]))


def test_each_proof_of_the_catalogue_is_a_short_calculation():
    for name in specs():
        steps = proof_of(name)
        lines = [step for step in steps if step.formula]
        assert lines, name
        assert len(steps) <= 13, name
        assert all(step.words for step in lines if step.text.startswith(("=", "↔"))), name
        for step in steps:
            assert not re.search(r"✝|normal form|denied|too long|^Case", step.text), name


def test_bayes_rule_is_two_steps_from_the_posterior():
    assert [step.text for step in proof_of("posterior_apply_singleton")] == [
        "Written out, `hx` gives ∑ i : Ω, μ {i} * κ i {x} ≠ 0.",
        "(posterior κ μ) x {ω}",
        "= μ {ω} * κ ω {x} / ∑ i : Ω, μ {i} * κ i {x}"
        "   (definition of `posterior`; the denominator is finite, and not 0 by `hx`)",
        "= μ {ω} * κ ω {x} / (μ.bind ⇑κ) {x}   (definition of `Measure.bind`)",
    ]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("sum_real_mul_le_sum_posterior_real_mul", "which is never negative, by `hf`"),
        ("real_lt_posterior_real_singleton_iff_of_pair", "which is positive by `hω'`"),
        ("comp_real_singleton_of_pair", "by `hne` and `hsupp`"),
        ("posterior_apply_singleton_congr", "by `hrow`"),
        ("sum_polyaUrnPredictive", "which is not 0 by `hθ`"),
        ("countVec_cons", "by cases on whether i = c"),
        ("countVec_snoc", "split off the end of the range"),
        ("polyaUrnProb_countVec_snoc", "only one factor of the product differs"),
        ("polyaUrnProb_add", "its first m factors times its last k"),
        ("countVec_comp_perm", "is a bijection"),
        ("sum_countVec", "If `α` is empty"),
        ("sum_countVec", "`s` maps into an empty type"),
        ("posterior_real_singleton_lt_iff_of_pair", "by `hne` and `hsupp`"),
    ],
)
def test_a_proof_gives_the_reason_that_it_turns_on(name, reason):
    assert any(reason in step.text for step in proof_of(name))


def claims(statement, monkeypatch):
    """What the lines of a proof say, as they are shown, each as a statement of its own."""
    found, line = [], Context.line

    def record(context, rule, formula, reason, relation=None):
        term = context.notation.shown(context.written(formula))
        found.append((term, relation))
        return line(context, rule, formula, reason, relation)

    with monkeypatch.context() as patch:
        patch.setattr(Context, "line", record)
        patch.setattr(telling, "_FAILURES", ())
        steps_of(lower(statement))
    for (above, _), (term, relation) in itertools.pairwise(found):
        if relation:
            claim = build.prim(relation, above, term)
            new = [v for v in claim.free if isinstance(v, Var) and v not in statement.variables]
            yield Statement((*statement.binders, *map(Variable, new)), claim)


def verdicts(statements, monkeypatch):
    lines = [claim for each in statements for claim in claims(each, monkeypatch)]
    return [check_statement(claim, SEARCH).verdict for claim in lines]


@pytest.mark.slow
def test_the_evaluator_agrees_with_each_line_of_the_catalogue(monkeypatch):
    found = verdicts(specs().values(), monkeypatch)
    assert len(found) > 100
    assert set(found) <= {Verdict.TESTED, Verdict.PROVED}


@pytest.mark.slow
@needs_shared
def test_the_evaluator_agrees_with_each_line_of_other_proofs(monkeypatch):
    text = (SHARED / "cases" / "probability.lean").read_text(encoding="utf-8")
    labels = [line for line in text.splitlines() if line.startswith("-- expect:")]
    pairs = zip(read_text(text), labels, strict=True)
    statements = [each.statement for each, label in pairs if "tier 1" in label]
    statements += [lowered(text).statement for text in TRUE.values() if "∑" in text]
    found = verdicts(statements, monkeypatch)
    assert found.count(Verdict.TESTED) > 30
    assert not any(verdict.fails for verdict in found)


def test_writing_a_proof_leaves_no_solver_to_the_garbage_collector():
    """Workers seldom collect, and each of z3's contexts holds many megabytes."""
    found = prove(lower(specs()["real_lt_posterior_real_singleton_iff_of_pair"]), budget())
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is SolverSession for each in gc.get_objects())
        assert found.explained(budget()).steps
        assert sum(type(each) is SolverSession for each in gc.get_objects()) == before
    finally:
        gc.enable()


def test_only_the_hypotheses_that_mattered_are_cited():
    text = "(x y z : ℝ) (hx : x < y) (idle : z < 5) (hy : y < 2) : x < 2"
    assert told(text) == ["x < 2   (by `hx` and `hy`)"]


@pytest.mark.parametrize(
    "text",
    [
        "(x z : ℝ) (idle : 0 < z) (h : 0 < x) : x / x = 1",
        "(x y : ℝ) (h : 0 < x) (g : 1 / x < y) : 1 < x * y",
        "(x : ℝ) (h : x ≠ 1) (n : ℕ) : ∑ i ∈ Finset.range n, x ^ i = (x ^ n - 1) / (x - 1)",
    ],
)
def test_a_hypothesis_that_no_step_cites_is_named_at_the_end(text):
    assert told(text)[-1] == "The proof also rests on `h`."


def test_a_clash_names_a_sign_that_it_needs():
    text = "(x : ℝ) (h : 0 < x) (g : x < 0) : x = 5"
    assert told(text, contradict) == [
        "A contradiction follows by `g`.",
        "The proof also rests on `h`.",
    ]


def test_a_sign_that_chooses_a_branch_is_cited():
    assert "by `h`" in told("(x : ℝ) (h : 0 < x) : (if 0 < x then x else 2) = x")[-1]


def test_roots_and_absolute_values_keep_their_notation():
    text = " ".join(told("(y : ℝ) (h : Real.sqrt (19 + |y|) = 7) (g : 0 ≤ y) : y = 30"))
    assert "√" in text
    assert "a property of powers" in text
    assert "then" not in text


def test_a_clash_ends_in_a_contradiction():
    text = f"{FAMILY} (p : ι → ℝ) (a : ι) (h : ∀ i, 1 < p i) (s : ∑ i, p i = 0) : p a = 7"
    last = steps_of(lowered(text), contradict)[-1]
    assert last.text.startswith("A contradiction follows")
    assert "∑ i : ι, p i = 0   (s)" in last.facts


def test_an_induction_names_its_variable_and_its_hypothesis():
    text = " ".join(told("(n : ℕ) (x : ℝ) (h : 0 ≤ x) : 1 + n * x ≤ (1 + x) ^ n"))
    assert "Use induction on n." in text
    assert "≤ (1 + x) ^ (n + 1)   (by the induction hypothesis" in text


def test_a_goal_that_is_too_large_to_calculate_gets_the_argument_alone(monkeypatch):
    monkeypatch.setattr(telling, "MAX_CALCULATED", 0)
    steps = steps_of(lower(specs()["sum_real_mul_le_sum_posterior_real_mul"]))
    assert "which is never negative" in steps[-2].text
    assert steps[-1].text.startswith("The claim follows")


def test_a_proof_is_written_out_only_on_request_and_survives_pickling():
    found = prove(lowered("(a b : ℝ) : (a + b) * (a - b) = a ^ 2 - b ^ 2"), budget())
    assert (found.outcome, found.steps, found.is_whole) == (Outcome.PROVED, (), False)
    assert pickle.loads(pickle.dumps(found)) == found
    whole = found.explained(budget())
    assert whole.is_whole
    assert pickle.loads(pickle.dumps(whole)).steps == whole.steps != ()


def test_the_evaluator_agrees_with_each_line_of_a_proof_of_each_kind(monkeypatch):
    names = "countVec_cons", "polyaUrnProb_add", "real_lt_posterior_real_singleton_iff_of_pair"
    found = verdicts([specs()[name] for name in names], monkeypatch)
    assert len(found) > 15
    assert set(found) <= {Verdict.TESTED, Verdict.PROVED}


def test_a_proof_about_encoded_data_shows_no_codes():
    text = "(p : Bool → ℝ) (h : p true = 1) (g : p false = 2) : ∑ b, p b = 3"
    assert told(text) == ["The claim follows by `h` and `g`."]
