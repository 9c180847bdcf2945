"""Random edits to small statements, whose truth in each model Python works out by itself."""

import random
from collections import Counter
from itertools import product

from checker.engines.evidence import Engine
from checker.judge.compare import compare, pair_up
from checker.judge.results import Change
from checker.judge.settings import Settings
from checker.lean import read_text

POINTS = (0, 1)
RELATIONS = {"<": int.__lt__, "≤": int.__le__, "=": int.__eq__, "≠": int.__ne__}
CONNECTIVES = {"∧": bool.__and__, "∨": bool.__or__, "→": bool.__le__, "↔": bool.__eq__}
QUANTIFIERS = {"∀": all, "∃": any}
FAMILIES = (list(RELATIONS), list(CONNECTIVES), list(QUANTIFIERS), ["x", "y"], ["f", "g"])
MODELS = [
    {"f": values[:2], "g": values[2:]} for values in product((0, 1, 2), repeat=2 * len(POINTS))
]


def formula(chance, depth):
    def side():
        return chance.choice("fg"), chance.choice("xy")

    if depth == 0:
        return chance.choice(list(RELATIONS)), side(), side()
    if chance.random() < 0.4:
        return chance.choice(list(QUANTIFIERS)), chance.choice("xy"), formula(chance, depth - 1)
    parts = formula(chance, depth - 1), formula(chance, chance.randrange(depth))
    return chance.choice(list(CONNECTIVES)), *parts


def edit(chance, tree):
    if isinstance(tree, str):
        return chance.choice(next(family for family in FAMILIES if tree in family))
    if tree[0] in (*RELATIONS, *CONNECTIVES) and chance.random() < 0.3:
        return tree[0], tree[2], tree[1]
    at = chance.randrange(len(tree))
    return (*tree[:at], edit(chance, tree[at]), *tree[at + 1 :])


def lean(tree):
    if len(tree) == 2:
        return f"{tree[0]} {tree[1]}"
    head, left, right = tree
    if head in QUANTIFIERS:
        return f"({head} {left} : Fin 2, {lean(right)})"
    return f"({lean(left)} {head} {lean(right)})"


def value(tree, model):
    if len(tree) == 2:
        return model[tree[0]][model[tree[1]]]
    head, left, right = tree
    if head in QUANTIFIERS:
        return QUANTIFIERS[head](value(right, {**model, left: point}) for point in POINTS)
    return (RELATIONS | CONNECTIVES)[head](value(left, model), value(right, model))


def models_of(tree):
    closed = ("∀", "x", ("∀", "y", tree))
    return {index for index, model in enumerate(MODELS) if value(closed, model)}


def source(tree):
    """The types keep `f` and `g` from being exchanged, so that a model means one thing."""
    text = lean(tree).replace("g x", "g (x, ())").replace("g y", "g (y, ())")
    return read_text(
        f"theorem t (f : Fin 2 → ℕ) (g : Fin 2 × Unit → ℕ) (x y : Fin 2) : {text} := sorry"
    )


def test_no_change_claims_more_than_holds_in_every_model():
    chance, seen = random.Random(5), Counter()
    for _ in range(60):
        old = formula(chance, 2)
        new = edit(chance, old)
        [pair] = pair_up(source(old), source(new))
        change = compare(pair, Settings(engines=(Engine.SYMBOLIC,), timeout=60)).change
        seen[change] += 1
        if change in (Change.SAME, Change.EQUIVALENT, Change.STRONGER):
            assert models_of(new) <= models_of(old), (lean(old), lean(new))
        if change in (Change.SAME, Change.EQUIVALENT, Change.WEAKER):
            assert models_of(old) <= models_of(new), (lean(old), lean(new))
    assert min(seen[c] for c in (Change.SAME, Change.STRONGER, Change.WEAKER, Change.CHANGED)) > 2
