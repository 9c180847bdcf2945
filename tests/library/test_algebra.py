"""Polynomials, matrices, points and graphs: their values, their reading and their printing."""

from pathlib import Path

import pytest

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.algebra.natives import NATIVES
from checker.lean import read_text
from checker.lean.syntax.tokens import words
from checker.printing.latex import typeset
from checker.printing.lean import show_statement
from tests.lean.reading import holds, verdict
from tests.library.reaching import known_values, unreached
from tests.report.test_latex import accepted

SOURCE = Path(__file__).with_name("algebra.lean").read_text(encoding="utf-8")
KNOWN = known_values("algebra")
HEADER = "import Mathlib\nopen Polynomial Matrix\n"
FILES = words("Extensions Geometry Matrix MvPolynomial NumberTheory Polynomial SimpleGraph")


@pytest.mark.parametrize("known", KNOWN, ids=lambda each: str(each.location.line))
def test_a_known_value(known):
    assert known.statement, known.reason
    assert evaluate(known.statement.conclusion, Assignment()) is True, known.text


def test_every_constant_has_a_known_value():
    assert unreached(KNOWN, FILES) == {"Polynomial.sumOver", "Polynomial.productOver"}


def test_what_is_printed_reads_back_and_typesets():
    [definition] = [line for line in SOURCE.splitlines() if line.startswith("def ")]
    some = [each for at, each in enumerate(KNOWN) if at % 6 == 0 or "Invertible" in each.text]
    printed = "".join(f"example {show_statement(each.statement)} := sorry\n" for each in some)
    opened = "import Mathlib\nopen scoped Matrix EuclideanGeometry SimpleGraph\n"
    for known, again in zip(some, read_text(f"{opened}{definition}\n{printed}"), strict=True):
        assert again.statement, f"{again.text}: {again.reason}"
        assert again.statement.conclusion == known.statement.conclusion, again.text
        assert all(accepted(each.latex) for each in typeset(known.statement).conclusion)


@pytest.mark.parametrize(
    "claim",
    [
        "(((2 * X - 3) ^ 5 + X) * (X ^ 2 + C (1 / 3)) : ℚ[X]).eval 1 = 0",
        "(X ^ 2 - X + 1 : ℤ[X]) ∣ X ^ 6 - 1 ∧ ¬(X + 2 : ℚ[X]) ∣ X ^ 6 - 1",
        "!![(0 : ℤ), 2, 1; 3, 0, 4; 5, 6, 0].det = 58",
        "!![(0 : ZMod 7), 2, 1; 3, 0, 4; 5, 6, 0].det = 2",
        "((MvPolynomial.X 0 - MvPolynomial.X 1) ^ 4 : MvPolynomial ℕ ℤ).support.card = 5",
    ],
)
def test_native_code_agrees_with_the_definitions(claim, monkeypatch):
    assert holds(f"{HEADER}example : {claim} := sorry")
    for name in ("add", "mul", "pow", "eval", "Divides"):
        monkeypatch.delitem(NATIVES, f"Polynomial.{name}")
    for name in ("Matrix.det", "Matrix.of", "Finsupp.collected"):
        monkeypatch.delitem(NATIVES, name)
    [again] = read_text(f"{HEADER}example : {claim} := sorry")
    assert evaluate(again.statement.conclusion, Assignment()) is True


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        # A product of functions is by entries, whatever type it is said to have.
        ("(![![1, 2], ![3, 4]] * ![![1, 2], ![3, 4]] : Fin 2 → Fin 2 → ℤ) 0 1 = 4", True),
        ("(!![1, 2; 3, 4] * !![1, 2; 3, 4] : Matrix (Fin 2) (Fin 2) ℤ) 0 1 = 4", False),
        ("(1 : Matrix (Fin 2) (Fin 2) ℤ) 0 1 = 1", False),
        ("dist (![0, 0] : Fin 2 → ℝ) ![3, 4] = 5", False),
        ("dist (!₂[0, 0] : EuclideanSpace ℝ (Fin 2)) !₂[3, 4] = 5", True),
        ("(C (1 / 2) : ℤ[X]) = 0", True),
    ],
)
def test_the_type_decides_the_operation(claim, truth):
    assert holds(f"{HEADER}example : {claim} := sorry") is truth


@pytest.mark.parametrize(
    "signature",
    [
        ": ¬IsUnit (!![1, 1; 0, 1] : Matrix (Fin 2) (Fin 2) ℕ)",
        "{M : Type} [Zero M] [Add M] (b : M) : Finsupp.single 0 b 0 = b",
        "{M : Type} [MonoidWithZero M] [Inv M] : Ring.inverse (1 : M) = 1",
    ],
)
def test_a_definition_is_not_used_without_the_laws_that_make_it_right(signature):
    assert verdict(f"{HEADER}example {signature} := sorry") != "refuted"


def test_a_divisor_that_search_has_only_begun_to_build_is_not_divided_by():
    signature = "(a p : ℤ[X]) (hp : p.Monic) (h : a ∣ p) : IsUnit a.leadingCoeff"
    assert verdict(f"{HEADER}example {signature} := sorry") == "tested"


def test_a_scalar_that_is_no_number_is_not_an_error():
    claim = "(s : ℤˣ) (x : ℝ) : (s • X : ℝ[X]).eval x = x"
    assert verdict(f"{HEADER}example {claim} := sorry") in ("refuted", "unknown", "unsupported")
