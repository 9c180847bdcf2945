"""The ways to get from one line of a calculation to the next.

A move replaces parts of a lowered term by equal ones, or a comparison by an equivalent one. The new
parts are the prover's own normal forms, so no rule of mathematics is written here a second time.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from checker.engines.symbolic import algebra
from checker.engines.symbolic.explain.context import Context, Words, by
from checker.engines.symbolic.explain.laws import LAWS, worth_citing
from checker.engines.symbolic.explain.notation import map_terms
from checker.engines.symbolic.explain.writing import halves
from checker.engines.symbolic.facts import Fact, denial
from checker.engines.symbolic.lemmas import rearranging, termwise
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import (
    ZERO,
    Atom,
    Big,
    Fn,
    FormOp,
    Formula,
    Poly,
    Relation,
)
from checker.engines.symbolic.normal.formulas import conjuncts, negation, nonzero
from checker.engines.symbolic.normal.polynomials import (
    coefficients,
    factors,
    of,
    quotient_of,
    raised,
    solved,
    subtract,
)
from checker.engines.symbolic.normal.traversal import conditions
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.work import OutOfReach
from checker.logic import build, terms
from checker.logic.binding import substitute, walk
from checker.logic.frozen import frozen
from checker.logic.terms import Apply, Bind, Lit, Op, Prim, Term, Var
from checker.logic.types import ENNREAL, REAL, Number

MAX_GROWTH = 3  # how many times larger a part may become in normal form

_ORDER = (Op.LT, Op.LE)
_ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.INV, Op.NEG, Op.CAST)


@frozen
class Line:
    term: Term
    rule: ProofRule
    reasons: tuple[Words, ...] = ()  # none, if it only tidies the line before
    aside: tuple["Line", ...] = ()  # a calculation of the equation that it uses


@frozen
class Replacement:
    """An equation, read from left to right."""

    atom: Atom
    value: Poly
    rule: ProofRule
    reason: Words
    rests_on: tuple[Fact, ...] = ()  # lemmas
    aside: tuple[Line, ...] = ()


def _changed(term: Term, change: Callable[[Term], Term | None]) -> Term:
    """With `change` applied to the outermost parts for which it has an answer."""
    return change(term) or map_terms(term, lambda part: _changed(part, change))


def _is_compound(term: Term) -> bool:
    """Whether a term is a number that is more than arithmetic on its parts, as a sum is."""
    is_plain = isinstance(term, Lit | Var | Apply) or (
        isinstance(term, Prim) and term.op in (*_ARITHMETIC, Op.FINITE_PART)
    )
    is_power = isinstance(term, Prim) and term.op is Op.POW and isinstance(term.args[1], Lit)
    return isinstance(term.type, Number) and not (is_plain or is_power)


def _tests(term: Term) -> int:
    """How many conditions a term has, in its `if`s and under its sums. A range is not one."""
    found = set()
    for part in walk(term):
        if isinstance(part, Prim) and part.op is Op.ITE:
            found.update(build.operands(Op.AND, part.args[0]))
        elif isinstance(part, Bind) and part.guard != terms.TRUE:
            found.update(p for p in build.operands(Op.AND, part.guard) if not _bounds(p, part.var))
    return len(found)


def _bounds(condition: Term, index: Var) -> bool:
    return isinstance(condition, Prim) and condition.op in _ORDER and index in condition.args


def _is_cast(term: Term) -> bool:
    return isinstance(term, Prim) and term.op is Op.CAST


def _sides(comparison: Term) -> tuple[Op, Term, Term] | None:
    """Of a comparison of numbers. For `≠` the operation is `NOT`."""
    match comparison:
        case Prim(Op.NOT, (Prim(Op.EQ, (left, right)),)) | Prim(
            Op.EQ | Op.LT | Op.LE, (left, right)
        ) if isinstance(left.type, Number):
            return comparison.op, left, right
    return None


def _compared(op: Op, left: Term, right: Term) -> Term:
    if op is Op.NOT:
        return build.prim(op, build.prim(Op.EQ, left, right))
    return build.prim(op, left, right)


class Moves:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.goals: list[Formula] = []  # denied; the lemmas are about their sums

    def solved_laws(self, term: Term) -> Line | None:
        """A posterior is the joint weight over the mass, where that is neither 0 nor ∞."""
        context = self.context
        reasons: dict[Words, None] = {}

        def solve(part: Term) -> Term | None:
            head, arguments = build.spine(part)
            law = context.reader.laws.get(head) if isinstance(head, Var) else None
            if law is None or part.type != ENNREAL:
                return None
            at = dict(zip((*law.parameters, *law.point), arguments, strict=True))
            joint, mass = substitute(law.joint, at), substitute(law.mass, at)
            solution = build.prim(Op.DIV, joint, mass)
            grounds = context.grounds(nonzero(context.normal(mass)))
            if grounds is None or not context.are_equal(part, solution):
                return None
            reasons["the denominator is finite, and not 0", *by(grounds)] = None
            return solution

        result = _changed(term, solve)
        return Line(result, ProofRule.POSTERIOR, tuple(reasons)) if reasons else None

    def real_parts(self, term: Term) -> Line | None:
        """The real part of a formula in finite masses is that formula in their real parts."""

        def push(part: Term) -> Term | None:
            match part:
                case Prim(Op.CAST, (Prim(Op.FINITE_PART, (Prim() | Bind(),)),)):
                    return self._normalised(part)
            return None

        result = _changed(term, push)
        return None if result == term else Line(result, ProofRule.EXTENDED)

    def _normalised(self, part: Term) -> Term | None:
        try:
            result = self.context.writer.number(self.context.normal(part), part.type)
        except OutOfReach:
            return None
        return result if self._may_replace(part, result) else None

    def _may_replace(self, old: Term, new: Term) -> bool:
        """Not if it brings in conditions, such as that of `|x|` or of a mass that may be ∞."""
        is_simple = _tests(new) <= _tests(old) and new.size <= MAX_GROWTH * old.size
        return is_simple and self.context.are_equal(old, new)

    def decided(self, term: Term) -> Line | None:
        """Take the branch of each `if` that the hypotheses choose."""
        names: list[str] = []
        result = _changed(term, partial(self._branch, names))
        cited = self.context.among_hypotheses(names)
        reasons = (("the case that holds", *by(cited)),) if cited else ()
        return None if result == term else Line(result, ProofRule.DECIDE, reasons)

    def _branch(self, names: list[str], part: Term) -> Term | None:
        """Adds to `names` the hypotheses that choose it."""
        if not (isinstance(part, Prim) and part.op is Op.ITE):
            return None
        condition = self.context.reader.read(part.args[0])
        for claim, branch in (condition, part.args[1]), (negation(condition), part.args[2]):
            if self.context.probe.entails(claim):
                names += self.context.grounds(claim) or ()
                names += self.context.sign_hypotheses(part.args[0])
                return _changed(branch, partial(self._branch, names))
        return None

    def innermost(self, term: Term) -> Line | None:
        """Put in normal form the innermost parts that are not, such as a sum within a product.

        A line changes parts of one kind only, that of the first, so that it has few reasons.
        """
        used: set[ProofRule] = set()
        kinds: list[object] = []  # of each part that is not in normal form
        result = self._from_inside(used, kinds, term)
        laws = [rule for rule in LAWS if rule in used]
        reasons = tuple(LAWS[rule] for rule in laws) or (("simplify",),)
        return Line(result, (*laws, ProofRule.NORMALISE)[0], reasons) if kinds else None

    def _from_inside(self, used: set[ProofRule], kinds: list[object], term: Term) -> Term:
        """A method, as a closure that called itself would keep z3 until garbage is collected."""
        before = len(kinds)
        inside = map_terms(term, partial(self._from_inside, used, kinds))
        if len(kinds) > before or not _is_compound(term):
            return inside
        if (found := self._simpler(term)) is None:
            return term
        kinds.append(term.kind if isinstance(term, Bind) else getattr(term, "op", None))
        if kinds[-1] != kinds[0]:
            return term
        used.update(found[1])
        return found[0]

    def _simpler(self, part: Term) -> tuple[Term, set[ProofRule]] | None:
        """The normal form of a part and the laws that lead to it, if a reader gains by it."""
        value, applied = self.context.laws(part)
        laws = worth_citing(applied)
        if isinstance(value.atom, Big | Fn) and not laws:
            return None
        # A normal form multiplies out each `if`, which helps only where it takes a sum apart.
        if conditions(value) and not isinstance(part, Bind):
            return None
        result = self._normalised(part)
        is_new = result is not None and self.context.latex(result) != self.context.latex(part)
        return (result, laws) if result and is_new else None

    def cleared(self, term: Term) -> Line | None:
        """Multiply a comparison through by a denominator."""
        op, left, right = _sides(term) or (None, term, term)
        if op is None:
            return None
        values = self.context.normal(left), self.context.normal(right)
        for inverse in algebra.denominators(subtract(*values)):
            if reason := self.context.why_not_zero(inverse.args[0], left.type, op in _ORDER):
                degree = max(power for value in values for power in coefficients(value, inverse))
                first, second = (algebra.multiplied_out(each, inverse, degree) for each in values)
                words = ("multiply by ", *reason)
                return self._equivalent(term, first, second, ProofRule.CLEAR, words)
        return None

    def cancelled(self, term: Term) -> Line | None:
        """Bring like terms of a comparison together, and divide it by a common factor."""
        op, left, right = _sides(term) or (None, term, term)
        if op is None:
            return None
        values = self.context.normal(left), self.context.normal(right)
        gap = subtract(*values)
        pieces = factors(gap)[1] if gap is not ZERO else ()
        for piece, power in pieces if pieces[1:] else ():
            reason = self.context.why_not_zero(piece, left.type, op in _ORDER)
            if reason and (rest := quotient_of(gap, raised(piece, power))):
                opening = "divide by " if halves(gap) == values else "collect terms, and divide by "
                return self._equivalent(term, *halves(rest), ProofRule.CANCEL, (opening, *reason))
        return None

    def _equivalent(
        self, old: Term, left: Poly, right: Poly, rule: ProofRule, reason: Words
    ) -> Line | None:
        op, side, _ = _sides(old) or (Op.EQ, old, old)
        new = _compared(op, *(self.context.writer.number(v, side.type) for v in (left, right)))
        return Line(new, rule, (reason,)) if self._may_replace(old, new) else None

    def rewritten(self, term: Term, equations: Iterable[Replacement]) -> Line | None:
        """Use each equation wherever its left side stands."""
        by_atom = {each.atom: each for each in equations}
        used: dict[Replacement, None] = {}

        def rewrite(part: Term) -> Term | None:
            is_operation = isinstance(part, Prim) and part.op in _ARITHMETIC
            is_atom = isinstance(part.type, Number) and (not is_operation or _is_cast(part))
            atom = self.context.normal(part).atom if is_atom else None
            if atom is None or (equation := by_atom.get(atom)) is None:
                return None
            result = self.context.writer.number(equation.value, part.type)
            if not self.context.are_equal(part, result, equation.rests_on):
                return None
            used[equation] = None
            return result

        result = _changed(term, rewrite)
        reasons = tuple(dict.fromkeys(each.reason for each in used))
        aside = tuple(line for each in used for line in each.aside)
        return Line(result, next(iter(used)).rule, reasons, aside) if used else None

    @cached_property
    def lemmas(self) -> list[Replacement]:
        """The prover's lemmas that give the value of one sum, product or rising factorial."""
        context = self.context
        facts = [*context.facts, *map(denial, self.goals)]
        branch = Branch(facts, facts, self.goals, context.probe, context.probe.entails)
        found: dict[Atom, Replacement] = {}
        for rule in (rearranging.joined, rearranging.reindexed, termwise.written):
            for lemma in rule(branch):
                match lemma.origin.equates:
                    case (Poly(atom=Big() | Fn() as atom), value):
                        reason = context.reason(lemma.origin)
                        own = lemma.origin.rule or ProofRule.REWRITE
                        found.setdefault(atom, Replacement(atom, value, own, reason, (lemma,)))
        return list(found.values())

    def hypotheses(self) -> Iterator[Replacement]:
        """Each equation among the hypotheses, solved for each of its atoms."""
        for fact in self.context.facts:
            is_stated = fact.origin.name in self.context.hypotheses
            for part in conjuncts(fact.formula) if is_stated else ():
                if isinstance(part, Relation) and part.op is FormOp.ZERO:
                    yield from self._solutions(part.poly, (f"by `{fact.origin.name}`",))

    def _solutions(self, poly: Poly, reason: Words) -> Iterator[Replacement]:
        """If a lemma gives the value of a sum in the equation, then that is put in first."""
        rule = ProofRule.REWRITE
        rests_on: tuple[Fact, ...] = ()
        aside: tuple[Line, ...] = ()
        for lemma in self.lemmas:
            if line := solved(poly, lemma.atom):
                values = lemma.value, of(lemma.atom), line[1]
                first, middle, last = (self.context.writer.number(each, REAL) for each in values)
                aside = Line(first, rule), Line(middle, lemma.rule, (lemma.reason,))
                aside += (Line(last, rule, (reason,)),)
                reason, rests_on = (build.prim(Op.EQ, first, last),), lemma.rests_on
                poly = subtract(lemma.value, line[1])
                break
        for atom in poly.atoms:
            if line := solved(poly, atom):
                yield Replacement(atom, line[1], rule, reason, rests_on, aside)
