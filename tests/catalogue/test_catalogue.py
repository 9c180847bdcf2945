"""The 40 specs hold, and each check can fail."""

from dataclasses import replace
from runpy import run_path

import pytest

from checker.engines.evidence import Engine, Outcome
from checker.judge.check import check, check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.logic.binding import map_parts
from checker.logic.definitions import Hypothesis
from checker.logic.statement import Statement
from checker.logic.terms import Op, Prim
from checker.printing.lean import label
from checker.spec.modules import collecting
from tests.support import ROOT

PATIENT = Settings(timeout=120)


def load(file):
    with collecting() as specs:
        run_path(str(ROOT / "theorems" / file))
    return {spec.name.rpartition(".")[2]: spec for spec in specs}


URN, POSTERIOR = load("polya_urn.py"), load("posterior.py")
SPECS = URN | POSTERIOR


def without(name):
    def edit(statement):
        kept = [
            b for b in statement.binders if not (isinstance(b, Hypothesis) and name in label(b))
        ]
        return Statement(tuple(kept), statement.conclusion)

    return edit


def swapped(term, old, new):
    term = map_parts(term, lambda part: swapped(part, old, new))
    return Prim(new, term.args, term.type) if isinstance(term, Prim) and term.op is old else term


def concluding(old, new):
    return lambda statement: replace(statement, conclusion=swapped(statement.conclusion, old, new))


def assuming(old, new):
    def edit(statement):
        binders = [
            replace(b, prop=swapped(b.prop, old, new)) if isinstance(b, Hypothesis) else b
            for b in statement.binders
        ]
        return Statement(tuple(binders), statement.conclusion)

    return edit


FALSIFIED = [
    ("countVec_zero", concluding(Op.EQ, Op.LT)),
    ("countVec_cons", concluding(Op.ADD, Op.MUL)),
    ("countVec_snoc", concluding(Op.ADD, Op.SUB)),
    ("countVec_comp_perm", concluding(Op.EQ, Op.LT)),
    ("sum_countVec", concluding(Op.EQ, Op.LT)),
    ("polyaUrnProb_zero", concluding(Op.EQ, Op.LT)),
    ("polyaUrnPredictive_zero", concluding(Op.DIV, Op.MUL)),
    ("polyaUrnProb_update_succ", concluding(Op.ADD, Op.SUB)),
    ("polyaUrnProb_countVec_snoc", concluding(Op.MUL, Op.DIV)),
    ("polyaUrnProb_countVec_cons", concluding(Op.MUL, Op.ADD)),
    ("polyaUrnProb_add", concluding(Op.MUL, Op.DIV)),
    ("polyaUrnPredictive_nonneg", without("hθ")),
    ("sum_polyaUrnPredictive", assuming(Op.LT, Op.LE)),
    ("sum_polyaUrnPredictive", without("Nonempty")),
    ("polyaUrnProb_pos", assuming(Op.LT, Op.LE)),
    ("ae_of_singleton_ne_zero", without("hx")),
    ("posterior_apply_singleton", without("hx")),
    ("posterior_apply_singleton_ne_zero_iff", concluding(Op.AND, Op.OR)),
    ("posterior_apply_singleton_congr", without("hμ")),
    ("posterior_real_finset_lt_iff", concluding(Op.MUL, Op.ADD)),
    ("posterior_apply_finset", concluding(Op.DIV, Op.MUL)),
    ("posterior_deterministic_eq_cond", without("hx")),
    ("comp_apply_singleton", concluding(Op.MUL, Op.ADD)),
    ("comp_real_singleton", without("IsFiniteMeasure")),
    ("posterior_real_singleton", concluding(Op.DIV, Op.MUL)),
    ("real_lt_posterior_real_singleton_iff", without("hω")),
    ("posterior_real_singleton_lt_iff", without("hω")),
    ("sum_real_mul_le_sum_posterior_real_mul", without("hf")),
    ("sum_posterior_real_mul_le_sum_real_mul", without("IsProbabilityMeasure")),
    ("comp_real_singleton_of_pair", without("hne")),
    ("measureReal_singleton_add_singleton_of_pair", without("hsupp")),
    ("real_lt_posterior_real_singleton_iff_of_pair", without("hsupp")),
    ("posterior_real_singleton_lt_iff_of_pair", without("IsProbabilityMeasure")),
    ("comp_apply_singleton_ne_zero", without("hκ")),
    ("compProd_apply_singleton", concluding(Op.MUL, Op.ADD)),
    ("posterior_fst_real_singleton", concluding(Op.DIV, Op.MUL)),
    ("posterior_snd_real_singleton", without("hx")),
    ("posterior_fst_real_lt_iff", concluding(Op.MUL, Op.ADD)),
    ("posterior_snd_real_lt_iff", concluding(Op.MUL, Op.DIV)),
    ("comp_uniformOn_univ_apply_singleton", concluding(Op.MUL, Op.DIV)),
    ("posterior_uniformOn_univ_apply_singleton", without("hx")),
]


def test_every_spec_has_a_false_variant():
    assert (len(URN), len(POSTERIOR)) == (14, 26)
    assert {name for name, _ in FALSIFIED} == set(SPECS)


@pytest.mark.parametrize(("name", "edit"), FALSIFIED)
def test_a_false_variant_is_refuted(name, edit):
    judgement = check_statement(edit(SPECS[name].statement), PATIENT)
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.counterexample.sides


@pytest.mark.parametrize("name", SPECS)
def test_a_spec_is_proved_and_cross_checked(name):
    judgement = check(SPECS[name], PATIENT)
    outcomes = {item.outcome for item in judgement.evidence}
    assert judgement.verdict.is_proof
    assert Outcome.TESTED in outcomes
    assert judgement.example
    if name in POSTERIOR:
        assert Outcome.BOUNDED in outcomes
        is_confined = name == "measureReal_singleton_add_singleton_of_pair"
        assert (judgement.verdict is Verdict.PROVED) == is_confined


@pytest.mark.parametrize(
    ("engine", "name", "verdict"),
    [
        (Engine.SYMBOLIC, "polyaUrnProb_add", Verdict.PROVED),
        (Engine.BOUNDED, "posterior_apply_singleton", Verdict.BOUNDED),
        (Engine.SEARCH, "posterior_apply_singleton", Verdict.TESTED),
    ],
)
def test_an_engine_works_alone(engine, name, verdict):
    judgement = check(SPECS[name], replace(PATIENT, engines=(engine,)))
    assert judgement.verdict is verdict
    assert {item.engine for item in judgement.evidence} == {engine}


def test_the_checker_never_mentions_the_catalogue():
    names = [*SPECS, "countVec", "polyaUrn"]
    for file in (ROOT / "checker").rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        assert not [name for name in names if name in source], file
