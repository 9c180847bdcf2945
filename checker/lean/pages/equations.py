"""Rebuilds the body of a definition from the Equations that a page lists for it.

The page strips each equation of its binders and side conditions. The equations are therefore read
in order, as the alternatives of a `match`, and refused if one could never apply.
"""

import re
from collections.abc import Sequence

from checker.lean.errors import Unreadable
from checker.lean.syntax.code import Code
from checker.lean.syntax.declarations import signature
from checker.lean.syntax.notation import standard_grammar
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.tokens import IDENTIFIER, nesting

_VARIABLE = re.compile(rf"(?![^.]*\.)(?!true$|false$|none$){IDENTIFIER}")


def body_of(name: str, header: str, equations: Sequence[str]) -> str | None:
    """What follows `:=`, or None if the equations do not settle it."""
    parameters = _explicit_parameters(header)
    split = [_split(name, equation) for equation in equations]
    rows = [row for row in split if row]
    if parameters is None or len(rows) < len(split) or len({len(row[0]) for row in rows}) != 1:
        return None
    patterns, bodies = [row[0] for row in rows], [row[1] for row in rows]
    if any(_covers(row, later) for at, row in enumerate(patterns) for later in patterns[at + 1 :]):
        return None
    width = len(patterns[0])
    if unapplied := parameters[width:]:
        is_plain = patterns == [parameters[:width]]
        return " ".join((f"({bodies[0]})", *unapplied)) if is_plain else None
    extra = [
        patterns[0][at] if len(rows) == 1 and _VARIABLE.fullmatch(patterns[0][at]) else f"«{at}»"
        for at in range(len(parameters), width)
    ]
    subjects = [*parameters, *extra]
    matched = [at for at in range(width) if any(row[at] != subjects[at] for row in patterns)]
    body = bodies[0]
    if matched:
        body = f"match {', '.join(subjects[at] for at in matched)} with" + "".join(
            f" | {', '.join(_pattern(row[at]) for at in matched)} => ({value})"
            for row, value in rows
        )
    return f"fun {' '.join(extra)} => {body}" if extra else body


def _explicit_parameters(header: str) -> list[str] | None:
    grammar = standard_grammar()
    try:
        tokens = grammar.tokenizer.tokens(header, 0, len(header))
        binders = signature(Parser(Code(header, {}, None, {}), tokens, 0, grammar)).binders
    except (Unreadable, RecursionError):
        return None
    return [binder.name for binder in binders if binder.bracket == "("]


def _split(name: str, equation: str) -> tuple[list[str], str] | None:
    """The explicit arguments on the left of an equation, and its right side."""
    words: list[str] = []
    depth = start = 0
    for position, letter in enumerate(equation):
        depth += nesting(letter)
        if letter == " " and not depth:
            words.append(equation[start:position])
            start = position + 1
            if words[-1] == "=":
                break
    if len(words) < 2 or words[-1] != "=":
        return None
    head, *arguments = words[:-1]
    if not f"._root_.{name}".endswith(f".{head}"):
        # Lean prints dot notation only for the first explicit argument.
        subject, _, field = head.rpartition(".")
        if not subject or field != name.rpartition(".")[2]:
            return None
        arguments.insert(0, subject)
    return arguments, equation[start:]


def _covers(row: list[str], later: list[str]) -> bool:
    def shape(pattern: str) -> list[str]:
        words = re.findall(r"[\w'.]+|\S", _pattern(pattern))
        return ["_" if _VARIABLE.fullmatch(word) else word for word in words]

    return all(shape(one) in (["_"], shape(other)) for one, other in zip(row, later, strict=True))


def _pattern(argument: str) -> str:
    """`n.succ` is `n + 1`."""
    steps = 0
    while argument.endswith(".succ"):
        argument, steps = argument.removesuffix(".succ"), steps + 1
    return f"({argument} + {steps})" if steps else argument
