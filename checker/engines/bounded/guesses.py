"""Makes a hard query easy, by guessing the values of some of its unknowns.

With x pinned to 2, the equation `x * y = 6` is linear. A cell is a variable, or one entry of a
function variable.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from checker.engines.bounded.backend.formulas import FormulaId, negation
from checker.engines.bounded.backend.text import FormulaText
from checker.engines.bounded.budget import QueryBudget
from checker.engines.bounded.cases import SizedCase
from checker.engines.bounded.models import SolverModel
from checker.engines.bounded.query import Query
from checker.engines.bounded.unknowns import OpenCell, Pin, UnknownCell, pinned
from checker.engines.bounded.values import EncodedSort, FiniteSort, equal, is_small, nodes_in
from checker.engines.smt.solver import Status
from checker.logic.types import INTEGRAL, NAT, PROP, SIGNED

WORK = 10_000
MAX_ATTEMPTS = 64


def guesses(
    queries: QueryBudget,
    query: Query,
    limits: Sequence[FormulaId],
    near: SolverModel | None,
    random: Random,
) -> Iterator[SizedCase]:
    """Cases with some cells pinned: the counts if there are any, or else discrete or nonlinear
    cells.

    The pins are small and random, as far as the linear facts allow, and never the same twice.
    `near` is a model that failed on replay, such as one with an irrational value in ℚ. The first
    guess is close to it.
    """
    smt, unknowns = query.smt, query.unknowns
    scripts = {fact: FormulaText(smt, [fact]) for fact in query.facts}
    linear = [fact for fact, script in scripts.items() if not script.products]
    # A guess at counts must agree with every fact. Other guesses are made just because all the
    # facts together are too hard, so they agree only with the linear ones.
    facts = query.facts if unknowns.needed else linear
    narrowing = list(limits)
    products = sorted({product for script in scripts.values() for product in script.products})
    factors = [[unknowns.behind([atom]) for atom in product] for product in products]
    everything = unknowns.behind(nodes_in(*query.facts, *query.scalars))
    discrete = {cell: open_ for cell, open_ in everything.items() if is_small(open_.sort)}
    for attempt in range(MAX_ATTEMPTS):
        cells = (
            unknowns.needed
            or (discrete if factors and attempt % 2 else {})
            or _nonlinear(factors, attempt, random)
            or _some(everything, random)
        )
        if not cells:
            return
        order = random.sample(list(cells), len(cells))
        if near and not attempt and not unknowns.needed:
            wished = {cell: near.pin(cells[cell].value) for cell in order}
        elif len(cells) == 1 and cells[order[0]].sort == NAT:
            wished = {order[0]: attempt}
        else:
            wished = {}
            for cell in order:  # points with equal values would act as one, so repeats are avoided
                taken = [pin for other, pin in wished.items() if other.owner == cell.owner]
                samples = [_sample(cells[cell].sort, attempt, random) for _ in range(3)]
                wished[cell] = min(samples, key=taken.count)
        wishes = [_has_value(query, cells[cell], pin) for cell, pin in wished.items()]
        model = queries.prefer(query, [*facts, *narrowing], wishes, WORK)
        if model is Status.UNKNOWN and len(facts) > len(linear):
            facts = linear
            continue
        if not isinstance(model, SolverModel):
            return
        pins = {cell: model.pin(open_.value) for cell, open_ in cells.items()}
        narrowing.append(negation(smt.all_of(_has_value(query, cells[c], pins[c]) for c in pins)))
        yield query.case.pinning(pins)


def _nonlinear(
    products: Sequence[Sequence[dict[UnknownCell, OpenCell]]], attempt: int, random: Random
) -> dict[UnknownCell, OpenCell]:
    """Cells to pin so that each product has at most one unknown factor left.

    On two attempts out of three, one or two of them are left unpinned.
    """
    cells = {
        cell: open_ for product in products for part in product for cell, open_ in part.items()
    }
    free: set[UnknownCell] = set()
    order = random.sample(list(cells), len(cells))
    for cell in order:
        free.add(cell)
        if any(sum(not free.isdisjoint(part) for part in product) > 1 for product in products):
            free.remove(cell)
    chosen = [cell for cell in order if cell not in free]
    return {cell: cells[cell] for cell in chosen[: max(1, len(chosen) - attempt % 3)]}


def _some(cells: dict[UnknownCell, OpenCell], random: Random) -> dict[UnknownCell, OpenCell]:
    return {cell: open_ for cell, open_ in cells.items() if random.random() < 0.8} or cells


def _sample(sort: EncodedSort, attempt: int, random: Random) -> Pin:
    if sort == PROP:
        return random.random() < 0.5
    reach = 3 + attempt // 3
    sign = random.choice((1, -1)) if sort in SIGNED else 1
    whole_share = 0.7 if sort in SIGNED else 0.3  # a weight is more likely to lie below 1
    if sort in INTEGRAL or isinstance(sort, FiniteSort) or random.random() < whole_share:
        return sign * random.randint(0, reach)
    denominator = random.randint(2, 2 * reach)
    return Fraction(sign * random.randint(1, denominator - 1), denominator)


def _has_value(query: Query, cell: OpenCell, pin: Pin) -> FormulaId:
    return equal(query.smt, cell.sort, cell.value, pinned(cell.sort, pin))
