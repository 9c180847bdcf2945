"""A report explains the words, the notation and the constants that occur in it."""

import tomllib

from checker import check_all
from checker.judge.results import Report, Result
from checker.library import CONSTANTS, TYPES
from checker.library.descriptions import DESCRIPTIONS, EQUATIONS
from checker.report import render
from checker.report.references import References
from checker.report.site.formulas import mathml
from tests.report import samples
from tests.support import ROOT

ROWS = tomllib.loads((ROOT / "checker/report/notation.toml").read_text("utf-8"))["row"]


def markdown(name, audit=None):
    return render(
        Report("audit", (Result(samples.spec(name), samples.TESTED, audit=audit),)), "markdown"
    )


def test_every_constant_that_the_catalogue_reaches_is_described():
    reached = References(samples.audited()).library
    assert len(reached) > 40
    assert {name for name in reached if not name.endswith(".coeFn")} <= DESCRIPTIONS.keys()


def test_only_names_of_the_library_are_described():
    known = {name.partition("@")[0] for name in (*CONSTANTS, *TYPES)}
    assert DESCRIPTIONS.keys() - known == set()
    assert {*EQUATIONS} <= {*DESCRIPTIONS}
    assert {row["constant"] for row in ROWS if "constant" in row} <= known


def test_every_formula_can_be_typeset_and_fits_a_table():
    texts = (*DESCRIPTIONS.values(), *(row["meaning"] for row in ROWS))
    formulas = (
        *(formula for text in texts for formula in text.split("$")[1::2]),
        *(formula for each in EQUATIONS.values() for formula in each),
        *(row["symbol"] for row in ROWS if "symbol" in row),
    )
    assert [f for f in formulas if "<math" not in mathml(f) or set(f) & set("<>|`")] == []


def test_only_what_occurs_is_explained():
    bayes, urn = markdown("posterior_apply_singleton", samples.AUDIT), markdown("polyaUrnProb_pos")
    for text in ("κ†μ", "| mutant |", "| **unneeded** |", r"\sum_{ω} μ(ω)", "Borel sets"):
        assert text in bayes and text not in urn
    for text in ("The rising factorial", r"\mathrm{polyaUrnProb}(θ, x) ="):
        assert text in urn and text not in bayes
    assert "structural" not in bayes
    assert urn.index("## Definitions") < urn.index("### `ProbabilityTheory.polyaUrnProb_pos`")


def test_a_name_that_only_a_value_holds_is_explained():
    source = """import Mathlib
open ProbabilityTheory
theorem t : cdf (gaussianReal 0 1) 1 < 1 / 2 := sorry"""
    results = tuple(each.result for each in check_all(source, engines=["search"]))
    assert "The error function" in render(Report("check", results), "markdown")
