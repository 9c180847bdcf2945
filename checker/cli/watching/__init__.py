"""`--watch`: checking again what each save affects, until it is interrupted."""

import os
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from checker.cli import Interrupted
from checker.cli.baselines import load_baseline
from checker.cli.commands import settings
from checker.cli.output import complain
from checker.cli.session import PASSED, UNUSABLE, Arguments, Session
from checker.cli.standard_input import STANDARD_INPUT
from checker.cli.watching.rounds import Rounds
from checker.run.at_line import Lines
from checker.run.cache.memory import MemoryCache
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.pool.workers import WorkerPool
from checker.run.sources import find_files, suffix
from checker.run.trees import Disk
from checker.run.warming import SAMPLED_FILES, warm
from checker.run.watching.board import Board
from checker.run.watching.saves import Saves

_POLL_SECONDS = 0.02


def watch(words: Sequence[str], options: settings.Options) -> int:
    try:
        _check_sources(words, options.given["stdin_path"])
        with closing(Saves()) as saves:
            current = _Watch(words, options, None, saves)
            current = current.under_settings(f"without {settings.NAME}") or current
            while True:
                try:
                    return current.run()
                except _Restart as restart:
                    current = restart.successor
    except RunError as error:
        complain(str(error))
        return UNUSABLE
    except KeyboardInterrupt:  # which is what watchfiles makes of any signal's exception
        raise Interrupted from None


def _check_sources(words: Sequence[str], stdin_path: str | None) -> None:
    if not words or STANDARD_INPUT in words or stdin_path is not None:
        raise RunError("--watch needs files or folders to watch, and takes no standard input")
    for path in find_files(Lines(words).paths, Disk(), lambda omission: None):
        if suffix(path) == ".jsonl":
            raise RunError(f"{path}: --watch takes no data set")


class _Watch:
    """A watcher under one version of the settings and the baseline. An edit to either starts a new
    one.
    """

    def __init__(
        self, words: Sequence[str], options: settings.Options, file: str | None, saves: Saves
    ) -> None:
        self._words, self._options, self._saves = words, options, saves
        given = options.under(file)
        baseline = given.pop("baseline")
        if given["lean"] or given["ray"] or given["format"] == "lean":
            raise RunError("--watch goes with none of --lean, --format lean and --ray")
        self._restarts_on = set(settings.places() if options.takes_settings else ())
        self._restarts_on.update([baseline] if baseline else [])
        saves.follow(self._restarts_on)
        self._session = session = Session(options.command, Arguments(**given))
        session.output.check_destination()
        session.output.spare([baseline] if baseline else [])
        plan = Plan(audit=options.command == "audit", terms=session.terms)
        verdicts_before = load_baseline(baseline)
        self._board = Board(words, session.selection, plan, saves, verdicts_before)
        self._rounds = Rounds(session, self._board, verdicts_before)
        self._polled = 0.0
        self._may_be_others = False  # a source may have been created or deleted

    def under_settings(self, going_on: str) -> "_Watch | None":
        """A new watcher under the settings as they now are, or None, with a message, if they are
        bad.
        """
        try:
            return _Watch(self._words, self._options, settings.nearest(), self._saves)
        except (settings.SettingsError, RunError) as error:
            self._session.progress.clear()
            complain(f"{error}; going on {going_on}")
            return None

    def run(self) -> int:
        """Edited theorems have a worker of their own, so that they never wait for other work."""
        session, board, rounds = self._session, self._board, self._rounds
        with ExitStack() as stack:
            pool = stack.enter_context(closing(WorkerPool(session.runner.pool.size)))
            own_pool = stack.enter_context(closing(WorkerPool(1)))
            stack.callback(session.progress.clear)
            cache = session.runner.cache or MemoryCache()
            runner = replace(session.runner, pool=pool, cache=cache, progress=lambda *_: None)
            self._for_edits = replace(runner, pool=own_pool)
            pool.meanwhile = self._answer_saves
            rounds.begin(self._words)
            self._find_sources()
            if rounds.is_streamed:
                warm(own_pool, board.latest())
            is_warm = False
            while not session.output.is_unread:
                self._answer_saves()
                if self._may_be_others:
                    self._find_sources()
                elif rounds.is_due:
                    rounds.end()
                elif board.pending:
                    rounds.show_progress()
                    board.step(runner)
                elif is_warm:
                    time.sleep(_POLL_SECONDS)
                else:
                    warm(pool, board.latest()[-SAMPLED_FILES:])  # cache hits leave workers cold
                    is_warm = True
        return PASSED

    def _answer_saves(self) -> None:
        if time.monotonic() - self._polled < _POLL_SECONDS:
            return
        changes = self._saves.take()
        if changes.paths & self._restarts_on and (successor := self.under_settings("as before")):
            self._rounds.cut_short()
            raise _Restart(successor)
        self._may_be_others |= changes.in_listing
        if changes.paths and self._board.withdraw(changes.paths):
            files = sorted(path for path in changes.paths if not os.path.isdir(path))
            self._rounds.begin(files or self._words, is_save=True)
            if self._rounds.is_streamed:
                self._rounds.answer(self._board.edited(self._for_edits, changes.paths))
        self._polled = time.monotonic()

    def _find_sources(self) -> None:
        self._may_be_others = False
        if self._board.find_sources():
            self._session.output.spare(self._board.files)
            self._rounds.keep_open(list(self._board.saved) or self._words)


class _Restart(Exception):
    def __init__(self, successor: _Watch) -> None:
        self.successor = successor
