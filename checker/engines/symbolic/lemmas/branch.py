"""What a rule that proposes lemmas may look at, and ask."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.normal.forms import (
    TRUE,
    App,
    Big,
    Fn,
    FormOp,
    Formula,
    Grade,
    NormalForm,
    Poly,
    Relation,
    Role,
    SymbolSort,
)
from checker.engines.symbolic.normal.formulas import belongs, is_comparison, unnested
from checker.engines.symbolic.normal.polynomials import of
from checker.engines.symbolic.normal.traversal import is_closed, walk
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.linear_oracle import LinearOracle

MAX_OPERATORS = 16

# These rules bring in new sums. Lemmas about those would not help, so they get none.
_SIDE_RESULTS = (ProofRule.MIRROR, ProofRule.SQUARES, ProofRule.REGIONS)


@dataclass
class Branch:
    facts: list[Fact]
    in_view: list[Fact]  # those whose sums are to be learnt about
    goals: list[Formula]  # the denied goal, also as it stood before it was rewritten
    probe: LinearOracle
    proves: Callable[[Formula], bool]  # by a small proof of its own, at any value of its locals

    def entails(self, claim: Formula) -> bool:
        return self.probe.entails(unnested(claim))

    @cached_property
    def forms(self) -> list[NormalForm]:
        """Those that mention no bound variable, the goal's first."""
        facts = sorted(self.in_view, key=lambda fact: not fact.origin.is_goal)
        roots = (*(f.formula for f in facts if f.origin.rule not in _SIDE_RESULTS), *self.goals)
        return [form for form in walk(roots, binders=True) if is_closed(form)]

    @cached_property
    def singles_out_points(self) -> bool:
        """Whether some fact compares a bound variable with another value."""
        return any(
            isinstance(form, Relation)
            and form.op is FormOp.ZERO
            and any(isinstance(a, App) and a.symbol.role is Role.BOUND for a in form.poly.atoms)
            for form in walk((fact.formula for fact in self.facts), binders=True)
        )

    def operators(self, op: FormOp) -> list[Big]:
        found = [form for form in self.forms if isinstance(form, Big) and form.op is op]
        return found[:MAX_OPERATORS]

    def polynomials(self) -> Iterator[Poly]:
        """Those whose sign may matter."""
        for form in self.forms:
            if is_comparison(form):
                yield form.poly
            elif isinstance(form, Fn):
                yield from form.args

    def points(self, sort: SymbolSort) -> list[Poly]:
        """The values of a sort that the facts name."""
        calls = [form for form in self.forms if isinstance(form, App)]
        if sort.grade is Grade.POINT:
            return [of(call) for call in calls if call.symbol.sort == sort]
        found = (arg for call in calls for arg in call.args)
        return list(dict.fromkeys(arg for arg in found if belongs(arg, sort) is TRUE))
