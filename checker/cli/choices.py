"""The values that options take, spelt out so that showing help loads nothing of the core."""

FORMATS = ("text", "json", "markdown", "html", "junit", "sarif")
ENGINES = ("search", "bounded", "symbolic")
REQUIREMENTS = ("tested", "bounded", "proved-finite", "proved")


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError(f"{text} is not a number of seconds above 0")
    return float(text)
