"""Decimals for irrational numbers, long enough to tell apart those that are compared."""

from collections.abc import Sequence
from decimal import Context, Decimal

from flint import arb, fmpq

from checker.engines.evaluate.atoms import at_precision, ball
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.reals import Real, terms_of

DIGITS = range(6, 31)
_BITS = 512
_SURE = 40  # digits that a ball must fix


def decimals(values: Sequence[Value]) -> list[str]:
    """One for each value, or "" where none is needed: for an integer, for what is no number, and
    for fractions that have no irrational beside them."""
    if not any(type(value) is Real for value in values):
        return [""] * len(values)
    close = [_close(value) for value in values]
    for digits in DIGITS:
        rounded = [each and Context(prec=digits).plus(each) for each in close]
        if len(set(rounded)) == len(set(close)):
            break
    pairs = zip(values, rounded, strict=True)
    return [
        _written(each, value) if each and type(value) is not int else "" for value, each in pairs
    ]


def _written(decimal: Decimal, value: Value) -> str:
    """Zeros at the end are kept only for an irrational, where they say how exact it is."""
    return f"{decimal if type(value) is Real else decimal.normalize(Context(prec=_SURE)):g}"


def _close(value: Value) -> Decimal | None:
    if type(value) not in (int, fmpq, Real):
        return None
    with at_precision(_BITS):
        around = ball(terms_of(value), _BITS)
        is_sure = around.rad() <= abs(around.mid()) * arb(10) ** -(_SURE + 5)
        is_in_range = abs(around) < arb(10) ** 10**5 and not 0 < abs(around) < arb(10) ** -(10**5)
        return Decimal(around.str(_SURE, radius=False)) if is_sure and is_in_range else None
