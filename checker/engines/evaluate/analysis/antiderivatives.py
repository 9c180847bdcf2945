"""Antiderivatives of a formula, from a few rules or from sympy.

Neither source is trusted. A candidate is accepted only if its derivative is the formula, and if it
is analytic on the whole interval, so that the fundamental theorem of calculus applies.
"""

from contextlib import suppress

from checker.engines.evaluate.analysis.closed_sums import degree_and_rate, is_nil
from checker.engines.evaluate.analysis.differentiation import derivative
from checker.engines.evaluate.analysis.elementary import log, power
from checker.engines.evaluate.analysis.formulas import WAVES, Formula, Monomial, Variable, depends
from checker.engines.evaluate.analysis.pieces import extent
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value, inverse

MAX_STEPS = 60

_OBSTACLE = "an integral has no closed form that is known"


def antiderivative(g: Formula, length: Value, asks_sympy: bool) -> Value:
    """An antiderivative on `0 < u < length`.

    The variable's conditions are cleared first. Those recorded afterwards say where the candidate
    is valid, and `extent` checks that they hold up to `length`.
    """
    variable = g.variable
    variable.conditions.clear()
    if asks_sympy:
        from checker.engines.evaluate.analysis.proposals import proposed

        found = proposed(g)
    else:
        found = _by_parts(g, variable)
    difference = derivative(found, variable) - g
    if not (is_nil(difference) or not difference) or extent(variable, length) is not length:
        raise Undecided(_OBSTACLE)
    return found


def _by_parts(g: Value, variable: Variable) -> Value:
    """Integrate the heaviest term, subtract the result's derivative, and repeat until 0 is left."""
    total: Value = 0
    for _ in range(MAX_STEPS):
        terms = [(m, c) for m, c in variable.u.terms_of(g) if not is_nil(c)]
        if not terms:
            return total
        monomial, c = max(terms, key=lambda term: _weight(term[0]))
        if line := _linear_base(monomial):
            total += c * _by_substitution(Formula(variable, {monomial: 1}), line)
            g = variable.u.collect(term for term in terms if term[0] != monomial)
        else:
            step = c * _first_part(monomial, variable.u)
            total, g = total + step, g - derivative(step, variable)
    raise Undecided(_OBSTACLE)


def _weight(monomial: Monomial) -> tuple[Value, Value]:
    """The powers of `log` and of u, which integration by parts lowers."""
    powers = {atom.name: exponent for atom, exponent in monomial}
    return powers.get("log", 0), powers.get("u", 0)


def _first_part(monomial: Monomial, u: Formula) -> Value:
    """A formula whose derivative is the monomial, plus terms of a lower weight."""
    whole, (logs, degree) = u.product(monomial), _weight(monomial)
    is_logarithm = (a.name == "log" and a.argument.polynomial() == [0, 1] for a, _ in monomial)
    if sum(is_logarithm) + bool(degree) == len(monomial):
        return whole * u * (log(u) * inverse(logs + 1) if degree == -1 else inverse(degree + 1))
    if not (form := degree_and_rate(monomial, "sin cos")):
        raise Undecided(_OBSTACLE)
    waves = [atom.argument.polynomial() for atom, _ in monomial if atom.name in WAVES]
    if waves and not (waves[0] and len(waves[0]) == 2):
        raise Undecided(_OBSTACLE)
    # With `w = exp (a u) * sin (b u)`, or a cosine, `w'' - 2 a w' + (a² + b²) w = 0`.
    a, b = form[1], waves[0][1] if waves else 0
    w = u.product(each for each in monomial if each[0].name != "u")
    if not a * a + b * b:
        raise Undecided(_OBSTACLE)
    return power(u, degree) * (2 * a * w - derivative(w, u.variable)) * inverse(a * a + b * b)


def _linear_base(monomial: Monomial) -> list[Value] | None:
    """The [a, b] of a logarithm or power of `a + b u` in the monomial, with a not 0."""
    for atom, _ in monomial:
        is_inner = atom.name in ("base", "log")
        line: list[Value] | None = atom.argument.polynomial() if is_inner else None
        if line and len(line) == 2 and not is_nil(line[0]):
            return line
    return None


def _by_substitution(term: Formula, line: list[Value]) -> Value:
    """With `v = a + b u`, which is positive, as the variable."""
    (a, b), v = line, Variable(is_far=True)
    inner = term.at((v.u - a) * inverse(b))
    if not any(_linear_base(m) for m, _ in v.u.terms_of(inner)):
        with suppress(Undecided):
            found = _by_parts(inner, v)
            if depends(found, v):
                return found.at(a + b * term.variable.u) * inverse(b)
    raise Undecided(_OBSTACLE)
