"""Translating a `do` block into a term.

`s; rest` becomes `s >>= fun _ => rest`. If `s` may assign a variable or jump (`return`, `break`,
`continue`), its result is a `Do.Exit` of the prelude. That says how `s` ended, and holds the
variables that it may have assigned:

    do (if c then n := n + 1 else return 0); rest

    (if c then pure (.next () (n + 1)) else pure (.leave 0))
      >>= fun | .next _ n => rest | .leave r => pure r

Lean passes `rest` into each branch instead. The monad laws make the two equal, and every monad that
we read is lawful. Lean lets nothing shadow a mutable variable, so an assignment can be a `let`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax import do_statements, tree
from checker.lean.syntax.do_statements import (
    Action,
    Assign,
    Block,
    Declare,
    For,
    Jump,
    Receive,
    Try,
    names,
)
from checker.lean.syntax.tree import Alternative, Binder, Hole, Let, Name, Operator, Syntax, call
from checker.logic.names import HYGIENE_MARK

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser

RESULT = f"ρ{HYGIENE_MARK}"  # the type that the innermost block returns
_EXITS = {"return": "Do.Exit.leave", "break": "Do.Exit.stop", "continue": "Do.Exit.skip"}
_VALUE, _STATE, _EXIT = (f"{name}{HYGIENE_MARK}do" for name in "asx")

# The variables that the enclosing `Do.Exit` holds. None where the result is a plain value.
_State = tuple[str, ...] | None


def term(parser: Parser) -> Syntax:
    """`do …`, or a `return`, `for`, `unless` or `try` that stands for a block of its own."""
    at = parser.token.start
    return Operator(at, "do", (_sequence(at, do_statements.statement(parser), None),))


@dataclass
class _Effects:
    """The jumps that may leave a statement, and the outer variables that it may assign."""

    jumps: set[str]
    assigned: tuple[str, ...]

    @classmethod
    def of(cls, statement: Syntax) -> _Effects:
        assigned: list[str] = []
        own: set[str] = set()
        jumps = set()
        for each, is_in_loop in _within(statement, False):
            if isinstance(each, Jump) and (each.keyword == "return" or not is_in_loop):
                jumps.add(each.keyword)
            elif isinstance(each, Assign):
                assigned += names(each.target)
            elif isinstance(each, Declare) and each.is_mutable:
                own.update(
                    names(each.binder.pattern) if each.binder.pattern else [each.binder.name]
                )
        return cls(jumps, tuple(name for name in dict.fromkeys(assigned) if name not in own))


def _within(statement: Syntax, is_in_loop: bool) -> Iterator[tuple[Syntax, bool]]:
    yield statement, is_in_loop
    inner: Sequence[Syntax] = ()
    match statement:
        case Block(_, inner):
            pass
        case Receive(statement=part) | For(body=part):
            inner = (part,)
        case tree.If(then=first, otherwise=second) | Try(body=first, handler=second):
            inner = first, second
        case tree.Match():
            inner = [row.body for row in statement.alternatives]
    for part in inner:
        yield from _within(part, is_in_loop or isinstance(statement, For))


def _sequence(
    at: int, remaining: Sequence[Syntax], state: _State, is_nested: bool = False
) -> Syntax:
    """The term for these statements. With a `state`, its result is a `Do.Exit` that holds those
    variables. `is_nested` says that more of an enclosing block follows."""
    if not remaining:
        return _pure(_tuple(at, ()) if state is None else _next(_tuple(at, ()), state))
    first, rest = remaining[0], remaining[1:]
    at = first.at
    if isinstance(first, Jump):
        return _jump(first, state)
    if not rest and isinstance(first, Block):
        return _sequence(at, first.statements, state, is_nested)
    if not rest and not isinstance(first, Declare | Assign | Receive | For):
        return _last(first, state)
    following = _sequence(at, rest, state, is_nested)
    if isinstance(first, For) and not first.items and "break" not in _Effects.of(first.body).jumps:
        following = tree.Match(at, (), ())  # it is never reached
    match first:
        case Assign(_, Name() as target, value):
            return Let(at, Binder(at, names(target)[0], _type_of(target)), value, following)
        case Assign(_, target, value):
            binder = Binder(at, _VALUE, _type_of(target), pattern=target)
            return _declared(Declare(at, binder, value), following, is_nested)
        case Declare():
            return _declared(first, following, is_nested)
        case Receive(_, name, type_, statement):
            whole = _then(statement, Binder(at, name, type_), following, state)
        case _:
            whole = _then(first, Binder(at, "_", tree.Constant(at, "Unit")), following, state, True)
    if is_nested or not _has_pattern(first):
        return whole
    return tree.Match(at, (_tuple(at, ()),), (Alternative((Hole(at),), whole),))


def _declared(statement: Declare, following: Syntax, is_nested: bool) -> Syntax:
    """`let binder := value; following`.

    A pattern makes a `match`, and at the end of a `match` Lean gives untyped numerals their default
    type. In a nested block, as in `let u ← do let (a, b) := p; pure a`, Lean's `match` extends over
    what follows the block too. So there ours is "internal" and defaults nothing, and `_sequence`
    puts a trivial `match` around the block and what follows it.
    """
    at, binder, value = statement.at, statement.binder, statement.value
    if not (binder.pattern and is_nested):
        return Let(at, binder, value, following)
    subject = tree.Ascription(at, value, binder.type) if binder.type else value
    return tree.Match(at, (subject,), (Alternative((binder.pattern,), following),), role="internal")


def _has_pattern(statement: Syntax) -> bool:
    match statement:
        case Declare(binder=binder):
            return bool(binder.pattern)
        case Assign(target=target):
            return not isinstance(target, Name)
        case Receive(statement=inner):
            return _has_pattern(inner)
    return isinstance(statement, Block) and any(map(_has_pattern, statement.statements))


def _last(statement: Syntax, state: _State) -> Syntax:
    """The last statement of a block, whose result is that of the block."""
    at = statement.at

    def branch(part: Syntax) -> Syntax:
        return _sequence(at, [part], state)

    match statement:
        case Action(_, action):
            return action if state is None else Operator(at, "do next", (action, _tuple(at, state)))
        case tree.If(then=then, otherwise=otherwise):
            return replace(statement, then=branch(then), otherwise=branch(otherwise))
        case tree.Match(alternatives=rows):
            done = tuple(replace(row, body=branch(row.body)) for row in rows)
            return replace(statement, alternatives=done, role="statement")
        case Try(_, body, binder, handler):
            return Operator(at, "do catch", (branch(body), _function(binder, branch(handler))))
    raise TypeError(f"{statement} is no statement")


def _then(
    statement: Syntax, result: Binder, following: Syntax, state: _State, is_unit: bool = False
) -> Syntax:
    """Runs the statement, binds its value to `result`, and goes on with `following`, unless the
    statement has jumped."""
    at, effects = statement.at, _Effects.of(statement)
    type_, held = result.type or Hole(at), effects.assigned
    is_loop = is_unit and isinstance(statement, For)
    if not (effects.jumps or held or is_loop):
        action = _sequence(at, [statement], None, is_nested=True)
        return _bind(type_, action, _function(replace(result, type=None), following))
    exit_ = call(at, "Do.Exit", type_, Name(at, RESULT), _type_of(_tuple(at, held)))
    value, variables = Name(at, _VALUE), Name(at, _STATE)
    following = following if is_unit else Let(at, Binder(at, result.name), value, following)
    rows = [Alternative((call(at, "Do.Exit.next", value, variables),), _restored(held, following))]
    for keyword in sorted(effects.jumps):
        jump = _jump(Jump(at, keyword, value), state)
        part, body = (value, jump) if keyword == "return" else (variables, _restored(held, jump))
        rows.append(Alternative((call(at, _EXITS[keyword], part),), body))
    if isinstance(statement, For) and is_loop:
        action = _loop(statement, held)
    else:
        action = _sequence(at, [statement], held, is_nested=True)
    cases = tree.Match(at, (Name(at, _EXIT),), tuple(rows), role="internal")
    return _bind(exit_, action, _function(Binder(at, _EXIT), cases))


def _loop(loop: For, held: tuple[str, ...]) -> Syntax:
    at = loop.at
    body = _restored(held, _sequence(at, loop.body.statements, held))
    step = _function(loop.binder, _function(Binder(at, _STATE), body))
    if not loop.items:
        return Operator(at, "do repeat", (_tuple(at, held), step))
    return Operator(at, "do for", (loop.items, _tuple(at, held), step))


def _jump(jump: Jump, state: _State) -> Syntax:
    at, keyword = jump.at, jump.keyword
    if state is not None:
        part = jump.value if keyword == "return" else _tuple(at, state)
        return _pure(call(at, _EXITS[keyword], part))
    if keyword != "return":
        raise Unreadable("syntax", f"`{keyword}` is outside a loop", at)
    return _pure(jump.value)


def _restored(held: tuple[str, ...], body: Syntax) -> Syntax:
    """The body, under a `let` for each variable that takes its value from the state tuple."""
    at = body.at
    parts: list[Syntax] = [Name(at, _STATE)]
    for _ in held[1:]:
        parts[-1:] = tree.Field(at, parts[-1], "1"), tree.Field(at, parts[-1], "2")
    for name, part in zip(held, parts, strict=False):
        body = Let(at, Binder(at, name), part, body)
    return body


def _tuple(at: int, held: tuple[str, ...]) -> Syntax:
    items = tuple(Name(at, name) for name in held)
    return items[0] if len(items) == 1 else tree.Sequence(at, "(", items)


def _next(value: Syntax, state: tuple[str, ...]) -> Syntax:
    return call(value.at, "Do.Exit.next", value, _tuple(value.at, state))


def _pure(value: Syntax) -> Syntax:
    return Operator(value.at, "pure", (value,))


def _bind(type_: Syntax, action: Syntax, function: Syntax) -> Syntax:
    return Operator(action.at, "do bind", (type_, action, function))


def _function(binder: Binder, body: Syntax) -> Syntax:
    return tree.Binding(binder.at, "fun", binder, body)


def _type_of(term: Syntax) -> Syntax:
    return Operator(term.at, "type_of%", (term,))
