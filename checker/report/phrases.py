"""Lines of a document: our own sentences, and the names and links of entries."""

import re
from urllib.parse import quote

from checker.logic.definitions import Origin
from checker.logic.names import short_name
from checker.printing.latex import Math
from checker.report.document import CodeSpan, Line, Link
from checker.report.paths import portable
from checker.report.references import Concept, TheoremEntry

MATHLIB_SEARCH = "https://leanprover-community.github.io/mathlib4_docs/find/?pattern={}#doc"

_NOT_LEAN_NAMES = {  # the library's names for what Mathlib writes otherwise
    "ascPochhammer.eval": "ascPochhammer",
    "descPochhammer.eval": "descPochhammer",
    "MeasureTheory.Measure.almostEverywhere": "MeasureTheory.ae",
    "Set.singleton": "Singleton.singleton",
    "Finset.toSet": "SetLike.coe",
}


def prose(text: str) -> Line:
    """A message, in which backticks mark code. It may quote the user's text, and paths."""
    parts = re.split(r"`([^`]+)`", portable(text))
    return tuple(CodeSpan(part) if index % 2 else part for index, part in enumerate(parts) if part)


def description(text: str) -> Line:
    """As `prose`, with LaTeX between dollar signs. Never for the user's text."""
    parts = enumerate(text.split("$"))
    return tuple(each for at, part in parts for each in ((Math(part),) if at % 2 else prose(part)))


def anchor_url(target: TheoremEntry | Concept) -> str:
    return f"#{quote(target.anchor)}"


def mathlib_link(constant: str) -> Link:
    name = _NOT_LEAN_NAMES.get(constant, constant)
    return Link(CodeSpan(name), MATHLIB_SEARCH.format(quote(name)))


def display_name(target: TheoremEntry | Concept) -> str:
    """A theorem's last name; a Mathlib constant needs its namespace, as in `Measure.bind`."""
    if isinstance(target, Concept) and target.definition.origin is Origin.LIBRARY:
        return re.sub(r"^\w+Theory\.|\.eval$", "", target.name)
    return short_name(target.name)
