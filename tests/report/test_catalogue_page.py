"""The audit of the catalogue, and that catalogue.md is what `make docs` would write today."""

import re
from collections import Counter

import pytest

from checker import check_all
from checker.judge.results import Need
from tests.support import ROOT

# A proof's steps and a witness's values may change with the version of a solver.
_FOLDED = re.compile(r"(?s)<details><summary>(?!Hypotheses)(.*?)</summary>.*?</details>")
_WITNESS = re.compile(r"(?m)^ +- At .*\n")
_WORKING = re.compile(r"(?ms)^(\*\*(?:Proof|The check in sympy)\*\*)$.*?(?=^\*\*|^<details>)")


def settled(markdown):
    """The statements, verdicts, findings and cross references, and which parts each entry has."""
    text = _FOLDED.sub(lambda part: re.sub(r"\d+|s\b", "", part[1]), markdown)
    return _WORKING.sub(r"\1\n", _WITNESS.sub("", text)).splitlines()


@pytest.fixture(scope="module")
def audited():
    return check_all(audit=True, timeout=120)  # no verdict may turn on the clock


def test_the_catalogue_is_current(audited, monkeypatch):
    monkeypatch.chdir(ROOT)
    saved = (ROOT / "catalogue.md").read_text(encoding="utf-8")
    today = audited.render("markdown")
    assert settled(saved) == settled(today), "catalogue.md is stale: run `make docs`"
    assert str(ROOT) not in saved


def test_the_audit_of_the_catalogue(audited):
    audits = [checked.audit for checked in audited]
    assert all(found.killed for found in audits)
    idle = ("MeasurableSingletonClass", "StandardBorelSpace", "Fintype", "Countable", "SFinite")
    statuses = Counter(
        finding.status
        for found in audits
        for finding in found.hypotheses
        if finding.status is not Need.STRUCTURAL and not any(name in finding.name for name in idle)
    )
    # Without `hne`, each of the two `…_iff_of_pair` is proved for finite types only.
    assert statuses == {Need.NEEDED: 51, Need.UNNEEDED: 6, Need.UNDECIDED: 2}
