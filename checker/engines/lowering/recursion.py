"""Lowers calls of recursive definitions.

A function of numbers is given to the solvers as an equation, if `termination` allows it. Any other
call is unrolled, which ends if the constructors that it meets are known, as in `[a, b].map f`.
Unrolling only ever replaces a call by its body, so it needs no proof that the recursion ends.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from checker.engines.lowering.shapes import InfiniteType, is_complete, leaf_types
from checker.engines.lowering.termination import Fixpoint, fixpoint
from checker.engines.lowering.values import Lowered, Omitted, force
from checker.library.constants import is_known_to_end
from checker.logic.definitions import Definition
from checker.logic.errors import Unsupported
from checker.logic.terms import Lit, Op, Prim, Var
from checker.logic.types import NAT

if TYPE_CHECKING:
    from checker.engines.lowering.unfolding import LoweredEnv, Unfolding

MAX_DEPTH = 128
CALL_STEPS = 50  # so that a long computation, which is for the evaluator, is declined early


class Endless(Unsupported):
    """A recursion does not end on what is known of its arguments."""


def _endless(definition: Definition) -> Endless:
    return Endless(f"the recursion of {definition.name} does not unroll", "recursion")


class Recursions:
    def __init__(self, unfolding: Unfolding) -> None:
        self._unfolding = unfolding
        self._fixpoints: dict[Definition, Fixpoint | None] = {}
        self.depth = 0
        # Each call made so far, by the identities of its arguments, which the entry keeps alive.
        self.unrolled: dict[tuple[Any, ...], tuple[Any, Lowered]] = {}

    def call(self, definition: Definition, env: LoweredEnv) -> Lowered:
        if definition.is_inductive:
            raise Unsupported(f"{definition.name} is an inductive predicate", "recursion")
        if (named := self._by_equation(definition, env)) is not None:
            return named
        match definition.body:
            case Prim(Op.MATCH, (Var() as count, *_)) if count.type == NAT:
                if not isinstance(force(env[count]), Lit):
                    raise _endless(definition)
        body = partial(self._unfolding.value, definition.body, env)
        return self._unroll(definition, tuple(env.values()), body)

    def _by_equation(self, definition: Definition, env: LoweredEnv) -> Lowered | None:
        """The call as an application of a named function; None if it must be unrolled instead."""
        if definition not in self._fixpoints:
            self._fixpoints[definition] = None
            with suppress(Unsupported):
                self._fixpoints[definition] = fixpoint(definition)
        if not (found := self._fixpoints[definition]):
            return None
        itself, function, passed = found
        shape = self._unfolding.shape(itself.type, env)
        leaves = leaf_types(shape) if is_complete(shape) else []
        if len(leaves) != 1 or any(type(var) is InfiniteType for var in leaves[0].free):
            return None
        if not self._unfolding.may_name(leaves[0]):
            return None
        named = None
        with suppress(Unsupported):  # at numerals it may still unroll
            named = self._unfolding.lifted.recursion(
                shape,
                lambda value: self._unfolding.value(function, {**env, itself: value}),
                is_known_to_end(definition),
            )
        if named is None:
            self._fixpoints[definition] = None
            return None
        return reduce(lambda partly, var: partly(force(env[var])), passed, named)

    def _unroll(
        self, definition: Definition, arguments: tuple[Any, ...], body: Callable[[], Lowered]
    ) -> Lowered:
        """Lower the body of a call, once for the same arguments.

        The two branches of `if p a then a :: filter p l else filter p l` thus share one recursive
        call.
        """
        key = (definition, *map(id, arguments))
        if key in self.unrolled:
            return self.unrolled[key][1]
        if self.depth >= MAX_DEPTH:
            raise _endless(definition)
        self._unfolding.spend(CALL_STEPS)
        self.depth += 1
        try:
            value = body()
        finally:
            self.depth -= 1
        if callable(value) and not isinstance(value, Omitted):  # it awaits more arguments
            value = partial(self._applied, definition, arguments, value)
        self.unrolled[key] = arguments, value
        return value

    def _applied(
        self,
        definition: Definition,
        arguments: tuple[Any, ...],
        function: Lowered,
        argument: Lowered,
    ) -> Lowered:
        return self._unroll(definition, (*arguments, argument), partial(function, argument))
