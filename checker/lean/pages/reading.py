"""Reading a page: one `Declaration` for each theorem, whether or not it can be read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import cast
from urllib.parse import quote

from checker.lean.errors import SourceError
from checker.lean.pages.html_page import is_page, parse_html
from checker.lean.pages.page import Page
from checker.lean.pages.text_page import parse_text
from checker.lean.pages.transcript import HIDDEN_BODY, Transcript, transcribe
from checker.lean.project.files import MemoryFiles, decode
from checker.lean.reader import Project
from checker.logic.binding import map_parts
from checker.logic.definitions import Definition, Location, Origin
from checker.logic.node import Node
from checker.logic.recursion import Cycle
from checker.logic.statement import Declaration
from checker.logic.terms import Call, Term

Definitions = Callable[[], Iterable[Definition]]

_PLACE = re.compile(r"(.*) \(.*:(\d+)\)", re.DOTALL)


def read_page(path: str, content: bytes, assumed: Definitions = tuple) -> list[Declaration]:
    """Reads HTML if the path ends in `.html` or `.htm`, and otherwise a text copy of a page.

    `assumed` gives definitions to use where the page hides a body. It is called only if one is
    needed.
    """
    page = _parse(path, content)
    transcript = transcribe(page)
    files = MemoryFiles.only(path, transcript.text.encode())
    project = Project(files, printed=True, assumed=_stand_ins(transcript, assumed))
    declarations = project.read(path, fingerprint=True)
    return [_on_page(each, path, page, transcript) for each in declarations]


def _parse(path: str, content: bytes) -> Page:
    source = decode(path, content)
    if path.lower().endswith((".html", ".htm")):
        if is_page(content):
            return parse_html(source)
        if "gh_nav_link" in source:  # the page of a module that declares nothing
            return Page("", ())
    elif (page := parse_text(source)).items:
        return page
    raise SourceError(f"{path}: not a doc-gen4 page, or one with no declarations")


def _stand_ins(transcript: Transcript, assumed: Definitions) -> dict[str, Definition]:
    faults = {each.item.name: each.fault.blocker for each in transcript.passages if each.fault}
    hidden = {name for name, blocker in faults.items() if blocker == HIDDEN_BODY}
    if not any(transcript.text.count(name.rpartition(".")[2]) > 1 for name in hidden):
        return {}
    return {each.name: _as_assumed(each) for each in assumed() if each.name in hidden}


def _as_assumed(definition: Definition) -> Definition:
    """The definition, and those it rests on, marked so that every report lists them."""

    if cycle := definition.cycle:
        equations = (each for each in cycle.equations if isinstance(each, Definition))
        return cast(Definition, Cycle(*map(_as_assumed, equations)).member(definition.name))

    def mark(node: Node) -> Node:
        if not isinstance(node, Term):
            return node
        node = map_parts(node, mark)
        if isinstance(node, Call) and node.definition.origin is Origin.PROJECT:
            return Call(_as_assumed(node.definition), node.args, node.type)
        return node

    return replace(definition, origin=Origin.ASSUMED, body=cast(Term, mark(definition.body)))


def _on_page(read: Declaration, path: str, page: Page, transcript: Transcript) -> Declaration:
    """The declaration, with the page's names and lines in place of the transcript's."""
    passage = transcript.at(read.location.line)
    item = passage.item
    declaration = replace(
        read,
        name=item.name,
        location=Location(path, item.line),
        text=item.header.shown,
        description=item.docstring,
        module=page.module,
        documentation_url=page.url and f"{page.url}#{quote(item.name)}",
        source_url=item.source_url,
        is_sorry=item.is_sorry,
        proof="",
        cites=(),
    )
    if fault := passage.fault:
        reason = f"{fault.message} ({declaration.location})"
        return replace(declaration, statement=None, reason=reason, blocker=fault.blocker)
    if not (found := _PLACE.fullmatch(read.reason)):
        return declaration
    message, blocker, culprit = found[1], read.blocker, transcript.at(int(found[2]))
    if culprit.fault and blocker == "opaque":
        message, blocker = (
            f"in `{culprit.item.name}`: {culprit.fault.message}",
            culprit.fault.blocker,
        )
    reason = f"{message.replace('_root_.', '')} ({path}:{culprit.item.line})"
    return replace(declaration, reason=reason, blocker=blocker.removeprefix("_root_."))
