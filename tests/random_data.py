"""Random Lean statements about data, each with its meaning as a plain Python function.

The meaning shares no code with the checker. A list is a tuple, and so are an option, a multiset
(sorted) and a pair. A set is a frozenset, and a function is the frozenset of its pairs.
"""

from collections.abc import Callable
from itertools import combinations, combinations_with_replacement, product
from random import Random
from typing import NamedTuple

PREAMBLE = """
inductive Hue | red | green | blue deriving DecidableEq
structure Span where
  lo : Fin 3
  hi : Fin 3
  le : lo ≤ hi
"""
BOOL, FIN, HUE, ALPHA, NAT, STRING = ("Bool",), ("Fin 3",), ("Hue",), ("α",), ("ℕ",), ("String",)
SPAN, POSITIVE, EMPTY, UNIT = ("Span",), ("{i : Fin 3 // i ≠ 0}",), ("Empty",), ("Unit",)
_CONSTANTS = {
    BOOL: {"false": False, "true": True},
    FIN: {"0": 0, "1": 1, "2": 2},
    HUE: {"Hue.red": 0, "Hue.green": 1, "Hue.blue": 2},
    NAT: {"0": 0, "1": 1, "2": 2},
    STRING: {'""': "", '"a"': "a", '"é"': "é"},
    SPAN: {f"⟨{a}, {b}, by decide⟩": (a, b) for b in range(3) for a in range(b + 1)},
    POSITIVE: {"⟨1, by decide⟩": 1, "⟨2, by decide⟩": 2},
    UNIT: {"()": ()},
    EMPTY: {},
}
_FINITE = [BOOL, BOOL, FIN, HUE, ALPHA, ALPHA, ALPHA, SPAN, POSITIVE, EMPTY, UNIT]
_UNLISTED = {NAT: 3, STRING: "b"}  # a value that no statement names


def text(type_):
    """A type is its former, and then its arguments."""
    head, *args = type_
    if head in ("×", "⊕", "→"):
        return f"({text(args[0])} {head} {text(args[1])})"
    return f"({' '.join([head, *map(text, args)])})"


def is_finite(type_):
    return type_[0] not in ("ℕ", "String", "List", "Multiset") and all(map(is_finite, type_[1:]))


def values(type_, size):
    """All of a finite type, and the smallest of any other. `size` is that of α."""
    if type_ == ALPHA:
        return list(range(size))
    if type_ in _CONSTANTS:
        return [*_CONSTANTS[type_].values(), *([_UNLISTED[type_]] if type_ in _UNLISTED else [])]
    first, last = values(type_[1], size), values(type_[-1], size)
    match type_[0]:
        case "Option":
            return [(), *((x,) for x in first)]
        case "List":
            return [items for length in range(3) for items in product(first, repeat=length)]
        case "Multiset":
            chosen = (combinations_with_replacement(first, length) for length in range(3))
            return [_bag(items) for some in chosen for items in some]
        case "Set" | "Finset":
            return [frozenset(c) for n in range(len(first) + 1) for c in combinations(first, n)]
        case "×":
            return list(product(first, last))
        case "⊕":
            return [(0, x) for x in first] + [(1, x) for x in last]
    rows = product(last, repeat=len(first))
    return [frozenset(zip(first, row, strict=True)) for row in rows]


def _bag(items):
    return tuple(sorted(items, key=_canonical))


def _canonical(value):
    if isinstance(value, frozenset):
        return repr(sorted(map(_canonical, value)))
    return repr([*map(_canonical, value)] if isinstance(value, tuple) else value)


def random_type(random, depth, finite=False):
    """What is in a set, or is the argument of a function, is finite and has few values."""
    if depth == 0 or random.random() < 0.3:
        return random.choice(_FINITE + ([] if finite else [NAT, NAT, STRING]))
    formers = ["Option", "×", "⊕", "→", "→", "Set", "Finset"]
    former = random.choice(formers + ([] if finite else ["List", "List", "Multiset"]))
    if former in ("Set", "Finset", "→"):
        while _count(first := random_type(random, depth - 1, finite=True)) > 4:
            pass
    else:
        first = random_type(random, depth - 1, finite)
    if former not in ("×", "⊕", "→"):
        return former, first
    return former, first, random_type(random, 0 if former == "→" else depth - 1, finite)


def _count(type_):
    return len(values(type_, 2))


class Term(NamedTuple):
    text: str
    value: Callable  # of the variables by their names, with the size of α under "α"


def _made(template, function, *parts):
    return Term(
        f"({template.format(*(part.text for part in parts))})",
        lambda env: function(*[part.value(env) for part in parts]),
    )


class _NoTerm(Exception):
    """The type may be empty."""


class Claim(NamedTuple):
    variables: dict
    hypotheses: list
    conclusion: Term

    @property
    def signature(self):
        binders = [f"({name} : {text(type_)})" for name, type_ in self.variables.items()]
        binders += [f"(h{at} : {each.text})" for at, each in enumerate(self.hypotheses)]
        # The `∧` keeps a leading `→` from being read as one more hypothesis.
        rest = f"{' '.join(binders)} : True ∧ {self.conclusion.text}"
        return f"{{α : Type}} [DecidableEq α] {rest}" if "α" in rest else rest

    def truths(self, sizes=(0, 1, 2)):
        """The values that the conclusion has where the hypotheses hold."""
        found = set()
        for size in sizes if "α" in self.signature else (0,):
            for row in product(*(values(type_, size) for type_ in self.variables.values())):
                env = dict(zip(self.variables, row, strict=True), α=size)
                if all(each.value(env) for each in self.hypotheses):
                    found.add(self.conclusion.value(env))
        return found


class RandomClaims:
    def __init__(self, seed, finite=False):
        self.random, self.finite = Random(seed), finite

    def claim(self):
        scope, rows = {}, 1
        while len(scope) < 3 and (not scope or self.random.random() < 0.85):
            type_ = self._related(scope, self.finite)
            if (rows * _count(type_)) <= 300:
                scope[f"x{len(scope)}"], rows = type_, rows * max(_count(type_), 1)
        hypotheses = [self.proposition(scope, 1) for _ in range(self.random.randint(0, 2))]
        return Claim(scope, hypotheses, self.proposition(scope, 2))

    def _related(self, scope, finite):
        """A type that is likely to meet those in scope."""
        known = [*scope.values(), *(part for type_ in scope.values() for part in type_[1:])]
        known = [each for each in known if is_finite(each) or not finite]
        if known and self.random.random() < 0.75:
            return self.random.choice(known)
        return random_type(self.random, self.random.choice((1, 1, 2)), finite)

    def proposition(self, scope, depth):
        while True:
            try:
                return self._proposition(scope, depth)
            except _NoTerm:
                continue

    def _proposition(self, scope, depth):
        style = self.random.random() if depth else 1
        if style < 0.3:
            return self._quantifier(scope, depth)
        if style < 0.6:
            template, function = self.random.choice(_CONNECTIVES)
            return _made(template, function, *(self.proposition(scope, depth - 1) for _ in "ab"))
        type_ = self._related(scope, self.finite)
        if type_[0] in ("List", "Multiset", "Set", "Finset") and self.random.random() < 0.6:
            parts = self.term(type_[1], scope, 1), self.term(type_, scope, 1)
            return _made("{} ∈ {}", lambda member, whole: member in whole, *parts)
        relations = [("{} = {}", lambda a, b: a == b), ("{} ≠ {}", lambda a, b: a != b)]
        if type_ in (NAT, FIN, BOOL, POSITIVE) or type_[0] in ("Set", "Finset"):
            relations += [("{} < {}", lambda a, b: a < b), ("{} ≤ {}", lambda a, b: a <= b)]
        sides = self.term(type_, scope, 1), self.term(type_, scope, 2)
        is_dull = sides[0].text == sides[1].text or not any(
            name in side.text for name in scope for side in sides
        )
        if is_dull and self.random.random() < 0.9:
            raise _NoTerm
        return _made(*self.random.choice(relations), *sides)

    def _quantifier(self, scope, depth):
        if _count(type_ := self._related(scope, finite=True)) > 16:
            raise _NoTerm
        name, (sign, combine) = f"y{len(scope)}", self.random.choice((("∀", all), ("∃", any)))
        body = self.proposition(scope | {name: type_}, depth - (self.random.random() < 0.6))
        return Term(
            f"({sign} {name} : {text(type_)}, {body.text})",
            lambda env: combine(body.value(env | {name: x}) for x in values(type_, env["α"])),
        )

    def term(self, type_, scope, depth):
        ways = [(0.3, self._variable), (1, self._constructed)]
        ways += [(0.7, self._taken_apart)] if depth else []
        ways.sort(key=lambda way: way[0] * self.random.random())
        for _, way in ways:
            try:
                found = way(type_, scope, max(depth - 1, 0))
                return Term(f"({found.text} : {text(type_)})", found.value)
            except _NoTerm:
                continue
        raise _NoTerm

    def _pick(self, options):
        if not options:
            raise _NoTerm
        return self.random.choice(options)

    def _variable(self, type_, scope, depth):
        name = self._pick([name for name, its in scope.items() if its == type_])
        return Term(name, lambda env: env[name])

    def _constructed(self, type_, scope, depth):
        if len(type_) == 1:
            name, value = self._pick(list(_CONSTANTS.get(type_, {}).items()))
            return Term(name, lambda env: value)
        if type_[0] == "→" or (type_[0] == "Set" and self.random.random() < 0.3):
            return self._function(type_, scope, depth)
        template, function, *places = self._pick(_CONSTRUCTORS[type_[0]])
        if 0 in places and self.random.random() < 0.5:  # or it might never end
            template, function, *places = _CONSTRUCTORS[type_[0]][0]
        parts = [self.term(type_[at] if at else type_, scope, depth) for at in places]
        return _made(template, function, *parts)

    def _function(self, type_, scope, depth):
        name = f"y{len(scope)}"
        inner = scope | {name: type_[1]}
        is_set = type_[0] == "Set"
        body = self.proposition(inner, 0) if is_set else self.term(type_[2], inner, depth)

        def value(env):
            pairs = [(x, body.value(env | {name: x})) for x in values(type_[1], env["α"])]
            return frozenset([x for x, holds in pairs if holds] if is_set else pairs)

        binder = f"{name} : {text(type_[1])}"
        return Term(
            f"{{{binder} | {body.text}}}" if is_set else f"fun {binder} => {body.text}", value
        )

    def _taken_apart(self, type_, scope, depth):
        options = [
            (template, function, its, *others)
            for its in dict.fromkeys(scope.values())
            for result, template, function, *others in _uses(its)
            if result == type_
        ]
        template, function, *types = self._pick(options)
        return _made(template, function, *(self.term(each, scope, depth) for each in types))


def _uses(type_):
    """What can be made of a value: the type, the text, the meaning, and the other operands."""
    first, last = type_[1:2] and type_[1], type_[-1]
    match type_[0]:
        case "→":
            return [(last, "{} {}", lambda f, x: dict(f)[x], first)]
        case "×":
            return [(first, "{}.1", lambda p: p[0]), (last, "{}.2", lambda p: p[1])]
        case "⊕":
            row = "match {} with | Sum.inl z => z | Sum.inr _ => {}"
            return [(first, row, lambda s, other: other if s[0] else s[1], first)]
        case "Option":
            return [
                (first, "{}.getD {}", lambda o, x: (*o, x)[0], first),
                (BOOL, "{}.isSome", bool),
            ]
        case "List":
            return [
                (first, "{}.headD {}", lambda items, x: (*items, x)[0], first),
                (type_, "{}.reverse", lambda items: items[::-1]),
                (type_, "{}.tail", lambda items: items[1:]),
                (NAT, "{}.length", len),
            ]
        case "Multiset" | "Finset":
            return [(NAT, "{}.card", len)]
    return _SCALAR_USES.get(type_, [])


_SCALAR_USES = {
    BOOL: [(BOOL, "!{}", lambda a: not a), (BOOL, "{} && {}", lambda a, b: a and b, BOOL)],
    FIN: [(NAT, "{}.val", int), (FIN, "{} + {}", lambda a, b: (a + b) % 3, FIN)],
    NAT: [(NAT, "{} + {}", int.__add__, NAT), (NAT, "{} - {}", lambda a, b: max(a - b, 0), NAT)],
    STRING: [(STRING, "{} ++ {}", str.__add__, STRING), (NAT, "{}.length", len)],
    SPAN: [(FIN, "{}.lo", lambda span: span[0]), (FIN, "{}.hi", lambda span: span[1])],
    POSITIVE: [(FIN, "{}.val", int)],
}
_CONNECTIVES = [
    ("{} ∧ {}", lambda p, q: p and q),
    ("{} ∨ {}", lambda p, q: p or q),
    ("{} → {}", lambda p, q: not p or q),
    ("{} ↔ {}", lambda p, q: p == q),
]
_OF_SETS = [
    ("∅", frozenset),
    ("{{{}}}", lambda x: frozenset({x}), 1),
    ("insert {} {}", lambda x, s: s | {x}, 1, 0),
    ("{} ∪ {}", frozenset.union, 0, 0),
    ("{} ∩ {}", frozenset.intersection, 0, 0),
]
# With the type of each operand: 0 for the whole type, or else the place of one of its arguments.
_CONSTRUCTORS = {
    "Option": [("none", tuple), ("some {}", lambda x: (x,), 1)],
    "×": [("{}, {}", lambda a, b: (a, b), 1, 2)],
    "⊕": [("Sum.inl {}", lambda x: (0, x), 1), ("Sum.inr {}", lambda x: (1, x), 2)],
    "List": [
        ("[]", tuple),
        ("{} :: {}", lambda x, rest: (x, *rest), 1, 0),
        ("{} ++ {}", tuple.__add__, 0, 0),
    ],
    "Multiset": [
        ("0", tuple),
        ("{} ::ₘ {}", lambda x, rest: _bag((x, *rest)), 1, 0),
        ("{} + {}", lambda a, b: _bag(a + b), 0, 0),
    ],
    "Set": _OF_SETS,
    "Finset": _OF_SETS,
}
