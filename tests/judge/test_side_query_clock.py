"""Side questions own up to every timeout."""

from checker.engines.clock import note_timeout, timeouts
from checker.judge import side_queries
from checker.judge.audit import audit
from checker.judge.settings import Settings
from checker.judge.verdict import undecided
from checker.lean import read_text


def test_an_answer_that_was_cut_short_is_a_timeout_each_time_it_is_given(monkeypatch):
    (theorem,) = read_text("theorem t (n : ℕ) : n < n + 917 := sorry")
    monkeypatch.setattr(side_queries, "check_statement", lambda *_: note_timeout() or undecided(""))
    for _ in range(2):
        with timeouts() as timeout:
            side_queries.SideQueries(Settings(), each=1, total=100).ask(theorem.statement)
        assert timeout.occurred


def test_a_question_that_is_not_asked_for_lack_of_time_is_a_timeout():
    (theorem,) = read_text("theorem t (n : ℕ) : n < n + 1 := sorry")
    with timeouts() as timeout:
        audit(theorem.statement, Settings(timeout=0))
    assert timeout.occurred
