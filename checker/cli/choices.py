"""The values that options take, spelt out so that showing help loads nothing of the core."""

from contextlib import suppress

FORMATS = ("text", "json", "jsonl", "markdown", "html", "junit", "sarif", "lines", "lean")
ENGINES = ("search", "bounded", "symbolic", "sympy")
EFFORTS = ("quick", "normal", "thorough")
REQUIREMENTS = ("tested", "bounded", "proved-finite", "proved")
MAX_SIZE = 1000


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < float("inf"):
            return float(text)
    raise ValueError(f"{text} is not a number of seconds above 0")


def size(text: str) -> int:
    if not text.isdecimal() or int(text) > MAX_SIZE:
        raise ValueError(f"{text} is not a whole number up to {MAX_SIZE}")
    return int(text)
