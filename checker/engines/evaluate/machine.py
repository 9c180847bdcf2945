"""Compiles lowered terms to closures, and holds the values of their variables.

Compiled code never writes to the environment that it is given: each binder works on a copy. Equal
variables share a slot, and in a rewritten term a binder's variable may equal that of an enclosing
binder, whose value is still wanted afterwards.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from checker.engines.evaluate import binders, domains
from checker.engines.evaluate.arithmetic import operation
from checker.engines.evaluate.conditionals import Law, Policy
from checker.engines.evaluate.limits import RUNNING, Meter, Undecided
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.recursions import Recursion
from checker.engines.evaluate.values import Assignment, Function, Key, internal
from checker.engines.lowering import Problem, is_finite
from checker.engines.lowering.folding import lambda_parts
from checker.logic.build import operands, spine
from checker.logic.errors import Unhandled
from checker.logic.node import Node
from checker.logic.terms import Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import Fun, Type, signature

Env = dict[int, Value]  # by slot: a variable's value, or a type variable's size
Code = Callable[[Env], Value]

REACH = 2000  # how many integers are tried as a witness
_CONSTANTS = {Op.TRUE: True, Op.FALSE: False, Op.TOP: INFINITY}


class Machine:
    """Evaluates terms at values that change. What it remembers is forgotten when they do.

    A term with no known value raises `Undecided`.
    """

    def __init__(self, problem: Problem | None = None, meter: Meter | None = None) -> None:
        self.meter = meter or Meter()
        self.variables = problem.variables if problem else ()
        self.reach = REACH
        self.policy: Policy | None = None
        self.met_open_row = False
        self.env: Env = {}
        self._slots: dict[Node, int] = {}
        self._code: dict[Term, Code] = {}
        self._keys: dict[tuple[Type, ...], Callable[[Env], Sequence[Key]]] = {}
        self._points: dict[Type, domains.Points] = {}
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
        return self.env[self._slots[var]]

    def set(self, var: Node, value: Value) -> None:
        slot = self.slot(var)
        self.env[slot] = value
        for memo in self._memos.get(slot, ()):
            memo.clear()

    def choose_rows(self, policy: Policy | None) -> None:
        """Fix the rows that Mathlib leaves open or, with None, leave them unknown."""
        self.policy = policy
        for memos in self._memos.values():
            for memo in memos:
                memo.clear()

    def value(self, term: Term) -> Value:
        self.meter.spend(term.size + 5)
        running = RUNNING.set(self.meter)
        try:
            return self.compile(term)(self.env)
        finally:
            RUNNING.reset(running)

    def apply(self, body: Term, parameters: Sequence[Var], key: Key) -> Value:
        """The value of a term at arguments, leaving the caller's bound variables alone."""
        self.meter.spend(body.size + 20)
        return self.compile(body)(self._binding(self.env, parameters, key))

    def points(self, type_: Type) -> Sequence[Value]:
        """The values of a finite type, as they stand in a key."""
        if type_ not in self._points:
            self._points[type_] = domains.arguments(self, type_)
        return self._points[type_](self.env)

    def keys(self, types: tuple[Type, ...], env: Env | None = None) -> Sequence[Key]:
        """All tuples of arguments in finite types."""
        if types not in self._keys:
            self._keys[types] = domains.keys(self, types)
        return self._keys[types](self.env if env is None else env)

    def members(self, var: Var, guard: Term) -> domains.Points:
        """Compile the list of a variable's values that meet a guard."""
        return _scoped(binders.members(self, var, guard))

    def keys_at(self, point: Sequence[Var], parameters: Sequence[Var], key: Key) -> Sequence[Key]:
        return self.keys(tuple(var.type for var in point), self._binding(self.env, parameters, key))

    def table(self, type_: Type, row: Key, env: Env | None = None) -> Function:
        """The function that a tuple of values stands for in a key."""
        return Function(zip(self.keys(signature(type_)[0], env), row, strict=True))

    def inputs(self, node: Node) -> frozenset[Node]:
        """The free variables of a node, and those that its named functions read."""
        return node.free.union(*(self._named[var] for var in node.free if var in self._named))

    def slot(self, var: Node) -> int:
        return self._slots.setdefault(var, len(self._slots))

    def compile(self, term: Term) -> Code:
        code = self._code.get(term)
        if code is None:
            code = self._code[term] = self._compile(term)
        return code

    def _name_functions(self, problem: Problem) -> None:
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
        for var in _global(self.inputs(node)):
            self._memos.setdefault(self.slot(var), []).append(memo)

    def _binding(self, env: Env, parameters: Sequence[Var], key: Key) -> Env:
        env = env.copy()
        for var, value in zip(parameters, key, strict=True):
            env[self.slot(var)] = (
                self.table(var.type, value, env) if type(value) is tuple else value
            )
        return env

    def _compile(self, term: Term) -> Code:
        match term:
            case Var():
                return itemgetter(self.slot(term))
            case Lit():
                number = internal(term.value)
                return lambda env: number
            case Apply():
                return self._application(term)
            case Prim(op, args):
                code = self._primitive(term)
                is_costly = op is Op.FINITE or (args and not term.free and op is not Op.CAST)
                return self._remembered(term, code) if is_costly else code
            case Bind(Binding.LAMBDA):
                return self._lambda(term)
            case Bind(Binding.FORALL | Binding.EXISTS):
                return self._remembered(term, _scoped(binders.quantifier(self, term)))
            case Bind():
                return self._remembered(term, _scoped(binders.big_operator(self, term)))
        raise Unhandled(term)

    def _remembered(self, term: Term, code: Code) -> Code:
        bound = term.free - _global(term.free)
        if len(bound) > 2 or any(isinstance(var.type, Fun) for var in bound):
            return code
        memo: dict[Any, Value] = {}
        self._forget_with(term, memo)
        # With nothing bound, `type` gives a constant key at less cost than a lambda would.
        key_of: Code = itemgetter(*map(self.slot, bound)) if bound else type

        def remembered(env: Env) -> Value:
            key = key_of(env)
            try:
                value = memo.get(key)
            except TypeError:  # a symbolic number
                return code(env)
            if value is None:
                value = memo[key] = code(env)
            return value

        return remembered

    def _application(self, term: Apply) -> Code:
        head, arguments = spine(term)
        slot, codes = self.slot(head), [self.compile(argument) for argument in arguments]
        key_of: Code
        match codes:
            case _ if codes[1:] and all(type(argument) is Var for argument in arguments):
                key_of = itemgetter(*map(self.slot, arguments))
            case [only]:

                def unary(env: Env) -> Value:
                    key = (only(env),)
                    try:
                        return env[slot][key]
                    except TypeError:
                        return env[slot].search(key)

                return unary
            case _:

                def key_of(env: Env) -> Key:
                    return tuple([code(env) for code in codes])

        def application(env: Env) -> Value:
            key = key_of(env)
            try:
                return env[slot][key]
            except TypeError:
                return env[slot].search(key)

        return application

    def _lambda(self, term: Bind) -> Code:
        variables, body = lambda_parts(term)
        code, types = self.compile(body), tuple(var.type for var in variables)

        def at(env: Env, key: Key) -> Value:
            self.meter.spend(body.size + 20)
            return code(self._binding(env, variables, key))

        if all(map(is_finite, types)):
            return lambda env: tuple([at(env, key) for key in self.keys(types, env)])
        return lambda env: _Closure(at, env.copy())

    def _primitive(self, term: Prim) -> Code:
        op = term.op
        if op in _CONSTANTS:
            constant = _CONSTANTS[op]
            return lambda env: constant
        if op is Op.FINITE:
            return _scoped(binders.finiteness(self, term.args[0]))
        if op in (Op.AND, Op.OR):
            return _connective(op is Op.OR, [self.compile(part) for part in operands(op, term)])
        codes = [self.compile(arg) for arg in term.args]
        match op, codes:
            case ((Op.CAST | Op.FIN_MK), [same]):
                return same
            case Op.IMPLIES, [premise, conclusion]:
                return _connective(True, [lambda env: not premise(env), conclusion])
            case Op.ITE, [condition, then, otherwise]:
                return lambda env: then(env) if condition(env) else otherwise(env)
            case Op.EQ, [left, _] if getattr(term.args[1], "op", None) is Op.TOP:
                return lambda env: left(env) is INFINITY
            case Op.ADD, [left, right]:
                return lambda env: left(env) + right(env)
            case Op.MUL, [left, right]:
                return _multiplication(left, right)
        compute = operation(op, term.type, self.meter)
        if codes[1:]:
            left, right = codes
            return lambda env: compute(left(env), right(env))
        return lambda env: compute(codes[0](env))


class _Closure(Function):
    """A `fun` on an infinite type, as an argument."""

    def __init__(self, body: Callable[[Env, Key], Value], env: Env) -> None:
        super().__init__()
        self.body, self.env = body, env

    def __missing__(self, key: Key) -> Value:
        return self.body(self.env, key)

    def __eq__(self, other: object) -> bool:
        raise Undecided("two functions on an infinite type are compared")


def _scoped(code: Code) -> Code:
    """Give code that binds variables an environment of its own."""
    return lambda env: code(env.copy())


def _global(variables: frozenset[Any]) -> frozenset[Any]:
    return frozenset(var for var in variables if not getattr(var, "level", 0))


def _connective(decisive: bool, parts: list[Code]) -> Code:
    def connective(env: Env) -> bool:
        doubt = None
        for part in parts:
            try:
                if part(env) == decisive:
                    return decisive
            except Undecided as undecided:
                doubt = undecided
        if doubt:
            raise doubt
        return not decisive

    return connective


def _multiplication(left: Code, right: Code) -> Code:
    def multiplication(env: Env) -> Value:
        try:
            first = left(env)
        except Undecided:
            if right(env):
                raise
            return 0
        try:
            return first * right(env)
        except Undecided:
            if first:
                raise
            return 0

    return multiplication
