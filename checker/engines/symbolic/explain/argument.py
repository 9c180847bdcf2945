"""The tableau's refutation, told as an argument: its lemmas, its cases, and what closes each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.engines.evidence import Step
from checker.engines.symbolic.explain.context import Context, Words, listed
from checker.engines.symbolic.facts import INDUCTION_HYPOTHESIS, Fact, Provenance
from checker.engines.symbolic.normal.forms import IS_INFINITE, Big, Fn, FormOp, Formula
from checker.engines.symbolic.normal.formulas import disjuncts
from checker.engines.symbolic.normal.traversal import walk
from checker.engines.symbolic.proofs import Absurdity, Case, Closure, Decision, ProofEntry, Remark
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import LINEAR, Method
from checker.engines.symbolic.translate.problems import GOAL_PREMISE
from checker.engines.symbolic.work import allowance
from checker.logic.binding import substitute
from checker.logic.terms import Term
from checker.logic.types import NAT, Fun, signature

CORE_FUEL = 3000
MAX_LEMMAS = 8  # shown in one case
MAX_LENGTH = 600  # of a lemma with its reason, in characters

# Facts that the solver is given, and that a reader would not take for granted.
_PROPERTIES = {
    ProofRule.TERM: "a sum of terms that are not negative is at least each of them",
    ProofRule.SOME_TERM: "a sum that is not 0 has a term that is not",
}
_FUNCTIONS = {
    FormOp.POW: "powers",
    FormOp.EXP: "exp",
    FormOp.LOG: "log",
    FormOp.RISING: "rising factorials",
    FormOp.CHOOSE: "binomial coefficients",
    FormOp.QUOTIENT: "division with remainder",
    FormOp.FLOOR: "the floor",
    FormOp.GCD: "the gcd",
    FormOp.PRODUCT: "products",
    FormOp.GREATEST: "maxima",
    FormOp.INV: "inverses",
}


class Argument:
    """What one branch of a proof rests on. `cases` has only those worth telling apart."""

    def __init__(self, context: Context, proof: Sequence[ProofEntry]) -> None:
        self.context = context
        self.sources: dict[str, None] = {}  # the names of facts that no rule derived
        self.lemmas: dict[Formula, Provenance] = {}
        self.remarks: dict[Remark, None] = {}
        self.methods: dict[Method, None] = {}
        self.cases: list[tuple[Case, Argument]] = []
        self.has_infinities = False
        for entry in proof:
            self._take(entry)
        if all(case.rule is ProofRule.CASES and inner.is_short for case, inner in self.cases):
            self._merge_cases()

    def _merge_cases(self) -> None:
        for _, inner in self.cases:
            inner._merge_cases()
            self.sources |= inner.sources
            self.lemmas |= inner.lemmas
            self.remarks |= inner.remarks
            self.methods |= inner.methods
            self.has_infinities |= inner.has_infinities
        self.cases = []

    def in_brief(self, ending: str) -> Step:
        """All of it in one sentence, with no formula."""
        self._merge_cases()
        rules = dict.fromkeys(origin.name for origin in self.lemmas.values())
        using = f" The rules used are: {'; '.join(rules)}." if rules else ""
        return self.context.sentence(self.rule, f"{ending} ", *self.grounds(), f".{using}")

    @property
    def is_short(self) -> bool:
        """Whether it can be told in one phrase."""
        return not (self.lemmas or self.cases)

    @property
    def rule(self) -> ProofRule:
        return ProofRule.SOLVER if self.methods else ProofRule.NORMALISE

    def _take(self, entry: ProofEntry) -> None:
        match entry:
            case Remark():
                self.remarks[entry] = None
            case Case():
                self.cases.append((entry, Argument(self.context, entry.proof)))
            case Fact():
                self._rest_on(entry)
            case Absurdity(fact):
                self._rest_on(fact)
            case Decision(formula):
                self.sources |= dict.fromkeys(self.context.grounds(formula) or ())
            case Closure(method, facts):
                self.methods[method] = None
                given, core = [Fact(*item) for item in facts.items()], None
                with allowance(CORE_FUEL):
                    core = self.context.session.core(list(facts), method)
                for fact in given if core is None else (given[n] for n in core):
                    self._rest_on(fact)

    def _rest_on(self, fact: Fact) -> None:
        origin = fact.origin
        self.has_infinities |= any(symbol.sort == IS_INFINITE for symbol in fact.formula.free)
        if origin.conclusion is not None:
            self.lemmas.setdefault(origin.conclusion, origin)
        elif origin.rule in _PROPERTIES:
            told = replace(origin, reason=(_PROPERTIES[origin.rule],))
            self.lemmas.setdefault(fact.formula, told)
        elif origin.rule is ProofRule.FUNCTION and disjuncts(fact.formula)[1:]:
            # As the solver gets it, it is a tangle of cases. A reader knows it better by name.
            self.remarks[Remark(origin.rule, f"properties of {_functions(fact.formula)}")] = None
        elif origin.rule is ProofRule.FUNCTION:
            reason = f"a property of {_functions(fact.formula)}"
            self.lemmas.setdefault(fact.formula, replace(origin, reason=(reason,)))
        elif name := self._without_values(origin):
            reason = f"`{name}` maps into an empty type, so its domain is empty"
            self.lemmas.setdefault(fact.formula, replace(origin, reason=(reason,)))
        elif origin.rule is None:
            self.sources[origin.name] = None

    def _without_values(self, origin: Provenance) -> str | None:
        """The function into an empty type whose type a fact comes from, if there is one."""
        case = self.context.case
        functions = (var for var in case.variables if isinstance(var.type, Fun))
        names = (var.name for var in functions if signature(var.type)[1] in case.empty)
        return next((name for name in names if origin.name == f"the type of {name}"), None)

    def grounds(self) -> Words:
        """As in "by `h₁` and `h₂`, with real algebra". Linear arithmetic goes without saying."""
        names = self.context.among_hypotheses(self.sources)
        others = [name for name in self.sources if _is_worth_naming(name) and name not in names]
        cited = [*(name if name == GOAL_PREMISE else f"`{name}`" for name in names), *others]
        means = [method.name for method in self.methods if method is not LINEAR]
        means += [remark.text for remark in self.remarks]
        if self.has_infinities and self.lemmas:
            means.append("cases on which values are ∞")
        if cited:
            return "by ", *listed(cited), *((", with ", *listed(means)) if means else ())
        return "by ", *listed(means or ["arithmetic" if self.methods else "algebra"])

    def is_direct(self) -> bool:
        """Whether it never uses that the claim fails, but to close with a contradiction."""
        return not self.cases and all(
            self.context.grounds_of(origin) is not None for origin in self.lemmas.values()
        )

    def _claim_in(self, case: Case) -> Term | None:
        """The goal in the base or the step of an induction on a number."""
        goal = self.context.case.goal
        var = case.at and self.context.reader.meanings.get(case.at[0])
        if not (case.at and var and var in goal.free and var.type == NAT):
            return None
        return substitute(goal, {var: self.context.writer.number(case.at[1], NAT)})

    def steps(self, ending: str, path: str = "") -> Iterator[Step]:
        """`ending` is what the last sentence concludes, as in "The claim follows"."""
        context = self.context
        for formula, origin in list(self.lemmas.items())[:MAX_LEMMAS]:
            rule = origin.rule or ProofRule.REWRITE
            line = context.line(rule, formula, context.reason(origin))
            too_long = f"A fact that is too long to show comes from this rule: {rule.title}."
            yield line if len(line.text) <= MAX_LENGTH else context.sentence(rule, too_long)
        if (more := len(self.lemmas) - MAX_LEMMAS) > 0:
            yield context.sentence(ProofRule.SOLVER, f"There are {more} more facts of these kinds.")
        for number, (case, inner) in enumerate(self.cases, 1):
            label = f"{path}{number}." if case.rule is ProofRule.CASES else path
            heading = (f"Case {label[:-1]}: " * (label != path), *case.heading)
            if (claim := self._claim_in(case)) is not None:
                yield context.sentence(case.rule, *heading)
                reason = inner.grounds() if inner.is_short else ("to be shown",)
                yield context.line(case.rule, claim, reason)
                yield from () if inner.is_short else inner.steps(ending, label)
            elif inner.is_short:
                words = (*heading, f" {ending} ", *inner.grounds(), ".")
                yield context.sentence(case.rule, *words)
            else:
                yield context.sentence(case.rule, *heading)
                yield from inner.steps(ending, label)
        if not self.cases:
            source = " from that, " if self.lemmas else " "
            last = context.sentence(self.rule, ending, source, *self.grounds(), ".")
            yield replace(last, facts=context.facts_named(self.sources) if self.methods else ())


def _functions(formula: Formula) -> str:
    """As in "powers and log"."""
    used = {part.op for part in walk([formula]) if isinstance(part, Fn | Big)}
    return " and ".join([name for op, name in _FUNCTIONS.items() if op in used] or ["the function"])


def _is_worth_naming(source: str) -> bool:
    return source == INDUCTION_HYPOTHESIS or source.startswith(("the type of", "a recursive"))
