"""Reads a docstring, which is Markdown, into the parts of a document.

HTML in it stays text, only web addresses become links, and no image is loaded.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from inspect import cleandoc
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node

from checker.printing.latex import Math
from checker.report.document import (
    Block,
    CodeSpan,
    Display,
    Emphasis,
    Grid,
    Inline,
    Item,
    Items,
    Line,
    Link,
    Paragraph,
    Quote,
    Verbatim,
)
from checker.report.paths import web_url

MAX_LENGTH = 20_000  # characters; a longer docstring is given as it is written

# As in "$5 and $6" or `f $ x`, a single dollar with a space on its inner side is no delimiter.
_FORMULA = re.compile(r"\$\$([^$`]{1,600})\$\$|\$(?!\s)([^$`]{1,600})(?<![\s\\])\$(?!\d)")
_COMMAND = re.compile(r"\\([A-Za-z]+|.?)")
_SIGNS = {"<": r"\lt ", ">": r"\gt ", "|": r"\vert "}  # Markdown acts on these
_SIGN_IN_TEXT = re.compile(r"\\text\s*\{[^}]*[<>|]")  # where their commands do not work
_SENTENCE_END = re.compile(r"(?<=\.)\s+(?=[A-Z])")

# Commands that only draw: none defines, links, styles or loads anything.
_COMMANDS = frozenset(
    r"""{ } , ; : ! _ quad qquad left right big Big bigl bigr frac dfrac tfrac sqrt binom text
    mathrm mathit mathbf mathsf mathtt mathbb mathcal mathfrak mathscr overline underline hat bar
    tilde vec dot sum prod int lim limsup liminf sup inf max min log ln exp sin cos tan det dim ker
    deg gcd Pr bmod pmod cdot cdots ldots dots times div pm mp ast circ bullet oplus otimes dagger
    le leq ge geq lt gt ne neq ll gg approx equiv sim simeq cong propto prec preceq mid nmid vert
    Vert lvert rvert lVert rVert in notin ni subset subseteq subsetneq supset supseteq cup cap
    bigcup bigcap setminus emptyset varnothing infty partial nabla prime top bot perp forall exists
    neg lnot land lor wedge vee to mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow
    Leftrightarrow implies iff vdash models langle rangle lfloor rfloor lceil rceil lbrace rbrace
    colon ell aleph alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu
    xi pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi
    Psi Omega""".split()  # noqa: SIM905
) | {" "}


def _dollars(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("formula", "", 0).content = found[0]
        state.pos = found.end()
    return bool(found)


_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable("table")
_PARSER.inline.ruler.before("escape", "formula", _dollars)


@lru_cache(maxsize=1024)
def docstring(text: str) -> tuple[Block, ...]:
    """Many authors indent every line after the first, and do not mean a block of code by it."""
    text = cleandoc(text)
    if len(text) <= MAX_LENGTH:
        tokens = _PARSER.parse(text)
        inner = (child for token in tokens for child in token.children or ())
        if all(token.level < 20 for token in (*tokens, *inner)):
            return tuple(_blocks(Node(tokens).children))
    return (Verbatim(tuple(text.splitlines()), is_lean=False),)


def first_sentence(text: str) -> Line:
    opening = next((each.line for each in docstring(text) if isinstance(each, Paragraph)), ())
    for index, part in enumerate(opening):
        if isinstance(part, str) and (end := _SENTENCE_END.search(part)):
            return *opening[:index], part[: end.start()]
    return opening


def _blocks(nodes: Sequence[Node]) -> Iterator[Block]:
    for node in nodes:
        match node.type:
            case "paragraph":
                yield _paragraph(node.children[0])
            case "heading":  # the report has headings of its own
                yield Paragraph((Emphasis(_line(node), is_strong=True),))
            case "bullet_list" | "ordered_list":
                yield Items(tuple(map(_item, node.children)), node.type == "ordered_list")
            case "fence" | "code_block":
                lines = tuple(node.content.expandtabs(2).splitlines())
                yield Verbatim(lines, is_lean=node.info.strip().startswith("lean"))
            case "blockquote":
                yield Quote(tuple(_blocks(node.children)))
            case "table":
                rows = (row.children for part in node.children for row in part.children)
                header, *body = (tuple(map(_line, cells)) for cells in rows)
                yield Grid(header, tuple(body))


def _paragraph(inline: Node) -> Block:
    match line := _line(inline):
        case (Math() as formula,) if inline.content.startswith("$$"):
            return Display((formula,))
    return Paragraph(line)


def _item(node: Node) -> Item:
    match blocks := tuple(_blocks(node.children)):
        case (Paragraph(line), *_):
            return Item(line, blocks=blocks[1:])
    return Item((), blocks=blocks)


def _line(node: Node) -> Line:
    """Neighbouring texts are joined."""
    parts: list[Inline] = []
    for part in (part for child in node.children for part in _inline(child)):
        if parts and isinstance(part, str) and isinstance(parts[-1], str):
            parts[-1] += part
        elif part:
            parts.append(part)
    return tuple(parts)


def _inline(node: Node) -> Line:
    match node.type:
        case "inline":
            return _line(node)
        case "softbreak" | "hardbreak":
            return (" ",)
        case "code_inline":
            return (CodeSpan(node.content),)
        case "em" | "strong":
            return (Emphasis(_line(node), node.type == "strong"),)
        case "formula":
            return (_formula(node.content),)
        case "link" | "image":
            address = str(node.attrs.get("href") or node.attrs.get("src") or "")
            url = web_url(address) if address.startswith(("http://", "https://")) else ""
            return tuple(
                Link(part, url) if url and isinstance(part, str | CodeSpan) else part
                for part in _line(node)
            )
    return (node.content,)


def with_signs(latex: str) -> str:
    """For a formula that is shown as source: `<` again, where it was spelt out for Markdown."""
    for sign, command in _SIGNS.items():
        latex = latex.replace(command, sign)
    return latex


def _formula(written: str) -> Math | CodeSpan:
    """As it is written, unless it is sure to do nothing but draw."""
    latex = " ".join(written.strip("$").split()).replace(r"\operatorname", r"\mathrm")
    latex = latex.replace(r"\|", r"\Vert ")
    bare = _COMMAND.sub("", latex)
    depths = [0, *accumulate((sign == "{") - (sign == "}") for sign in bare)]
    is_balanced = min(depths) == depths[-1] == 0 and max(depths) < 20
    is_known = _COMMANDS.issuperset(_COMMAND.findall(latex)) and not set(bare) & set("&%#@")
    is_drawable = latex.isprintable() and not _SIGN_IN_TEXT.search(latex)
    if latex and is_balanced and is_known and is_drawable:
        return Math("".join(_SIGNS.get(sign, sign) for sign in latex))
    return CodeSpan(written)
