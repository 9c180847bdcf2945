"""Which rounds a statement gets, and how their verdicts are put together."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.engines import rounds
from checker.engines.evidence import UNSHOWN, Engine, Evidence, Instance, Outcome
from checker.judge.check import check
from checker.judge.rounds import in_rounds
from checker.judge.settings import Effort, Settings
from checker.judge.verdict import Judgement, Verdict
from checker.run.jobs import serves
from tests.lean.reading import last

TRUE_AND_OPEN = "{α : Type} (l : List α) : l.reverse.reverse = l"
NEEDLE = ": ∑ k ∈ Finset.range 50000, k % 7 * k % 11 = 1"  # too long a sum for the first round


def judged(signature, proof="sorry", **options):
    return check(last(f"theorem t {signature} := {proof}"), Settings.of(timeout=60, **options))


def scripted(verdicts, has_proof=False, **options):
    """The outcome, and the rounds that were run, if they give these verdicts."""
    run = []

    def one_round(budget):
        run.append(budget.round + 1)
        found = verdicts[budget.round]
        return found if isinstance(found, Judgement) else Judgement(Verdict(found), "")

    chosen = Settings.of(**options)
    return in_rounds(one_round, chosen, has_proof, chosen.challenge_proofs), run


@pytest.mark.parametrize(
    ("has_proof", "options", "expected"),
    [
        (True, {}, [1]),
        (False, {}, [1, 2]),
        (False, {"effort": "quick"}, [1]),
        (True, {"effort": "thorough"}, [1, 2, 3]),
        (False, {"effort": "thorough"}, [1, 2, 3]),
        (True, {"require": "tested"}, [1]),
        (True, {"require": "bounded"}, [1, 2, 3]),
        (True, {"require": "bounded", "effort": "quick"}, [1]),
        (True, {"require": "proved"}, [2, 3]),
        (True, {"engines": ["bounded"]}, [1, 2]),
    ],
)
def test_the_rounds_of_a_statement_that_stays_open(has_proof, options, expected):
    found, run = scripted(["tested"] * 3, has_proof, **options)
    assert run == expected and found.round == expected[-1]


@pytest.mark.parametrize("verdict", ["proved", "refuted", "vacuous", "error"])
def test_what_is_settled_gets_no_more(verdict):
    assert scripted([verdict] * 3, effort="thorough")[1] == [1]


def test_a_proof_that_no_instance_meets_may_yet_be_vacuous():
    bare = Judgement(Verdict.PROVED, "", lacks_instance=True)
    assert scripted([bare, "vacuous"])[0].verdict is Verdict.VACUOUS


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        (["tested", "unknown"], "tested"),
        (["proved-finite", "tested"], "proved-finite"),
        (["proved-finite", "refuted"], "refuted"),
        (["tested", "unsupported"], "unsupported"),
        (["tested", "vacuous"], "error"),
        ([Judgement(Verdict.PROVED, "", lacks_instance=True), "refuted"], "error"),
    ],
)
def test_two_rounds_together(verdicts, expected):
    assert scripted(verdicts)[0].verdict == expected


@pytest.mark.parametrize("earlier", ["tested", "bounded"])
def test_instances_that_held_give_way_to_one_that_is_unspecified(earlier):
    doubt = Evidence(Engine.SEARCH, Outcome.UNSPECIFIED, "", Instance((), ()))
    later = Judgement(Verdict.UNKNOWN, "", (doubt,))
    assert scripted([earlier, later])[0].verdict is Verdict.UNKNOWN


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(Verdict), min_size=3, max_size=3), st.sampled_from(Effort))
def test_no_round_hides_a_failure_or_invents_a_verdict(verdicts, effort):
    found, run = scripted(verdicts, effort=effort)
    seen = [verdicts[number - 1] for number in run]
    assert found.verdict.fails == any(each.fails for each in seen)
    assert found.verdict in (*seen, Verdict.ERROR)


def test_no_limit_is_lower_in_a_later_round():
    table = [row for name, row in vars(rounds).items() if name.isupper()]
    assert table and all(len(row) == 3 and list(row) == sorted(row) for row in table)


def test_an_open_verdict_says_how_far_it_got():
    proved, unproved = judged(TRUE_AND_OPEN, "by simp"), judged(TRUE_AND_OPEN)
    assert proved.verdict is unproved.verdict is Verdict.TESTED
    assert proved.reason.endswith("round 1 of 3.") and unproved.reason.endswith("round 2 of 3.")


def test_thorough_treats_a_theorem_with_a_proof_as_any_other():
    assert judged(NEEDLE, "by omega").verdict is Verdict.UNKNOWN
    assert judged(NEEDLE, "by omega", effort="thorough").verdict is Verdict.REFUTED
    assert judged(NEEDLE).verdict is Verdict.REFUTED


def test_a_clash_is_found_in_the_first_round_however_large_the_conclusion():
    total = " + ".join(
        f"(x + {n}) * (x - {n}) * ({n} * x + 1) * (x / {n} + 2)" for n in range(2, 40)
    )
    found = judged(f"(x : ℝ) (a : x < 0) (b : 1 < x) : {total} = 1", "by linarith")
    assert (found.verdict, found.round) == (Verdict.VACUOUS, 1)


@pytest.mark.parametrize("signature", [TRUE_AND_OPEN, "(x : ℝ) (h : 1 < x) : 0 < x"])
def test_an_example_is_printed_only_to_be_shown(signature):
    shown, blank = (judged(signature, "by simp", shows_examples=each) for each in (True, False))
    assert shown.example.variables and blank.example == UNSHOWN
    assert replace(shown, evidence=()) == replace(blank, evidence=())


@pytest.mark.parametrize(
    "signature",
    [
        "(n : ℕ) (f : ℕ → ℕ) (hf : ∀ x, f x = x + 1) (h : 2 < n) : 3 < f n",
        "{G : Type} [Group G] (a b : G) (h : a * b = 1) : b * a = 1",
    ],
)
def test_a_blank_example_that_is_carried_back_serves_no_report(signature):
    blank = judged(signature, shows_examples=False)
    assert blank.example.variables and not serves(blank, Settings())


def test_the_free_values_of_a_recurrence_are_found_though_no_example_is_shown():
    signature = (
        "(a : ℕ → ℝ) (c : ℝ) (hc : 1 < c) (h0 : a 0 = c) (h : ∀ n, a (n + 1) = a n + c)"
        " : a 3 > 4 + Real.sin c - Real.sin c"
    )
    found = judged(signature, shows_examples=False)
    assert found.verdict is Verdict.PROVED and not found.lacks_instance


def test_a_counterexample_is_always_printed():
    assert judged("(n : ℕ) : n - 1 + 1 = n", shows_examples=False).counterexample.variables


def test_nothing_passes_as_bounded_on_the_first_round_alone():
    assert judged("(n : ℕ) : ¬ 641 ∣ 2 ^ n + 1", "by simp").verdict is Verdict.REFUTED


def test_a_proof_in_text_that_lean_may_not_have_seen_saves_no_round():
    theorem = last(f"theorem t {TRUE_AND_OPEN} := by simp")
    assert check(theorem, Settings(trusts_proofs=False)).round == 2
