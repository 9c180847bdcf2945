"""The notation of monads: `pure`, `>>=`, `<$>` and the like, and what `do` blocks are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate import effects, library
from checker.lean.elaborate.calls import call_library
from checker.lean.elaborate.coercions import coerce
from checker.lean.elaborate.monads import Monad, function, seen
from checker.lean.elaborate.values import Combined, Local, Meaning, Value
from checker.lean.errors import Unreadable, mismatch
from checker.lean.syntax import tree
from checker.lean.syntax.do import RESULT
from checker.logic import build, data
from checker.logic.terms import Op, Term
from checker.logic.types import NAT, PROP, Fun, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


class _Use:
    """One use of a monadic operation, whose monad is not yet known.

    Calling it at `α` gives a metavariable for `m α`, like Lean's `?m α`. Once an operand or the
    expected type fixes one of these, `solve` finds the monad and fixes the rest. The operands do
    not wait for that: in `pure (n - 1) = o` the subtraction is in ℕ, whatever the type of `o`.
    """

    def __init__(self, e: Elaborator, at: int) -> None:
        self.e, self.at = e, at
        self.applications: list[tuple[Type, Type]] = []

    def __call__(self, inner: Type) -> Type:
        self.applications.append((whole := self.e.unifier.new_type(), inner))
        return whole

    def known(self) -> list[Type]:
        return [whole for whole, _ in self.applications if not self.e.unifier.is_unknown(whole)]

    def solve(self) -> Monad:
        monad = Monad.of(self.e, self.at, self.known()[0])
        for whole, inner in self.applications:
            if not self.e.unifier.unify(whole, monad(inner)):
                resolve = self.e.unifier.resolve
                raise mismatch(f"{resolve(monad(inner))} is taken for {resolve(whole)}", self.at)
        return monad


def _list(at: int, element: Type) -> Type:
    return library.named(at, "List", element)


def _second(m: Monad, x: Term, y: Term) -> Term:
    return m.then(x, lambda _: y)


def _guard(m: Monad, condition: Term) -> Term:
    unit = call_library(m.e, m.at, "Unit.unit").build()
    return build.prim(Op.ITE, condition, m.pure(unit), m.failure(unit.type))


def _composed(m: Monad, f: Term, g: Term) -> Term:
    if not isinstance(f.type, Fun):
        raise TypeError(f"{f} is no function")
    return function(f.type.domain, lambda a: m.bind(build.apply(f, a), g))


def _map_each(m: Monad, f: Term, items: Term) -> Term:
    """`List.mapM`, by a fold that gathers the results in reverse."""
    results = m.e.unifier.finished(m.inner, m.at)

    def step(done: Term, item: Term) -> Term:
        add = function(library.element(results), lambda b: data.construct(results, "cons", b, done))
        return m.map(add, build.apply(f, item))

    each = function(results, lambda s: function(library.element(items.type), lambda a: step(s, a)))
    gathered = m.iterate("Do.fold", results, each, items, data.construct(results, "nil"))
    return m.map(function(results, lambda s: m.call("List.reverse", results, s)), gathered)


def _for_each(m: Monad, items: Term, f: Term) -> Term:
    unit = call_library(m.e, m.at, "Unit.unit").build()
    return m.iterate("Do.fold", unit.type, function(unit.type, lambda _: f), items, unit)


def _unit(at: int) -> Type:
    return library.named(at, "Unit")


def _array(at: int, element: Type) -> Type:
    return library.named(at, "Array", element)


def _listed(array: Term) -> Term:
    return data.project(array, "toList")


def _map_array(m: Monad, f: Term, items: Term) -> Term:
    array = m.e.unifier.finished(m.inner, m.at)
    results = _list(m.at, library.element(array))
    mapped = _map_each(Monad.of(m.e, m.at, m(results)), f, _listed(items))
    return m.map(function(results, lambda each: data.construct(array, "mk", each)), mapped)


# Each operator has two functions. The first gives its types, the result first, from the monad `m`
# and three type variables: `>>=` takes `m a` and `a → m b` to `m b`. The second builds its term.
_Signature = Callable[[_Use, Type, Type, Type], Sequence[Type]]
_OPERATORS: dict[str, tuple[_Signature, Callable[..., Term]]] = {
    "pure": (lambda m, a, b, c: (m(a), a), lambda m, x: m.pure(x)),
    "failure": (lambda m, a, b, c: (m(a),), lambda m: m.failure(m.inner)),
    "guard": (lambda m, a, b, c: (m(_unit(m.at)), PROP), _guard),
    ">>=": (lambda m, a, b, c: (m(b), m(a), Fun(a, m(b))), lambda m, x, f: m.bind(x, f)),
    "=<<": (lambda m, a, b, c: (m(b), Fun(a, m(b)), m(a)), lambda m, f, x: m.bind(x, f)),
    "<$>": (lambda m, a, b, c: (m(b), Fun(a, b), m(a)), lambda m, f, x: m.map(f, x)),
    "<&>": (lambda m, a, b, c: (m(b), m(a), Fun(a, b)), lambda m, x, f: m.map(f, x)),
    "<*>": (
        lambda m, a, b, c: (m(b), m(Fun(a, b)), m(a)),
        lambda m, fs, x: m.then(fs, lambda f: m.map(f, x)),
    ),
    "*>": (lambda m, a, b, c: (m(b), m(a), m(b)), _second),
    "<*": (
        lambda m, a, b, c: (m(a), m(a), m(b)),
        lambda m, x, y: m.then(x, lambda a: _second(m, y, m.pure(a))),
    ),
    ">=>": (lambda m, a, b, c: (Fun(a, m(c)), Fun(a, m(b)), Fun(b, m(c))), _composed),
    "<=<": (
        lambda m, a, b, c: (Fun(a, m(c)), Fun(b, m(c)), Fun(a, m(b))),
        lambda m, g, f: _composed(m, f, g),
    ),
    "List.mapM": (lambda m, a, b, c: (m(_list(m.at, b)), Fun(a, m(b)), _list(m.at, a)), _map_each),
    "List.foldlM": (
        lambda m, a, b, c: (m(b), Fun(b, Fun(a, m(b))), b, _list(m.at, a)),
        lambda m, f, start, items: m.iterate("Do.fold", start.type, f, items, start),
    ),
    "List.forM": (
        lambda m, a, b, c: (m(_unit(m.at)), _list(m.at, a), Fun(a, m(_unit(m.at)))),
        _for_each,
    ),
    "Array.mapM": (
        lambda m, a, b, c: (m(_array(m.at, b)), Fun(a, m(b)), _array(m.at, a)),
        _map_array,
    ),
    "Array.foldlM": (
        lambda m, a, b, c: (m(b), Fun(b, Fun(a, m(b))), b, _array(m.at, a)),
        lambda m, f, start, items: m.iterate("Do.fold", start.type, f, _listed(items), start),
    ),
}


def _operator(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    at, (signature, make) = syntax.at, _OPERATORS[syntax.symbol]
    use = _Use(e, at)
    result, *types = signature(use, *(e.unifier.new_type() for _ in range(3)))
    if expected:
        e.unifier.unify(result, e.value_type(expected))
    operands = []
    for operand, type_ in zip(syntax.operands, types, strict=True):
        if use.known():
            use.solve()
        operands.append(e.check(operand, e.unifier.resolve(type_)))

    def run() -> Value:
        monad = use.solve()
        return Value(at, result, lambda: make(monad, *(each.build() for each in operands)))

    return e.when(at, lambda: bool(use.known()), run, result)


def _or_else(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Value:
    """As in arithmetic, the sides are elaborated alone and then brought to one type."""
    at, start = syntax.at, len(e.postponed)
    sides = [e.value(each) for each in syntax.operands]
    e.resume(start)
    types = [e.value_type(expected), *(side.type for side in sides)]
    type_ = next((each for each in types if not e.unifier.is_unknown(each)), types[0])
    first, second = (coerce(e, side, type_) for side in sides)
    monad = _later(e, at, type_)
    return Combined(at, type_, lambda: monad().or_else(first.build(), second.build()), "<|>")


def _later(e: Elaborator, at: int, type_: Type) -> Callable[[], Monad]:
    def find() -> Monad:
        e.unifier.finished(type_, at)
        return Monad.of(e, at, type_)

    return find


def _block(m: Monad, body: tree.Syntax) -> Value:
    with m.e.scope():
        m.e.bind(RESULT, Local(RESULT, m.at, m.inner))
        return m.e.check(body, m.type)


def _bind(m: Monad, stated: tree.Syntax, action: tree.Syntax, rest: tree.Syntax) -> Value:
    inner = m.e.type(stated)
    first, then = m.e.check(action, m(inner)), m.e.check(rest, Fun(inner, m.type))
    return Value(m.at, m.type, lambda: m.bind(first.build(), then.build()))


def _next(m: Monad, action: tree.Syntax, state: tree.Syntax) -> Value:
    """An action at the end of a statement whose result is a `Do.Exit`."""
    e, exit_ = m.e, m.e.unifier.resolve(m.inner)
    first, held = e.check(action, m(library.element(exit_))), e.value(state)

    def make() -> Term:
        type_ = e.unifier.finished(exit_, m.at)
        ending = function(
            library.element(type_), lambda a: data.construct(type_, "next", a, held.build())
        )
        return m.map(ending, first.build())

    return Value(m.at, m.type, make)


def _for(m: Monad, items: tree.Syntax, state: tree.Syntax, body: tree.Syntax) -> Value:
    e, element = m.e, m.e.unifier.new_type()
    over, start = e.check(items, _list(m.at, element)), e.value(state)
    step = e.check(body, Fun(element, Fun(start.type, m.type)))

    def make() -> Term:
        exit_ = e.unifier.finished(m.inner, m.at)
        return m.iterate("Do.loop", exit_, step.build(), over.build(), start.build())

    return Value(m.at, m.type, make)


def _repeat(m: Monad, state: tree.Syntax, body: tree.Syntax) -> Value:
    """`repeat` and `while`.

    Lean defines the loop as some function that satisfies the loop's equation, if one exists. One
    does in a monad whose bind continues at most once, as any value will do for the runs that never
    end. In `List` there may be none, so the loop is refused.
    """
    if m.layers[-1].name not in ("Id", "Option", "Except"):
        raise Unreadable("while", f"a `while` or `repeat` in {m.name} is not supported", m.at)
    e, start = m.e, m.e.value(state)
    step = e.check(body, Fun(_unit(m.at), Fun(start.type, m.type)))

    def make() -> Term:
        exit_ = e.unifier.finished(m.inner, m.at)
        return m.iterate("Do.forever", exit_, step.build(), start.build())

    return Value(m.at, m.type, make)


def _throw(m: Monad, error: tree.Syntax) -> Value:
    thrown = m.e.check(error, m.error)
    return Value(m.at, m.type, lambda: m.throw(thrown.build(), m.inner))


def _catch(m: Monad, action: tree.Syntax, handler: tree.Syntax) -> Value:
    first, second = m.e.check(action, m.type), m.e.check(handler, Fun(m.error, m.type))
    return Value(m.at, m.type, lambda: m.catch(first.build(), second.build()))


# These wait for the expected type, and take the monad from it.
_IN_A_MONAD: dict[str, Callable[..., Value]] = {
    "do": _block,
    "do bind": _bind,
    "do next": _next,
    "do for": _for,
    "do repeat": _repeat,
    "do catch": _catch,
    "throw": _throw,
    "get": effects.get,
    "set": effects.set_,
    "modify": effects.modify,
    "modifyGet": effects.modify_get,
    "read": effects.read,
}


def _in_a_monad(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    at, type_ = syntax.at, e.value_type(expected)

    def run() -> Value:
        return _IN_A_MONAD[syntax.symbol](Monad.of(e, at, type_), *syntax.operands)

    return e.when(at, lambda: not e.unifier.is_unknown(type_), run, type_)


def _items(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """What a `for` runs through, as a list."""
    at, collection = syntax.at, e.value(syntax.operands[0])

    def run() -> Value:
        type_ = seen(e, collection.type)
        if (name := type_name(type_)) not in (
            "List",
            "Array",
            "Subarray",
            "Vector",
            "String",
            "Option",
        ):
            raise Unreadable("for", f"no loop over {type_} is read", at)
        e.reliance.add({"ForIn"}, [collection.type])
        return collection if name == "List" else call_library(e, at, f"{name}.toList", collection)

    return e.when(at, lambda: not e.unifier.is_unknown(collection.type), run, expected)


def _bound(e: Elaborator, syntax: tree.Operator, _: Type | None) -> Value:
    """One end of `a...b`. It is never cast, as the range has the type of its ends."""
    end = e.value(syntax.operands[0])
    if not e.unifier.unify(end.type, NAT):
        raise Unreadable("range", "only ranges of natural numbers are read", syntax.at)
    return end


FORMS: dict[str, Callable[[Elaborator, tree.Operator, Type | None], Meaning]] = {
    **dict.fromkeys(_OPERATORS, _operator),
    **dict.fromkeys(_IN_A_MONAD, _in_a_monad),
    **effects.FORMS,
    "<|>": _or_else,
    "for": _items,
    "...": _bound,
}
