"""A statement that stands in for another, and the way back from its instances."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import field, replace
from functools import partial

from checker.engines.evidence import Budget, Evidence, Instance, Phrase, Shown, Step, Witness
from checker.engines.reduction.unfolding import instantiated
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import Term, Var
from checker.logic.types import Fun, Type, TypeVar, type_name
from checker.printing.lean import label, show, show_value

DISPLAY_WORK = 400_000


@frozen
class Reduction:
    """A `statement` that stands in for `original`.

    At a counterexample to `statement`, the terms in `values` evaluate to one to `original`.
    """

    original: Statement
    statement: Statement
    # For each variable of the original, and each that was added since, a term in the present ones.
    values: Mapping[Var, Term]
    # The hypotheses that were used up, each under the name of the variable that it defined.
    definitions: Mapping[str, Hypothesis] = field(default_factory=dict)

    @classmethod
    def of(cls, statement: Statement) -> "Reduction":
        """The identity. An unnamed hypothesis is named by its label, as its text is about to
        change.
        """
        binders = tuple(
            replace(binder, name=label(binder)) if isinstance(binder, Hypothesis) else binder
            for binder in statement.binders
        )
        named = replace(statement, binders=binders)
        return cls(named, named, {var: var for var in statement.variables})

    def new_variable(self, hint: str, type_: Type) -> tuple["Reduction", Var]:
        """Add a variable. It is shown in a counterexample, unless the hint has `HYGIENE_MARK`."""
        taken = {var.name for var in self.values} | {each.name for each in self.statement.types}
        var = Var(unused_name(str(hint), taken), type_)
        statement = replace(self.statement, binders=(*self.statement.binders, Variable(var)))
        return replace(self, statement=statement, values={**self.values, var: var}), var

    def with_hypotheses(self, hypotheses: Iterable[Hypothesis], conclusion: Term) -> "Reduction":
        variables = (each for each in self.statement.binders if isinstance(each, Variable))
        return replace(self, statement=Statement((*variables, *hypotheses), conclusion))

    def assigned(self, values: Mapping[Var, Term]) -> "Reduction":
        """Substitute terms for some variables, and drop those. The terms must not mention them."""

        def put(node: Node) -> Term:
            return instantiated(node, values)  # type: ignore[return-value]

        binders: list[Binder] = []
        for binder in self.statement.binders:
            if isinstance(binder, Hypothesis):
                binders.append(replace(binder, prop=put(binder.prop)))
            elif binder.var not in values:
                binders.append(replace(binder, var=put(binder.var), default=None))  # type: ignore[arg-type]
        statement = Statement(_in_scope_order(binders), put(self.statement.conclusion))
        terms = {var: put(term) for var, term in self.values.items()}
        return replace(self, statement=statement, values=terms)

    def restored(self, evidence: Evidence) -> Evidence:
        """Evidence about the statement, in the variables and the hypotheses of the original."""
        instance = evidence.instance and self._instance(evidence.instance)
        explain = evidence.explain and partial(self._steps, evidence.explain)
        clash = self._clash(evidence.clash)
        return replace(evidence, instance=instance, clash=clash, explain=explain)

    def _steps(
        self, explain: Callable[[Budget], tuple[Step, ...]], budget: Budget
    ) -> tuple[Step, ...]:
        """The proof is of the reduced statement, so it opens with how that was reached."""
        defined = self.definitions.items()
        texts = (f"Replace `{name}` by what `{label(each)}` says it is." for name, each in defined)
        opening = (Step("unfold", text, words=(Phrase(text),)) for text in texts)
        return (*opening, *explain(budget))

    def _clash(self, clash: tuple[str, ...]) -> tuple[str, ...]:
        """The clashing hypotheses, with those that defined the variables they mention."""
        needed, size = set(clash), 0
        hypotheses = self.original.hypotheses
        while len(needed) > size:
            size = len(needed)
            mentioned = {v.name for h in hypotheses if h.name in needed for v in h.prop.free}
            needed |= {h.name for name, h in self.definitions.items() if name in mentioned}
        return tuple(dict.fromkeys(h.name for h in hypotheses if h.name in needed))

    def _instance(self, instance: Instance) -> Instance:
        from checker.engines.witness import sides_of

        known = {each.name: each for each in instance.variables}
        own = {var.name for var in self.statement.variables}
        shown = [each for each in instance.variables if each.name not in own]
        types = {each.name for each in self.statement.types}
        first = [each for each in shown if each.name.rpartition(" ")[2] in types]
        witness: Witness = {v: t for v, t in instance.witness.items() if v.name not in own}
        by_name = {var.name: term for var, term in instance.witness.items()}
        present: tuple[Var | TypeVar, ...] = (*self.statement.types, *self.statement.variables)
        given = {var: by_name[var.name] for var in present if var.name in by_name}
        variables = []
        for var, term in self.values.items():
            value = instantiated(term, given)
            if not isinstance(term, Var) and not value.free:
                value = _evaluated(value)
            if HYGIENE_MARK in var.name and var not in self.original.variables:
                continue
            if not value.free:
                witness[var] = value
            if isinstance(term, Var) and term.name in known:
                variables.append(replace(known[term.name], name=var.name))
            else:
                variables.append(Shown(var.name, show_value(value)))
        sides = instance.sides
        conclusion = self.original.conclusion
        if instantiated(conclusion, self.values) == self.statement.conclusion:
            written = sides_of(conclusion) if sides[1:] else (conclusion,)
            if len(written) == len(sides):
                pairs = zip(sides, written, strict=True)
                sides = tuple(replace(side, name=show(term)) for side, term in pairs)
        else:  # it was rewritten, and its sides may be others
            values = {var: instantiated(term, given) for var, term in self.values.items()}
            at = {side: instantiated(side, {**given, **values}) for side in sides_of(conclusion)}
            found = {side: _evaluated(term) for side, term in at.items() if not term.free}
            sides = tuple(Shown(show(side), show_value(term)) for side, term in found.items())
        rest = [each for each in shown if each not in first]
        return replace(
            instance, variables=(*first, *variables, *rest), sides=sides, witness=witness
        )


def _evaluated(term: Term) -> Term:
    """A closed term as a value, if one can be written. A function or a set keeps its formula."""
    from checker.engines.evaluate.limits import Exhausted, Undecided
    from checker.engines.evaluate.machine import Machine

    if not isinstance(term.type, Fun) and type_name(term.type) != "Set":
        machine = Machine()
        machine.meter.allow(DISPLAY_WORK)
        with suppress(Undecided, Exhausted, RecursionError), machine.meter.running():
            return machine.domain(term.type).term(machine.value(term), term.type)
    return term


def _in_scope_order(binders: Sequence[Binder]) -> tuple[Binder, ...]:
    """Reorder binders so that each follows the variables that it mentions.

    A definition may mention later variables, and so may whatever it was substituted into.
    """
    ordered: list[Binder] = []
    scope: set[Node] = set()
    waiting: list[Binder] = []

    def is_ready(binder: Binder) -> bool:
        if isinstance(binder, Hypothesis):
            return binder.prop.free <= scope
        return binder.var.free - {binder.var} <= scope

    for binder in binders:
        waiting.append(binder)
        while ready := next(filter(is_ready, waiting), None):
            waiting.remove(ready)
            ordered.append(ready)
            if isinstance(ready, Variable):
                scope.add(ready.var)
    if waiting:
        raise IllTyped("a variable is defined by one whose type depends on it")
    return tuple(ordered)
