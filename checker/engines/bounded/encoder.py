"""Encodes lowered terms, at fixed sizes of their types."""

from collections.abc import Hashable, Sequence
from functools import partial

from checker.engines.bounded import operations
from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.arithmetic import Arithmetic
from checker.engines.bounded.backend.formulas import FALSE, TRUE, FormulaId, negation
from checker.engines.bounded.cases import SizedCase
from checker.engines.bounded.nonpolynomial import SPECIAL
from checker.engines.bounded.quantifiers import Quantifiers
from checker.engines.bounded.ranges import EncodedEnv, RangeFinder
from checker.engines.bounded.unknowns import Dependent, UnknownFunction, Unknowns
from checker.engines.bounded.values import (
    INFINITE,
    Declined,
    Encoded,
    EncodedSort,
    FiniteSort,
    FunctionSort,
    FunctionTable,
    arguments,
    count_all,
    equal,
    is_inhabited,
    lifted,
    merge,
    nodes_in,
    select,
)
from checker.engines.lowering import Problem, Recursive, Unspecified
from checker.engines.smt import ennreal
from checker.engines.smt.ennreal import ExtendedReal
from checker.logic.build import spine
from checker.logic.errors import Unhandled
from checker.logic.terms import Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    ENNREAL,
    NAT,
    NNREAL,
    Fin,
    Fun,
    Number,
    Proposition,
    Type,
    TypeVar,
    ground,
    signature,
)

MAX_TERMS = 256  # of a big operator
MIN_REMEMBERED = 16  # the size of a term that is worth encoding only once


class Encoder:
    """Writes terms as formulas that over-approximate them.

    Every real counterexample in this case gives a model, so if the formulas have none, there is
    none. They may have more: `exp x` is an unknown with a few true facts, and a variable in ℚ
    ranges over ℝ. That is why every model is replayed. `unknowns.approximated` lists what was
    approximated, other than ℚ.
    """

    def __init__(self, problem: Problem, case: SizedCase, work: int) -> None:
        self.problem, self.case = problem, case
        self.smt = Arithmetic(work)
        self.unknowns = Unknowns(self.smt, case.pins)
        self.quantifiers = Quantifiers(self)
        self.free_rows: list[FormulaId] = []  # for each row of a law: that it is unspecified
        self._laws = {law.var: law for law in problem.unspecified}
        self._recursions = {recursion.var: recursion for recursion in problem.recursive}
        self._remembered: dict[Hashable, Encoded] = {}

    def assume(self, prop: Term, holds: bool = True) -> None:
        formula = self.value(prop, {})
        self.smt.assume(formula if holds else negation(formula))
        self._remembered.clear()  # what is now known may simplify them

    def assume_inhabited(self) -> None:
        """Assume that each variable's type has a value, even if no formula mentions it."""
        for var in self.problem.variables:
            self.smt.assume(is_inhabited(self.smt, self.sort(var.type, {})))

    def variable(self, var: Var) -> UnknownFunction:
        return self.unknowns.all.get(var) or self.unknowns.named(var, self.sort(var.type, {}))

    def sort(self, type_: Type, env: EncodedEnv) -> EncodedSort:
        match type_:
            case TypeVar():
                return FiniteSort(poly.constant(self.case.sizes[type_]))
            case Fin(bound):
                return FiniteSort(self.value(bound, env))
            case Fun():
                domains, result = signature(type_)
                return FunctionSort(
                    tuple([self.sort(d, env) for d in domains]), self.sort(result, env)
                )
            case Number() | Proposition():
                return ground(type_)
        raise Unhandled(type_)

    def value(self, term: Term, env: EncodedEnv) -> Encoded:
        self.smt.spend(1)
        if isinstance(term, Var | Apply):
            return self._application(term, env)
        if isinstance(term, Lit):
            return lifted(term.type, poly.constant(term.value))
        if isinstance(term, Prim) and term.size < MIN_REMEMBERED:
            return self._primitive(term, env)
        key = self.key(term, env)
        if key not in self._remembered:
            self._remembered[key] = self._compound(term, env)
        return self._remembered[key]

    def key(self, term: Term, env: EncodedEnv) -> Hashable:
        """A cache key: the term, and the values of its bound variables."""
        return term, frozenset([(var, env[var]) for var in term.free if var in env])

    def ranges(self, limit: int) -> RangeFinder:
        return RangeFinder(self.value, self.sort, limit, self.case.window)

    def is_member(self, sort: EncodedSort, value: Encoded) -> FormulaId:
        if isinstance(sort, FiniteSort):
            return self.smt.less(value, sort.size)
        return is_inhabited(self.smt, sort)  # a type of functions may be empty

    def _compound(self, term: Term, env: EncodedEnv) -> Encoded:
        match term:
            case Prim():
                return self._primitive(term, env)
            case Bind(Binding.FORALL | Binding.EXISTS):
                return self.quantifiers.formula(term, env)
            case Bind(Binding.LAMBDA):
                return self._tabulated(term, env)
            case Bind():
                return self._big_operator(term, env)
        raise Unhandled(term)

    def _primitive(self, term: Prim, env: EncodedEnv) -> Encoded:
        smt, op = self.smt, term.op
        match op:
            case Op.AND:
                return smt.all_of(self.value(arg, env) for arg in term.args)
            case Op.OR:
                return smt.any_of(self.value(arg, env) for arg in term.args)
            case Op.IMPLIES:
                premise = self.value(term.args[0], env)
                if premise == FALSE:
                    return TRUE
                return smt.implies(premise, self.value(term.args[1], env))
            case Op.ITE:
                condition = self.value(term.args[0], env)
                branches = zip((condition, negation(condition)), term.args[1:], strict=True)
                cases = [(c, self.value(branch, env)) for c, branch in branches if c != FALSE]
                return merge(smt, term.type, cases)
            case Op.FINITE:
                return self._finiteness(term, env)
            case Op.TRUE | Op.FALSE | Op.TOP:
                return TRUE if op is Op.TRUE else FALSE if op is Op.FALSE else INFINITE
        args = [self.value(arg, env) for arg in term.args]
        if op is Op.NOT:
            return negation(args[0])
        if op is Op.EQ or op is Op.IFF:
            return equal(smt, term.args[0].type, *args)
        if op in SPECIAL:
            return SPECIAL[op](self.unknowns, term, args)
        return operations.apply(smt, op, term.type, args)

    def _application(self, term: Term, env: EncodedEnv) -> Encoded:
        if isinstance(term.type, Fun):
            return self._tabulated(term, env)
        if isinstance(term, Var) and term.level:
            return env[term]
        head, terms = spine(term)
        return self._applied(head, [self.value(arg, env) for arg in terms], env)

    def _applied(self, head: Term, args: Sequence[Encoded], env: EncodedEnv) -> Encoded:
        """A function at all its arguments."""
        if isinstance(head, Apply):
            return self._applied(head.function, [self.value(head.argument, env), *args], env)
        if isinstance(head, Bind) and args:
            return self._applied(head.body, args[1:], {**env, head.var: args[0]})
        if not isinstance(head, Var):
            return self.value(head, env)
        if head.level:
            function = env[head]
            if isinstance(function, FunctionTable):
                return self._looked_up(function, args)
            return function(*args) if args else function
        if head in self._laws:
            return self._law(self._laws[head], args)
        if head in self._recursions:
            return self._unfolded(self._recursions[head], args)
        value = self.variable(head)(*args)
        if isinstance(value, ExtendedReal):
            return ExtendedReal(self.smt.settled(value.is_infinite), value.real)
        return self.smt.settled(value) if isinstance(value, int) else value

    def _looked_up(self, table: FunctionTable, args: Sequence[Encoded]) -> Encoded:
        smt, domains = self.smt, table.sort.domains
        smt.spend(len(table.cells) // 2)
        cases = [
            (smt.all_of(map(partial(equal, smt), domains, args, point)), cell)
            for point, cell in zip(arguments(domains), table.cells, strict=True)
        ]
        return merge(smt, table.sort.result, [case for case in cases if case[0] != FALSE])

    def _tabulated(self, function: Term, env: EncodedEnv) -> FunctionTable:
        sort = self.sort(function.type, env)
        if not isinstance(sort, FunctionSort) or count_all(sort.domains) is None:
            self.unknowns.approximate("a function as an argument", _sizes(sort))
            raise Declined("a function on a large or infinite type as an argument")
        cells = [self._applied(function, point, env) for point in arguments(sort.domains)]
        return FunctionTable(sort, tuple(cells))

    def _big_operator(self, term: Bind, env: EncodedEnv) -> Encoded:
        smt, type_, ranges = self.smt, term.type, self.ranges(MAX_TERMS)
        candidates = ranges.candidates(term.var, term.guard, True, env)
        if candidates is None:
            return self._left_open(term, env, f"`{term.kind}` over an open range", ranges)
        sort = self.sort(term.var.type, env)
        may_repeat = sort == ENNREAL or bool(nodes_in(*candidates))  # ∞ has many encodings
        cases = []
        for index, point in enumerate(candidates):
            inner = {**env, term.var: point}
            condition = smt.both(self.is_member(sort, point), self.value(term.guard, inner))
            if may_repeat:
                is_repeat = smt.any_of(equal(smt, sort, point, p) for p in candidates[:index])
                condition = smt.both(condition, negation(is_repeat))
            if condition != FALSE:
                cases.append((condition, self.value(term.body, inner)))
        if term.kind is Binding.SUM:
            return operations.total(smt, type_, [merge(smt, type_, [case]) for case in cases])
        if term.kind is Binding.PRODUCT:
            one = lifted(type_, poly.ONE)
            factors = [merge(smt, type_, [case, (negation(case[0]), one)]) for case in cases]
            return operations.product(smt, type_, factors)
        if term.kind in (Binding.GREATEST, Binding.LEAST):
            return self._extreme(term, cases)
        raise Unhandled(term.kind)

    def _extreme(self, term: Bind, cases: Sequence[tuple[FormulaId, Encoded]]) -> Encoded:
        """`⨆` or `⨅`, as a case for each value: that it is the first to attain the extremum."""
        smt, winners = self.smt, []
        for index, (condition, value) in enumerate(cases):
            wins = [condition]
            for rival, (is_rival, other) in enumerate(cases):
                low, high = (other, value) if term.kind is Binding.GREATEST else (value, other)
                if rival < index:
                    wins.append(smt.implies(is_rival, operations.less(smt, low, high)))
                elif rival > index:
                    wins.append(negation(smt.both(is_rival, operations.less(smt, high, low))))
            winners.append((smt.all_of(wins), value))
        return merge(smt, term.type, winners)

    def _finiteness(self, term: Prim, env: EncodedEnv) -> Encoded:
        ranges, [predicate] = self.ranges(MAX_TERMS), term.args
        if (
            isinstance(predicate, Bind)
            and not isinstance(predicate.body.type, Fun)
            and ranges.candidates(predicate.var, predicate.body, True, env) is not None
        ):
            return TRUE
        return self._left_open(term, env, "finiteness of a set", ranges)

    def _left_open(self, term: Term, env: EncodedEnv, what: str, ranges: RangeFinder) -> Encoded:
        """An unknown constant in place of a term that has no encoding."""
        if self.unknowns.bound:
            raise Dependent
        self.unknowns.approximate(what, ranges.open_ends)
        return self.unknowns.named(self.key(term, env), term.type)()

    def _law(self, law: Unspecified, args: Sequence[Encoded]) -> Encoded:
        """A conditional law, which is any solution of `mass * law = joint` that sums to 1.

        Where the mass is finite and not 0, the only solution is `joint / mass`. Elsewhere Mathlib
        leaves it unspecified, so the row is an unknown probability vector, and a claim must hold
        for all of them.
        """
        smt = self.smt
        env = dict(zip((*law.parameters, *law.point), args, strict=True))
        mass = self.value(law.mass, env)
        is_free = smt.either(mass.is_infinite, ennreal.is_zero(smt, mass))
        cases = []
        if is_free != TRUE:
            solved = smt.times(self.value(law.joint, env).real, smt.inverse(mass.real))
            cases.append((negation(is_free), solved))
        if is_free != FALSE:
            self.free_rows.append(is_free)
            sort = FunctionSort(tuple(self.sort(var.type, env) for var in env), NNREAL)
            cases.append((is_free, select(smt, sort, args, partial(self._any_law, law, sort))))
        return lifted(ENNREAL, merge(smt, NNREAL, cases))

    def _any_law(self, law: Unspecified, sort: FunctionSort, args: tuple[Encoded, ...]) -> Encoded:
        """An entry of an arbitrary probability vector, which has a row for each parameter."""
        weights = self.unknowns.named((law.var, sort), sort)
        row, columns = args[: len(law.parameters)], sort.domains[len(law.parameters) :]
        if count_all(columns):
            total = poly.add(*(weights(*row, *point) for point in arguments(columns)))
            self.smt.assume(self.smt.equal(total, poly.ONE))
        else:
            self.unknowns.approximate("a law on a type of variable size", _sizes(sort))
        return weights(*args)

    def _unfolded(self, recursion: Recursive, args: Sequence[Encoded]) -> Encoded:
        """Unfold a recursive call at constant arguments. At others it is an unknown function."""
        env = dict(zip(recursion.parameters, args[: len(recursion.parameters)], strict=True))
        counts = [value for var, value in env.items() if var.type == NAT]
        if recursion.var not in recursion.body.free or not nodes_in(*counts):
            return self._applied(recursion.body, args[len(env) :], env)
        self.unknowns.approximate("a recursive definition", counts)
        sort = self.sort(recursion.var.type, env)
        return self.unknowns.named((recursion.var, sort), sort)(*args)


def _sizes(sort: EncodedSort) -> list[Encoded]:
    domains = sort.domains if isinstance(sort, FunctionSort) else ()
    return [domain.size for domain in domains if isinstance(domain, FiniteSort)]
