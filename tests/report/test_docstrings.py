"""Docstrings are Markdown, and still only text."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from checker.judge.results import Report, Result
from checker.printing.latex import Math
from checker.report.docstrings import docstring, first_sentence
from checker.report.document import CodeSpan, Display, Paragraph
from checker.report.show import show
from tests.report import samples
from tests.report.test_documents import page

TEXT = """**Bold** and *slanted*, with `a * b` and [a link](https://example.org/a). More.

    # Heading

    - one
      1. inner

    > quoted

    ```
    two  spaces
    ```

    | x | y |
    |---|---|
    | 1 | 2 |
"""


def report(text):
    declaration = replace(samples.unread("t").declaration, description=text)
    return Report("check", (Result(declaration, samples.TESTED),))


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_each_construct_is_rendered(format):
    document = page(report(TEXT), format)
    expected = {
        "strong": "Bold",
        "em": "slanted",
        "p code": "a * b",
        "a[href='https://example.org/a']": "a link",
        "p strong": "Heading",
        "ul ol li": "inner",
        "blockquote": "quoted",
        "pre": "two  spaces",
        "th": "y",
    }
    for selector, text in expected.items():
        assert text in [node.text().strip() for node in document.css(selector)], selector


def test_the_terminal_gets_the_words():
    assert "Bold and slanted, with a * b and a link (https://" in show(report(TEXT), "t")
    assert first_sentence(TEXT)[-1] == "."


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (r"$a_1 < \frac{b}{2}$", Math(r"a_1 \lt  \frac{b}{2}")),
        (r"$\href{javascript:x}{y}$", CodeSpan(r"$\href{javascript:x}{y}$")),
        (r"$\text{<b>}$", CodeSpan(r"$\text{<b>}$")),
        ("$a}{$", CodeSpan("$a}{$")),
        ("$5 and $6", "$5 and $6"),
        ("f $ x $ y", "f $ x $ y"),
    ],
)
def test_only_what_draws_becomes_a_formula(text, part):
    assert docstring(text) == (Paragraph((part,)),)


def test_double_dollars_are_displayed():
    assert docstring("$$\nx^2\n$$") == (Display((Math("x^2"),)),)


@pytest.mark.parametrize("text", [">" * 500 + " deep", "*" * 400 + "deep" + "*" * 400])
def test_deep_nesting_loses_no_text(text):
    assert "deep" in show(report(text), "t", width=2000)


PIECES = (
    *("<img src=x onerror=a>", "<b id=x>", "[a](javascript:x)", "![a](https://example.org/i)"),
    *("<javascript:x>", "[a](/etc/x)", "&lt;", "$", "$$", r"\text{", "}", "\\", "`", "```", "*"),
    *("**", "\n", "\n\n", "- ", "> ", "# ", "|", "\n|-|\n", " ", "a", "1. ", "\x1b"),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
@example(r"\![a](https://example.org/i)")
def test_no_docstring_makes_an_element_or_a_link_of_its_own(text):
    for format in ("markdown", "html"):
        document = page(report(text), format)
        assert not document.css("img, #x")
        assert len(document.css("h1")) == 1
        urls = (a.attributes["href"] for a in document.css("p a[href], li a[href], td a[href]"))
        assert all(url.startswith(("#", "?", "https://example.org/")) for url in urls)


def test_a_formula_that_cannot_be_drawn_keeps_its_signs():
    assert "a < b^" in page(report("$a < b^$"), "html").css_first("code.latex").text()
