"""Hashes of terms, called keys, that are equal for two ways of writing the same thing.

A key ignores bound names, and what `spelling` removes. It also ignores the order of binders, of
premises, of commuting operands, of the sides of a symmetric relation, of a type's constructors, and
of alternatives that exclude each other. Equal keys give `same`, so all that a key ignores must keep
the meaning. Unequal keys only leave the question to the solvers.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice

from checker.judge.classes import laws
from checker.judge.compare.spelling import exclusive_runs, is_trivial, plain
from checker.logic import build
from checker.logic.binding import parts
from checker.logic.definitions import (
    Binder,
    Constructor,
    Defined,
    Definition,
    Hypothesis,
    Inductive,
    Origin,
    TypeDefinition,
    UnreadType,
)
from checker.logic.errors import Unhandled, unhandled
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.statement import Statement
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
from checker.logic.types import NUMBERS, Fin, Fun, Named, Number, Prod, Proposition, Type, TypeVar
from checker.printing.shapes import members

# Past these, binders keep their written order, as ordering them costs too much.
MAX_REORDERED = 48
MAX_REORDERED_HEIGHT = 8
MAX_REGROUPED = 100_000  # nodes; `let` can make a sum exponentially longer than its text

_SYMMETRIC_OPS = (Op.EQ, Op.IFF)
_COMMUTING_OPS = (Op.AND, Op.OR, Op.ADD, Op.MUL, Op.MAX, Op.MIN, Op.GCD)
_SYMMETRIC_CONSTANTS = ("Nat.Coprime", "Disjoint")
_COMMUTING_CONSTANTS = ("Set.inter", "Set.union", "Finset.inter", "Finset.union", "Nat.lcm")

Bound = Var | TypeVar


class Keys:
    """The keys of statements and definitions.

    A project's definition counts by its body. If it is among `kept`, the names that both sources
    define, it counts by its name too. So a definition may be renamed, but not exchanged for another
    that both sources have. With `by_name`, a kept definition counts by its name alone.
    """

    def __init__(self, kept: frozenset[str] = frozenset(), *, by_name: bool = False) -> None:
        self.kept, self.by_name = kept, by_name
        self._definitions: dict[Defined, str] = {}
        self._bodies: dict[Defined, str] = {}
        self._statements: dict[Statement, str] = {}

    def statement(self, statement: Statement) -> str:
        if statement not in self._statements:
            premises = [plain(hypothesis.prop) for hypothesis in statement.hypotheses]
            variables: list[Bound] = [*statement.types, *statement.variables]
            key = self.scope(statement.binders).block(
                Binding.FORALL, variables, premises, plain(statement.conclusion)
            )
            self._statements[statement] = _digest(key, str(is_trivial(statement.conclusion)))
        return self._statements[statement]

    def scope(self, binders: Iterable[Binder]) -> "KeyScope":
        """For the keys of plain terms, with free variables known by name."""
        assumptions = (binder.prop for binder in binders if isinstance(binder, Hypothesis))
        return KeyScope(self, laws(assumptions), {}, 0)

    def definition(self, definition: Defined) -> str:
        if definition.origin is Origin.LIBRARY:
            return definition.name
        if definition not in self._definitions:
            name = definition.name if definition.name in self.kept else ""
            body = "" if name and self.by_name else self.body(definition)
            self._definitions[definition] = _digest("definition", name, body)
        return self._definitions[definition]

    def body(self, definition: Defined) -> str:
        if definition not in self._bodies:
            self._bodies[definition] = self._body(definition)
        return self._bodies[definition]

    def _body(self, definition: Defined) -> str:
        """Definitions that call each other count together, each known to the rest by position."""
        if not definition.cycle:
            return self._equation(definition, {})
        equations = definition.cycle.equations
        places = {each.name + HYGIENE_MARK: f"@{at}" for at, each in enumerate(equations)}
        bodies = (self._equation(each, places) for each in equations)
        return _digest(places[definition.name + HYGIENE_MARK], *bodies)

    def _equation(self, definition: Defined, places: Mapping[str, str]) -> str:
        scope = self.scope(definition.binders if isinstance(definition, Definition) else ())
        scope.places = places
        inner = scope.under({var: str(n) for n, var in enumerate(definition.variables)})
        match definition:
            case Definition(name, body=Unread() as body, location=location):
                keys = [name, str(location), inner.key(body)]
            case Definition(body=body, is_inductive=is_inductive):
                keys = [inner.key(body.type), inner.key(plain(body)), str(is_inductive)]
            case TypeDefinition(carrier=carrier, invariant=invariant):
                keys = [inner.key(carrier), inner.key(plain(invariant)) if invariant else ""]
            case Inductive(constructors=constructors):
                keys = sorted(inner.constructor(each, len(constructors)) for each in constructors)
            case UnreadType(name, reason=reason):
                keys = [name, reason]
            case _:
                raise Unhandled(definition)
        variables = _digest(*map(inner.declared, definition.variables))
        return _digest(isinstance(definition, Inductive) * "inductive", variables, *keys)


@lru_cache(maxsize=16)
def shared_keys(kept: frozenset[str], *, by_name: bool = False) -> Keys:
    """One `Keys` for many theorems, which reach the same and possibly large definitions."""
    return Keys(kept, by_name=by_name)


class KeyScope:
    """The keys of terms under some binders. A bound variable has a label, its colour, for a
    name."""

    def __init__(
        self,
        keys: Keys,
        laws: frozenset[tuple[Type, Op]],
        colours: Mapping[Bound, str],
        depth: int,
    ) -> None:
        self.keys, self.laws, self.colours, self.depth = keys, laws, colours, depth
        self.places: Mapping[str, str] = {}  # the keys of the stand-ins of a recursion, by name
        self._known: dict[Node, str] = {}

    def under(self, colours: Mapping[Bound, str]) -> "KeyScope":
        own = {var: f"#{self.depth}.{colour}" for var, colour in colours.items()}
        inner = KeyScope(self.keys, self.laws, {**self.colours, **own}, self.depth + 1)
        inner.places = self.places
        return inner

    def key(self, node: Node) -> str:
        if node not in self._known:
            self._known[node] = self._key(node)
        return self._known[node]

    def declared(self, var: Bound) -> str:
        return _digest(self.key(var), self.key(var.type) if isinstance(var, Var) else "Type")

    def constructor(self, constructor: Constructor, count: int) -> str:
        """Fields go by position. Their names count where they can be projected."""
        fields = constructor.fields
        inner = self.under({field: str(at) for at, field in enumerate(fields)})
        claims = (part for h in constructor.conditions for part in build.operands(Op.AND, plain(h)))
        return _digest(
            constructor.name,
            _digest(*(field.name for field in fields if count == 1)),
            _digest(*map(inner.declared, fields)),
            *inner._unordered(claims),
        )

    def block(
        self, kind: Binding, variables: Sequence[Bound], conditions: list[Term], body: Term | None
    ) -> str:
        """The key of several quantifiers of one kind with their conditions, whatever their order.

        This is colour refinement, as for graphs. A variable's colour starts as its type, and is
        refined by how the variable is used, until no two share one. In `∀ a b, a < b → p a` and `∀
        b a, a < b → p a`, the left side of `<` gets the same colour, so the keys are equal.
        """
        conjuncts = [part for prop in conditions for part in build.operands(Op.AND, prop)]

        def whole(colours: Mapping[Bound, str]) -> str:
            inner = self.under(colours)
            return _digest(
                kind,
                _digest(*sorted(map(inner.declared, variables))),
                _digest(*sorted(set(map(inner.key, conjuncts)))),
                inner.key(body) if body else "",
            )

        colours = dict.fromkeys(variables, "")
        if len(variables) > 1:
            colours = dict(
                zip(variables, map(self.under(colours).declared, variables), strict=True)
            )
        while tied := _tied(colours):
            if len(variables) > MAX_REORDERED:
                return whole({var: str(index) for index, var in enumerate(variables)})
            # Recolour each tied variable by the hash of the whole with that one marked. If this
            # splits no tie, they are taken to be interchangeable, and one is picked.
            refined = {var: whole({**colours, var: "this"}) for var in tied}
            if len(set(refined.values())) == len({colours[var] for var in tied}):
                first = min(tied, key=refined.__getitem__)
                refined[first] = _digest(refined[first])
            colours |= {var: _digest(colours[var], role) for var, role in refined.items()}
        return whole(colours)

    def _key(self, node: Node) -> str:
        match node:
            case Var() | TypeVar() if node in self.colours:
                return self.colours[node]
            case Var(name, _, level):
                return _digest("variable", "" if level else name, str(level))
            case TypeVar(name) | Number(name):
                return _digest(type(node).__name__, name)
            case Lit(value, type_):
                return _digest(hex(value.numerator), hex(value.denominator), self.key(type_))
            case Str(text, type_):
                return _digest("string", ascii(text), self.key(type_))
            case Construct(name):
                return _digest("constructor", name, *map(self.key, parts(node)))
            case Project(field, subject):
                return _digest("field", field, self.key(subject))
            case Unread(reason, _, type_):
                return _digest("unread", ascii(reason), self.key(type_))
            case Prim(Op.MATCH, (subject, *rows), type_):
                keys = iter(map(self.key, rows))
                runs = (sorted(islice(keys, length)) for length in exclusive_runs(node))
                return _digest(Op.MATCH, self.key(subject), self.key(type_), *chain(*runs))
            case Bind(Binding.FORALL | Binding.EXISTS) | Prim(Op.IMPLIES) if (
                node.height <= MAX_REORDERED_HEIGHT
            ):
                return self._quantified(node)
            case Bind(kind, var, body, guard):
                inner = self.under({var: ""})
                return _digest(kind, inner.declared(var), inner.key(guard), inner.key(body))
            case Prim(op, args, type_):
                if op in _COMMUTING_OPS and self.has_laws(type_, op):
                    operands = build.operands(op, node) if node.size <= MAX_REGROUPED else args
                    return _digest(op, *self._unordered(operands))
                if op in _SYMMETRIC_OPS:
                    return _digest(op, *self._unordered(args))
                return _digest(op, *map(self.key, parts(node)))
            case Call():
                return self._call(node)
            case Named(definition, args):
                return _digest(self._head(definition), *map(self.key, args))
            case Apply() | Fin() | Fun() | Prod() | Proposition():
                return _digest(type(node).__name__, *map(self.key, parts(node)))
        raise Unhandled(node)

    def _head(self, definition: Defined) -> str:
        return self.places.get(definition.name) or self.keys.definition(definition)

    def _quantified(self, term: Term) -> str:
        variables, conditions = [], []
        kind = term.kind if isinstance(term, Bind) else Binding.FORALL
        while True:
            match term:
                case Bind(own, var, body) if own is kind:
                    variables.append(var)
                    term = body
                case Prim(Op.IMPLIES, (premise, body)) if kind is Binding.FORALL:
                    conditions.append(premise)
                    term = body
                case _:
                    break
        if kind is Binding.EXISTS:
            return self.block(kind, variables, [term], None)
        return self.block(kind, variables, conditions, term)

    def _call(self, call: Call) -> str:
        head = self._head(call.definition)
        if head in _COMMUTING_CONSTANTS:
            return _digest(head, *self._unordered(_nested(call, call.definition)))
        if listed := members(call):
            return _digest("literal", self.key(call.type), *self._unordered(listed))
        if head in _SYMMETRIC_CONSTANTS:
            return _digest(head, *self._unordered(call.args))
        return _digest(head, *map(self.key, call.args))

    def _unordered(self, nodes: Iterable[Node]) -> list[str]:
        return sorted(map(self.key, nodes))

    def has_laws(self, type_: Type, op: Op) -> bool:
        """Whether an operation commutes and associates or, for `≤`, is a preorder with its `<`."""
        match type_:
            case TypeVar():
                return (type_, op) in self.laws
            case Fun(_, codomain):
                return self.has_laws(codomain, op)
            case Prod(left, right):
                return self.has_laws(left, op) and self.has_laws(right, op)
            case Named(definition):
                has_carrier = isinstance(definition, TypeDefinition)
                return has_carrier and self.has_laws(build.carrier(type_), op)
            case Number():
                return type_ in NUMBERS
            case Proposition() | Fin():
                return True
        raise unhandled(type_)


def _nested(node: Node, definition: Definition) -> list[Node]:
    """The operands of a nest of one constant."""
    found, pending = [], [node]
    for each in pending:
        if isinstance(each, Call) and each.definition == definition:
            pending += (arg for arg in each.args if isinstance(arg, Term))
        else:
            found.append(each)
    return found


def _tied(colours: Mapping[Bound, str]) -> list[Bound]:
    counts = Counter(colours.values())
    return [var for var, colour in colours.items() if counts[colour] > 1]


def _digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(), digest_size=16).hexdigest()
