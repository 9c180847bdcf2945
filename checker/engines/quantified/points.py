"""Chooses the instances of one quantified fact, the likeliest first.

There are two sources. Matching finds the values at which the fact mentions a term that z3 already
has: for `∀ n, f (2 * n + 1) = …` and the term `f 7`, that is n = 3. Guessing tries small numbers
and the variables in scope.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, islice, product

from checker.engines.quantified.encoding import OTHER, Encoder, application, is_number, sort_of
from checker.engines.quantified.linear import collected, looks_false
from checker.engines.quantified.universals import Universal, number_at, patterns, solutions
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute, walk
from checker.logic.build import prim, spine
from checker.logic.terms import FALSE, TRUE, Apply, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, PROP, Fun, Type, embeds

MAX_NAMED = 4  # variables of one type that are tried
MAX_SYMBOLIC = 12  # nodes of a point that is not closed
MAX_GUESSED = 48  # instances of one fact that no term calls for
MAX_COMPLETED = 4  # ways to choose the variables that a match leaves open
MAX_UNFOLDINGS = 3  # rounds in which a lemma is matched
_SMALL = (0, 1, 2, -1, 3, -2, Fraction(1, 2), 4, 5)

Point = tuple[Term, ...]
Partial = dict[Var, Term]


class Points:
    """The instances of one fact. `named` has the variables in scope by their types, and may grow.

    A lemma gets no guesses. If it is an equation, only its left side is matched, so it unfolds.
    """

    def __init__(
        self, fact: Universal, encoder: Encoder, named: Mapping[Type, Sequence[Var]], is_lemma: bool
    ) -> None:
        self.fact, self.encoder, self.reducer, self.named = fact, encoder, encoder.reducer, named
        self._calls, self._sides = patterns(fact, self.reducer)
        self._is_lemma, self._rounds = is_lemma, 0
        match fact.claim:
            case Prim(Op.EQ, (left, _)) if is_lemma:
                own = application(self.reducer.head(left))
                self._calls = [own] if own else self._calls[:1]
        self._matched = [0] * len(self._calls)
        self._listed = {var: self.reducer.listed(var, fact.conjuncts) for var in fact.variables}
        self._boundaries = {
            var: list(islice(self._boundaries_of(var), 9)) for var in fact.variables
        }
        self._given: set[Point] = set()

    def matches(self) -> Iterator[Point]:
        """The points that match terms which the encoder has met since the last call."""
        self._rounds += 1
        if self._is_lemma and self._rounds > MAX_UNFOLDINGS:
            return
        for at, (function, arguments) in enumerate(self._calls):
            for targets in list(self.encoder.arguments.get(function, ()))[self._matched[at] :]:
                self._matched[at] += 1
                for values in self._matching(list(zip(arguments, targets, strict=True)), {}):
                    yield from self._new(islice(self._completed(values), MAX_COMPLETED))

    def guesses(self, most: int) -> Iterator[Point]:
        """New points among the first `most` or so choices of small numbers and variables."""
        if self._is_lemma:
            return iter(())
        is_listed = None not in self._listed.values()
        count = min(4 * most, sys.maxsize) if is_listed else min(most, MAX_GUESSED)
        return self._new(islice(self._completed({}), count))

    def _new(self, points: Iterator[Point]) -> Iterator[Point]:
        for terms in points:
            point = tuple(collected(each, self.reducer) if each.free else each for each in terms)
            if point not in self._given and all(map(self._is_usable, point)):
                self._given.add(point)
                values = dict(zip(self.fact.variables, point, strict=True))
                conditions = (substitute(each, values) for each in self.fact.conjuncts)
                if not any(looks_false(each, self.reducer) for each in conditions):
                    yield point

    def _is_usable(self, term: Term) -> bool:
        """Whether a term may be a point. Soundness needs it to stand for a value of its type.

        It does not if it mentions the variable of an inner binder, or may rest on an erased proof.
        """
        if any(isinstance(var, Var) and var.level for var in term.free):
            return False
        if term.free and term.size > MAX_SYMBOLIC:
            return False
        if is_number(term.type) and (value := self.reducer.rational(term)) is not None:
            return number_at(value, term.type) is not None
        return sort_of(term.type) != OTHER or _has_value(term) or self._is_own(term)

    def _is_own(self, term: Term) -> bool:
        return any(term in (each or ()) for each in self._listed.values()) or term in _simple(
            term.type
        )

    def _matching(self, pairs: list[tuple[Term, Term]], values: Partial) -> Iterator[Partial]:
        if not pairs:
            yield from [values] if values else ()
            return
        (pattern, target), *rest = pairs
        pattern = substitute(pattern, values)
        match [var for var in self.fact.variables if var in pattern.free]:
            case []:
                known = self.reducer.head(pattern)
                if known.free or target.free or self.reducer.value(prim(Op.EQ, known, target)):
                    yield from self._matching(rest, values)
            case [var]:
                for found in solutions(pattern, var, target, self.reducer):
                    if not self._misses(substitute(pattern, {var: found}), target):
                        yield from self._matching(rest, {**values, var: found})
            case [var, *_]:
                for guess in self._choices(var)[:3]:
                    yield from self._matching(pairs, {**values, var: guess})

    def _misses(self, found: Term, target: Term) -> bool:
        return self.reducer.value(prim(Op.EQ, found, target)) is False

    def _completed(self, values: Partial) -> Iterator[Point]:
        """Each way to choose the remaining variables, in diagonal order."""
        choices = [[values[v]] if v in values else self._choices(v) for v in self.fact.variables]
        for last in range(max(map(len, choices))):
            for indices in product(*(range(min(len(each), last + 1)) for each in choices)):
                if last in indices:
                    yield tuple(each[at] for each, at in zip(choices, indices, strict=True))

    def _choices(self, var: Var) -> list[Term]:
        if (listed := self._listed[var]) is not None:
            return listed
        simple, named = _simple(var.type), self.named.get(var.type, ())[-MAX_NAMED:]
        turns = self._boundaries[var]
        first = (turns, simple[:2]) if not self._calls else (simple[:2], turns[:2])
        return list(dict.fromkeys(chain(self._first_terms(var), *first, named, simple, turns)))

    def _first_terms(self, var: Var) -> Iterator[Term]:
        """`a 0` for each sequence a in scope, if the variable is no unknown function's argument."""
        if not any(var in each.free for _, arguments in self._calls for each in arguments):
            for sequence in self.named.get(Fun(NAT, var.type), ())[-MAX_NAMED:]:
                yield build.apply(sequence, Lit(0, NAT))

    def _boundaries_of(self, var: Var) -> Iterator[Term]:
        """The values at which a comparison in the body is an equality, and their neighbours."""
        for left, right in self._sides:
            for pattern, target in ((left, right), (right, left)):
                others = (pattern.free - {var}) | target.free
                if var in pattern.free and others.isdisjoint(self.fact.variables):
                    for root in filter(
                        self._is_usable, solutions(pattern, var, target, self.reducer)
                    ):
                        yield root
                        for op in (Op.ADD, Op.SUB) if is_number(var.type) else ():
                            yield self.reducer.head(prim(op, root, Lit(1, var.type)))


def _has_value(term: Term) -> bool:
    """Whether a term that is not a number stands for a value, once its variables do."""
    if isinstance(term, Apply):
        head, arguments = spine(term)
        return isinstance(head, Var) and all(is_number(a.type) or _has_value(a) for a in arguments)
    return isinstance(term, Var)


def _simple(type_: Type) -> list[Term]:
    if type_ == PROP:
        return [FALSE, TRUE]
    if not isinstance(type_, Fun):
        return [term for each in _SMALL if (term := number_at(each, type_)) is not None]
    x, result = fresh("x", type_.domain), type_.codomain
    if not (is_number(result) or result == PROP or isinstance(result, Fun)) or any(
        isinstance(each, Var) for each in walk(type_)
    ):
        return []
    bodies = _simple(result)[:4]
    if is_number(result) and (x.type == result or embeds(x.type, result)):
        same = build.cast(x, result)
        bodies[1:1] = same, prim(Op.ADD, same, Lit(1, result))
    return [bind(Binding.LAMBDA, x, body) for body in bodies]
