"""What local search gives a variable, as a value for the evaluator and as a term for a witness."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from checker.engines.evaluate.domains.domain import Domain, count, is_small
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.sets import Finsets, listed_members
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evidence import Witness
from checker.engines.reduction.defined import at_arguments
from checker.engines.reduction.unfolding import instantiated
from checker.engines.search.local.templates import Template, abstracted, arguments_for, shape
from checker.logic.binding import map_parts, substitute
from checker.logic.build import conjunction, prim
from checker.logic.terms import FALSE, Bind, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import PROP, Number, Type

MAX_TABULATED = 12  # arguments of a function that is shown as a table

Point = tuple[Value, ...]


@dataclass(frozen=True, eq=False)
class Choice:
    """A drawn value, or a template at some parameters. `exceptions` overrides a few points."""

    value: Value = None
    template: Template | None = None
    parameters: Point = ()
    exceptions: tuple[tuple[Point, Value], ...] = ()


def domains(machine: Machine, var: Var) -> tuple[list[Domain], Domain]:
    arguments, result = shape(var.type)
    return list(map(machine.domain, arguments)), machine.domain(result)


def value_of(machine: Machine, var: Var, choice: Choice, asked: list[Point] | None = None) -> Value:
    """Each point at which the function is applied is appended to `asked`, if that is given."""
    template = choice.template
    base = choice.value
    if template:
        base = machine.apply(template.term, template.parameters, choice.parameters)
    if not choice.exceptions and asked is None:
        return base
    axes = domains(machine, var)[0]

    def at(given: Point) -> Value:
        if len(given) < len(axes):
            return lambda argument: at((*given, argument))
        machine.meter.spend(4 + 2 * len(choice.exceptions))
        if asked is not None:
            asked.append(given)
        for point, value in choice.exceptions:
            if all(axis.equal(*pair) for axis, *pair in zip(axes, given, point, strict=True)):
                return value
        result = base
        for argument in given:
            result = result(argument)
        return result

    return at(())


def term_of(machine: Machine, var: Var, choice: Choice, earlier: Witness) -> Term:
    """The machine holds the choice, and `earlier` the terms of the variables before it."""
    type_, domain = substitute(var.type, earlier), machine.domain(var.type)
    value = machine.get(var)
    members = listed_members(value, MAX_TABULATED) if isinstance(domain, Finsets) else None
    is_short = members is not None and count(members) <= MAX_TABULATED
    if not (choice.template or choice.exceptions) or is_short or _is_tabulated(domain):
        return domain.term(value, type_)

    def written(value: Value, of: Type) -> Term:
        return machine.domain(of).term(value, substitute(of, earlier))

    if template := choice.template:
        pairs = zip(template.parameters, choice.parameters, strict=True)
        values = {each: written(value, each.type) for each, value in pairs}
        base: Term = _tidied(substitute(template.term, {**earlier, **values}))
    else:
        base = domain.term(choice.value, type_)
    if not choice.exceptions:
        return base
    types, result = shape(var.type)
    variables = arguments_for(shape(type_)[0])
    body = _applied(base, variables)
    for point, value in reversed(choice.exceptions):
        parts = zip(variables, point, types, strict=True)
        here = conjunction(prim(Op.EQ, x, written(part, of)) for x, part, of in parts)
        if result != PROP:
            body = prim(Op.ITE, here, written(value, result), body)
        elif value:
            body = here if body == FALSE else prim(Op.OR, here, body)
        else:
            body = conjunction((prim(Op.NOT, here), body))
    return abstracted(type_, variables, body)


def _is_tabulated(domain: Domain) -> bool:
    whole = domain.whole
    if not (isinstance(whole, Functions) and is_small(whole.argument, MAX_TABULATED)):
        return False
    return not isinstance(whole.codomain.whole, Functions) or _is_tabulated(whole.codomain)


def _applied(function: Term, variables: Sequence[Var]) -> Term:
    """With each `x ∈ {y | p y}` written as `p x`."""
    body = instantiated(at_arguments(function, tuple(variables)), {})
    match body:
        case Call(mem, (_, Call(builder, (_, Bind() as predicate)), member)):
            if (mem.name, builder.name) == ("Set.Mem", "setOf"):
                return substitute(predicate.body, {predicate.var: member})
    return body


def _tidied(node: Any) -> Any:
    """Without the likes of `+ 0` and `1 *`, which parameters of 0 and 1 leave behind."""
    node = map_parts(node, _tidied) if isinstance(node, Term) else node
    if not (isinstance(node, Prim) and isinstance(node.type, Number)):
        return node
    match node.op, node.args:
        case (Op.MUL, (Lit(0) as zero, _)):
            return zero
        case (
            (Op.MUL, (Lit(1), rest)) | (Op.ADD, (Lit(0), rest)) | (Op.ADD | Op.SUB, (rest, Lit(0)))
        ):
            return rest
        case Op.MUL, (Prim(Op.NEG, (Lit(1),)), rest):
            return prim(Op.NEG, rest)
        case Op.ADD, (rest, Prim(Op.MUL, (Prim(Op.NEG, (size,)), factor))):
            return prim(Op.SUB, rest, prim(Op.MUL, size, factor))
        case Op.ADD, (rest, Prim(Op.NEG, (size,))):
            return prim(Op.SUB, rest, size)
        case Op.ITE, (_, then, otherwise) if then == otherwise:
            return then
    return node
