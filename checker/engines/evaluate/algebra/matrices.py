"""Determinants, ranks and inverses."""

from collections.abc import Callable
from typing import Any

from flint import fmpq_mat

from checker.engines.evaluate.algebra.rings import Rows, field_of_fractions, height, ring
from checker.engines.evaluate.domains.domain import Domain, admit
from checker.engines.evaluate.domains.number_systems import IntegersModulo
from checker.engines.evaluate.domains.scalars import Numbers, numbers
from checker.engines.evaluate.limits import charge, running
from checker.engines.evaluate.memo import remembering
from checker.engines.evaluate.numbers import Value, rational
from checker.logic.types import INT, NAT, is_signed

MAX_EXPANDED = 4  # up to this size the definition is used, as it needs no division


def of(rows: Domain, columns: Domain, domain: Domain, entries: Value) -> Callable[[Value], Value]:
    """`Matrix.of`, with each entry cached. A product of k matrices would else take n ^ k steps."""
    return remembering(lambda row: remembering(entries(row)))


def _rows(rows: Domain, columns: Domain, matrix: Value) -> Rows:
    admit(rows.size())
    admit(columns.size())
    indices = list(columns.values())
    return [list(map(matrix(i), indices)) for i in running().paying(rows.values(), len(indices))]


def _exact(rows: Rows) -> Any:
    size = len(rows) * max(map(height, rows))
    running().admit(size)
    charge(len(rows) ** 2 * len(rows[0]) * (1 + size // 64) // 16)
    return fmpq_mat(rows)


def determinant(indices: Domain, domain: Domain, matrix: Value) -> Value:
    if not (over := ring(domain)) or not (rows := _rows(indices, indices, matrix)):
        return None
    if isinstance(domain, Numbers) and not is_signed(domain.type):
        return None
    is_modular = isinstance(domain, IntegersModulo)
    if (ring(numbers(INT)) if is_modular else over).are_rational(x for row in rows for x in row):  # type: ignore[union-attr]
        found = rational(_exact(rows).det())
        return domain.numeral(found) if is_modular else found
    field = len(rows) > MAX_EXPANDED and field_of_fractions(domain)
    return field.eliminate(rows)[1] if field and field.domain is domain else None


def rank(first: Domain, second: Domain, domain: Domain, matrix: Value) -> int | None:
    """Over an integral domain it is the rank over the field of fractions."""
    if not (field := field_of_fractions(domain)):
        return None
    rows = _rows(first, second, matrix)
    if rows and rows[0] and field.are_rational(x for row in rows for x in row):
        return int(_exact(rows).rank())
    return field.eliminate(rows)[0]


def ring_inverse(domain: Domain, value: Value) -> Value:
    """`Ring.inverse` in ℕ and ℤ, which is 0 except at a unit."""
    if domain not in (numbers(NAT), numbers(INT)):
        return None
    return value if value == 1 or value == -1 else 0
