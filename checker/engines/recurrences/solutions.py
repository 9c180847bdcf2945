"""Makes total functions of cases, by well-founded recursion.

Each function is the value of its first case that applies, and is left free where none does. A case
is kept only where z3 proves that all its calls are at smaller arguments, whatever values the
functions have. The equations then have exactly one solution for each choice of the free values.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice

from checker.engines.evidence import Witness
from checker.engines.lowering.folding import conditional, for_all, implication
from checker.engines.quantified import Oracle
from checker.engines.quantified.reducer import Reducer
from checker.engines.quantified.universals import negated
from checker.engines.recurrences.equations import Case, Unknown
from checker.engines.reduction.unfolding import instantiated
from checker.logic import build
from checker.logic.binding import fresh, opened, parts, substitute, walk
from checker.logic.build import conjunction, disjunction, prim, spine
from checker.logic.definitions import Definition, Variable
from checker.logic.frozen import frozen
from checker.logic.recursion import Cycle, function_stand_in
from checker.logic.terms import FALSE, TRUE, Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import INT, INTEGRAL, NAT

MAX_ORDERS = 4
_FAR = 2**14

# The size of a call: a tuple of natural numbers, which are compared lexicographically.
Measure = Callable[[Unknown, Sequence[Term]], Sequence[Term]]
Free = Callable[[Unknown], Term]  # a function's value at its parameters, where no case applies


@frozen
class Branch:
    condition: Term
    value: Term
    case: Case | None = None


@frozen
class System:
    """Equations that are known to be well founded."""

    branches: Mapping[Unknown, Sequence[Branch]]

    @property
    def hypotheses(self) -> list[int]:
        """The positions of those that its cases come from."""
        rows = (row for rows in self.branches.values() for row in rows)
        return sorted({row.case.hypothesis for row in rows if row.case})

    def body(self, function: Unknown, free: Term) -> Term:
        for row in reversed(self.branches[function]):
            free = free if row.value == free else conditional(row.condition, row.value, free)
        return free

    def solved(self, free: Free, given: Witness | None = None) -> "Solution":
        """`given` has values for other variables that the equations mention."""
        bodies = {f: instantiated(self.body(f, free(f)), given or {}) for f in self.branches}
        own = {var for f in bodies for var in (f.plain, *f.parameters)}
        outer = sorted(
            {v for body in bodies.values() for v in body.free} - own, key=lambda v: v.name
        )

        formulas = {f.var: build.function(f.parameters, body) for f, body in bodies.items()}
        if all(body.free.isdisjoint(f.plain for f in bodies) for body in bodies.values()):
            plain = {f.plain: formulas[f.var] for f in bodies}
            return Solution({f.var: f.through(plain[f.plain]) for f in bodies}, plain, (), formulas)

        def calling(targets: Sequence[Definition]) -> dict[Var, Term]:
            calls = {}
            for function, target in zip(bodies, targets, strict=True):
                points = [fresh(each.name, each.type) for each in function.parameters]
                calls[function.plain] = build.function(points, build.call(target, *outer, *points))
            return calls

        heads = [(f.var.name, tuple(map(Variable, (*outer, *f.parameters)))) for f in bodies]
        pairs = list(zip(heads, bodies.values(), strict=True))
        stand_ins = calling([function_stand_in(*head, body.type) for head, body in pairs])
        cycle = Cycle(*(Definition(*head, instantiated(body, stand_ins)) for head, body in pairs))
        plain = calling([cycle.member(name) for name, _ in heads])
        equations = []
        for f, body in bodies.items():
            equation = prim(Op.EQ, build.apply(f.plain, *f.parameters), body)
            equations.append(instantiated(for_all(f.parameters, equation), plain))
        values = {f.var: f.through(plain[f.plain]) for f in bodies}
        return Solution(values, plain, tuple(equations), formulas)


@frozen
class Solution:
    values: dict[Var, Term]  # for the statement's variables
    plain: dict[Var, Term]  # for their plain forms
    equations: tuple[Term, ...]  # which those meet
    formulas: dict[Var, Term]  # to be shown: each body, in which the functions stand by name


def systems(cases: Sequence[Case], oracle: Oracle) -> Iterator[System]:
    """The well-founded systems that the cases give, one for each termination measure.

    Only those that keep a case of every hypothesis are yielded or, if there is none, the first that
    keeps any. A system whose base cases are the given values, such as `f 0 = 1`, comes before the
    others.
    """
    functions = list(dict.fromkeys(case.function for case in cases))
    wanted, seen = sorted({case.hypothesis for case in cases}), list[System]()
    later = []
    for measure in islice(_measures(functions, cases), MAX_ORDERS):
        descent = _Descent(functions, measure, oracle.reducer)
        branches = {
            f: [row for case in cases if case.function == f for row in _kept(case, descent, oracle)]
            for f in functions
        }
        # One with no case left is an ordinary variable, which search may draw.
        branches = {f: rows for f, rows in branches.items() if rows or f.var != f.plain}
        if (system := System(branches)) not in seen:
            seen.append(system)
            if system.hypotheses == wanted:
                if _starts_at_given_values(system, oracle.reducer):
                    yield system
                else:
                    later.append(system)
    yield from later
    if not any(each.hypotheses == wanted for each in seen):
        yield from [each for each in seen if each.hypotheses][:1]


def _starts_at_given_values(system: System, reducer: Reducer) -> bool:
    for function, branches in system.branches.items():
        anchors = [row.case.anchor for row in branches if row.case and row.case.anchor]
        covered = disjunction(row.condition for row in branches[: len(branches) - len(anchors)])
        for anchor in anchors:
            pairs = zip(function.indices(), anchor, strict=True)
            if reducer.value(substitute(covered, {x: build.numeral(n, x.type) for x, n in pairs})):
                return False
    return True


def _kept(case: Case, descent: "_Descent", oracle: Oracle) -> list[Branch]:
    """The case as a branch, restricted to where its calls descend; or nothing, if they never do.

    `f (2 * n) = f n` descends except at 0, so it is kept with that as a further condition.
    """
    function = case.function
    uses_functions = not case.guard.free.isdisjoint(descent.functions)
    known = case.fits if uses_functions else conjunction((case.fits, case.guard))
    descends = conjunction(descent.of(each, function) for each in (case.guard, case.value))

    def clash(*facts: Term) -> bool:
        return oracle.refute((), [known, *facts]) is not None

    branch = Branch(conjunction((case.fits, case.guard)), case.value, case)
    if descends == TRUE or clash(negated(descends)):
        return [branch]
    if descends.height or not descends.free.isdisjoint(descent.functions) or clash(descends):
        return []
    bound = _threshold(descends, function.indices()[0], oracle.reducer)
    test = (
        bound
        if bound and clash(bound, negated(descends)) and clash(negated(bound), descends)
        else descends
    )
    return [replace(branch, condition=conjunction((case.fits, test, case.guard)))]


def _threshold(test: Term, x: Term, reducer: Reducer) -> Term | None:
    """A guess at a bound such as `1 ≤ x` that is equivalent to the test, and easier to read."""

    def holds(number: int) -> bool:
        return reducer.value(substitute(test, {x: build.numeral(number, x.type)})) is True

    points = range(0 if x.type == NAT else -_FAR, _FAR)
    if test.free != {x} or (is_above := holds(points[-1])) == holds(points[0]):
        return None
    turn = build.numeral(points[bisect(points, False, key=lambda n: holds(n) == is_above)], x.type)
    return prim(Op.LE, turn, x) if is_above else prim(Op.LT, x, turn)


class _Descent:
    def __init__(self, functions: Sequence[Unknown], measure: Measure, reducer: Reducer) -> None:
        self.functions = {each.plain: each for each in functions}
        self._measure, self._reducer = measure, reducer

    def of(self, term: Term, caller: Unknown) -> Term:
        """The condition that each call on which the term's value depends is smaller than the
        caller.
        """
        if term.free.isdisjoint(self.functions):
            return TRUE
        match term := self._reducer.head(term):
            case Var():
                return FALSE if term in self.functions else TRUE
            case Prim(Op.ITE, (test, then, otherwise)):
                cases = (
                    self._under(*each, caller)
                    for each in ((test, then), (negated(test), otherwise))
                )
                return conjunction((self.of(test, caller), *cases))
            case Bind(kind, bound):
                var, body, guard = opened(term)
                is_big = kind not in (Binding.LAMBDA, Binding.PATTERN)
                inner = self._under(guard if is_big else TRUE, body, caller)
                if not bound.type.free.isdisjoint(self.functions):
                    return FALSE
                return for_all([var], conjunction((self.of(guard, caller), inner)))
            case Apply() if (callee := self.functions.get(spine(term)[0])) is not None:  # type: ignore[call-overload]
                arguments = spine(term)[1]
                if len(arguments) != len(callee.parameters):
                    return FALSE
                below = _less(
                    self._measure(callee, arguments), self._measure(caller, caller.parameters)
                )
                return conjunction((below, *(self.of(each, caller) for each in arguments)))
        found = (
            self.of(part, caller) if isinstance(part, Term) else FALSE
            for part in parts(term)
            if not part.free.isdisjoint(self.functions)
        )
        return conjunction(found)

    def _under(self, condition: Term, term: Term, caller: Unknown) -> Term:
        is_known = condition.free.isdisjoint(self.functions)
        return implication(condition if is_known else TRUE, self.of(term, caller))


def _less(left: Sequence[Term], right: Sequence[Term]) -> Term:
    """The lexicographic order, as a term."""
    if not left:
        return FALSE
    (a, *lefts), (b, *rights) = left, right
    rest = _less(lefts, rights)
    if a == b:
        return rest
    if isinstance(a, Lit) and isinstance(b, Lit):
        return TRUE if a.value < b.value else FALSE
    if rest == TRUE:
        return prim(Op.LE, a, b)
    return disjunction((prim(Op.LT, a, b), conjunction((prim(Op.EQ, a, b), rest))))


def _measures(functions: Sequence[Unknown], cases: Sequence[Case]) -> Iterator[Measure]:
    """Termination measures to try: the arguments from the left or the right, then the function.

    The size of a signed number is the distance of its floor from the given values, so recursion may
    go both ways from them. In ℕ the number itself is tried first, then that distance, and then the
    distance from a bound in a guard.
    """
    width = min(len(each.indices()) for each in functions)
    anchors = [case.anchor[0] for case in cases if case.anchor] if width == 1 else []
    bounds = [
        node.value
        for case in cases
        for node in walk(case.guard)
        if isinstance(node, Lit) and isinstance(node.value, int) and node.value > len(cases) + 2
    ]
    first = min(anchors, default=0)
    # Centres are doubled, to stay integers. This is that of the first run of given values.
    middle = first + next(n for n in count(first) if n + 1 not in anchors)
    is_signed = any(x.type != NAT for each in functions for x in each.indices())
    centres: list[int | None] = [] if is_signed else [None]
    centres += [middle, *(2 * each for each in bounds[:1])] if width == 1 or is_signed else []

    def measure(centre: int | None, step: int, ranked: Sequence[Unknown]) -> Measure:
        def size(number: Term) -> Term:
            if centre is None:
                return number
            whole = number if number.type in INTEGRAL else prim(Op.FLOOR, number)
            twice = prim(Op.MUL, Lit(2, INT), build.cast(whole, INT))
            gap = prim(Op.SUB, twice, build.numeral(centre, INT))
            return prim(Op.MAX, gap, prim(Op.NEG, gap))

        return lambda f, args: [
            *map(size, f.indices(args)[:width][::step]),
            Lit(ranked.index(f), NAT),
        ]

    for centre in dict.fromkeys(centres):
        for step in (1, -1)[:width]:
            for ranked in (functions, functions[::-1])[: len(functions)]:
                yield measure(centre, step, ranked)


def is_forced(system: System, oracle: Oracle) -> bool:
    """Whether z3 proves each branch's equation from the hypothesis that it came from.

    Every function that meets the hypotheses is then a solution, with its own values for the free
    ones.
    """
    for function, branches in system.branches.items():
        call = build.apply(function.plain, *function.parameters)
        for branch in branches:
            if branch.case is None:
                return False
            facts = [
                branch.case.instance,
                branch.condition,
                negated(prim(Op.EQ, call, branch.value)),
            ]
            if not oracle.refute((), facts):
                return False
    return True
