"""Terms and types as a person would write them in a spec. The plainest spelling comes first."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain

from checker.logic import build
from checker.logic.binding import fresh, opened, substitute, walk
from checker.logic.coverage import covers
from checker.logic.data import Alternative, alternatives, inductive
from checker.logic.definitions import Origin, Variable
from checker.logic.errors import Unhandled, Unsupported
from checker.logic.names import HYGIENE_MARK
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
from checker.logic.types import (
    LEAN_NAMES,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    a_type,
    signature,
    type_name,
)
from checker.printing import shapes
from checker.spec.writing import names
from checker.spec.writing.code import (
    Binary,
    Code,
    Display,
    Invocation,
    Lambda,
    Literal,
    Local,
    Member,
    Name,
    Unary,
)
from checker.spec.writing.names import exported
from checker.spec.writing.spellings import Written, WrittenType, gives, operators, spellings

_SYMBOLS = {
    **{op: str(op) for op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.LT)},
    Op.EQ: "==",
    Op.LE: "<=",
    Op.POW: "**",
    Op.AND: "&",
    Op.OR: "|",
    Op.NOT: "~",
    Op.NEG: "-",
}
_FUNCTIONS = {Op.ITE: "ite", Op.SMUL: "smul", Op.MAX: "sup", Op.MIN: "inf", Op.PAIR: "pair"}
_METHODS = {Op.IMPLIES: "implies", Op.IFF: "iff", Op.INV: "inv"}
_CHAINS = {Op.AND: "all_of", Op.OR: "any_of"}
_QUANTIFIERS = {Binding.FORALL: "forall", Binding.EXISTS: "exists"}
_ON_BOOL = {"Bool.and": "&", "Bool.or": "|", "Bool.not": "~"}
_TRUTHS = {"Bool.true": True, "Bool.false": False}
_BIG_OPERATORS = {"Finset.sum": "total", "Finset.prod": "product"}
_OF_A_TYPE = {"Set.univ": "univ", "Finset.univ": "everything"}


def _use(word: str, /, *arguments: Code, **named: Code) -> Code:
    return Invocation(exported(word), *arguments, **named)


class Writer:
    """Writes the terms of one declaration. No variable is given a name from `reserved`."""

    def __init__(self, known: names.Globals, reserved: Collection[str]) -> None:
        self._known = known
        self._scope = {*reserved, names.CONTEXT}
        self.locals: dict[Node, str] = {}
        self._written: dict[Term, Written] = {}

    def declare(self, var: Var | TypeVar, avoided: Collection[str] = ()) -> str:
        word = names.identifier(var.name.partition(HYGIENE_MARK)[0])
        self.locals[var] = word = names.unused({*self._scope, *avoided}, word, f"{word}_")
        self._scope.add(word)
        return word

    def type(self, type_: Type) -> Code:
        match type_:
            case Proposition():
                return exported("Proposition")
            case Number():
                return exported(LEAN_NAMES[type_])
            case TypeVar():
                return Local(self.locals[type_], type_)
            case Fin(bound):
                return _use("Fin", self.term(bound).loose)
            case Prod(left, right):
                return Binary("*", self.type(left), self.type(right))
            case Fun(domain, codomain) if isinstance(domain, Fun) or isinstance(codomain, Fun):
                domains, result = signature(type_)
                return _use("Fun", *map(self.type, (*domains, result)))
            case Fun(domain, codomain):
                return Binary(">>", self.type(domain), self.type(codomain))
            case Named(_, (left, right)) if _is_library(type_, "Equiv") and left == right:
                return _use("Perm", self._argument(left))
            case Named(definition, args):
                head = self._known[definition]
                return Invocation(head, *map(self._argument, args)) if args else head
        raise Unhandled(type_)

    def term(self, term: Term) -> Written:
        if term not in self._written:
            self._written[term] = self._function(term) if _is_lambda(term) else self._other(term)
        return self._written[term]

    def _operand(self, node: Node) -> Written:
        return self.term(node) if isinstance(node, Term) else WrittenType(self.type(a_type(node)))

    def _argument(self, node: Node) -> Code:
        return self._operand(node).loose

    def _other(self, term: Term) -> Written:
        def ascribed() -> Iterator[Code]:
            word = "number" if isinstance(term.type, Number | Fin) else "typed"
            yield from (_use(word, code, self.type(term.type)) for code in self._plain(term))

        ways = (
            (ascribed(), self._full(term)) if _is_display(term) else (self._full(term), ascribed())
        )
        return Written(term, self._plain(term), chain(*ways))

    def _plain(self, term: Term) -> Iterator[Code]:
        """The spellings that need the type from their place."""
        match term:
            case Lit(int(value)) | Str(value):
                yield Literal(value)
            case Lit(Fraction() as value):
                yield _use("Decimal", Literal(_decimal(value)))
            case Prim(Op.NEG, (Lit(int(value)),)):
                yield Unary("-", Literal(value))
            case Prim(Op.DIV, (Lit(int(above)), Lit(int(below)))) if below:
                yield _use("Fraction", Literal(above), Literal(below))
            case Prim(Op.PAIR):
                yield Display(tuple, [self.term(each).loose for each in shapes.components(term)])
            case Construct():
                yield from self._constructed(term, lambda each: self.term(each).loose)
            case Call(definition, args) if definition.origin is Origin.LIBRARY:
                name = definition.name
                if name in _TRUTHS:
                    yield Literal(_TRUTHS[name])
                elif name.endswith(".coeFn") or name == "Finset.toSet":
                    yield self._argument(args[-1])
                elif _is_display(term):
                    items = list(map(self._argument, shapes.members(term)))
                    yield from (Display(kind, items) for kind in (set, list)[not items :])

    def _constructed(self, term: Construct, part: Callable[[Term], Code]) -> Iterator[Code]:
        if _is_library(term.type, "List"):
            items, rest = shapes.listed(term)
            if rest is None:
                yield Display(list, list(map(part, items)))
        yield from self._by_constructor(
            term, self._known[inductive(term.type)[0]], list(map(part, term.args))
        )

    def _by_constructor(self, term: Construct, type_: Code, args: list[Code]) -> Iterator[Code]:
        definition = inductive(term.type)[0]
        fields = [each.name for each in definition.constructor(term.constructor).fields]
        heads = names.members(type_, term.constructor)
        if type_ is exported("Option"):
            heads = iter([exported(term.constructor)])
        for head in heads:
            if definition.is_structure and len(fields) > 1 and all(map(names.is_plain, fields)):
                yield Invocation(head, **dict(zip(fields, args, strict=True)))
            else:
                yield Invocation(head, *args) if args else head

    def _full(self, term: Term) -> Iterator[Code]:
        match term:
            case Var():
                yield Local(self.locals[term], term)
            case Prim(Op.MATCH):
                yield from self._match(term)
            case Prim():
                yield from self._primitive(term)
            case Apply():
                head, arguments = build.spine(term)
                function = self.term(head)
                rest = [self.term(each).loose for each in arguments]
                if isinstance(head, Call) and head.definition.name.endswith(".coeFn"):
                    yield Invocation(function.loose, *rest)
                if isinstance(head, Call):
                    yield from self._call(head, rest)
                yield Invocation(function.full, *rest)
            case Call():
                yield from self._call(term, [])
            case Project(field, subject):
                yield from names.members(self.term(subject).full, field)
            case Construct(_, args) if not _is_library(term.type, "List") or shapes.listed(term)[1]:
                loose = [self.term(each).loose for each in args]
                yield from self._by_constructor(term, self._known[inductive(term.type)[0]], loose)
                yield from self._by_constructor(term, self.type(term.type), loose)
            case Bind(Binding.FORALL | Binding.EXISTS as kind):
                variables, body = _peeled(term, kind)
                with self._binding(variables, body) as parameters:
                    inner = Lambda(parameters, self.term(body).full)
                yield _use(_QUANTIFIERS[kind], self._domains(variables), inner)

    def _primitive(self, term: Prim) -> Iterator[Code]:
        op, args = term.op, term.args
        operands = list(map(self.term, args))
        match op, args:
            case ((Op.TRUE | Op.FALSE), _):
                yield exported(op.name.lower())
            case ((Op.TOP | Op.BOT), _):
                yield exported("infinity")
                yield _use("top" if op is Op.TOP else "bottom", self.type(term.type))
            case Op.EQ, (_, right) if _is_library(right, "Bool.true"):
                yield _use("holds", operands[0].full)
            case Op.EQ, (_, right) if _is_library(right, "Bool.false"):
                yield Binary("==", operands[0].full, operands[1].full)
            case Op.NOT, (Prim(Op.EQ, (_, right) as sides),) if not _is_truth(right):
                yield from operators("!=", list(map(self.term, sides)))
            case ((Op.AND | Op.OR), (_, Prim(inner))) if inner is op:
                yield _use(_CHAINS[op], *(self.term(each).full for each in _chained(term, op)))
            case ((Op.FST | Op.SND), _):
                yield Member(operands[0].full, int(op is Op.SND))
            case Op.CAST, _:
                yield Invocation(_method(operands[0].full, "to"), self.type(term.type))
            case ((Op.WRAP | Op.FIN_MK), _):
                yield _use(
                    "primitive",
                    Literal(op.name.lower()),
                    operands[0].loose,
                    into=self.type(term.type),
                )
        if op in _METHODS:
            yield Invocation(
                _method(operands[0].full, _METHODS[op]), *(o.loose for o in operands[1:])
            )
        if op in _SYMBOLS:
            yield from operators(_SYMBOLS[op], operands)
        if op in _FUNCTIONS:
            yield from (_use(_FUNCTIONS[op], *each) for each in spellings(operands))
        yield _use("primitive", Literal(op.name.lower()), *(each.full for each in operands))

    def _call(self, call: Call, rest: list[Code]) -> Iterator[Code]:
        """`rest` are further arguments, for a constant whose value is a function."""
        definition = call.definition
        binders = [each for each in definition.binders if isinstance(each, Variable)]
        given = list(zip(binders, call.args, strict=True))
        explicit = list(map(self._operand, _explicit(call)))
        if definition.origin is Origin.LIBRARY and not rest:
            yield from self._special(call, explicit)
        if definition.origin is Origin.LIBRARY and not names.has_word(definition):
            yield from self._dotted(call, rest)
        head = self._known[definition]
        told = set(walk(*(b.var.type for b in binders if b.explicit and isinstance(b.var, Var))))
        implicit = {b.var: arg for b, arg in given if not b.explicit}
        needed = [var for var in implicit if var not in told]
        for written in ([], needed, list(implicit))[not rest :]:
            if all(names.is_plain(var.name) for var in written):
                named = {var.name: self._argument(implicit[var]) for var in written}
                for each in spellings(explicit):
                    yield Invocation(head, *each, *rest, **named)
        whole = Invocation(_method(head, "at"), *map(self._argument, call.args))
        yield Invocation(whole, *rest) if rest else whole

    def _special(self, call: Call, explicit: list[Written]) -> Iterator[Code]:
        """The library's constants that have a notation."""
        name = call.definition.name
        if name in _TRUTHS:
            yield _method(exported("Bool"), name.removeprefix("Bool."))
        elif name in _ON_BOOL:
            yield from operators(_ON_BOOL[name], explicit)
        elif name in _OF_A_TYPE:
            yield _use(_OF_A_TYPE[name], self._argument(call.args[0]))
        elif name in _BIG_OPERATORS:
            over = call.args[-2]
            is_whole = isinstance(over, Call) and _is_library(over, "Finset.univ")
            range_ = self._argument(call.args[0]) if is_whole else explicit[0].full
            for body in (explicit[1].loose, explicit[1].firm):
                yield _use(_BIG_OPERATORS[name], range_, body)
        elif name == "setOf":
            yield _use("set_of", self._argument(call.args[0]), explicit[0].loose)
        elif name == "abs":
            yield Invocation(Name("abs", abs), explicit[0].full)

    def _dotted(self, call: Call, rest: list[Code]) -> Iterator[Code]:
        """`xs.map(f)`."""
        args, (owner, _, last) = _explicit(call), call.definition.name.rpartition(".")
        for index, arg in enumerate(args):
            if (
                isinstance(arg, Term)
                and isinstance(arg.type, Named)
                and type_name(arg.type) == owner
            ):
                subject = self.term(arg).full
                others = list(map(self._operand, args[:index] + args[index + 1 :]))
                for method in names.members(subject, "has" if last == "Mem" else last):
                    for each in spellings(others):
                        yield Invocation(method, *each, *rest) if each or rest else method
                return

    def _function(self, term: Term) -> Written:
        variables, body = _peeled(term, Binding.LAMBDA)
        with self._binding(variables, body) as parameters:
            inner = self.term(body)
            loose, firm = Lambda(parameters, inner.loose), Lambda(parameters, inner.full)

        def full() -> Iterator[Code]:
            yield _use("fun", self._domains(variables), loose)
            yield _use("fun", self._domains(variables), firm)

        for code in self._partial(variables, body):
            if isinstance(code, Name) and gives(code, term, term.type):
                return Written(term, [code], full())
            if gives(code, term):
                return Written(term, [], [code])
        return Written(term, [loose], full(), firm)

    def _partial(self, variables: list[Var], body: Term) -> Iterator[Code]:
        """`f(a)` for `lambda x: f(a, x)`."""
        if not isinstance(body, Call):
            return
        definition, args = body.definition, _explicit(body)
        first, last = args[: -len(variables)], args[-len(variables) :]
        is_prefix = definition.origin is not Origin.LIBRARY or names.has_word(definition)
        if is_prefix and last == variables and all(a.free.isdisjoint(variables) for a in first):
            head = self._known[definition]
            yield Invocation(head, *map(self._argument, first)) if first else head

    def _domains(self, variables: Sequence[Var]) -> Code:
        types = [self.type(var.type) for var in variables]
        return types[0] if len({var.type for var in variables}) == 1 else Display(tuple, types)

    def _match(self, term: Prim) -> Iterator[Code]:
        subject, rows = self.term(term.args[0]), list(map(_opened, alternatives(term)))
        cases: list[tuple[Code, Code, Code]] = []  # the pattern, the body, the body with its type
        for variables, pattern, body in rows:
            with self._binding(variables, body) as parameters:
                inner = self.term(body)
                loose, full = inner.loose, inner.full
            if not body.free.isdisjoint(variables):
                loose, full = Lambda(parameters, loose), Lambda(parameters, full)
            elif variables and isinstance(loose, Lambda):  # it would be taken to bind them
                loose = full
            cases.append((self._pattern(pattern, variables), loose, full))
        bound = frozenset(var for row in rows for var in row.variables)
        is_whole = covers([row.pattern for row in rows], bound)
        partly = {} if is_whole else {"rest_impossible": Literal(True)}
        for code in dict.fromkeys((subject.loose, subject.full)):
            if shapes.is_let(term):
                yield from (
                    _use("let", code, each) for each in cases[0][1:] if isinstance(each, Lambda)
                )
            listed = [_use("case", pattern, body) for pattern, body, _ in cases]
            yield _use("match", code, *listed, **partly)
            yield _use("match", code, *listed, returns=self.type(term.type), **partly)

    def _pattern(self, pattern: Term, variables: Collection[Var]) -> Code:
        part = partial(self._pattern, variables=variables)
        match pattern:
            case Var() if pattern in variables:
                return Literal(...)
            case _ if pattern.free.isdisjoint(variables):
                return self.term(pattern).loose
            case Prim(Op.PAIR):
                return Display(tuple, list(map(part, shapes.components(pattern))))
            case Prim(Op.ADD, (rest, Lit(int(step)))):
                return _use("succ", part(rest), *([Literal(step)] if step != 1 else []))
            case Prim(Op.WRAP | Op.FIN_MK as op, (inner,)):
                return _use(
                    "primitive", Literal(op.name.lower()), part(inner), into=self.type(pattern.type)
                )
            case Construct():
                return next(self._constructed(pattern, part))
        raise Unsupported(f"a spec has no notation for the pattern `{pattern}`")

    @contextmanager
    def _binding(self, variables: Sequence[Var], body: Term) -> Iterator[dict[Var, str]]:
        """Names for the parameters of a lambda, which hide none that its body uses."""
        outer, self._scope = self._scope, set(self._scope)
        avoided = {self.locals.get(var, "") for var in body.free}
        parameters: dict[Var, str] = {}
        for var in variables:
            if var in body.free:
                parameters[var] = self.declare(var, avoided)
            else:
                parameters[var] = names.unused(set(parameters.values()), "_")
        try:
            yield parameters
        finally:
            self._scope = outer


def _explicit(call: Call) -> list[Node]:
    binders = (each for each in call.definition.binders if isinstance(each, Variable))
    return [arg for binder, arg in zip(binders, call.args, strict=True) if binder.explicit]


def _method(subject: Code, name: str) -> Code:
    return Member(subject, name, is_attribute=True)


def _is_library(node: Node, name: str) -> bool:
    if not isinstance(node, Call | Named):
        return False
    return node.definition.origin is Origin.LIBRARY and node.definition.name == name


def _is_display(term: Term) -> bool:
    """Whether it is a set that is written by listing its members."""
    is_empty = _is_library(term, "Set.empty") or _is_library(term, "Finset.empty")
    return is_empty or bool(shapes.members(term))


def _is_truth(term: Term) -> bool:
    return any(_is_library(term, name) for name in _TRUTHS)


def _is_lambda(term: Term) -> bool:
    return isinstance(term, Bind) and term.kind is Binding.LAMBDA


def _chained(term: Term, op: Op) -> Iterator[Term]:
    while isinstance(term, Prim) and term.op is op:
        first, term = term.args
        yield first
    yield term


def _peeled(term: Term, kind: Binding) -> tuple[list[Var], Term]:
    """The variables of as many binders of a kind as do not depend on each other, and their body."""
    variables: list[Var] = []
    while isinstance(term, Bind) and term.kind is kind and term.var.type.free.isdisjoint(variables):
        var, term, _ = opened(term)
        variables.append(var)
    return variables, term


def _opened(row: Alternative) -> Alternative:
    new: dict[Var, Var] = {}
    for var in row.variables:
        new[var] = fresh(var.name, substitute(var.type, new))
    return Alternative(tuple(new.values()), substitute(row.pattern, new), substitute(row.body, new))


def _decimal(value: Fraction) -> str:
    """Exact if the value is a decimal. A denominator has fewer factors of 2 or of 5 than bits."""
    places = value.denominator.bit_length()
    return format(Decimal(f"{int(value * 10**places)}e-{places}"), "f").rstrip("0")
