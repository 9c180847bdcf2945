"""How a constant or a type is declared, and how Python code applies one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, SupportsIndex, cast

from checker.library.notation import Body, Expr, Operand, fun, function_of, parameter_names, term_of
from checker.library.registry import CONSTANTS, TYPES, lookup
from checker.logic import build
from checker.logic.binding import bind, fresh, parts, substitute, walk
from checker.logic.data import construct
from checker.logic.definitions import (
    Binder,
    Constructor,
    Definition,
    Hypothesis,
    Inductive,
    Origin,
    TypeConstant,
    TypeDefinition,
    Variable,
)
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import join
from checker.logic.node import Node
from checker.logic.offsets import offset, plus
from checker.logic.recursion import Cycle, function_stand_in, type_stand_in
from checker.logic.statement import definition_roots
from checker.logic.terms import TRUE, Binding, Lit, Op, Prim, Term, Unread, Var
from checker.logic.types import (
    PROP,
    REAL,
    Handle,
    Named,
    Type,
    TypeVar,
    a_type,
    signature,
    type_name,
)


class Constant:
    """A definition that Python code calls with its explicit arguments, proofs left out.

    Implicit arguments are inferred, or given by name. With too few arguments it is a function.
    """

    def __init__(self, make: Callable[[], Definition]) -> None:
        self._make = make

    @cached_property
    def definition(self) -> Definition:
        return self._make()

    @cached_property
    def slots(self) -> list[Var | TypeVar]:
        binders = self.definition.binders
        return [
            binder.var for binder in binders if isinstance(binder, Variable) and binder.explicit
        ]

    def __call__(self, /, *arguments: Operand, **named: Operand) -> Expr:
        definition = self.definition
        values: dict[Node, Node] = {}
        given = list(zip(self.slots, arguments, strict=False))
        given += [(var, named.pop(var.name)) for var in definition.variables if var.name in named]
        if named:
            raise IllTyped(f"{definition.name} has no parameter {', '.join(named)}")
        # Terms and types come first, as they tell the types of plain numbers and lambdas.
        while given:
            ranks = [_readiness(*each, values) for each in given]
            var, argument = given.pop(ranks.index(min(ranks)))
            values[var] = _argument(var, argument, values)
        if further := arguments[len(self.slots) :]:
            for domain, argument in zip(signature(definition.type)[0], further, strict=False):
                if isinstance(argument, Expr):
                    read_off(domain, argument.type, values)
        missing = [var for var in self.slots[len(arguments) :] if isinstance(var, Var)]
        for var in missing:
            values.setdefault(var, fresh(var.name, substitute(var.type, values)))
        if unknown := [var.name for var in definition.variables if var not in values]:
            raise IllTyped(
                f"cannot tell {unknown[0]} of {definition.name} from the arguments: "
                f"check their types, or pass `{unknown[0]}=…`"
            )
        term = self._at(*(values[var] for var in definition.variables))
        for var in reversed(missing):
            if isinstance(stand_in := values[var], Var) and stand_in.level < 0:
                term = bind(Binding.LAMBDA, stand_in, term)
        return Expr(term)(*further)

    def at(self, *arguments: Operand) -> Expr:
        """Lean's `@f`: it takes the implicit arguments too."""
        return Expr(build.call(self.definition, *arguments_of(self.definition, arguments)))

    def _at(self, *args: Node) -> Term:
        return build.call(self.definition, *args)

    def on(self, subject: Expr) -> Any:
        """Dot notation: the subject fills the first parameter of its type."""
        kinds = [type_name(var.type) if isinstance(var, Var) else "" for var in self.slots]
        at = kinds.index(type_name(subject.type)) if type_name(subject.type) in kinds else 0
        if len(self.slots) == 1:
            return self(subject)
        return lambda *others, **named: self(*others[:at], subject, *others[at:], **named)


class Narrowed(Constant):
    """A constant with one of its type parameters filled in, so that it types plain numbers and
    Python sets. The type may mention that parameter, which is then its own: `Set α` for `α`."""

    def __init__(self, general: Constant, parameter: TypeVar, type_: Type) -> None:
        def make() -> Definition:
            whole = general.definition
            args = [substitute(var, {parameter: type_}) for var in whole.variables]
            binders = tuple(
                Variable(arg, explicit=var in general.slots)
                for var, filled in zip(whole.variables, args, strict=True)
                for arg in ([filled] if var != parameter else type_.free)
                if isinstance(arg, Var | TypeVar)
            )
            return Definition(whole.name, binders, build.call(whole, *args))

        super().__init__(make)
        self._general = general

    def at(self, *arguments: Operand) -> Expr:
        return self._general.at(*arguments)

    def _at(self, *args: Node) -> Term:
        super()._at(*args)  # checks their types
        return substitute(self.definition.body, self.definition.at(args))


def arguments_of(
    definition: Definition | TypeConstant, arguments: Sequence[Operand]
) -> tuple[Node, ...]:
    """The arguments of a call, given one Python value for each variable of the definition."""
    if len(arguments) != len(definition.variables):
        expected = ", ".join(var.name for var in definition.variables)
        raise IllTyped(f"{definition.name} takes ({expected}), got {arguments!r}")
    values: dict[Node, Node] = {}
    for var, argument in zip(definition.variables, arguments, strict=True):
        values[var] = _argument(var, argument, values)
    return tuple(values[var] for var in definition.variables)


def _readiness(var: Var | TypeVar, value: Operand, values: dict[Node, Node]) -> int:
    """Arguments are converted in this order: those whose types are known come first."""
    if isinstance(var, TypeVar) or isinstance(value, Expr):
        return 0
    if callable(value):
        return 1 if all(each.free <= values.keys() for each in _domains(var, value)) else 3
    return 1 if var.type.free <= values.keys() else 2


def _domains(var: Var, function: Body) -> tuple[Type, ...]:
    return signature(var.type)[0][: len(parameter_names(function))]


def _argument(var: Var | TypeVar, value: Operand, values: dict[Node, Node]) -> Node:
    if isinstance(var, TypeVar):
        if not isinstance(value, Type | Handle):
            raise IllTyped(f"expected a type for {var.name}, got {value!r}")
        return a_type(value)
    expected = substitute(var.type, values)
    if isinstance(value, Expr) or var.type.free <= values.keys():
        term = term_of(value, expected)
    elif callable(value) and _readiness(var, value, values) == 1 and _domains(var, value):
        term = function_of([substitute(each, values) for each in _domains(var, value)], value)
    elif isinstance(value, set | list) and value and isinstance(var.type, Named):
        element = term_of(next(iter(value))).type
        term = term_of(value, Named(var.type.definition, (element,)))
    else:
        term = term_of(value)
    read_off(var.type, term.type, values)
    return term


def read_off(pattern: Node, actual: Node, values: dict[Node, Node]) -> None:
    """Match a pattern, and record its variables' values. `build.call` reports a mismatch."""
    match pattern, actual:
        case Var() | TypeVar(), _:
            values.setdefault(pattern, actual)
        case Prim(Op.ADD, (rest, Lit(int(step)))), Term() if offset(actual)[1] >= step:
            base, total = offset(actual)
            read_off(rest, plus(base, total - step), values)
        case _ if type(pattern) is type(actual):
            for inner, other in zip(parts(pattern), parts(actual), strict=False):
                if isinstance(inner, Type) == isinstance(other, Type):
                    read_off(inner, other, values)


@frozen
class Needs:
    """A proof or instance parameter. The lambda names the parameters that it is about."""

    prop: Body
    instance: bool = False


def proof(prop: Body = lambda: Expr(TRUE)) -> Needs:
    return Needs(prop)


def instance(prop: Body) -> Needs:
    return Needs(prop, instance=True)


@frozen
class Explicit:
    """A type that is an explicit parameter. It is no parameter of the Python function."""

    type: TypeVar


Parameter = Type | Needs | Explicit


@dataclass(frozen=True, eq=False, repr=False)
class LibraryDefinition(Definition):
    # The body is right at ℕ too, if a `∑` over all of ℕ is read as Mathlib's `∑'`.
    on_naturals: bool = False
    # The body is right at every type. Its `finite` only says that the solvers' types are finite.
    at_any_type: bool = False
    # It is about limits, and `engines/evaluate/analysis` has code for it.
    is_analytic: bool = False

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return lookup, (self.name,)


@dataclass(frozen=True, eq=False, repr=False)
class Primitive(LibraryDefinition):
    """A function that no term defines. The evaluator has native code for it or encloses its values
    in balls, and the prover takes it for an unknown function of which the facts hold."""

    ball: str = ""  # the function of FLINT's `arb` that encloses it
    facts: Callable[[], Term] = lambda: TRUE


def is_analytic(definition: Definition | TypeConstant) -> bool:
    return isinstance(definition, LibraryDefinition) and definition.is_analytic


def is_known_to_end(definition: Definition) -> bool:
    """Whether a recursion is one of `define_recursive`, which needs no check that it ends."""
    return isinstance(definition, LibraryDefinition)


def is_known_on_naturals(definition: Definition | TypeConstant) -> bool:
    """Whether search may put ℕ for the types that a constant otherwise needs to be finite."""
    return isinstance(definition, LibraryDefinition) and definition.on_naturals


def is_known_at_any_type(definition: Definition | TypeConstant) -> bool:
    return isinstance(definition, LibraryDefinition) and definition.at_any_type


def define(
    name: str,
    *parameters: Parameter,
    aliases: Iterable[str] = (),
    coarse: Body | None = None,
    **traits: Any,
) -> Callable[[Body], Constant]:
    """Declare a constant by its explicit parameters, in Lean's order; the rest are implicit.

    The decorated function takes the value parameters and gives the body. `traits` are the
    remaining fields of `Definition`, and those of `LibraryDefinition`.
    """

    def declare(body: Body) -> Constant:
        def make() -> Definition:
            types = [parameter for parameter in parameters if isinstance(parameter, Type)]
            variables = [Var(*pair) for pair in zip(parameter_names(body), types, strict=True)]
            arguments = [Expr(var) for var in variables]
            term = term_of(body(*arguments))
            return LibraryDefinition(
                name,
                _binders(parameters, variables, term),
                term,
                Origin.LIBRARY,
                coarse=term_of(coarse(*arguments)) if coarse else None,
                **traits,
            )

        constant = Constant(make)
        for known_as in (name, *aliases):
            CONSTANTS[known_as] = constant
        return constant

    return declare


def define_recursive(name: str, *parameters: Type, result: Type) -> Callable[[Body], Constant]:
    """As `define`, but the function first takes the constant itself. The recursion must end."""

    def declare(body: Body) -> Constant:
        def make() -> Definition:
            variables = [
                Var(*pair) for pair in zip(parameter_names(body)[1:], parameters, strict=True)
            ]
            binders = _binders(parameters, variables, TRUE)
            itself = Constant(lambda: function_stand_in(name, binders, result))
            term = term_of(body(itself, *map(Expr, variables)), result)
            return cast(
                Definition,
                Cycle(LibraryDefinition(name, binders, term, Origin.LIBRARY)).member(name),
            )

        CONSTANTS[name] = Constant(make)
        return CONSTANTS[name]

    return declare


def define_primitive(
    name: str, *parameters: Type, result: Type = REAL, **traits: Any
) -> Callable[[Body], Constant]:
    """Declare a function, of reals unless its parameters are given. The decorated one states facts
    of it, which must hold at all arguments."""

    def declare(facts: Body) -> Constant:
        names = parameter_names(facts)
        variables = [
            Var(*pair) for pair in zip(names, parameters or [REAL] * len(names), strict=True)
        ]

        def closed() -> Term:
            formula = term_of(facts(*map(Expr, variables)))
            for var in reversed(variables):
                formula = bind(Binding.FORALL, var, formula)
            return formula

        body = Unread(f"the solvers know only some facts of {name}", name, result)
        binders = tuple(map(Variable, variables))
        CONSTANTS[name] = Constant(
            partial(Primitive, name, binders, body, Origin.LIBRARY, facts=closed, **traits)
        )
        return CONSTANTS[name]

    return declare


def define_analytic(
    name: str,
    *explicit: Explicit,
    result: Type = PROP,
    aliases: Iterable[str] = (),
    protected: bool = False,
    **parameters: Type,
) -> Constant:
    """Declare a constant that has no body, and that the evaluator decides on explicit functions.
    The solvers take it for an unknown function."""

    def make() -> Definition:
        variables = [Var(*pair) for pair in parameters.items()]
        body = Unread(
            f"{name} is modelled on the real numbers and their subtypes only", name, result
        )
        binders = _binders((*explicit, *parameters.values()), variables, body)
        return LibraryDefinition(
            name, binders, body, Origin.LIBRARY, protected=protected, is_analytic=True
        )

    CONSTANTS.update(dict.fromkeys((name, *aliases), Constant(make)))
    return CONSTANTS[name]


def _binders(
    parameters: tuple[Parameter, ...], variables: list[Var], body: Term
) -> tuple[Binder, ...]:
    by_name = {var.name: Expr(var) for var in variables}
    remaining = iter(variables)
    written: list[Binder] = []
    for parameter in parameters:
        if isinstance(parameter, Needs):
            prop = parameter.prop(*(by_name[name] for name in parameter_names(parameter.prop)))
            is_instance = parameter.instance
            written.append(Hypothesis("", term_of(prop), is_instance, explicit=not is_instance))
        else:
            written.append(
                Variable(parameter.type if isinstance(parameter, Explicit) else next(remaining))
            )
    explicit = {binder.var for binder in written if isinstance(binder, Variable)}
    implicit = [
        node
        for node in walk(*variables, body)
        if (isinstance(node, TypeVar) or (isinstance(node, Var) and not node.level))
        and node not in explicit
    ]
    return (*(Variable(var, explicit=False) for var in implicit), *written)


class TypeFormer:
    """A type definition that Python code applies to arguments, as in `Set(α)`."""

    def __init__(self, definition: TypeConstant) -> None:
        self.definition = definition

    def __call__(self, *arguments: Operand) -> Named:
        return Named(self.definition, arguments_of(self.definition, arguments))


def define_type(
    name: str,
    variables: tuple[Var | TypeVar, ...],
    carrier: Type,
    invariant: Body | None = None,
    **traits: Any,
) -> TypeFormer:
    """Declare a type. `traits` are the remaining fields of `TypeDefinition`."""
    predicate = fun(carrier, invariant).term if invariant else None
    former = TypeFormer(
        TypeDefinition(name, variables, carrier, predicate, Origin.LIBRARY, **traits)
    )
    TYPES[name] = former
    return former


def define_inductive(
    name: str,
    variables: tuple[TypeVar, ...],
    constructors: Callable[[Type], dict[str, dict[str, Type]]],
) -> TypeFormer:
    """Declare a type and its constructors. Given the type itself, the function names the fields."""
    itself = Named(type_stand_in(name, variables), variables)
    made = tuple(
        Constructor(each, tuple(Variable(Var(*field)) for field in fields.items()))
        for each, fields in constructors(itself).items()
    )
    definition = Inductive(name, variables, made, Origin.LIBRARY)
    if itself in walk(*definition_roots(definition)):
        definition = Cycle(definition).member(name)
    TYPES[name] = former = TypeFormer(definition)
    hidden = tuple(Variable(var, explicit=False) for var in variables)
    for each in definition.constructors:
        body = construct(former(*variables), each.name, *each.fields)
        full_name, binders = join(name, each.name), (*hidden, *each.binders)
        CONSTANTS[full_name] = Constant(
            partial(LibraryDefinition, full_name, binders, body, Origin.LIBRARY)
        )
    return former
