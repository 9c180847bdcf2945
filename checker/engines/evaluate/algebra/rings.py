"""The operations of a type of numbers, and elimination over a field."""

from collections.abc import Iterable, Sequence
from functools import reduce

from flint import fmpz

from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.number_systems import Complexes, IntegersModulo
from checker.engines.evaluate.domains.scalars import Numbers, numbers
from checker.engines.evaluate.limits import charge
from checker.engines.evaluate.numbers import RATIONAL, Value, bits
from checker.logic.terms import Op
from checker.logic.types import INT, RAT, REAL

Rows = list[list[Value]]


class Ring:
    """A commutative semiring."""

    def __init__(self, domain: Domain) -> None:
        self.domain, self.zero, self.one = domain, domain.numeral(0), domain.numeral(1)
        self.add, self.multiply = domain.operation(Op.ADD), domain.operation(Op.MUL)

    def is_zero(self, value: Value) -> bool:
        return self.domain.equal(value, self.zero)

    def total(self, values: Iterable[Value]) -> Value:
        return reduce(self.add, values, self.zero)

    def are_rational(self, values: Iterable[Value]) -> bool:
        return isinstance(self.domain, Numbers) and all(type(x) in RATIONAL for x in values)

    def eliminate(self, rows: Rows) -> tuple[int, Value]:
        """The rank of a matrix over a field, and its determinant if it is square."""
        subtract, divide, negate = map(self.domain.operation, (Op.SUB, Op.DIV, Op.NEG))
        rank, determinant = 0, self.one
        while rows and rows[0]:
            charge(4 * len(rows) * len(rows[0]))
            at = next((at for at, row in enumerate(rows) if not self.is_zero(row[0])), None)
            if at is None:
                rows, determinant = [row[1:] for row in rows], self.zero
                continue
            (pivot, *rest), others = rows[at], rows[:at] + rows[at + 1 :]
            rank += 1
            determinant = self.multiply(determinant, negate(pivot) if at % 2 else pivot)
            scaled = [divide(entry, pivot) for entry in rest]
            rows = [
                [subtract(x, self.multiply(first, y)) for x, y in zip(row, scaled, strict=True)]
                for first, *row in others
            ]
        return rank, determinant


def ring(domain: Domain) -> Ring | None:
    return Ring(domain) if isinstance(domain, Numbers | Complexes | IntegersModulo) else None


def field_of_fractions(domain: Domain) -> Ring | None:
    """A field that includes an integral domain with the same representation: ℚ for ℤ. Or None."""
    if isinstance(domain, IntegersModulo):
        charge(bits(domain.modulus) ** 2)
        return Ring(domain) if fmpz(domain.modulus).is_prime() else None
    if domain is numbers(INT):
        return Ring(numbers(RAT))
    is_field = isinstance(domain, Complexes) or domain in (numbers(RAT), numbers(REAL))
    return Ring(domain) if is_field else None


def height(values: Sequence[Value]) -> int:
    """A bound on the length of some rationals in bits, once they are over a common denominator."""
    denominators = {value.denominator for value in values}
    return max(map(bits, values), default=0) + sum(bits(int(each)) for each in denominators)
