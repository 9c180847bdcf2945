"""What passes between processes, when a statement reaches a large table."""

import pickle
from collections import deque

import pytest

from checker.library.mathlib.data import STRING, List
from checker.logic import build
from checker.logic.data import construct
from checker.logic.definitions import Definition
from checker.logic.statement import project_definitions
from checker.logic.terms import Lit, Op, Str
from checker.logic.types import NAT, Prod
from checker.run.cache.digests import digest
from checker.run.pool.channel import Channel
from tests.lean.reading import statement


class Pipe(deque):
    send, recv = deque.append, deque.popleft


def ends():
    pipe = Pipe()
    return pipe, Channel(pipe, 0), Channel(pipe, 1)


def table(length):
    rows = construct(List(Prod(STRING, NAT)), "nil")
    for n in range(length):
        row = build.prim(Op.PAIR, Str(str(n), STRING), Lit(n, NAT))
        rows = construct(rows.type, "cons", row, rows)
    return build.call(Definition("table", (), rows))


def test_a_long_list_is_pickled_and_digested_on_a_shallow_stack():
    original = table(3000)
    assert digest(pickle.loads(pickle.dumps(original))) == digest(original) != digest(table(2999))


def test_a_definition_passes_once_whichever_way():
    pipe, one, other = ends()
    original = table(300)
    one.send(original)
    copy = other.receive()
    assert digest(copy) == digest(original)
    for sender, receiver, sent, kept in (one, other, original, copy), (other, one, copy, original):
        sender.send(sent)
        assert len(pickle.dumps(pipe[0])) < 1000
        assert receiver.receive().definition is kept.definition


def test_recursive_definitions_arrive_tied():
    original = statement("""
        inductive T where | leaf | node (l r : T)
        def f : T → ℕ | .leaf => 1 | .node l r => f l + f r
        example (t : T) : 0 < f t := sorry
    """)
    _, one, other = ends()
    project_definitions(*original.roots)
    one.send(original)
    copy = other.receive()
    assert (copy, digest(copy)) == (original, digest(original))
    assert [each.name for each in project_definitions(*copy.roots)] == ["T", "f"]


def test_a_message_that_cannot_be_pickled_costs_only_itself():
    _, one, other = ends()
    original = table(3)
    with pytest.raises(TypeError):
        one.send((original, (each for each in ())))
    one.send(original)
    assert other.receive() == original
