"""Decorators that turn Python functions into theorems, definitions and types."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from checker.library.constants import Constant
from checker.library.notation import Expr, term_of
from checker.logic.build import expect, prim
from checker.logic.definitions import Constructor, Definition, Inductive, Location
from checker.logic.errors import IllTyped
from checker.logic.statement import Declaration, Statement
from checker.logic.terms import TRUE, Op
from checker.logic.types import PROP
from checker.spec.context import Context, DataContext, StructureContext, proposition
from checker.spec.data import DataType
from checker.spec.recursion import defined, is_in_block

Spec = Declaration
SpecFunction = Callable[[Context], Expr]

_collected: ContextVar[list[Spec] | None] = ContextVar("collected", default=None)


@contextmanager
def collecting() -> Iterator[list[Spec]]:
    """Collect every theorem made in the block, so that none is lost to a reused Python name."""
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
    site. `missing_imports` are modules that were not found when the Lean was read.
    """

    name: str = ""
    namespace: str = ""
    documentation: str = ""
    missing_imports: Sequence[str] = ()

    def __post_init__(self) -> None:
        if isinstance(self.missing_imports, str):
            raise IllTyped('missing_imports takes a list of names, as in ["MyProject.Basic"]')

    def theorem(
        self, name: str, *, literature: Sequence[str] = (), ignore: str = ""
    ) -> Callable[[SpecFunction], Spec]:
        """The function asks its context for the binders, and returns the conclusion.

        `ignore` is the reason why its verdict is to fail nothing, as in an ignore comment.
        """
        full_name = self._full(name)
        if not isinstance(ignore, str):
            raise IllTyped('ignore takes the reason, as in ignore="false on purpose"')

        def make(function: SpecFunction) -> Spec:
            if is_in_block():
                raise IllTyped(f"the theorem {full_name} belongs after the `with recursive()`")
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
                missing_imports=tuple(map(str, self.missing_imports)),
                ignored=ignore.strip(),
            )
            if (specs := _collected.get()) is not None:
                specs.append(spec)
            return spec

        return make

    def definition(
        self, name: str, *, inductive: bool = False
    ) -> Callable[[SpecFunction], Constant]:
        """The function asks its context for the parameters, and returns the body.

        With `inductive`, it is the least predicate that equals its body.
        """
        full_name = self._full(name)

        def declare(function: SpecFunction) -> Constant:
            given = Context()

            def make() -> Definition:
                body = term_of(_returned(function, given), given.result)
                expect(body, PROP if inductive else given.result or body.type, "the body")
                Statement.of(given.binders, prim(Op.EQ, body, body))  # checks the scopes
                return Definition(
                    full_name,
                    tuple(given.binders),
                    body,
                    description=_description(function),
                    location=_location(function),
                    is_inductive=inductive,
                )

            return _Defined(defined(full_name, given, make))

        return declare

    def inductive(self, name: str) -> Callable[[Callable[[DataContext], None]], DataType]:
        """The function asks its context for the parameters, and gives it the constructors."""
        full_name = self._full(name)
        return lambda function: _data_type(full_name, function, DataContext())

    def structure(
        self, name: str, *, constructor: str = "mk"
    ) -> Callable[[Callable[[StructureContext], None]], DataType]:
        """The function asks its context for the parameters and the fields."""
        full_name = self._full(name)
        return lambda function: _data_type(full_name, function, StructureContext(constructor))

    def _full(self, name: str) -> str:
        if not isinstance(name, str) or not name:
            raise IllTyped('the decorator takes the Lean name, as in @theorem("add_comm")')
        return name if "." in name or not self.namespace else f"{self.namespace}.{name}"


class _Defined(Constant):
    """A constant that does not cache its definition, as a recursive one is a stand-in at first."""

    @property
    def definition(self) -> Definition:
        return self._make()


def _data_type(name: str, function: Callable[[Any], None], given: DataContext) -> DataType:
    from checker.lean.elaborate.library import distinct_name

    name = distinct_name(name)

    def make() -> Inductive:
        function(given)
        if len(given.binders) > len(given.variables):
            raise IllTyped(
                f"the parameters of {name} take no assumption: "
                "a condition on fields is `given.require(…)`, or its constructor's `assume`"
            )
        for each in given.alternatives.values():
            Statement.of((*given.binders, *each.binders), TRUE)  # checks the scopes
        return Inductive(
            name,
            given.variables,
            tuple(Constructor(own, tuple(c.binders)) for own, c in given.alternatives.items()),
            description=_description(function),
            location=_location(function),
            is_structure=isinstance(given, StructureContext),
        )

    return DataType(defined(name, given, make))


def _returned(function: SpecFunction, given: Context) -> Expr:
    value = function(given)
    if value is None:
        raise IllTyped(f"{function.__name__} returns nothing: is a `return` missing?")
    return value


def _location(function: Callable[..., Any]) -> Location:
    return Location(function.__code__.co_filename, function.__code__.co_firstlineno)


def _description(function: Callable[..., Any]) -> str:
    return " ".join((function.__doc__ or "").split())


theorem, definition = Module().theorem, Module().definition
inductive, structure = Module().inductive, Module().structure
