"""The binders of one spec, collected in the order in which its function asks for them."""

import re
from typing import overload

from checker.library.constants import Constant
from checker.library.notation import Expr, term_of
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.errors import IllTyped
from checker.logic.terms import Term, Var
from checker.logic.types import PROP, Handle, Type, TypeVar, a_type

_NAME = re.compile(r"(?:«[^»]*»|\S)+")


class Context:
    """The `given` of a spec. Each call adds binders, and returns the variables among them."""

    def __init__(self) -> None:
        self.binders: list[Binder] = []
        self.result: Type | None = None
        self._names: set[str] = set()

    @property
    def variables(self) -> tuple[Var | TypeVar, ...]:
        return tuple(binder.var for binder in self.binders if isinstance(binder, Variable))

    def type(self, name: str, *classes: Constant, explicit: bool = False) -> TypeVar:
        """An arbitrary type, with instance assumptions such as `Fintype`."""
        type_ = TypeVar(self._new(name))
        self.binders.append(Variable(type_, explicit))
        self.instance(*(class_(type_) for class_ in classes))
        return type_

    def var(
        self,
        name: str,
        type_: Type | Handle,
        *classes: Constant,
        implicit: bool = False,
        instance: bool = False,
    ) -> Expr:
        """An arbitrary value, with instance assumptions such as `IsFiniteMeasure`.

        With `instance`, it is one that Lean finds by itself, such as that of `[BEq α]`.
        """
        if not isinstance(type_, Type | Handle):
            raise IllTyped(
                f"the type of {name} must be one such as Real or α >> Nat, not {type_!r}"
            )
        var = Var(self._new(name), a_type(type_))
        self.binders.append(Variable(var, explicit=not (implicit or instance), instance=instance))
        self.instance(*(class_(Expr(var)) for class_ in classes))
        return Expr(var)

    def vars(self, names: str, type_: Type | Handle, *, implicit: bool = False) -> list[Expr]:
        """Several values of one type, named with spaces between."""
        return [self.var(name, type_, implicit=implicit) for name in _NAME.findall(names)]

    @overload
    def assume(self, name: Expr, /, *, used: bool = False) -> None: ...

    @overload
    def assume(self, name: str, prop: Expr, *, used: bool = False) -> None: ...

    def assume(self, name: str | Expr, prop: Expr | None = None, *, used: bool = False) -> None:
        """A hypothesis, with or without a name. It is `used` if a later term needs its proof."""
        label, claim = (
            ("", name) if isinstance(name, Expr) and prop is None else (self._new(name), prop)
        )
        term = proposition(claim, label or "a hypothesis")
        self.binders.append(Hypothesis(label, term, structural=used))

    def instance(self, *props: Expr) -> None:
        """Instance assumptions, such as `Nonempty(α)`."""
        for prop in props:
            self.binders.append(Hypothesis("", proposition(prop, "an instance"), instance=True))

    def returns(self, type_: Type | Handle) -> None:
        """The type of a definition's body. A recursive one says it before it calls itself."""
        self.result = a_type(type_)

    def _new(self, name: object) -> str:
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise IllTyped(f'a binder needs a name with no spaces, such as "hx", not {name!r}')
        if name in self._names:
            raise IllTyped(f"the name {name} is used twice")
        self._names.add(name)
        return name


class DataContext(Context):
    """Its own binders are the parameters of a type. Each constructor has a context of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.alternatives: dict[str, Context] = {}

    def constructor(self, name: str, /, **fields: Type | Handle) -> Context:
        """Add a constructor. Further fields, and conditions on them, can be added to the result."""
        if not isinstance(name, str) or not _NAME.fullmatch(name) or name in self.alternatives:
            raise IllTyped(f"a constructor needs a name of its own, not {name!r}")
        self.alternatives[name] = own = Context()
        for field, type_ in fields.items():
            own.var(field, type_)
        return own

    def constructors(self, names: str) -> None:
        """Add several constructors with no fields, named with spaces between."""
        for name in _NAME.findall(names):
            self.constructor(name)


class StructureContext(DataContext):
    """The context of a type with one constructor, which `field` and `require` add to."""

    def __init__(self, constructor: str) -> None:
        super().__init__()
        only = self.constructor(constructor)
        self.field = only.var
        self.require = only.assume


def proposition(value: object, role: str) -> Term:
    term = term_of(value)
    if term.type != PROP:
        raise IllTyped(f"{role} must be a proposition, but `{term}` is in {term.type}")
    return term
