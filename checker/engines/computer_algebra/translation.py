"""Translates terms, in the case at hand, by unfolding the library's definitions."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

from sympy import Rational

from checker.engines.computer_algebra.cases import Cases
from checker.engines.computer_algebra.domains import Data, Domains, Env, plain
from checker.engines.computer_algebra.limits import Undecided
from checker.engines.computer_algebra.numbers import INFINITY, Value
from checker.engines.computer_algebra.operations import Operations
from checker.engines.computer_algebra.signs import NONNEGATIVE
from checker.engines.computer_algebra.symbols import Symbols
from checker.library.mathlib.generics import R
from checker.logic.data import alternatives, inductive
from checker.logic.errors import Unhandled
from checker.logic.names import as_written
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
    Unread,
    Var,
)
from checker.logic.types import ENNREAL, REAL, Fun, Number, Type, TypeVar, embeds

_WRAPPINGS = frozenset({Op.WRAP, Op.UNWRAP})
# Every set is measurable, so no two points share an atom.
_RELATIONS = {Op.EQ: Op.EQ, Op.SAME_ATOM: Op.EQ, Op.LT: Op.LT, Op.LE: Op.LE}
_FOLDS = {
    Binding.SUM: Op.ADD,
    Binding.PRODUCT: Op.MUL,
    Binding.GREATEST: Op.MAX,
    Binding.LEAST: Op.MIN,
}


class Translation:
    def __init__(self, sizes: dict[TypeVar, int], cases: Cases) -> None:
        self.cases, self.work = cases, cases.work
        self.domains = Domains(sizes, cases, self.value)
        self.operations, self.symbols = Operations(self.domains), Symbols()
        self.laws: dict[Value, tuple[Value, Value]] = {}  # for a symbol p, `mass * p = joint`

    def value(self, term: Term, env: Env) -> Value:
        self.work.spend(1)
        match term:
            case Var():
                return env[term]
            case Prim():
                return self._primitive(term, env)
            case Apply():
                return self.value(term.function, env)(self.value(term.argument, env))
            case Call():
                return self._call(term, env)
            case Bind():
                return self._binder(term, env)
            case Lit():
                return self.operations.numeral(term.value, self.domains.closed(term.type, env))
            case Construct(name, args):
                return Data(name, tuple(self.value(arg, env) for arg in args))
            case Project(name, subject):
                names = [each.name for each in inductive(subject.type)[0].constructors[0].fields]
                return self.value(subject, env).fields[names.index(name)]
            case Str():
                raise Undecided("text is not translated")
            case Unread(reason):
                raise Undecided(reason)
        raise Unhandled(term)

    def _call(self, term: Call, env: Env) -> Value:
        definition, closed = term.definition, self.domains.closed
        args: tuple[Any, ...] = term.args
        inner = {
            var: self.value(arg, env) if isinstance(arg, Term) else closed(arg, env)
            for var, arg in zip(definition.variables, args, strict=True)
        }
        if needed := definition.finite + definition.discrete:
            self.domains.require_finite(definition.name, needed, inner)
        if definition.is_inductive or isinstance(definition.body, Unread):
            raise Undecided(f"`{as_written(definition.name)}` is not translated")
        if definition.instances is not None or definition.only_at:
            subject = inner[R if definition.only_at else definition.variables[0]]
            if subject not in (definition.only_at or definition.instances or ()):
                raise Undecided(f"`{definition.name}` is not translated at {subject}")
        return self.value(definition.body, inner)

    def _binder(self, term: Bind, env: Env) -> Value:
        var, kind = term.var, term.kind

        def body(point: Value) -> Value:
            return self.value(term.body, {**env, var: point})

        def guard(point: Value) -> bool:
            return self.cases.aside(lambda: self.value(term.guard, {**env, var: point}))

        if kind is Binding.LAMBDA:
            return body
        domain = self.domains.closed(var.type, env)
        if kind is Binding.FORALL:
            return all(map(body, self.domains.relevant(domain, lambda point: not body(point))))
        if kind is Binding.EXISTS:
            return any(map(body, self.domains.relevant(domain, body)))
        points = self.domains.relevant(domain, guard)
        values = [body(point) for point in points if guard(point)]
        op, type_ = _FOLDS[kind], self.domains.closed(term.type, env)
        if not values:
            return self.operations.numeral(int(kind is Binding.PRODUCT), type_)
        return reduce(partial(self.operations.operate, op, type_), values)

    def _primitive(self, term: Prim, env: Env) -> Value:
        op, args, value = term.op, term.args, self.value
        if op in _WRAPPINGS:
            plain(term.type if op is Op.WRAP else args[0].type)
            return value(args[0], env)
        if relation := _RELATIONS.get(op):
            left, right = value(args[0], env), value(args[1], env)
            type_ = self.domains.closed(args[0].type, env)
            return self.operations.compare(relation, type_, left, right)
        match op:
            case Op.TRUE | Op.FALSE:
                return op is Op.TRUE
            case Op.AND:
                return value(args[0], env) and value(args[1], env)
            case Op.OR:
                return value(args[0], env) or value(args[1], env)
            case Op.IMPLIES:
                return not self.cases.aside(lambda: value(args[0], env)) or value(args[1], env)
            case Op.ITE:
                return value(args[1 if self.cases.aside(lambda: value(args[0], env)) else 2], env)
            case Op.MATCH:
                return self._match(term, env)
        return self._strict(term, env, *[value(arg, env) for arg in args])

    def _strict(self, term: Prim, env: Env, *operands: Value) -> Value:
        """A primitive that needs all its operands."""
        op, args = term.op, term.args
        match op:
            case Op.IFF:
                return operands[0] == operands[1]
            case Op.PAIR:
                return operands
            case Op.FST | Op.SND:
                return operands[0][op is Op.SND]
            case Op.FIN_MK:
                return self.cases.integer(operands[0])
        type_ = self.domains.closed(term.type, env)
        form: tuple[Any, ...] = op, *(self.domains.closed(arg.type, env) for arg in args)
        match form:
            case Op.CAST, source if source == type_ or embeds(source, type_):
                return operands[0]
            case Op.FINITE, Fun(domain):
                self.domains.relevant(domain, operands[0])  # raises unless those are few
                return True
            case Op.CONDITIONAL, Fun(observations, Fun(states)), *_:
                return lambda x: lambda ω: self._law(operands[0](x), (observations, x), (states, ω))
            case Op.POW, _, Number() as exponent:
                return self.operations.power(type_, *operands, is_whole=exponent != REAL)
            case Op.SMUL, Number(), _:
                return self.operations.scaled(type_, *operands)
            case Op.CAST | Op.POW | Op.SMUL | Op.MEMBERS, *_:
                raise Undecided(f"`{op}` in {type_} is not translated")
        return self.operations.operate(op, type_, *operands)

    def _law(self, joint: Value, observed: tuple[Type, Value], state: tuple[Type, Value]) -> Value:
        """A conditional probability is an unknown p with `mass * p = joint`, as Mathlib
        characterises it. That says nothing where the mass is 0."""
        weights = [joint(point) for point in self.domains.points(state[0])]
        if len(weights) == 1:
            return 1
        mass = reduce(partial(self.operations.operate, Op.ADD, ENNREAL), weights, 0)
        own = joint(state[1])
        if mass is INFINITY or not self.cases.take_nonzero(mass):
            raise Undecided("Mathlib leaves a posterior unspecified at an observation of mass 0")
        share = Rational(1) * own / mass
        if share.is_Rational:
            return share
        place = self.domains.key(observed[1], observed[0]), self.domains.key(state[1], state[0])
        symbol = self.symbols.of(("p", *place), ENNREAL, meaning=(mass, own))
        self.laws[symbol] = mass, own
        self.cases.define(symbol, share)
        return symbol

    def _match(self, term: Prim, env: Env) -> Value:
        subject = self.value(term.args[0], env)
        for variables, pattern, body in alternatives(term):
            inner = {**env}
            if self._fits(pattern, subject, set(variables), inner):
                return self.value(body, inner)
        raise Undecided("no alternative of a match fits")

    def _fits(self, pattern: Term, subject: Value, variables: set[Var], env: Env) -> bool:
        """If it does, `env` has gained the pattern's variables."""

        def fit(parts: Sequence[Term], values: Sequence[Value]) -> bool:
            pairs = zip(parts, values, strict=True)
            return all(self._fits(part, value, variables, env) for part, value in pairs)

        match pattern:
            case Var() if pattern in variables:
                env[pattern] = subject
                return True
            case Construct(name, args):
                return subject.constructor == name and fit(args, subject.fields)
            case Prim(Op.PAIR, args):
                return fit(args, subject)
            case Prim(Op.FIN_MK | Op.WRAP, args) if pattern.free & variables:
                return fit(args, [subject])
            case Prim(Op.ADD, (rest, Lit(step))) if pattern.free & variables:
                lower = subject - step
                return self.cases.has_sign(lower, NONNEGATIVE) and fit([rest], [lower])
        type_, expected = self.domains.closed(pattern.type, env), self.value(pattern, env)
        return self.cases.aside(lambda: self.operations.compare(Op.EQ, type_, subject, expected))
