"""Checks that the values of an assignment belong to their types."""

from flint import fmpq

from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import INFINITY, Value, is_rational
from checker.engines.evaluate.reals import Real
from checker.engines.evaluate.values import Function
from checker.engines.lowering import is_finite
from checker.logic.types import (
    ENNREAL,
    NNRAT,
    PROP,
    RAT,
    Fun,
    Number,
    Type,
    embeds,
    ground,
    is_integral,
    is_signed,
    signature,
)


def belongs(machine: Machine, value: Value, type_: Type) -> bool:
    if isinstance(type_, Fun):
        return isinstance(value, Function) and _is_function(machine, value, type_)
    if type_ == PROP:
        return type(value) is bool
    if not isinstance(ground(type_), Number):
        return type(value) is int and value in machine.points(type_)
    if value is INFINITY:
        return type_ == ENNREAL
    if type(value) not in ((int,) if is_integral(type_) else (int, fmpq, Real)):
        return False
    return (is_signed(type_) or value >= 0) and (type_ not in (RAT, NNRAT) or is_rational(value))


def is_well_typed(machine: Machine) -> bool:
    return all(belongs(machine, machine.get(var), var.type) for var in machine.variables)


def may_slope(type_: Type) -> bool:
    """Whether a multiple of a function's last argument is a value of its result type."""
    arguments, result = signature(type_)
    last = arguments[-1]
    return isinstance(last, Number) and (last == result or embeds(last, result))


def _is_function(machine: Machine, table: Function, type_: Fun) -> bool:
    arguments, result = signature(type_)
    if table.slope and not (may_slope(type_) and belongs(machine, table.slope, result)):
        return False
    if any(len(key) != len(arguments) for key in table):
        return False
    if not all(belongs(machine, value, result) for value in table.values()):
        return False
    if belongs(machine, table.default, result):
        return True
    finite = tuple(filter(is_finite, arguments))
    keys = machine.keys(finite)
    return not keys or (finite == arguments and all(key in table for key in keys))
