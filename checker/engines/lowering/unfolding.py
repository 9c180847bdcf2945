"""Unfolds terms by evaluating them to the values of `shapes`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from checker.engines.lowering import folding, operations
from checker.engines.lowering.lifting import Lifted
from checker.engines.lowering.operations import pointwise, relate
from checker.engines.lowering.problem import OwnName
from checker.engines.lowering.shapes import (
    Arrow,
    Pair,
    Shape,
    Subset,
    Value,
    generic,
    invariant,
    is_finite,
    is_inhabited,
    is_redundant,
    is_restricted,
    leaf_types,
    leaves_of,
    presumed_finite,
    type_variables,
)
from checker.library.constants import is_known_on_naturals
from checker.library.mathlib.generics import R
from checker.logic import build
from checker.logic.binding import fin
from checker.logic.build import conjunction, prim
from checker.logic.definitions import Definition, TypeDefinition
from checker.logic.errors import Unhandled, Unsupported, unhandled
from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    NAT,
    RAT,
    REAL,
    Fin,
    Fun,
    Ground,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    ground,
)

MAX_STEPS = 300_000

Scope = Mapping[Any, Any]  # a variable's value, and a type variable's shape

_CONNECTIVES = (Op.AND, Op.OR, Op.IMPLIES, Op.IFF)
_RELATIONS = (Op.EQ, Op.LT, Op.LE)
_COMBINED_BY = {
    Binding.SUM: Op.ADD,
    Binding.PRODUCT: Op.MUL,
    Binding.GREATEST: Op.MAX,
    Binding.LEAST: Op.MIN,
}
_ARITHMETIC = frozenset(
    {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.NEG, Op.INV, Op.MAX, Op.MIN, Op.TOP, Op.BOT}
)


@dataclass(frozen=True)
class Extension:
    """Meanings beyond the engines' common language. Only search may be given such a problem."""

    # A `∑`, `⨆` or `⨅` may range over all of ℕ, with Mathlib's junk value where it diverges.
    series: bool = False
    # The variable that stands for an operation with no laws, by its type and its symbol.
    operations: Mapping[tuple[Type, str], Var] = field(default_factory=dict)


class Unfolding:
    """The lowering of one statement, and what it finds on the way."""

    def __init__(
        self, atoms: dict[TypeVar, Var], written: Collection[Node], extension: Extension
    ) -> None:
        self.atoms, self.written, self.extension = atoms, written, extension
        self.lifted = Lifted()
        self.finite_types: set[TypeVar] = set()
        self.discrete_types: set[TypeVar] = set()
        self.steps = 0

    def value(self, term: Term, scope: Scope) -> Value:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise Unsupported(
                f"unfolding its definitions takes more than the limit of {MAX_STEPS:,} steps",
                "unfolding limit",
            )
        match term:
            case Var():
                return scope[term]
            case Prim():
                return self._primitive(term, scope)
            case Apply():
                return self.value(term.function, scope)(self.value(term.argument, scope))
            case Call():
                return self._call(term, scope)
            case Bind(Binding.LAMBDA, var, body):
                return lambda argument: self.value(body, {**scope, var: argument})
            case Bind():
                return self._binder(term, scope)
            case Lit(number, type_):
                if constant := self._free_operation(type_, str(number), scope):
                    return constant
                return pointwise(
                    self.shape(type_, scope), partial(operations.numeral, value=number)
                )
        raise Unhandled(term)

    def shape(self, type_: Type, scope: Scope) -> Shape:
        match type_:
            case TypeVar():
                shape: Shape = scope[type_]
                return shape
            case Fin(bound):
                return fin(self.value(bound, scope))
            case Prod(left, right):
                return Pair(self.shape(left, scope), self.shape(right, scope))
            case Fun(domain, codomain):
                arguments = self.shape(domain, scope)
                self.finite_types |= presumed_finite(arguments)  # `=` compares at all of them
                return Arrow(arguments, self.shape(codomain, scope))
            case Named():
                return self._subset(type_, scope)
            case Number() | Proposition():
                return ground(type_)
        raise unhandled(type_)

    def quantified_shape(self, type_: Type, scope: Scope) -> Shape:
        """The shape of a variable, whose leaves must range over just the values of its type."""
        shape = self.shape(type_, scope)
        if not _is_faithful(shape):
            raise Unsupported(f"a variable of type {type_}", "function on a subtype")
        return shape

    def _subset(self, type_: Named, scope: Scope) -> Subset:
        definition = type_.definition
        inner = definition.at(tuple(self._argument(arg, scope) for arg in type_.args))
        if not self._check_models(definition, inner):
            raise Unsupported(f"{definition.name} on a coarse σ-algebra")
        carrier = self.shape(definition.carrier, inner)
        own = self.value(definition.invariant, inner) if definition.invariant else None
        omits_finiteness = _asks_only_finiteness(definition.invariant, carrier)
        view = None
        if definition.coarse_view:
            self.discrete_types |= type_variables(carrier)
            if self._is_coarse(carrier):
                view = self.value(definition.coarse_view, inner)
        return Subset(
            definition, carrier, None if omits_finiteness else own, view, omits_finiteness
        )

    def _argument(self, node: Any, scope: Scope) -> Any:
        return self.shape(node, scope) if isinstance(node, Type) else self.value(node, scope)

    def _call(self, term: Call, scope: Scope) -> Value:
        definition = term.definition
        inner: dict[Node, Any] = definition.at(tuple([self._argument(a, scope) for a in term.args]))
        if definition.instances is not None:
            known = [self.shape(instance, {}) for instance in definition.instances]
            if not all(shape in known for shape in inner.values()):
                raise Unsupported(f"no instance of {term} is known", definition.name)
            return TRUE
        if definition.only_at and inner[R] not in definition.only_at:
            types = " and ".join(map(str, definition.only_at))
            raise Unsupported(f"{definition.name} is known on {types} only", definition.name)
        body = definition.body if self._check_models(definition, inner) else definition.coarse
        if body is None:
            raise Unsupported(f"{definition.name} on a coarse σ-algebra")
        return self.value(body, inner)

    def _check_models(self, definition: Definition | TypeDefinition, scope: Scope) -> bool:
        """Note what a definition asks of its types. False if one must be discrete, and is not."""
        for needed in definition.finite:
            if not (self.extension.series and is_known_on_naturals(definition)):
                self._require_finite(self.shape(needed, scope), definition.name)
        is_discrete = True
        for needed in definition.discrete:
            shape = self.shape(needed, scope)
            self._require_finite(shape, definition.name)
            self.discrete_types |= type_variables(shape)
            is_discrete &= not self._is_coarse(shape)
        return is_discrete

    def _binder(self, term: Bind, scope: Scope) -> Value:
        shape = self.quantified_shape(term.var.type, scope)
        self.finite_types |= presumed_finite(shape)
        if term.kind in (Binding.FORALL, Binding.EXISTS):
            is_own = term in self.written and len(leaf_types(shape)) == 1
            variables, value = generic(OwnName(term.var.name) if is_own else term.var.name, shape)
            body = self.value(term.body, {**scope, term.var: value})
            if term.kind is Binding.FORALL:
                return folding.for_all(
                    variables, folding.implication(invariant(shape, value), body)
                )
            return folding.exists(variables, conjunction((invariant(shape, value), body)))
        if is_redundant(shape):
            raise Unsupported(f"`{term.kind}` over {term.var.type}", "function on a subtype")
        if term.guard == TRUE and not self._is_series(term, shape, scope):
            self._require_finite(shape, f"`{term.kind}` over a whole type")
        variables, value = generic(term.var.name, shape)
        inner = {**scope, term.var: value}
        guard = conjunction((invariant(shape, value), self.value(term.guard, inner)))
        big = partial(_big, term.kind, variables, guard)
        result = self._algebra(term, _COMBINED_BY[term.kind], scope)
        return pointwise(result, big, self.value(term.body, inner))

    def _is_series(self, term: Bind, domain: Shape, scope: Scope) -> bool:
        """Junk values are not found one leaf at a time, so both sides must have just one."""
        if not self.extension.series or term.kind is Binding.PRODUCT:
            return False
        return leaf_types(domain) == [NAT] and isinstance(self.shape(term.type, scope), Number)

    def _free_operation(self, type_: Type, symbol: str, scope: Scope) -> Var | None:
        shape = scope[type_] if self.extension.operations and isinstance(type_, TypeVar) else None
        return self.extension.operations.get((shape, symbol)) if isinstance(shape, Type) else None

    def _primitive(self, term: Prim, scope: Scope) -> Value:
        op = term.op
        if op is Op.ITE:
            return self._conditional(term, scope)
        args = [self.value(arg, scope) for arg in term.args]
        if args and (operation := self._free_operation(term.args[0].type, op, scope)):
            return build.apply(operation, *args)
        if op in _ARITHMETIC:
            return pointwise(
                self._algebra(term, op, scope), partial(operations.arithmetic, op), *args
            )
        if op in _RELATIONS:
            return relate(op, self.shape(term.args[0].type, scope), *args)
        if op in _CONNECTIVES:
            return folding.connective(op, *args)
        match op:
            case Op.WRAP:
                self.shape(term.type, scope)  # which checks what the type asks of its parameters
                return args[0]
            case Op.UNWRAP:
                return args[0]
            case Op.FLOOR if args[0].type != RAT:
                return prim(op, folding.cast(args[0], REAL))
            case Op.NOT:
                return pointwise(self.shape(term.type, scope), operations.complement, args[0])
            case Op.PAIR:
                return tuple(args)
            case Op.FST | Op.SND:
                return args[0][op is Op.SND]
            case Op.POW:
                return pointwise(
                    self._algebra(term, op, scope), partial(operations.power, args[1]), args[0]
                )
            case Op.SMUL:
                return pointwise(
                    self._algebra(term, op, scope), partial(operations.scale, args[0]), args[1]
                )
            case Op.CAST:
                target = self.shape(term.type, scope)
                if not (isinstance(target, Number) and isinstance(args[0], Term)):
                    raise Unsupported(f"a cast to {term.type}", "generic algebra")
                return folding.cast(args[0], target)
            case Op.FIN_MK:
                return Prim(op, (args[0],), leaf_types(self.shape(term.type, scope))[0])
            case Op.FINITE:
                shape = self.shape(term.args[0].type, scope)
                if is_finite(leaf_types(shape)[0]):
                    self.finite_types |= type_variables(shape)
                    return TRUE
                return _finiteness(shape, args[0])
            case Op.SAME_ATOM:
                return self._same_atom(self.shape(term.args[0].type, scope), *args)
            case Op.CONDITIONAL:
                return self.lifted.conditional(self.shape(term.type, scope), args[0])
            case Op.RECURSE:
                return self.lifted.recursion(self.shape(term.type, scope), args[0])
        if op is Op.RISING and not isinstance(getattr(args[0], "type", None), Number):
            raise Unsupported(f"a rising factorial in {term.type}", "generic algebra")
        return prim(op, *args)

    def _conditional(self, term: Prim, scope: Scope) -> Value:
        condition = self.value(term.args[0], scope)
        if condition in (TRUE, FALSE):
            return self.value(term.args[1 if condition == TRUE else 2], scope)
        return pointwise(
            self.shape(term.type, scope),
            lambda _, then, otherwise: folding.conditional(condition, then, otherwise),
            *(self.value(branch, scope) for branch in term.args[1:]),
        )

    def _algebra(self, term: Term, op: Op, scope: Scope) -> Shape:
        """The shape of an operation's result, which a generic definition may have left open."""
        shape = self.shape(term.type, scope)
        if not _has_operation(shape, op):
            raise Unsupported(f"the meaning of `{op}` in `{term}` is not known", "generic algebra")
        return shape

    def _same_atom(self, shape: Shape, left: Value, right: Value) -> Term:
        self.discrete_types |= type_variables(shape)
        if isinstance(shape, Pair):
            return conjunction(map(self._same_atom, (shape.left, shape.right), left, right))
        if isinstance(shape, TypeVar) and shape in self.atoms:
            return folding.equality(*(build.apply(self.atoms[shape], x) for x in (left, right)))
        if self._is_coarse(shape):
            raise Unsupported("a coarse σ-algebra inside another type")
        return relate(Op.EQ, shape, left, right)

    def _is_coarse(self, shape: Shape) -> bool:
        return bool(self.atoms) and not type_variables(shape).isdisjoint(self.atoms)

    def _require_finite(self, shape: Shape, user: str) -> None:
        for leaf in leaf_types(shape):
            if not is_finite(leaf):
                raise Unsupported(
                    f"{user} is modelled on finite types only, and {leaf} is not one",
                    f"{user} on an infinite type",
                )
        self.finite_types |= type_variables(shape)


def _big(kind: Binding, variables: list[Var], guard: Term, type_: Type, body: Term) -> Term:
    """One big operator for each leaf. An outer one ranges where the inner ones have a point."""
    if isinstance(type_, Fin):
        return folding.wrapped(_big(kind, variables, guard, NAT, folding.cast(body, NAT)), type_)
    if not isinstance(type_, Number):
        raise Unsupported(f"`{kind}` of values in {type_}", "generic algebra")
    for var in reversed(variables):
        body = folding.big(kind, var, body, guard)
        is_neutral = kind in (Binding.SUM, Binding.PRODUCT)
        if is_neutral and all(is_finite(other.type) for other in variables):
            guard = TRUE
        else:
            guard = folding.exists([var], guard)
    return body


def _finiteness(shape: Shape, predicate: Value) -> Term:
    if not isinstance(shape, Arrow) or is_redundant(shape.domain):
        raise Unsupported("finiteness of a set of functions on a subtype", "function on a subtype")
    domain = shape.domain
    members = leaves_of(shape, lambda x: conjunction((invariant(domain, x), predicate(x))))
    return prim(Op.FINITE, members[0])


def _asks_only_finiteness(predicate: Term | None, carrier: Shape) -> bool:
    """Whether an invariant is that of `Finset α` at a finite α, where it says nothing."""
    match predicate:
        case Bind(_, var, Prim(Op.FINITE, (subject,))) if subject == var:
            return is_finite(leaf_types(carrier)[0])
    return False


def _has_operation(shape: Shape, op: Op) -> bool:
    if isinstance(shape, Ground):
        return build.supports(shape, op)
    match shape:
        case Pair(left, right):
            return _has_operation(left, op) and _has_operation(right, op)
        case Arrow(_, codomain):
            return _has_operation(codomain, op)
        case Subset(definition):
            return op in definition.lifted
    raise unhandled(shape)


def _is_faithful(shape: Shape) -> bool:
    """Whether every function on the carriers is one on the types, and conversely."""
    if isinstance(shape, Ground):
        return True
    match shape:
        case Pair(left, right):
            return _is_faithful(left) and _is_faithful(right)
        case Subset(_, carrier):
            return _is_faithful(carrier)
        case Arrow(domain, codomain):
            extends = not is_restricted(domain) or all(map(is_inhabited, leaf_types(codomain)))
            return extends and not is_redundant(domain) and _is_faithful(codomain)
    raise unhandled(shape)
