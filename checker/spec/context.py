"""The binders of one spec, collected in the order in which its function asks for them."""

from checker.library.constants import Constant
from checker.library.notation import Expr, term_of
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.errors import IllTyped
from checker.logic.terms import Term, Var
from checker.logic.types import PROP, Type, TypeVar


class Context:
    def __init__(self) -> None:
        self.binders: list[Binder] = []
        self._names: set[str] = set()

    def type(self, name: str, *classes: Constant) -> TypeVar:
        """An arbitrary type, with instance assumptions such as `Fintype`."""
        type_ = TypeVar(self._new(name))
        self.binders.append(Variable(type_, explicit=False))
        self.instance(*(class_(type_) for class_ in classes))
        return type_

    def var(self, name: str, type_: Type, *classes: Constant, implicit: bool = False) -> Expr:
        """An arbitrary value, with instance assumptions such as `IsFiniteMeasure`."""
        if not isinstance(type_, Type):
            raise IllTyped(
                f"the type of {name} must be one such as Real or α >> Nat, not {type_!r}"
            )
        var = Var(self._new(name), type_)
        self.binders.append(Variable(var, explicit=not implicit))
        self.instance(*(class_(Expr(var)) for class_ in classes))
        return Expr(var)

    def vars(self, names: str, type_: Type, *, implicit: bool = False) -> list[Expr]:
        """Several values of one type, named with spaces between."""
        return [self.var(name, type_, implicit=implicit) for name in names.split()]

    def assume(self, name: str, prop: Expr) -> None:
        self.binders.append(Hypothesis(self._new(name), proposition(prop, name)))

    def instance(self, *props: Expr) -> None:
        """Instance assumptions, such as `Nonempty(α)`."""
        for prop in props:
            self.binders.append(Hypothesis("", proposition(prop, "an instance"), instance=True))

    def _new(self, name: str) -> str:
        if not isinstance(name, str) or name.split() != [name]:
            raise IllTyped(f'a binder needs a name with no spaces, such as "hx", not {name!r}')
        if name in self._names:
            raise IllTyped(f"the name {name} is used twice")
        self._names.add(name)
        return name


def proposition(value: Expr, role: str) -> Term:
    term = term_of(value)
    if term.type != PROP:
        raise IllTyped(f"{role} must be a proposition, but `{term}` is in {term.type}")
    return term
