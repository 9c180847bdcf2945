"""Short ways to say how some Lean is read."""

import re
from dataclasses import replace
from textwrap import dedent

import pytest

from checker.judge.check import check
from checker.judge.settings import Settings
from checker.lean import MemoryFiles, Project, read_text
from checker.logic.statement import project_definitions
from checker.logic.terms import Unread
from checker.printing.lean import show_statement
from tests.support import CASES


def last(source):
    return read_text(dedent(source))[-1]


def statement(source):
    declaration = last(source)
    assert declaration.statement, declaration.reason
    return declaration.statement


def shown(source):
    return show_statement(statement(source))


def refusal(source):
    declaration = last(source)
    assert declaration.statement is None, show_statement(declaration.statement)
    return declaration


def reached(source):
    """The names of the project's definitions that the last theorem uses."""
    return [each.name for each in project_definitions(*statement(source).roots)]


def unread(source):
    """The unread bodies that the last theorem reaches."""
    found = project_definitions(*statement(source).roots)
    return [each.body for each in found if isinstance(getattr(each, "body", None), Unread)]


def project(**files):
    """A project in memory, with each file named by its module: `A_B` is A/B.lean."""
    paths = {name.replace("_", "/") + ".lean": dedent(text) for name, text in files.items()}
    return Project(MemoryFiles({path: text.encode() for path, text in paths.items()}))


def verdict(declaration, is_sorry=False):
    """Of a declaration, or of the last theorem of some source, by default after the first round."""
    found = last(declaration) if isinstance(declaration, str) else declaration
    return check(replace(found, is_sorry=is_sorry), Settings(timeout=60)).verdict


def holds(source):
    """Whether the last theorem is true as it is read, which must be settled."""
    found = verdict(source, is_sorry=True)
    assert found in ("proved", "refuted"), last(source).reason or found
    return found == "proved"


def closed_theorems(name):
    """Each with the text that comes before it. Lean proves them all."""
    before = ""
    for number, part in enumerate((CASES / f"{name}.lean").read_text("utf-8").split("\ntheorem ")):
        if number:
            title, _, rest = part.partition(" : ")
            claim, part = re.split(r" := by\s+decide", rest, maxsplit=1)
            yield pytest.param(before, claim, id=title)
        before += part.removeprefix(" +kernel")
