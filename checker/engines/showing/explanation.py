"""Follows a conclusion down to the facts that make it false, or true.

Each fact is evaluated for itself, so the choice of facts may be dull but cannot be wrong. Where
evaluation is undecided, nothing is said.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from checker.engines.evaluate.numbers import Value
from checker.engines.evidence import Fact, Instance, Shown
from checker.engines.showing.decimals import decimals
from checker.engines.showing.meanings import is_readable, meaning, operands_of, parts_of
from checker.engines.showing.points import candidates
from checker.engines.showing.scene import Scene
from checker.engines.witness import NO_VALUE, sides_of
from checker.logic import build
from checker.logic.binding import opened, substitute
from checker.logic.definitions import Origin
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import unused_name
from checker.logic.terms import FALSE, TRUE, Bind, Binding, Call, Op, Prim, Term, Var
from checker.printing.lean import show

WORK = 150_000  # for a whole explanation
STEP_WORK = 30_000  # for one evaluation
MAX_FACTS = 8
MAX_PARTS = 5
MAX_UNFOLDED = 5  # definitions, one within another
MAX_VALUE = 200  # characters
_CONNECTIVES = (Op.AND, Op.OR, Op.IMPLIES, Op.IFF, Op.ITE)


def explained(scene: Scene, instance: Instance, holds: bool) -> Instance:
    """With the parts of its sides, the facts behind its conclusion, and decimals."""
    explainer, conclusion = _Explainer(scene), scene.statement.conclusion
    with scene.machine.meter.running():
        if explainer.truth(conclusion) is (not holds):
            return instance  # the witness does not say all that the instance was judged by
        sides = explainer.with_decimals(instance.sides, sides_of(conclusion))
        variables = instance.variables
        for var in scene.statement.variables:
            variables = explainer.with_decimals(variables, [var])
        said = {each.name for each in (*variables, *instance.exhibits, *sides)}
        said.update(map(show, sides_of(conclusion) if sides[1:] else ()))  # with the types put in
        found = (each for part in parts_of(conclusion) for each in explainer.shown([part]))
        parts = tuple(islice((each for each in found if each.name not in said), MAX_PARTS))
        facts = _fewer(list(explainer.facts(conclusion, holds, MAX_UNFOLDED)))
        why = tuple(_news(facts, said | {each.name for each in parts}, show(conclusion)))
    return replace(instance, variables=variables, sides=sides, parts=parts, why=why)


def _fewer(facts: list[Fact]) -> list[Fact]:
    """The last is the cause, and the others lead to it. None may be left without its points."""
    spare = [at for at, fact in enumerate(facts[:-1]) if not fact.at]
    dropped = spare[::-1][: max(0, len(facts) - MAX_FACTS)]
    return [fact for at, fact in enumerate(facts) if at not in dropped][:MAX_FACTS]


def _news(facts: list[Fact], said: set[str], conclusion: str) -> Iterator[Fact]:
    """Without the values that have been given, and the facts that then add nothing."""
    for fact in facts:
        values = tuple(each for each in fact.values if each.name not in said)
        if values or fact.at or fact.claim not in (*said, conclusion):
            yield replace(fact, values=values)
        said.update((fact.claim, *(each.name for each in values)))


class _Explainer:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.machine, self.meter = scene, scene.machine, scene.machine.meter
        self.end = self.meter.spent + WORK
        self.names = set(scene.names)
        self._truths: dict[Term, bool | None] = {}  # until a bound variable moves

    def value(self, term: Term) -> Value | None:
        if self.meter.spent < self.end:
            self.meter.allow(STEP_WORK)
            with suppress(*NO_VALUE):
                return self.machine.value(term)
        return None

    def truth(self, claim: Term) -> bool | None:
        if claim not in self._truths:
            self._truths[claim] = found if isinstance(found := self.value(claim), bool) else None
        return self._truths[claim]

    def facts(self, claim: Term, holds: bool, depth: int) -> Iterator[Fact]:
        """Those that give a claim this truth. There are none if it is not seen to have it."""
        if self.truth(claim) is (not holds):
            return
        match claim:
            case Prim(Op.NOT, (inner,)) if not (isinstance(inner, Prim) and inner.op is Op.EQ):
                yield from self.facts(inner, not holds, depth)
            case Prim(op) if op in _CONNECTIVES:
                yield from self._of_parts(claim, holds, depth)
            case Bind(kind) if holds == (kind is Binding.EXISTS):
                yield from self._at_a_point(claim, holds, depth) or self._stated(claim, holds)
            case _:
                yield from self._stated(claim, holds)
                yield from self._unfolded(claim, holds, depth)

    def _of_parts(self, claim: Prim, holds: bool, depth: int) -> Iterator[Fact]:
        """Where one part settles a connective, the first that does. Otherwise all of them."""
        op, args = claim.op, claim.args
        if op in (Op.IFF, Op.ITE):
            if (first := self.truth(args[0])) is None:
                return
            other = (args[1], first == holds) if op is Op.IFF else (args[2 - first], holds)
            aims, needs_all = [(args[0], first), other], True
        elif op is Op.IMPLIES:
            aims, needs_all = [(args[0], not holds), (args[1], holds)], not holds
        else:
            aims = [(part, holds) for part in build.operands(op, claim)]
            needs_all = holds == (op is Op.AND)
        if not needs_all:
            aims.sort(key=lambda aim: self.truth(aim[0]) is None)  # those may take all the work
            options = (list(self.facts(part, truth, depth)) for part, truth in aims)
            yield from next(filter(None, options), ())
        elif all(self.truth(part) is not (not truth) for part, truth in aims):
            is_whole = self.truth(claim) is holds
            found = [list(self.facts(part, truth, depth)) for part, truth in aims]
            if is_whole or all(found):
                yield from (fact for each in found for fact in each)

    def _at_a_point(self, claim: Bind, holds: bool, depth: int) -> list[Fact]:
        """At a point where a `∀` fails, or an `∃` holds."""
        bound, body, _ = opened(claim)
        name = unused_name(bound.name.partition(HYGIENE_MARK)[0], self.names)
        var = Var(name, bound.type)
        body = substitute(body, {bound: var})
        self.names.add(name)
        with suppress(*NO_VALUE):
            for point in candidates(self.scene, var, body, holds):
                if self.meter.spent > self.end:
                    break
                self.machine.set(var, point)
                self._truths.clear()
                truth = self.truth(body)
                is_nested = isinstance(body, Bind) and body.kind is claim.kind
                if truth is holds or (truth is None and is_nested):
                    self.scene.writer.terms[var] = self.scene.writer.written(var)
                    at, found = self.shown([var]), list(self.facts(body, holds, depth))
                    if at and found:
                        return [replace(found[0], at=at + found[0].at), *found[1:]]
        self.names.remove(name)
        return []

    def _stated(self, claim: Term, holds: bool) -> Iterator[Fact]:
        if claim not in (TRUE, FALSE) and is_readable(claim) and self.truth(claim) is holds:
            yield Fact(show(claim), holds, values=self.shown(operands_of(claim)))

    def _unfolded(self, claim: Term, holds: bool, depth: int) -> list[Fact]:
        """Why a library's predicate holds is seldom news, unless there is a point to show."""
        body = None
        with suppress(*NO_VALUE):
            body = meaning(claim, self.machine) if depth else None
        if body is None:
            return []
        found = list(self.facts(body, holds, depth - 1))
        is_own = isinstance(claim, Call) and claim.definition.origin is not Origin.LIBRARY
        has_point = any(fact.at for fact in found)
        return found if has_point or is_own or not holds else []

    def shown(self, terms: Sequence[Term]) -> tuple[Shown, ...]:
        """Those that have a short value, which says more than the term does."""
        found = []
        for term in terms:
            if self.value(term) is not None and (each := self.scene.writer.shown(term)):
                found.append(replace(each, table=None))
        return tuple(
            each
            for each in self.with_decimals(found, terms)
            if len(each.value) <= MAX_VALUE and (each.decimal or _says_more(each))
        )

    def with_decimals(self, shown: Sequence[Shown], terms: Sequence[Term]) -> tuple[Shown, ...]:
        """The terms are numbers that are compared. Any that is among `shown` gets its decimal."""
        texts = decimals([self.value(term) for term in terms])
        named = {show(term): text for term, text in zip(terms, texts, strict=True) if text}
        return tuple(replace(each, decimal=named.get(each.name, each.decimal)) for each in shown)


def _says_more(shown: Shown) -> bool:
    """It does not for `{1, 2}`, nor for `({1, 2} : Set ℕ)`."""
    return shown.name != shown.value and not shown.name.startswith(f"({shown.value} : ")
