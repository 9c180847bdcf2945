"""Holds the values of a statement's variables, and evaluates its terms at them."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from checker.engines.evaluate import values
from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.compile.compiler import Compiler
from checker.engines.evaluate.conditionals import Law, Policy
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.scalars import Points, points
from checker.engines.evaluate.limits import RUNNING, Meter
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.recursions import Recursion
from checker.engines.evaluate.unknowns import Unknown
from checker.engines.evaluate.values import Assignment, Function, Key, curried, internal
from checker.engines.lowering import Problem
from checker.logic.build import spine
from checker.logic.node import Node
from checker.logic.terms import Apply, Term, Var
from checker.logic.types import Fun, Ground, Type, TypeVar, signature


class Machine(Compiler):
    """Evaluates terms at variables whose values change, as they do in a search.

    It caches costly subterms, and clears a cache when a variable that the subterm reads is set. A
    term with no known value raises `Undecided`.

    The terms may be a statement's own or, given a problem, lowered ones. A function variable of a
    lowered problem may hold a flat `Function` table.
    """

    def __init__(self, problem: Problem | None = None, meter: Meter | None = None) -> None:
        super().__init__()
        self.meter = meter or Meter()
        self.variables = problem.variables if problem else ()
        self.env: Env = {}
        self._memos: dict[int, list[dict[Any, Value]]] = {}
        self._named: dict[Node, frozenset[Node]] = {}
        if problem:
            self._name_functions(problem)

    def load(self, assignment: Assignment) -> None:
        for type_, size in assignment.sizes.items():
            self.set(type_, size)
        for var, value in assignment.values.items():
            self.set(var, internal(value))

    def has(self, var: Node) -> bool:
        return self.slot(var) in self.env

    def get(self, var: Node) -> Value:
        """The value of a variable, or the size of a finite type variable."""
        value = self.env[self._slots[var]]
        return value.bound if isinstance(value, Points) else value

    def set(self, var: Node, value: Value) -> None:
        """Give a variable a value. A type variable takes a domain, or just a size."""
        slot = self.slot(var)
        self.env[slot] = points(value) if type(var) is TypeVar and type(value) is int else value
        for memo in self._memos.get(slot, ()):
            memo.clear()

    def choose_rows(self, policy: Policy | None) -> None:
        """Fix the rows that Mathlib leaves open or, with None, leave them unknown."""
        self.meter.policy = policy
        self.meter.memo.clear()
        for memos in self._memos.values():
            for memo in memos:
                memo.clear()

    def value(self, term: Term) -> Value:
        """The value of a term. A closed proposition is evaluated only once for each meter."""
        if not term.free and (known := self.meter.memo.get(term)) is not None:
            return known
        self.meter.spend(term.size + 5)
        value = self._run(term)
        if type(value) is bool and not term.free:
            self.meter.memo[term] = value
        return value.refuse() if isinstance(value, Unknown) else value

    def domain(self, type_: Type) -> Domain:
        domain: Domain = self._run(type_)
        return domain

    def _run(self, node: Node) -> Value:
        token = RUNNING.set(self.meter)  # `running`, at less cost
        try:
            return self.compile(node)(self.env)
        finally:
            RUNNING.reset(token)

    def belongs(self, value: Value, type_: Type) -> bool:
        """Whether a value, which may be a flat table, is of a type and meets its invariant."""
        domain = self.domain(type_)
        if isinstance(value, Function):
            if any(len(key) != len(signature(type_)[0]) for key in value):
                return False
            value = curried(value, domain)
        elif isinstance(type_, Fun) and not callable(value):
            return False
        with self.meter.running():
            return domain.contains(value)

    def is_well_typed(self) -> bool:
        return all(self.belongs(self.get(var), var.type) for var in self.variables)

    def apply(self, body: Term, parameters: Sequence[Var], key: Key) -> Value:
        """The value of a term at arguments, leaving the caller's bound variables alone."""
        self.meter.spend(body.size + 20)
        return self.compile(body)(self._binding(parameters, key))

    def points(self, type_: Type) -> Sequence[Value]:
        """The values of a finite type, as they stand in a key."""
        return values.points(self.domain(type_))

    def keys(self, types: tuple[Type, ...]) -> Sequence[Key]:
        """All tuples of arguments in finite types."""
        return values.keys(map(self.domain, types))

    def keys_at(self, point: Sequence[Var], parameters: Sequence[Var], key: Key) -> Sequence[Key]:
        """Every tuple of values for `point`, whose types may depend on `parameters := key`."""
        env = self._binding(parameters, key)
        return values.keys(self.compile(var.type)(env) for var in point)

    def inputs(self, node: Node) -> frozenset[Node]:
        """The free variables of a node, and those that its named functions read."""
        return node.free.union(*(self._named[var] for var in node.free if var in self._named))

    def _name_functions(self, problem: Problem) -> None:
        """Install the problem's recursive functions and conditional laws, as tables filled on
        demand.

        `_named` gets the variables that each reads, directly or through the others.
        """
        functions: dict[Var, Function] = {}
        for law in problem.unspecified:
            functions[law.var] = Law(law, self)
            self._named[law.var] = _global(law.joint.free | law.var.free)
        for recursion in problem.recursive:
            functions[recursion.var] = Recursion(recursion, self)
            self._named[recursion.var] = _global(recursion.body.free | recursion.var.free)
        for _ in functions:
            for var, read in self._named.items():
                self._named[var] = read.union(*(self._named.get(other, ()) for other in read))
        for var, function in functions.items():
            self.env[self.slot(var)] = function
            self._forget_with(var, function)

    def _forget_with(self, node: Node, memo: dict[Any, Value]) -> None:
        """Have `memo` cleared whenever a variable that `node` reads is set."""
        for var in _global(self.inputs(node)):
            self._memos.setdefault(self.slot(var), []).append(memo)
        self._memos.setdefault(-1, []).append(memo)  # for `choose_rows`, even if it is closed

    def _binding(self, parameters: Sequence[Var], key: Key) -> Env:
        env = self.env.copy()
        for var, part in zip(parameters, key, strict=True):
            if isinstance(var.type, Fun):
                part = values.from_key_part(self.compile(var.type)(env), part)
            env[self.slot(var)] = part
        return env

    def remembered(self, term: Term, code: Code) -> Code:
        """Cache a term's value by its bound variables, if those are at most two scalars."""
        bound = term.free - _global(term.free)
        if len(bound) > 2 or not all(isinstance(var.type, Ground) for var in bound):
            return code
        memo: dict[Any, Value] = {}
        self._forget_with(term, memo)
        # With nothing bound, `type` gives a constant key at less cost than a lambda would.
        key_of: Code = itemgetter(*map(self.slot, bound)) if bound else type

        def remembered(env: Env) -> Value:
            key = key_of(env)
            try:
                value = memo.get(key)
            except TypeError:  # a symbolic number, or a hole
                return code(env)
            if value is None:
                value = memo[key] = code(env)
            return value

        return remembered

    def _variable(self, var: Var) -> Code:
        held = super()._variable(var)
        if var.level or not isinstance(var.type, Fun):
            return held
        domain = self.compile(var.type)

        def function(env: Env) -> Value:
            value = held(env)
            return curried(value, domain(env)) if isinstance(value, Function) else value

        return function

    def _application(self, term: Apply) -> Code:
        """A flat table is asked for one cell, with all the arguments at once."""
        general = super()._application(term)
        head, arguments = spine(term)
        if not isinstance(head, Var) or head.level or isinstance(term.type, Fun):
            return general
        slot, key_of = self.slot(head), self._key(arguments)

        def application(env: Env) -> Value:
            table = env[slot]
            if not isinstance(table, Function):
                return general(env)
            key = key_of(env)
            try:
                return table[key]
            except TypeError:
                return table.search(key)

        return application

    def _key(self, arguments: Sequence[Term]) -> Callable[[Env], Key]:
        codes = [self._key_part(argument) for argument in arguments]
        if not codes[1:]:
            [only] = codes
            return lambda env: (only(env),)
        if all(type(each) is Var and not isinstance(each.type, Fun) for each in arguments):
            return itemgetter(*map(self.slot, arguments))
        return lambda env: tuple([code(env) for code in codes])

    def _key_part(self, argument: Term) -> Code:
        code = self.compile(argument)
        if not isinstance(argument.type, Fun):
            return code
        domain = self.compile(argument.type)
        return lambda env: values.key_part(domain(env), code(env))


def _global(variables: frozenset[Any]) -> frozenset[Any]:
    """The variables of the statement, without those of binders."""
    return frozenset(var for var in variables if not getattr(var, "level", 0))
