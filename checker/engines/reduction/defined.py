"""Eliminates a variable that a hypothesis defines, by substituting its definition.

`∀ f, (∀ x, f x = t x) → G f` says just what `G t` does, and no table or solver has to meet the
hypothesis. The same goes for `f = t`, `∀ x, P x ↔ …` and `∀ x, x ∈ S ↔ …`.

- Under a guard, `∀ x, g x → f x = t x`, the function is `fun x => if g x then t x else f✝ x` for a
  new variable f✝. Every such function meets the hypothesis, and any that meets it is one, with
  f✝ = f.
- A `Finset` with the members `P` exists only if those are finitely many, so that is what remains of
  its hypothesis.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from checker.engines.lowering.folding import for_all, implication
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.unfolding import instantiated
from checker.library import lookup
from checker.logic import build
from checker.logic.binding import bind, fresh, opened
from checker.logic.build import conjunction, operands, prim, spine
from checker.logic.definitions import Binder, Hypothesis, Origin
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Bind, Binding, Call, Op, Prim, Term, Var
from checker.logic.types import PROP, Fin, Fun, Named, Type, TypeVar, type_name

MAX_SIZE = 4000  # nodes of a statement, after a definition has been put in

_SETS = ("Set", "Finset")
_WRAPPED = ("Matrix", "EuclideanSpace")  # functions under another name
_MEMBER = ("Set.Mem", "Finset.Mem")


@frozen
class _Equation:
    """`∀ arguments, guard → var arguments = value`. The last argument of a set is a member."""

    var: Var
    arguments: tuple[Var, ...]
    guard: Term
    value: Term


def without_defined_functions(statement: Statement) -> Reduction | None:
    """An equivalent statement, if hypotheses define functions or sets on infinite types."""
    wanted = {var for var in statement.variables if is_on_infinite_type(var.type)}
    if not any(is_equational(h.prop) and h.prop.free & wanted for h in statement.hypotheses):
        return None
    found = without_defined(Reduction.of(statement), lambda var: is_on_infinite_type(var.type))
    return found if found.definitions else None


def without_defined(reduction: Reduction, is_wanted: Callable[[Var], bool]) -> Reduction:
    """Eliminate wanted variables while any has a defining equation, those with no guard first."""
    while True:
        statement = reduction.statement
        options = [
            (hypothesis, part, equation)
            for hypothesis, part, equation in _options(statement)
            if is_wanted(equation.var)
            if equation.guard == TRUE or not _has_recurrence(statement, equation.var)
        ]
        for option in sorted(options, key=lambda each: each[2].guard != TRUE):
            with suppress(IllTyped):
                smaller = _eliminated(reduction, *option)
                size = sum(root.size for root in smaller.statement.roots)
                if size <= max(MAX_SIZE, sum(root.size for root in statement.roots)):
                    reduction = smaller
                    break
        else:
            return reduction


def _eliminated(
    reduction: Reduction, hypothesis: Hypothesis, part: Term, equation: _Equation
) -> Reduction:
    var, body, arguments = equation.var, equation.value, equation.arguments
    remainders: dict[Term, Term] = {}
    if equation.guard != TRUE:
        reduction, other = reduction.new_variable(var.name + HYGIENE_MARK, var.type)
        body = prim(Op.ITE, equation.guard, body, at_arguments(other, arguments))
        for _, each, later in _options(reduction.statement):
            if later.var == var and len(later.arguments) == len(arguments):
                remainders[each] = _remainder(later, equation, other)
    value, remainders[part] = _abstracted(var.type, arguments, body)
    binders: list[Binder] = []
    for binder in reduction.statement.binders:
        if isinstance(binder, Hypothesis) and var in binder.prop.free:
            rest = conjunction(remainders.get(p, p) for p in operands(Op.AND, binder.prop))
            binders += [replace(binder, prop=rest)] if rest != TRUE else []
        else:
            binders.append(binder)
    statement = replace(reduction.statement, binders=tuple(binders))
    definitions = {**reduction.definitions, var.name: hypothesis}
    return replace(reduction, statement=statement, definitions=definitions).assigned({var: value})


def _remainder(later: _Equation, first: _Equation, other: Var) -> Term:
    """What a second equation for f says once the first has been used.

    It agrees with the first where both guards hold, and constrains f✝ where only its own does.
    """
    point = later.arguments
    there = dict(zip(first.arguments, point, strict=True))
    guard, value = (instantiated(each, there) for each in (first.guard, first.value))
    cases = ((guard, value), (prim(Op.NOT, guard), at_arguments(other, point)))
    return conjunction(
        for_all(point, implication(conjunction((later.guard, where)), prim(Op.EQ, it, later.value)))
        for where, it in cases
    )


def at_arguments(subject: Term, arguments: tuple[Var, ...]) -> Term:
    """Apply a function, a matrix or a set to arguments. For a set, that is membership."""
    for argument in arguments:
        if type_name(subject.type) in _WRAPPED:
            subject = prim(Op.UNWRAP, subject)
        if isinstance(type_ := subject.type, Named):
            member = lookup(f"{type_name(type_)}.Mem")
            subject = build.call(member, *type_.args, subject, argument)
        else:
            subject = build.apply(subject, argument)
    return subject


def _abstracted(type_: Type, arguments: tuple[Var, ...], body: Term) -> tuple[Term, Term]:
    """The function or set whose value at the arguments is the body, and when it exists.

    A `Finset` exists only if the body holds at finitely many points.
    """
    if isinstance(type_, Named) and type_name(type_) in _WRAPPED and body.type != type_:
        function, condition = _abstracted(build.carrier(type_), arguments, body)
        return build.wrap(function, type_), condition
    if not arguments:
        if type_name(type_) == "Finset" and body.type != type_:  # it is given as a set
            member = fresh("x", type_.args[0])  # type: ignore[union-attr, arg-type]
            return _abstracted(type_, (member,), at_arguments(body, (member,)))
        return body, TRUE
    first, rest = arguments[0], arguments[1:]
    if isinstance(type_, Fun):
        inner, condition = _abstracted(type_.codomain, rest, body)
        return bind(Binding.LAMBDA, first, inner), for_all([first], condition)
    predicate = bind(Binding.LAMBDA, first, body)
    members = build.call(lookup("setOf"), first.type, predicate)
    if type_name(type_) == "Set":
        return members, TRUE
    is_finite = build.call(lookup("Set.Finite"), first.type, members)
    return build.wrap(predicate, type_), is_finite  # type: ignore[arg-type]


def _options(statement: Statement) -> Iterator[tuple[Hypothesis, Term, _Equation]]:
    for hypothesis in statement.hypotheses:
        for part in operands(Op.AND, hypothesis.prop):
            yield from ((hypothesis, part, equation) for equation in _equations(part))


def _readings(formula: Term) -> Iterator[tuple[list[Var], Term, Term, Term]]:
    """The variables, the guard and the sides of an equation, read each way."""
    variables, guards = [], []
    while is_equational(formula):
        match formula:
            case Bind(Binding.FORALL):
                bound, formula, _ = opened(formula)
                variables.append(bound)
            case Prim(Op.IMPLIES, (guard, formula)):
                guards.append(guard)
            case Prim(Op.EQ | Op.IFF, (left, right)):
                yield variables, conjunction(guards), left, right
                yield variables, conjunction(guards), right, left
                return
            case _:
                return


def _equations(formula: Term) -> Iterator[_Equation]:
    for variables, guard, subject, value in _readings(formula):
        var, patterns = _subject(subject)
        if not isinstance(var, Var) or var.level or var in guard.free | value.free:
            continue
        if guard != TRUE and not patterns:
            continue
        arguments = tuple(p if isinstance(p, Var) else fresh("p", p.type) for p in patterns)
        found = [each for pair in zip(patterns, arguments, strict=True) for each in _parts(*pair)]
        parts = dict(found)
        if len(found) == len(variables) and parts.keys() == set(variables):
            yield _Equation(var, arguments, instantiated(guard, parts), instantiated(value, parts))


def _subject(term: Term) -> tuple[Term, tuple[Term, ...]]:
    """The head of `f a b`, of `c ∈ f a b` or of `↑(f a b)`, and its arguments."""
    match term:
        case Call(definition, (_, Term() as whole, Term() as member)) if definition.name in _MEMBER:
            head, arguments = _subject(whole)
            return head, (*arguments, member)
        case Call(definition, (_, Term() as whole)) if definition.name == "Finset.toSet":
            return spine(whole)
    head, arguments = spine(term)
    if isinstance(head, Call) and head.definition.origin is Origin.LIBRARY:
        owner, _, name = head.definition.name.partition(".")
        if owner in _WRAPPED and name == "coeFn" and isinstance(inner := head.args[-1], Term):
            head, first = spine(inner)
            return head, (*first, *arguments)
    return head, arguments


def _parts(pattern: Term, whole: Term) -> Iterator[tuple[Term, Term]]:
    """Each leaf of a nest of pairs, with the part of the whole that it stands for."""
    if isinstance(pattern, Prim) and pattern.op is Op.PAIR:
        for side, part in zip((Op.FST, Op.SND), pattern.args, strict=True):
            yield from _parts(part, prim(side, whole))
    else:
        yield pattern, whole


def is_equational(formula: Term) -> bool:
    match formula:
        case Bind(Binding.FORALL, _, inner) | Prim(Op.IMPLIES, (_, inner)):
            return is_equational(inner)
        case Prim(Op.AND, parts):
            return any(map(is_equational, parts))
    return isinstance(formula, Prim) and formula.op in (Op.EQ, Op.IFF)


def _has_recurrence(statement: Statement, var: Var) -> bool:
    """Whether the variable has a recurrence, whose base cases must stay as written."""
    parts = (part for each in statement.hypotheses for part in operands(Op.AND, each.prop))
    return any(
        variables and _subject(subject)[0] == var and all(e.var != var for e in _equations(part))
        for part in parts
        for variables, _, subject, _ in _readings(part)
    )


def is_on_infinite_type(type_: Type) -> bool:
    """Whether it is a type of functions or sets on a type that may be infinite.

    On `Fin n` or a type variable, the engines can use tables, and nothing need be eliminated.
    """
    if isinstance(type_, Fun):
        return _may_be_endless(type_.domain) or is_on_infinite_type(type_.codomain)
    is_set = isinstance(type_, Named) and type_name(type_) in _SETS
    return is_set and _may_be_endless(type_.args[0])  # type: ignore[union-attr, arg-type]


def _may_be_endless(type_: Type) -> bool:
    has_parameter = any(isinstance(each, TypeVar) for each in type_.free)
    return not (has_parameter or isinstance(type_, Fin) or type_ == PROP)
