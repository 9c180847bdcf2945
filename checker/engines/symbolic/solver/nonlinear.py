"""Questions of products and of divisibility, which z3 answers well only when they are small."""

from checker.engines.smt.solver import Status
from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.normal.forms import (
    Atom,
    Fn,
    FormOp,
    Formula,
    Grade,
    Indicator,
    Monomial,
    Relation,
)
from checker.engines.symbolic.normal.traversal import walk
from checker.engines.symbolic.proofs import Closure
from checker.engines.symbolic.solver.instantiate import GroundFacts
from checker.engines.symbolic.solver.session import PRODUCTS, REAL_FIELD, WHOLE, SolverSession
from checker.engines.symbolic.work import remembered

# Past these z3 can run for seconds without counting it as work.
MAX_ATOMS = 18
MAX_DEGREE = 8
MAX_SIZE = 100  # atoms times degree


def nonlinear(
    session: SolverSession, facts: list[Fact], asked: dict[object, Status], thoroughly: bool
) -> tuple[Closure | None, bool]:
    """A refutation if there is one, and whether z3 found that all the facts can hold."""
    ground = GroundFacts()
    ground.assume(*facts)
    everything = ground.facts
    divides = (isinstance(a, Fn) and a.op is FormOp.QUOTIENT for f in everything for a in _atoms(f))
    if thoroughly and any(divides) and session.decide(list(everything), WHOLE) is Status.UNSAT:
        return Closure(WHOLE, everything), False
    if _degree(list(everything)) < 2:
        return None, True
    goal = frozenset().union(*(_atoms(fact.formula) for fact in facts if fact.origin.is_goal))
    stated = goal.union(*(_atoms(fact.formula) for fact in facts))
    attempts = [
        ({f: origin for f, origin in everything.items() if _atoms(f) <= atoms}, REAL_FIELD)
        for atoms in ((goal, stated) if thoroughly else (goal,))
    ]
    if thoroughly:
        attempts += [(everything, REAL_FIELD), (everything, PRODUCTS)]
    has_integers = any(atom.grade is Grade.WHOLE for atom in stated)
    for given, method in attempts:
        formulas, key = list(given), (*given, method)
        count, degree = len(frozenset().union(*map(_atoms, formulas))), _degree(formulas)
        is_small = count <= MAX_ATOMS and (count * degree <= MAX_SIZE or count <= 2)
        if (
            key not in asked
            and degree > 1
            and (is_small if method is REAL_FIELD else degree <= MAX_DEGREE)
        ):
            asked[key] = session.decide(formulas, method)
        if asked.get(key) is Status.UNSAT:
            return Closure(method, given), False
        is_complete = given == everything and (method.integers or not has_integers)
        if asked.get(key) is Status.SAT and is_complete:
            return None, True
    return None, False


@remembered
def _atoms(formula: Formula) -> frozenset[Atom]:
    relations = (form for form in walk((formula,)) if isinstance(form, Relation))
    atoms = (atom for relation in relations for atom in relation.poly.atoms)
    return frozenset(a for a in atoms if not isinstance(a, Indicator) and a.grade < Grade.POINT)


def _degree(formulas: list[Formula]) -> int:
    return max(map(_own_degree, formulas), default=0)


@remembered
def _own_degree(formula: Formula) -> int:
    degrees = [0]
    for form in walk((formula,)):
        if isinstance(form, Monomial):
            degrees.append(
                sum(power for atom, power in form.factors if not isinstance(atom, Indicator))
            )
        elif isinstance(form, Fn) and form.op is FormOp.INV:
            degrees.append(2)
    return max(degrees)
