"""Lowering keeps the truth of random claims, as judged by a plain Python model of them.

The claims bind variables of empty types, subtypes and pairs, and are rich in the equations that
lowering solves for a variable.
"""

import random
from itertools import product
from math import prod

import pytest

from tests.lean_problems import truth_of

# Each type, with its values and the ways to read a `Fin 3` off one.
ITSELF, VALUE = ("{}", lambda x: x), ("{}.val", lambda x: x)
HALVES = [("{}.1", lambda x: x[0]), ("{}.2", lambda x: x[1])]
DOMAINS = [
    ("Fin 3", range(3), [ITSELF]),
    ("Fin 0", [], []),
    ("{k : Fin 3 // k ≠ 1}", [0, 2], [VALUE]),
    ("{k : Fin 3 // k < k}", [], [VALUE]),
    ("Fin 3 × Fin 3", list(product(range(3), repeat=2)), HALVES),
    ("Fin 3 × Fin 0", [], HALVES[:1]),
]
WRAPPING = {"+": lambda a, b: a + b, "-": lambda a, b: a - b, "*": lambda a, b: a * b}
RELATIONS = {"=": lambda a, b: a == b, "<": lambda a, b: a < b}
CONNECTIVES = {"∧": lambda p, q: p and q, "∨": lambda p, q: p or q, "→": lambda p, q: q or not p}
BIG = {"sum": sum, "prod": prod, "sup": lambda terms: max(terms, default=0)}


class Claims:
    """Each method gives Lean text and its meaning, a function of the bound variables' values."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0

    def bind(self, points):
        self.count += 1
        name = f"x{self.count}"
        type_, values, readings = self.random.choices(DOMAINS, [5, 1, 3, 1, 3, 1])[0]
        new = [(form.format(name), lambda env, r=read: r(env[name])) for form, read in readings]
        return f"{name} : {type_}", lambda env: [env | {name: v} for v in values], points + new * 2

    def combine(self, table, left, right):
        symbol = self.random.choice(list(table))
        text = f"({left[0]} {symbol} {right[0]})"
        return text, lambda env: table[symbol](left[1](env), right[1](env))

    def point(self, points):
        if self.random.random() < 0.2:
            text, value = self.combine(WRAPPING, self.point(points), self.point(points))
            return text, lambda env: value(env) % 3
        k = self.random.randrange(5)
        return self.random.choice([*points, (f"({k} : Fin 3)", lambda env: k % 3)])

    def claim(self, points, depth):
        if not depth:
            return self.combine(RELATIONS, self.point(points), self.point(points))
        kind = self.random.choice("∀∃∃∧")
        if kind == "∧":
            return self.combine(CONNECTIVES, self.claim(points, 0), self.claim(points, depth - 1))
        binder, spread, inner = self.bind(points)
        text, holds = self.claim(inner, depth - 1)
        decide = all if kind == "∀" else any
        return f"({kind} {binder}, {text})", lambda env: decide(map(holds, spread(env)))

    def number(self, points, depth):
        if not depth:
            text, value = self.point(points)
            return f"(Fin.val {text} + 1)", lambda env: value(env) + 1
        if self.random.random() < 0.3:
            (test, holds), (text, value) = self.claim(points, 0), self.number(points, depth - 1)
            return f"(if {test} then {text} else 0)", lambda env: value(env) if holds(env) else 0
        binder, spread, inner = self.bind(points)
        kind = self.random.choice(["sum", *BIG])
        test, holds = self.claim(inner, self.random.randrange(3))
        text, value = self.number(inner, depth - 1)
        return (
            f"((Finset.univ.filter fun {binder} => {test}).{kind} fun {binder} => {text})",
            lambda env: BIG[kind](map(value, filter(holds, spread(env)))),
        )


@pytest.mark.parametrize("seed", range(60))
def test_a_claim_keeps_its_truth(seed):
    text, holds = Claims(seed).claim([], 3)
    assert truth_of(text) is holds({})


@pytest.mark.parametrize("seed", range(60))
def test_a_big_operator_keeps_its_value(seed):
    text, value = Claims(seed).number([], 2)
    assert truth_of(f"{text} = {value({})}") is True
