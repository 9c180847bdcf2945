"""Patterns, read as Lean reads them: find the variables, and elaborate the rest as a term.

A pattern `p` fits a value where the two are equal for some values of its variables. So any
rewriting that keeps its value keeps its meaning, and `Nat.succ n` or a `@[match_pattern]` is
unfolded until it is one of the core's patterns.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.identity import IdentityDict
from checker.lean.elaborate.values import Local, Meaning, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project import prelude
from checker.lean.project.names import Global
from checker.lean.syntax import tree
from checker.library import CONSTANTS
from checker.logic import build, data
from checker.logic.binding import fresh, substitute
from checker.logic.definitions import Inductive, Origin
from checker.logic.terms import TRUE, Bind, Call, Construct, Lit, Op, Prim, Project, Term, Var
from checker.logic.types import INT, NAT, Named, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_BUILT_IN = frozenset({"Nat.zero", "Unit.unit", "PUnit.unit", "Bool.true", "Bool.false"})
_ONE_WAY_TO_PROVE = ("intro", "refl", "mk")


def variable(e: Elaborator, at: int, var: Var) -> Value:
    """A fresh variable, whose type may still have to be found."""
    return Value(at, var.type, lambda: Var(var.name, e.unifier.finished(var.type, at), var.level))


class Patterns:
    """The patterns of one alternative, and the variables that they bind."""

    def __init__(self, e: Elaborator) -> None:
        self.e = e
        self._names: dict[str, Local] = {}
        self._variables: list[Value] = []
        self._marked = IdentityDict[tree.Syntax]()

    def add(self, syntax: tree.Syntax, type_: Type) -> Value:
        """Elaborates a pattern at this type. A `_` or an implicit field that unification leaves
        open becomes a variable too."""
        e, unifier = self.e, self.e.unifier
        if not isinstance(tree.bare(syntax), tree.Name):
            self._check_no_class(syntax.at, type_)
        first = len(unifier.terms)
        with e.settled():
            value = e.check(self._mark(syntax), type_)
        for hole in unifier.terms[first:]:
            if hole.name not in unifier.assigned and unifier.resolve(hole) not in self._free(type_):
                self._check_no_class(syntax.at, hole.type)
                var = fresh("_", hole.type)
                unifier.unify(hole, var)
                self._variables.append(variable(e, syntax.at, var))
        return value

    def add_wildcard(self, subject: Value) -> Value:
        self._variables.append(variable(self.e, subject.at, fresh("_", subject.type)))
        return self._variables[-1]

    def add_alias(self, syntax: tree.Syntax, subject: Value) -> bool:
        """If the pattern is a bare variable, binds it as another name for the subject."""
        if not (isinstance(syntax, tree.Name) and self.is_variable(syntax)) or syntax.text == "rfl":
            return False
        self._mark(syntax)
        self._names[tree.marked(syntax.text, syntax.origin)].meaning = subject
        return True

    def add_proof(self, syntax: tree.Syntax) -> None:
        """A pattern for a proof, which always fits. One that could test something, such as
        `isTrue h`, is refused."""
        for part in tree.descendants(syntax):
            head = part.function if isinstance(part, tree.Apply) else None
            name = head.text if isinstance(head, tree.Name) else getattr(head, "name", "")
            if head and name.rpartition(".")[2] not in _ONE_WAY_TO_PROVE:
                raise unsupported(part.at)
        self._mark(syntax)

    def bind(self) -> None:
        """Brings the variables into scope. One that was never elaborated stands for a proof."""
        for name, local in self._names.items():
            if local.meaning is None:
                local.proves = Value.of(local.at, TRUE)
            elif isinstance(local.meaning, Value):
                self._check_known(name, local.meaning)
            self.e.bind(name, local)

    def variables(self) -> set[Term]:
        known = (each for each in self._variables if self.e.unifier.is_complete(each.type))
        return {each.build() for each in known}

    def _free(self, type_: Type) -> frozenset[object]:
        return self.e.unifier.resolve(type_).free

    def _check_no_class(self, at: int, type_: Type) -> None:
        """Refuses a pattern for a value of a class. In Lean a `_` there becomes a local instance,
        and a value that is taken apart may cease to be one."""
        entry = self.e.constants.entry(self.e.unifier.head(type_))
        if entry and entry.keyword.startswith("class"):
            raise Doubt("pattern of a class", "this pattern changes the local instances", at)

    def _check_known(self, name: str, value: Value) -> None:
        """Refuses a variable named like a constructor of its own library type. Lean exports some
        constructors, such as `none`, and we may not know of them all."""
        type_ = self.e.unifier.head(value.type)
        if isinstance(type_, Named) and isinstance(definition := type_.definition, Inductive):
            is_constant = name in definition.tags and not definition.constructor(name).binders
            if is_constant and definition.origin is Origin.LIBRARY:
                raise Doubt("pattern", f"`{name}` may be a constructor or a variable", value.at)

    def _mark(self, syntax: tree.Syntax) -> tree.Syntax:
        """The pattern with each variable replaced by an `Embedded`. It is memoised, since the
        meanings of an overloaded notation share their operands."""
        if syntax not in self._marked:
            self._marked[syntax] = self._rewritten(syntax)
        return self._marked[syntax]

    def _each(self, items: Sequence[tree.Syntax]) -> tuple[tree.Syntax, ...]:
        return tuple(map(self._mark, items))

    def _rewritten(self, syntax: tree.Syntax) -> tree.Syntax:
        match syntax:
            case tree.Name():
                return self._named(syntax, None) if self.is_variable(syntax) else syntax
            case tree.NamedPattern():
                return self._named(syntax.name, self._mark(syntax.pattern))
            case tree.Apply():
                named = tuple((name, self._mark(each)) for name, each in syntax.named)
                return replace(syntax, arguments=self._each(syntax.arguments), named=named)
            case tree.Operator():
                return replace(syntax, operands=self._each(syntax.operands))
            case tree.Choice():
                return replace(syntax, meanings=self._each(syntax.meanings))
            case tree.Parentheses() | tree.Ascription():
                return replace(syntax, inner=self._mark(syntax.inner))
            case tree.Sequence(at, "{", items):
                return self._record(at, [(getattr(each, "text", ".."), each) for each in items])
            case tree.Sequence():
                return replace(syntax, items=self._each(syntax.items))
            case tree.Record() if not syntax.source:
                return self._record(syntax.at, syntax.fields)
            case tree.Explicit():
                return syntax
        if tree.free_names(syntax):
            raise unsupported(syntax.at)
        return syntax

    def is_variable(self, name: tree.Name) -> bool:
        """Whether a name in a pattern is a variable, and not a constructor. A local hides one."""
        if "." in name.text:
            return False
        header = self.e.header
        return header.is_local(name) or not any(map(self._is_pattern, header.resolve(name)[0]))

    def _is_pattern(self, found: Global) -> bool:
        name, entry = found.name, found.entry or prelude.entry(found.name)
        if not entry:
            known = CONSTANTS.get(name)
            return name in _BUILT_IN or bool(known and library.is_constructor(known.definition))
        if name != entry.name:
            return entry.keyword.endswith("inductive") or name.endswith(".mk")
        return bool(self.e.environment.attribute(entry, "match_pattern"))

    def _named(self, name: tree.Name, pattern: tree.Syntax | None) -> tree.Syntax:
        """A variable, or `x@p`. There `x` stands for the term `p`, which works because every
        wildcard in `p` is a variable too."""
        e, at, bound = self.e, name.at, tree.marked(name.text, name.origin)
        if bound == "rfl":
            return tree.Hole(at)
        if bound in self._names:
            raise Unreadable("pattern", f"`{name.text}` occurs twice in a pattern", at)
        local = self._names[bound] = Local(bound, at)
        var = fresh(name.text, e.unifier.new_type())

        def elaborate(expected: Type | None) -> Meaning:
            if pattern:
                local.meaning = e.value(pattern, expected)
                return local.meaning
            if expected:
                e.unifier.unify(var.type, expected)
            local.meaning = variable(e, at, var)
            self._variables.append(local.meaning)
            return local.meaning

        return tree.Embedded(at, elaborate)

    def _record(self, at: int, written: Sequence[tuple[str, tree.Syntax]]) -> tree.Syntax:
        """With `..`, each field that is left out is a wildcard, whatever its default."""
        e = self.e
        given = {name: self._mark(each) for name, each in written if name != ".."}
        if len(given) == len(written):
            return tree.Record(at, tuple(given.items()))

        def elaborate(expected: Type | None) -> Meaning:
            names = _fields(e, at, e.value_type(expected))
            if not given.keys() <= set(names):
                raise unsupported(at)
            fields = tuple((name, given.get(name, tree.Hole(at))) for name in names)
            return e.meaning(tree.Record(at, fields), expected)

        return tree.Embedded(at, elaborate)


def _fields(e: Elaborator, at: int, type_: Type) -> Sequence[str]:
    type_ = e.unifier.head(type_)
    if structure := e.constants.structure(type_):
        return structure.leaves
    if library.namespace(type_) not in library.FIELDS:
        raise unsupported(at)
    return library.FIELDS[library.namespace(type_)]


def unsupported(at: int) -> Unreadable:
    return Unreadable("pattern", "this pattern is not supported", at)


class CorePattern:
    """A term as one of the core's patterns, with its variables in order.

    The core has no pattern for the constructors of ℤ. Each becomes a variable `z` and a `view`,
    which is a further term to match: `z = Int.ofNat p` where `(z + 1).toNat` fits `p + 1`, and
    `z = Int.negSucc p` where `(-z).toNat` does.
    """

    def __init__(self, at: int, term: Term, variables: Set[Term]) -> None:
        self._at, self._all = at, variables
        self.variables: list[Var] = []
        self.views: list[tuple[Term, Term]] = []
        self.term = self._convert(term)

    def _convert(self, term: Term) -> Term:
        if self._all.isdisjoint(term.free):
            return term
        match term:
            case Var() if term in self._all and term not in self.variables:
                self.variables.append(term)
                return term
            case Construct():
                return Construct(term.constructor, tuple(map(self._convert, term.args)), term.type)
            case Prim(Op.PAIR | Op.FIN_MK | Op.WRAP):
                return Prim(term.op, tuple(map(self._convert, term.args)), term.type)
            case Prim(Op.ADD, (rest, Lit() as step)) if term.type == NAT:
                return build.prim(Op.ADD, self._convert(rest), step)
            case Prim(Op.CAST, (inner,)) if (inner.type, term.type) == (NAT, INT):
                return self._view(inner, False)
            case Call(definition, (Term() as inner,)) if definition.name == "Int.negSucc":
                return self._view(inner, True)
        head, arguments = build.spine(term)
        if isinstance(head, Call) and not head.definition.cycle:
            body = substitute(head.definition.body, head.definition.at(head.args))
            if not self._all.isdisjoint(body.free) or arguments:
                return self._convert(build.apply(body, *arguments))
        elif isinstance(head, Bind) and arguments:
            body = substitute(head.body, {head.var: arguments[0]})
            return self._convert(build.apply(body, *arguments[1:]))
        raise unsupported(self._at)

    def _view(self, pattern: Term, is_negative: bool) -> Term:
        self.variables.append(whole := fresh("z", INT))
        seen = build.prim(Op.NEG, whole) if is_negative else build.prim(Op.ADD, whole, Lit(1, INT))
        self.views.append((build.prim(Op.CLAMP, seen), build.prim(Op.ADD, pattern, Lit(1, NAT))))
        return whole


def as_tuple(terms: Sequence[Term]) -> Term:
    """Several subjects or patterns as one, in nested pairs. For none at all it is a dummy."""
    if not terms:
        return Lit(0, NAT)
    return reduce(lambda rest, first: build.prim(Op.PAIR, first, rest), reversed(terms))


def components(pattern: Term, subject: Term) -> dict[Term, Term] | None:
    """What each variable stands for, in a pattern that fits every value, such as `(a, ⟨b, h⟩)`."""
    parts: Sequence[Term]
    match pattern:
        case Var():
            return {pattern: subject}
        case Prim(Op.PAIR) if isinstance(subject, Prim) and subject.op is Op.PAIR:
            parts = subject.args
        case Prim(Op.PAIR):
            parts = [build.prim(Op.FST, subject), build.prim(Op.SND, subject)]
        case Prim(Op.WRAP):
            parts = [build.prim(Op.UNWRAP, subject)]
        case Prim(Op.FIN_MK):
            parts = [build.cast(subject, NAT)]
        case Construct():
            definition = data.inductive(pattern.type)[0]
            if len(definition.constructors) > 1 or definition.cycle:  # a match shows the descent
                return None
            parts = [data.project(subject, each.name) for each in definition.constructors[0].fields]
        case _:
            return None
    found: dict[Term, Term] = {}
    for inner, part in zip(pattern.args, parts, strict=True):
        if (values := components(inner, part)) is None:
            return None
        found |= values
    return found


def is_small(term: Term) -> bool:
    """Whether it costs nothing to repeat: a variable, a constant or a part of one."""
    match term:
        case Project(_, inner) | Prim(Op.FST | Op.SND | Op.UNWRAP | Op.CAST, (inner,)):
            return is_small(inner)
        case Construct(_, args) | Call(_, args) | Prim(Op.PAIR, args):
            terms = [each for each in args if isinstance(each, Term)]
            return all(map(is_small, terms)) if isinstance(term, Prim) else not terms
    return isinstance(term, Var | Lit)
