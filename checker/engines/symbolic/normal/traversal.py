"""Looking inside forms, and the table by which a form is rebuilt from new parts.

The constructors call each other, and substitution calls them all, so each enters itself here.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from checker.engines.symbolic.normal.forms import (
    All,
    App,
    Big,
    Fn,
    FormOp,
    Indicator,
    NormalForm,
    Poly,
    Role,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.work import current, remembered

F = TypeVar("F", bound=Callable[..., Any])
ArgumentPlace = tuple[Symbol | FormOp, int]  # an argument position of a function

_constructors: dict[FormOp, Callable[..., Any]] = {}


def constructor(op: FormOp) -> Callable[[F], F]:
    def enter(function: F) -> F:
        _constructors[op] = function
        return function

    return enter


def make(op: FormOp, *parts: object) -> Any:
    return _constructors[op](*parts)


def local(sort: SymbolSort, *around: NormalForm) -> Symbol:
    """A variable that is free in none of the forms."""
    taken = (s.number for form in around for s in form.free if s.role is Role.LOCAL)
    return Symbol("", sort, Role.LOCAL, max(taken, default=0) + 1)


def witness(name: str, sort: SymbolSort) -> Symbol:
    """A constant that is new to the proof."""
    work = current()
    work.names += 1
    return Symbol(name, sort, Role.WITNESS, work.names)


def bound_numbers(*inside: NormalForm) -> Iterator[int]:
    """Numbers for the variables of a new binder, so that names do not tell equal forms apart."""
    taken = {s.number for form in inside for s in form.free if s.role is Role.BOUND}
    number = max(form.height for form in inside)
    while True:
        number += 1
        if number not in taken:
            yield number


def is_closed(form: NormalForm) -> bool:
    return all(symbol.role < Role.LOCAL for symbol in form.free)


def walk(roots: Iterable[NormalForm], *, binders: bool = False) -> Iterator[NormalForm]:
    """Each distinct form under the roots, once. Binders are entered only on request."""
    seen: set[NormalForm] = set()
    stack = list(roots)[::-1]
    while stack:
        form = stack.pop()
        if form not in seen:
            seen.add(form)
            yield form
            if binders or not isinstance(form, Big | All):
                stack.extend(reversed(form.parts))


@remembered
def arguments(form: NormalForm) -> tuple[tuple[ArgumentPlace, Poly], ...]:
    """What each function is applied to, wherever that mentions no variable bound in the form."""
    found = dict.fromkeys(item for part in form.parts for item in arguments(part))
    match form:
        case App(head, args) | Fn(head, args):
            found |= dict.fromkeys(((head, n), arg) for n, arg in enumerate(args))
        case Big(op, indices):
            found |= dict.fromkeys(((op, 0), index.bound) for index in indices if index.bound)
    return tuple(item for item in found if item[1].free <= form.free)


def conditions(*polys: Poly) -> list[Indicator]:
    """The conditions that are factors of terms."""
    return list(
        {atom: None for poly in polys for atom in poly.atoms if isinstance(atom, Indicator)}
    )
