"""Lists and examines theorems: from the cache where it can, and otherwise in workers."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from checker.judge.results import Audit, Reading, Result
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, failure, undecided
from checker.logic.statement import Declaration
from checker.run.cache.digests import digest
from checker.run.cache.store import Cache
from checker.run.errors import RunError
from checker.run.jobs import (
    Contents,
    Findings,
    Place,
    Plan,
    about_whole_audit,
    examine,
    is_auditable,
    list_theorems,
    serves,
    stored,
)
from checker.run.pool.serving import Stop
from checker.run.pool.workers import Pool, Task
from checker.run.reading import File, Stamp, content_digest, load_reader
from checker.run.sets.rows import DataSet
from checker.run.sources import Source, Specs

READING_SECONDS = 60.0  # of CPU time, for one theorem or the outline of one file and its imports

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, of how many


@dataclass(eq=False)
class TheoremRun:
    """One theorem in a run: where it is, and what has been found out about it so far."""

    findings: Findings
    home: "Home | None" = None  # None for a spec
    index: int = 0

    @property
    def name(self) -> str:
        return self.findings.declaration.name

    def result(self, plan: Plan | None = None) -> Result:
        """It holds an audit exactly when the plan asks for one, whatever the cache knew."""
        found = self.findings
        audit = found.audit if plan is None else (found.audit or Audit()) if plan.audit else None
        judgement = found.judgement or undecided("It was not checked.")
        return Result(found.declaration, judgement, audit=audit, printed=found.reading)


@dataclass(eq=False)
class Home:
    """A file whose theorems have been listed."""

    file: File
    stamp: Stamp
    theorems: list[TheoremRun] = field(default_factory=list)

    def place(self, theorem: TheoremRun) -> Place:
        return Place(self.file, theorem.index, self.stamp.digest)


@dataclass
class Runner:
    settings: Settings
    pool: Pool
    cache: Cache | None = None
    progress: Progress = lambda doing, done, total: None
    problems: list[str] = field(default_factory=list)  # a line for each unreadable file

    @property
    def hard_limit(self) -> float:
        """When a worker is killed. Engines stop by themselves at the timeout, so this is a
        backstop.
        """
        return self.settings.timeout * 1.2 + 1

    def theorems(self, sources: Sequence[Source | DataSet]) -> list[TheoremRun]:
        """List the theorems in source order, with their names, places and any cached findings.

        A file that cannot be read is noted in `problems`.
        """
        for source in sources:
            if isinstance(source, DataSet):
                raise RunError(f"{source.path}: only `check` and `audit` take a data set")
        files = [source for source in sources if isinstance(source, File)]
        homes = {file: home for file in files if (home := self._cached(file))}
        tasks = {Task(list_theorems, (f,), [READING_SECONDS]): f for f in files if f not in homes}
        if tasks:
            load_reader()
        self.run("Reading", [[task] for task in tasks])
        for task, file in tasks.items():
            match task.values, task.stop:
                case [Contents() as listing], _:
                    homes[file] = _home(file, listing)
                    self._save(homes[file])
                case [RunError() as error], _:
                    self.problems.append(str(error))
                case _, Stop(reason):
                    self.problems.append(f"{file.path}: cannot be read: {reason}")
        found: list[TheoremRun] = []
        for source in sources:
            if isinstance(source, Specs):
                found += (TheoremRun(Findings(spec)) for spec in source.declarations)
            elif source in homes:
                found += homes[source].theorems
        return found

    def examine(
        self,
        theorems: Iterable[TheoremRun],
        plan: Plan,
        *,
        save: bool = True,
        ready: Callable[[TheoremRun], None] = lambda theorem: None,
    ) -> None:
        """Fill in what the plan asks of each theorem, and `save` each file's results together.

        `ready` is given each theorem as soon as it, and all before it, are done.
        """
        in_order = deque(theorems)
        pending = [theorem for theorem in in_order if not self._is_known(theorem, plan)]
        unfinished, limits = set(pending), self.limits(plan)
        tasks = {
            Task(examine, (_subject(t, plan), plan, self.settings, self.cache), limits): t
            for t in pending
        }
        left = Counter(theorem.home for theorem in pending)

        def hand_over() -> None:
            while in_order and in_order[0] not in unfinished:
                ready(in_order.popleft())

        def done(task: Task) -> None:
            theorem = tasks[task]
            theorem.findings = updated(theorem.findings, task, plan)
            left[theorem.home] -= 1
            if save and theorem.home and not left[theorem.home]:
                self._save(theorem.home)
            unfinished.discard(theorem)
            hand_over()

        hand_over()
        batches = [list(batch) for _, batch in groupby(tasks, lambda task: tasks[task].home)]
        self.run("Checking" if plan.judge else "Reading", batches, done)

    def run(
        self,
        doing: str,
        batches: Sequence[Sequence[Task]],
        done: Callable[[Task], None] = lambda task: None,
    ) -> None:
        total, finished = sum(map(len, batches)), 0

        def counted(task: Task) -> None:
            nonlocal finished
            done(task)
            finished += 1
            self.progress(doing, finished, total)

        if total:
            self.progress(doing, 0, total)
            self.pool.run([batch for batch in batches if batch], counted)

    def raise_problems(self) -> None:
        if self.problems:
            raise RunError("\n".join(self.problems))

    def limits(self, plan: Plan) -> list[float]:
        """The CPU seconds for each stage of `jobs.examine`: reading, the check and the audit."""
        if not plan.audit:
            return [READING_SECONDS, self.hard_limit]
        from checker.judge.audit import TIMEOUTS

        return [READING_SECONDS, self.hard_limit, TIMEOUTS * self.hard_limit]

    def _is_known(self, theorem: TheoremRun, plan: Plan) -> bool:
        if theorem.home is None and plan.judge:
            self._recall(theorem, plan)
        found = theorem.findings
        if _lacks_reading(theorem, plan.terms, plan.fingerprint):
            return False
        if not (plan.judge and found.judgement and serves(found.judgement, self.settings)):
            return not plan.judge
        return bool(found.audit or not plan.audit or not is_auditable(found.judgement))

    def _recall(self, spec: TheoremRun, plan: Plan) -> None:
        """Look a spec up in the cache from this process, so that a fully cached run starts no
        worker.
        """
        found = spec.findings
        with suppress(RecursionError):  # a worker has a deeper stack
            query = found.declaration, self.settings
            judgement = found.judgement or stored(self.cache, Judgement, *query)
            audit = found.audit or (stored(self.cache, Audit, *query) if plan.audit else None)
            spec.findings = replace(found, judgement=judgement, audit=audit)

    def _cached(self, file: File) -> Home | None:
        if self.cache and (key := self._key(file)):
            listing = self.cache.load(key, Contents)
            if listing and listing.stamp.holds_in(file.tree):
                return _home(file, listing)
        return None

    def _save(self, home: Home) -> None:
        if self.cache and (key := self._key(home.file)):
            kept = tuple(_worth_keeping(theorem.findings) for theorem in home.theorems)
            self.cache.store(key, Contents(home.stamp, kept))

    def _key(self, file: File) -> str | None:
        with suppress(RunError):  # the worker that reads the file will say why
            return digest("file", file.path, content_digest(file), self.settings)
        return None


def _home(file: File, listing: Contents) -> Home:
    home = Home(file, listing.stamp)
    home.theorems = [TheoremRun(found, home, index) for index, found in enumerate(listing.theorems)]
    return home


def _lacks_reading(theorem: TheoremRun, terms: bool, fingerprint: bool) -> bool:
    declaration = theorem.findings.declaration
    return theorem.home is not None and (
        theorem.findings.reading is None
        or (fingerprint and not declaration.fingerprint)
        or (terms and not (declaration.statement or declaration.reason))
    )


def _subject(theorem: TheoremRun, plan: Plan) -> Place | Declaration:
    if theorem.home and _lacks_reading(theorem, True, plan.fingerprint):
        return theorem.home.place(theorem)
    return theorem.findings.declaration


def _worth_keeping(found: Findings) -> Findings:
    found = found.without_terms()
    return found if found.repeats else Findings(found.declaration)


def updated(found: Findings, task: Task, plan: Plan) -> Findings:
    """The findings with what a task of `jobs.examine` has added.

    If the task was stopped, its number of values tells where: none in reading, one in the check,
    and more in the audit or, for a row, in one of its lemmas. Earlier stages keep their results.
    """
    for fields in task.values:
        found = replace(found, **fields)
    if (stop := task.stop) is None:
        return found
    found = replace(found, repeats=False)
    is_in_audit = plan.audit and not found.audit
    last = "The audit" if is_in_audit else "The check of another theorem of the row"
    stage = ("Reading it", "The check", last)[min(len(task.values), 2)]
    reason = f"{stage} {'failed with' if stop.is_fault else 'did not finish:'} {stop.reason}."
    if not task.values:
        unread = replace(found.declaration, statement=None, reason=reason)
        found = replace(found, declaration=unread, reading=Reading())
    if stop.is_fault:
        return replace(found, judgement=failure(f"{reason} This is a bug in lemmascope."))
    if len(task.values) < 2:
        return replace(found, judgement=replace(undecided(reason), timed_out=stop.timed_out))
    if found.judgement and not is_in_audit:
        reason = f"{found.judgement.reason} {reason}"
        return replace(found, judgement=replace(found.judgement, reason=reason))
    return replace(found, audit=Audit((about_whole_audit(reason),)))
