"""Calls of definitions. Each definition is compiled once in a process, when it is first called."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from checker.engines.evaluate import reals
from checker.engines.evaluate.algebra.natives import NATIVES as ALGEBRA
from checker.engines.evaluate.compile.analytic import with_analysis
from checker.engines.evaluate.compile.candidates import TINY
from checker.engines.evaluate.compile.code import Code, Env, cost, is_worth_remembering
from checker.engines.evaluate.compile.goals import has_rules, intermediates, rules_of
from checker.engines.evaluate.compile.listings import in_some_order
from checker.engines.evaluate.compile.natives import NATIVES
from checker.engines.evaluate.derivation import NoDerivation, derived
from checker.engines.evaluate.domains.domain import is_small
from checker.engines.evaluate.domains.scalars import numbers
from checker.engines.evaluate.limits import RUNNING, NotRead, Undecided, running
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import (
    Stuck,
    Unknown,
    has_unknown,
    identical,
    pressing,
    weighed,
)
from checker.library.constants import Primitive, is_known_at_any_type, is_known_on_naturals
from checker.library.mathlib.generics import R
from checker.library.registry import closed_form
from checker.library.specialise import general_body
from checker.logic.binding import substitute
from checker.logic.definitions import Definition, Origin
from checker.logic.terms import Call, Term, Unread, Var
from checker.logic.types import NAT, Fin, Fun, Number, Type

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

MAX_DERIVATION = 200  # the height of a derivation
MAX_OPEN_GOALS = 6  # goals with a hole in them, on one branch of a derivation
_CREDIT = 2  # how many failures a way to decide a predicate is allowed, for each success

# These are compiled in place, so that the second operand is evaluated only if it is needed.
_INLINED = frozenset({"Bool.and", "Bool.or", "Bool.not", "cond", "Decidable.decide"})
_TRUTHS = {"Bool.true": True, "Bool.false": False}


def call(compiler: Compiler, term: Call) -> Code:
    term = in_some_order(closed_form(term))
    definition = term.definition
    if definition.name in _TRUTHS:
        return compiler.literal(_TRUTHS[definition.name])
    if definition.name in _INLINED:
        return compiler.compile(substitute(definition.body, definition.at(term.args)))
    function = compiled(definition, compiler.separate)
    match [compiler.lazily(arg) for arg in term.args]:
        case []:
            return lambda env: function.run({})
        case [a]:
            return lambda env: function.run({0: a(env)})
        case [a, b]:
            return lambda env: function.run({0: a(env), 1: b(env)})
        case [a, b, c]:
            return lambda env: function.run({0: a(env), 1: b(env), 2: c(env)})
        case [a, b, c, d]:
            return lambda env: function.run({0: a(env), 1: b(env), 2: c(env), 3: d(env)})
        case codes:
            slots = list(enumerate(codes))
            return lambda env: function.run({slot: code(env) for slot, code in slots})


class CompiledDefinition:
    """`run` takes the arguments by their positions. It gives a `Stuck` where it finds no value.

    Nothing checks that a recursion ends: one that does not uses up the work or the stack.
    """

    def __init__(self, definition: Definition, compiler: Callable[[], Compiler]) -> None:
        self.definition, self._new_compiler = definition, compiler
        self.run: Code = self._first_run

    def _first_run(self, env: Env) -> Value:
        definition = self.definition
        body, work = with_analysis(definition, self._body()), cost(definition.body)
        if not definition.variables:
            work = min(definition.body.size, 2000)

        def run(env: Env) -> Value:
            if meter := RUNNING.get():
                meter.spend(work)
            try:
                return body(env)
            except Undecided as undecided:
                return Stuck(self, tuple(env.values()), undecided)

        self.run = self._remembering(run) if _is_remembered(definition) else run
        return self.run(env)

    def _body(self) -> Code:
        definition, compiler = self.definition, self._new_compiler()
        if isinstance(definition, Primitive):
            exact = NATIVES.get(definition.name, lambda *arguments: None)
            return _natively(exact, lambda env: reals.applied(definition, env.values()))
        if isinstance(unread := definition.body, Unread):
            missing = _raising(lambda: NotRead(unread.reason, unread.blocker))
            native = _native(definition)
            return _natively(native, missing) if native else missing
        for var in definition.variables:
            compiler.slot(var)
        if definition.instances is not None:
            return _instance_of_class(compiler, definition.name, definition.instances)
        body = compiler.compile(definition.body)
        if native := _native(definition):
            body = _natively(native, body)
        if definition.is_inductive:
            body = self._by_either_method(compiler, self._by_evaluation(body))
        is_restricted = definition.only_at or definition.finite or definition.discrete
        return _where_modelled(compiler, definition, body) if is_restricted else body

    def _remembering(self, run: Code) -> Code:
        values = [var for var in self.definition.variables if isinstance(var, Var)]
        takes_data = not all(isinstance(var.type, Number | Fin | Fun) for var in values)

        def remembered(env: Env) -> Value:
            key, memo = (self, *env.values()), running().memo
            try:
                value = memo.get(weighed(key) if takes_data else key)
            except TypeError:
                return run(env)
            if value is None:
                value = run(env)
                if not env or not isinstance(value, Unknown):
                    memo[key] = value
            return value

        return remembered

    def _by_either_method(self, compiler: Compiler, evaluated: Code) -> Code:
        """Decide an inductive predicate by evaluating its rules, or by a `Derivation`.

        Evaluation has to guess an intermediate value, such as the state between two commands, which
        `Derivation` computes by unification. But only evaluation can sweep a number type. So both
        are tried, the one with the better record first, and one that keeps failing is dropped.
        """
        definition = self.definition
        types = [var.type for var in intermediates(definition)] if has_rules(definition) else []
        known = frozenset(definition.variables)
        domains = [compiler.compile(each) for each in types if each.free <= known]

        def built(env: Env) -> bool:
            return derived(rules_of(definition, self._new_compiler), tuple(env.values()))

        def derive(env: Env) -> Value:
            meter = running()
            if meter.rules_end is not None:
                return evaluated(env)
            meter.rules_end = math.inf
            try:
                if all(is_small(domain(env), TINY) for domain in domains):
                    return evaluated(env)
                if has_unknown(tuple(env.values())):
                    return _within_limit(evaluated, env)
                credit = meter.memo.setdefault(derive, {built: _CREDIT, evaluated: _CREDIT})
                doubt = None
                for way in sorted(credit, key=credit.get, reverse=True):
                    if doubt and credit[way] <= 0:
                        break
                    try:
                        truth = way(env) if way is built else _within_limit(way, env)
                    except Undecided as undecided:
                        doubt, credit[way] = pressing(doubt, undecided), credit[way] - 1
                    else:
                        credit[way] += _CREDIT
                        return truth
                raise doubt or NoDerivation()
            finally:
                meter.rules_end = None

        return derive

    def _by_evaluation(self, rules: Code) -> Code:
        """Decide an inductive predicate by evaluating the disjunction of its rules.

        A shortest derivation never uses a goal to derive that same goal, so a goal that is met
        again on the way down counts as false there. With the rules `R a b → R b a` and `R 0 1`, the
        goal `R 2 3` asks for `R 3 2`, which asks for `R 2 3` and stops. That is why no result is
        cached: an inner False may rest on such a stop. A derivation that grows too tall is
        undecided.
        """

        def derivable(env: Env) -> bool:
            meter, goal = running(), tuple(env.values())
            above: list[tuple[Value, bool]] = meter.memo.setdefault(self, [])
            meter.spend(len(above))
            if any(identical(goal, other) for other, _ in above):
                return False
            is_open = has_unknown(goal)
            open_goals = sum(each for _, each in above)
            if meter.spent > (meter.rules_end or math.inf):
                raise _OutOfWork
            if len(above) > MAX_DERIVATION or (is_open and open_goals >= MAX_OPEN_GOALS):
                raise Undecided(f"no derivation of `{self.definition.name}` was found in the limit")
            above.append((goal, is_open))
            try:
                return bool(rules(env))
            finally:
                above.pop()

        return derivable


compiled = lru_cache(32768)(CompiledDefinition)


class _OutOfWork(Exception):
    """Abandons a whole derivation. On `Undecided`, each quantifier above would try other values."""


def _within_limit(rules: Code, env: Env) -> Value:
    meter = running()
    meter.rules_end = meter.spent + meter.derivation_work
    try:
        return rules(env)
    except (_OutOfWork, RecursionError):
        raise NoDerivation from None
    finally:
        meter.rules_end = math.inf


def _is_remembered(definition: Definition) -> bool:
    """Whether to cache calls: of a constant, a recursion on numbers, or a user's sum."""
    cycle = definition.cycle.members if definition.cycle else ()
    if any(getattr(member, "is_inductive", False) for member in cycle):
        return False
    values = [var for var in definition.variables if isinstance(var, Var)]
    if not values or (cycle and all(isinstance(var.type, Number | Fin) for var in values)):
        return True
    return definition.origin is not Origin.LIBRARY and is_worth_remembering(definition.body)


def _raising(error: Callable[[], Undecided]) -> Code:
    def code(env: Env) -> Value:
        raise error()

    return code


def _native(definition: Definition) -> Callable[..., Value] | None:
    if definition.origin is not Origin.LIBRARY:
        return None
    return NATIVES.get(definition.name) or ALGEBRA.get(definition.name)


def _natively(native: Callable[..., Value], body: Code) -> Code:
    def code(env: Env) -> Value:
        value = native(*env.values())
        return body(env) if value is None else value

    return code


def _instance_of_class(compiler: Compiler, name: str, instances: Sequence[Type]) -> Code:
    codes = [compiler.compile(type_) for type_ in instances]

    def is_instance(env: Env) -> bool:
        domains = [code({}) for code in codes]
        if all(domain in domains for domain in env.values()):
            return True
        raise NotRead(f"no instance of `{name}` is known at this type", name)

    return is_instance


def _where_modelled(compiler: Compiler, definition: Definition, body: Code) -> Code:
    """Guard a library constant whose body is right only at some types.

    It may need one of a few number types (`only_at`), a finite type, or a discrete σ-algebra.
    Elsewhere its general or coarse body is run if it has one, and otherwise its value is undecided.
    """
    name = definition.name
    allowed = [compiler.compile(type_)({}) for type_ in definition.only_at]
    needed = () if is_known_at_any_type(definition) else definition.finite
    finite = [compiler.compile(type_) for type_ in needed]
    discrete = [compiler.compile(type_) for type_ in definition.discrete]
    infinite = numbers(NAT) if is_known_on_naturals(definition) else None
    coarse: Term | None = definition.coarse
    slot = compiler.slot(R) if allowed else 0
    general = general_body(definition)

    def code(env: Env) -> Value:
        if allowed and env[slot] not in allowed:
            if general is not definition.body:
                return compiler.compile(general)(env)
            types = " and ".join(map(str, definition.only_at))
            raise NotRead(f"{name} is known on {types} only", name)
        domains = [each(env) for each in (*discrete, *finite)]
        for at, domain in enumerate(domains):
            if domain.size() is None and (domain is not infinite or at < len(discrete)):
                reason = f"{name} is modelled on finite types only"
                raise NotRead(reason, f"{name} on an infinite type")
        if not any(domain.is_coarse for domain in domains[: len(discrete)]):
            return body(env)
        if coarse is None:
            raise Undecided(f"{name} is not known under a coarse σ-algebra")
        return compiler.compile(coarse)(env)

    return code
