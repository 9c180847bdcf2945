"""The prelude's functions against what Lean said of them, and against known values."""

import re
from pathlib import Path

import pytest

from checker.lean import read_text
from checker.lean.elaborate import library
from checker.lean.project import prelude
from checker.lean.syntax.tokens import words
from checker.logic.binding import walk
from checker.logic.statement import definition_roots
from checker.logic.terms import Call
from tests.confirm.support import needs_lean
from tests.lean.reading import verdict
from tests.oracle.prelude.generator import definitions, is_named, uses
from tests.oracle.prelude.judge import ask_lean, functions, recorded

ANSWERS = recorded()
HELD = {name for name, (_, *values) in ANSWERS.items() if len(values) - values.count("-") > 2}
KNOWN = read_text(Path(__file__).with_name("known.lean").read_text(encoding="utf-8"))

# Lean's take any kind of pattern, by way of type classes.
_NARROWER = {
    f"String.{each}"
    for each in words("all any contains dropWhile endsWith replace startsWith takeWhile")
}
# Lean cannot compute these, so known.lean has their values.
_WORKED_BY_HAND = words(
    "List.splitOnPPrepend Option.choice Setoid.IsPartition Setoid.classes Trans "
    "Set.encard ENat.card ENat.toENNReal emultiplicity WithTop.pow"
)
_WITHOUT_VALUES = {"Empty.elim", "Fin.elim0", "Language"}


def equations(name):
    pairs = zip(uses(name), ANSWERS[name][1:], strict=True)
    return [f"({use}) = {value}" for use, value in pairs if value != "-"]


def read(*claims):
    examples = "".join(f"example : {each} := sorry\n" for each in claims)
    return read_text(f"import Mathlib\n{definitions(examples)}{examples}")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(n, marks=[pytest.mark.slow] if at % 4 else [])
        for at, n in enumerate(sorted(HELD))
    ],
)
def test_a_function_has_the_values_that_lean_gives(name):
    if verdict(read(" ∧ ".join(equations(name)))[0]) != "proved":
        for each in read(*equations(name)):
            assert verdict(each, is_sorry=True) == "proved", f"{each.text}: {each.reason}"


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert verdict(known) == "proved", f"{known.text}: {known.reason}"


def reached(*roots):
    pending, names = list(roots), set()
    for root in pending:
        for node in walk(root):
            if isinstance(node, Call) and node.definition.name not in names:
                names.add(node.definition.name)
                pending += definition_roots(node.definition)
    return names


def test_every_function_is_held_against_lean():
    """A helper is held by way of the functions that call it."""
    names = {each.name for each in functions()}
    assert set(filter(is_named, names)) - HELD == _WORKED_BY_HAND | _WITHOUT_VALUES
    assert _WORKED_BY_HAND <= reached(*(root for each in KNOWN for root in each.statement.roots))
    constants = map(library.find, HELD)
    calls = [each.make([one.var for one in each.parameters if one.var]) for each in constants]
    assert names - reached(*calls) <= _WORKED_BY_HAND | _WITHOUT_VALUES


def signature(name):
    """As Judge.lean writes one."""
    found = ["protected"] if prelude.visibility(name) == "protected" else []
    for each in library.find(name).parameters:
        explicit = each.name + "=" * each.optional
        found.append("[]" if each.instance else explicit if each.explicit else f"{{{each.name}}}")
    return found


def test_signatures_are_those_of_lean():
    """Where Lean leaves a parameter unnamed, the prelude may give it a name."""
    different = {}
    for name, (stated, *_) in ANSWERS.items():
        ours, leans = signature(name), stated.split()
        fits = len(ours) == len(leans) and all(
            b in (a, re.sub(r"[^][{}=]+", "_", a)) for a, b in zip(ours, leans, strict=True)
        )
        is_leans = stated != "-" and prelude.visibility(name) != "private"
        if is_leans and not fits and name not in _NARROWER:
            different[name] = " ".join(ours), stated
    assert different == {}


@needs_lean
def test_the_record_is_what_lean_says():
    """With no header, Lean answers for its own functions only."""
    for name, row in ask_lean(list(ANSWERS)[::40]).items():
        assert all(new in ("-", old) for new, old in zip(row, ANSWERS[name], strict=True)), name
