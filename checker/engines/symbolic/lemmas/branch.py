"""What a rule that proposes lemmas may look at, and ask."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.normal.forms import (
    App,
    Atom,
    Big,
    Fn,
    Form,
    Formula,
    Grade,
    Op,
    Poly,
    Relation,
    Sort,
)
from checker.engines.symbolic.normal.formulas import unnested
from checker.engines.symbolic.normal.polynomials import of
from checker.engines.symbolic.normal.traversal import arguments, walk
from checker.engines.symbolic.solver.ground import Probe

MAX_OPERATORS = 16


@dataclass
class Branch:
    facts: list[Fact]
    goals: list[Formula]  # the denied goal, also as it stood before it was rewritten
    probe: Probe
    proves: Callable[[Formula], bool]  # by a small proof of its own, at any value of its locals

    def entails(self, claim: Formula) -> bool:
        return self.probe.entails(unnested(claim))

    @cached_property
    def forms(self) -> list[Form]:
        """Those outside binders, the goal's first."""
        formulas = sorted(self.facts, key=lambda fact: not fact.origin.is_goal)
        return list(walk((*(fact.formula for fact in formulas), *self.goals)))

    def operators(self, op: Op) -> list[Big]:
        found = [form for form in self.forms if isinstance(form, Big) and form.op is op]
        return found[:MAX_OPERATORS]

    def polynomials(self) -> Iterator[Poly]:
        """Those whose sign may matter."""
        for form in self.forms:
            if isinstance(form, Relation) and form.op is not Op.HOLDS:
                yield form.poly
            elif isinstance(form, Fn):
                yield from form.args

    def points(self, sort: Sort) -> list[Poly]:
        """The values of a sort that the facts name."""
        if sort.grade is Grade.POINT:
            inside = (a.atom for f in self.facts for _, a in arguments(f.formula))
            atoms = (*self.forms, *inside, *self._compared())
            found = (of(a) for a in atoms if isinstance(a, App) and a.symbol.sort == sort)
        else:
            calls = (form for form in self.forms if isinstance(form, App))
            found = (arg for call in calls for arg in call.args if arg.grade <= sort.grade)
        return list(dict.fromkeys(found))

    def _compared(self) -> Iterator[Atom]:
        for fact in self.facts:
            for form in walk((fact.formula,), binders=True):
                if isinstance(form, App) and form.free <= fact.formula.free:
                    yield form
