"""A statement at the values of an instance, whichever engine found them."""

import re

from checker.engines.evaluate.domains.scalars import Points
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evidence import Instance, Witness
from checker.engines.witness import Writer
from checker.library.assumptions import generic_types
from checker.logic.statement import Statement
from checker.logic.terms import Lit, Term
from checker.logic.types import Fin

WORK = 50_000  # for one value
_LONG_NUMERAL = re.compile(r"\d{3}")


class Scene:
    """A bare finite type stays a variable, so that its size can change. Any other type is put into
    the statement, and is `fixed`. It raises `Undecided` if the witness lacks a value."""

    def __init__(self, statement: Statement, instance: Instance) -> None:
        self.witness, self.machine = instance.witness, Machine()
        self.fixed: Witness = {}
        given = {var.name: value for var, value in instance.witness.items()}
        self.names = {t.name for t in statement.types} | {v.name for v in statement.variables}
        if not self.names <= given.keys():
            raise Undecided("a variable has no value")
        generic = generic_types(statement) if statement.types else {}
        for type_ in statement.types:
            match given[type_.name]:
                case Fin(Lit(size)) if type_ not in generic:
                    self.machine.set(type_, Points(size, instance.atoms.get(type_, ())))
                case other:
                    self.fixed[type_] = other
        self.statement = statement.instantiate(self.fixed) if self.fixed else statement
        self.machine.meter.allow(WORK)
        for var in self.statement.variables:
            value = given[var.name]
            if value.free or not isinstance(value, Term):
                raise Undecided("a variable has no value")
            self.machine.set(var, self.machine.value(value))
        self.writer = Writer(self.statement, self.machine)
        self.writer.terms |= {var: given[var.name] for var in self.statement.variables}


def has_long_numeral(instance: Instance) -> bool:
    return any(_LONG_NUMERAL.search(each.value) for each in (*instance.variables, *instance.sides))
