"""From the fields of a row, as people and models write them, to the text of a Lean file."""

import re
from functools import cache

from checker.lean.syntax.code import strip_comments
from checker.lean.syntax.commands import split_commands
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.keywords import COMMAND_START, DEFINITIONS, THEOREMS
from checker.lean.syntax.notation import Grammar

# Comments and strings may quote Markdown, so they are passed over.
_FENCE = re.compile(
    r'/-.*?(?:-/|\Z)|--[^\n]*|"[^"\n]*"'
    r"|(```+)(?:[ \t]*(lean ?\d?\b|\w+(?=[ \t]*\n)))?",
    re.DOTALL | re.IGNORECASE,
)
_IMPORT = re.compile(r"^[ \t]*(?:public\s+)?import\s", re.MULTILINE)
_NO_AUTO_BINDING = "set_option autoImplicit false\n"


def lean_text(header: str, statement: str) -> tuple[str, str]:
    """The header, which ends a line, and what follows it.

    Lean takes an unknown letter for a variable. That would make a claim of any word that stands
    where a proposition should, and a false one of most uses of `π` whose header was left behind.
    """
    header, statement = unfenced(header), unfenced(statement)
    if not header.strip() or statement.lstrip().startswith(header.strip() + "\n"):
        header = ""
    if header and not header.endswith("\n"):
        header += "\n"
    if not COMMAND_START.match(statement.lstrip()):
        code = strip_comments(statement).text
        if code.strip() and not COMMAND_START.search(code):
            return header + _NO_AUTO_BINDING, f"example : {statement}"
    if not header and "π" in statement and not _IMPORT.search(statement):
        return _NO_AUTO_BINDING, statement
    return header, statement


def whole_file(header: str, statement: str) -> str:
    """As Lean can compile it: with its imports first, and a proof where the row leaves it out."""
    text = "".join(lean_text(header, statement))
    code = strip_comments(text).text
    pairs = list(zip(text.split("\n"), code.split("\n"), strict=False))
    imports = dict.fromkeys(bare.strip() for _, bare in pairs if _IMPORT.match(bare))
    lines = (line for line, bare in pairs if not _IMPORT.match(bare))
    return "\n".join((*imports, *lines, missing_proof(text)))


def missing_proof(text: str) -> str:
    """A line that ends the last theorem with `sorry`, if its proof is left out."""
    code = strip_comments(text)
    commands = split_commands(code)
    if not commands or commands[-1].keyword not in THEOREMS:
        return ""
    tokens = list(_grammar().tokenizer.tokens(code.text, commands[-1].body, commands[-1].end))
    proof = [token.text for token in tokens[len(list(before_proof(tokens, code.text))) :]]
    return {(): "  := sorry", (":=",): "  sorry", (":=", "by"): "  sorry"}.get(tuple(proof), "")


@cache
def _grammar() -> Grammar:
    return Grammar(frozenset())


def unfenced(field: str) -> str:
    """The Lean blocks of Markdown, joined. One that declares a name again is a new draft."""
    text = field.removeprefix("\ufeff").replace("\r\n", "\n")
    if "```" not in text:
        return text
    blocks = _lean_blocks(text)
    kept: list[str] = []
    declared: set[str] = set()
    for block in blocks:
        code = strip_comments(block)
        if commands := split_commands(code):
            named = (each for each in commands if each.keyword in THEOREMS | DEFINITIONS)
            names = {each.declared_name(code)[0] for each in named}
            if names & declared:
                kept, declared = [], set()
            kept.append(block)
            declared |= names
    return "\n".join(kept or blocks[-1:])


def _lean_blocks(text: str) -> list[str]:
    """A prompt leaves its last block open, and a completion starts inside its first."""
    fences = [found for found in _FENCE.finditer(text) if found[1]]
    if not fences:
        return [text]
    if len(fences) % 2 and not fences[0][2] and COMMAND_START.search(text, 0, fences[0].start()):
        return [text[: fences[0].start()], *_lean_blocks_between(text, fences[1:])]
    return _lean_blocks_between(text, fences)


def _lean_blocks_between(text: str, fences: list[re.Match[str]]) -> list[str]:
    ends = [*(closing.start() for closing in fences[1::2]), len(text)]
    return [
        text[opening.end() : end].removeprefix("\n")
        for opening, end in zip(fences[::2], ends, strict=False)
        if (opening[2] or "lean").lower().startswith("lean")
    ]
