"""The first lines of a calculation, in which a side's definitions are written out."""

from collections.abc import Iterator
from dataclasses import replace

from checker.engines.lowering import Problem, lower
from checker.engines.symbolic.explain.context import Words, named
from checker.engines.symbolic.explain.notation import map_terms
from checker.library.notation import Expr, Operand
from checker.logic import build
from checker.logic.binding import substitute, walk
from checker.logic.definitions import Definition, Origin, Variable
from checker.logic.names import short_name
from checker.logic.statement import Statement, is_unread, project_definitions, unused_name
from checker.logic.terms import Apply, Bind, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import PROP, Fun, Ground, Named, a_type, function_type

# Constants that are only notation: a reader does not think of them as unfolded.
_NOTATION = {
    *(f"Finset.{name}" for name in ("univ", "toSet", "sum", "prod", "range", "card", "filter")),
    *(f"{kind}.{name}" for kind in ("Set", "Finset") for name in ("singleton", "Mem", "univ")),
    *("Measure.real", "ENNReal.toReal", "Fin.val"),
}


def pointwise(statement: Statement, names: Iterator[str]) -> tuple[Statement, list[Var]]:
    """An equation of functions or of measures, as one of their values at new variables."""
    points: list[Var] = []
    while isinstance(claim := statement.conclusion, Prim) and claim.op is Op.EQ:
        left, right = map(Expr, claim.args)
        match left.type:
            case Named(definition, (domain,)) if definition.name == "MeasureTheory.Measure":
                at: Operand = [Expr(point := Var(next(names), a_type(domain)))]
            case Named(definition, (domain, _)) if definition.name == "ProbabilityTheory.Kernel":
                at = Expr(point := Var(next(names), a_type(domain)))
            case Fun(domain):
                at = Expr(point := Var(next(names), domain))
            case _:
                break
        sides = (_reduced(side(at).term) for side in (left, right))
        statement = Statement((*statement.binders, Variable(point)), build.prim(Op.EQ, *sides))
        points.append(point)
    return statement, points


def sides_of(claim: Term) -> tuple[Term, ...]:
    """Both sides of an equation or an equivalence. Any other claim is one side."""
    if isinstance(claim, Prim) and claim.op in (Op.EQ, Op.IFF):
        return claim.args if isinstance(claim.args[0].type, Ground) else (claim,)
    return (claim,)


def claim_of(*sides: Term) -> Term:
    return build.prim(Op.IFF if sides[0].type == PROP else Op.EQ, *sides) if sides[1:] else sides[0]


def lowered(statement: Statement) -> tuple[Problem, tuple[Term, ...]]:
    """The problem, and its sides.

    Lowering would fold `a = a` to `True`. So it is given `P a a` for a new P, where it cannot.
    """
    sides = sides_of(statement.conclusion)
    name = unused_name("P", {var.name for var in statement.variables})
    holder = Var(name, function_type([side.type for side in sides], PROP))
    problem = lower(Statement((*statement.binders, Variable(holder)), build.apply(holder, *sides)))
    found = build.spine(problem.goal)[1]
    variables = tuple(var for var in problem.variables if var != holder)
    return replace(problem, statement=statement, variables=variables, goal=claim_of(*found)), found


def unfolded(side: Term) -> tuple[Term, list[str]]:
    """With the outermost definitions written out, if they are the project's; and their names."""
    names: dict[str, None] = {}

    def visit(term: Term) -> Term:
        if isinstance(term, Call) and term.definition.origin is not Origin.LIBRARY:
            definition = term.definition
            if not (definition.cycle or is_unread(definition)):
                names[_name(definition)] = None
                return substitute(definition.body, definition.at(term.args))
        is_hidden = isinstance(term, Call) and not _is_notation(_name(term.definition))
        return term if is_hidden else map_terms(term, visit)

    return _reduced(visit(side)), list(names)


def vanished(before: Term, after: Term) -> list[str]:
    """The constants that one term has and the next has not, but for names of its primitives."""
    kept = {node.definition for node in walk(after) if isinstance(node, Call)}
    primitives = {node.op for node in walk(after) if isinstance(node, Prim)}
    own = (each for each in project_definitions(before) if isinstance(each, Definition))
    calls = (node for node in walk(before, *(each.body for each in own)) if isinstance(node, Call))
    gone = dict.fromkeys(call.definition for call in calls if call.definition not in kept)
    names = (_name(each) for each in gone if _primitive_named(each) not in primitives)
    return [name for name in names if not _is_notation(name)]


def _is_notation(name: str) -> bool:
    return name in _NOTATION or name.endswith(".coeFn")


def _name(definition: Definition) -> str:
    if definition.origin is not Origin.LIBRARY:
        return short_name(definition.name)
    return definition.name.removeprefix("MeasureTheory.").removeprefix("ProbabilityTheory.")


def _primitive_named(definition: Definition) -> Op | None:
    body = definition.body
    is_alias = isinstance(body, Prim) and all(isinstance(each, Var) for each in body.args)
    return body.op if isinstance(body, Prim) and is_alias else None


def by_definition(names: list[str]) -> Words:
    return ("definitions of " if names[1:] else "definition of ", *named(names)) if names else ()


def _reduced(node: Term) -> Term:
    """With each `fun` applied to its argument, and arithmetic on functions done at the point."""
    match node := map_terms(node, _reduced):
        case Apply(Bind() as function, argument):
            return _reduced(build.reduced(function, argument))
        case Apply(Lit(value), _, type_):
            return Lit(value, type_)
        case Apply(Prim(Op.ADD | Op.SUB | Op.MUL | Op.DIV as op, functions), argument):
            return _reduced(build.prim(op, *(build.apply(each, argument) for each in functions)))
    return node
