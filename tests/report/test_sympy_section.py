"""Every format shows what sympy was given and what it returned."""

import json
from dataclasses import replace
from functools import cache

import pytest
import sympy

from checker.engines.evidence import Engine
from checker.judge.check import check
from checker.judge.results import Report, Result
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement
from checker.lean import read_text
from checker.report import render
from checker.report.show import show
from checker.run.cache.codec import decode, encode
from theorems import polya_urn

ALONE = Settings((Engine.SYMPY,), timeout=600)
CONJUGACY = "RisingFactorial(θ_0, x_0 + y_0)"


@cache
def report(signature=None):
    declaration = read_text(f"theorem t {signature} := sorry")[0] if signature else None
    declaration = declaration or replace(polya_urn.conjugacy, name="t")
    result = Result(declaration, check(declaration, ALONE))
    return Report("check", (result,))


def test_markdown_typesets_it():
    text = render(report(), "markdown")
    assert r"\mathrm{rising}\left(θ_{0}, x_{0} + y_{0}\right)" in text
    assert "It returned 0." in text
    assert r"\operatorname" not in text  # which GitHub refuses


def test_the_terminal_gives_its_text_on_request():
    assert CONJUGACY not in render(report(), width=500)
    assert CONJUGACY in render(report(), width=500, verbose=True)
    assert CONJUGACY in show(report(), "t", width=500)


def test_sympy_gets_the_same_answer_from_the_json():
    [evidence] = json.loads(render(report(), "json"))["results"][0]["evidence"]
    shown = evidence["shown"]
    symbols = {
        name: sympy.Symbol(name, **dict.fromkeys(kinds, True))
        for name, kinds in shown["symbols"].items()
    }
    [difference] = shown["differences"]
    given = sympy.sympify(difference["given"]["sympy"], symbols)
    counts = {each: 2 for each in symbols.values() if each.is_integer}
    assert given != 0
    assert sympy.cancel(given.subs(counts)) == sympy.sympify(difference["returned"]["sympy"]) == 0


def test_the_cache_gives_it_back_as_it_was():
    judgement = report().results[0].judgement
    assert decode(Judgement, json.loads(json.dumps(judgement, default=encode))) == judgement


def test_plain_numbers_get_no_formula():
    text = render(report("(i j : Fin 2) : i.val + j.val = j.val + i.val"), verbose=True)
    assert "plain numbers" in text
    assert "It returned" not in text


def test_a_refutation_shows_the_difference_and_where_it_is_not_zero():
    text = render(report("(x y : Real) : (x + y) ^ 2 = x ^ 2 + y ^ 2"), verbose=True)
    assert "2*x*y" in text
    assert "Eq(x, 1), Eq(y, 1)" in text


@pytest.mark.parametrize("name", ["«<b>$}\\»", "x₁'", "long_name", "lambda"])
def test_any_name_is_typeset_and_stays_text(name):
    found = report(f"({name} : Fin 2 → Real) : {name} 0 * {name} 1 = {name} 1 * {name} 0")
    page = render(found, "html")
    section = page[page.rindex("it was given".capitalize()) :]
    assert section.index("<math") < section.index("It returned 0.")
    assert "<b>$" not in page
