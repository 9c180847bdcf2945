"""What a proof may assume, and which hypotheses each of its claims rests on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from checker.engines.evidence import Phrase, Step
from checker.engines.lowering import Problem
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.symbolic.explain.notation import Notation
from checker.engines.symbolic.explain.writing import Writer
from checker.engines.symbolic.facts import Fact, Provenance, denial
from checker.engines.symbolic.normal.forms import (
    FALSE,
    TRUE,
    Atom,
    Formula,
    Grade,
    NormalForm,
    Poly,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import equal, negation, nonzero, positive
from checker.engines.symbolic.normal.polynomials import of, variable
from checker.engines.symbolic.rewriting import Knowledge, Rewriter
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.instantiate import GroundFacts
from checker.engines.symbolic.solver.linear_oracle import LinearOracle
from checker.engines.symbolic.solver.session import LINEAR, SolverSession
from checker.engines.symbolic.tableau import Tableau
from checker.engines.symbolic.translate.problems import EmptinessCase
from checker.engines.symbolic.work import allowance, applied_rules
from checker.logic import build
from checker.logic.errors import Unhandled
from checker.logic.terms import Op, Term
from checker.logic.types import PROP, Type
from checker.printing.latex import pieces
from checker.printing.latex_notation import OPERATORS
from checker.printing.latex_terms import Typesetter
from checker.printing.lean import show

SIDE_FUEL = 3000

Words = tuple[str | Term | NormalForm, ...]  # a sentence, with formulas in it


def listed(items: Iterable[str | Term | NormalForm], last: str = "and") -> Words:
    """As in "a, b and c"."""
    *others, final = items
    opening = [word for item in others for word in (item, ", ")][:-1]
    return (*opening, f" {last} ", final) if others else (final,)


def named(names: Iterable[str]) -> Words:
    return listed(f"`{name}`" for name in names)


def by(names: Sequence[str]) -> Words:
    return (" by ", *named(names)) if names else ()


class Context:
    """One of the cases of which types are empty."""

    def __init__(self, problem: Problem, case: EmptinessCase, session: SolverSession) -> None:
        self.case, self.reader, self.session = case, case.reader, session
        self.notation = Notation(problem)
        self.writer = Writer(case.reader, self.notation)
        self.facts = [fact for fact in case.facts if not fact.origin.is_goal]
        self.hypotheses = {premise.name for premise in case.premises}
        self._looks: dict[Term, str] = {}
        self._grounds: dict[Formula, list[str] | None] = {TRUE: [], FALSE: None}

    @cached_property
    def probe(self) -> LinearOracle:
        probe = LinearOracle(self.session)
        probe.assume(*self.facts)
        return probe

    def normal(self, term: Term) -> Poly:
        """Of a number, or of its finite part, with the conditions that the hypotheses settle."""
        value = self.reader.read(term)
        result: Poly = self._settled(value.real if isinstance(value, ExtendedReal) else value)
        return result

    def laws(self, term: Term) -> tuple[Poly, set[ProofRule]]:
        """The normal form of a number, and the rules that led to it."""
        with applied_rules() as rules:
            value = self.reader.reread(term)
        return value.real if isinstance(value, ExtendedReal) else value, set(rules)

    def claim(self, prop: Term) -> Formula:
        result: Formula = self._settled(self.reader.read(prop))
        return result

    def _settled(self, form: NormalForm) -> Any:
        return Rewriter(Knowledge(self.probe, frozenset()))(form)

    def are_equal(self, one: Term, other: Term, given: Sequence[Fact] = ()) -> bool:
        """Whether the prover shows it. A term takes the place of another only if so."""
        claim = self.claim(build.prim(Op.IFF if one.type == PROP else Op.EQ, one, other))
        if claim is TRUE or any(claim is fact.formula for fact in given):
            return True
        with allowance(SIDE_FUEL):
            facts = [*self.facts, *given, denial(negation(claim))]
            return Tableau(self.session).refute(facts) is not None
        return False

    def grounds(self, claim: Formula) -> list[str] | None:
        """The hypotheses from which a claim plainly follows. None if it does not."""
        if claim not in self._grounds:
            ground = GroundFacts(congruence=False)
            ground.assume(*self.facts, denial(negation(claim)))
            origins = list(ground.facts.values())
            core = self.session.core(list(ground.facts), LINEAR)
            names = self.among_hypotheses(origins[n].name for n in core or ())
            self._grounds[claim] = None if core is None else names
        return self._grounds[claim]

    def grounds_of(self, lemma: Provenance) -> list[str] | None:
        return self.grounds(lemma.condition or TRUE)

    def reason(self, lemma: Provenance) -> Words:
        grounds = self.among_hypotheses([*(self.grounds_of(lemma) or ()), *self._apart(lemma)])
        return (*lemma.reason, ",", *by(grounds)) if grounds else lemma.reason

    def _apart(self, lemma: Provenance) -> Iterator[str]:
        """The hypotheses by which a lemma's points differ, so that it counts none twice."""
        parts = (each for each in lemma.reason if isinstance(each, Poly))
        points = (each for each in parts if each.grade is Grade.POINT)
        for one, other in combinations(points, 2):
            yield from self.grounds(negation(equal(one, other))) or ()

    def among_hypotheses(self, names: Iterable[str]) -> list[str]:
        """In the statement's order."""
        wanted = set(names)
        return list(dict.fromkeys(p.name for p in self.case.premises if p.name in wanted))

    def facts_named(self, names: Iterable[str]) -> tuple[str, ...]:
        wanted = set(names)
        used = (premise for premise in self.case.premises if premise.name in wanted)
        return tuple(f"{show(self.notation.shown(each.formula))}   ({each.name})" for each in used)

    def sign_hypotheses(self, term: Term) -> list[str]:
        """Those that give the sign of a variable of the term. Normal forms have them built in."""
        signed = self.reader.ranges.signs.keys() & term.free
        built_in = (p for p in self.case.premises if self.reader.read(p.formula) is TRUE)
        return list(dict.fromkeys(p.name for p in built_in if signed & p.formula.free))

    def why_not_zero(self, factor: Poly, type_: Type, is_positive: bool = False) -> Words | None:
        """As in "x, which is positive by `hx`". None if the hypotheses do not plainly show it."""
        grounds = self.grounds((positive if is_positive else nonzero)(factor))
        if grounds is None:
            return None
        written = self.writer.number(factor, type_)
        sign = ", which is positive" if is_positive else ", which is not 0"
        return written, sign, *by([*self.sign_hypotheses(written), *grounds])

    def written(self, part: Term | NormalForm) -> Term:
        match part:
            case Term():
                return part
            case Formula():
                return self.writer.formula(part)
            case Poly():
                return self.writer.number(part)
            case Symbol():
                return self.writer.number(variable(part))
            case Atom():
                return self.writer.number(of(part))
        raise Unhandled(part)

    def latex(self, term: Term) -> str:
        """How a term looks. Terms that differ only in silent casts look the same."""
        if term not in self._looks:
            self._looks[term] = Typesetter().latex(self.notation.shown(term))
        return self._looks[term]

    def look_alike(self, one: Term, other: Term) -> bool:
        """In either notation. A recursive function and its lowered form differ only in LaTeX."""
        first, second = (show(self.notation.shown(each)) for each in (one, other))
        return self.latex(one) == self.latex(other) or first == second

    def sentence(self, rule: ProofRule, *words: str | Term | NormalForm) -> Step:
        phrases = self._phrases(words)
        return Step(rule.title, "".join(each.text for each in phrases), words=phrases)

    def line(
        self, rule: ProofRule, formula: Term | Formula, reason: Words, relation: Op | None = None
    ) -> Step:
        """With a relation, it continues the line before."""
        term, phrases = self.notation.shown(self.written(formula)), self._phrases(reason)
        level = OPERATORS[relation].operands[1] if relation else 0
        first, *rest = pieces(term, Typesetter(), level)
        text = show(term)
        if relation:
            sign = OPERATORS[relation].template.removeprefix("#0 ")
            first, text = sign.replace("#1", first), f"{relation} {text}"
        if phrases:
            text += f"   ({''.join(each.text for each in phrases)})"
        return Step(rule.title, text, formula=(first, *rest), words=phrases)

    def _phrases(self, words: Words) -> tuple[Phrase, ...]:
        found: list[Phrase] = []
        for word in words:
            if not isinstance(word, str):
                term = self.notation.shown(self.written(word))
                found.append(Phrase(show(term), Typesetter().latex(term)))
            elif found and not found[-1].latex:
                found[-1] = Phrase(found[-1].text + word)
            else:
                found.append(Phrase(word))
        return tuple(found)
