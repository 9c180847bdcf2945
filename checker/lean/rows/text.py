"""From the fields of a row, as people and models write them, to the text of a Lean file."""

import re
from functools import cache

from checker.lean.syntax.code import strip_comments
from checker.lean.syntax.commands import split_commands
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.keywords import COMMAND_START, DEFINITIONS, NOTATIONS, THEOREMS
from checker.lean.syntax.notation import Grammar

# Comments and strings may quote Markdown, so they are passed over. `+/-` is prose.
_FENCE = re.compile(
    r'(?<!\+)/-.*?(?:-/|\Z)|--[^\n]*|"[^"\n]*"'
    r"|(```+)(?:[ \t]*(lean ?\d?\b|\w+(?=[ \t]*\n)))?",
    re.DOTALL | re.IGNORECASE,
)
_IMPORT = re.compile(r"^[ \t]*(?:public\s+)?import\s", re.MULTILINE)
_UP_TO_LAST_IMPORT = re.compile(rf"(?s:.*){_IMPORT.pattern}.*\n|", re.MULTILINE)
_GIVES_NAMES = re.compile(
    rf"^[ \t]*(?:[a-z]+ )?(?:variables?|open|{'|'.join(sorted(DEFINITIONS | NOTATIONS))})\s.*",
    re.MULTILINE,
)
_NO_AUTO_BINDING = "set_option autoImplicit false\n"


def lean_text(header: str, statement: str) -> tuple[str, str]:
    """A row's header, which ends with a newline, and its statement, both as Lean.

    A bare proposition becomes an `example`, with `autoImplicit` off. Otherwise a stray letter would
    be bound as a variable, and read as a claim.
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
    return header, statement


def whole_file(header: str, statement: str) -> str:
    """The row as a file that Lean can compile: imports first, and `sorry` for a missing proof."""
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
    """The Lean code blocks of a field in Markdown, joined. A field with no fence is returned whole.

    If the text that is dropped declares a name, `autoImplicit` is turned off, so that a use of that
    name is not taken for a new variable.
    """
    text = field.removeprefix("\ufeff").replace("\r\n", "\n")
    if "```" not in text:
        return text
    lean = "\n".join(_last_draft(_lean_blocks(text)))
    if set(_GIVES_NAMES.findall(text.replace("```", "\n"))) <= set(_GIVES_NAMES.findall(lean)):
        return lean
    return _UP_TO_LAST_IMPORT.sub(lambda imports: imports[0] + _NO_AUTO_BINDING, lean, count=1)


def _last_draft(blocks: list[str]) -> list[str]:
    """Drops the drafts of a model that corrects itself. A block that declares a name again replaces
    the block that first had it, and all those in between."""
    kept: list[str] = []
    places: dict[str, int] = {}  # of the block that declares each name, in order
    for block in blocks:
        code = strip_comments(block)
        if commands := split_commands(code):
            named = (each for each in commands if each.keyword in THEOREMS | DEFINITIONS)
            names = {each.declared_name(code)[0] for each in named}
            first = min((places.get(name, len(kept)) for name in names), default=len(kept))
            kept[first:] = [block]
            while places and next(reversed(places.values())) >= first:
                places.popitem()
            places |= dict.fromkeys(names, first)
    return kept or blocks[-1:]


def _lean_blocks(text: str) -> list[str]:
    """The fences need not balance: a prompt leaves its last block open, and a completion starts
    inside its first."""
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
