"""Decorators that turn Python functions into theorems and definitions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from checker.library.constants import Constant
from checker.library.notation import Expr, term_of
from checker.logic.definitions import Definition, Location
from checker.logic.errors import IllTyped
from checker.logic.statement import Declaration, Statement
from checker.spec.context import Context, proposition

Spec = Declaration
SpecFunction = Callable[[Context], Expr]

_collected: ContextVar[list[Spec] | None] = ContextVar("collected", default=None)


@contextmanager
def collecting() -> Iterator[list[Spec]]:
    """Every theorem made meanwhile, so that none is lost to a reused Python name."""
    specs: list[Spec] = []
    token = _collected.set(specs)
    try:
        yield specs
    finally:
        _collected.reset(token)


@dataclass(frozen=True)
class Module:
    """The Lean module that some specs describe.

    `namespace` goes before each name that has no dot; `documentation` is the root of its doc-gen4
    site.
    """

    name: str = ""
    namespace: str = ""
    documentation: str = ""

    def theorem(
        self, name: str, *, literature: Sequence[str] = ()
    ) -> Callable[[SpecFunction], Spec]:
        """The function asks its context for the binders, and returns the conclusion."""
        full_name = self._full(name)

        def make(function: SpecFunction) -> Spec:
            given = Context()
            conclusion = proposition(_returned(function, given), "the conclusion")
            page = f"{self.documentation.rstrip('/')}/{self.name.replace('.', '/')}.html"
            spec = Spec(
                full_name,
                _location(function),
                Statement.of(given.binders, conclusion),
                description=_description(function),
                module=self.name,
                is_spec=True,
                literature=tuple(literature),
                documentation_url=f"{page}#{full_name}" if self.documentation else "",
            )
            if (specs := _collected.get()) is not None:
                specs.append(spec)
            return spec

        return make

    def definition(self, name: str) -> Callable[[SpecFunction], Constant]:
        """The function asks its context for the parameters, and returns the body."""
        full_name = self._full(name)

        def make(function: SpecFunction) -> Constant:
            given = Context()
            body = term_of(_returned(function, given))
            Statement.of(given.binders, (Expr(body) == Expr(body)).term)  # checks the scopes
            made = Definition(
                full_name,
                tuple(given.binders),
                body,
                description=_description(function),
                location=_location(function),
            )
            return Constant(lambda: made)

        return make

    def _full(self, name: str) -> str:
        if not isinstance(name, str) or not name:
            raise IllTyped('the decorator takes the Lean name, as in @theorem("add_comm")')
        return name if "." in name or not self.namespace else f"{self.namespace}.{name}"


def _returned(function: SpecFunction, given: Context) -> Expr:
    value = function(given)
    if value is None:
        raise IllTyped(f"{function.__name__} returns nothing: is a `return` missing?")
    return value


def _location(function: SpecFunction) -> Location:
    return Location(function.__code__.co_filename, function.__code__.co_firstlineno)


def _description(function: SpecFunction) -> str:
    return " ".join((function.__doc__ or "").split())


theorem, definition = Module().theorem, Module().definition
