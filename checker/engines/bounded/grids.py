"""Grids of small numbers, on which `backend.bits` looks for solutions of nonlinear equations."""

from collections.abc import Iterator

from checker.engines.bounded.backend.bits import Grid
from checker.engines.bounded.backend.formulas import NodeKind, VariableDomain
from checker.engines.bounded.backend.polynomials import monomial
from checker.engines.bounded.query import Query
from checker.engines.smt import signs as sign

# The widths to try, when all variables are integers.
_BITS = (4, 7, 10, 14, 20, 32)

# Otherwise: the width of an integer, the grid of a nonnegative real, and that of a signed real.
_MIXED = (
    (2, Grid(0, 4, 4), Grid(-1, 1)),
    (3, Grid(0, 6, 6), Grid(-2, 2)),
    (3, Grid(0, 12, 12), Grid(-3, 3)),
    (5, Grid(0, 15, 5), Grid(-7, 7)),
    (5, Grid(0, 60, 60), Grid(-15, 15, 2)),
)


def rarity(query: Query) -> float:
    """How unlikely random search is to find a model, from 0 to 1. It earns the query extra work.

    It is 1 for a nonlinear or modular equation, and 0.4 if every variable is in a finite type.
    """
    smt = query.smt
    for formula in smt.helpful(query.facts):
        kind, args = smt.nodes[formula >> 1]
        if kind is NodeKind.SIGN and args[1] == sign.ZERO and not formula & 1:
            terms = [[factor for factor in factors if factor >= 0] for factors, _ in args[0]]
            atoms = [atom for term in terms for atom in term]
            is_modular = any(smt.nodes[atom].kind is NodeKind.REMAINDER for atom in atoms)
            can_cancel = any(c < 0 for _, c in args[0]) or any(_is_signed(query, a) for a in atoms)
            if can_cancel and (is_modular or max(map(len, terms)) > 1):
                return 1
    domains = _domains(query).values()
    is_finite_puzzle = domains and all(domain.size for domain in domains)
    return 0.4 if is_finite_puzzle else 0


def finer_grids(query: Query) -> Iterator[dict[int, Grid]]:
    """A grid for each variable, and then finer or wider ones."""
    domains = _domains(query)
    are_whole = all(domain.is_whole for domain in domains.values())
    for bits, weight, real in [(bits, *_MIXED[0][1:]) for bits in _BITS] if are_whole else _MIXED:
        grids = {}
        for number, domain in domains.items():
            is_signed = _is_signed(query, number)
            if domain.is_whole:
                high = (domain.size or 2**bits) - 1
                grids[number] = Grid(~high if is_signed else 0, high)
            else:
                grids[number] = real if is_signed else weight
        yield grids
        if all(domain.size for domain in domains.values()):
            return


def _domains(query: Query) -> dict[int, VariableDomain]:
    used = query.smt.reachable(fact >> 1 for fact in query.facts)
    nodes = {number: query.smt.nodes[number] for number in used}
    return {number: args[1] for number, (kind, args) in nodes.items() if kind is NodeKind.VARIABLE}


def _is_signed(query: Query, atom: int) -> bool:
    return bool(query.smt.signs(monomial(atom)) & sign.NEGATIVE)
