"""Lowers whole statements."""

from collections.abc import Collection, Iterator
from typing import Any

from checker.engines import rounds
from checker.engines.lowering.leaves import assemble, invariant
from checker.engines.lowering.problem import Premise, Problem
from checker.engines.lowering.readings import reading
from checker.engines.lowering.shapes import Shape, evident_points, leaf_types
from checker.engines.lowering.unfolding import Extension, Unfolding, check_size
from checker.engines.rounds import Round
from checker.library.assumptions import declared_discrete, declared_nonempty
from checker.logic.binding import walk
from checker.logic.definitions import Hypothesis
from checker.logic.errors import IllTyped, Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Term, Var
from checker.logic.types import Fun, TypeVar
from checker.printing.lean import label


def lower(
    statement: Statement,
    coarse: Collection[TypeVar] = (),
    extension: Extension | None = None,
    round: Round = Round.THIRD,
) -> Problem:
    """The statement on finite types, each discrete unless it is among the `coarse`."""
    atoms = {type_: Var(f"atom✝{type_.name}", Fun(type_, type_)) for type_ in coarse}
    written = set(walk(*statement.roots))
    steps = max(rounds.LOWERING[round], 4 * sum(root.size for root in statement.roots))
    unfolding = Unfolding(atoms, written, extension or Extension(), steps)
    return lower_with(unfolding, statement)


def lower_with(unfolding: Unfolding, statement: Statement) -> Problem:
    try:
        return _lower(unfolding, statement)
    except IllTyped as error:  # a generic definition used at a type that lacks its operations
        raise Unsupported(str(error), "generic algebra") from error
    except RecursionError as error:
        raise Unsupported("its definitions nest too deeply", "unfolding limit") from error


def coarsenings(problem: Problem) -> Iterator[Problem]:
    """The statement under any σ-algebra, for each type that it does not assume discrete."""
    assumed = declared_discrete(problem.statement)
    for type_ in problem.types:
        if type_ in problem.discrete_types and type_ not in assumed:
            try:
                yield lower(problem.statement, [type_])
            except Unsupported:
                continue  # it uses a constant whose meaning is known on discrete types only


def _lower(unfolding: Unfolding, statement: Statement) -> Problem:
    env: dict[Any, Any] = {type_: type_ for type_ in statement.types}
    variables: dict[Term, tuple[Var, ...]] = {}
    shapes = {}
    for var in statement.variables:
        shapes[var] = shape = unfolding.shape(var.type, env)
        variables[var] = _leaf_variables(var.name, shape)
        env[var] = assemble(shape, iter(variables[var]))
    unfolding.nonempty |= declared_nonempty(statement).union(*map(evident_points, shapes.values()))
    for var, shape in shapes.items():
        unfolding.require_faithful(shape, var.type)
    premises = []
    for binder in statement.binders:
        if isinstance(binder, Hypothesis):
            if (formula := unfolding.hypothesis(binder.prop, env)) != TRUE:
                premises.append(Premise(label(binder), formula))
        elif isinstance(own := binder.var, Var):
            promise = invariant(shapes[own], env[own])
            if promise != TRUE:
                premises.append(Premise(f"{own.name} : {own.type}", promise, is_invariant=True))
    goal = unfolding.value(statement.conclusion, env)
    problem = Problem(
        statement,
        statement.types,
        (*unfolding.atoms.values(), *(leaf for group in variables.values() for leaf in group)),
        tuple(premises),
        goal,
        tuple(unfolding.lifted.unspecified.values()),
        tuple(unfolding.lifted.recursive.values()),
        {
            var: reading(var.type, shape, iter(variables[var]))
            for var, shape in (shapes.items() if unfolding.keeps_models else ())
        },
        unfolding.atoms,
        frozenset(unfolding.finite_types),
        frozenset(unfolding.discrete_types),
    )
    check_size(problem.size)
    return problem


def _leaf_variables(name: str, shape: Shape) -> tuple[Var, ...]:
    types = leaf_types(shape)
    names = [name] if len(types) == 1 else [f"{name}.{n + 1}" for n in range(len(types))]
    return tuple(map(Var, names, types))
