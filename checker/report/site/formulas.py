"""LaTeX as MathML, cut into parts between which a line may break.

Browsers never break a line inside `<math>`. So a long formula is split at its loosest operators,
and each part likewise. In a display the nested parts are flexible boxes: an inner one wraps only
when a whole line cannot hold it. In a sentence they flow like words.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from unicodedata import normalize

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from checker.report.docstrings import with_signs
from checker.report.site.markup import element, fragment

SHORT = 20  # characters; so many fit on a phone
STUB = 3  # characters; so few do not get a line of their own

_CONVERTER = LatexToMathML()
_TAG = re.compile(r"<(/?)[^>]*?(/?)>")
_BREAKS = ("⟺⇔↔", "⟹⇒→", ",;", "∨", "∧", "=≠≤≥<>∈∉⊆≡", "+−∪∩", "⋅·×/∘∣")  # loosest first
_OPENING, _CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
_LEVELS = {sign: level for level, signs in enumerate(_BREAKS) for sign in signs}
_PUNCTUATION = (",", ";")

_ITALICS = "".join(map(chr, (*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D715), 0x210E)))
_UPRIGHT = {ord(letter): normalize("NFKC", letter) for letter in _ITALICS}
_ITALIC_NAME = re.compile(f"<mi>(?=[^<]*[{_ITALICS}])([^<]*)")
_DRAWN = {
    "fence": re.compile(r'<mo(?=(?: [lr]space="[^"]*")*>[(){}\[\]|‖⌊⌋⌈⌉]<)'),
    "large": re.compile("<mo(?=[^>]*>[∑∏⋃⋂]<)"),
    "prime": re.compile("<mo(?=[^>]*>[′″‴]<)"),
    "rule": re.compile("<mo(?=[^>]*>\u0332<)"),  # of an overline or an underline
}


@lru_cache(maxsize=4096)
def mathml(latex: str, is_large: bool = False) -> Markup:
    """`is_large` asks for display style."""
    try:
        whole = _CONVERTER.convert_with_local_state(latex, displaystyle=is_large)
    except LatexError:
        return element("code.latex", with_signs(latex))
    row = Markup(_for_any_font(whole.partition(">")[2].removesuffix("</math>")))
    return _parts(list(_children(row)), is_large)


def _for_any_font(markup: str) -> str:
    """Writes names in ordinary letters, and gives a class to each sign that needs a maths font."""
    markup = _ITALIC_NAME.sub(
        lambda name: f'<mi class="name">{name[1].translate(_UPRIGHT)}', markup
    )
    for kind, sign in _DRAWN.items():
        markup = sign.sub(f'<mo class="{kind}"', markup)
    return markup


def _length(markup: str) -> int:
    return len(_TAG.sub("", markup))


def _children(row: Markup) -> Iterator[Markup]:
    depth = start = 0
    for tag in _TAG.finditer(row):
        depth += -1 if tag[1] else 0 if tag[2] else 1
        if depth == 0:
            yield row[start : tag.end()]
            start = tag.end()


def _parts(row: Sequence[Markup], is_large: bool, is_continued: bool = False) -> Markup:
    lengths = [0, *accumulate(map(_length, row))]
    found = _breaks(row) if lengths[-1] > SHORT else ()
    breaks = {at: level for at, level in found if lengths[at] > STUB}
    if not breaks:
        # An operator with nothing before it would be spaced as a sign.
        start = element("mi") if is_continued else None
        math = element("math", start, row, displaystyle=is_large and "true")
        return math if is_large or lengths[-1] <= SHORT else element("span.long-math", math)
    loosest = min(breaks.values())
    cuts = [0, *(at for at, level in breaks.items() if level == loosest), len(row)]
    parts = (_parts(row[a:b], is_large, is_continued or a > 0) for a, b in pairwise(cuts))
    return element("span.parts", parts) if is_large else fragment(parts)


def _breaks(row: Sequence[Markup]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Where a line may start, with the depth of brackets there and how tightly the sign binds.

    A line starts with an operator, or after a comma or the space between two factors.
    """
    depth, previous = 0, ""
    for at, child in enumerate(row):
        sign = child.striptags() if child.startswith(("<mo>", "<mo ")) else ""
        if child.startswith("<mspace"):
            previous = previous or " "
            continue
        follows_operand = at > 0 and previous in ("", " ", "!", *_CLOSING)
        if previous in _PUNCTUATION:
            yield at, (depth, _LEVELS[previous])
        elif sign in _LEVELS and sign not in _PUNCTUATION and follows_operand:
            yield at, (depth, _LEVELS[sign])
        elif follows_operand and row[at - 1].startswith("<mspace"):
            yield at, (depth, len(_BREAKS))
        depth += _depth_change(child)
        previous = sign


def _depth_change(child: Markup) -> int:
    """A closing bracket may be the base of a power, so those inside the child count too."""
    return sum((letter in _OPENING) - (letter in _CLOSING) for letter in _TAG.sub("", child))
