"""A prover that lies is caught by the other engines."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from benchmarks import soundness
from checker.engines import symbolic
from checker.engines.evidence import Engine, Evidence, Outcome
from checker.engines.grounds import by_derivation
from checker.judge.check import check, check_statement
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import read_text
from tests.lean_problems import lowered
from tests.support import ROOT

USUAL = Settings(timeout=600)
STRICT = Settings.of((), 600, None, "proved")
NEEDLE = "(a b : ℤ) (h : 1009 * a + 1013 * b = 1) (g : 5000 < a) : a < b"


def prove_anything(problem, budget):
    return by_derivation("Trust me.", lambda _: ())


def deny_anything(problem, budget):
    names = tuple(premise.name for premise in problem.premises if not premise.is_invariant)
    return by_derivation("Trust me.", lambda _: (), names) if names else give_up(problem, budget)


def give_up(problem, budget):
    return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, "No idea.")


@pytest.fixture
def prover(monkeypatch):
    def install(prove=give_up, contradict=give_up):
        for module in (symbolic, soundness):
            monkeypatch.setattr(module, "prove", prove)
            monkeypatch.setattr(module, "contradict", contradict)

    return install


@pytest.mark.parametrize("file", ["probability", "slips", "needles", "reading"])
@pytest.mark.slow
def test_no_false_statement_that_the_other_engines_refute_is_proved(file, prover):
    source = (ROOT / "tests" / "cases" / f"{file}.lean").read_text(encoding="utf-8")
    labels = re.findall(r"-- expect: (\w+)", source)
    caught = 0
    for label, declaration in zip(labels, read_text(source), strict=True):
        if label == "false":
            prover(prove=prove_anything)
            verdict = check(declaration, STRICT).verdict
            caught += verdict.fails
            if not verdict.fails:
                prover()
                assert check(declaration, USUAL).verdict is not Verdict.REFUTED, declaration.name
    assert caught >= labels.count("false") - 1


@pytest.mark.parametrize(
    ("lie", "text"),
    [
        ({"prove": prove_anything}, "(a b : ℤ) : 1009 * a + 1013 * b ≠ 1 ∨ a ≤ 5000"),
        ({"contradict": deny_anything}, NEEDLE),
    ],
)
def test_a_lie_that_only_z3_can_show_is_an_error_where_proofs_are_challenged(lie, text, prover):
    prover(**lie)
    statement = lowered(text).statement
    assert check_statement(statement, USUAL).verdict in (Verdict.PROVED, Verdict.VACUOUS)
    for judgement in (
        check_statement(statement, STRICT),
        check_statement(statement, replace(STRICT, engines=(Engine.SEARCH, Engine.SYMBOLIC))),
        check_statement(statement, USUAL, second_opinion=True),
    ):
        assert judgement.verdict is Verdict.ERROR
        assert judgement.reason.startswith("The engines disagree.")


def test_a_true_statement_is_not_vacuous_on_the_word_of_the_prover(prover):
    prover(contradict=deny_anything)
    statement = lowered(NEEDLE.replace("a < b", "b < a")).statement
    assert check_statement(statement, USUAL).verdict is Verdict.VACUOUS
    assert check_statement(statement, STRICT).verdict is Verdict.ERROR
    assert check_statement(statement, USUAL, second_opinion=True).verdict is Verdict.ERROR


def test_a_clash_that_is_said_to_hold_on_infinite_types_too_is_challenged(prover):
    """No finite type meets `i` and `s`, so no instance is found. But `h` alone is easily met."""
    prover(contradict=lambda problem, budget: by_derivation("Trust me.", lambda _: (), ("h",)))
    statement = lowered(
        "{α : Type} (f : α → α) (i : Function.Injective f) (s : ¬ Function.Surjective f)"
        " (n : ℕ) (h : 0 < n) : n = 7"
    ).statement
    assert check_statement(statement, STRICT).verdict is Verdict.ERROR


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(x y : ℝ) (h : 0 < x) : 0 < x + y ^ 2", Verdict.PROVED),
        ("(p q : Bool) : (p && q) = (q && p)", Verdict.PROVED),
        ("(x : ℝ) (h : 0 < x) (g : x < 0) : x = 1", Verdict.VACUOUS),
        ("(i : Fin 3) (h : 5 < i.val) : i = 0", Verdict.VACUOUS),
    ],
)
def test_an_honest_proof_stands(text, verdict):
    assert check_statement(lowered(text).statement, STRICT).verdict is verdict


def test_the_benchmark_takes_what_only_z3_refutes():
    assert soundness.refuter(lowered(NEEDLE)) is soundness.Refuter.Z3
    assert soundness.refuter(lowered("(a : ℤ) : a < 3")) is soundness.Refuter.SEARCH
    assert soundness.refuter(lowered("(a : ℤ) : a < a + 1")) is None


def test_the_benchmark_fails_when_the_prover_lies(prover, tmp_path):
    (tmp_path / "A.lean").write_text(f"theorem t {NEEDLE} := sorry\n", encoding="utf-8")

    def run(*options):
        result = CliRunner().invoke(soundness.main, [str(tmp_path / "A.lean"), *options])
        return result.exit_code, result.output.splitlines()[-1]

    assert run("--challenge") == (0, "Of 1 statements, 0 proofs and 0 clashes stood, and 0 fell.")
    prover(prove=prove_anything)
    assert run("--challenge") == (1, "Of 1 statements, 0 proofs and 0 clashes stood, and 1 fell.")
    status, summary = run("--count", "2")
    assert (status, summary.endswith("of which 2 were proved.")) == (1, True)
