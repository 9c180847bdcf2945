"""Splitting a file into commands without parsing them.

Command keywords are reserved, so each one outside a comment starts a command whatever came before:
that is how a broken declaration costs only itself, and how proofs are passed over at no cost.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from checker.lean.syntax.code import Code
from checker.lean.syntax.keywords import (
    COMMAND_START,
    DEFINITIONS,
    RESERVED,
    SOFT_KEYWORDS,
    SYNONYMS,
    THEOREMS,
    WRAPPERS,
)
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START, nesting, unescaped, words

_SCOPING = words("open set_option variable include omit attribute seal unseal")
_ALSO_TACTICS = words("open set_option") | WRAPPERS
_DIAGNOSTICS = words("#check #adaptation_note #find")
_MODIFIER = regex(
    rf"{WORD_START}(?:private|protected|noncomputable|partial|unsafe|nonrec|public|meta|local"
    r"|scoped(?:\[[^\]\s]*\])?)\Z"
)
_AFTER_SOFT_KEYWORD = regex(rf"\s*(?:⟨[^⟩]*⟩|({IDENTIFIER}))\s*(:=|[:(\[{{⦃.])?")
_TERM_END = regex(r"[\w')\]}⟩\"»!?]")
_SQUARE_BRACKET = regex(r"[\[\]]")
_IN = regex(rf"{WORD_START}in{WORD_END}")
_BY = regex(rf"{WORD_START}by{WORD_END}")
_NAME = regex(rf"\s*(?:\(priority\s*:=[^)]*\)\s*)?({IDENTIFIER})")
_SPACE = regex(r"\s*")


@dataclass(slots=True)
class Command:
    keyword: str
    start: int  # of its attributes and modifiers
    at: int  # of its keyword
    body: int  # just after its keyword
    end: int
    modifiers: tuple[str, ...]
    docstring: str = ""
    for_next: bool = False  # it ends with `in`, and holds for the next command only
    docstring_start: int | None = None

    def declared_name(self, code: Code) -> tuple[str, int]:
        """The name after the keyword, if any, and the offset of what follows it."""
        found = None if self.keyword == "example" else _NAME.match(code.text, self.body, self.end)
        return (unescaped(found[1]), found.end()) if found else ("", self.body)


def split_commands(code: Code) -> list[Command]:
    text = code.text
    commands: list[Command] = []
    attributes: dict[int, int] = {}  # the start of each `@[…]`, by its end
    position = 0
    while found := COMMAND_START.search(text, position):
        position = found.end()
        if found[0] == "@[":
            position = _bracket_end(text, position - 1)
            attributes[position] = found.start()
            continue
        if found[0] == "#exit":
            text = text[: found.start()]
            break
        if found[0][0] == "«":
            continue
        floor = commands[-1].body if commands else 0
        start, modifiers = _modifiers(text, found.start(), floor, attributes)
        if _is_a_name(text, found, start, commands[-1].keyword if commands else ""):
            continue
        if commands:
            commands[-1].end = start
        keyword = " ".join(found[0].split())
        keyword = SYNONYMS.get(keyword, keyword)
        commands.append(Command(keyword, start, found.start(), position, len(text), modifiers))
        if keyword == "attribute":
            position = _bracket_end(text, position)
    if commands:
        commands[-1].end = len(text)
    commands = _without_inner_commands(text, commands)
    documented = {_skip_space(text, offset): doc for offset, doc in code.docstrings.items()}
    for command in commands:
        command.docstring, command.docstring_start = documented.get(command.start, ("", None))
    return commands


def _is_a_name(text: str, word: re.Match[str], start: int, inside: str) -> bool:
    """Whether what looks like a keyword starts no command. `start` is that of its modifiers."""
    end = _before_space(text, start, 0)
    is_first = not end or "\n" in text[end:start]
    if end and text[end - 1] == "|":
        # A constructor may be named by a keyword. A bar that closes `|x|` has no space before it.
        is_apart = text[end - 2 : end - 1].isspace()
        if end == start or (is_apart and (not is_first or inside.endswith("inductive"))):
            return True
    if word["margin"] and word[0][0] == "#":  # after an incomplete term, `#foo` is a cardinality
        return bool(inside) and not _TERM_END.match(text, end - 1)
    if word[0] not in SOFT_KEYWORDS or text[start - 1 : start] in ("", "\n"):
        return False
    use = _AFTER_SOFT_KEYWORD.match(text, word.end())
    if not use or use[1] in RESERVED:
        return True
    return use[2] != ":=" if word[0] == "alias" else not (is_first or use[2])


def _before_space(text: str, offset: int, floor: int) -> int:
    while offset > floor:
        start = max(floor, offset - 400)
        if kept := len(text[start:offset].rstrip()):
            return start + kept
        offset = start
    return offset


def _skip_space(text: str, offset: int) -> int:
    found = _SPACE.match(text, offset)
    return found.end() if found else offset


def _bracket_end(text: str, position: int) -> int:
    depth = 0
    for bracket in _SQUARE_BRACKET.finditer(text, position, position + 2000):
        depth += 1 if bracket[0] == "[" else -1
        if depth <= 0:
            return bracket.end()
    return position + 1


def _modifiers(
    text: str, start: int, floor: int, attributes: dict[int, int]
) -> tuple[int, tuple[str, ...]]:
    modifiers: list[str] = []
    while True:
        end = _before_space(text, start, floor)
        if end in attributes and attributes[end] >= floor:
            start = attributes[end]
        elif found := _MODIFIER.search(text, max(floor, end - 60), end):
            start = found.start()
        else:
            return start, tuple(modifiers)
        modifiers.append(text[start:end])


def _without_inner_commands(text: str, commands: list[Command]) -> list[Command]:
    """Merges what is no command of its own into the declaration around it, and sets `for_next`.

    `open … in` and `set_option … in` may stand before a command, but also before a term or a
    tactic.
    """
    kept: list[Command] = []
    for command in commands:
        if kept and _is_inside_proof(text, command, kept[-1]):
            kept[-1].end = command.end
            continue
        keyword, last = command.keyword, _before_space(text, command.end, command.body)
        ends_with_in = last - 2 >= command.body and _IN.match(text, last - 2)
        if keyword in WRAPPERS and (ends_with_in or last == command.body):
            command.for_next, command.keyword = True, "wrapper"
        elif ends_with_in:
            command.for_next, command.end = True, last - 2
        elif (keyword in _SCOPING or keyword in WRAPPERS) and _has_outer_in(text, command):
            if kept and keyword in _ALSO_TACTICS and not _stands_alone(text, command, kept[-1]):
                while len(kept) > 1 and kept[-1].for_next and not _is_declaration(kept[-1]):
                    kept.pop()
                kept[-1].end, kept[-1].for_next = command.end, False
                continue
            command.keyword = "unknown"  # it holds for a command that we do not know
        command.for_next |= keyword == "with_weak_namespace" and _is_one_name(text, command)
        kept.append(command)
    return [command for command in kept if command.keyword != "wrapper"]


def _is_inside_proof(text: str, command: Command, previous: Command) -> bool:
    """`#check` and `#adaptation_note` are tactics too, and are then indented below a `by`."""
    if command.keyword not in _DIAGNOSTICS or not _is_declaration(previous):
        return False
    own, outer = (at - text.rfind("\n", 0, at) for at in (command.start, previous.start))
    return own > outer and bool(_BY.search(text, previous.body, command.start))


def _has_outer_in(text: str, command: Command) -> bool:
    found = _IN.finditer(text, command.body, command.end)
    return any(not nesting(text[command.body : each.start()]) for each in found)


def _stands_alone(text: str, command: Command, previous: Command) -> bool:
    """Whether an `open … in` starts a command: it is in column 0, after a complete term. That shows
    nothing after a theorem, whose tactics may go on in column 0."""
    end = _before_space(text, command.start, 0)
    is_complete = _TERM_END.match(text, end - 1) and not text.endswith(("by", "do", "in"), 0, end)
    is_proof = previous.keyword in THEOREMS
    return text[command.start - 1] == "\n" and bool(is_complete) and not is_proof


def _is_declaration(command: Command) -> bool:
    return command.keyword in THEOREMS or command.keyword in DEFINITIONS


def _is_one_name(text: str, command: Command) -> bool:
    return len(text[command.body : command.end].split()) == 1
