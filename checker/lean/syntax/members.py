"""The constructors, fields and local functions of a declaration, found without parsing it.

Each name comes with its visibility: `private`, `protected` or "". These searches err towards too
many names. A spurious one only causes a refusal, but a use of a missed one could resolve to a
constant of another namespace.
"""

from __future__ import annotations

from collections.abc import Iterator

from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START, unescaped

_MODIFIERS = r"(?:\s*+(?:@\[[^\]]*\]|(private|protected)\s|(?:public|meta|partial|unsafe)\s))*+\s*+"
_CONSTRUCTOR = regex(rf"\|{_MODIFIERS}({IDENTIFIER})")
_BODY = regex(rf"{WORD_START}where{WORD_END}")
_FIELD_START = regex(r"\A|\n(?=[ \t]*\S)|::")
_FIELD = regex(rf"{_MODIFIERS}([(\[{{]\s*)?((?:{IDENTIFIER}[ \t]*)+)[:({{\[⦃\n]")
_NAME = regex(IDENTIFIER)
_BRACKET = regex(r"[(\[{]|([)\]}])")
_AUXILIARIES = regex(rf"(?=[wl]){WORD_START}(?:where|let\s+rec){WORD_END}")
_VALUE = regex(r"(?::=|=>)(?![^(]*\))|:=\s*\n")  # as against the default of a parameter
_AUXILIARY = regex(rf"(?:\A|\n(?=[ \t]*\S)|[,;]|let\s+rec|where\s){_MODIFIERS}({IDENTIFIER})")
_MADE_BY_LEAN = ("rec", "recOn", "casesOn", "ctorIdx", "toCtorIdx", "ofNat")


def constructors(text: str) -> dict[str, str]:
    written = {unescaped(name): visibility for visibility, name in _CONSTRUCTOR.findall(text)}
    return dict.fromkeys(_MADE_BY_LEAN, "") | written


def fields(text: str) -> dict[str, str]:
    """The fields of a structure, and its constructor."""
    where = _BODY.search(text)
    body = text[where.end() :] if where else text.partition(":=")[2]
    found: dict[str, str] = {}
    margin = len(text)  # a line further right goes on with the field before it
    for start in _FIELD_START.finditer(body):
        if not (first := _FIELD.match(body, start.end())):
            continue
        at = len(text) - len(body[start.end() :].lstrip())
        if (column := at - text.rfind("\n", 0, at)) > margin:
            continue
        is_constructor = body.startswith("::", first.end() - 1)
        margin = len(text) if first[2] or is_constructor or "\n" not in text[:at] else column
        for name, visibility in _fields_from(body, start.end()):
            found[name] = found.get(name) or visibility
    return {"mk": ""} | found


def auxiliaries(text: str) -> dict[str, str]:
    """The definitions after `where` or `let rec`."""
    if "where" not in text and "rec" not in text:
        return {}
    for found in _AUXILIARIES.finditer(text):
        if _VALUE.search(text, 0, found.start()):  # else `where` gives the fields of the value
            return {unescaped(name): "" for _, name in _AUXILIARY.findall(text[found.end() :])}
    return {}


def _fields_from(body: str, position: int) -> Iterator[tuple[str, str]]:
    """A field in brackets may be followed by others on its line."""
    while found := _FIELD.match(body, position):
        yield from ((name, found[1] or "") for name in _NAME.findall(unescaped(found[3])))
        if not found[2]:
            return
        position = _group_end(body, found.start(2))
        if body.startswith("\n", position):
            return


def _group_end(text: str, position: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, position):
        depth += -1 if bracket[1] else 1
        if not depth:
            return bracket.end()
    return len(text)
