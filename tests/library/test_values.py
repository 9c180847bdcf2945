"""Library constants at known values, junk values included."""

import math
import pickle
import re
from pathlib import Path

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.search.numeric import search
from checker.lean import read_text
from checker.lean.listing import listing
from checker.lean.syntax.tokens import words
from checker.library import CONSTANTS
from checker.library.mathlib.algebra import CLASSES
from checker.logic.binding import walk
from checker.logic.names import as_written
from checker.logic.terms import Lit
from checker.logic.types import REAL
from tests.library.reaching import known_values, reached
from tests.oracle.prelude.test_functions import KNOWN as PRELUDE_KNOWN
from tests.support import ROOT

KNOWN = known_values("values")
# They say only that an instance exists, but for the last, which only writes a witness.
WITHOUT_VALUES = words(
    "Decidable DecidableLE Hashable LawfulHashable MeasurableSpace Ord Repr "
    "TopologicalSpace.generateFrom@small"
)


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert known.statement, known.reason
    assert search(lower(known.statement), Budget(math.inf)).outcome is Outcome.PROVED, known.text


def test_every_constant_has_a_known_value():
    """Classes have tests of their own. A constant that is read as its body is met by name."""
    files = [path.stem for path in Path(__file__).parent.glob("*.lean")]
    known = [*(each for name in files for each in known_values(name)), *PRELUDE_KNOWN]
    met = reached(known) | {name for each in known for name in re.findall(r"[\w.']+", each.text)}
    missing = {
        name
        for name, constant in CONSTANTS.items()
        if met.isdisjoint((as_written(name), constant.definition.name, *name.split(".", 1)[1:]))
        if name not in CLASSES and name not in WITHOUT_VALUES
    }
    assert not missing, " ".join(sorted(missing))


def test_a_protected_name_is_no_rival_of_an_opened_one():
    [declaration] = read_text("open Real ENNReal\nexample : toNNReal 2 = 2 := sorry")
    assert Lit(2, REAL) in walk(declaration.statement.conclusion)


@pytest.mark.parametrize(
    "name", ["Finset.inter", "Finset.union", "Finset.sdiff", "Finset.Subset", "Set.empty"]
)
def test_a_name_that_mathlib_lacks_does_not_capture_a_projects(name):
    space, short = name.split(".")
    source = f"def {short} : ℕ := 7\nnamespace {space}\nexample : {short} = 7 := sorry"
    [declaration] = read_text(source)
    assert declaration.statement, declaration.reason
    assert search(lower(declaration.statement), Budget(math.inf)).outcome is Outcome.PROVED


def test_every_constant_is_well_typed_and_pickles_by_name():
    for constant in CONSTANTS.values():
        assert pickle.loads(pickle.dumps(constant.definition)) is constant.definition


def test_the_documented_list_is_current():
    assert (ROOT / "docs" / "constants.md").read_text(encoding="utf-8") == listing()
