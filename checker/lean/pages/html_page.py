"""Takes apart a doc-gen4 page in HTML."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import unquote

from checker.lean.errors import Unreadable
from checker.lean.pages.page import LIBRARY_ROOTS, Item, Page, Printed, is_omission, one_line

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_HEADER = re.compile(rb"""class\s*=\s*["']?decl_header\b""")
_ID = re.compile(r"""\sid\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_BLOCKS = ("div", "li", "br")
_PROSE = ("p", "pre", "ul", "ol", "blockquote")
_MEMBERS = ".structure_field:not(.inherited_field) > .structure_field_info, li.constructor"
_HIDES_ITS_TYPE = re.compile(r"[↑⊤⊥∅{]|univ|^[\W\d]+$")
_OWNERS = {  # with the number of their parameters
    **dict.fromkeys(("Nat", "Int", "Rat", "Real", "NNRat", "NNReal", "ENNReal"), 0),
    **dict.fromkeys(("Set", "Finset", "Multiset", "Fin", "PMF", "MeasureTheory.Measure"), 1),
}


def is_page(content: bytes) -> bool:
    """Whether HTML is a doc-gen4 page that declares something."""
    return _HEADER.search(content) is not None


def parse_html(source: str) -> Page:
    from selectolax.lexbor import LexborHTMLParser

    document = LexborHTMLParser(source)
    title = document.css_first("title")
    canonical = document.css_first("link[rel=canonical]")
    module = one_line(title.text()) if title else ""
    nodes = document.css("div.decl[id]")
    code = _Code({node.id for node in document.css("[id]")})
    lines = _lines(source)
    items = [item for node in nodes if (item := _item(node, lines, code))]
    if items and "</div>" not in source[source.rfind("decl_header") :]:
        cut = Unreadable("incomplete declaration", "the page ends in this declaration")
        items[-1] = replace(items[-1], header=replace(items[-1].header, fault=cut))
    elif items and "</main>" not in source:
        items[-1] = replace(items[-1], equations=(), members=None)
    return Page(module, tuple(items), _web_address(canonical) or _mathlib_address(module))


def _lines(source: str) -> dict[str, int]:
    """The line of each `id`, which the HTML parser does not keep."""
    lines: dict[str, int] = {}
    line, position = 1, 0
    for found in _ID.finditer(source):
        line += source.count("\n", position, found.start())
        position = found.start()
        lines.setdefault(html.unescape(found[found.lastindex or 0]), line)
    return lines


def _web_address(link: LexborNode | None) -> str:
    address = (link.attributes.get("href") or "") if link else ""
    return address if address.startswith(("https://", "http://")) else ""


def _mathlib_address(module: str) -> str:
    if not re.fullmatch(r"Mathlib(\.\w+)+", module):
        return ""
    return f"https://leanprover-community.github.io/mathlib4_docs/{module.replace('.', '/')}.html"


def _item(node: LexborNode, lines: dict[str, int], code: _Code) -> Item | None:
    header, kind = node.css_first(".decl_header"), node.css_first(".decl_kind")
    if not (header and header.parent and kind and node.id):
        return None
    equations = tuple(code.read(each) for each in node.css("li.equation"))
    prose = [each for each in header.parent.iter() if each.tag in _PROSE and not _classes(each)]
    return Item(
        kind=one_line(kind.text()).rpartition(" ")[2],
        name=node.id,
        line=lines.get(node.id, 1),
        header=code.read(header),
        equations=() if any(is_omission(each.shown) for each in equations) else equations,
        members=tuple(code.read(each) for each in node.css(_MEMBERS)),
        docstring="\n\n".join(map(_paragraph, prose)),
        source_url=_web_address(node.css_first(".gh_link a")),
        is_sorry="sorried" in _classes(node),
    )


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _paragraph(node: LexborNode) -> str:
    pieces = _pieces(node, "code")
    return one_line("".join(f"`{text}`" if whole else text for text, whole in pieces))


def _pieces(root: LexborNode, tag: str) -> Iterator[tuple[str, LexborNode | None]]:
    """The text under a node, in order. That of each `tag` comes whole, with the element."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.tag == "-text":
            yield node.text(), None
        elif node.tag == tag:
            yield node.text(), node
        elif node.is_element_node and {"decl_kind", "decl_name", "inductive_ctor_doc"}.isdisjoint(
            _classes(node)
        ):
            if node.tag in _BLOCKS:
                yield " ", None
            pending += reversed(list(node.iter(include_text=True)))


class _Code:
    """Reads printed Lean, and writes each linked name in full."""

    def __init__(self, declared: set[str | None]) -> None:
        self._declared = declared

    def read(self, node: LexborNode) -> Printed:
        shown: list[str] = []
        linked: list[str] = []
        fault = None
        for text, anchor in _pieces(node, "a"):
            address = (anchor.attributes.get("href") or "") if anchor else ""
            module, _, name = unquote(address).partition("#")
            if name and name not in self._declared and not _in_library(module):
                fault = fault or Unreadable(name, f"`{name}` is defined on another page")
            is_field = bool(shown) and shown[-1].endswith(".")
            if is_field and anchor:
                _ascribe_owner(anchor, name.rpartition(".")[0], shown, linked)
            shown.append(text)
            linked.append(_in_full(text, name, is_field) if name else text)
        return Printed(one_line("".join(shown)), one_line("".join(linked)), fault)


def _ascribe_owner(field: LexborNode, namespace: str, shown: list[str], linked: list[str]) -> None:
    """Rewrites `⊤.toReal` as `(⊤ : ENNReal).toReal`. Lean prints `x.f` for `T.f x` only if `x` is
    in `T`, so the link of the field tells a type that the text hides."""
    if (
        namespace not in _OWNERS
        or not field.parent
        or field.next
        or "fn" not in _classes(field.parent)
    ):
        return
    owner = field.parent.text().removesuffix(field.text())
    if _HIDES_ITS_TYPE.search(owner):
        start, length = len(shown), 0
        while start and length < len(owner):
            start -= 1
            length += len(shown[start])
        linked[start] = f"({linked[start]}"
        linked[-1] = f"{linked[-1][:-1]} : _root_.{namespace}{' _' * _OWNERS[namespace]})."


def _in_library(address: str) -> bool:
    """A page's links are relative to the site's root, unless a browser has saved it."""
    folders = [part for part in address.removesuffix(".html").split("/") if part.strip(".")]
    return not LIBRARY_ROOTS.isdisjoint(folders if "://" in address else folders[:1])


def _in_full(text: str, name: str, is_field: bool) -> str:
    word = text.strip()
    is_name = word.rpartition(".")[2] == name.rpartition(".")[2]  # and not a notation for it
    return text.replace(word, f"_root_.{name}") if is_name and not is_field else text
