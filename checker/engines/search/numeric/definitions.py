"""Reads hypotheses such as `∀ n, f (n + 1) = 2 * f n` as the definition of a function.

No table meets such a hypothesis on an infinite type. The function is instead given by the first
equation that matches its arguments, and by a table where none does. An equation then holds
wherever no earlier one matches, and that is what is left to check.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.lowering import Problem, Recursive, folding, is_finite
from checker.logic import build
from checker.logic.binding import fresh, opened, substitute, walk
from checker.logic.build import conjunction, disjunction, operands, prim, spine
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.terms import TRUE, Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Fun, signature


@frozen
class _Equation:
    """`∀ variables, guard → function(*patterns) = value`."""

    source: Term
    variables: tuple[Var, ...]
    guard: Term
    patterns: tuple[Term, ...]
    value: Term

    def match(self, arguments: Sequence[Term]) -> tuple[Term, Term]:
        """When the equation applies to the arguments, and the value that it then gives."""
        conditions, values = [], {}
        for pattern, argument in zip(self.patterns, arguments, strict=True):
            var, offset = _shifted(pattern)
            if var not in self.variables:
                conditions.append(folding.equality(argument, pattern))
            elif offset:
                conditions.append(prim(Op.LE, Lit(offset, NAT), argument))
                values[var] = prim(Op.SUB, argument, Lit(offset, NAT))
            else:
                values[var] = argument
        condition = conjunction((*conditions, substitute(self.guard, values)))
        return condition, substitute(self.value, values)


def with_definitions(problem: Problem) -> Problem:
    """A problem whose instances are instances of this one, with defined functions named."""
    reads: dict[Node, frozenset[Node]] = {law.var: law.joint.free for law in problem.unspecified}
    reads |= {recursion.var: recursion.body.free for recursion in problem.recursive}
    in_types = _reached(frozenset().union(*(var.type.free for var in problem.variables)), reads)
    for function in problem.variables:
        domains = signature(function.type)[0]
        if function in in_types or all(map(is_finite, domains)):
            continue
        if not any(isinstance(domain, Fun) for domain in domains):
            equations = _equations(problem, function, reads)
            if equations and equations[0].variables:
                problem = _defining(problem, function, equations)
                reads[function] = problem.recursive[-1].body.free
    return problem


def _defining(problem: Problem, function: Var, equations: list[_Equation]) -> Problem:
    names = [getattr(_shifted(pattern)[0], "name", "n") for pattern in equations[0].patterns]
    parameters = tuple(map(fresh, names, signature(function.type)[0]))
    table = Var(f"{function.name}✝", function.type)
    body = build.apply(table, *parameters)
    cases = [equation.match(parameters) for equation in equations]
    is_total = folding.for_all(parameters, disjunction(condition for condition, _ in cases))
    if not is_total.free and evaluate(is_total, Assignment(), work=10_000):
        body = cases.pop()[1]
    for condition, value in reversed(cases):
        body = folding.conditional(condition, value, body)
    remainders: dict[Term, Term] = {}
    for index, equation in enumerate(equations):
        clash = disjunction(earlier.match(equation.patterns)[0] for earlier in equations[:index])
        is_apart = folding.implication(equation.guard, folding.negation(clash))
        remainder = disjunction((folding.for_all(equation.variables, is_apart), equation.source))
        remainders.setdefault(equation.source, remainder)
    premises = []
    for premise in problem.premises:
        formula = conjunction(
            remainders.get(part, part) for part in operands(Op.AND, premise.formula)
        )
        premises.append(replace(premise, formula=formula))
    variables = [table if var == function else var for var in problem.variables]
    return replace(
        problem,
        variables=tuple(var for var in variables if var != table or table in body.free),
        premises=tuple(premises),
        recursive=(*problem.recursive, Recursive(function, parameters, body)),
    )


def _equations(
    problem: Problem, function: Var, reads: dict[Node, frozenset[Node]]
) -> list[_Equation]:
    """The equations that can define the function together, the general ones first."""
    found = []
    decreasing = set(range(len(signature(function.type)[0])))
    for premise in problem.premises:
        for part in operands(Op.AND, premise.formula):
            for equation in _readings(part, function):
                needs = equation.guard.free.union(*(p.free for p in equation.patterns))
                if function in _reached(needs | (equation.value.free - {function}), reads):
                    continue
                if positions := decreasing & _decreasing(equation, function):
                    decreasing = positions
                    found.append(equation)
                    break
    return sorted(found, key=lambda equation: not equation.variables)


def _readings(formula: Term, function: Var) -> Iterator[_Equation]:
    if function not in formula.free:
        return
    body, variables = formula, []
    guard: Term = TRUE
    while True:
        if isinstance(body, Bind) and body.kind is Binding.FORALL:
            var, body, _ = opened(body)
            variables.append(var)
        elif isinstance(body, Prim) and body.op is Op.IMPLIES:
            guard, body = conjunction((guard, body.args[0])), body.args[1]
        else:
            break
    if not isinstance(body, Prim) or body.op not in (Op.EQ, Op.IFF):
        return
    for call, value in (body.args, body.args[::-1]):
        head, patterns = spine(call)
        bound = [_shifted(p)[0] for p in patterns if not p.free.isdisjoint(variables)]
        if head == function and len(bound) == len(variables) and set(bound) == set(variables):
            yield _Equation(formula, tuple(variables), guard, patterns, value)


def _decreasing(equation: _Equation, function: Var) -> set[int]:
    """The positions at which every recursive call has a smaller argument."""
    positions = set(range(len(equation.patterns)))
    for node in walk(equation.value):
        if isinstance(node, Apply) and not isinstance(node.type, Fun):
            head, arguments = spine(node)
            if head == function:
                positions = {i for i in positions if _is_less(arguments[i], equation.patterns[i])}
    return positions


def _is_less(argument: Term, pattern: Term) -> bool:
    (base, offset), (pattern_base, pattern_offset) = _shifted(argument), _shifted(pattern)
    return base in (None, pattern_base) and offset < pattern_offset


def _shifted(term: Term) -> tuple[Term | None, int]:
    """A natural number as a term plus a numeral."""
    if term.type == NAT:
        match term:
            case Lit(int(number)):
                return None, number
            case Prim(Op.ADD, (rest, Lit(int(number))) | (Lit(int(number)), rest)):
                base, offset = _shifted(rest)
                return base, offset + number
    return term, 0


def _reached(start: frozenset[Node], reads: dict[Node, frozenset[Node]]) -> frozenset[Node]:
    wider = start.union(*(reads.get(var, ()) for var in start))
    return start if wider == start else _reached(wider, reads)
