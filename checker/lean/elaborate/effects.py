"""The notation of the transformers: their types, `run`, `get` and the like, and lifting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import call_library
from checker.lean.elaborate.monads import Monad, seen
from checker.lean.elaborate.transformers import ExceptT, OptionT, ReaderT, StateT, Transformer, pair
from checker.lean.elaborate.values import Meaning, Transformed, Value
from checker.lean.errors import Doubt, Unreadable, mismatch
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.terms import Term
from checker.logic.types import Fun, Named, Prod, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

T = TypeVar("T", bound=Transformer)
_KINDS: dict[str, type[Transformer]] = {
    each.__name__: each for each in (StateT, ReaderT, ExceptT, OptionT)
}


def is_transformed(e: Elaborator, type_: Type) -> bool:
    found = seen(e, type_)
    return isinstance(found, Named) and isinstance(found.definition, Transformed)


def _type(e: Elaborator, syntax: tree.Operator, _: Type | None) -> Type:
    at, (*own, monad, inner) = syntax.at, syntax.operands
    head, unit = tree.bare(monad), tree.Constant(at, "Unit")
    if isinstance(head, tree.Apply):
        applied = tree.Apply(at, head.function, (*head.arguments, unit), head.named)
    else:
        applied = tree.Apply(at, head, (unit,))
    base = Monad.of(e, at, e.type(applied))
    if base.inner != library.named(at, "Unit"):
        raise Unreadable("monad", f"{base.type} is not a monad at its last argument", at)
    return _KINDS[syntax.symbol].over(base, e.type(inner), *map(e.type, own))


def _run(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """`StateT.run` and the like, which unwrap an action to the function or value that it is."""
    at, (name, _, operation) = syntax.at, syntax.symbol.partition(".")
    action = e.value(syntax.operands[0])

    def run() -> Value:
        m = Monad.of(e, at, action.type)
        if m.name != name or not isinstance(m, Transformer):
            raise Unreadable("monad", f"`{syntax.symbol}` is applied to an action of {m.name}", at)
        if isinstance(m, StateT) and operation == "run'":
            type_ = Fun(library.element(m.type), m.base(m.inner))
            return Value(at, type_, lambda: m.result(action.build()))
        return Value(at, build.carrier(m.type), action.build)

    return e.when(at, lambda: not e.unifier.is_unknown(action.type), run, expected)


def _layer(m: Monad, kind: type[T], operation: str) -> T:
    """The monad's one layer of this kind. With several, Lean may choose by an operand's type."""
    found = [each for each in m.layers if isinstance(each, kind)]
    if len(found) != 1:
        message = f"`{operation}` is read where the monad has one `{kind.__name__}`"
        raise Unreadable("monad", message, m.at)
    return found[0]


def _raised(m: Monad, depth: int, inner: Type, make: Callable[[], Term]) -> Value:
    """Lifts an action of the monad `depth` layers down into `m`."""

    def lifted() -> Term:
        action = make()
        for each in reversed(m.layers[:depth]):
            if not isinstance(each, Transformer):
                raise TypeError(f"{each.type} is of no transformer")
            action = each.lift(action)
        return action

    return Value(m.at, m(inner), lifted)


def _in_layer(m: Monad, layer: Monad, inner: Type, make: Callable[[], Term]) -> Value:
    m.e.unifier.unify(m.inner, inner)
    return _raised(m, len(m.layers) - len(layer.layers), inner, make)


def get(m: Monad) -> Value:
    layer = _layer(m, StateT, "get")
    state = library.element(layer.type)
    return _in_layer(m, layer, state, lambda: layer.step(lambda s: pair(s, s)))


def set_(m: Monad, state: tree.Syntax) -> Value:
    """Lean finds the instance from the type of the operand, which is elaborated alone."""
    layer, new = _layer(m, StateT, "set"), m.e.value(state)
    if not m.e.unifier.unify(new.type, library.element(layer.type)):
        raise mismatch(f"`set` is given a term in {m.e.unifier.resolve(new.type)}", m.at)
    return _changed(m, layer, lambda _: new.build())


def modify(m: Monad, change: tree.Syntax) -> Value:
    layer = _layer(m, StateT, "modify")
    state = library.element(layer.type)
    f = m.e.check(change, Fun(state, state))
    return _changed(m, layer, lambda s: build.apply(f.build(), s))


def _changed(m: Monad, layer: StateT, new: Callable[[Term], Term]) -> Value:
    unit = call_library(m.e, m.at, "Unit.unit")
    return _in_layer(m, layer, unit.type, lambda: layer.step(lambda s: pair(unit.build(), new(s))))


def modify_get(m: Monad, change: tree.Syntax) -> Value:
    layer = _layer(m, StateT, "modifyGet")
    state = library.element(layer.type)
    f = m.e.check(change, Fun(state, Prod(m.inner, state)))
    return _in_layer(m, layer, m.inner, lambda: layer.step(lambda s: build.apply(f.build(), s)))


def read(m: Monad) -> Value:
    layer = _layer(m, ReaderT, "read")
    return _in_layer(m, layer, library.element(layer.type), layer.read)


def lifted(e: Elaborator, value: Value, expected: Type) -> Value:
    """Lifts an action of a lower layer into the expected monad, as `monadLift` does. Lean tries
    that before any coercion, such as `some`, so here no coercion is tried at all."""
    at, m = value.at, Monad.of(e, value.at, expected)
    source = e.unifier.resolve(value.type)
    source = source if type_name(source) == "Id" else seen(e, source)
    # An `Except ε α` is an action of `ExceptT ε m` too. Among several such layers Lean's order of
    # instances decides.
    throwing = [each for each in m.layers if each.name in ("Except", "ExceptT")]
    is_except = type_name(source) == "Except"
    for depth, layer in enumerate(() if is_except and throwing[1:] else m.layers):
        if is_except and isinstance(layer, ExceptT):
            if e.unifier.unify(source, layer.outcome(at, m.inner, library.element(layer.type))):
                return _raised(m, depth, m.inner, partial(_returned, layer.base, value))
        elif depth and _is_of(source, layer) and e.unifier.unify(source, layer(m.inner)):
            return _raised(m, depth, m.inner, value.build)
    raise Doubt("monad lift", f"no lift is known from {source} to {m.type}", at)


def _is_of(type_: Type, m: Monad) -> bool:
    return isinstance(type_, Named) and type_.definition is m.type.definition


def _returned(m: Monad, value: Value) -> Term:
    return m.pure(value.build())


FORMS: dict[str, Callable[[Elaborator, tree.Operator, Type | None], Meaning]] = {
    **dict.fromkeys(_KINDS, _type),
    **dict.fromkeys((*(f"{name}.run" for name in _KINDS), "StateT.run'"), _run),
}
