"""Turns statements about polynomials into ones about numbers, which the solvers take.

The coefficients are numbers of one of the library's types, so they commute.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import add, mul
from typing import TypeGuard

from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.rewriting import called, library_name
from checker.engines.reduction.unfolding import unfolded_once
from checker.library.mathlib.complex import COMPLEX
from checker.library.mathlib.data import List
from checker.logic import build
from checker.logic.binding import bind, fresh, opened
from checker.logic.build import conjunction, operands, prim
from checker.logic.data import construct
from checker.logic.definitions import Hypothesis, Origin
from checker.logic.errors import IllTyped
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.terms import Bind, Binding, Call, Construct, Lit, Op, Prim, Term, Var
from checker.logic.types import INT, NAT, RAT, REAL, Named, Number, Type, type_name

MAX_DEGREE = 12

_OPERATIONS = {"add": Op.ADD, "sub": Op.SUB, "mul": Op.MUL, "neg": Op.NEG}
_BIG = {"Finset.sum": ("sumOver", "add", "zero"), "Finset.prod": ("productOver", "mul", "one")}
_EVALUATIONS = ("Polynomial.eval", "Polynomial.aeval", "MvPolynomial.eval", "MvPolynomial.aeval")
_INFINITE_DOMAINS = (NAT, INT, RAT, REAL, COMPLEX)
_TRANSCENDENTAL = ("Real.exp", "Real.sin", "Real.cos")


def _are_numbers(type_: Node) -> TypeGuard[Type]:
    return isinstance(type_, Number) or (isinstance(type_, Type) and build.is_number_system(type_))


def coefficient_type(type_: Type) -> Type | None:
    """The R of `R[X]`, if it is a type of numbers."""
    match type_:
        case Named(definition, (ring,)) if definition.name == "Polynomial" and _are_numbers(ring):
            return ring if definition.origin is Origin.LIBRARY else None
    return None


def evaluation(term: Term) -> Term | None:
    """`(p * q + C a).eval x` is `p.eval x * q.eval x + a`, as evaluation is a homomorphism."""
    name = library_name(term)
    if name == "Polynomial.IsRoot" and (equation := unfolded_once(term)):
        assert isinstance(equation, Prim)
        value = evaluation(equation.args[0])
        return value and prim(Op.EQ, value, equation.args[1])
    match term:
        case Call(definition, (*types, Term() as point, Term() as p)) if name in _EVALUATIONS:
            assert isinstance(p.type, Named)
            if _are_numbers(term.type) and _are_numbers(p.type.args[-1]):
                with suppress(IllTyped):  # no cast takes the coefficients to the point's type
                    return _value(
                        p, point, term.type, lambda *at: build.call(definition, *types, *at)
                    )
    return None


def _value(p: Term, x: Term, type_: Type, unknown: Callable[[Term, Term], Term]) -> Term:
    def at(part: Term, point: Term = x) -> Term:
        return _value(part, point, type_, unknown)

    if isinstance(p, Prim) and p.op is Op.ITE:
        return prim(Op.ITE, p.args[0], *map(at, p.args[1:]))
    if not isinstance(p, Call):
        return unknown(x, p)
    owner, _, name = library_name(p).partition("@")[0].rpartition(".")
    args = [arg for arg in p.args if isinstance(arg, Term)]
    if f"{owner}.{name}" in _BIG and _has_own_operations(p, f"{owner}.{name}"):
        indices, family = args[-2:]
        index = fresh("i", p.args[0])  # type: ignore[arg-type]
        values = bind(Binding.LAMBDA, index, at(build.reduced(family, index)))
        return called(f"{owner}.{name}", index.type, type_, indices, values)
    match name if owner == type_name(p.type) else "", args:
        case operation, _ if operation in _OPERATIONS:
            return prim(_OPERATIONS[operation], *map(at, args))
        case "pow", [base, exponent]:
            return prim(Op.POW, at(base), exponent)
        case (("zero" | "one"), []):
            return build.numeral(int(name == "one"), type_)
        case "ofNat", [Lit(value)]:
            return build.numeral(value, type_)
        case (("C" | "natCast" | "intCast"), [number]):
            return build.cast(number, type_)
        case "smul", [scalar, inner] if _are_numbers(scalar.type):
            return prim(Op.MUL, build.cast(scalar, type_), at(inner))
        case "X", []:
            return x
        case "X", [index_]:
            return build.reduced(x, index_)
        case "monomial", [exponent, number] if owner == "Polynomial":
            return prim(Op.MUL, build.cast(number, type_), prim(Op.POW, x, exponent))
        case "comp", [outer, inner]:
            return at(outer, at(inner))
        case "ofList", [Construct("cons", (first, rest))]:
            constant = build.cast(first, type_)
            if isinstance(rest, Construct) and not rest.args:
                return constant
            higher = at(called("Polynomial.ofList", first.type, rest))
            return prim(Op.ADD, constant, prim(Op.MUL, higher, x))
    return unknown(x, p)


def _has_own_operations(total: Call, name: str) -> bool:
    """Whether a sum or a product of polynomials is by the library's `+` or `*`."""
    _, operation, neutral = (f"{type_name(total.type)}.{each}" for each in _BIG[name])
    match total.args:
        case (_, _, Bind(_, a, Bind(_, b, Call(_, (*_, left, right)) as step)), start, _, _):
            names = library_name(step), library_name(start)
            return (left, right) == (a, b) and names == (operation, neutral)
    return False


def of_coefficients(term: Term) -> Term | None:
    """The degree and the coefficients of a polynomial that is given by a list of them."""
    match term:
        case Prim(Op.EQ, (Call(_, (_, p)) as left, right)):
            is_degree = library_name(left) == "Polynomial.degree"
            if is_degree and (found := _listed(p)) and (known := _numeral(right)):
                zero = build.numeral(0, found[0].type)
                top, *above = (prim(Op.EQ, a, zero) for a in found[known[0] :] or [zero])
                return conjunction((prim(Op.NOT, top), *above))
        case Call(_, (_, p, *rest)) if found := _listed(p):
            match library_name(term).removeprefix("Polynomial."), rest:
                case "coeff", [Lit(int(power))]:
                    return found[power] if found[power:] else build.numeral(0, term.type)
                case "natDegree", []:
                    return _at_highest(found, [Lit(power, NAT) for power in range(len(found))])
                case "leadingCoeff", []:
                    return _at_highest(found, found)
                case "Monic", []:
                    return prim(Op.EQ, _at_highest(found, found), build.numeral(1, found[0].type))
    return None


def _listed(p: Node) -> list[Term]:
    if isinstance(p, Call) and library_name(p) == "Polynomial.ofList" and coefficient_type(p.type):
        items, cell = list[Term](), p.args[-1]
        while isinstance(cell, Construct) and cell.args:
            item, cell = cell.args
            items.append(item)
        return items if isinstance(cell, Construct) else []
    return []


def _at_highest(coefficients: Sequence[Term], values: Sequence[Term]) -> Term:
    """The entry of `values` at the highest nonzero coefficient, or else its first entry."""
    result = values[0]
    for a, value in zip(coefficients[1:], values[1:], strict=True):
        result = prim(Op.ITE, prim(Op.EQ, a, build.numeral(0, a.type)), result, value)
    return result


def identity(formula: Term) -> Term | None:
    """Turn `∀ x, p.eval x = …` into an equivalent equation for p itself.

    Polynomials that agree at infinitely many points are equal. And `exp`, `sin` or `cos` of a
    polynomial u is a polynomial only if u is constant. `exp u` would divide its own derivative,
    which has a lower degree. `sin u` and `cos u` are bounded, and so would be constant.
    """
    match formula:
        case Bind(Binding.FORALL, var, Prim(Op.EQ, (side, _))) if var.type == side.type:
            x, equation, _ = opened(formula)
        case _:
            return None
    assert isinstance(equation, Prim)
    for left, right in (equation.args, equation.args[::-1]) if x.type in _INFINITE_DOMAINS else ():
        match left:
            case Call(_, (_, point, Var() as p)) if library_name(left) == "Polynomial.eval":
                if point == x and p not in right.free and (found := _solved(p, right, x)):
                    return found
    return None


def _solved(p: Var, value: Term, x: Var) -> Term | None:
    with suppress(IllTyped):
        match value:
            case Call(function, (Term() as inner,)) if library_name(value) in _TRANSCENDENTAL:
                u, zero = _polynomial(inner, x), Lit(0, NAT)
                constant = build.call(function, called("Polynomial.coeff", REAL, u, zero))
                is_constant = prim(Op.EQ, called("Polynomial.natDegree", REAL, u), zero)
                return conjunction((is_constant, prim(Op.EQ, p, _polynomial(constant, x))))
        return prim(Op.EQ, p, _polynomial(value, x))
    return None


def _polynomial(term: Term, x: Var) -> Term:
    """The polynomial whose value at x is the term."""

    def made(name: str, *args: Term) -> Term:
        return called(f"Polynomial.{name}", x.type, *args)

    if x not in term.free:
        return made("C", term)
    name = library_name(term)
    match term:
        case Var():
            return made("X")
        case Prim(op, args) if op in _OPERATIONS.values() and (op, x.type) != (Op.SUB, NAT):
            return made(op.name.lower(), *(_polynomial(arg, x) for arg in args))
        case Prim(Op.POW, (base, exponent)) if exponent.type == NAT and x not in exponent.free:
            return made("pow", _polynomial(base, x), exponent)
        case Prim(Op.DIV, (whole, divisor)) if x not in divisor.free:
            return made("mul", _polynomial(whole, x), made("C", prim(Op.INV, divisor)))
        case Call(_, (_, Term() as point, Term() as p)) if name == "Polynomial.eval":
            if x not in p.free:
                return p if point == x else made("comp", p, _polynomial(point, x))
        case Call(_, (type_, _, Term() as indices, Term() as family)) if name in _BIG:
            if x not in indices.free and isinstance(type_, Type):
                index = fresh("i", type_)
                parts = bind(Binding.LAMBDA, index, _polynomial(build.reduced(family, index), x))
                whole = called(f"Polynomial.{_BIG[name][0]}", type_, x.type, indices, parts)
                return unfolded_once(whole) or whole
    raise IllTyped(f"`{term}` is no polynomial in {x.name}")


def with_coefficients(reduction: Reduction, most: int | None = None) -> Reduction:
    """Replace each polynomial whose degree a hypothesis bounds by a variable for each coefficient.

    That hypothesis stays, so the statement is equivalent. With `most`, every other polynomial is
    given that bound on its degree, which makes a special case.
    """
    for p in reduction.statement.variables:
        ring = coefficient_type(p.type)
        bounds = dict(_degree_bounds(reduction, p)) if ring else {}
        if ring and (degree := min(bounds, default=most)) is not None:
            if bounds:  # a clash among the coefficients rests on it
                definitions = {**reduction.definitions, p.name: bounds[degree]}
                reduction = replace(reduction, definitions=definitions)
            coefficients = []
            for power in range(degree + 1):
                reduction, var = reduction.new_variable(f"{p.name}{HYGIENE_MARK}{power}", ring)
                coefficients.append(var)
            empty: Term = construct(List(ring), "nil")
            listed = reduce(
                lambda to, a: construct(to.type, "cons", a, to), coefficients[::-1], empty
            )
            reduction = reduction.assigned({p: called("Polynomial.ofList", ring, listed)})
    return reduction


def _degree_bounds(reduction: Reduction, p: Var) -> Iterator[tuple[int, Hypothesis]]:
    for hypothesis in reduction.statement.hypotheses:
        for part in operands(Op.AND, hypothesis.prop):
            match part:
                case Prim(Op.EQ, (left, right)):
                    pairs = [(left, right), (right, left)]
                case Prim(Op.LE | Op.LT, (left, right)):
                    pairs = [(left, right)]
                case Call(_, (_, Term() as left, Term() as right)):
                    is_order = library_name(part) in ("WithBot.le", "WithBot.lt")
                    pairs = [(left, right)] if is_order else []
                case _:
                    continue
            for degree, bound in pairs:
                is_degree = library_name(degree) in ("Polynomial.degree", "Polynomial.natDegree")
                if is_degree and isinstance(degree, Call) and degree.args[-1] == p:
                    yield from ((k, hypothesis) for k in _numeral(bound) if k <= MAX_DEGREE)


def _numeral(term: Node) -> list[int]:
    """The value of a numeral in ℕ or `WithBot ℕ`, if it is one."""
    match term, library_name(term):
        case Lit(int(value)), _:
            return [value]
        case (Call(_, (_, inner)), "WithBot.ofNat") | (Construct("some", (inner,)), _):
            return _numeral(inner)
        case Call(_, (*_, left, right)), ("WithBot.add" | "WithBot.mul" as name):
            combine = add if name == "WithBot.add" else mul
            return list(map(combine, _numeral(left), _numeral(right)))
        case _, ("WithBot.zero" | "WithBot.one" as name):
            return [int(name == "WithBot.one")]
    return []
