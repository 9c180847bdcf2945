"""The partial evaluator: runs a term on symbolic values, which inlines its definitions.

What it computes with is in `values`. On the way it records which type variables must be finite or
discrete for the result to mean what Lean means.
"""

from collections.abc import Collection, Mapping
from functools import partial, reduce
from typing import Any

from checker.engines.lowering import inductives, operations, primitives
from checker.engines.lowering.leaves import everywhere, generic, invariant, somewhere
from checker.engines.lowering.lifting import Lifted
from checker.engines.lowering.membership import over_members
from checker.engines.lowering.operations import pointwise
from checker.engines.lowering.problem import OwnName
from checker.engines.lowering.recursion import Recursions
from checker.engines.lowering.shapes import (
    ArrowShape,
    OpaqueShape,
    PairShape,
    Shape,
    SubsetShape,
    is_complete,
    is_countable_by_leaves,
    is_faithful,
    is_finite,
    is_finite_shape,
    leaf_types,
    presumed_finite,
    summands,
    type_variables,
)
from checker.engines.lowering.values import Lazy, Lowered, force
from checker.library.constants import is_known_at_any_type, is_known_on_naturals
from checker.library.mathlib.generics import R
from checker.library.registry import closed_form
from checker.logic.binding import fin
from checker.logic.build import conjunction
from checker.logic.definitions import Definition, Inductive, TypeDefinition, UnreadType
from checker.logic.errors import Unhandled, Unsupported, unhandled
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.terms import (
    TRUE,
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Str,
    Term,
    Unread,
    Var,
)
from checker.logic.types import (
    NAT,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    ground,
)

MAX_SIZE = 200_000

# Each variable's value, which may be `Lazy`, and each type variable's shape.
LoweredEnv = Mapping[Any, Any]

_COMBINED_BY = {
    Binding.SUM: Op.ADD,
    Binding.PRODUCT: Op.MUL,
    Binding.GREATEST: Op.MAX,
    Binding.LEAST: Op.MIN,
}


@frozen
class Extension:
    """Meanings beyond the solvers' common language. Only search may be given such a problem."""

    # A `∑`, `⨆` or `⨅` may range over all of ℕ, with Mathlib's junk value where it diverges.
    series: bool = False


class Unfolding:
    """The lowering of one statement, and what it finds on the way."""

    keeps_models = True  # a model of the problem is a model of the statement

    def __init__(
        self,
        atoms: dict[TypeVar, Var],
        written: Collection[Node],
        extension: Extension,
        max_steps: int,
    ) -> None:
        self.max_steps = max_steps
        self.atoms, self.written, self.extension = atoms, written, extension
        self.lifted = Lifted()
        self.finite_types: set[TypeVar] = set()
        self.discrete_types: set[TypeVar] = set()
        self.nonempty: set[TypeVar] = set()
        self.steps = 0
        self.recursions = Recursions(self)

    def hypothesis(self, term: Term, env: LoweredEnv) -> Term:
        """Lower a hypothesis. If it comes out as `True`, forget what it assumed of the types.

        `Measurable f` is `True` on finite discrete types, and may be false on others. But a proof
        can make no use of `True`. So it proves the statement without that hypothesis, and therefore
        also with it, whatever the hypothesis means on other types.
        """
        relied_on = set(self.finite_types), set(self.discrete_types)
        formula: Term = self.value(term, env)
        if formula == TRUE:
            self.finite_types, self.discrete_types = relied_on
            self.recursions.unrolled.clear()  # what those calls ask must be noted again
        return formula

    def may_name(self, type_: Type) -> bool:
        """Whether a recursive function of this lowered type may be given by its equation."""
        return True

    def delayed(self, term: Term, env: LoweredEnv) -> Lowered:
        return env[term] if type(term) is Var else Lazy(partial(self.value, term, env))

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.max_steps:
            raise Unsupported(
                f"unfolding its definitions takes more than the limit of {self.max_steps:,} steps",
                "unfolding limit",
            )

    def value(self, term: Term, env: LoweredEnv) -> Lowered:
        self.spend(1)
        match term:
            case Var():
                return force(env[term])
            case Prim():
                found = primitives.primitive(self, term, env)
                if isinstance(found, Term):
                    check_size(found.size)
                return found
            case Apply():
                return self.value(term.function, env)(self.value(term.argument, env))
            case Call():
                return self.call(closed_form(term), env)
            case Bind(Binding.LAMBDA, var, body):
                return lambda argument: self.value(body, {**env, var: argument})
            case Bind():
                return self._binder(term, env)
            case Lit(number, type_):
                return pointwise(self.shape(type_, env), partial(operations.numeral, value=number))
            case Construct():
                return inductives.construct(self, term, env)
            case Project():
                return inductives.project(term, self.value(term.subject, env))
            case Str():
                return inductives.text(term)
            case Unread(reason, blocker):
                raise Unsupported(reason, blocker)
        raise Unhandled(term)

    def shape(self, type_: Type, env: LoweredEnv) -> Shape:
        match type_:
            case TypeVar():
                shape: Shape = env[type_]
                return shape
            case Fin(bound):
                return fin(self.value(bound, env))
            case Prod(left, right):
                return PairShape(self.shape(left, env), self.shape(right, env))
            case Fun(domain, codomain):
                arguments = self.shape(domain, env)
                self.finite_types |= presumed_finite(arguments)  # `=` compares at all of them
                return ArrowShape(arguments, self.shape(codomain, env))
            case Named():
                return self._named(type_, env)
            case Number() | Proposition():
                return ground(type_)
        raise unhandled(type_)

    def require_faithful(self, shape: Shape, type_: Type) -> None:
        if not is_faithful(shape, self.nonempty):
            raise Unsupported(
                f"the solvers take no variable of type {type_}", "function on a subtype"
            )

    def _named(self, type_: Named, env: LoweredEnv) -> Shape:
        definition = type_.definition
        inner = definition.at(tuple(self._argument(arg, env) for arg in type_.args))
        if isinstance(definition, Inductive):
            return inductives.shape(self, definition, inner)
        if isinstance(definition, UnreadType) or definition.is_quotient:
            return OpaqueShape(definition, tuple(inner.values()))
        if not self._check_models(definition, inner):
            raise Unsupported(f"{definition.name} on a coarse σ-algebra")
        carrier = self.shape(definition.carrier, inner)
        own = self.value(definition.invariant, inner) if definition.invariant else None
        omits_finiteness = _asks_only_finiteness(definition.invariant, carrier)
        view = None
        if definition.coarse_view:
            self.discrete_types |= type_variables(carrier)
            if self.is_coarse(carrier):
                view = self.value(definition.coarse_view, inner)
        return SubsetShape(
            definition,
            carrier,
            None if omits_finiteness else own,
            view,
            omits_finiteness,
            tuple(inner.values()),
        )

    def _argument(self, node: Any, env: LoweredEnv) -> Any:
        return self.shape(node, env) if isinstance(node, Type) else self.delayed(node, env)

    def call(self, term: Call, env: LoweredEnv) -> Lowered:
        definition = term.definition
        inner: dict[Node, Any] = definition.at(tuple([self._argument(a, env) for a in term.args]))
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
        return (
            self.recursions.call(definition, inner) if definition.cycle else self.value(body, inner)
        )

    def _check_models(self, definition: Definition | TypeDefinition, env: LoweredEnv) -> bool:
        """Record what a definition assumes of its types.

        Returns False if it needs a discrete σ-algebra on a type that is being lowered with a coarse
        one.
        """
        for needed in definition.finite:
            if self.extension.series and is_known_on_naturals(definition):
                continue
            shape = self.shape(needed, env)
            if type_variables(shape) or not is_known_at_any_type(definition):
                self._require_finite(shape, definition.name)
        is_discrete = True
        for needed in definition.discrete:
            shape = self.shape(needed, env)
            self._require_finite(shape, definition.name)
            self.discrete_types |= type_variables(shape)
            is_discrete &= not self.is_coarse(shape)
        return is_discrete

    def _binder(self, term: Bind, env: LoweredEnv) -> Lowered:
        if (unrolled := over_members(self, term, env)) is not None:
            return unrolled
        shape = self.shape(term.var.type, env)
        for summand in summands(shape):
            self.require_faithful(summand, term.var.type)
        self.finite_types |= presumed_finite(shape)
        if term.kind in (Binding.FORALL, Binding.EXISTS):
            is_own = term in self.written and len(leaf_types(shape)) == 1
            return (everywhere if term.kind is Binding.FORALL else somewhere)(
                shape,
                lambda value: self.value(term.body, {**env, term.var: value}),
                OwnName(term.var.name) if is_own else term.var.name,
            )
        if not is_countable_by_leaves(shape):
            raise Unsupported(f"`{term.kind}` over {term.var.type}", "function on a subtype")
        if term.guard == TRUE and not self._is_series(term, shape, env):
            self._require_finite(shape, f"`{term.kind}` over a whole type")
        op = _COMBINED_BY[term.kind]
        result, parts = primitives.algebra(self, term, op, env), []
        for summand in summands(shape):
            variables, value = generic(term.var.name, summand)
            inner = {**env, term.var: value}
            guard = conjunction((invariant(summand, value), self.value(term.guard, inner)))
            big = partial(operations.big, term.kind, variables, guard)
            parts.append(pointwise(result, big, self.value(term.body, inner)))
        if parts[1:] and op in (Op.MAX, Op.MIN):  # the 0 of an empty summand would take part
            raise Unsupported(f"`{term.kind}` over {term.var.type}", "extremum over a sum type")
        return reduce(partial(pointwise, result, partial(operations.arithmetic, op)), parts)

    def _is_series(self, term: Bind, domain: Shape, env: LoweredEnv) -> bool:
        """Whether a sum or an extremum is of numbers and over ℕ, so that search may evaluate it.

        Mathlib makes a series that diverges 0 as a whole. A series of pairs is `(0, 0)` if either
        part diverges, so it cannot be summed one leaf at a time.
        """
        if not self.extension.series or term.kind is Binding.PRODUCT:
            return False
        return leaf_types(domain) == [NAT] and isinstance(self.shape(term.type, env), Number)

    def is_coarse(self, shape: Shape) -> bool:
        return bool(self.atoms) and not type_variables(shape).isdisjoint(self.atoms)

    def _require_finite(self, shape: Shape, user: str) -> None:
        if not is_complete(shape):
            raise Unsupported(
                f"{user} is modelled on finite types only", f"{user} on an infinite type"
            )
        for leaf in leaf_types(shape):
            if not is_finite(leaf):
                raise Unsupported(
                    f"{user} is modelled on finite types only, and {leaf} is not one",
                    f"{user} on an infinite type",
                )
        self.finite_types |= type_variables(shape)


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise Unsupported(
            f"it unfolds to more than the limit of {MAX_SIZE:,} nodes", "unfolding limit"
        )


def _asks_only_finiteness(predicate: Term | None, carrier: Shape) -> bool:
    """Whether the invariant is that of `Finset α` at a finite α, where it always holds."""
    match predicate:
        case Bind(_, var, Prim(Op.FINITE, (subject,))) if subject == var:
            return is_finite_shape(carrier)
    return False
