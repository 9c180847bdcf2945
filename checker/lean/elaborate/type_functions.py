"""Definitions of types that take arguments after the colon, or go by cases, or have no body.

`def Ty.denote : Ty → Type | .nat => ℕ | .fn a b => a.denote → b.denote` is read anew at each
argument that is written out, so that `(Ty.fn .nat .nat).denote` is another name for `ℕ → ℕ`. At a
variable it is refused: no type of ours depends on a value in that way.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import definitions, library
from checker.lean.elaborate.patterns import CorePattern, Patterns
from checker.lean.elaborate.telescopes import take_mentioned, variables
from checker.lean.elaborate.unread import classes, explained
from checker.lean.elaborate.values import SORT, Alias, Constant, Local, Value
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree
from checker.logic.binding import substitute, unfolded
from checker.logic.definitions import Origin, UnreadType
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Construct, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants
    from checker.lean.elaborate.elaborator import Elaborator

_SORT = re.compile(r"Type|Sort")


def read(constants: Constants, entry: Entry) -> Constant | None:
    """The constant for such a definition. None for any other, a plain alias included."""
    if entry.keyword not in ("def", "abbrev", "opaque", "axiom") or not _SORT.search(entry.text):
        return None
    parser = constants.environments.at(entry).parser()
    signature = declarations.complete_signature(parser)
    whole = signature.uncurried(arrows=True)
    if not _is_sort(whole.type):
        return None
    if entry.keyword in ("opaque", "axiom"):
        hidden = declarations.definition_body(parser) if parser.token.text == ":=" else None
        reason = f"`{entry.name}` is an `{entry.keyword}`, with no definition ({entry.place()})"
        return _unknown(constants.elaborator(entry), whole, hidden, reason, entry.keyword)
    body = declarations.definition_body(parser)
    if whole.binders == signature.binders and not isinstance(tree.bare(body), tree.Match | tree.If):
        return None
    return _TypeFunction(constants, entry, signature, body).constant


def unread(constants: Constants, entry: Entry, error: Unreadable) -> Constant:
    """For a definition whose reading failed with `error`: another reading as a function of types,
    or else a type of which nothing is known. It raises `error` unless it plainly defines a type."""
    if entry.keyword not in ("def", "abbrev") or constants.origin is Origin.LIBRARY:
        raise error
    try:
        e = constants.elaborator(entry)
        parser = e.environment.parser()
        signature = declarations.complete_signature(parser)
        body, stated = declarations.definition_body(parser), signature.type
        if not stated and error.blocker == "partial application":
            return _awaiting_a_type(constants, entry, signature, body)
        is_function = bool(declarations.Signature((), body).uncurried(arrows=True).binders)
        if not (_is_sort(stated) if stated else is_function and error.blocker == "dependent type"):
            raise error
        if error.blocker == "dependent type" and not all(
            _is_sort(b.type) for b in signature.binders
        ):
            return _TypeFunction(constants, entry, signature, body).constant
        return _unknown(e, signature, body, explained(e, entry.name, error), error.blocker)
    except Unreadable as other:
        raise error from other


def _awaiting_a_type(
    constants: Constants, entry: Entry, signature: declarations.Signature, body: tree.Syntax
) -> Constant:
    """Reads `abbrev Result := Except String` as a function `Type → Type`."""
    sort = tree.Sort(body.at)
    whole = declarations.Signature(signature.binders, tree.Operator(body.at, "→", (sort, sort)))
    constant = _TypeFunction(constants, entry, whole, body).constant
    constant.make(variables(constant.parameters))
    return constant


def _is_sort(syntax: tree.Syntax | None) -> bool:
    return bool(syntax and isinstance(tree.bare(syntax), tree.Sort))


def _unknown(
    e: Elaborator,
    signature: declarations.Signature,
    body: tree.Syntax | None,
    reason: str,
    blocker: str,
) -> Constant:
    entry = e.environment.entry
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
    if body:
        take_mentioned(e, body)
    parameters, name = definitions.parameters(e), e.constants.distinct_name(entry.name)
    if classes(e):  # at two instances it would count as one type
        raise Doubt(blocker, reason)
    about = e.constants.origin, entry.command.docstring, definitions.location(e)
    made = UnreadType(name, variables(parameters), reason, blocker, *about)
    e.constants.entries[made] = entry
    return Constant(entry.name, parameters, SORT, lambda args: library.instantiate(made, args))


class _TypeFunction:
    def __init__(
        self,
        constants: Constants,
        entry: Entry,
        signature: declarations.Signature,
        body: tree.Syntax,
    ) -> None:
        self._constants, self._entry = constants, entry
        self._signature, self._body = signature, body
        self._aliases: dict[tuple[Term | None, ...], Alias] = {}
        e, _ = self._start()
        if e.environment.reducibility(entry) == "irreducible":
            raise Doubt("irreducible type", "Lean does not see through an irreducible type")
        self.constant = Constant(entry.name, definitions.parameters(e), SORT, self._make)

    def _start(self) -> tuple[Elaborator, list[Local]]:
        """With its parameters declared, and those of them that come after the colon."""
        e = self._constants.elaborator(self._entry)
        later = declarations.Signature((), self._signature.type).uncurried(arrows=True)
        with e.settled():
            for binder in self._signature.binders:
                e.header.declare(binder)
            with e.scope():
                arguments = [e.header.declare(binder) for binder in later.binders]
        e.header.is_open = False
        take_mentioned(e, self._body)
        return e, arguments

    def _make(self, args: Sequence[Node]) -> Type:
        key = tuple(each if isinstance(each, Term) and not each.free else None for each in args)
        if key not in self._aliases:
            self._aliases[key] = alias = self._read(key)
            self._constants.entries[alias] = self._entry
        return library.instantiate(self._aliases[key], args)

    def _read(self, known: Sequence[Term | None]) -> Alias:
        e, arguments = self._start()
        over, count = variables(self.constant.parameters), len(e.header.locals())
        values = {var: value for var, value in zip(over, known, strict=True) if value}
        fixed = variables(self.constant.parameters[: count - len(e.header.own)])
        own = self.constant.parameters[count - len(e.header.own) :]
        e.header.defining[self._entry] = replace(
            self.constant, parameters=own, make=lambda args: self._make([*fixed, *args])
        )
        for local in e.header.locals():
            if isinstance(value := local.meaning, Value):
                term = substitute(value.build(), values)
                local.meaning = Value.of(local.at, term, substitute(value.type, values))
        try:
            with e.settled():
                type_ = _type(e, self._body, arguments)
            e.unifier.finished(type_, self._body.at)
            e.reliance.check_noted()
        except Unreadable as error:
            error.place = error.place or self._entry.place(error.at)
            raise
        return Alias(self._entry.name, over, e.unifier.resolve(type_))


def _type(e: Elaborator, body: tree.Syntax, arguments: list[Local]) -> Type:
    """The body at the arguments, with each case chosen."""
    at, names = body.at, [f"{number}{HYGIENE_MARK}" for number in range(len(arguments))]
    for name, argument in zip(names, arguments, strict=True):
        e.bind(name, argument)
    given = tuple(tree.Name(at, name) for name in names)
    if not all(each.explicit for each in arguments):
        raise Unreadable("dependent type", "a function of types has an implicit argument", at)
    match tree.bare(body):
        case tree.Binding(_, "fun", binder, inner) if arguments and not binder.pattern:
            e.bind(binder.name, arguments[0])
            return _type(e, inner, arguments[1:])
        case tree.Match(_, subjects, rows) if rows:
            count = 0 if subjects else len(rows[0].patterns)
            row = _chosen(e, at, subjects or given[:count], rows)
            return _type(e, row.body, arguments[count:])
        case tree.If(_, condition, then, otherwise):
            return _type(e, then if _holds(e, condition) else otherwise, arguments)
        case tree.Apply() as partly:
            return e.type(replace(partly, arguments=(*partly.arguments, *given)))
    return e.type(tree.Apply(at, body, given) if given else body)


def _chosen(
    e: Elaborator, at: int, subjects: Sequence[tree.Syntax], rows: Sequence[tree.Alternative]
) -> tree.Alternative:
    """The first row that fits, with its names bound."""
    with e.settled():
        values = [e.value(each) for each in subjects]
    for row in (row for row in rows if len(row.patterns) == len(values)):
        patterns, found = Patterns(e), dict[Node, Term]()
        read = [patterns.add(p, value.type) for p, value in zip(row.patterns, values, strict=True)]
        core = [CorePattern(at, each.build(), patterns.variables()) for each in read]
        if any(each.views for each in core):
            break
        if all(_fits(p.term, v.build(), found) for p, v in zip(core, values, strict=True)):
            outer = set(map(id, e.locals.values()))
            patterns.bind()
            for local in e.locals.values():
                if id(local) not in outer and isinstance(bound := local.meaning, Value):
                    local.meaning = Value.of(at, substitute(bound.build(), found), bound.type)
            return row
    raise _stuck()


def _holds(e: Elaborator, condition: tree.Syntax) -> bool:
    with e.settled():
        value = e.proposition(condition)
    match value.build():
        case Prim(Op.EQ, (left, right)) if not right.free:
            return _fits(right, left, {})
    raise _stuck()


def _fits(pattern: Term, term: Term, found: dict[Node, Term]) -> bool:
    """Whether the term matches the pattern, whose variables go into `found`. It raises if the term
    is not made of constructors as deep as the pattern looks."""
    if isinstance(pattern, Var):
        found[pattern] = term
        return True
    match unfolded(pattern), unfolded(term):
        case Construct() as left, Construct() as right:
            pairs = zip(left.args, right.args, strict=False)
            return left.constructor == right.constructor and all(_fits(*p, found) for p in pairs)
        case Prim(Op.PAIR | Op.WRAP as op, parts), Prim(other, given) if op is other:
            return all(_fits(*pair, found) for pair in zip(parts, given, strict=True))
        case Prim(Op.ADD, (rest, Lit(step))), Lit(total) if term.type == NAT:
            return total >= step and _fits(rest, Lit(total - step, NAT), found)
        case Lit(first), Lit(second) if term.type == NAT:
            return first == second
        case left, right if {left, right} <= {TRUE, FALSE}:
            return left == right
    raise _stuck()


def _stuck() -> Unreadable:
    return Unreadable("dependent type", "a type is computed from a value that is not written out")
