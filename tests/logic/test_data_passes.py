"""Every pass over terms sees every part of a string, a constructor, a field and a match."""

import pickle

import pytest
from math_core import LatexToMathML

from checker.judge.audit.mutations import mutations
from checker.judge.compare.canonical_hash import Keys
from checker.judge.compare.spelling import plain
from checker.library.mathlib.data import CHAR, STRING
from checker.logic import terms
from checker.logic.binding import map_parts, walk
from checker.logic.data import alternatives, construct, project
from checker.logic.definitions import Constructor, Inductive, Variable
from checker.logic.statement import Statement
from checker.logic.terms import Op, Prim, Str, Term, Unread, Var
from checker.logic.types import NAT, Named
from checker.printing.latex_terms import Typesetter
from checker.printing.lean import show
from checker.run.cache.digests import digest
from tests.random_terms import RECORD, TYPES, VARIABLES, RandomData

COLOR = Named(Inductive("Color", (), (Constructor("red"), Constructor("green"))))
RECORD_OF_NAT = Var("r", Named(RECORD, (NAT,)))
PASSES = {
    "digest": digest,
    "key": Keys().scope(()).key,
    "show": show,
    "latex": Typesetter().latex,
    "copy": lambda term: pickle.loads(pickle.dumps(term)),
    "rebuild": lambda term: map_parts(term, lambda part: part),
}
TWINS = [
    (Str("a", STRING), Str("b", STRING)),
    (Str("a", STRING), Str("a", CHAR)),
    (construct(COLOR, "red"), construct(COLOR, "green")),
    (project(RECORD_OF_NAT, "left"), project(RECORD_OF_NAT, "right")),
]
CLAIMS = [RandomData(seed).proposition() for seed in range(60)]


@pytest.mark.parametrize("name", PASSES)
@pytest.mark.parametrize(("one", "other"), TWINS, ids=str)
def test_a_pass_tells_apart_what_differs_only_in_a_name(name, one, other):
    assert PASSES[name](one) != PASSES[name](other)


def test_no_kind_of_term_is_left_out():
    kinds = {kind for kind in Term.__subclasses__() if kind.__module__ == terms.__name__}
    met = {type(node) for node in walk(*CLAIMS, *TWINS[0])}
    assert kinds - met == {terms.Call, Unread}  # those are tested with definitions


def test_generated_terms_pass_through():
    converter = LatexToMathML()
    for claim in CLAIMS:
        assert PASSES["copy"](claim) == PASSES["rebuild"](claim) == claim
        assert plain(plain(claim)) == plain(claim)
        converter.convert_with_local_state(Typesetter().latex(claim), displaystyle=False)


def patterns(term):
    matches = (node for node in walk(term) if isinstance(node, Prim) and node.op is Op.MATCH)
    return {show(row.pattern) for each in matches for row in alternatives(each)}


def test_a_mutation_keeps_the_patterns_and_the_scopes():
    binders = tuple(map(Variable, (*TYPES, *VARIABLES)))
    for claim in CLAIMS:
        for mutation in mutations(Statement(binders, claim)):
            assert patterns(mutation.statement.conclusion) == patterns(claim)
            Statement.of(binders, mutation.statement.conclusion)
