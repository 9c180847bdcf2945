"""Makes a counterexample as small as it can, one step at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.trial import Finding
from checker.engines.evaluate.unknowns import identical
from checker.engines.search.trials import Trials, Valuation
from checker.logic.terms import Var

WORK = 300_000

Mend = Callable[[Valuation, set[Var]], Valuation | None]


def shrunk(trials: Trials, found: Valuation, mend: Mend | None = None) -> Valuation:
    """A hypothesis may tie two variables, so that neither can shrink alone. `mend` then chooses
    later ones anew. That ends, as each step makes an earlier variable simpler."""
    meter = trials.meter
    end = meter.spent + WORK

    def fails(valuation: Valuation) -> bool:
        return trials.judge(valuation, is_well_typed=False).finding is Finding.FAILS

    def improved() -> Valuation | None:
        for index, candidate in meter.within(_simpler(trials, found), end - meter.spent):
            trial = trials.judge(candidate, is_well_typed=False)
            if trial.finding is Finding.FAILS:
                return candidate
            if mend and trial.finding is Finding.EXCLUDED and trial.culprit and index >= 0:
                later = [var for var in trials.variables[index + 1 :] if var in trial.culprit.free]
                for opened in dict.fromkeys(
                    [*((var,) for var in later[:3]), tuple(trials.variables[index + 1 :])]
                ):
                    if later and (mended := mend(candidate, set(opened))) and fails(mended):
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
    for index, domain in enumerate(domains):  # equal values may have to stay equal
        pairs = zip(domains, values, strict=True)
        twins = [other is domain and identical(each, values[index]) for other, each in pairs]
        for value in domain.shrink(values[index]) if sum(twins) > 1 else ():
            together = [value if twin else old for twin, old in zip(twins, values, strict=True)]
            yield -1, Valuation(types, together)
    counts = Counter(number for value in values for number in _fields(value))
    for number in sorted(each for each in counts if each and counts[each] > 1):  # and equal keys
        for smaller in dict.fromkeys((0, number // 2, number - 1) if number > 0 else (0, -number)):
            yield -1, Valuation(types, [_replaced(value, number, smaller) for value in values])


def _fields(value: Value) -> Iterator[int]:
    """The integers in a value. The first part of a tuple may be a constructor's tag."""
    if type(value) is int:
        yield value
    for part in value[1:] if type(value) is tuple else ():
        yield from _fields(part)


def _replaced(value: Value, old: int, new: int) -> Value:
    if type(value) is tuple:
        return (*value[:1], *(_replaced(part, old, new) for part in value[1:]))
    return new if type(value) is int and value == old else value
