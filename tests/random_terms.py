"""Seeded random lowered terms, and assignments of boundary values to their variables.

    terms = RandomTerms(seed)
    claim = terms.proposition()          # or terms.number(ENNREAL)
    evaluate(claim, terms.assignment())  # None where the evaluator cannot decide

Every term is over `TYPES` and `VARIABLES`, and `problem` makes a `Problem` of some.
"""

import random
from fractions import Fraction
from itertools import product

from checker.engines.evaluate import INFINITY, Assignment, Function
from checker.engines.lowering import folding, lower
from checker.library.mathlib.data import List, Option
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.build import prim
from checker.logic.data import Alternative, construct, let, match, project
from checker.logic.definitions import Constructor, Hypothesis, Inductive, Variable
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Binding, Lit, Op, Var
from checker.logic.types import (
    ENNREAL,
    INT,
    INTEGRAL,
    NAT,
    NNREAL,
    PROP,
    RAT,
    REAL,
    SIGNED,
    Fun,
    Named,
    TypeVar,
    embeds,
    signature,
)

α = TypeVar("α")
TYPES = (α,)
NUMBER_TYPES = (NAT, INT, RAT, REAL, NNREAL, ENNREAL)
_NAMES = {NAT: "nmc", INT: "zkd", RAT: "qpu", REAL: "xyf", NNREAL: "rsg", ENNREAL: "vwμ"}
VARIABLES = (
    *(Var(name, type_) for type_, names in _NAMES.items() for name in names[:2]),
    *(Var(names[2], Fun(α, type_)) for type_, names in _NAMES.items()),
    Var("κ", Fun(α, Fun(α, ENNREAL))),
    Var("P", Fun(α, PROP)),
    Var("σ", Fun(α, α)),
    Var("a", α),
    Var("b", α),
)

_NONNEGATIVE = [0, 0, 1, 1, 2, 3, Fraction(1, 2), Fraction(2, 3), Fraction(5, 2)]
_ANY_SIGN = [*_NONNEGATIVE, -1, -2, Fraction(-1, 2)]
BOUNDARY_VALUES = {
    NAT: [0, 0, 1, 2, 3],
    INT: [0, 1, -1, 2, -2, 3, -7],
    RAT: _ANY_SIGN,
    REAL: _ANY_SIGN,
    NNREAL: _NONNEGATIVE,
    ENNREAL: [*_NONNEGATIVE, INFINITY, INFINITY],
    PROP: [False, True],
}
_SIDES = tuple(Variable(Var(name, α)) for name in ("left", "right"))
RECORD = Inductive("Record", (α,), (Constructor("mk", _SIDES),), is_structure=True)
_CLAMPED = {NAT: INT, NNREAL: REAL}


class RandomTerms:
    """`without` names operations and binders to leave out; `variables` limits the free ones."""

    def __init__(self, seed, numbers=NUMBER_TYPES, without=(), variables=VARIABLES):
        self.random = random.Random(seed)
        self.numbers, self.without = numbers, set(without)
        self.variables = variables
        self.scope = list(variables)

    def proposition(self, depth=3):
        forms = [Op.EQ, Op.LT, Op.LE]
        if depth > 0:
            forms += [Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.IFF, Binding.FORALL, Binding.EXISTS]
        form = self._pick(forms)
        if isinstance(form, Binding):
            return self._binder(form, lambda: self.proposition(depth - 1), depth)
        if form is Op.NOT:
            return prim(form, self.proposition(depth - 1))
        if form not in (Op.EQ, Op.LT, Op.LE):
            return prim(form, self.proposition(depth - 1), self.proposition(depth - 1))
        if self.random.random() < 0.2 and (atom := self._leaf(PROP)):
            return atom
        if self.random.random() < 0.1 and (point := self._leaf(α)):
            return prim(Op.EQ, point, self._leaf(α))
        type_ = self.random.choice(self.numbers)
        return prim(form, self.number(type_, depth - 1), self.number(type_, depth - 1))

    def number(self, type_=None, depth=3):
        type_ = type_ or self.random.choice(self.numbers)
        if depth <= 0 or self.random.random() < 0.15:
            return (self.random.random() < 0.75 and self._leaf(type_)) or self._literal(type_)

        def part(of=type_):
            return self.number(of, depth - 1)

        narrower = [other for other in self.numbers if embeds(other, type_)]
        forms = [Op.ADD, Op.MUL] * 2 + [Op.SUB, Op.DIV, Op.POW, Op.ITE, Op.RISING]
        forms += [Binding.SUM, Binding.SUM, Binding.PRODUCT]
        forms += [Op.MOD] if type_ in INTEGRAL else [Op.INV]
        forms += [Op.NEG] * (type_ in SIGNED) + [Op.CAST] * bool(narrower)
        forms += [Op.CLAMP] * (_CLAMPED.get(type_) in self.numbers)
        forms += [Op.FINITE_PART] * (type_ == NNREAL and ENNREAL in self.numbers)
        forms += [Op.FLOOR] * (type_ == INT and RAT in self.numbers)
        match form := self._pick(forms):
            case Binding():
                return self._binder(form, part, depth)
            case Op.POW | Op.RISING:
                return prim(form, part(), self._count())
            case Op.ITE:
                return prim(form, self.proposition(depth - 1), part(), part())
            case Op.NEG | Op.INV:
                return prim(form, part())
            case Op.CAST:
                return folding.cast(part(self.random.choice(narrower)), type_)
            case Op.CLAMP:
                return prim(form, part(_CLAMPED[type_]))
            case Op.FINITE_PART | Op.FLOOR:
                return prim(form, part(RAT if form is Op.FLOOR else ENNREAL))
        return prim(form, part(), part())

    def assignment(self, size=None):
        """Values for the variables. At size 0 the points of α are left out."""
        size = self.random.randint(1, 3) if size is None else size
        values = {}
        for var in self.variables:
            domains, result = signature(var.type)
            choices = range(size) if result == α else BOUNDARY_VALUES[result]
            if domains:
                keys = product(range(size), repeat=len(domains))
                values[var] = Function({key: self.random.choice(choices) for key in keys})
            elif choices:
                values[var] = self.random.choice(choices)
        return Assignment({α: size}, values)

    def _pick(self, forms):
        return self.random.choice([form for form in forms if form not in self.without])

    def _count(self):
        return (self.random.random() < 0.3 and self._leaf(NAT)) or self._literal(NAT)

    def _literal(self, type_):
        if type_ == ENNREAL and Op.TOP not in self.without and self.random.random() < 0.2:
            return build.extreme(Op.TOP, type_)
        return Lit(self.random.choice([0, 1, 1, 2, 3]), type_)

    def _leaf(self, type_):
        """A variable of the type, or a function applied to points. Bound ones are favoured."""
        points = [var for var in self.scope if var.type == α]
        heads = [
            var
            for var in self.scope
            if signature(var.type)[1] == type_ and (points or var.type == type_)
        ]
        if not heads:
            return None
        head = self._favouring_bound(heads)
        return build.apply(head, *(self._favouring_bound(points) for _ in signature(head.type)[0]))

    def _favouring_bound(self, variables):
        return self.random.choices(variables, [4 if var.level else 1 for var in variables])[0]

    def _binder(self, kind, make_body, depth):
        """A binder over α, or over the natural numbers below a small bound."""
        is_range = NAT in self.numbers and self.random.random() < 0.25
        var = fresh("i", NAT if is_range else α)
        guard = prim(Op.LT, var, self._count()) if is_range else TRUE
        self.scope.append(var)
        if kind in (Binding.SUM, Binding.PRODUCT) and self.random.random() < 0.3:
            guard = build.conjunction((guard, self.proposition(min(depth - 1, 1))))
        body = make_body()
        self.scope.pop()
        if kind is Binding.FORALL:
            return bind(kind, var, folding.implication(guard, body))
        if kind is Binding.EXISTS:
            return bind(kind, var, build.conjunction((guard, body)))
        return bind(kind, var, body, guard)


def problem(goal, *premises):
    """The claim that the premises imply the goal, over the variables that they mention."""
    free = goal.free.union(*(premise.free for premise in premises))
    binders = [Variable(var) for var in (*TYPES, *VARIABLES) if var in free]
    binders += [Hypothesis(f"h{n + 1}", premise) for n, premise in enumerate(premises)]
    return lower(Statement.of(binders, goal))


class RandomData(RandomTerms):
    """Its numbers may also be put into a list, an option or a structure, and taken out again."""

    def number(self, type_=None, depth=3):
        type_ = type_ or self.random.choice(self.numbers)
        if depth <= 0 or self.random.random() < 0.6:
            return super().number(type_, depth)

        def part(*bound):
            self.scope += bound
            found = self.number(type_, depth - 1)
            del self.scope[len(self.scope) - len(bound) :]
            return found

        x, rest = fresh("x", type_), fresh("rest", List(type_))
        match self.random.choice(["let", "field", "option", "list"]):
            case "let":
                return let(x, part(), part(x))
            case "field":
                record = construct(Named(RECORD, (type_,)), "mk", part(), part())
                return project(record, self.random.choice(["left", "right"]))
            case "option":
                empty = construct(Option(type_), "none")
                full, pattern = (construct(empty.type, "some", each) for each in (part(), x))
                variables = (x,)
            case _:
                empty = construct(rest.type, "nil")
                full = construct(rest.type, "cons", part(), empty)
                pattern, variables = construct(rest.type, "cons", x, rest), (x, rest)
        rows = [Alternative((), empty, part()), Alternative(variables, pattern, part(x))]
        self.random.shuffle(rows)
        return match(prim(Op.ITE, self.proposition(0), empty, full), rows, type_)
