"""Proposes solutions of an equation with `exp`, `log`, a root or a circular function in it.

`sin x ^ 2 = 1 / 4` is solved for `sin x` by a sweep, and then for x by `arcsin`. One with several
circular functions of x becomes a quotient of polynomials in `tan (x / 2)`. Nothing here is trusted,
and there may be other solutions.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce

from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.sweep import pieces
from checker.engines.lowering.folding import replaced
from checker.library.mathlib.trigonometry import pi
from checker.library.notation import Expr
from checker.logic.binding import fresh, map_parts, substitute, walk
from checker.logic.build import prim
from checker.logic.node import Node
from checker.logic.terms import Call, Lit, Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, REAL

MAX_MULTIPLE = 3  # of an angle

Inverse = Callable[[Expr], list[Expr]]
Proposals = Callable[[], Iterator[Value]]

_INVERSES: dict[str, Inverse] = {
    "Real.exp": lambda y: [y.log],
    "Real.log": lambda y: [y.exp, -y.exp],
    "Real.sqrt": lambda y: [y * y],
    "Real.sin": lambda y: [y.arcsin, pi() - y.arcsin, y.arcsin + 2 * pi()],
    "Real.cos": lambda y: [y.arccos, -y.arccos, 2 * pi() - y.arccos],
    "Real.tan": lambda y: [y.arctan, y.arctan + pi()],
    "Real.arcsin": lambda y: [y.sin],
    "Real.arccos": lambda y: [y.cos],
    "Real.arctan": lambda y: [y.tan],
}
_UNFOLDED = ("Real.logb", "Real.rpow", "Real.sinh", "Real.cosh", "Real.tanh", "Real.cot")


def proposals(machine: Machine, var: Var, equation: Term) -> Proposals | None:
    """The equation's other variables have their values in the machine when it is called."""
    equation = _spelled_out(equation)
    image = fresh("y", REAL)
    for kernel in walk(equation):
        if isinstance(kernel, Term) and kernel.free <= equation.free and var in kernel.free:
            inverse = _inverse(kernel, var)
            if inverse and var not in (outer := replaced(equation, kernel, image)).free:
                return _through(machine, var, outer, image, *inverse)
    if var.type == REAL and (outer := _by_half_angle(equation, var, image)) != equation:
        return None if var in outer.free else _through(machine, var, outer, image, var, _doubled)
    return None


def _doubled(tangent: Expr) -> list[Expr]:
    return [2 * tangent.arctan, 2 * tangent.arctan + 2 * pi()]


def _through(
    machine: Machine, var: Var, outer: Term, image: Var, inner: Term, inverse: Inverse
) -> Proposals:
    target = fresh("x", REAL)
    images, sources = _solver(machine, image, outer), inverse(Expr(image))
    solutions = _solver(machine, var, prim(Op.EQ, inner, target))

    def found() -> Iterator[Value]:
        for value in list(images()):
            for source in sources:
                with suppress(Undecided):
                    machine.set(image, value)
                    machine.set(target, machine.value(source.term))
                    yield from list(solutions())

    return found


def _solver(machine: Machine, var: Var, equation: Term) -> Proposals:
    def holds(value: Value) -> bool:
        machine.set(var, value)
        return bool(machine.value(equation))

    def swept() -> Iterator[Value]:
        """A sweep may lose its way after an irrational root, and gives what it has until then."""
        found = (piece for piece in pieces(var.type, holds, machine.meter) if piece.truth is True)
        return (each.start for each in found if var.type in INTEGRAL or not each.length)

    return proposals(machine, var, equation) or swept


def _inverse(term: Term, var: Var) -> tuple[Term, Inverse] | None:
    """The argument that holds the variable, and some of its values given that of the term."""
    match term:
        case Call(definition, (Term() as argument,)) if definition.name in _INVERSES:
            return argument, _INVERSES[definition.name]
        case Prim(Op.POW, (base, exponent)) if base.type == exponent.type == REAL:
            if var not in base.free:
                return exponent, lambda y: [y.log / Expr(base).log]
            if var not in exponent.free:
                return base, lambda y: [y ** Expr(exponent).inv()]
    return None


def _spelled_out(node: Term) -> Term:
    def visit(part: Node) -> Node:
        part = map_parts(part, visit) if isinstance(part, Term) and part.free else part
        if isinstance(part, Call) and part.definition.name in _UNFOLDED:
            return visit(substitute(part.definition.body, part.definition.at(part.args)))
        if isinstance(part, Call) and part.definition.name == "Real.exp":
            match part.args:
                case (Prim(Op.NEG, (size,)),):
                    return Expr(size).exp.inv().term
        return part

    return visit(node)  # type: ignore[return-value]


def _by_half_angle(equation: Term, var: Var, tangent: Var) -> Term:
    t = Expr(tangent)
    cos, sin, scale = 1 - t * t, 2 * t, 1 + t * t
    for node in list(walk(equation)):
        match node:
            case Call(definition, (angle,)) if definition.name[5:] in ("sin", "cos", "tan"):
                if (count := _multiple(angle, var)) and definition.name.startswith("Real."):
                    c, s = reduce(
                        lambda a, _: (a[0] * cos - a[1] * sin, a[1] * cos + a[0] * sin),
                        range(count - 1),
                        (cos, sin),
                    )
                    forms = {"cos": c / scale**count, "sin": s / scale**count, "tan": s / c}
                    equation = replaced(equation, node, forms[definition.name[5:]].term)
    return equation


def _multiple(angle: Node, var: Var) -> int:
    match angle:
        case Prim(Op.MUL, (Lit(int(count)), other) | (other, Lit(int(count)))) if other == var:
            return count if count <= MAX_MULTIPLE else 0
    return int(angle == var)
