"""Makes a counterexample as small as it can, one step at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.limits import Exhausted, Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.trial import Finding
from checker.engines.evaluate.unknowns import identical
from checker.engines.search.trials import Trials, Valuation
from checker.logic.terms import Var

WORK = 1_500_000
_MAX_PARTS = 100
_MAX_TRIED = 6

Mend = Callable[[Valuation, set[Var]], Valuation | None]


def shrunk(trials: Trials, found: Valuation, mend: Mend | None = None) -> Valuation:
    """A hypothesis may tie two variables, so that neither can shrink alone. `mend` then chooses
    the later variables anew. The loop ends, as each step makes an earlier variable simpler."""
    meter = trials.meter
    end = meter.spent + WORK

    def fails(valuation: Valuation) -> bool:
        return trials.judge(valuation, is_well_typed=False).finding is Finding.FAILS

    def improved() -> Valuation | None:
        """A simpler counterexample. Mending is costly, so it waits until no plain step is left."""
        excluded = []
        for index, candidate in meter.within(_simpler(trials, found), end - meter.spent):
            trial = trials.judge(candidate, is_well_typed=False)
            if trial.finding is Finding.FAILS:
                return candidate
            if trial.culprit and index >= 0:
                excluded.append((candidate, trials.variables[index + 1 :], trial.culprit))
        for candidate, rest, culprit in meter.within(excluded, end - meter.spent):
            later = [var for var in rest if var in culprit.free]
            ways = [*((var,) for var in later[::-1][:3]), tuple(rest[1:]), tuple(rest)]
            for opened in filter(None, dict.fromkeys(ways)) if later else ():
                if mend and (mended := mend(candidate, set(opened))) and fails(mended):
                    return mended
        return None

    with suppress(Undecided, Exhausted, RecursionError):
        while meter.spent < end and not meter.is_late and (better := improved()):
            found = better
    return found


def _simpler(trials: Trials, valuation: Valuation) -> Iterator[tuple[int, Valuation]]:
    """Each with the position of the variable that it changes, or -1 for a type."""
    types, values = list(valuation.types), list(valuation.values)
    for index, size in enumerate(types):
        if isinstance(size, int) and size:
            yield -1, Valuation([*types[:index], size - 1, *types[index + 1 :]], values)
    trials.load(valuation)
    domains = [trials.machine.domain(var.type) for var in trials.variables]
    for index, domain in enumerate(domains):
        for value in domain.shrink(values[index]):
            yield index, Valuation(types, [*values[:index], value, *values[index + 1 :]])
    # Equal parts, such as two keys or the type of a term and of its variable, may have to stay so.
    found = [part for pair in zip(domains, values, strict=True) for part in _parts(*pair)]
    for at, (domain, old) in enumerate(found[:_MAX_PARTS]):
        twins = [i for i, each in enumerate(found) if each[0] is domain and identical(each[1], old)]
        for new in islice(domain.shrink(old), _MAX_TRIED) if twins[1:] and twins[0] == at else ():
            pairs = zip(domains, values, strict=True)
            yield -1, Valuation(types, [_replaced(*pair, domain, old, new) for pair in pairs])


def _parts(domain: Domain, value: Value) -> Iterator[tuple[Domain, Value]]:
    charge(5)
    yield domain, value
    for part in domain.parts(value):
        yield from _parts(*part)


def _replaced(domain: Domain, value: Value, kind: Domain, old: Value, new: Value) -> Value:
    if domain is kind and identical(value, old):
        return new
    parts = [_replaced(*part, kind, old, new) for part in domain.parts(value)]
    return (*value[: -len(parts)], *parts) if parts else value
