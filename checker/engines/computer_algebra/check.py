"""Takes a statement through the small sizes, and says what sympy established."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from sympy.polys.polyerrors import HeuristicGCDFailed

from checker.engines import rounds
from checker.engines.computer_algebra.cases import Cases
from checker.engines.computer_algebra.exhibit import Details, compared
from checker.engines.computer_algebra.findings import Established, refuted, undecided, verified
from checker.engines.computer_algebra.limits import Undecided, Work
from checker.engines.computer_algebra.scope import Reached, Scope, valued
from checker.engines.evidence import Budget, Evidence, Outcome, Witness
from checker.library.assumptions import generic_types
from checker.logic.statement import Statement
from checker.logic.types import REAL, Number, Type, TypeVar

SHOWN_SIZE = 2  # the least at which a check counts, as one point cannot tell two indices apart
LARGEST_SIZE = 3
_LARGEST_WITH_TYPES = 2  # of an integer that cannot stay a symbol
_LARGEST_ALONE = (2, 5)  # the same, where there is no type variable
_MOST_TRIES = 6  # cases of a scope in which exact values are sought in vain


@dataclass
class Check:
    """The evidence, and what is needed to set it against that of other engines."""

    statement: Statement
    evidence: Evidence = field(init=False)
    counterexample: Witness | None = None
    established: list[Established] = field(default_factory=list)
    has_instance: bool = False  # exact values were found that meet the hypotheses

    def at(self, witness: Witness) -> tuple[bool, bool, list[Details]] | None:
        """Whether the statement fails at these values, whether they are within what was verified,
        and the numbers that the conclusion compares. None if they cannot be translated."""
        with suppress(Undecided, RecursionError):
            found = valued(self.statement, witness)
            is_verified = self.evidence.outcome is Outcome.VERIFIED
            is_covered = is_verified and any(e.scope.covers(found) for e in self.established)
            return found.holds is False, is_covered, compared(found.comparisons)
        return None


def check(statement: Statement, budget: Budget, assumes: bool = True) -> Check:
    """If it `assumes`, it takes denominators to be nonzero, which leaves far fewer cases."""
    found, obstacle = Check(statement), ""
    try:
        for scope in _scopes(statement, budget, assumes):
            if failure := _run(found, scope):
                found.counterexample, found.evidence = failure
                return found
    except Undecided as stop:
        obstacle = str(stop)
    except HeuristicGCDFailed:
        obstacle = "its search for a common factor failed"
    except RecursionError:
        obstacle = "it nests too deeply"
    enough = min(SHOWN_SIZE, SHOWN_SIZE if budget.max_size is None else budget.max_size)
    shown = next((e for e in found.established if e.cases and e.scope.size >= enough), None)
    if shown and found.has_instance:
        found.evidence = verified(found.established, shown)
    else:
        found.evidence = undecided(obstacle or "it found no small case that meets the hypotheses")
    return found


def _scopes(statement: Statement, budget: Budget, assumes: bool) -> Iterator[Scope]:
    """A larger scope is tried only if the last was cheap."""
    numbers = {
        type_: _number_type(type_, known) for type_, known in generic_types(statement).items()
    }

    def at(size: int, largest: int) -> Scope:
        work = Work(rounds.SYMPY[budget.round], budget)
        return Scope(statement, numbers, size, Cases(largest, work, assumes))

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
    held: list[Reached] = []
    doubts = 0
    for reached in scope.reached():
        if reached.holds:
            held.append(reached)
            if not found.has_instance and len(held) <= _MOST_TRIES:
                found.has_instance = scope.point(reached) is not None
        elif point := scope.point(reached):
            return point.witness, refuted(scope, reached, point)
        elif (doubts := doubts + 1) == _MOST_TRIES:
            break
    if doubts:
        at = f" at size {scope.size}" if scope.sizes else ""
        raise Undecided(f"cancelling, factoring and the signs of factors do not settle it{at}")
    found.established.append(Established(scope, held))
    return None
