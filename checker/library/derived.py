"""Operations that the laws of a class define from others, and constants in their general form."""

from collections.abc import Callable, Collection
from functools import cache, reduce

from checker.library.mathlib.data import List
from checker.library.mathlib.generics import α, β
from checker.library.notation import Body, Expr, exists, forall, fun, ite, number, unwrap
from checker.library.registry import member
from checker.logic import build
from checker.logic.binding import fresh, substitute
from checker.logic.data import Alternative, construct, match
from checker.logic.definitions import Definition, Origin, Variable
from checker.logic.operations import Operation
from checker.logic.recursion import Cycle, function_stand_in
from checker.logic.terms import Op, Prim, Term, Var
from checker.logic.types import INT, NAT, Fun, Type

_LARGEST_SPELLED = 8  # a numeral up to this is defined as 1 + 1 + …


def source(operation: Operation) -> str:
    """The class that gives just this operation, such as `Zero` for 0, or its key in `_DERIVED`."""
    name, detail = operation.name, operation.detail
    if name == "OfNat":
        return {0: "Zero", 1: "One"}.get(detail, name) if isinstance(detail, int) else "Decimal"
    if name == "SMul" and detail == operation.subject:
        return "SelfSMul"
    if detail in (NAT, INT):
        return ("Nat" if detail == NAT else "Int") + ("Cast" if name == "Coe" else name)
    return name


def definition_of(operation: Operation, classes: Collection[str]) -> Term | None:
    """The operation in terms of others, if one of the classes has a law that defines it so."""
    key, subject = source(operation), operation.subject
    if key == "OfNat" and "NatCast" in classes:
        count = int(operation.detail)  # type: ignore[arg-type]
        if "AddMonoidWithOne" not in classes or count > _LARGEST_SPELLED:
            return substitute(build.cast(build.numeral(count, NAT), α), {α: subject})
        return substitute(reduce(Expr.__add__, [number(1, α)] * count).term, {α: subject})
    if key not in _DERIVED or _DERIVED[key][0] not in classes:
        return None
    generic = Operation(operation.name, α, α if key == "SelfSMul" else operation.detail)
    function = generic.function(lambda *operands: _DERIVED[key][1](*map(Expr, operands)).term)
    return substitute(function, {α: subject})


def _power(a: Expr, count: Expr) -> Expr:
    return _iterated(fun(α, lambda x: x * a), number(1, α), count)


def _multiple(count: Expr, a: Expr) -> Expr:
    return _iterated(fun(α, lambda x: x + a), number(0, α), count)


def _signed(count: Expr, natural: Body, inverse: Body) -> Expr:
    size = member("Int.natAbs")(count)
    return ite(count < 0, inverse(natural(size)), natural(size))


def _integer_multiple(count: Expr, a: Expr) -> Expr:
    return _signed(count, lambda k: _multiple(k, a), Expr.__neg__)


# For each derived operation: the class whose law defines it, and that definition.
_DERIVED: dict[str, tuple[str, Body]] = {
    "LT": ("Preorder", lambda a, b: (a <= b) & ~(b <= a)),
    "Max": ("LinearOrder", lambda a, b: ite(a <= b, b, a)),
    "Min": ("LinearOrder", lambda a, b: ite(a <= b, a, b)),
    "Sub": ("SubNegMonoid", lambda a, b: a + -b),
    "Div": ("DivInvMonoid", lambda a, b: a * b.inv()),
    "SelfSMul": ("Mul", lambda a, b: a * b),
    "NatPow": ("Monoid", _power),
    "IntPow": ("DivInvMonoid", lambda a, k: _signed(k, lambda size: _power(a, size), Expr.inv)),
    "NatSMul": ("AddMonoid", _multiple),
    "IntSMul": ("SubNegMonoid", _integer_multiple),
    "NatCast": ("AddMonoidWithOne", lambda k: _multiple(k, number(1, α))),
    "IntCast": ("AddGroupWithOne", lambda k: _integer_multiple(k, number(1, α))),
}


def _recursive(name: str, parameters: list[Var], body: Callable[..., Term]) -> Definition:
    """A function into β that no Lean text can name. `body` takes the function, then the rest."""
    types = [each for each in (α, β) if any(each in var.free for var in parameters)]
    binders = (*(Variable(each, explicit=False) for each in types), *map(Variable, parameters))
    stand_in = function_stand_in(name, binders, β)

    def itself(*arguments: Expr) -> Expr:
        return Expr(build.call(stand_in, *types, *(each.term for each in arguments)))

    made = Definition(name, binders, body(itself, *map(Expr, parameters)), Origin.LIBRARY)
    return Cycle(made).member(name)  # type: ignore[no-any-return]


@cache
def _iterate() -> Definition:
    def body(itself: Body, step: Expr, start: Expr, k: Expr) -> Term:
        before = fresh("k", NAT)
        again = step(itself(step, start, Expr(before))).term
        zero = Alternative((), build.numeral(0, NAT), start.term)
        return match(k.term, [zero, Alternative((before,), (Expr(before) + 1).term, again)], β)

    return _recursive("Nat.repeat@", [Var("f", β >> β), Var("start", β), Var("k", NAT)], body)


def _iterated(step: Expr, start: Expr, count: Expr) -> Expr:
    return Expr(build.call(_iterate(), start.type, step.term, start.term, count.term))


@cache
def _fold() -> Definition:
    def body(itself: Body, step: Expr, start: Expr, items: Expr) -> Term:
        empty = Alternative((), construct(items.type, "nil"), start.term)
        rest = _when_nonempty(α, lambda head, tail: step(head, itself(step, start, tail)))
        return match(items.term, [empty, rest], β)

    parameters = [Var("f", α >> (β >> β)), Var("start", β), Var("items", List(α))]
    return _recursive("List.foldr@", parameters, body)


def _when_nonempty(element: Type, body: Body) -> Alternative:
    head, tail = fresh("head", element), fresh("tail", List(element))
    pattern = construct(List(element), "cons", head, tail)
    return Alternative((head, tail), pattern, body(Expr(head), Expr(tail)).term)


def _folded(op: Op, start: Expr, function: Expr, items: Expr) -> Expr:
    assert isinstance(function.type, Fun)
    element, type_ = function.type.domain, start.type
    i, rest = fresh("i", element), fresh("rest", type_)
    body = Prim(op, (build.reduced(function.term, i), rest), type_)
    step = build.function((i, rest), body)
    return Expr(build.call(_fold(), element, type_, step, start.term, items.term))


def _members(predicate: Term) -> Expr:
    assert isinstance(predicate.type, Fun)
    return Expr(Prim(Op.MEMBERS, (predicate,), List(predicate.type.domain)))


def big_operator(op: Op, start: Term, function: Term, predicate: Term) -> Term:
    """`op` over the values of a function at the finitely many points that meet a predicate. Lean
    asks that `op` be associative and commutative, so their order does not matter."""
    return _folded(op, Expr(start), Expr(function), _members(predicate)).term


def _extreme(op: Op, type_: Type) -> Expr:
    return Expr(Prim(op, (), type_))


def _over(op: Op, neutral: Op | None, s: Expr, f: Expr | None = None) -> Expr:
    """With no neutral value, the set must have a member."""
    items = _members(unwrap(s).term)
    element = unwrap(s).type.domain  # type: ignore[union-attr]
    function = fun(element, lambda x: x) if f is None else f
    type_ = function.type.codomain  # type: ignore[union-attr]
    if neutral:
        return _folded(op, _extreme(neutral, type_), function, items)
    row = _when_nonempty(element, lambda head, tail: _folded(op, function(head), function, tail))
    return Expr(match(items.term, [row], type_))


def _divides(a: Expr, b: Expr) -> Expr:
    return exists(a.type, lambda c: b == a * c)


def _is_unit(a: Expr) -> Expr:
    return exists(a.type, lambda b: (a * b == 1) & (b * a == 1))


def _is_prime(p: Expr) -> Expr:
    splits = forall(
        p.type, lambda a, b: _divides(p, a * b).implies(_divides(p, a) | _divides(p, b))
    )
    return (p != 0) & ~_is_unit(p) & splits


def _is_irreducible(p: Expr) -> Expr:
    splits = forall(p.type, lambda a, b: (p == a * b).implies(_is_unit(a) | _is_unit(b)))
    return ~_is_unit(p) & splits


# The library defines these in a way that is right for numbers and sets. Here each is as Mathlib
# has it for any type, or None where the library has no general form.
GENERAL: dict[str, Body | None] = {
    "Finset.sup": lambda s, f: _over(Op.MAX, Op.BOT, s, f),
    "Finset.inf": lambda s, f: _over(Op.MIN, Op.TOP, s, f),
    "Finset.sup'": lambda s, f: _over(Op.MAX, None, s, f),
    "Finset.inf'": lambda s, f: _over(Op.MIN, None, s, f),
    "Finset.max'": lambda s: _over(Op.MAX, None, s),
    "Finset.min'": lambda s: _over(Op.MIN, None, s),
    "Disjoint": lambda a, b: forall(
        a.type, lambda x: ((x <= a) & (x <= b)).implies(x <= _extreme(Op.BOT, a.type))
    ),
    "Codisjoint": lambda a, b: forall(
        a.type, lambda x: ((a <= x) & (b <= x)).implies(_extreme(Op.TOP, a.type) <= x)
    ),
    "Dvd.dvd": _divides,
    "IsUnit": _is_unit,
    "Prime": _is_prime,
    "Irreducible": _is_irreducible,
    "IsCoprime": lambda x, y: exists(x.type, lambda a, b: a * x + b * y == 1),
    "Odd": lambda a: exists(a.type, lambda r: a == r + r + 1),
    "Even": lambda a: exists(a.type, lambda r: a == r + r),
    **dict.fromkeys(("symmDiff", "tsum", "tprod", "Finset.expect")),
    # Their weights are `a` and `1 - a` with `a ≤ 1`, which is right only in an ordered ring.
    **dict.fromkeys(("Convex", "ConvexOn", "ConcaveOn")),
}
