"""What white space adds to the meaning of tokens, found without parsing them.

Indentation says which block a statement of a `do` is in, which `if` an `else` and which `match` an
alternative belongs to, and where the value of a `let` ends. A space tells `f [i]` from `a[i]`, and
`(f x) .y` from `(f x).y`. The marks say only that, so reformatting leaves them as they are.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from checker.lean.syntax.code import Code
from checker.lean.syntax.tokens import Token, words

_LOCAL_DEFINITIONS = words("let have letI haveI")
_BLOCK_OPENERS = words("then else => try finally repeat")
_CONTINUATIONS = words("else | catch finally")


class _Open(NamedTuple):
    """A construct that has not ended."""

    kind: str  # `(`, `do` for any block of statements, `if`, `|` or `let`
    column: int
    start: int  # the index of the token that starts it


def layout_marks(tokens: Sequence[Token], code: Code) -> Iterator[str]:
    """Each mark names a token by its index, and where it belongs."""
    stack: list[_Open] = []
    is_in_binders = True
    for index, token in enumerate(tokens):
        previous = tokens[max(index - 1, 0)]
        text, gap = token.text, code.text[previous.end : token.start]
        is_in_binders &= bool(stack) or text not in (":", ":=", "where", "=>")
        follows_term = previous.kind != "symbol" or previous.nesting < 0
        if text in ("[", ".") and follows_term and not gap and (stack or not is_in_binders):
            yield f"{index} is attached"
        block = _innermost(stack, "do") if stack else None
        is_chained = (previous.text, text) == ("else", "if") and "\n" not in gap
        if previous.text == "do" or (block and previous.text in _BLOCK_OPENERS and not is_chained):
            stack.append(block := _Open("do", code.written_column(token.start), index))
        elif "\n" in gap and token.nesting >= 0 and stack:
            if mark := _start_line(stack, text, code.written_column(token.start)):
                yield f"{index} {mark}"
            block = _innermost(stack, "do")
        elif text in ("else", ";"):
            _close(stack, _innermost(stack, "if" if text == "else" else "let"))

        if token.nesting > 0:
            stack.append(_Open("(", -1, index))
        elif token.nesting < 0:
            _close(stack, _innermost(stack, "("))
        elif text == "if" and block:
            stack.append(_Open("if", block.column, index))
        elif text == "|" and previous.text in ("with", "fun", "λ"):
            stack.append(_Open("|", code.written_column(token.start), index))
        elif text in _LOCAL_DEFINITIONS and not block:
            stack.append(_Open("let", code.written_column(token.start), index))


def _start_line(stack: list[_Open], text: str, column: int) -> str:
    """Closes the constructs that end where a line starts with this token. Gives a mark that says
    where the token belongs, if another column could have changed that."""
    if text in ("else", "|"):
        kind = "if" if text == "else" else "|"
        passed = 0
        while (inner := _innermost(stack, kind)) and inner.column > column:
            _close(stack, inner)
            passed += 1
        if inner:
            del stack[stack.index(inner) + (kind == "|") :]
        return f"passes {passed}" if passed else ""
    while (block := _innermost(stack, "do")) and block.column > column:
        _close(stack, block)
    if block and block.column == column and text not in _CONTINUATIONS:
        del stack[stack.index(block) + 1 :]
        return f"is in the block at {block.start}"
    if (local := _innermost(stack, "let")) and local.column >= column:
        _close(stack, local)
        return f"is the body of {local.start}"
    return ""


def _innermost(stack: list[_Open], kind: str) -> _Open | None:
    """Nothing outside the innermost bracket counts."""
    found = next((each for each in reversed(stack) if each.kind in (kind, "(")), None)
    return found if found and found.kind == kind else None


def _close(stack: list[_Open], construct: _Open | None) -> None:
    while construct and stack.pop() is not construct:
        pass
