"""Prints matrices, points and polynomials in Mathlib's notation, which shows nothing of how they
are stored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.logic.definitions import Tabulated
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.symbols import MAPS
from checker.logic.terms import Call, Construct, Lit, Op, Prim, Term
from checker.logic.types import Named, type_name
from checker.printing.fragments import Fragment, applied
from checker.printing.lean_notation import APPLICATION, ARROW, ATOM
from checker.printing.shapes import entries, listed, matrix_rows, notation_name

if TYPE_CHECKING:
    from checker.printing.lean_terms import TermPrinter

_PAIRS, _SUM, _PRODUCT = 35, 65, 70


def shown(p: TermPrinter, term: Node, known: bool) -> Fragment | None:
    """None for a term that is none of these, which the general printer takes."""
    match term:
        case Named():
            return _type(p, term)
        case Prim(Op.WRAP, (Lit(int(at)),), Named(Tabulated() as model)):
            found: Fragment | None = _written(model.points[at])
        case Construct("mk", (member,)) if as_written(type_name(term.type)) == "Cosets":
            found = applied("Quot.mk _", [p.text(member, ATOM)])
        case Call(_, (*_, member)) if as_written(notation_name(term)) == "Cosets.of":
            found = Fragment(f"↑{p.text(member, ATOM)}", ATOM)
        case Prim(Op.WRAP, (function,)):
            found = _of_function(p, type_name(term.type), function)
        case Call(_, (*_, function)) if notation_name(term) in ("Matrix.of", "EuclideanSpace.toLp"):
            found = _of_function(p, type_name(term.type), function)
        case Call(_, (*_, matrix)) if notation_name(term) == "Matrix.coeFn":
            return applied("Matrix.of.symm", [p.text(matrix, ATOM)])
        case Call(_, (_, Term() as stored)) if notation_name(term) == "Polynomial.ofList":
            found = _of_stored(p, "Polynomial", stored)
        case Construct("mk", (stored,)):
            found = _of_stored(p, as_written(type_name(term.type)), stored)
        case _:
            return None
    return found and p.ascribed(found, term, known)


def _type(p: TermPrinter, type_: Named) -> Fragment | None:
    name = as_written(type_name(type_))
    match type_:
        case Named(Tabulated() as model):
            return _written(model.written)
        case Named(_, (source, target, *_)) if name in MAPS:
            return Fragment(
                f"{p.text(source, ARROW + 1)} {MAPS[name]} {p.text(target, ARROW + 1)}", ARROW
            )
        case Named(_, (whole, Call(_, (*_, part)))) if name == "Cosets":
            return Fragment(f"{p.text(whole, _PAIRS + 1)} ⧸ {p.text(part, _PAIRS)}", _PAIRS - 1)
    return None


def _written(text: str) -> Fragment:
    """The ready-made Lean text of a small model or of one of its points, with its precedence."""
    if text[0] in "(⟨!" or " " not in text:
        return Fragment(text)
    return Fragment(text, _PAIRS if " × " in text else _PRODUCT if " * " in text else APPLICATION)


def _of_function(p: TermPrinter, type_: str, function: Node) -> Fragment | None:
    def commas(items: Sequence[Node]) -> str:
        return ", ".join(p.text(each, known=True, before=1) for each in items)

    if type_ == "Matrix":
        if rows := matrix_rows(function):
            return Fragment(f"!![{'; '.join(map(commas, rows))}]")
        return applied("Matrix.of", [p.text(function, ATOM, known=True)])
    if type_ == "EuclideanSpace":
        if (coordinates := entries(function)) is not None:
            return Fragment(f"!₂[{commas(coordinates)}]")
        return applied("WithLp.toLp 2", [p.text(function, ATOM, known=True)])
    return None


def _of_stored(p: TermPrinter, type_: str, stored: Term) -> Fragment | None:
    if type_ == "Polynomial":
        terms = reversed(list(enumerate(listed(stored)[0])))
        return _polynomial(p, type_, [(_powers({"Polynomial.X": k}), a) for k, a in terms])
    if type_ == "MvPolynomial" and isinstance(stored, Construct):
        monomials = [
            (Counter(f"MvPolynomial.X {p.text(i, ATOM, True)}" for i in _members(monomial)), a)
            for monomial, a in _pairs(stored.args[0])
        ]
        monomials.sort(key=lambda term: (-term[0].total(), sorted(term[0].elements())))
        return _polynomial(p, type_, [(_powers(powers), a) for powers, a in monomials])
    if type_ == "Finsupp":
        singles = [[p.text(part, ATOM, known=True) for part in pair] for pair in _pairs(stored)]
        return _sum([("+", applied("Finsupp.single", each).text) for each in sorted(singles)])
    return None


def _members(multiset: Term) -> list[Term]:
    return listed(multiset.args[0])[0] if isinstance(multiset, Prim) else []


def _pairs(multiset: Term) -> list[tuple[Term, ...]]:
    return [each.args for each in _members(multiset) if isinstance(each, Prim)]


def _powers(exponents: dict[str, int]) -> list[str]:
    return [x if k == 1 else f"{x} ^ {k}" for x, k in sorted(exponents.items()) if k]


def _polynomial(p: TermPrinter, type_: str, terms: Sequence[tuple[list[str], Term]]) -> Fragment:
    found = []
    for factors, coefficient in terms:
        sign = "+"
        if isinstance(coefficient, Prim) and coefficient.op is Op.NEG:
            sign, coefficient = "-", coefficient.args[0]
        text = p.text(coefficient, ATOM, known=True)
        if not (isinstance(coefficient, Lit) and coefficient.value.denominator == 1):
            text = f"{type_}.C {text}"
        if text != "0":
            found.append(
                (sign, " * ".join(factors if factors and text == "1" else [text, *factors]))
            )
    return _sum(found)


def _sum(terms: Sequence[tuple[str, str]]) -> Fragment:
    if not terms:
        return Fragment("0")
    (sign, first), *rest = terms
    text = " ".join([first if sign == "+" else sign + first, *map(" ".join, rest)])
    return Fragment(text, _SUM) if " " in text or sign == "-" else Fragment(text)
