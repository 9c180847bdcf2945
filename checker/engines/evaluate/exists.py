"""Decides whether some value of a type passes a test.

A small type is enumerated, a number type is swept (`sweep`), and any other is split lazily into
cases (`narrowing`). Where those fail, `boxes` may still leave finitely many values to try.

True needs one witness, so any guess may supply it. False needs a method that covers the whole type.
Sample points of an undecided piece therefore never give False.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from flint import fmpq

from checker.engines.evaluate.boxes import Endless, fails_far_out, listing
from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.scalars import Numbers, numbers
from checker.engines.evaluate.limits import NotPolynomial, NotRead, Undecided, running
from checker.engines.evaluate.narrowing import narrowed
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.sweep import Piece, Test, attempt, far_out, pieces
from checker.engines.evaluate.unknowns import NeedsCase, some
from checker.logic.types import INTEGRAL, NNREAL, REAL, Type

FEW = 2000  # a larger type is narrowed before it is listed
_BY_FORMULAS = (*INTEGRAL, REAL, NNREAL)
_FRACTIONS = (fmpq(1, 2), fmpq(1, 4), fmpq(3, 4), fmpq(1, 100), fmpq(99, 100))
_OFFSETS = (1, 2, fmpq(1, 2), 3, 4, 10, fmpq(1, 10), 1000)


def has_witness(domain: Domain, test: Test, likely: Iterable[Value] = ()) -> bool:
    """`likely` are guesses at a witness, which are tried last on a number type."""
    meter, whole = running(), domain.whole
    if isinstance(whole, Numbers):
        is_witness = test if whole is domain else lambda x: domain.admits(x) and test(x)
        return swept(whole.type, is_witness, likely)
    if not is_small(domain, FEW) and not (whole.is_natural and is_small(domain)):
        try:
            with meter.nested() as reach:
                if domain.size() is not None and _has_patterned_witness(domain, test, reach):
                    return True
                return narrowed(domain, test, _allowance(reach))
        except Undecided as doubt:
            if not domain.is_recursive and (found := in_boxes(domain, test, doubt)) is not None:
                return found
            if not is_small(domain) and not whole.is_natural:
                raise
    return some(test, meter.paying(domain.values(), 2))


def _has_patterned_witness(domain: Domain, test: Test, reach: int) -> bool:
    """Try the domain's `patterns`, a few regular values of a large finite type."""
    with suppress(Undecided):
        values = running().within(domain.patterns(), _allowance(reach))
        return some(lambda value: test(value) and domain.contains(value), values)
    return False


def in_boxes(domain: Domain, test: Test, doubt: Undecided) -> bool | None:
    """Try boxes, after another method has raised `doubt`. None if they do not decide it either.

    They are not tried if the doubt is about an outer hole or an unread definition, which would stop
    them too.
    """
    if not isinstance(doubt, NeedsCase | NotRead):
        try:
            with listing(domain, test, 2 * _allowance(running().reach)) as found:
                return any(True for _ in found.some_members())
        except Undecided as undecided:
            return True if isinstance(undecided, Endless) else None
    return None


def _allowance(reach: int) -> int:
    return 3000 + 200 * reach


def swept(type_: Type, test: Test, likely: Iterable[Value] = ()) -> bool:
    """Whether some number passes the test."""
    meter = running()
    with meter.nested() as reach:
        unsettled = []
        for piece in pieces(type_, test, meter, classes=reach):
            if piece.truth is True:
                return True
            if isinstance(piece.truth, NeedsCase):
                raise piece.truth
            if isinstance(piece.truth, Undecided):
                unsettled.append((piece, piece.truth))
        if unsettled and type_ in INTEGRAL and attempt(test, far_out(meter)) is True:
            return True
        if type_ in _BY_FORMULAS and any(isinstance(why, NotPolynomial) for _, why in unsettled):
            from checker.engines.evaluate.analysis import pieces as formulas

            with suppress(Undecided):
                return formulas.has_witness(type_, test)
        doubt = None
        for piece, undecided in unsettled:
            is_listed = type_ in INTEGRAL and type(piece.length) is int
            points: Iterable[Value]
            if is_listed:
                points = map(piece.at, range(piece.length))
            else:
                points = meter.within(samples(type_, piece, reach), _allowance(reach))
            truth = attempt(partial(some, test, doubt=None if is_listed else undecided), points)
            if truth is True:
                return True
            doubt = doubt or truth or None
        if doubt and type_ in INTEGRAL and fails_far_out(type_, test):
            found = in_boxes(numbers(type_), test, doubt)
            if found is not None:
                return found
        return doubt is not None and some(test, likely, doubt)


def samples(type_: Type, piece: Piece, reach: int) -> Iterable[Value]:
    """Some values of the type, in or near a piece."""
    if type_ in INTEGRAL:
        return map(piece.at, range(reach))
    if piece.length is INFINITY:
        return map(piece.at, _OFFSETS) if _is_plain(piece.start) else ()
    if _is_plain(piece.start) and _is_plain(piece.length) and piece.length:
        return (piece.at(piece.length * fraction) for fraction in _FRACTIONS)
    return ()


def _is_plain(value: Value) -> bool:
    return type(value) in (int, fmpq)
