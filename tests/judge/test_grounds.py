"""Who can make a proof."""

import ast
import json
import pickle
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

import pytest

from checker.engines import grounds
from checker.engines.evidence import Coverage, Engine, Evidence, Outcome
from checker.judge.verdict import Judgement, Verdict, decide
from checker.run.cache.codec import decode, encode
from tests.support import ROOT

CHECKED = Evidence(Engine.BOUNDED, Outcome.BOUNDED, "Covered.", covered=Coverage({}))
PROOF, CLASH = (
    grounds.by_derivation("Derived.", lambda _: ()),
    grounds.by_derivation("Derived.", lambda _: (), ("h",)),
)
GROUNDED = [
    (PROOF, Verdict.PROVED),
    (CLASH, Verdict.VACUOUS),
    (grounds.by_exhaustion("Listed.", 3), Verdict.PROVED),
    (grounds.by_exhaustion("Listed.", 0, clash=("h",)), Verdict.VACUOUS),
    (grounds.by_unbounded_check(CHECKED), Verdict.PROVED),
]


@pytest.mark.parametrize(("evidence", "verdict"), GROUNDED)
def test_a_ground_survives_rewording_a_worker_and_the_cache(evidence, verdict):
    assert decide([replace(evidence, summary="In other words.")]).verdict is verdict
    assert decide([pickle.loads(pickle.dumps(evidence))]).verdict is verdict
    judgement = decide([evidence])
    assert decode(Judgement, json.loads(json.dumps(judgement, default=encode))) == judgement


@pytest.mark.parametrize(
    "forged",
    [
        *(Evidence(engine, Outcome.PROVED, "Trust me.") for engine in Engine),
        Evidence(Engine.SYMBOLIC, Outcome.CONTRADICTORY, "Trust me.", clash=("h",)),
        replace(CHECKED, outcome=Outcome.PROVED),
        replace(CLASH, outcome=Outcome.PROVED),
        replace(PROOF, outcome=Outcome.CONTRADICTORY, clash=("h",)),
        Evidence(**vars(PROOF)),
    ],
)
def test_a_claim_made_elsewhere_is_an_error(forged):
    assert decide([forged]).verdict is Verdict.ERROR


@pytest.mark.parametrize(
    "checked",
    [
        replace(CHECKED, covered=Coverage({"α": 3})),
        replace(CHECKED, covered=None, details={"exhaustive": True}),
        replace(CHECKED, outcome=Outcome.INCONCLUSIVE),
    ],
)
def test_a_check_within_bounds_is_no_ground(checked):
    with pytest.raises(ValueError, match="not a proof"):
        grounds.by_unbounded_check(checked)


@cache
def syntax():
    """Each node, with its path, of the product's files that have the words in question."""
    return [
        (path.relative_to(ROOT / "checker").as_posix(), node)
        for path in (ROOT / "checker").rglob("*.py")
        if re.search("grounds|Judgement|verdict=", text := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(text))
    ]


def name_of(node):
    """What a node refers to, whether it is imported, named bare or reached through a module."""
    return (
        node.name if isinstance(node, ast.alias) else vars(node).get("id", vars(node).get("attr"))
    )


def test_each_ground_has_its_one_engine():
    own = (name for name, value in vars(grounds).items() if callable(value))
    makers = {name for name in own if name.startswith(("by_", "_Proof", "_Clash"))}
    users = defaultdict(set)
    for path, node in syntax():
        if name_of(node) in makers and path != "engines/grounds.py":
            users[name_of(node)].add(path)
    assert users.keys() == {"by_derivation", "by_exhaustion", "by_instances", "by_unbounded_check"}
    assert all(path.startswith("engines/symbolic/") for path in users["by_derivation"])
    assert all(path.startswith("engines/search/") for path in users["by_exhaustion"])
    assert users["by_instances"] == {
        "engines/quantified/clashes.py",
        "engines/quantified/false_hypotheses.py",
        "engines/recurrences/settling.py",
    }
    assert users["by_unbounded_check"] == {"judge/schedule.py"}


def test_outside_one_module_a_judgement_is_only_made_to_say_that_nothing_is_known():
    made = {
        ast.unparse([*node.args, *(k.value for k in node.keywords if k.arg == "verdict")][0])
        for path, node in syntax()
        if isinstance(node, ast.Call) and path != "judge/verdict.py"
        if name_of(node.func) == "Judgement"
    }
    changed = [
        path
        for path, node in syntax()
        if isinstance(node, ast.Call) and name_of(node.func) == "replace"
        if any(keyword.arg == "verdict" for keyword in node.keywords)
    ]
    assert made <= {"Verdict.UNKNOWN", "Verdict.UNSUPPORTED", "Verdict.ERROR"}
    assert set(changed) <= {"judge/verdict.py"}
