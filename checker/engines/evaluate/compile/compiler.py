"""Compiles one term, or the body of one definition.

Compiled code never writes to the environment that it is given: each binder works on a copy. Equal
variables share a slot, and in a rewritten term a binder's variable may equal that of an enclosing
binder, whose value is still wanted afterwards.

Code that finds no value raises `Undecided`. Where the value is only passed on, as an argument or a
field, a `Stuck` takes its place, so that it matters only if something looks into it.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from checker.engines.evaluate.compile import (
    binders,
    definitions,
    goals,
    patterns,
    primitives,
    types,
)
from checker.engines.evaluate.compile.candidates import solutions
from checker.engines.evaluate.compile.code import Code, Env, cost, is_worth_remembering
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.memo import remembering
from checker.engines.evaluate.numbers import Value, rational
from checker.engines.evaluate.unknowns import Stuck
from checker.logic.build import spine
from checker.logic.data import inductive
from checker.logic.errors import Unhandled
from checker.logic.node import Node
from checker.logic.terms import (
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Str,
    Term,
    Var,
)
from checker.logic.types import PROP, Number, Type, ground, signature


class Compiler:
    def __init__(self) -> None:
        self._slots: dict[Node, int] = {}
        self._code: dict[Node, Code] = {}
        self.literals: dict[Code, Value] = {}  # the codes that are constant, with their values

    @staticmethod
    def separate() -> "Compiler":
        """A new compiler with slots of its own, for a definition that all statements share."""
        return Compiler()

    def slot(self, var: Node) -> int:
        return self._slots.setdefault(var, len(self._slots))

    def compile(self, node: Node) -> Code:
        """The code of a term gives its value, and that of a type gives its `Domain`."""
        code = self._code.get(node)
        if code is None:
            code = types.compile(self, node) if isinstance(node, Type) else self._term(node)
            self._code[node] = code
        return code

    def lazily(self, node: Node) -> Code:
        """Code that gives a `Stuck` where it finds no value."""
        code = self.compile(node)
        if code in self.literals or _never_raises(node):
            return code
        # Terms share a code, as `i` and `↑i` do, so the slots are part of what a `Stuck` records.
        slots = tuple(sorted(map(self.slot, node.free)))

        def lazy(env: Env) -> Value:
            try:
                return code(env)
            except Undecided as undecided:
                return Stuck(code, (slots, *[env[slot] for slot in slots]), undecided)

        return lazy

    def literal(self, value: Value) -> Code:
        def code(env: Env) -> Value:
            return value

        self.literals[code] = value
        return code

    def remembered(self, term: Term, code: Code) -> Code:
        """A hook for caching a costly term. Only a `Machine` knows when a cached value is stale."""
        return code

    def _term(self, term: Node) -> Code:
        match term:
            case Var():
                return self._variable(term)
            case Call():
                return definitions.call(self, term)
            case Construct():
                return self._construct(term)
            case Str(text):
                return self.literal(text)
            case Project(field, subject):
                names = [var.name for var in inductive(subject.type)[0].constructors[0].fields]
                whole, at = self.compile(subject), names.index(field) + 1
                return lambda env: whole(env)[at]
            case Lit(number, Number()):
                ground(term.type)
                return self.literal(rational(number))
            case Lit(number, type_):
                domain, value = self.compile(type_), rational(number)
                return lambda env: domain(env).numeral(value)
            case Apply():
                return self._application(term)
            case Prim(Op.MATCH):
                return patterns.match(self, term)
            case Prim():
                return primitives.compile(self, term)
            case Bind(Binding.LAMBDA):
                return self._lambda(term)
            case Bind(Binding.FORALL | Binding.EXISTS):
                return self.remembered(term, binders.quantifier(self, term))
            case Bind():
                return self.remembered(term, binders.big_operator(self, term))
        raise Unhandled(term)

    def _variable(self, var: Var) -> Code:
        return itemgetter(self.slot(var))

    def _construct(self, term: Construct) -> Code:
        """A list is a chain of constructors, which is walked here in a loop."""
        *outer, last = term.chain()
        links = [(_tag(last), [self.lazily(arg) for arg in last.args])]
        links += [(_tag(c), [self.lazily(arg) for arg in c.args[:-1]]) for c in reversed(outer)]
        literals = self.literals

        def chain(env: Env) -> Value:
            value: Value = None
            for tag, codes in links:
                fields = [code(env) for code in codes]
                value = (tag, *fields) if value is None else (tag, *fields, value)
            return value

        if all(code in literals for _, codes in links for code in codes):
            return self.literal(chain({}))
        match links:
            case [(tag, [only])]:
                return lambda env: (tag, only(env))
            case [(tag, [first, second])]:
                return lambda env: (tag, first(env), second(env))
        return chain

    def _application(self, term: Apply) -> Code:
        head, arguments = spine(term)
        function, codes = self.compile(head), [self.lazily(argument) for argument in arguments]
        match codes:
            case [only]:
                return lambda env: function(env)(only(env))
            case [first, second]:
                return lambda env: function(env)(first(env))(second(env))

        def application(env: Env) -> Value:
            value = function(env)
            for code in codes:
                value = value(code(env))
            return value

        return application

    def _lambda(self, term: Bind) -> Code:
        """A predicate also gets a `solutions` attribute, by which a set can list its members."""
        slot, body, work = self.slot(term.var), self.compile(term.body), cost(term.body)
        is_inner = isinstance(term.body, Bind) and term.body.kind is Binding.LAMBDA
        remembers = not is_inner and is_worth_remembering(term.body)

        def closure(env: Env) -> Callable[[Value], Value]:
            outer = env.copy()

            def function(argument: Value) -> Value:
                charge(work)
                inner = outer.copy()
                inner[slot] = argument
                return body(inner)

            return remembering(function) if remembers else function

        if not (term.free or is_worth_remembering(term) or signature(term.type)[1] == PROP):
            # Domains are cached by their arguments, and `Subgroup` takes `*` as one. So a closed
            # lambda must be the same object each time.
            same = closure({})
            return lambda env: same
        if term.body.type != PROP:
            return goals.relation(self, term, closure) if is_inner else closure
        solver = cache(lambda: solutions(self, term.var, term.body))

        def predicate(env: Env) -> Value:
            function: Value = closure(env)
            outer = env.copy()
            function.solutions = lambda limit: solver()(outer.copy(), limit)
            return function

        return predicate


def _tag(term: Construct) -> int:
    return term.type.definition.tags[term.constructor]  # type: ignore[union-attr]


def _never_raises(node: Node) -> bool:
    is_function = isinstance(node, Bind) and node.kind is Binding.LAMBDA
    return is_function or isinstance(node, Var | Construct | Type)
