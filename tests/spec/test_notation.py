"""A slip in a spec raises at once, with a message that says what to write."""

import pytest

from checker import (
    Context,
    Fin,
    Fraction,
    IllTyped,
    Measure,
    Module,
    Nat,
    Real,
    Set,
    forall,
    mathlib,
    theorem,
    total,
)

given = Context()
α = given.type("α")
n, x, a = given.var("n", Nat), given.var("x", Real), given.var("a", α)
f, μ, s = given.var("f", α >> Real), given.var("μ", Measure(α)), given.var("s", Set(α))

SLIPS = [
    (lambda: x + 0.5, "float"),
    (lambda: bool(x < 1), "no truth value"),
    (lambda: 0 < x < 1, "for a chain"),
    (lambda: x + n, "cast one"),
    (lambda: -n, "does not apply"),
    (lambda: n + Fraction(1, 2), "not a value of ℕ"),
    (lambda: x.to(Nat), "no cast"),
    (lambda: f(n), "must be in α"),
    (lambda: x(1), "takes no argument"),
    (lambda: a in s, r"s\.has"),
    (lambda: sum(f), "total"),
    (lambda: μ.mass(s), r"no `\.mass`"),
    (lambda: forall(α, lambda i: f(i)), "must be a proposition"),
    (lambda: (x == 1) & (1 == 1), "decided by Python"),
    (lambda: α >> α >> Real, "to the left"),
    (lambda: given.var("g", Fin(n) >> Real)(0), "may be empty"),
    (lambda: given.var("n", Real), "used twice"),
    (lambda: given.assume("h", x), "must be a proposition"),
    (lambda: mathlib("Nat.chose"), "did you mean Nat.choose"),
    (lambda: theorem("t")(lambda given: None), "`return` missing"),
    (lambda: theorem("t")(lambda given: x == x), "outside its scope"),
]


@pytest.mark.parametrize(("slip", "advice"), SLIPS)
def test_a_slip_raises(slip, advice):
    with pytest.raises(IllTyped, match=advice):
        slip()


def test_plain_numbers_take_the_type_beside_them():
    assert (1 - x / 2).type == (Fraction(1, 2) * x).type == Real
    assert total(α, lambda i: 1).type == Nat


def test_a_spec_knows_its_name_and_links():
    @Module("A.B", "Space", "https://example.org/docs/").theorem("refl")
    def spec(given):
        """Equality
        is reflexive."""
        k = given.var("k", Nat)
        return k == k

    assert spec.name == "Space.refl"
    assert spec.description == "Equality is reflexive."
    assert spec.documentation_url == "https://example.org/docs/A/B.html#Space.refl"
    assert spec.location.path == __file__


def test_plain_values_take_their_types_from_a_constant():
    symmetric_difference = mathlib("symmDiff")
    assert symmetric_difference({a}, {a}).type == Set(α)
    assert symmetric_difference(s, s, α=α).term == symmetric_difference(s, s).term
    assert "(1 : ℝ)" in str(mathlib("MeasureTheory.Integrable")(lambda i: 1, μ).term)
    assert "(1 : ℝ)" in str(mathlib("MeasureTheory.MemLp")(lambda i: 1, 2, μ).term)
