"""A small algebraic structure, whose operations are looked up in tables."""

from functools import lru_cache

from checker.engines.evaluate.domains.domain import Operation
from checker.engines.evaluate.domains.scalars import Points
from checker.engines.evaluate.numbers import Value, plain
from checker.engines.evaluate.unknowns import known
from checker.logic.definitions import Tabulated
from checker.logic.operations import NAMES, PRIMITIVES
from checker.logic.terms import Lit, Op, Prim, Term
from checker.logic.types import Type


class Tables(Points):
    def __init__(self, model: Tabulated) -> None:
        super().__init__(len(model.points))
        self.model = model

    def operation(self, op: Op) -> Operation:
        if NAMES.get(op) not in self.model.tables:
            return super().operation(op)
        table = self.model.tables[NAMES[op]]
        by_arity: tuple[Operation, ...] = (
            lambda: table,
            lambda a: table[plain(known(a))],
            lambda a, b: table[plain(known(a))][plain(known(b))],
        )
        return by_arity[PRIMITIVES[NAMES[op]][1]]

    def numeral(self, number: Value) -> Value:
        name = {0: "Zero", 1: "One"}.get(number, "")
        return self.model.tables[name] if name in self.model.tables else super().numeral(number)

    def term(self, value: Value, type_: Type) -> Term:
        return Prim(Op.WRAP, (Lit(known(value), self.model.carrier),), type_)


tabulated = lru_cache(256)(Tables)
