"""The forms of term that no table can describe: brackets, `fun`, `if`, `let` and `match`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax import lets, local_functions, patterns, skipping
from checker.lean.syntax.binders import (
    binder_group,
    binder_relation,
    binders,
    pattern_binder,
    proof_names,
    with_type,
)
from checker.lean.syntax.notation import BINDER_RELATIONS, MAX, RELATION
from checker.lean.syntax.tree import (
    Alternative,
    Ascription,
    Binder,
    Binding,
    Constant,
    DotName,
    Explicit,
    Hole,
    If,
    Let,
    Match,
    Name,
    Opening,
    Operator,
    Parentheses,
    Record,
    Sequence,
    Skipped,
    Sort,
    Syntax,
    Text,
    bind,
    call,
    with_proofs,
)
from checker.logic.names import HYGIENE_MARK

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser


def _function(parser: Parser) -> Syntax:
    at = parser.advance().start
    if parser.token.text == "|":
        return Match(at, (), alternatives(parser))
    found = with_type(parser, binders(parser, patterns=True))
    parser.expect("=>", "↦")
    return bind("fun", found, parser.term())


def alternatives(
    parser: Parser, right: Callable[[], Syntax] | None = None
) -> tuple[Alternative, ...]:
    column = parser.column
    found: list[Alternative] = []
    # A first bar in the middle of a line sets no margin for those below it.
    margin = column if parser.starts_line else parser.margin
    with parser.indented(margin):
        while parser.token.text == "|" and (not parser.starts_line or parser.column >= column):
            rows = []
            while parser.accept("|"):
                rows.append(comma_separated(parser))
            parser.expect("=>", "↦")
            body = (right or parser.term)()
            found += [Alternative(row, body) for row in rows]
    if not found:
        raise parser.unexpected()
    return tuple(found)


def comma_separated(parser: Parser) -> tuple[Syntax, ...]:
    items = [parser.term()]
    while parser.accept(","):
        items.append(parser.term())
    return tuple(items)


def match_subjects(parser: Parser) -> tuple[tuple[Syntax, ...], list[str]]:
    """Parses `h : a, b with`. Gives the subjects, and names such as `h`."""
    subjects: list[Syntax] = []
    proofs = []
    if parser.token.text == "(" and parser.peek().text == "generalizing":  # it affects only proofs
        while not parser.accept(")", ""):
            parser.advance()
    while not subjects or parser.accept(","):
        proofs += proof_names(parser)
        subjects.append(parser.term())
    parser.expect("with")
    return tuple(subjects), proofs


def _match(parser: Parser) -> Syntax:
    at = parser.advance().start
    subjects, proofs = match_subjects(parser)
    rows = (replace(row, body=with_proofs(proofs, row.body)) for row in alternatives(parser))
    return Match(at, subjects, tuple(rows))


def matches(parser: Parser, subject: Syntax) -> Syntax:
    at = parser.advance().start
    rows: list[Alternative] = []
    while not rows or parser.accept("|"):
        rows.append(Alternative((parser.term(RELATION + 1),), Constant(at, "Bool.true")))
    rows.append(Alternative((Hole(at),), Constant(at, "Bool.false")))
    return Ascription(at, Match(at, (subject,), tuple(rows)), Constant(at, "Bool"))


def _if(parser: Parser) -> Syntax:
    at = parser.advance().start
    if parser.accept("let"):
        return patterns.if_let(parser, at)
    proof_name = next(iter(proof_names(parser)), None)
    return If(at, *_condition_and_branches(parser), proof_name)


def _boolean_if(parser: Parser) -> Syntax:
    at = parser.advance().start
    return call(at, "cond", *_condition_and_branches(parser))


def _condition_and_branches(parser: Parser) -> tuple[Syntax, Syntax, Syntax]:
    condition = parser.term()
    parser.expect("then")
    then = parser.term()
    parser.expect("else")
    return condition, then, parser.term()


def _let(parser: Parser) -> Syntax:
    if parser.peek().text == "rec":
        column = parser.column
        return local_functions.let_rec(parser, parser.advance().start, column)
    with parser.indented(parser.column):
        at = parser.advance().start
        binder, parameters, value = lets.declaration(parser, at)
    if not parser.accept(";") and not parser.starts_line:
        raise parser.unexpected()
    return Let(at, binder, bind("fun", parameters, value), parser.term())


def _panic(parser: Parser) -> Syntax:
    _, text, at, _ = parser.advance()
    return call(at, "panic", parser.term() if text == "panic!" else Text(at, ""))


def _assert(parser: Parser) -> Syntax:
    with parser.indented(parser.column):
        at = parser.advance().start
        condition = parser.term()
    if not parser.accept(";") and not parser.starts_line:
        raise parser.unexpected()
    return If(at, condition, parser.term(), call(at, "panic", Text(at, "")))


def _show(parser: Parser) -> Syntax:
    at = parser.advance().start
    kind = parser.term()
    parser.accept("from")
    return Ascription(at, parser.term(), kind, is_kept=True)


def _open(parser: Parser) -> Syntax:
    _, _, at, start = parser.advance()
    while parser.token.text not in ("in", ""):
        parser.advance()
    text = parser.code.text[start : parser.token.start]
    parser.expect("in")
    body = parser.term()
    # This changes only what is decidable, which no statement's meaning rests on.
    is_classical = set(text.split()) <= {"scoped", "Classical"}
    return body if is_classical else Opening(at, text, body)


def _placeholder(parser: Parser) -> Syntax:
    _, text, at, _ = parser.advance()
    error = Unreadable(text, f"`{text}` stands where a value belongs", at)
    if text != "‹":
        return Skipped(at, error)
    skipped = parser.skip(error)
    parser.expect("›")
    return skipped


def _parentheses(parser: Parser) -> Syntax:
    at = parser.advance().start

    def contents() -> Syntax:
        if parser.token.text == "↑" and parser.peek().text == ")":
            point = Binder(at, f"x{HYGIENE_MARK}{parser.advance().start}")
            return Binding(at, "fun", point, Operator(at, "↑", (Name(at, point.name),)))
        items = comma_separated(parser)
        return items[0] if len(items) == 1 else Sequence(at, "(", items)

    def whole() -> Syntax:
        if parser.token.text == ")":
            return Sequence(at, "(", ())
        inner = parser.with_dots(contents)
        if parser.accept(":"):
            inner = Ascription(at, inner, None if parser.token.text == ")" else parser.term())
        if parser.token.text != ")":
            raise parser.unexpected()
        return Parentheses(at, inner)

    with parser.indented(-1):
        result = parser.or_skipped(whole)
    parser.expect(")")
    return result


def starts_arrow(parser: Parser) -> bool:
    """Whether this is `(x : T) → body`, which binds x."""
    if parser.token.text not in ("(", "{"):
        return False
    ahead = 1
    while parser.peek(ahead).kind == "name" or parser.peek(ahead).text == "_":
        ahead += 1
    binds = ahead > 1 and parser.peek(ahead).text == ":"
    return binds and parser.after_group().text in ("→", "->") and not _is_set_builder(parser)


def dependent_arrow(parser: Parser) -> Syntax:
    group = binder_group(parser)
    parser.advance()
    return bind("∀", tuple(group), parser.term())


def _is_set_builder(parser: Parser) -> bool:
    if parser.token.text != "{":
        return False
    parser.advance()
    mark = parser.find_ahead(("|", "//")).text
    parser.move_to(parser.index - 1)
    return mark in ("|", "//")


def _sequence(parser: Parser) -> Syntax:
    _, opener, at, _ = parser.advance()
    closer = "⟩" if opener == "⟨" else "]"
    items = []
    with parser.indented(-1):
        while parser.token.text != closer:
            # Only `⟨…⟩` may hold a proof.
            items.append(parser.term_before((",", closer)) if opener == "⟨" else parser.term())
            if not parser.accept(","):
                break
    parser.expect(closer)
    return Sequence(at, opener, tuple(items))


def _matrix(parser: Parser) -> Syntax:
    _, opener, at, _ = parser.advance()
    rows: list[Syntax] = []
    with parser.indented(-1):
        while parser.token.text != "]":
            rows.append(Sequence(at, "![", comma_separated(parser)))
            if not parser.accept(";"):
                break
    parser.expect("]")
    return Sequence(at, opener, tuple(rows))


def _braces(parser: Parser) -> Syntax:
    at = parser.advance().start
    with parser.indented(-1):
        mark = parser.find_ahead((":=", "with", "|", "//")).text
        after_name = parser.peek().text
        result: Syntax
        if parser.token.text == "}":
            result = Sequence(at, "{", ())
        elif mark in (":=", "with"):
            source, *others = comma_separated(parser) if mark == "with" else (None,)
            parser.accept("with")
            result = Record(at, record_fields(parser), source, tuple(filter(None, others)))
            if parser.accept(":"):
                result = Ascription(at, result, parser.term())
        elif mark != "}" and (
            after_name in (":", mark, *BINDER_RELATIONS)
            or (parser.token.text in ("(", "⟨") and not _is_image(parser))
        ):
            result = _set_builder(parser, at)
        else:
            items = comma_separated(parser)
            is_image = len(items) == 1 and parser.accept("|")
            result = _image(parser, at, items[0]) if is_image else Sequence(at, "{", items)
    parser.expect("}")
    return result


def _is_image(parser: Parser) -> bool:
    """Mathlib reads `{(x, y) | …}` as an image if it can, and as a pattern only otherwise. So it
    is one whenever binders follow the bar, even in `{(x, y) | x < y}`, where `y` is then free."""
    start, depth = parser.index, parser.depth
    try:
        value = parser.term()
        parser.expect("|")
        first, second = parser.token, parser.peek()
        if first.kind == "name" and second.text not in (":", "}", *BINDER_RELATIONS):
            return False
        _image(parser, value.at, value)
        return parser.token.text == "}"
    except Unreadable:
        return False
    finally:
        parser.move_to(start)
        parser.depth = depth


def _image(parser: Parser, at: int, value: Syntax) -> Syntax:
    """Parses the binders of `{f x | x ∈ s}`, which is `{y | ∃ x ∈ s, f x = y}`."""
    *outer, last = with_type(parser, binders(parser))
    last = replace(last, relation=last.relation or binder_relation(parser))
    member = Binder(at, f"y{HYGIENE_MARK}{at}")
    equation = Operator(at, "=", (value, Name(at, member.name)))
    return Binding(at, "{|}", member, bind("∃", (*outer, last), equation))


def _set_builder(parser: Parser, at: int) -> Syntax:
    if parser.token.text in ("(", "⟨"):
        binder = pattern_binder(parser, at)
    else:
        binder = Binder(at, parser.bound_name())
    binder.type = parser.term() if parser.accept(":") else None
    binder.relation = binder_relation(parser)
    symbol = "{" + parser.token.text + "}"
    if binder.relation and symbol == "{//}":  # Lean has no `{x > 0 // p}`
        raise parser.unexpected()
    parser.expect("|", "//")
    return Binding(at, symbol, binder, parser.term())


def record_fields(parser: Parser) -> tuple[tuple[str, Syntax], ...]:
    """Parses the fields of `{ … }` or `where`. One that cannot be parsed is kept, as `Skipped`."""

    def value() -> Syntax:
        parameters = binders(parser, patterns=True)
        if parser.token.text == "|":
            term: Syntax = Match(parser.token.start, (), alternatives(parser))
        else:
            parser.expect(":=")
            term = parser.term()
        if parser.token.text not in (",", ";", ":", "}", "") and not parser.dedented:
            raise parser.unexpected()
        return bind("fun", parameters, term)

    fields: list[tuple[str, Syntax]] = []
    hidden: dict[str, Syntax] = {}
    with parser.indented(parser.column):
        while parser.token.kind == "name":
            _, name, at, _ = parser.advance()
            if parser.token.text in (",", "}", "") or parser.dedented:
                fields.append((name, Name(at, name, parser.origin)))
            else:
                start, written = parser.index, parser.or_skipped(value)
                fields.append((name, written))
                hidden |= skipping.later_fields(parser, start, written)
            parser.accept(",", ";")
    if parser.token.text == "..":
        fields.append(("..", patterns.rest(parser)))
    return (*fields, *(each for each in hidden.items() if each[0] not in dict(fields)))


def _absolute(parser: Parser) -> Syntax:
    if parser.space_after:
        raise parser.unexpected()
    at = parser.advance().start
    inner = parser.term()
    if parser.space_before:
        raise parser.unexpected()
    parser.expect("|")
    return Operator(at, "|", (inner,))


def _dot(parser: Parser) -> Syntax:
    """`.name`, or the `·` that makes the enclosing parentheses a function."""
    if parser.token.text == "." and not parser.space_after and parser.peek().is_word:
        return DotName(parser.advance().start, parser.advance().text)
    if parser.token.text == "." and not parser.space_after and parser.peek().text == "(":
        at = parser.advance().start
        _parentheses(parser)
        return Hole(at)  # an inaccessible pattern tests nothing
    if parser.dots is None:
        raise parser.unexpected()
    at = parser.advance().start
    if all(each.at != at for each in parser.dots):  # else this is a retry
        parser.dots.append(Binder(at, f"x{HYGIENE_MARK}{at}"))
    return Name(at, f"x{HYGIENE_MARK}{at}")


def _sort(parser: Parser) -> Syntax:
    _, text, at, _ = parser.advance()
    level = parser.token
    if not text.endswith("*") and not parser.starts_line:
        if text == "Sort" and level.text == "0":
            raise Unreadable("Sort 0", at=at)
        if level.kind in ("name", "number") or level.text in ("_", "("):
            parser.term(MAX)
    return Sort(at)


Form = Callable[["Parser"], Syntax]

# Forms that may be a function's argument without parentheses.
ATOMS: dict[str, Form] = {
    "(": _parentheses,
    "{": _braces,
    **dict.fromkeys(("⟨", "[", "#[", "![", "!₂["), _sequence),
    "!![": _matrix,
    **dict.fromkeys(("fun", "λ"), _function),
    **dict.fromkeys(("⋯", "sorry", "‹"), _placeholder),
    **dict.fromkeys(("Type", "Type*", "Sort", "Sort*"), _sort),
    **dict.fromkeys((".", "·"), _dot),
    "|": _absolute,
    "..": patterns.rest,
    "nofun": patterns.no_function,
    "_": lambda parser: Hole(parser.advance().start),
    "@": lambda parser: Explicit(parser.advance().start, parser.term(MAX)),
}
OPEN_ENDED: dict[str, Form] = {
    **dict.fromkeys(("let", "have", "letI", "haveI"), _let),
    "if": _if,
    "bif": _boolean_if,
    "match": _match,
    "nomatch": patterns.no_match,
    **dict.fromkeys(("by", "calc", "suffices"), skipping.tactics),
    "show": _show,
    "open": _open,
}
# Keywords that have the shape of a name.
PANICS: dict[str, Form] = {"panic!": _panic, "unreachable!": _panic, "assert!": _assert}
