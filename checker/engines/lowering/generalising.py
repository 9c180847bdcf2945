"""Makes a statement that lowering declines more general, so that the prover can take it.

In `(w : List α) : 0 ≤ (score w) ^ 2` it does not matter what a list is, or what `score` does. So a
recursive or unread type becomes an arbitrary type, a call that cannot be unfolded becomes an
unknown function, and a hypothesis that still cannot be lowered is dropped:
`(W : Type) (score : W → ℝ) (w : W) : 0 ≤ (score w) ^ 2`. The statement is a special case of that.

Only a full proof carries back. A counterexample or an instance of the general statement says
nothing, and nor does a proof for finite types, since `List α` is not one.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from typing import Any

from checker.engines import rounds
from checker.engines.lowering import folding
from checker.engines.lowering.angles import addition_formulas
from checker.engines.lowering.leaves import assemble
from checker.engines.lowering.membership import list_of
from checker.engines.lowering.problem import Premise, Problem
from checker.engines.lowering.recursion import Endless
from checker.engines.lowering.shapes import (
    AbstractShape,
    ArrowShape,
    InfiniteType,
    OpaqueShape,
    PairShape,
    Shape,
    SubsetShape,
    VariantShape,
    evident_points,
    has_default,
    is_complete,
    is_faithful,
    is_inhabited,
    is_omitted,
    leaf_types,
)
from checker.engines.lowering.statements import lower_with
from checker.engines.lowering.unfolding import Extension, LoweredEnv, Unfolding
from checker.engines.lowering.values import GuardedUnion, Lowered, Omitted, Point, first_of, force
from checker.engines.rounds import Round
from checker.library import lookup
from checker.library.assumptions import declared_discrete, declared_finite, is_about_size
from checker.library.constants import Primitive
from checker.library.notation import Expr
from checker.logic import build
from checker.logic.binding import bind, map_parts, substitute
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, TRUE, Apply, Binding, Call, Op, Term, Var
from checker.logic.types import REAL, Fin, Ground, Named, Type, TypeVar, signature

UNKNOWN_STEPS = 10
MAX_ANGLES = 8

_CIRCULAR = ("Real.cos", "Real.sin")


def generalised(statement: Statement, round: Round = Round.THIRD) -> Statement | None:
    """A statement that implies this one and mentions no data; or None.

    It is None if lowering relied on a type being finite or discrete, and the statement does not
    assume so. The result would not imply the original then.
    """
    statement = _with_members_bound(statement)
    unfolding = _Generalising(rounds.GENERALISING[round])
    try:
        problem = lower_with(unfolding, statement)
    except Unsupported:
        return None
    is_exact = problem.finite_types <= declared_finite(statement)
    if not (is_exact and problem.discrete_types <= declared_discrete(statement)):
        return None
    return _as_statement(problem, unfolding)


def _with_members_bound(statement: Statement) -> Statement:
    """Move `(x) (h : x ∈ l)` into the conclusion, as `∀ x ∈ l`, which is unrolled if l is known."""
    binders, conclusion = list(statement.binders), statement.conclusion
    for var in reversed(statement.variables):
        own = [each for each in binders if isinstance(each, Hypothesis) and var in each.prop.free]
        own.sort(key=lambda each: not list_of(each.prop, var))
        is_in_a_type = any(var in other.type.free for other in statement.variables)
        if own and list_of(own[0].prop, var) and not is_in_a_type:
            for each in reversed(own):
                conclusion = build.prim(Op.IMPLIES, each.prop, conclusion)
            conclusion = bind(Binding.FORALL, var, conclusion)
            binders = [b for b in binders if b not in own and getattr(b, "var", None) != var]
    # Keep a conclusion of `False`. Such a theorem means its hypotheses to clash, and is not
    # vacuous.
    if statement.conclusion == FALSE != conclusion:
        return Statement((*binders, Hypothesis("", build.prim(Op.NOT, conclusion))), FALSE)
    return Statement(tuple(binders), conclusion)


class _Generalising(Unfolding):
    """A lowering that falls back on new types and unknown functions, where it would decline."""

    keeps_models = False

    def __init__(self, max_steps: int) -> None:
        super().__init__({}, (), Extension(), max_steps)
        self.sorts: dict[Hashable, InfiniteType] = {}
        self.unknowns: dict[Hashable, list[Var]] = {}
        self.primitives: list[Primitive] = []
        self.angles: dict[Term, None] = {}  # of which a sine or a cosine is taken
        self._points: dict[GuardedUnion, Term] = {}

    def hypothesis(self, term: Term, env: LoweredEnv) -> Term:
        with suppress(Unsupported):
            return super().hypothesis(term, env)
        return TRUE

    def may_name(self, type_: Type) -> bool:
        """A recursive function may become a variable only if its result type surely has a value.

        The variable has a value at every argument. With the proof `h : m < 3` erased, an equation
        `f m = ⟨m, h⟩` in `Fin 3` would then give `m < 3` for all m.
        """
        return not isinstance(signature(type_)[1], Fin) and is_inhabited(type_, self.nonempty)

    def shape(self, type_: Type, env: LoweredEnv) -> Shape:
        shape = super().shape(type_, env)
        if not (isinstance(type_, Named) and isinstance(shape, VariantShape | OpaqueShape)):
            return shape
        if not is_omitted(shape):
            return shape
        key = _key(shape)
        if key not in self.sorts:
            self.sorts[key] = InfiniteType(f"{type_.definition.name}✝{len(self.sorts)}")
            if has_default(shape):
                self.nonempty.add(self.sorts[key])
        return AbstractShape(self.sorts[key], shape, partial(self._point, self.sorts[key], shape))

    def _point(self, sort: InfiniteType, shape: VariantShape | OpaqueShape, value: Lowered) -> Term:
        """A value as a point of its new type. Constructors become unknown functions, such as
        `cons`.
        """
        if isinstance(value, Point):
            return value.term
        if not isinstance(shape, VariantShape):
            raise Unsupported(f"the solvers take no value of {shape.name}", shape.name)
        if value not in self._points:
            self._points[value] = first_of(
                [
                    (
                        guard,
                        self._unknown((name, sort), name, shape.constructors[name], fields, sort),
                    )
                    for name, (guard, fields) in value.cases.items()
                ]
            )
        return self._points[value]

    def call(self, term: Call, env: LoweredEnv) -> Lowered:
        @cache
        def unknown() -> Lowered:
            if isinstance(term.definition, Primitive) and term.definition not in self.primitives:
                self.primitives.append(term.definition)
            types = tuple(_key(self.shape(a, env)) for a in term.args if isinstance(a, Type))
            args = [arg for arg in term.args if isinstance(arg, Term)]
            if term.definition.name in _CIRCULAR and _is_closed(angle := self.value(args[0], env)):
                self.angles[angle] = None
            return self._unknown(
                (term.definition, types),
                term.definition.name,
                [self.shape(arg.type, env) for arg in args],
                [self.delayed(arg, env) for arg in args],
                self.shape(term.type, env),
            )

        return self._or_else(partial(super().call, term, env), unknown)

    def addition_formulas(self) -> list[Term]:
        x = Var("angle✝", REAL)

        def point(angle: Term) -> tuple[Expr, Expr]:
            cos, sin = (self.value(build.call(lookup(name), x), {x: angle}) for name in _CIRCULAR)
            return Expr(cos), Expr(sin)

        if not (angles := list(self.angles)[:MAX_ANGLES]):
            return []
        pi = self.value(build.call(lookup("Real.pi")), {})
        return [law for angle in angles for law in addition_formulas(angle, pi, point)]

    def _or_else(self, attempt: Callable[[], Lowered], unknown: Callable[[], Lowered]) -> Lowered:
        """The attempt's value, or the unknown if it is declined.

        A function may be declined only once it is applied, so the fallback is carried into its
        results.
        """
        try:
            value = attempt()
        except Unsupported as error:
            if isinstance(error, Endless) and self.recursions.depth:
                raise  # up to the call with which the recursion began
            return unknown()
        if not callable(value) or isinstance(value, Omitted):
            return value
        return lambda x: self._or_else(partial(value, x), lambda: unknown()(x))

    def _unknown(
        self,
        key: Hashable,
        name: str,
        domains: Sequence[Shape],
        arguments: Sequence[Lowered],
        result: Shape,
    ) -> Lowered:
        """An unknown function applied to the arguments. Calls with one `key` share the function.

        This is sound if the real function is one of the values that the variable ranges over.
        Proofs are erased, so the real one may be partial, as `List.head` is. It extends to a total
        function provided that the result type has a value, which is checked here.
        """
        self.spend(UNKNOWN_STEPS)
        shape = reduce(lambda codomain, domain: ArrowShape(domain, codomain), domains[::-1], result)
        nonempty = self.nonempty.union(*map(evident_points, domains))
        types = leaf_types(shape)
        self.spend(sum(each.size for each in types))
        if (
            not (is_complete(shape) and is_faithful(shape, nonempty))
            or not all(is_inhabited(each, nonempty) for each in types)
            or not all(map(_is_closed, types))
        ):
            raise Unsupported(f"{name} cannot be left unknown", name)
        number = len(self.unknowns)
        leaves = [Var(f"{name}✝{number}.{n}", each) for n, each in enumerate(types)]
        function = assemble(shape, iter(self.unknowns.setdefault((key, *types), leaves)))
        return reduce(lambda partly, argument: partly(force(argument)), arguments, function)


def _key(argument: Any) -> Hashable:
    """A key for a shape, or for a value that a type depends on. Equal keys mean equal types."""
    argument = force(argument)
    match argument:
        case PairShape(left, right) | ArrowShape(left, right):
            return isinstance(argument, PairShape), _key(left), _key(right)
        case SubsetShape() | VariantShape() | OpaqueShape() if argument.definition:
            return argument.definition, *map(_key, argument.arguments)
        case AbstractShape(sort):
            return sort
    if isinstance(argument, Term | Ground) and _is_closed(argument):
        return argument
    raise Unsupported("a type depends on a function or on a bound variable", "dependent type")


def _is_closed(node: Term | Type) -> bool:
    """Whether its only variables are those of the statement."""
    return not any(isinstance(var, Var) and var.level for var in node.free)


def _as_statement(problem: Problem, unfolding: _Generalising) -> Statement:
    """The problem as a statement, with what is known of its named functions as hypotheses."""
    known = [fact for law in problem.unspecified for fact in law.characterisation]
    with suppress(Unsupported):
        known += unfolding.addition_formulas()
    # The list grows, as the facts of one primitive may mention another.
    known += [unfolding.hypothesis(each.facts(), {}) for each in unfolding.primitives]
    for each in problem.recursive:
        equation = folding.equality(build.apply(each.var, *each.parameters), each.body)
        known.append(folding.for_all(each.parameters, equation))
    premises = (*problem.premises, *(Premise("a definition", fact) for fact in known))
    points = _Points(unfolding.nonempty & {*unfolding.sorts.values()})
    facts = [(premise.name, points.named(premise.formula)) for premise in premises]
    goal = points.named(problem.goal)
    used = goal.free.union(*(fact.free for _, fact in facts))
    kept = [var for var in problem.variables if var in used or isinstance(var.type, Ground)]
    used = used.union(*(var.free for var in kept))  # `Fin l.length` needs the unknown `length`
    variables = [
        *(var for var in problem.variables if var in used),
        *(var for leaves in unfolding.unknowns.values() for var in leaves if var in used),
        *(each.var for each in problem.unspecified),
        *(each.var for each in problem.recursive),
        *points.variables.values(),
    ]
    variables.sort(key=lambda var: sum(isinstance(other, Var) for other in var.free))
    sorts = {sort: TypeVar(sort.name) for sort in unfolding.sorts.values()}
    binders: tuple[Binder, ...] = (
        *map(Variable, (*problem.types, *sorts.values())),
        *filter(is_about_size, problem.statement.hypotheses),
        *(Variable(substitute(var, sorts)) for var in variables),
        *(Hypothesis(name, substitute(fact, sorts)) for name, fact in facts),
    )
    return Statement(binders, substitute(goal, sorts))


class _Points:
    """Replaces each closed term of a new type, such as `cons a w`, by a variable.

    A function such as `cons` can name infinitely many points. While one is left, a proof for finite
    types cannot be carried over to all types (see `judge/finite_models.py`).

    A variable asserts that its type is not empty, so this is done only for `sorts` that are known
    to have a value. The term alone does not show it: `f ⟨0, h⟩` may stand under a false condition
    `h : 0 < n`.
    """

    def __init__(self, sorts: Collection[Type]) -> None:
        self.sorts = sorts
        self.variables: dict[Term, Var] = {}
        self.named: Callable[[Any], Any] = cache(self._named)

    def _named(self, node: Any) -> Any:
        if not (isinstance(node, Term) and any(type(var) is InfiniteType for var in node.free)):
            return node
        if isinstance(node, Apply) and node.type in self.sorts and _is_closed(node):
            return self.variables.setdefault(node, Var(f"point✝{len(self.variables)}", node.type))
        return map_parts(node, self.named)
