"""Matrices, Euclidean points and unordered pairs, as types. The prelude has the rest."""

from checker.library.constants import define, define_type
from checker.library.mathlib.generics import R, α, β, ι
from checker.library.notation import unwrap, wrap
from checker.logic.terms import Op

Matrix = define_type("Matrix", (ι, β, α), ι >> (β >> α))
define("Matrix.of", ι >> (β >> α))(lambda f: wrap(Matrix(ι, β, α), f))
define("Matrix.coeFn", Matrix(ι, β, α), aliases=["Matrix.of.symm"])(lambda a: unwrap(a))

EuclideanSpace = define_type(
    "EuclideanSpace", (R, ι), ι >> R, lifted=frozenset({Op.ADD, Op.SUB, Op.NEG, Op.SMUL})
)
# The reader's name for `WithLp.toLp 2`.
define("EuclideanSpace.toLp", ι >> R, protected=True)(lambda x: wrap(EuclideanSpace(R, ι), x))
define(
    "EuclideanSpace.coeFn", EuclideanSpace(R, ι), aliases=["EuclideanSpace.ofLp", "WithLp.ofLp"]
)(lambda x: unwrap(x))

Sym2 = define_type("Sym2", (α,), α * α, is_quotient=True)
define("Sym2.mk", α, α, protected=True)(lambda a, b: wrap(Sym2(α), (a, b)))
# Only for the prelude, whose every use must give the same value whichever way round it is.
define("Sym2.representative", Sym2(α), protected=True)(lambda z: unwrap(z))
