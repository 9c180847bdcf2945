"""The statements of a `do` block, parsed by Lean's rules of indentation."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax import forms, lets, tree
from checker.lean.syntax.binders import proof_names
from checker.lean.syntax.notation import MAX, RANGES
from checker.lean.syntax.tokens import words
from checker.lean.syntax.tree import Alternative, Binder, Hole, Name, Operator, Syntax, call
from checker.logic.names import HYGIENE_MARK

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser

ARROWS = ("←", "<-")
_ENDS = words("else | catch finally , then with where termination_by decreasing_by deriving until")
_REFUSED = words("open assert! debug_assert! dbg_trace")


@dataclass(slots=True)
class Action(Syntax):
    term: Syntax


@dataclass(slots=True)
class Block(Syntax):
    """Its statements are of the classes here, or an `If` or a `Match` whose branches are blocks."""

    statements: tuple[Syntax, ...]


@dataclass(slots=True)
class Declare(Syntax):
    """`let binder := value`."""

    binder: Binder
    value: Syntax
    is_mutable: bool = False


@dataclass(slots=True)
class Receive(Syntax):
    """`let name : type ← statement`."""

    name: str
    type: Syntax
    statement: Syntax


@dataclass(slots=True)
class Assign(Syntax):
    target: Syntax
    value: Syntax


@dataclass(slots=True)
class Jump(Syntax):
    keyword: str  # `return`, `break` or `continue`
    value: Syntax


@dataclass(slots=True)
class For(Syntax):
    binder: Binder
    items: Syntax | None  # None for `repeat`, which goes on until a jump
    body: Block


@dataclass(slots=True)
class Try(Syntax):
    body: Syntax
    binder: Binder
    handler: Block


def block(parser: Parser) -> Block:
    at = parser.token.start
    is_braced = parser.accept("{")
    with parser.indented(-1 if is_braced else parser.column):
        found = statement(parser)
        while _has_next_statement(parser, parser.accept(";")):
            found += statement(parser)
    if is_braced:
        parser.expect("}")
    return Block(at, tuple(found))


def _has_next_statement(parser: Parser, is_separated: bool) -> bool:
    token = parser.token
    is_end = token.kind == "end" or token.nesting < 0 or token.text in _ENDS
    is_new = is_separated or parser.starts_line or token.text in (*_KEYWORDS, "let")
    return is_new and not is_end and parser.column >= parser.margin


def statement(parser: Parser) -> list[Syntax]:
    """Parses one statement, which may become several: each `(← action)` in it is lifted out into a
    `Receive` that comes before it."""
    parser.descend()
    with _own_actions(parser) as actions:
        found = _statement(parser)
    parser.depth -= 1
    return [*actions.values(), *found]


def nested_action(parser: Parser) -> Syntax:
    if parser.actions is None:
        raise parser.unexpected()
    at = parser.advance().start
    parser.actions[at] = received = Receive(at, _hidden(at), Hole(at), _operand(parser))
    return Name(at, received.name)


def _hidden(at: int) -> str:
    return f"x{HYGIENE_MARK}{at}"


def _operand(parser: Parser) -> Syntax:
    """The statement after an arrow."""
    at = parser.token.start
    if parser.token.text == "if":
        return _if(parser, is_operand=True)
    first, *rest = statement(parser)
    return Block(at, (first, *rest)) if rest else first


def _statement(parser: Parser) -> list[Syntax]:
    _, text, at, _ = parser.token
    if text in _REFUSED:
        raise Unreadable(text, f"`{text}` is not supported in `do`", at)
    if text in ("let", "have"):
        return _let(parser)
    if text in _KEYWORDS:
        if text != "do":
            parser.check_unclaimed(text)
        return [_KEYWORDS[text](parser)]
    term = parser.term()
    if parser.accept(":="):
        return [Assign(at, term, parser.term())]
    if parser.accept(*ARROWS):
        name, type_ = _hidden(at), Operator(at, "type_of%", (term,))
        return [Receive(at, name, type_, _operand(parser)), Assign(at, term, Name(at, name))]
    return [Action(at, term)]


def _let(parser: Parser) -> list[Syntax]:
    column, at = parser.column, parser.advance().start
    is_mutable, found = parser.accept("mut"), list[Syntax]()
    start, parameters = parser.index, tuple[Binder, ...]()
    if parser.find_ahead((":=", "|", *ARROWS)).text in ARROWS:
        pattern = parser.term()
        type_ = parser.term() if parser.accept(":") else Hole(at)
        parser.expect(*ARROWS)
        name = tree.marked(pattern.text, pattern.origin) if isinstance(pattern, Name) else ""
        binder = Binder(at, name) if name else Binder(at, _hidden(at), pattern=pattern)
        with parser.indented(column):
            found.append(Receive(at, _hidden(at), type_, _operand(parser)))
        value: Syntax = Name(at, _hidden(at))
    else:
        binder, parameters, value = lets.declaration(parser, at)
    if parser.token.text != "|" or parser.column < column:
        return [*found, Declare(at, binder, tree.bind("fun", parameters, value), is_mutable)]
    bar = parser.index
    parser.move_to(start)
    pattern = parser.term()  # only the bar shows that `let some x := e` defines no function
    parser.move_to(bar + 1)
    otherwise = Alternative((Hole(at),), block(parser))
    rest: list[Syntax] = []
    if is_mutable:
        rest += (Declare(at, Binder(at, each), Name(at, each), True) for each in names(pattern))
    with parser.indented(column):
        if _has_next_statement(parser, is_separated=False):
            rest += block(parser).statements
    rows = Alternative((pattern,), Block(at, tuple(rest))), otherwise
    return [*found, tree.Match(at, (value,), rows)]


def names(pattern: Syntax) -> list[str]:
    """The variables of a pattern, if it has no constructor without arguments."""
    match tree.bare(pattern):
        case Name(_, text, origin):
            return [tree.marked(text, origin)]
        case tree.Sequence(_, _, items) | tree.Apply(_, _, items, ()):
            return [name for item in items for name in names(item)]
        case Hole():
            return []
    raise Unreadable("pattern", "this pattern is not supported for mutable variables", pattern.at)


def _if(parser: Parser, is_operand: bool = False) -> Syntax:
    """An `else` belongs to this `if` unless it is left of the enclosing block. The column of the
    `if` itself does not matter."""
    at = parser.advance().start
    branching = _condition(parser, at)
    parser.expect("then")
    then, otherwise = block(parser), Block(at, ())
    if parser.token.text == "else" and parser.column >= parser.margin:
        parser.advance()
        is_chained = parser.token.text == "if" and not parser.starts_line
        otherwise = _else_if(parser, is_operand) if is_chained else block(parser)
    return branching(then, otherwise)


def _condition(parser: Parser, at: int) -> Callable[[Block, Block], Syntax]:
    """Parses `c`, `h : c` or `let p := e`. Gives a function from the branches to the statement."""
    pattern = parser.term() if parser.accept("let") else None
    proofs = [] if pattern else proof_names(parser)
    if pattern and parser.token.text not in ARROWS:
        parser.expect(":=")
    condition = parser.term()

    def branching(then: Block, otherwise: Block) -> Syntax:
        if not pattern:
            return tree.If(at, condition, then, otherwise, *proofs)
        rows = Alternative((pattern,), then), Alternative((Hole(at),), otherwise)
        return tree.Match(at, (condition,), rows)

    return branching


@contextmanager
def _own_actions(parser: Parser, is_allowed: bool = True) -> Iterator[dict[int, Syntax]]:
    """Collects the `(← action)`s that are parsed inside, apart from the enclosing statement's."""
    outer, actions = parser.actions, dict[int, Syntax]()
    parser.actions = actions if is_allowed else None
    try:
        yield actions
    finally:
        parser.actions = outer


def _else_if(parser: Parser, is_operand: bool) -> Block:
    """The `(← action)`s in the condition of an `else if` run only if it is reached. But in
    `let x ← if …` Lean lifts them out of the whole statement, so there they are refused."""
    at = parser.token.start
    with _own_actions(parser, not is_operand) as actions:
        chained = _if(parser, is_operand)
    return Block(at, (*actions.values(), chained))


def _unless(parser: Parser) -> Syntax:
    at = parser.advance().start
    with _before_do(parser):
        condition = parser.term()
    return tree.If(at, condition, Block(at, ()), block(parser))


@contextmanager
def _before_do(parser: Parser) -> Iterator[None]:
    """For what comes before the `do` of a `for`, `while` or `unless`. It keeps the parser from
    taking `xs do …` for an application, and then consumes the `do`."""
    outer, parser.closing_do = parser.closing_do, parser.find_ahead(("do",)).start
    try:
        yield
    finally:
        parser.closing_do = outer
    parser.expect("do")


def _match(parser: Parser) -> Syntax:
    at = parser.advance().start
    subjects, proofs = forms.match_subjects(parser)
    rows = forms.alternatives(parser, lambda: _with_proofs(proofs, block(parser)))
    return tree.Match(at, subjects, rows)


def _with_proofs(proofs: list[str], body: Block) -> Block:
    at = body.at
    known = (Declare(at, Binder(at, each, tree.Constant(at, "True")), Hole(at)) for each in proofs)
    return replace(body, statements=(*known, *body.statements))


def _for(parser: Parser) -> Syntax:
    """A loop over several collections ends with the shortest, as one over their `zip` does."""
    at = parser.advance().start
    patterns: list[Syntax] = []
    collections = []
    with _before_do(parser):
        proofs = proof_names(parser)
        while not patterns or parser.accept(","):
            patterns.append(parser.term())
            parser.expect("in")
            collections.append(_range(parser) or Operator(at, "for", (parser.term(),)))
    pattern, items = patterns.pop(), collections.pop()
    while patterns:
        pattern = tree.Sequence(at, "(", (patterns.pop(), pattern))
        items = call(at, "List.zip", collections.pop(), items)
    body = _with_proofs(proofs, block(parser))
    if isinstance(pattern, Name | Hole):
        return For(at, Binder(at, next(iter(names(pattern)), "_")), items, body)
    cases = tree.Match(at, (Name(at, _hidden(at)),), (Alternative((pattern,), body),))
    return For(at, Binder(at, _hidden(at)), items, Block(at, (cases,)))


def _while(parser: Parser) -> Syntax:
    """`while c do b` is `repeat if c then b else break`."""
    at = parser.advance().start
    with _own_actions(parser) as actions, _before_do(parser):
        branching = _condition(parser, at)
    step = branching(block(parser), _break(at))
    return For(at, Binder(at, "_"), None, Block(at, (*actions.values(), step)))


def _repeat(parser: Parser) -> Syntax:
    at = parser.advance().start
    body = block(parser)
    if parser.token.text == "until" and parser.column >= parser.margin:
        parser.advance()
        with _own_actions(parser) as actions:
            test = tree.If(at, parser.term(), _break(at), Block(at, ()))
        body = Block(at, (*body.statements, *actions.values(), test))
    return For(at, Binder(at, "_"), None, body)


def _break(at: int) -> Block:
    return Block(at, (Jump(at, "break", tree.Sequence(at, "(", ())),))


def _range(parser: Parser) -> Syntax | None:
    """`[a:b:step]`, `a...b` and the like, as a list of natural numbers."""
    index, at = parser.index, parser.token.start
    zero, one = tree.number(at, 0), tree.number(at, 1)
    if parser.accept("[") and parser.find_ahead((":", ",", "fun")).text == ":":
        start = zero if parser.token.text == ":" else parser.term()
        parser.expect(":")
        stop = parser.term()
        step = parser.term() if parser.accept(":") else one
        parser.expect("]")
        return call(at, "Do.range", start, stop, step)
    parser.move_to(index)
    is_enclosed = parser.accept("(") and parser.find_ahead(RANGES).text in RANGES
    parser.move_to(index + is_enclosed)
    if parser.find_ahead((",", "do", *RANGES)).text not in RANGES:
        return None
    low = zero if parser.token.text in RANGES else parser.term(MAX)
    symbol = parser.token.text
    parser.expect(*RANGES)
    bounds: list[Syntax] = [Operator(at, "...", (each,)) for each in (low, parser.term())]
    for side, is_next in enumerate((symbol[0] == "<", symbol[-1] == "=")):
        bounds[side] = call(at, "Nat.succ", bounds[side]) if is_next else bounds[side]
    if is_enclosed:
        parser.expect(")")
    return call(at, "Do.range", *bounds, one)


def _try(parser: Parser) -> Syntax:
    at = parser.advance().start
    result: Syntax = block(parser)
    while parser.accept("catch"):
        if parser.token.text == "|":
            binder, rows = (
                Binder(at, _hidden(at)),
                forms.alternatives(parser, lambda: block(parser)),
            )
            handler = Block(at, (tree.Match(at, (Name(at, binder.name),), rows),))
        else:
            binder = Binder(at, parser.bound_name(), parser.term() if parser.accept(":") else None)
            parser.expect("=>")
            handler = block(parser)
        result = Try(at, result, binder, handler)
    if parser.token.text == "finally":
        raise parser.unexpected()
    return result


def _jump(parser: Parser) -> Syntax:
    column, (_, keyword, at, _) = parser.column, parser.advance()
    token = parser.token
    is_last = token.kind == "end" or token.nesting < 0 or token.text in (";", *_ENDS)
    is_absolute = token.text == "|" and not parser.space_after
    if keyword != "return" or parser.starts_line or (is_last and not is_absolute):
        return Jump(at, keyword, tree.Sequence(at, "(", ()))
    with parser.indented(column):
        return Jump(at, keyword, parser.term())


def _nested(parser: Parser) -> Syntax:
    parser.advance()
    return block(parser)


_KEYWORDS = {
    "if": _if,
    "unless": _unless,
    "match": _match,
    "for": _for,
    "while": _while,
    "repeat": _repeat,
    "try": _try,
    "do": _nested,
    **dict.fromkeys(("return", "break", "continue"), _jump),
}
