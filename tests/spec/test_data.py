"""Types, `match` and recursion in a spec that is written by hand."""

import itertools
import random
from contextlib import nullcontext

import pytest

from checker import (
    Bool,
    Char,
    Context,
    Fin,
    IllTyped,
    List,
    Nat,
    Option,
    Proposition,
    Set,
    String,
    case,
    definition,
    holds,
    inductive,
    match,
    mathlib_type,
    none,
    recursive,
    some,
    structure,
    succ,
    theorem,
    true,
    typed,
)
from checker.engines.evidence import Engine
from checker.judge.check import check_statement
from checker.judge.settings import Settings

with recursive():

    @inductive("Tree")
    def Tree(given):
        α = given.type("α")
        given.constructor("leaf")
        given.constructor("node", left=Tree(α), value=α, right=Tree(α))


with recursive():

    @definition("items")
    def items(given):
        α = given.type("α")
        t = given.var("t", Tree(α))
        given.returns(List(α))
        return match(
            t,
            case(Tree.leaf, []),
            case(Tree.node(..., ..., ...), lambda a, x, b: items(a).append(List.cons(x, items(b)))),
        )


@structure("Span")
def Span(given):
    lo, hi = given.field("lo", Nat), given.field("hi", Nat)
    given.require("le", lo <= hi)


@pytest.mark.parametrize(
    ("type_", "claim", "is_true"),
    [
        (Tree(Nat), lambda t: items(t).length <= 1, False),
        (Tree(Nat), lambda t: holds(items(t).isEmpty).iff(t == Tree.leaf), True),
        (Span, lambda s: s.lo + (s.hi - s.lo) == s.hi, True),
        (Span, lambda s: s.lo < s.hi, False),
        (Nat, lambda n: match(n, case(succ(..., 2), lambda k: k + 2), case(..., n)) == n, True),
        (Option(String), lambda s: (s == none) | (s == some("a")), False),
    ],
)
def test_a_statement_about_data_gets_its_verdict(type_, claim, is_true):
    spec = theorem("t")(lambda given: claim(given.var("v", type_)))
    verdict = check_statement(spec.statement, Settings((Engine.SEARCH,), 120)).verdict
    assert verdict in (("tested", "proved") if is_true else ("refuted",))


@pytest.mark.parametrize("seed", range(40))
def test_a_match_is_taken_just_if_it_covers_every_value(seed):
    def pattern(kind):
        """With a test of whether it fits a value."""
        value = chance.choice((None, *kind))
        if value == 2 and len(kind) == 4:
            return succ(..., 2), lambda v: v >= 2
        return ... if value is None else value, lambda v: value is None or v == value

    chance, kinds = random.Random(seed), ((False, True), (0, 1, 2), (0, 1, 2, 3))
    rows = [list(map(pattern, kinds)) for _ in range(chance.choice((5, 40)))]
    values = itertools.product(*kinds[:2], range(5))
    fits = (
        any(all(fit(v) for (_, fit), v in zip(row, value, strict=True)) for row in rows)
        for value in values
    )
    subject = Context().var("v", Bool * (Fin(3) * Nat))
    with nullcontext() if all(fits) else pytest.raises(IllTyped, match="do not cover"):
        match(subject, *(case(tuple(each for each, _ in row), 0) for row in rows))


def in_block(declare, body):
    with recursive():
        made = declare(lambda given: body(given, made))


n, t = Context().var("n", Nat), Context().var("t", Tree(Nat))
SLIPS = [
    (lambda: Tree.node(t, 1), r"takes \(left, value, right\)"),
    (lambda: Tree.branch, r"no `\.branch`"),
    (lambda: Tree >> Nat, r"takes \(α\)"),
    (lambda: n == Tree.leaf, "expected a term in ℕ"),
    (lambda: items(Tree.leaf), "typed"),
    (lambda: match(t, case(Tree.node(..., ..., ...), lambda a: 0)), "one argument for each"),
    (lambda: match(n, case(typed(..., Nat) * 2, 0)), "no pattern"),
    (lambda: match(n, case(0, 0), case(succ(..., 2), 1)), "do not cover"),
    (lambda: match(t, case(Tree.leaf, 0), case(Tree.node(..., 0, ...), 1)), "do not cover"),
    (lambda: match(n, case(0, n), case(..., t)), "an alternative"),
    (lambda: theorem("t")(lambda given: typed(..., Nat) == 0), "outside its scope"),
    (lambda: typed("ab", Char), "not a Char"),
    (lambda: in_block(definition("f"), lambda given, f: f()), "given.returns"),
    (lambda: in_block(inductive("T"), lambda g, T: g.constructor("c", f=T >> Nat)), "positively"),
    (lambda: in_block(inductive("T"), lambda g, T: g.constructor("c", f=Set(T))), "positively"),
    (lambda: in_block(theorem("t"), lambda given, _: true), "belongs after"),
    (
        lambda: in_block(
            definition("p", inductive=True), lambda given, p: given.returns(Proposition) or ~p()
        ),
        "positively",
    ),
    (lambda: structure("S")(lambda given: given.assume("h", true)), "given.require"),
    (lambda: mathlib_type("Multisett"), "did you mean Multiset"),
]


@pytest.mark.parametrize(("slip", "advice"), SLIPS)
def test_a_slip_raises(slip, advice):
    with pytest.raises(IllTyped, match=advice):
        slip()
