"""The evidence of the check: its scope, its assumptions, and one case to show."""

from collections.abc import Sequence
from contextlib import suppress

from checker.engines.computer_algebra.exhibit import Details, Exhibit, compared, interest
from checker.engines.computer_algebra.limits import TooMuchWork
from checker.engines.computer_algebra.numbers import Value
from checker.engines.computer_algebra.polynomials import factored
from checker.engines.computer_algebra.scope import Point, Reached, Scope
from checker.engines.evidence import Engine, Evidence, Outcome
from checker.logic.frozen import frozen
from checker.logic.statement import mentioned
from checker.logic.types import ENNREAL


@frozen
class Established:
    """A scope, and each of its cases that meets the hypotheses. The conclusion holds in all."""

    scope: Scope
    cases: Sequence[Reached]


def undecided(reason: str) -> Evidence:
    return Evidence(Engine.SYMPY, Outcome.INCONCLUSIVE, f"sympy did not decide it: {reason}.")


def refuted(scope: Scope, reached: Reached, point: Point) -> Evidence:
    exhibit = Exhibit(scope)
    at = f" at size {scope.size}" if scope.sizes else ""
    summary = f"sympy found the statement to fail{at}, and exact values at which it does."
    details = {
        **_shown(exhibit, reached),
        "point": exhibit.point(point.numbers),
        "values": compared(point.found.comparisons),
    }
    return Evidence(Engine.SYMPY, Outcome.REFUTED, summary, details=details)


def verified(established: Sequence[Established], shown: Established) -> Evidence:
    scopes, exhibit = [each.scope for each in established], Exhibit(shown.scope)
    dividing = next((each for each in (shown.scope, *scopes) if each.cases.assumed), shown.scope)
    known = (each for each in shown.scope.cases.nonzero if not _is_assumed(each, shown.scope))
    details: Details = {
        "sizes": [each.size for each in scopes if each.sizes],
        "bounds": {name: most for each in scopes for name, most in each.bounded().items()},
        "cases": sum(len(each.cases) for each in established),
        "assumed_nonzero": Exhibit(dividing).formulas(dividing.cases.assumed),
        "known_nonzero": exhibit.formulas(known),
        "assumed_finite": any(ENNREAL in each.symbols.types for each in scopes),
        **_shown(exhibit, max(reversed(shown.cases), key=interest)),
    }
    return Evidence(Engine.SYMPY, Outcome.VERIFIED, _summary(scopes, details), details=details)


def _shown(exhibit: Exhibit, reached: Reached) -> Details:
    """Nothing, if its differences are too large to multiply out."""
    with suppress(TooMuchWork):
        return {"shown": exhibit.case(reached)}
    return {}


def _is_assumed(denominator: Value, scope: Scope) -> bool:
    """A denominator that comes again is known not to be 0 only because that was assumed before."""
    assumed = scope.cases.assumed
    with suppress(TooMuchWork):
        return bool(assumed) and any(factor in assumed for factor, _ in factored(denominator)[1])
    return True


def _summary(scopes: Sequence[Scope], details: Details) -> str:
    last = scopes[-1]
    has_measures = any(each.name == "MeasurableSpace" for each in mentioned(*last.statement.roots))
    limits = [f"`{type_.name}` as {number}" for type_, number in last.numbers.items()]
    if last.sizes:
        types = " = ".join(f"|{type_.name}|" for type_ in last.sizes)
        limits.append(f"`{types}` up to {last.size}")
    limits += [f"`{name}` up to {most}" for name, most in details["bounds"].items()]
    if any(scope.unknowns.is_cut_off for scope in scopes):
        limits.append(f"lists and other data up to depth {last.cases.largest}")
    if has_measures:
        limits.append("every set measurable")
    bounded = {symbol for scope in scopes for symbol in scope.cases.bounded}
    if any(scope.symbols.places.keys() - bounded for scope in scopes):
        how = "symbolically"
    else:
        how = "on exact numbers" + (f" in {count} cases" if (count := details["cases"]) > 1 else "")
    taken = ["its denominators to be nonzero"] if details["assumed_nonzero"] else []
    if details["assumed_finite"]:
        taken.append(f"{'masses' if has_measures else 'values in ℝ≥0∞'} to be finite")
    scope = f", with {_listed(limits, 'and')}" if limits else ""
    assumed = f" It took {_listed(taken, 'and')}." if taken else ""
    return f"sympy verified it {how}{scope}.{assumed}"


def _listed(items: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), items[-1])))
