"""Looks for a witness of a quantifier over an infinite type of functions, such as `ℕ → ℝ`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from checker.engines.evaluate.compile.analytic import explicit_functions
from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.compile.ranges import is_finite_set, least_set
from checker.engines.evaluate.domains.domain import is_small
from checker.engines.evaluate.exists import swept
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.sweep import Test, attempt, why_unsettled
from checker.engines.evaluate.unknowns import some
from checker.engines.evaluate.values import Function, Key, curried, flattened, keys
from checker.logic.binding import walk
from checker.logic.build import prim
from checker.logic.terms import TRUE, Bind, Op, Var
from checker.logic.types import Fun, Ground, Number, signature

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

MAX_SWEPT_CELLS = 6


def function_witness(compiler: Compiler, term: Bind) -> Callable[[Env, Test], bool] | None:
    """Code for the search, or None if the type has no numbers.

    A function with a few numeric values, such as `Fin 2 → ℝ`, is decided by nested sweeps.
    Otherwise only simple functions are tried, which may find a witness but cannot show that there
    is none.
    """
    type_ = term.var.type
    arguments, result = signature(type_)
    types = (*arguments, result)
    is_numeric = any(isinstance(each, Number) for each in walk(*types))
    if not (arguments and is_numeric and all(isinstance(each, Ground | Fun) for each in types)):
        return None
    domain_of, doubt = compiler.compile(type_), Undecided(why_unsettled(type_))
    least = least_set(term)
    # A finite set cannot hold infinitely many points: this refutes `∃ s : Finset ℕ, ∀ x, x ∈ s`.
    may_fit = compiler.compile(prim(Op.FINITE, least) if least and is_finite_set(term) else TRUE)
    peers = sorted((v for v in term.free if isinstance(v, Var) and v.type == type_), key=str)
    others = [compiler.compile(each) for each in (*peers, least) if each]
    explicit = explicit_functions(type_, (term,), compiler.separate().compile)

    def has_witness(env: Env, test: Test) -> bool:
        with suppress(Undecided):
            if not may_fit(env):
                return False
        domain = domain_of(env)
        axes, values = flattened(domain)

        def filled(table: Function, empty: Sequence[Key]) -> bool:
            if not empty:
                return test(curried(table, domain))
            return swept(result, lambda v: filled(Function({**table, empty[0]: v}), empty[1:]))

        constants = (0, 1) if isinstance(result, Number) else islice(values.values(), 3)
        tables = [Function((), constant) for constant in constants]
        if isinstance(result, Number) and result == arguments[-1]:
            tables.append(Function((), 0, 1))
        simple = [*(curried(table, domain) for table in tables), *(code(env) for code in others)]
        simple += explicit
        if not all(map(is_small, axes)) or len(cells := keys(axes)) > MAX_SWEPT_CELLS:
            return some(test, simple, doubt)
        return any(attempt(test, f) is True for f in simple) or filled(Function(), cells)

    return has_witness
