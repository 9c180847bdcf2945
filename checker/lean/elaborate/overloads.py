"""Choosing among the meanings of an overloaded name or notation.

Lean elaborates each, and wants exactly one to succeed. The file compiles, so a meaning that
certainly succeeds is the one. A meaning that merely has not failed yet is the one only if every
other certainly fails: that we cannot read another shows nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate.coercions import coerce
from checker.lean.elaborate.values import SORT, Meaning, Value
from checker.lean.errors import MISMATCH, Doubt, Unreadable
from checker.lean.syntax import tree
from checker.lean.syntax.notation import CORE_SYMBOLS
from checker.logic.frozen import frozen
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_CERTAIN_FAILURES = (MISMATCH, "not a function", "operation on this type")
_INTERVALS = ("Icc", "Ico", "Ioc", "Ioo", "Iic", "Iio", "Ici", "Ioi", "uIcc")
_Key = tuple[int, int, Type | None]  # a term, the variables in scope, and the expected type


@frozen
class Overload:
    name: str
    elaborate: Callable[[], Meaning]
    is_present: bool  # it is certainly imported, and so is a candidate in Lean too
    is_own: bool  # the project's, and so read with every instance that it needs


@frozen
class _Attempt:
    error: Unreadable | None
    is_built: bool  # it succeeded to the end, its instances included


class Overloads:
    def __init__(self, e: Elaborator) -> None:
        self.e = e
        # An operand is elaborated for each meaning of what surrounds it. Choosing anew each time
        # would take time exponential in the depth.
        self._decided: dict[_Key, int | Unreadable] = {}
        self._kept: list[object] = []  # keeps alive the objects whose `id`s are in the keys

    def notation(self, syntax: tree.Choice, expected: Type | None) -> Meaning:
        e, first_own = self.e, len(syntax.meanings) - syntax.own
        has_all = syntax.symbol in CORE_SYMBOLS or "Mathlib" in e.environment.imports.standard
        overloads = [
            Overload(
                "the project's" if number >= first_own else "the usual one",
                partial(e.meaning, meaning, expected),
                is_present=has_all or number >= first_own,
                is_own=number >= first_own,
            )
            for number, meaning in enumerate(syntax.meanings)
        ]
        return self.choose(syntax, syntax.symbol, overloads, expected)

    def choose(
        self,
        syntax: tree.Syntax,
        written: str,
        overloads: Sequence[Overload],
        expected: Type | None,
    ) -> Meaning:
        e = self.e
        wanted = None if e.unifier.is_unknown(expected) else e.unifier.resolve(expected or SORT)
        key = id(syntax), id(e.locals), wanted
        if (decided := self._decided.get(key)) is None:
            attempts = [self._attempt(each, expected) for each in overloads]
            decided = _decide(syntax.at, written, overloads, attempts)
            types = (v.meaning.type for v in e.locals.values() if isinstance(v.meaning, Value))
            if all(map(e.unifier.is_complete, types)) or not isinstance(decided, Unreadable):
                self._decided[key] = decided
                self._kept += (syntax, e.locals)
        if isinstance(decided, Unreadable):
            raise decided.with_traceback(None)
        return overloads[decided].elaborate()

    def _attempt(self, overload: Overload, expected: Type | None) -> _Attempt:
        e, is_built = self.e, False
        mark = e.unifier.mark()

        def run() -> None:
            nonlocal is_built
            meaning = overload.elaborate()
            if isinstance(meaning, Value) and expected and expected is not SORT:
                is_free = e.unifier.is_unknown(expected)  # then any type will do
                meaning = meaning if is_free else coerce(e, meaning, expected)
            is_open = e.unifier.has_settled_older(mark)
            # `build` caches its term. So do not build if an older metavariable was assigned, as
            # that assignment is about to be undone.
            error = (
                e.failure_of(meaning.build) if isinstance(meaning, Value) and not is_open else None
            )
            if error and error.blocker != "unknown type":
                raise error
            is_built = not is_open and not error

        outer, e.is_choosing = e.is_choosing, True
        try:
            return _Attempt(e.failure_of(run), is_built)
        finally:
            e.is_choosing = outer


def _decide(
    at: int, written: str, overloads: Sequence[Overload], attempts: list[_Attempt]
) -> int | Unreadable:
    errors = [each.error for each in attempts if each.error]
    unsure = [e for e in errors if isinstance(e, Doubt) or e.blocker not in _CERTAIN_FAILURES]
    fitting = [index for index, each in enumerate(attempts) if not each.error]
    if not fitting:
        return (unsure or errors)[0]
    sure = [i for i in fitting if attempts[i].is_built and overloads[i].is_present]
    present = [index for index in fitting if overloads[index].is_present]
    # `Finset.Icc` needs an instance that we take for granted, and `Set.Icc` needs none. As only one
    # succeeds in Lean, that is the second.
    names = {overloads[index].name: index for index in fitting}
    for interval in _INTERVALS:
        if names.keys() == {f"Set.{interval}", f"Finset.{interval}"}:
            return names[f"Set.{interval}"]
    # If two seem to fit, one fails in Lean: it is not imported, or needs an instance that we took
    # for granted. Neither can be so of the project's own, so that is the one that succeeds.
    own = [index for index in sure if overloads[index].is_own]
    if len(own) == 1:
        return own[0]
    if len(present) == 1 and (sure or not unsure):
        return present[0]
    if len(fitting) == 1 and not unsure:
        return fitting[0]
    if len(fitting) == 1:
        return unsure[0]
    rivals = " or ".join(overloads[index].name for index in fitting)
    return Doubt("ambiguous name", f"`{written}` may be {rivals}", at)
