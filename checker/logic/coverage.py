"""Checks that a `match` is exhaustive. Lean does that for its own, but a spec needs it done."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from checker.logic.definitions import Inductive
from checker.logic.offsets import offset, plus
from checker.logic.terms import Call, Construct, Lit, Op, Prim, Term
from checker.logic.types import NAT, Fin, Named, Prod, Type, type_name

Row = tuple[Term | None, ...]  # None fits anything
Split = Callable[[Term], Row | None]  # a pattern's parts, if it is of one shape


def covers(patterns: Sequence[Term], variables: frozenset[Term]) -> bool:
    """Whether every value fits some pattern. `variables` are the patterns' own, which fit anything.

    This is the usual algorithm on a matrix of patterns: split the first column by each shape of
    value, and require the rows that remain to be exhaustive. It may say no where Lean says yes, as
    when a field's type is empty.
    """

    def all_fit(rows: list[Row]) -> bool:
        if not rows or any(all(p is None or p in variables for p in row) for row in rows):
            return bool(rows)
        heads = [None if row[0] in variables else row[0] for row in rows]
        shown = next(filter(None, heads), None)
        for count, split in _shapes(shown.type, len(rows)) if shown else [(0, lambda _: None)]:
            parts = [split(head) if head else (None,) * count for head in heads]
            if not all_fit(
                [(*p, *row[1:]) for p, row in zip(parts, rows, strict=True) if p is not None]
            ):
                return False
        return True

    return all_fit([(pattern,) for pattern in patterns])


def _shapes(type_: Type, most: int) -> Iterator[tuple[int, Split]]:
    """Every shape that a value can have, with its number of parts."""
    match type_:
        case Prod():
            yield 2, lambda p: p.args if isinstance(p, Prim) and p.op is Op.PAIR else None
        case Named(Inductive() as definition):
            for each in definition.constructors:
                yield len(each.fields), partial(_fields, each.name)
        case Named() if type_name(type_) == "Bool":
            for name in ("Bool.true", "Bool.false"):
                yield 0, partial(_constant, name)
        case Fin(Lit(int(size))) if size <= most:
            for value in range(size):
                yield 0, partial(_numeral, value, size)
        case _ if type_ == NAT:
            yield 0, lambda p: () if p == Lit(0, NAT) else None
            yield 1, _predecessor
        case _:
            yield (
                1,
                lambda p: p.args if isinstance(p, Prim) and p.op in (Op.WRAP, Op.FIN_MK) else None,
            )


def _fields(name: str, pattern: Term) -> Row | None:
    return pattern.args if isinstance(pattern, Construct) and pattern.constructor == name else None


def _constant(name: str, pattern: Term) -> Row | None:
    return () if isinstance(pattern, Call) and pattern.definition.name == name else None


def _numeral(value: int, size: int, pattern: Term) -> Row | None:
    return () if isinstance(pattern, Lit) and pattern.value % size == value else None


def _predecessor(pattern: Term) -> Row | None:
    base, step = offset(pattern)
    return (plus(base, step - 1),) if step else None
