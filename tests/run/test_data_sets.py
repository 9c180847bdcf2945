"""Each row gets one answer, in order, whatever its neighbours are."""

import json
import os
import random
from pathlib import Path

import pytest

from benchmarks.rows import rows
from checker.engines.evidence import Engine
from checker.judge.results import Report
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import MemoryFiles, Project, read_text
from checker.lean.rows.reader import RowReader
from checker.lean.rows.text import whole_file
from checker.report import render
from checker.run.cache.digests import digest
from checker.run.cache.store import Cache
from checker.run.checking import check_each, check_sources
from checker.run.confirm.confirming import LeanRun
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.pool.workers import WorkerPool
from checker.run.rechecking import rechecked
from checker.run.runner import Runner
from checker.run.sets import answers
from checker.run.sets import rows as rows_module
from checker.run.sets.rows import USUAL_FIELDS, DataSet, Fields
from checker.run.trees import Disk
from tests.support import ROOT

SEARCH = Settings((Engine.SEARCH,), timeout=120.0)
FALSE, TRUE = "theorem t (n : ℕ) : n - 1 + 1 = n", "theorem t : 2 + 2 = 4"
DOUBLE = "def f (n : ℕ) := n + n\n"


class InProcess(WorkerPool):
    ran = 0

    def run(self, batches, done):
        for task in (task for batch in batches for task in batch):
            self.ran += 1
            task.values += task.function(*task.arguments)
            done(task)


def line(statement, **others):
    return json.dumps({"formal_statement": statement, **others}, ensure_ascii=False).encode()


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(*lines, fields=USUAL_FIELDS, pool=None, cache=None, only=(), plan=None, emit=None):
        Path("set.jsonl").write_bytes(b"\n".join(lines))
        runner, results = Runner(SEARCH, pool or InProcess(1), cache), []
        sources = [DataSet(Disk(), "set.jsonl", fields)]
        check_each(runner, sources, plan or Plan(), Selection(only), None, emit or results.append)
        return results

    return check


def verdicts(results):
    return [result.judgement.verdict for result in results]


@pytest.mark.parametrize(
    "statement",
    [
        *(FALSE + ending for ending in ("", " :=", " := by\n", ":=  by sorry", " := by\n  omega")),
        f"{FALSE} :=\nbegin\n  sorry\nend",
        f"import Mathlib\r\nopen Nat\r\n\r\n/-- A theorem: ```asy\r\n``` -/\r\n{FALSE} := by",
        f"```lean4\n{FALSE} := by sorry\n```",
        f"Here's the theorem:\n```Lean\n{FALSE} := by sorry```\nThe lemma is easy.",
        f"It is +/- 1.\n```lean\n{FALSE}\n```",
        "-- π\ntheorem t : n - 1 + 1 = n",
        f"Complete this:\n\n```lean4\n{FALSE} := by\n",
        f"{FALSE} := by sorry\n```\nThis theorem holds.",
        f"```python\ndef f(): pass\n```\n```\n{FALSE}\n```\n```lean\nomega\n```",
        f"```lean\n{DOUBLE}```\nand\n```lean\ntheorem t : f 1 = 3\n```",
        f"```lean\n{TRUE}\n```\nRather:\n```lean\n{FALSE}\n```",
        f"namespace N\n{DOUBLE}theorem t : f 1 = 3 := sorry\nend N",
        f"lemma helper : 1 = 1 := rfl\n{FALSE} := by",
        "abbrev t_solution : ℕ := sorry\n-- 3\n/-- Add. -/\ntheorem t : 1 + 1 = t_solution",
        'theorem t : "```" = "```" -- ```\n  ∧ 1 = 2',
        "∀ n : ℕ, n - 1 + 1 = n",
    ],
)
def test_a_false_statement_is_found_however_it_is_written(check, statement):
    (result,) = check(line(statement, header=None))
    assert result.judgement.verdict == "refuted" and result.declaration.is_sorry


@pytest.mark.parametrize(
    "text, cause",
    [
        (b'{"formal_statement": "theorem', "not JSON"),
        (b'[{"name": 1}]', "jq"),
        (b"{}\r{}", "CR alone"),
        (b"[1]", "not a JSON object"),
        (b'{"formal_statement": "\xff"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 300_001, "longer than the limit"),
        (b'{"code": ""}', "--statement-field names another (it has code)"),
        (line(None), "empty or null"),
        (line(5), "not a string"),
        (line(FALSE, header=["import Mathlib"]), "not a string"),
        (line(DOUBLE), "no theorem"),
        (line(FALSE, header="/- never closed"), "no theorem"),
        (line("P"), "P"),
        (line("theorem t (n : ℕ) : n = 1 /- or", name="t"), "never closed"),
        (line("def c := 6\ntheorem t : c = 6", header="def c := 5"), "second definition"),
        (line("theorem t : π > 3"), "π"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_says_why_and_costs_only_itself(check, text, cause, monkeypatch):
    monkeypatch.setattr(rows_module, "MAX_LINE_BYTES", 300_000)
    results = check(line(FALSE), text, line(TRUE))
    assert verdicts(results) == ["refuted", "unsupported", "proved"]
    assert cause in results[1].judgement.reason


@pytest.mark.parametrize(
    "before, verdict",
    [
        ("```lean\ndef c := 5\n```\n```lean\ntheorem t : c = 6\n```", "proved"),
        ("```lean\ndef c := 5\ntheorem t : c = 6\n```", "unsupported"),
        ("```text\nnoncomputable def c := 5\n```", "unsupported"),
        ("def c := 5", "unsupported"),
        ("```lean\ntheorem t : c = 6\n```\nFor instance the variable c is free.", "refuted"),
    ],
)
def test_a_letter_that_markdown_leaves_out_is_not_taken_for_a_variable(check, before, verdict):
    text = f"{before}\n```lean\nimport Mathlib\ntheorem t : c = 5 := by\n```"
    assert verdicts(check(line(text))) == [verdict]


def test_marks_and_blank_lines_are_no_rows_and_each_row_has_its_name_and_line(check):
    results = check(b"\xef\xbb\xbf" + line(FALSE, name=7) + b"\r", b" \r", line(TRUE), b"{", b"")
    found = [(each.declaration.name, each.declaration.location.line) for each in results]
    assert found == [("7", 1), ("t", 3), ("line 4", 4)]
    with pytest.raises(RunError, match="UTF-8"):
        check(line(TRUE).decode().encode("utf-16"))
    with pytest.raises(RunError, match="no theorem"):
        check(b"", b"")


def test_fields_may_be_named_and_a_named_header_must_be_there(check):
    fields, claim = Fields("code", "pre", "id", DOUBLE), "theorem t : f 2 = 4"
    records = {"pre": "def f (n : ℕ) := n", "id": "a"}, {"pre": None}, {}
    results = check(*(json.dumps({"code": claim, **r}).encode() for r in records), fields=fields)
    assert verdicts(results) == ["refuted", "proved", "unsupported"]
    assert results[0].declaration.name == "a"


def test_of_several_theorems_the_named_or_last_is_the_answer_unless_another_is_false(check):
    two = "theorem a : 1 = 1 := rfl\ntheorem b : 2 = 2 := rfl"
    results = check(line(two), line(two, name="a"), line(two.replace("1 = 1", "0 = 1")))
    assert verdicts(results) == ["proved", "proved", "refuted"]
    assert [each.declaration.text for each in results] == [": 2 = 2", ": 1 = 1", ": 0 = 1"]
    assert "`a`" in results[2].judgement.reason
    assert verdicts(check(line(TRUE, header="theorem h : 0 = 1 := sorry"))) == ["proved"]


def test_no_row_affects_another(check):
    claim = "theorem t : f 2 = 4"
    cases = [
        (line(claim, header=DOUBLE), "proved"),
        (line(claim, header="def f (n : ℕ) := n"), "refuted"),
        (line(claim), "unsupported"),
        (line(DOUBLE + claim), "proved"),
        (line(DOUBLE + claim, header=f"import Mathlib\n{DOUBLE}"), "proved"),
        (line('local infixl:65 (priority := high) " + " => Nat.sub\n' + TRUE), "refuted"),
        (line(TRUE), "proved"),
        (line(f"{claim} := sorry\ndef g := 1\n/- open", header=DOUBLE), "unsupported"),
        (
            line("theorem u : g = 1", header=f"set_option autoImplicit false\n{DOUBLE}"),
            "unsupported",
        ),
    ] * 2
    random.Random(0).shuffle(cases)
    assert verdicts(check(*(text for text, _ in cases))) == [verdict for _, verdict in cases]


def test_a_theorem_after_a_shared_header_is_read_as_in_the_whole_file():
    def meaning(found):
        return found.text, found.reason, found.description, digest(found.statement)

    paths, shared = sorted((ROOT / "tests/cases/misread").glob("*.lean")), 0
    for path in random.Random(0).sample(paths, 30):
        lines = path.read_text("utf-8").splitlines(keepends=True)
        reader = RowReader(MemoryFiles({}), "text.lean")
        for index, statement in enumerate(lines):
            if statement.startswith("theorem ") and ":=" in statement:
                header = "".join(lines[:index])
                reader.theorems(header, 'theorem other : "a" = "b"')[-1].read()
                for theorem in reader.theorems(header, statement)[-1:]:
                    shared += theorem.entry not in theorem.entry.module.theorems
                    assert meaning(theorem.read()) == meaning(read_text(header + statement)[-1])
    assert shared > 30


@pytest.mark.parametrize("in_header", [True, False])
def test_the_definitions_of_a_header_are_read_once(in_header):
    reader, found = RowReader(MemoryFiles({}), "text.lean"), []
    for number in range(2):
        claim = f"/-- Row {number} -/\ntheorem t : f {number} = 0"
        (theorem,) = reader.theorems(*((DOUBLE, claim) if in_header else ("", DOUBLE + claim)))
        found.append(theorem.read().statement.conclusion.args[0].definition)
    assert found[0] is found[1]


def test_known_rows_need_no_worker_until_an_import_changes(check):
    Path("Defs.lean").write_text(DOUBLE, "utf-8")
    lines = line("theorem t : f 2 = 4", header="import Defs"), line(FALSE)
    pool, cache = InProcess(1), Cache.at("cache")
    first = check(*lines, pool=pool, cache=cache)
    again = check(b"", *lines, pool=pool, cache=cache)
    assert pool.ran == 2 and verdicts(again) == verdicts(first) == ["proved", "refuted"]
    assert [each.declaration.location.line for each in again] == [2, 3]
    Path("Defs.lean").write_text(DOUBLE.replace("n + n", "n"), "utf-8")
    assert verdicts(check(*lines, pool=pool, cache=cache)) == ["refuted"] * 2 and pool.ran == 3


def test_only_selects_rows_by_their_names_or_else_their_theorems(check):
    lines = line(FALSE, name="a"), line(TRUE), line("theorem a : 1 = 1"), b"{"
    assert verdicts(check(*lines, only=["a"])) == ["refuted", "proved"]
    with pytest.raises(RunError, match="matches"):
        check(*lines, only=["b"])


def test_a_second_look_is_only_for_the_rows_that_seem_to_have_got_worse(check):
    first = check(line("theorem t (l : List Bool) : l.reverse.reverse = l"), line(TRUE))
    runner, sources = Runner(SEARCH, pool := InProcess(1)), [DataSet(Disk(), "set.jsonl")]
    again = rechecked(runner, sources, Plan(), first, [Verdict.PROVED] * 2)
    assert pool.ran == 1 and [each.judgement.round for each in again] == [3, 1]


def test_an_audit_of_a_row_finds_a_needed_hypothesis(check):
    (result,) = check(line("theorem t (n : Fin 3) (h : 0 < n) : n ≠ 0"), plan=Plan(audit=True))
    assert [(each.name, each.status) for each in result.audit.hypotheses] == [("h", "needed")]


def test_rows_pass_a_slow_one_as_far_as_the_window_and_are_answered_in_order(check, monkeypatch):
    class FirstIsSlow(InProcess):
        def run(self, batches, done):
            (slow,) = next(batches)
            super().run(iter(batches.__next__, []), done)
            self.passed, self.seen = self.ran, len(names)
            super().run([[slow]], done)
            super().run(batches, done)

    monkeypatch.setattr(answers, "ROWS_AHEAD", 5)
    pool, names = FirstIsSlow(1), []
    lines = (line(TRUE, name=str(number)) for number in range(12))
    check(*lines, pool=pool, emit=lambda result: names.append(result.declaration.name))
    assert (pool.passed, pool.seen) == (4, 0) and names == list(map(str, range(12)))


def test_certificates_are_written_for_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set.jsonl").write_bytes(b"{\n" + line("theorem t : f 1 = 3 := by", header=DOUBLE, name=1))
    runner, lean = Runner(SEARCH, InProcess(1)), LeanRun(asks=False, writes=True)
    results = check_sources(runner, [DataSet(Disk(), "set.jsonl")], Plan(), Selection(), lean)
    text = render(lean.added_to(Report("check", tuple(results))), "lean")
    assert f"{DOUBLE}theorem t : f 1 = 3 := by\n  sorry" in text
    assert "set_2.lean" in text and "theorem t.refuted" in text


def test_the_false_rows_of_the_benchmark_are_false(check):
    false = [json.dumps(row).encode() for row in rows(40) if not row["is_true"]]
    assert verdicts(check(*false)) == ["refuted"] * 20


@pytest.mark.parametrize("ending", ["", " :=", " := by\n", " := by -- later", " := by sorry"])
def test_lean_is_given_a_file_with_its_imports_first_and_a_proof(ending):
    text = whole_file("import A\nopen Nat", f"import B\nimport A\n{FALSE}{ending}")
    assert text.startswith("import A\nimport B\nopen Nat\n") and text.count("sorry") == 1
    (theorem,) = Project(MemoryFiles.only("T.lean", text.encode())).theorems("T.lean")
    assert theorem.is_sorry


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_pipe_that_is_empty_for_now_holds_nothing_up(tmp_path):
    os.mkfifo(path := tmp_path / "set.jsonl")
    writer = os.open(path, os.O_RDWR)
    found = DataSet(Disk(), str(path)).rows()
    os.write(writer, line(TRUE) + b"\n")
    assert next(found).statement == TRUE and next(found) is None
    os.close(writer)
    assert list(found) == []
