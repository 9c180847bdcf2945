"""A problem as sets of facts to refute, one for each choice of the types that are empty."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import cast

from checker.engines.lowering import Premise, Problem, folding
from checker.engines.smt import signs as sign
from checker.engines.symbolic.facts import Fact, Provenance, by_rule, denial
from checker.engines.symbolic.normal.forms import (
    FALSE,
    TRUE,
    All,
    App,
    Formula,
    Not,
    Poly,
    Relation,
)
from checker.engines.symbolic.normal.formulas import conjuncts, disjuncts, less, negation
from checker.engines.symbolic.normal.polynomials import variable
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.translate.terms import KnownRanges, Translated, Translator
from checker.engines.symbolic.work import OutOfReach, note
from checker.logic import build, terms
from checker.logic.binding import fresh, opened, substitute
from checker.logic.frozen import frozen
from checker.logic.terms import Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import NNREAL, RAT, REAL, Fin, Fun, Type, TypeVar, signature

MAX_POSSIBLY_EMPTY = 6
MAX_READINGS = 3
GOAL_PREMISE = "the premise"  # the name of p, where the goal is `p → q`

_WITH_SIGNS = (RAT, REAL, NNREAL)  # the types whose variables are read with a known sign


@frozen
class EmptinessCase:
    empty: tuple[TypeVar, ...]
    facts: list[Fact]
    # The rest lets the facts be checked against the terms that they were read from.
    reader: Translator
    variables: tuple[Var, ...]
    premises: tuple[Premise, ...]
    goal: Term
    sources: tuple[tuple[Term, Formula], ...]  # of each fact, the denied goal first

    def readings(self) -> list[tuple[Term, Translated]]:
        """Terms, each with a normal form that has its value wherever `assumed` holds."""
        return [*self.sources, *self.reader.sides()]

    def assumed(self) -> list[Term]:
        """The ranges of variables that the premises were taken to give, as propositions."""
        ranges, claims = self.reader.ranges, []
        for var in self.variables:
            domains, result = signature(var.type)
            points = [fresh("i", domain) for domain in domains]
            value = build.apply(var, *points)
            if var.name in ranges.finite:
                claim = build.prim(Op.LT, value, build.extreme(Op.TOP, result))
            elif var in ranges.signs:
                op = Op.LT if ranges.signs[var] == sign.POSITIVE else Op.LE
                claim = build.prim(op, Lit(0, result), value)
            else:
                continue
            claims.append(folding.for_all(points, claim))
        return claims


def cases(problem: Problem, premises: Sequence[Premise], goal: Term) -> Iterator[EmptinessCase]:
    """One case for each choice of the types that are empty, starting with none of them.

    The rules assume that every type has a point: `∀ i, 0 < f i` gives `0 < ∑ i, f i` only then. So
    a type that is not known to have one gets a second case, in which its sums are 0 and its `∀`s
    are true. The problem is proved only if every case is.
    """
    variables, premises, goal = _introduced(problem, premises, goal)
    inhabited = _inhabited(variables, [premise.formula for premise in premises])
    typed = (var for var in variables if isinstance(signature(var.type)[1], TypeVar | Fin))
    defined = (*(f.body for f in problem.recursive), *(law.joint for law in problem.unspecified))
    spoken = (*(premise.formula for premise in premises), *typed, *defined)
    mentioned = goal.free.union(*(term.free for term in spoken))
    unsure = [type_ for type_ in problem.types if type_ in mentioned and type_ not in inhabited]
    if len(unsure) > MAX_POSSIBLY_EMPTY:
        raise OutOfReach
    for count in range(len(unsure) + 1):
        for empty in combinations(unsure, count):
            yield _case(problem, variables, premises, goal, empty)


def _case(
    problem: Problem,
    variables: list[Var],
    premises: list[Premise],
    goal: Term,
    empty: tuple[TypeVar, ...],
) -> EmptinessCase:
    ranges = _ranges(premises)
    ranges.finite |= {law.var.name for law in problem.unspecified}  # each sums to 1
    for _ in range(MAX_READINGS):
        reader = Translator(problem, empty, ranges)
        facts = [
            Fact(reader.read(premise.formula), Provenance(premise.name)) for premise in premises
        ]
        finite = _never_infinite(reader, facts, variables)
        if not finite:
            break
        ranges.finite |= finite
    if ranges.signs or ranges.finite:
        note(ProofRule.RANGE)
    if empty:
        note(ProofRule.EMPTY)
    facts.append(denial(negation(reader.read(goal))))
    for law in problem.unspecified:
        sums_to_one = reader.as_written(law.characterisation[0])
        facts.append(Fact(sums_to_one, Provenance("a conditional law sums to 1")))
    for function in problem.recursive:
        call = build.apply(function.var, *function.parameters)
        equation = folding.for_all(function.parameters, folding.equality(call, function.body))
        facts.append(Fact(reader.read(equation), Provenance("a recursive definition")))
    for var in variables:
        facts.append(Fact(reader.typing(var), Provenance(f"the type of {var.name}")))
    facts += [Fact(formula, Provenance("a quantified function")) for formula in reader.side_facts]
    facts += [by_rule(ProofRule.TERM, formula) for formula in reader.squares]
    # The facts past the premises and the goal are to hold of any values at all.
    stated = [*(premise.formula for premise in premises), build.prim(Op.NOT, goal)]
    stated += [terms.TRUE] * (len(facts) - len(stated))
    sources = [(term, fact.formula) for term, fact in zip(stated, facts, strict=True)]
    sources.insert(0, sources.pop(len(premises)))
    facts = [fact for fact in facts if fact.formula is not TRUE]
    return EmptinessCase(
        empty, facts, reader, tuple(variables), tuple(premises), goal, tuple(sources)
    )


def _introduced(
    problem: Problem, given: Sequence[Premise], goal: Term
) -> tuple[list[Var], list[Premise], Term]:
    """An equivalent problem, with fewer quantifiers in its goal and its premises.

    The goal `∀ x, p x → q x` becomes a variable x, a premise `p x` and the goal `q x`. The premise
    `∃ y, p y` becomes a variable y with `p y`. By choice, `∀ x, ∃ y, f y = x` becomes a function g
    with `∀ x, f (g x) = x`.
    """
    variables, premises = list(problem.variables), []
    taken = {var.name for var in variables}

    def declared(name: str, type_: Type) -> Var:
        while name in taken:
            name += "'"
        taken.add(name)
        variables.append(Var(name, type_))
        return variables[-1]

    def named(binder: Bind) -> Term:
        return substitute(binder.body, {binder.var: declared(binder.var.name, binder.var.type)})

    def assume(premise: Premise) -> None:
        for part in build.operands(Op.AND, premise.formula):
            match part:
                case Bind(Binding.EXISTS):
                    assume(Premise(premise.name, named(part)))
                case Bind(Binding.FORALL, x, Bind(Binding.EXISTS, y, Prim(Op.EQ))) if not any(
                    isinstance(var.type, Fun) or x in var.type.free for var in (x, y)
                ):
                    point, inner, _ = opened(part)
                    choice = build.apply(declared("preimage", Fun(x.type, y.type)), point)
                    chosen = substitute(cast(Bind, inner).body, {cast(Bind, inner).var: choice})
                    premises.append(Premise(premise.name, folding.for_all([point], chosen)))
                case _:
                    premises.append(Premise(premise.name, part))

    for premise in given:
        assume(premise)
    while True:
        match goal:
            case Bind(Binding.FORALL):
                goal = named(goal)
            case Prim(Op.IMPLIES, (antecedent, consequent)):
                assume(Premise(GOAL_PREMISE, antecedent))
                goal = consequent
            case _:
                return variables, premises, goal


def _inhabited(variables: list[Var], premises: list[Term]) -> set[TypeVar]:
    """Types that have a point, and so need no case in which they are empty.

    A variable `a : α` is a point of α, and with `f : α → β` it gives one of β. An empty sum is 0,
    so the premise `∑ x : α, p x = 1` shows a point too.
    """
    found = set()
    for premise in premises:
        match premise:
            case Prim(Op.EQ, (big, Lit(value))) if value:
                while isinstance(big, Bind) and big.kind is Binding.SUM:
                    found.add(big.var.type)
                    big = big.body
    for _ in variables:
        shapes = (signature(var.type) for var in variables)
        found |= {result for domains, result in shapes if found.issuperset(domains)}
    return {type_ for type_ in found if isinstance(type_, TypeVar)}


def _ranges(premises: list[Premise]) -> KnownRanges:
    """The signs of variables, and which are finite sets, where a premise says just that.

    From `∀ a b, 0 < f a b`, every `f x y` is taken to be positive while terms are normalised. So
    the premise must be about all arguments: `∀ a, 0 < f a a` and `∀ a ∈ s, 0 < g a` give nothing
    here, and are used later as ordinary facts.
    """
    ranges = KnownRanges()
    for premise in premises:
        for points, claim in _claims(premise.formula, ()):
            match claim:
                case Prim(Op.LE | Op.LT as op, (Lit(0), value)) if value.type in _WITH_SIGNS:
                    if var := _everywhere(value, points):
                        signs = sign.POSITIVE if op is Op.LT else sign.NONNEGATIVE
                        ranges.signs[var] = signs & ranges.signs.get(var, sign.ANY)
                case Prim(Op.FINITE, (members,)):
                    while isinstance(members, Bind) and members.kind is Binding.LAMBDA:
                        point, members, _ = opened(members)
                        points = (*points, point)
                    var = _everywhere(members, points)
                    is_listing = members != claim.args[0] and build.spine(members)[1] == points
                    if var and is_listing:
                        ranges.finite_sets.add(var)
    return ranges


def _claims(prop: Term, points: tuple[Var, ...]) -> Iterator[tuple[tuple[Var, ...], Term]]:
    for part in build.operands(Op.AND, prop):
        if isinstance(part, Bind) and part.kind is Binding.FORALL:
            point, body, _ = opened(part)
            yield from _claims(body, (*points, point))
        else:
            yield points, part


def _everywhere(value: Term, points: tuple[Var, ...]) -> Var | None:
    """The variable of which this is the value at arbitrary arguments, if it is one."""
    head, args = build.spine(value)
    is_generic = len(args) == len(points) and set(args) == set(points)
    return head if is_generic and isinstance(head, Var) and not head.level else None


def _never_infinite(reader: Translator, facts: list[Fact], variables: list[Var]) -> set[str]:
    """The variables in ℝ≥0∞ that some fact shows to be finite at every argument.

    From `∀ a, μ a ≠ ∞`, the problem is translated again with μ as a real function, which has no
    flag for ∞. The fact must be about distinct bound variables that range over the whole domain,
    under no condition but `i < n` for an `i : Fin n`. Neither `∀ a, μ a a ≠ ∞` nor
    `∀ a ∈ s, μ a ≠ ∞` will do.
    """
    domains = {var.name: signature(var.type)[0] for var in variables}
    found = set()
    for formula in (
        part for fact in facts for part in conjuncts(fact.formula) if part is not FALSE
    ):
        points, escapes = [], set()
        while True:
            *guards, last = sorted(disjuncts(formula), key=_is_claim)
            escapes |= set(guards)
            if not isinstance(last, All):
                break
            points.append(variable(last.var))
            formula = last.body
        match last:
            case Not(Relation(_, Poly(atom=App(symbol, args)))) if symbol in reader.infinities:
                name = reader.infinities[symbol]
                if name not in domains or sorted(args) != sorted(points):
                    continue
                outside = {
                    negation(less(arg, reader.read(domain.bound)))
                    for arg, domain in zip(args, domains[name], strict=True)
                    if isinstance(domain, Fin)
                }
                is_whole = all(map(_ranges_over, args, domains[name]))
                if is_whole and escapes <= outside:
                    found.add(name)
    return found


def _is_claim(formula: Formula) -> bool:
    match formula:
        case All() | Not(Relation(_, Poly(atom=App()))):
            return True
    return False


def _ranges_over(point: Poly, domain: object) -> bool:
    """Whether a bound variable reaches every value of a type. A ∀ over ℝ≥0 misses ∞."""
    return isinstance(domain, TypeVar | Fin) or (
        isinstance(point.atom, App) and point.atom.symbol.sort.name == getattr(domain, "name", "")
    )
