"""Takes a statement through the small sizes, and says what sympy established."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from sympy.polys.polyerrors import HeuristicGCDFailed

from checker.engines import rounds
from checker.engines.computer_algebra.exhibit import Details, Exhibit, interest
from checker.engines.computer_algebra.limits import TooMuchWork, Undecided, Work
from checker.engines.computer_algebra.numbers import Value
from checker.engines.computer_algebra.polynomials import factored
from checker.engines.computer_algebra.scope import Reached, Scope, Valued, valued
from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Witness
from checker.library.assumptions import generic_types
from checker.logic.statement import Statement, mentioned
from checker.logic.types import ENNREAL, REAL, Number, Type, TypeVar

SHOWN_SIZE = 2  # the least at which a check counts, as one point cannot tell two indices apart
LARGEST_SIZE = 3
_LARGEST_WITH_TYPES = 2  # of an integer that cannot stay a symbol
_LARGEST_ALONE = (2, 5)  # the same, where there is no type variable
_MOST_DOUBTS = 6  # cases that seem to fail, and in which no values are found


@dataclass
class _Established:
    scope: Scope
    count: int = 0
    shown: Reached | None = None


@dataclass
class Check:
    """The evidence, and what is needed to set it against that of other engines."""

    statement: Statement
    evidence: Evidence = field(init=False)
    counterexample: Witness | None = None
    established: list[_Established] = field(default_factory=list)
    has_instance: bool = False  # exact values were found that meet the hypotheses

    def at(self, witness: Witness) -> tuple[bool, bool, list[Details]] | None:
        """Whether the statement fails at these values, whether they are within what was verified,
        and the numbers that the conclusion compares. None if they cannot be translated."""
        with suppress(Undecided, RecursionError):
            found = valued(self.statement, witness)
            is_verified = self.evidence.outcome is Outcome.VERIFIED
            is_covered = is_verified and any(e.scope.covers(found) for e in self.established)
            exhibit = Exhibit(Scope(self.statement, {}, 0, 0, Work(0)))
            return found.holds is False, is_covered, exhibit.values(found.comparisons)
        return None


def check(statement: Statement, budget: Budget) -> Check:
    found, obstacle = Check(statement), ""
    try:
        for scope in _scopes(found.statement, budget):
            if failure := _run(found, scope):
                found.counterexample, found.evidence = failure
                return found
    except Undecided as stop:
        obstacle = str(stop)
    except HeuristicGCDFailed:
        obstacle = "its search for a common factor failed"
    except RecursionError:
        obstacle = "it nests too deeply"
    found.evidence = _evidence(found, obstacle, budget.max_size)
    return found


def _scopes(statement: Statement, budget: Budget) -> Iterator[Scope]:
    """A larger scope is tried only if the last was cheap."""
    numbers = {
        type_: _number_type(type_, known) for type_, known in generic_types(statement).items()
    }

    def at(size: int, largest: int) -> Scope:
        return Scope(statement, numbers, size, largest, Work(rounds.SYMPY[budget.round], budget))

    if len(numbers) == len(statement.types):
        first, last = _LARGEST_ALONE
        yield (scope := at(SHOWN_SIZE, first))
        if scope.cases.bounded or scope.unknowns.is_cut_off:
            yield at(SHOWN_SIZE, last)
        return
    for size in range(LARGEST_SIZE + 1):
        yield (scope := at(size, _LARGEST_WITH_TYPES))
        is_costly = scope.cases.work.spent > rounds.SYMPY_SIZE_THREE[budget.round]
        if size == budget.max_size or (size >= SHOWN_SIZE and is_costly):
            return


def _number_type(type_: TypeVar, known: tuple[Type, ...]) -> Type:
    numbers = [each for each in known if isinstance(each, Number)]
    if not numbers:
        raise Undecided(f"no number type is an instance of the classes of {type_.name}")
    return REAL if REAL in numbers else numbers[0]


def _run(found: Check, scope: Scope) -> tuple[Witness, Evidence] | None:
    """Adds the scope to those established, or gives a counterexample, or raises `Undecided`."""
    done, doubts, best = _Established(scope), 0, None
    for reached in scope.reached():
        done.count += 1
        if not reached.holds:
            if instance := scope.instance(reached):
                return instance[0], _refutation(scope, reached, instance[1])
            if (doubts := doubts + 1) == _MOST_DOUBTS:
                break
        elif scope.size >= SHOWN_SIZE or not found.has_instance:
            if not found.has_instance and done.count <= _MOST_DOUBTS:
                found.has_instance = scope.instance(reached) is not None
            score = interest(reached) if _lacks_exhibit(found) else ()
            if best is None or score > best:
                done.shown, best = reached, score
        else:
            done.shown = done.shown or reached
    if doubts:
        at = f" at size {scope.size}" if scope.sizes else ""
        raise Undecided(f"cancelling, factoring and the signs of factors do not settle it{at}")
    found.established.append(done)
    return None


def _lacks_exhibit(found: Check) -> bool:
    return not any(each.shown and each.scope.size >= SHOWN_SIZE for each in found.established)


def _refutation(scope: Scope, reached: Reached, values: Valued) -> Evidence:
    exhibit = Exhibit(scope)
    at = f" at size {scope.size}" if scope.sizes else ""
    summary = f"sympy found the statement to fail{at}, and exact values at which it does."
    details: Details = {"values": exhibit.values(values.comparisons)}
    with suppress(TooMuchWork):
        details["shown"] = exhibit.case(reached)
    return Evidence(Engine.SYMPY, Outcome.REFUTED, summary, details=details)


def _evidence(found: Check, obstacle: str, max_size: int | None) -> Evidence:
    enough = SHOWN_SIZE if max_size is None else min(SHOWN_SIZE, max_size)
    met = [each for each in found.established if each.shown and each.scope.size >= enough]
    if not (met and found.has_instance):
        reason = obstacle or "it found no small case that meets the hypotheses"
        return Evidence(Engine.SYMPY, Outcome.INCONCLUSIVE, f"sympy did not decide it: {reason}.")
    shown, scopes = met[0], [each.scope for each in found.established]
    assert shown.shown
    exhibit, last = Exhibit(shown.scope), scopes[-1]
    dividing = next((each for each in (shown.scope, *scopes) if each.cases.assumed), shown.scope)
    details: Details = {
        "sizes": [each.size for each in scopes] if last.sizes else [],
        "bounds": {name: most for each in scopes for name, most in each.bounded().items()},
        "cases": sum(each.count for each in found.established),
        "assumed_nonzero": Exhibit(dividing).formulas(dividing.cases.assumed),
        "known_nonzero": exhibit.formulas(
            each for each in shown.scope.cases.nonzero if not _is_assumed(each, shown.scope)
        ),
        "assumed_finite": any(ENNREAL in each.symbols.types for each in scopes),
    }
    with suppress(TooMuchWork):
        details["shown"] = exhibit.case(shown.shown)
    return Evidence(Engine.SYMPY, Outcome.VERIFIED, _summary(scopes, details), details=details)


def _is_assumed(denominator: Value, scope: Scope) -> bool:
    """A denominator that comes again is known not to be 0 only because that was assumed before."""
    assumed = scope.cases.assumed
    with suppress(TooMuchWork):
        return bool(assumed) and any(factor in assumed for factor, _ in factored(denominator)[1])
    return True


def _summary(scopes: list[Scope], details: Details) -> str:
    last = scopes[-1]
    limits = [f"`{type_.name}` as {number}" for type_, number in last.numbers.items()]
    if sizes := last.sizes:
        names = ", ".join(f"`{type_.name}`" for type_ in sizes)
        each = "of one size, from" if len(sizes) > 1 else "of size"
        limits.append(f"{names} {each} 0 to {last.size}")
    limits += [f"`{name}` up to {most}" for name, most in details["bounds"].items()]
    if any(scope.unknowns.is_cut_off for scope in scopes):
        limits.append(f"lists and other data up to depth {last.cases.largest}")
    has_measures = any(each.name == "MeasurableSpace" for each in mentioned(*last.statement.roots))
    if has_measures:
        limits.append("every set measurable")
    bounded = {symbol for scope in scopes for symbol in scope.cases.bounded}
    has_symbols = any(scope.symbols.places.keys() - bounded for scope in scopes)
    how = "symbolically" if has_symbols else "case by case, as no number in it stays a symbol"
    scope_text = f", with {'; '.join(limits)}" if limits else ""
    extended = "masses" if has_measures else "values in ℝ≥0∞"
    taken = [
        *(["its denominators to be nonzero"] if details["assumed_nonzero"] else []),
        *([f"{extended} to be finite"] if details["assumed_finite"] else []),
    ]
    assumed = f" It took {' and '.join(taken)}." if taken else ""
    return f"sympy verified it {how}{scope_text}.{assumed}"
