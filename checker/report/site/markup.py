"""Text as HTML, and the files that every page embeds."""

import html
from importlib.resources import files

from checker.report.wording import plain


def escaped(text: str) -> str:
    return html.escape(plain(text))


def asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def deferred(markup: str) -> str:
    """Browsers read `noscript` as mere text, which the page's script parses when it is wanted."""
    return f"<noscript>{markup}</noscript>"
