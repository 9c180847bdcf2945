"""Broken and outsized input gets an answer, in work that grows no faster than the input."""

import sys
from collections import Counter

import pytest

from benchmarks.fuzz import SEEDS, Case, cases, outcomes
from checker.lean import read_text
from checker.lean.pages import read_page
from tests.pages.markup import page, theorem

BINDERS = "(x : ℝ) (n : ℕ)"
READERS = {
    "source": lambda claim: read_text(f"theorem t {BINDERS} : {claim} := sorry"),
    "text": lambda claim: read_page("t.txt", f"theorem t {BINDERS} : {claim}".encode()),
    "html": lambda claim: read_page("t.html", page(theorem(BINDERS, claim))),
}
LONG = {
    "sum": lambda count: " + ".join(["x * ↑n"] * count) + " = x",
    "conjunction": lambda count: " ∧ ".join(["x ≤ 2 * x"] * count),
    "premises": lambda count: " → ".join(["0 < x"] * count),
    "binders": lambda count: "∀ " + " ".join(f"(y{k} : ℝ)" for k in range(count)) + ", x = x",
    "sums": lambda count: " + ".join(["∑ i : Fin n, x"] * count) + " = x",
    "set": lambda count: f"Finset.range n = {{{', '.join(map(str, range(count)))}}}",
}


def calls(action):
    """A measure of work that, unlike time, is the same on every run."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        return action(), count
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("path", SEEDS, ids=lambda path: path.name)
def test_the_samples_are_read_in_full(path):
    assert set(outcomes(Case(path.name, path.read_bytes()))) == {"theorems read"}


def test_mutated_input_is_read_or_refused():
    totals = Counter(outcome for case in cases(seed=1, count=300) for outcome in outcomes(case))
    assert min(totals["theorems read"], totals["theorems refused"]) > 40


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("shape", LONG)
@pytest.mark.slow
def test_ten_times_the_length_is_at_most_twelve_times_the_work(reader, shape):
    def work(count):
        (found,), total = calls(lambda: READERS[reader](LONG[shape](count)))
        assert found.statement, found.reason
        return total

    work(1)  # fills the caches
    assert work(200) <= 12 * work(20)


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(("left", "right"), ["()", "⟨⟩", "{}", ("(", ""), ("(y : ", ")")])
@pytest.mark.slow
def test_ten_thousand_brackets_are_refused_in_one_pass(reader, left, right):
    claim = f"{left * 10_000}x{right * 10_000} = x"
    (found,), total = calls(lambda: READERS[reader](claim))
    assert "nested more than" in found.reason
    assert total < 100 * len(claim)


def test_deeply_nested_markup_is_read():
    assert READERS["html"](f"{'⟪' * 10_000}x{'⟫' * 10_000} = x")[0].statement
