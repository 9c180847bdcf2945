"""The irrational numbers at which a statement's behaviour is likely to change."""

from flint import fmpq

from checker.engines.evaluate.domains.sample_values import ANGLES
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.reals import Real
from checker.engines.evaluate.trigonometry import times_pi
from checker.logic.statement import Statement, definition_roots, mentioned, project_definitions

_CIRCULAR = frozenset(
    f"{space}.{name}"
    for space in ("Real", "Complex")
    for name in ("pi", "sin", "cos", "tan", "cot", "sinc", "arg")
) | {f"Complex.{name}" for name in ("exp", "sinh", "cosh", "tanh")}


def irrationals(statement: Statement) -> list[Value]:
    """Multiples of π for the circular functions, and square roots for `Irrational`."""
    own = (
        root
        for each in project_definitions(*statement.roots)[:50]
        for root in definition_roots(each)
    )
    names = {each.name for each in mentioned(*statement.roots, *own)}
    found = [] if _CIRCULAR.isdisjoint(names) else list(map(times_pi, ANGLES))
    if "Irrational" in names:
        two, three = (frozenset({(n, fmpq(1, 2))}) for n in (2, 3))
        found += [
            Real({two: 1}),
            Real({two: -1}),
            Real({three: 1}),
            Real({two: -1, frozenset(): 1}),
        ]
    return found
