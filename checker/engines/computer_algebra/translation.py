"""Translates terms, in the case at hand, by unfolding the library's definitions.

A proposition is a `bool`, a point of a finite type an `int`, a pair a tuple, and a function a
Python function. A value of a named type is that of its carrier, or else `Data`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

from sympy import Dummy, Rational

from checker.engines.computer_algebra.cases import Cases
from checker.engines.computer_algebra.limits import TooMuchWork, Undecided
from checker.engines.computer_algebra.numbers import INFINITY, Numbers, Value
from checker.engines.computer_algebra.symbols import Symbols
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.data import alternatives, inductive
from checker.logic.definitions import Inductive, Tabulated, TypeDefinition
from checker.logic.errors import Unhandled
from checker.logic.node import Node
from checker.logic.terms import (
    TRUE,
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
from checker.logic.types import (
    ENNREAL,
    INT,
    NAT,
    PROP,
    REAL,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Type,
    TypeVar,
    embeds,
)

Env = dict[Any, Any]  # a value for each variable, and a closed type for each type variable

_REACHES = (4, 16, 64)  # how far from 0 the range of a sum or a quantifier may go
_FOLDS = {
    Binding.SUM: Op.ADD,
    Binding.PRODUCT: Op.MUL,
    Binding.GREATEST: Op.MAX,
    Binding.LEAST: Op.MIN,
}


class Data(NamedTuple):
    constructor: str
    fields: tuple[Value, ...]


class Comparison(NamedTuple):
    op: Op
    left: Value
    right: Value


class Translation:
    """A type is closed when it mentions no variable but those of `sizes`."""

    def __init__(self, sizes: dict[TypeVar, int], cases: Cases) -> None:
        self.sizes, self.cases, self.work = sizes, cases, cases.work
        self.numbers, self.symbols = Numbers(cases), Symbols()
        self.root: Env = {type_: type_ for type_ in sizes}
        self.comparisons: list[Comparison] = []  # of numbers, other than in conditions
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
                return self._numeral(term.value, self.closed(term.type, env))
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

    # Types

    def closed(self, type_: Type, env: Env) -> Type:
        if not type_.free:
            return type_
        if isinstance(type_, TypeVar):
            found: Type = env[type_]
            return found
        values = [(var, self._in_type(var, env)) for var in sorted(type_.free, key=_by_name)]
        return _substituted(type_, tuple(values))

    def _in_type(self, var: Var | TypeVar, env: Env) -> Node:
        if isinstance(var, TypeVar):
            return self.closed(var, env)
        if var.type != NAT:
            raise Undecided(f"a type depends on the value of {var.name}")
        return Lit(self.cases.integer(env[var]), NAT)

    def size(self, type_: TypeVar | Fin) -> int:
        if isinstance(type_, TypeVar):
            return self.sizes[type_]
        return self.cases.integer(self.value(type_.bound, self.root))

    def carrier(self, type_: Named) -> Type:
        definition = _plain(type_)
        if not isinstance(definition, TypeDefinition):
            raise Undecided(f"an operation on {definition.name} is not translated")
        if needed := (*definition.finite, *definition.discrete):
            self._require_finite(definition.name, needed, self.parameters(type_))
        return _carrier(type_)

    def parameters(self, type_: Named) -> Env:
        """What the variables of its definition stand for."""
        given = type_.definition.at(type_.args).items()
        return {var: self.value(a, self.root) if isinstance(a, Term) else a for var, a in given}

    def belongs(self, value: Value, type_: Named) -> bool:
        """Whether a value of the carrier meets the invariant."""
        invariant = getattr(type_.definition, "invariant", None)
        return not invariant or self._condition(
            lambda: self.value(invariant, self.parameters(type_))(value)
        )

    def fields(self, type_: Named, constructor: str) -> list[Type]:
        definition, env = inductive(type_)[0], self.parameters(type_)
        fields = definition.constructor(constructor).fields
        if any(field.type.free - env.keys() for field in fields):
            raise Undecided(f"the fields of {definition.name} depend on each other")
        return [self.closed(field.type, env) for field in fields]

    def meets_conditions(self, value: Data, type_: Named) -> bool:
        constructor = inductive(type_)[0].constructor(value.constructor)
        env = self.parameters(type_) | dict(zip(constructor.fields, value.fields, strict=True))
        return self._condition(lambda: all(self.value(c, env) for c in constructor.conditions))

    def is_finite(self, type_: Type) -> bool:
        """Whether it plainly is, so that `points` can list it."""
        match type_:
            case Prod(left, right) | Fun(left, right):
                return self.is_finite(left) and self.is_finite(right)
            case Named(Inductive() as definition):
                fields = (each for name in definition.tags for each in self.fields(type_, name))
                return not definition.cycle and all(map(self.is_finite, fields))
            case Named():
                return self.is_finite(self.carrier(type_))
        return not isinstance(type_, Number)

    def points(self, type_: Type) -> Iterator[Value]:
        if not self.is_finite(type_):
            raise Undecided(f"it ranges over {type_}, which is not finite")
        for point in self._points(type_):
            self.work.spend(1)
            yield point

    def _points(self, type_: Type) -> Iterator[Value]:
        match type_:
            case TypeVar() | Fin():
                yield from range(self.size(type_))
            case Prod(left, right):
                yield from product(self.points(left), self.points(right))
            case Fun(domain, codomain):
                keys = [self.key(point, domain) for point in self.points(domain)]
                for row in product(self.points(codomain), repeat=len(keys)):
                    yield self._table(dict(zip(keys, row, strict=True)), domain)
            case Named(Inductive() as definition):
                for name in definition.tags:
                    for row in product(*map(self.points, self.fields(type_, name))):
                        self.work.spend(1)
                        if self.meets_conditions(Data(name, row), type_):
                            yield Data(name, row)
            case Named():
                yield from (x for x in self.points(self.carrier(type_)) if self.belongs(x, type_))
            case _ if type_ == PROP:
                yield from (False, True)
            case _:
                raise Unhandled(type_)

    def _table(self, rows: dict[Any, Value], domain: Type) -> Value:
        return lambda point: rows[self.key(point, domain)]

    def key(self, value: Value, type_: Type) -> Any:
        """Two values are equal just when their keys are."""
        match type_:
            case Number() if type_ in (NAT, INT):
                return self.cases.integer(value)
            case Prod(left, right):
                return self.key(value[0], left), self.key(value[1], right)
            case Fun(domain, codomain):
                return tuple(self.key(value(point), codomain) for point in self.points(domain))
            case Named(Inductive()):
                types = self.fields(type_, value.constructor)
                return value.constructor, *map(self.key, value.fields, types)
            case Named():
                return self.key(value, self.carrier(type_))
            case Number():
                raise Undecided(f"an unknown function is applied to a number in {type_}")
            case Fin() if not 0 <= value < self.size(type_):
                raise Undecided("an index is out of range")
        return value

    def _require_finite(self, name: str, types: Sequence[Type], env: Env) -> None:
        if not all(self.is_finite(self.closed(type_, env)) for type_ in types):
            raise Undecided(f"{name} is translated on finite types only")

    # Calls and binders

    def _call(self, term: Call, env: Env) -> Value:
        definition = term.definition
        inner = {
            var: self.value(arg, env) if isinstance(arg, Term) else self.closed(arg, env)  # type: ignore[arg-type]
            for var, arg in zip(definition.variables, term.args, strict=True)
        }
        if definition.finite or definition.discrete:
            self._require_finite(definition.name, (*definition.finite, *definition.discrete), inner)
        if definition.is_inductive or isinstance(definition.body, Unread):
            raise Undecided(f"{definition.name} is not translated")
        if definition.instances is not None or definition.only_at:
            subject = inner[TypeVar("R") if definition.only_at else definition.variables[0]]
            if subject not in (definition.only_at or definition.instances or ()):
                raise Undecided(f"{definition.name} is not translated at {subject}")
        return self.value(definition.body, inner)

    def _binder(self, term: Bind, env: Env) -> Value:
        var, kind = term.var, term.kind

        def body(point: Value) -> Value:
            return self.value(term.body, {**env, var: point})

        def guard(point: Value) -> bool:
            return self._condition(lambda: self.value(term.guard, {**env, var: point}))

        if kind is Binding.LAMBDA:
            return body
        domain = self.closed(var.type, env)
        if kind is Binding.FORALL:
            return all(map(body, self._range(domain, lambda point: not body(point))))
        if kind is Binding.EXISTS:
            return any(map(body, self._range(domain, body)))
        points = self._range(domain, guard)
        values = [body(point) for point in points if term.guard == TRUE or guard(point)]
        op, type_ = _FOLDS[kind], self.closed(term.type, env)
        if not values:
            return self._numeral(int(kind is Binding.PRODUCT), type_)
        return reduce(lambda total, each: self._operate(op, type_, total, each), values)

    def _range(self, type_: Type, matters: Callable[[Value], bool]) -> Iterator[Value]:
        """Every value that may matter. An integer is asked about with a symbol, which stands for
        all those beyond a bound at once."""
        if type_ not in (NAT, INT):
            return self.points(type_)
        probe = Dummy(integer=True, nonnegative=True)
        directions = (1,) if type_ == NAT else (1, -1)
        self.cases.probes.append(probe)
        try:
            for reach in _REACHES:
                if not any(self._may(matters, way * (reach + 1 + probe)) for way in directions):
                    return iter(range(0 if type_ == NAT else -reach, reach + 1))
        finally:
            self.cases.probes.pop()
        raise Undecided(f"a quantifier or a sum ranges over all of {type_}")

    def _may(self, matters: Callable[[Value], bool], point: Value) -> bool:
        try:
            return self._condition(lambda: matters(point))
        except TooMuchWork:
            raise
        except Undecided:
            return True

    def _condition(self, decide: Callable[[], bool]) -> bool:
        """The comparisons that it makes are not those of the claim, and are not shown."""
        count = len(self.comparisons)
        try:
            return decide()
        finally:
            del self.comparisons[count:]

    # Primitives

    def _primitive(self, term: Prim, env: Env) -> Value:
        op, args, value = term.op, term.args, self.value
        match op:
            case Op.TRUE | Op.FALSE:
                return op is Op.TRUE
            case Op.WRAP | Op.UNWRAP:
                _plain(term.type if op is Op.WRAP else args[0].type)
                return value(args[0], env)
            case Op.AND:
                return value(args[0], env) and value(args[1], env)
            case Op.OR:
                return value(args[0], env) or value(args[1], env)
            case Op.IMPLIES:
                return not self._condition(lambda: value(args[0], env)) or value(args[1], env)
            case Op.ITE:
                return value(args[1 if self._condition(lambda: value(args[0], env)) else 2], env)
            case Op.MATCH:
                return self._match(term, env)
        operands = [value(arg, env) for arg in args]
        match op:
            case Op.IFF:
                return operands[0] == operands[1]
            case Op.PAIR:
                return tuple(operands)
            case Op.FST | Op.SND:
                return operands[0][op is Op.SND]
            case Op.FIN_MK:
                return self.cases.integer(operands[0])
            case Op.EQ | Op.SAME_ATOM | Op.LT | Op.LE:
                relation = Op.EQ if op is Op.SAME_ATOM else op
                return self._compare(relation, self.closed(args[0].type, env), *operands)
        type_ = self.closed(term.type, env)
        form: tuple[Any, ...] = op, *(self.closed(arg.type, env) for arg in args)
        match form:
            case Op.CAST, source if source == type_ or embeds(source, type_):
                return operands[0]
            case Op.FINITE, Fun(domain):
                next(self._range(domain, operands[0]), None)  # it raises unless the range is finite
                return True
            case Op.CONDITIONAL, Fun(observations, Fun(states)), *_:
                return lambda x: lambda ω: self._law(operands[0](x), (observations, x), (states, ω))
            case Op.POW, _, Number() as exponent:
                return self._power(type_, *operands, is_whole=exponent != REAL)
            case Op.SMUL, Number(), _:
                return self._scaled(type_, *operands)
            case Op.CAST | Op.POW | Op.SMUL | Op.MEMBERS, *_:
                raise Undecided(f"`{op}` in {type_} is not translated")
        return self._operate(op, type_, *operands)

    def _law(self, joint: Value, observed: tuple[Type, Value], state: tuple[Type, Value]) -> Value:
        """A conditional probability is an unknown p with `mass * p = joint`, as Mathlib
        characterises it. That says nothing where the mass is 0."""
        weights = [joint(point) for point in self.points(state[0])]
        if len(weights) == 1:
            return 1
        mass, own = (
            reduce(lambda a, b: self._operate(Op.ADD, ENNREAL, a, b), weights),
            joint(state[1]),
        )
        if mass is INFINITY or not self.cases.take_nonzero(mass):
            raise Undecided("Mathlib leaves a posterior unspecified at an observation of mass 0")
        share = Rational(1) * own / mass
        if share.is_Rational:
            return share
        place = self.key(observed[1], observed[0]), self.key(state[1], state[0])
        symbol = self.symbols.of(("p", *place), ENNREAL, meaning=(mass, own))
        self.laws[symbol] = mass, own
        share = self.cases.reduced(share)
        self.cases.case.solved[symbol] = share
        return symbol

    def _numeral(self, number: Any, type_: Type) -> Value:
        match type_:
            case Number():
                return number if isinstance(number, int) else Rational(number)
            case Fin() if isinstance(number, int) and (size := self.size(type_)):
                return number % size
            case Fun(_, codomain):
                return lambda _: self._numeral(number, codomain)
            case Prod(left, right):
                return self._numeral(number, left), self._numeral(number, right)
            case Named() if number == 0 and Op.ADD in type_.definition.lifted:
                return self._numeral(number, self.carrier(type_))
        raise Undecided(f"a numeral in {type_} is not translated")

    def _operate(self, op: Op, type_: Type, *operands: Value) -> Value:
        if type_ == PROP and op in _ON_PROPOSITIONS:
            return _ON_PROPOSITIONS[op](*operands)
        if isinstance(type_, Fin) and op in (Op.ADD, Op.SUB, Op.MUL, Op.NEG, Op.MAX, Op.MIN):
            return self.numbers.operate(op, INT, *operands) % self.size(type_)
        if isinstance(type_, Number):
            self.work.spend(3)
            return self.numbers.operate(op, type_, *operands)
        return self._pointwise(op, type_, lambda *each: self._operate(op, *each), *operands)

    def _power(self, type_: Type, base: Value, exponent: Value, *, is_whole: bool) -> Value:
        if isinstance(type_, Number):
            return self.numbers.power(type_, base, exponent, is_whole)
        return self._pointwise(
            Op.POW, type_, lambda part, x: self._power(part, x, exponent, is_whole=is_whole), base
        )

    def _scaled(self, type_: Type, scalar: Value, vector: Value) -> Value:
        if isinstance(type_, Number):
            return self.numbers.operate(Op.MUL, type_, scalar, vector)
        return self._pointwise(Op.SMUL, type_, lambda t, x: self._scaled(t, scalar, x), vector)

    def _pointwise(self, op: Op, type_: Type, on: Callable[..., Value], *operands: Value) -> Value:
        match type_:
            case Fun(_, codomain):
                return lambda point: on(codomain, *(each(point) for each in operands))
            case Prod(left, right):
                return on(left, *(x[0] for x in operands)), on(right, *(x[1] for x in operands))
            case Named(definition) if (Op.MIN if op is Op.NOT else op) in definition.lifted:
                return on(self.carrier(type_), *operands)
        raise Undecided(f"`{op}` in {type_} is not translated")

    def _compare(self, op: Op, type_: Type, left: Value, right: Value) -> bool:
        match type_:
            case Number():
                self.comparisons.append(Comparison(op, left, right))
                return self.numbers.compare(op, left, right)
            case TypeVar() if op is Op.EQ:
                return bool(left == right)
            case _ if isinstance(type_, Fin) or type_ == PROP:
                return self.numbers.compare(op, left, right)
            case Fun() | Prod() if op is Op.LT:
                is_below = self._compare(Op.LE, type_, left, right)
                return is_below and not self._compare(Op.LE, type_, right, left)
            case Fun(domain, codomain):

                def holds(point: Value) -> bool:
                    return self._compare(op, codomain, left(point), right(point))

                return all(map(holds, self._range(domain, lambda point: not holds(point))))
            case Prod(first, second):
                return all(map(self._compare, (op, op), (first, second), left, right))
            case Named(Inductive()) if op is Op.EQ:
                types = self.fields(type_, left.constructor)
                same = map(self._compare, [op] * len(types), types, left.fields, right.fields)
                return left.constructor == right.constructor and all(same)
            case Named(definition) if op is Op.EQ or op in definition.lifted:
                return self._compare(op, self.carrier(type_), left, right)
        raise Undecided(f"`{op}` in {type_} is not translated")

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
                return self.numbers.compare(Op.LE, step, subject) and fit([rest], [subject - step])
        type_, expected = self.closed(pattern.type, env), self.value(pattern, env)
        return self._condition(lambda: self._compare(Op.EQ, type_, subject, expected))


_ON_PROPOSITIONS: dict[Op, Callable[..., bool]] = {
    Op.NOT: lambda p: not p,
    Op.MAX: max,
    Op.MIN: min,
    Op.TOP: lambda: True,
    Op.BOT: lambda: False,
}
_carrier = lru_cache(maxsize=1024)(build.carrier)


@lru_cache(maxsize=1024)
def _substituted(type_: Type, values: tuple[tuple[Node, Node], ...]) -> Type:
    return substitute(type_, dict(values))


def _by_name(var: Var | TypeVar) -> tuple[str, int]:
    return var.name, getattr(var, "level", 0)


def _plain(type_: Any) -> TypeDefinition | Inductive:
    """The definition of a named type, if its values are those of its carrier or constructors."""
    match definition := type_.definition:
        case Inductive() | TypeDefinition(is_quotient=False) if not definition.own:
            if not isinstance(definition, Tabulated):
                return definition
    raise Undecided(f"the type {definition.name} is not translated")
