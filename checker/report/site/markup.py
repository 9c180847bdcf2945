"""Builds HTML. A `str` is always text, and is escaped; only a `Markup` is written as it is."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import TypeAlias

from markupsafe import Markup

from checker.report.wording import plain

Content: TypeAlias = "str | Iterable[Content] | None"

_VOID = frozenset(("br", "input", "link", "meta", "wbr"))


def element(selector: str, /, *content: Content, **attributes: str | int | bool | None) -> Markup:
    """`element("p.note", "a < b", aria_live="polite")`. The selector is never the user's text.

    `class_` adds to the selector's classes. An attribute that is `None` or `False` is left out.
    """
    tag, *classes = selector.split(".")
    if extra := attributes.pop("class_", None):
        classes.append(str(extra))
    opening = f'{tag} class="{escape(" ".join(classes))}"' if classes else tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += f" {name.replace('_', '-')}"
            opening += "" if value is True else f'="{escape(plain(str(value)))}"'
    return Markup(f"<{opening}>" if tag in _VOID else f"<{opening}>{_written(content)}</{tag}>")


def fragment(*content: Content) -> Markup:
    return Markup(_written(content))


def _written(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(plain(content), quote=False)
    return "".join(map(_written, content or ()))


def asset(name: str) -> Markup:
    """A style sheet or a script that pages embed."""
    return Markup(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def deferred(*content: Content) -> Markup:
    """Browsers read `noscript` as mere text, which the page's script parses when it is wanted."""
    return element("noscript", *content)
