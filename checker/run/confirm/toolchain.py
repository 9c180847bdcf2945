"""The user's Lean: which command runs it, and processes of it under a time limit."""

import json
import os
import shlex
import shutil
import subprocess
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil  # type: ignore[import-untyped, unused-ignore]

from checker.confirm.driver import START, program
from checker.logic.frozen import frozen
from checker.run.cache.digests import digest
from checker.run.errors import RunError

# Beside the project's sources, these say which Lean and which libraries it is built with.
_PINS = ("lean-toolchain", "lake-manifest.json")
_VARIABLES = ("LEAN_PATH", "LEAN_SYSROOT", "ELAN_TOOLCHAIN")


@frozen
class Toolchain:
    words: tuple[str, ...]  # the command, to which the name of a file is added
    folder: str  # where it runs

    @classmethod
    def of(cls, command: str | None, project: str) -> "Toolchain":
        """`project` is the folder of a lakefile, or empty. No shell sees the command."""
        usual = "lake env lean" if project else "lean"
        try:
            name, *rest = shlex.split(usual if command is None else command, posix=os.name != "nt")
        except ValueError as error:
            raise RunError(f"the Lean command {command!r} is empty or badly quoted") from error
        if not (found := shutil.which(name.strip('"'))):
            raise RunError(
                f"Lean confirmed nothing, as there is no program {name}: "
                "install Lean, or say with --lean-command how to run it"
            )
        return cls((os.path.abspath(found), *rest), os.path.abspath(project))

    @property
    def name(self) -> str:
        return shlex.join((os.path.basename(self.words[0]), *self.words[1:]))

    def digest(self) -> str:
        """A hash of what Lean's answers depend on besides the sources. It does not start Lean."""
        executable = os.stat(self.words[0])
        pins = (Path(self.folder, name) for name in _PINS)
        return digest(
            self,
            (executable.st_size, executable.st_mtime_ns),
            tuple(pin.read_bytes() if pin.is_file() else None for pin in pins),
            tuple(map(os.environ.get, _VARIABLES)),
        )


@frozen
class Compiled:
    """The driver's code in base 64, under a name for each version of Lean that has compiled it."""

    files: dict[str, str] = field(default_factory=dict)


class LeanProcess:
    """One run of the driver. `limit` is the wall-clock time allowed between one answer and the
    next.
    """

    def __init__(
        self, toolchain: Toolchain, files: list[dict[str, Any]], limit: float, compiled: Compiled
    ) -> None:
        self._toolchain, self._limit, self._compiled = toolchain, limit, compiled
        self._scratch = TemporaryDirectory(prefix="lemmascope-", ignore_cleanup_errors=True)
        folder = Path(self._scratch.name)
        for name, text in program().items():
            (folder / name).write_text(text, "utf-8")
        for name, code in compiled.files.items():
            (folder / name).write_bytes(b64decode(code))
        questions = json.dumps(files, ensure_ascii=False)
        (folder / "questions.json").write_text(questions, "utf-8", errors="replace")
        self._answers, self._output, self._read = folder / "answers.jsonl", folder / "output", 0
        self._answers.touch()
        with self._output.open("wb") as output:
            try:
                self._process = psutil.Popen(
                    [*toolchain.words, str(folder / START)],
                    cwd=toolchain.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
            except OSError as error:
                self._scratch.cleanup()
                raise RunError(f"cannot run {toolchain.name}: {error.strerror}") from error
        self._heard = time.monotonic()
        self.timed_out = False
        self.ending = ""  # why it is no longer running

    def poll(self) -> list[dict[str, Any]]:
        """The events since the last call. Once `ending` is set, there are no more."""
        status = self._process.poll()
        with self._answers.open("rb") as answers:
            answers.seek(self._read)
            lines, newline, _ = answers.read().rpartition(b"\n")
        self._read += len(lines + newline)
        if lines:
            self._heard = time.monotonic()
        if status is not None:
            said = " ".join(self._output.read_text("utf-8", errors="replace").split())
            said = said.replace(self._scratch.name + os.sep, "")[:300]
            self.ending = f"{self._toolchain.name} ended with status {status}"
            self.ending += f": {said}" if said else " and no answer"
        elif time.monotonic() - self._heard > self._limit:
            self.timed_out = True
            self.ending = (
                f"Lean was stopped at the time limit, after {self._limit:g} s without progress; "
                "a higher --timeout gives it longer"
            )
        return [json.loads(line) for line in lines.splitlines()]

    def close(self) -> None:
        """Lake starts Lean as a child, so the whole tree of processes is ended."""
        with suppress(psutil.Error):
            for process in (*self._process.children(recursive=True), self._process):
                with suppress(psutil.Error):
                    process.kill()
        self._process.wait()
        if self._read:  # the driver has spoken, so it was saved whole
            for path in Path(self._scratch.name).glob("*.compiled"):
                self._compiled.files[path.name] = b64encode(path.read_bytes()).decode()
        self._scratch.cleanup()
