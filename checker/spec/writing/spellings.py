"""Choosing among the spellings of a term.

One is taken only if the notation, when it is run on it, gives that very term. So an ascription or
an implicit argument appears just where it is needed, and the writer need not repeat how the
notation infers types.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from checker.library.notation import Expr, term_of
from checker.logic.errors import Unsupported
from checker.logic.terms import Term
from checker.logic.types import Type
from checker.spec.writing.code import Binary, Checked, Code, Lambda, Unary

_LONGEST_SHOWN = 60


class Written:
    """The ways to write one term."""

    def __init__(
        self, term: Term, plain: Iterable[Code], full: Iterable[Code], firm: Code | None = None
    ) -> None:
        self._term, self._plain, self._full, self._firm = term, plain, full, firm

    @cached_property
    def loose(self) -> Code:
        """For a place that tells its type. It may be a Python number, string, list or lambda."""
        term = self._term
        return next((c for c in self._plain if gives(c, term, term.type)), None) or self.full

    @property
    def firm(self) -> Code:
        """For a place that tells the types of a lambda's arguments, and not that of its body."""
        return self._firm or self.loose

    @cached_property
    def full(self) -> Code:
        """An `Expr`."""
        for code in self._full:
            if gives(code, self._term):
                return Checked(code, self._term)
        shown = " ".join(repr(self._term).split())
        ending = "…" if len(shown) > _LONGEST_SHOWN else ""
        raise Unsupported(f"a spec has no notation for `{shown[:_LONGEST_SHOWN]}{ending}`")


class WrittenType(Written):
    """A type, which has one spelling."""

    def __init__(self, code: Code) -> None:
        self.loose = self.full = self._firm = code


def gives(code: Code, term: Term, expected: Type | None = None) -> bool:
    """Whether running the code, in a place that expects this type if any, yields exactly the
    term."""
    with suppress(TypeError):  # `IllTyped`, or Python's own for operands that are not terms
        value = code.value({})
        return bool(expected or isinstance(value, Expr)) and term_of(value, expected) == term
    return False


def spellings(operands: Sequence[Written]) -> Iterator[list[Code]]:
    """Ways to write several operands, with more and more of their types made explicit."""
    yield [each.loose for each in operands]
    yield [each.firm for each in operands]
    for index, chosen in enumerate(operands):
        if chosen.full is not chosen.loose:
            yield [each.full if at == index else each.firm for at, each in enumerate(operands)]
    yield [each.full for each in operands]


def operators(symbol: str, operands: Sequence[Written]) -> Iterator[Code]:
    """One operand must be an `Expr`, or Python would do the sum itself."""
    for codes in spellings(operands):
        kinds = set(map(type, codes))
        if Checked in kinds and Lambda not in kinds:
            yield Binary(symbol, *codes) if codes[1:] else Unary(symbol, *codes)
