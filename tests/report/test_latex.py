"""Typeset statements: what they say, and that both GitHub and math-core accept them."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

from checker import check_all
from checker.lean.project import prelude
from checker.library import CONSTANTS
from checker.logic.statement import is_unread
from checker.logic.terms import Call
from checker.printing.latex import Math, typeset, typeset_definition
from checker.printing.latex_notation import (
    BIG_OPERATORS,
    FORMS,
    NUMBER_SYSTEMS,
    OPERATORS,
    SILENT,
    identifier,
)
from checker.printing.latex_terms import Typesetter
from tests.report import samples

CASES = {
    "(a b : ℕ) : a - b = a / b": r"a \mathbin{∸} b = a \mathbin{\mathrm{div}} b",
    "(a b : ℝ) : (a / b) ^ 2 = a - (b - 1)": r"\left(\frac{a}{b}\right)^{2} = a - (b - 1)",
    "(a b : ℝ) : (-a) ^ 2 = -(a + b) * 2": r"(-a)^{2} = (-(a + b)) \cdot 2",
    "(a : ℝ) : (a ^ 2) ^ 3 = a * -a": r"(a^{2})^{3} = a \cdot (-a)",
    "(m : ℕ) : ∑ j ∈ Finset.range m, 4 * j + 3 = 0": r"\left(\sum_{j \lt m} 4 \, j\right) + 3 = 0",
    "(m : ℕ) : ∑ j ∈ Finset.range m, (j + 3) = 0": r"\sum_{j \lt m} (j + 3) = 0",
    "(p q : Prop) : ¬(p ∧ q) ∨ (p → q)": r"\neg (p \;\land\; q) \;\lor\; (p \implies q)",
    "(x₁ : ℝ) (s : Set ℝ) : x₁ ∉ s ∩ {0.5}": r"x_1 \notin s \cap \lbrace 0.5 \rbrace",
    "(a : ℕ) : a * (if a = 2 then 1 else 0) = 0": r"a \, \lbrack a = 2 \rbrack = 0",
    "(i : Fin 3) : ((i + 1 : Fin 3) : ℕ) = i + 1": r"(i + 1 : \mathrm{Fin}(3)) = i + 1",
    "(a : ℕ) : ((a - 1 : ℕ) : ℤ) = (a + 1 : ℕ)": r"(a \mathbin{∸} 1 : \mathbb{N}) = a + 1",
    "(a : ℕ) : ((a / 2 + 1 : ℕ) : ℝ) = a": r"(a \mathbin{\mathrm{div}} 2 + 1 : \mathbb{N}) = a",
    "(a : ℕ) : (a : ZMod 3) = 0": r"(a : \mathbb{Z}/3\mathbb{Z}) = 0",
    "{R : Type} [CommRing R] : (2 : R) ≠ 0": r"(2 : R) \ne 0",
    "(n : ℕ) : n.ascFactorial 2 = n.descFactorial 2": (
        r"\mathrm{rising}(n, 2) = \mathrm{falling}(n, 2)"
    ),
}


def accepted(latex):
    LatexToMathML().convert_with_local_state(latex, displaystyle=True)
    return not re.search(r"[<>|$`]|\\operatorname", latex)


def joined(pieces):
    return " ".join(piece.latex for piece in pieces)


def test_brackets_and_junk_operations_are_plain():
    source = "\n".join(f"example {statement} := sorry" for statement in CASES)
    statements = (e.result.declaration.statement for e in check_all(source, engines=["search"]))
    assert [joined(typeset(each).conclusion) for each in statements] == list(CASES.values())


def test_no_notation_rests_on_an_accent():
    forms = (*FORMS.values(), *OPERATORS.values(), *NUMBER_SYSTEMS.values())
    marks = re.compile(r"\\(overline|underline|bar|hat|tilde|vec)\b")
    assert [form.template for form in forms if marks.search(form.template)] == []


def test_bayes_rule_reads_as_in_a_book():
    parts = typeset(samples.spec("posterior_apply_singleton").statement)
    assert (Math("μ"), " be a finite measure", " on ", Math("Ω")) in parts.givens
    assert parts.hypotheses == (("hx", Math(r"(κ \circ μ)(x) \ne 0")),)
    assert (
        joined(parts.conclusion)
        == r"(κ \dagger μ)(ω \mid x) = \frac{μ(ω) \, κ(x \mid ω)}{(κ \circ μ)(x)}"
    )


def test_the_catalogue_is_accepted():
    for spec in samples.catalogue():
        parts = typeset(spec.statement)
        givens = [part for phrase in parts.givens for part in phrase if isinstance(part, Math)]
        for math in (*givens, *(math for _, math in parts.hypotheses), *parts.conclusion):
            assert accepted(math.latex)


def test_every_constant_and_every_body_in_the_library_is_accepted():
    for constant in CONSTANTS.values():
        definition = constant.definition
        assert accepted(Typesetter().latex(Call(definition, definition.variables, definition.type)))
        assert is_unread(definition) or accepted(joined(typeset_definition(definition)))


@pytest.mark.parametrize("table", [FORMS, SILENT, BIG_OPERATORS], ids=["forms", "silent", "big"])
def test_notation_is_only_for_constants_that_exist(table):
    assert [name for name in table if name not in CONSTANTS and not prelude.entry(name)] == []


@given(st.text(max_size=12))
@example(samples.HOSTILE)
@example(r"}\href{x}{y")
@example("a__")
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
def test_no_name_acts_as_latex(name):
    latex = identifier(name)
    assert not re.search(r"[\\{}$<>|&%#^`\n]", re.sub(r"\\mathit\{|\\_|_\{|\}", "", latex))
    assert latex.count("{") == latex.count("}")
