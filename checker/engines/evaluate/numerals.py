"""Writes numbers as Lean terms."""

from collections.abc import Iterable
from typing import Any

from flint import fmpq, fmpz

from checker.engines.evaluate.numbers import INFINITY, Value, plain
from checker.engines.evaluate.reals import Atom, Exp, Log, Monomial, Real, Root, Sum

MAX_DIGITS = 400


def numeral(value: Value) -> str:
    if value is INFINITY:
        return "∞"
    if isinstance(value, Real):
        return _sum(value.terms.items())
    numerator, denominator = _digits(plain(value).numerator), _digits(value.denominator)
    return numerator if denominator == "1" else f"{numerator}/{denominator}"


def bracketed(text: str) -> str:
    """A term, fit to be an argument."""
    is_closed = text[0] in "({⟨" and text[-1] in ")}⟩" and text.count(text[0]) == 1
    is_list = text.startswith("![")
    return text if is_closed or is_list or not set(text) & set(" /-") else f"({text})"


def _digits(number: Any) -> str:
    text = str(fmpz(number))
    if len(text) <= MAX_DIGITS:
        return text
    return f"{text[:20]}…{text[-20:]} /- {len(text.lstrip('-')):,} digits -/"


def _sum(terms: Iterable[tuple[Monomial, Any]]) -> str:
    return _signed_sum(sorted((_monomial(monomial), c) for monomial, c in terms))


def _signed_sum(terms: Iterable[tuple[str, Any]]) -> str:
    text = ""
    for factor, coefficient in terms:
        size = abs(fmpq(coefficient))
        if not factor:
            term = numeral(size)
        else:
            term = factor if size.p == 1 else f"{numeral(size.p)} * {factor}"
            term += "" if size.q == 1 else f"/{numeral(size.q)}"
        signs = (" + ", " - ") if text else ("", "-")
        text += signs[bool(coefficient < 0)] + term
    return text


def _monomial(monomial: Monomial) -> str:
    return " * ".join(sorted(_power(atom, exponent) for atom, exponent in monomial))


def _power(atom: Atom, exponent: Any) -> str:
    match atom:
        case Exp(of):
            return f"Real.exp {bracketed(_sum([(of, exponent)]))}"
        case Log(of):
            base = f"Real.log {bracketed(_sum(of))}"
        case Sum(of):
            base = f"({_sum(of)})"
        case Root():
            base = _root(atom)
        case _:
            base = numeral(atom)
    if exponent == 1:
        return base
    if exponent == fmpq(1, 2):
        return f"√({base})" if isinstance(atom, Log) else f"√{base}"
    is_natural = exponent > 0 and exponent.denominator == 1
    return f"{base} ^ {numeral(exponent) if is_natural else f'({numeral(exponent)} : ℝ)'}"


def _root(root: Root) -> str:
    powers = ["", "x", *(f"x ^ {degree}" for degree in range(2, len(root.coefficients)))]
    terms = [term for term in zip(powers, root.coefficients, strict=True) if term[1]]
    near = float(Real({frozenset({(root, 1)}): 1}))
    roots = f"{{x : ℝ | {_signed_sum(reversed(terms))} = 0 ∧ {near - abs(near) * 1e-9:.11g} < x}}"
    return f"(sInf {roots})"
