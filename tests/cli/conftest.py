"""Runs the command as a user does: a process of its own, in an empty folder."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT

QUICK = ("--engine", "search", "--timeout", "120", "--jobs", "1")


class Shell:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # else each run compiles everything
        self.environment.pop("PYTEST_ADDOPTS", None)  # those are for this run, not one inside it

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def before_every_process(self, code):
        site = self.write(".site/sitecustomize.py", code).parent
        self.environment["PYTHONPATH"] += os.pathsep + str(site)

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        options = {"cwd": self.folder, "env": self.environment, **pipes, **options}
        return subprocess.Popen([sys.executable, *words], encoding="utf-8", **options)

    def python(self, *words, **options):
        process = self.start(*words, **options)
        output, messages = process.communicate()
        assert "Traceback" not in messages, messages
        return subprocess.CompletedProcess(words, process.returncode, output, messages)

    def words(self, command, *arguments):
        return "-m", "checker", command, *QUICK, *arguments

    def run(self, *arguments, **options):
        return self.python(*self.words(*arguments), **options)

    def results(self, *arguments, key="verdict", **options):
        """The exit status, and one key of each result by name."""
        ended = self.run(*arguments, "--format", "json", **options)
        assert ended.stdout, ended.stderr
        return ended.returncode, {r["name"]: r[key] for r in json.loads(ended.stdout)["results"]}

    def refusal(self, *arguments):
        ended = self.run(*arguments)
        assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1), ended
        return ended.stderr


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)
