"""Splitting a file into commands without parsing them.

Command keywords are reserved, so each one outside a comment starts a command whatever came before:
that is how a broken declaration costs only itself, and how proofs are passed over at no cost.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from checker.lean.syntax.code import Code
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START, unescaped, words

THEOREMS = frozenset({"theorem", "lemma", "example", "proof_wanted"})
NOTATIONS = words(
    "notation notation3 infix infixl infixr prefix postfix macro macro_rules syntax elab "
    "elab_rules binder_predicate"
)
DEFINITIONS = words(
    "def abbrev instance structure class inductive opaque axiom irreducible_def alias"
)
_OTHERS = words(
    "import namespace section end open export variable include omit universe set_option "
    "attribute mutual initialize declare_syntax_cat register_simp_attr add_decl_doc "
    "initialize_simps_projections assert_not_exists unif_hint simproc dsimproc "
    "suppress_compilation grind_pattern seal unseal run_cmd library_note assert_not_imported"
)
_SCOPING = words("open set_option variable include omit attribute seal unseal")
_KEYWORDS = "|".join(sorted(THEOREMS | NOTATIONS | DEFINITIONS | _OTHERS))
# The commands of compfiles. Elsewhere these words are names, so they count only at the margin.
_COMPFILES = (
    r"(?=[pnds])^(?:(?:problem|(?:noncomputable )?determine)(?=\s+[^\s:=])"
    r"|snip (?:begin|end)|problem_file\b)"
)
_SYNONYMS = {"problem": "theorem", "determine": "abbrev", "noncomputable determine": "abbrev"}
KEYWORDS = THEOREMS | NOTATIONS | DEFINITIONS | _OTHERS | {*_SYNONYMS, "snip", "problem_file"}
_START = re.compile(
    r"@\[|«[^»\n]*»|\#(?:check|eval|print|reduce|guard|synth|lint|exit|align|help|simp|find"
    r"|time|where|version|min_imports|count_heartbeats|adaptation_note|norm_num|whnf)\w*"
    rf"|(?=[a-v]){WORD_START}(?:deriving\s+instance|class\s+(?:inductive|abbrev)|{_KEYWORDS})"
    rf"{WORD_END}(?!\.\w)|{_COMPFILES}",
    re.MULTILINE,
)
_MODIFIER = re.compile(
    rf"{WORD_START}(?:private|protected|noncomputable|partial|unsafe|nonrec|public|meta|local"
    r"|scoped(?:\[[^\]\s]*\])?)\Z"
)
_CONSTRUCTOR_BAR = re.compile(r"\s\| \Z")  # a constructor may be named by a keyword
_SQUARE_BRACKET = re.compile(r"[\[\]]")
_IN = re.compile(rf"{WORD_START}in{WORD_END}")
_NAME = re.compile(rf"\s*(?:\(priority\s*:=[^)]*\)\s*)?({IDENTIFIER})")
_SPACE = re.compile(r"\s*")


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

    def declared_name(self, code: Code) -> tuple[str, int]:
        """The name after the keyword, if any, and the offset of what follows it."""
        found = None if self.keyword == "example" else _NAME.match(code.text, self.body, self.end)
        return (unescaped(found[1]), found.end()) if found else ("", self.body)


def split_commands(code: Code) -> list[Command]:
    text = code.text
    commands: list[Command] = []
    attributes: dict[int, int] = {}  # the start of each `@[…]`, by its end
    position = 0
    while found := _START.search(text, position):
        position = found.end()
        if found[0] == "@[":
            position = _bracket_end(text, position - 1)
            attributes[position] = found.start()
            continue
        if found[0] == "#exit":
            text = text[: found.start()]
            break
        if found[0][0] == "«" or _CONSTRUCTOR_BAR.search(
            text, max(0, found.start() - 4), found.start()
        ):
            continue
        floor = commands[-1].body if commands else 0
        start, modifiers = _modifiers(text, found.start(), floor, attributes)
        if commands:
            commands[-1].end = start
        keyword = " ".join(found[0].split())
        keyword = _SYNONYMS.get(keyword, keyword)
        commands.append(Command(keyword, start, found.start(), position, len(text), modifiers))
        if keyword == "attribute":
            position = _bracket_end(text, position)
    if commands:
        commands[-1].end = len(text)
    commands = _without_inner_commands(text, commands)
    documented = {_skip_space(text, offset): doc for offset, doc in code.docstrings.items()}
    for command in commands:
        command.docstring = documented.get(command.start, "")
    return commands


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
        end = start
        while end > floor and text[end - 1].isspace():
            end -= 1
        if end in attributes and attributes[end] >= floor:
            start = attributes[end]
        elif found := _MODIFIER.search(text, max(floor, end - 60), end):
            start = found.start()
        else:
            return start, tuple(modifiers)
        modifiers.append(text[start:end])


def _without_inner_commands(text: str, commands: list[Command]) -> list[Command]:
    """`open … in` and `set_option … in` before a term or tactic are part of a declaration."""
    kept: list[Command] = []
    for command in commands:
        found = _IN.search(text, command.body, command.end) if command.keyword in _SCOPING else None
        if found and not text[found.end() : command.end].strip():
            command.for_next, command.end = True, found.start()
        elif found and kept and command.keyword in ("open", "set_option"):
            while len(kept) > 1 and kept[-1].for_next:
                kept.pop()
            kept[-1].end = command.end
            continue
        kept.append(command)
    return kept
