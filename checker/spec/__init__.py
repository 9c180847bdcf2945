"""The Python notation for spec authors. The package `checker` exports these names."""

from fractions import Fraction

from checker.library.mathlib.classes import (
    Countable,
    DecidableEq,
    Finite,
    Fintype,
    IsEmpty,
    Nonempty,
    Nontrivial,
    Subsingleton,
)
from checker.library.mathlib.finsets import Finset, card, range_of
from checker.library.mathlib.functions import (
    Perm,
    compose,
    injective,
    surjective,
    update,
)
from checker.library.mathlib.kernels import (
    IsFiniteKernel,
    IsMarkovKernel,
    IsSFiniteKernel,
    Kernel,
    deterministic,
    posterior,
)
from checker.library.mathlib.measures import (
    IsFiniteMeasure,
    IsProbabilityMeasure,
    Measurable,
    MeasurableSet,
    MeasurableSingletonClass,
    MeasurableSpace,
    Measure,
    SFinite,
    StandardBorelSpace,
    almost_everywhere,
    cond,
    dirac,
    integral,
    lintegral,
    uniform_on,
)
from checker.library.mathlib.number_theory import divides
from checker.library.mathlib.numbers import choose, factorial, maximum, minimum, rising
from checker.library.mathlib.order import antivary, monovary
from checker.library.mathlib.pmf import PMF
from checker.library.mathlib.sets import Set, preimage, set_of
from checker.library.mathlib.tuples import cons, snoc
from checker.library.notation import (
    Expr,
    exists,
    false,
    forall,
    fun,
    infinity,
    ite,
    number,
    pair,
    smul,
    true,
)
from checker.library.notation import fin_type as Fin
from checker.logic.errors import IllTyped
from checker.logic.types import ENNREAL as ENNReal
from checker.logic.types import INT as Int
from checker.logic.types import NAT as Nat
from checker.logic.types import NNREAL as NNReal
from checker.logic.types import PROP as Proposition
from checker.logic.types import RAT as Rat
from checker.logic.types import REAL as Real
from checker.logic.types import Fun, Type
from checker.spec.context import Context
from checker.spec.modules import Module, Spec, definition, theorem
from checker.spec.vocabulary import Prop, everything, mathlib, product, total, univ

__all__ = [
    "PMF",
    "Context",
    "Countable",
    "DecidableEq",
    "ENNReal",
    "Expr",
    "Fin",
    "Finite",
    "Finset",
    "Fintype",
    "Fraction",
    "Fun",
    "IllTyped",
    "Int",
    "IsEmpty",
    "IsFiniteKernel",
    "IsFiniteMeasure",
    "IsMarkovKernel",
    "IsProbabilityMeasure",
    "IsSFiniteKernel",
    "Kernel",
    "Measurable",
    "MeasurableSet",
    "MeasurableSingletonClass",
    "MeasurableSpace",
    "Measure",
    "Module",
    "NNReal",
    "Nat",
    "Nonempty",
    "Nontrivial",
    "Perm",
    "Prop",
    "Proposition",
    "Rat",
    "Real",
    "SFinite",
    "Set",
    "Spec",
    "StandardBorelSpace",
    "Subsingleton",
    "Type",
    "almost_everywhere",
    "antivary",
    "card",
    "choose",
    "compose",
    "cond",
    "cons",
    "definition",
    "deterministic",
    "dirac",
    "divides",
    "everything",
    "exists",
    "factorial",
    "false",
    "forall",
    "fun",
    "infinity",
    "injective",
    "integral",
    "ite",
    "lintegral",
    "mathlib",
    "maximum",
    "minimum",
    "monovary",
    "number",
    "pair",
    "posterior",
    "preimage",
    "product",
    "range_of",
    "rising",
    "set_of",
    "smul",
    "snoc",
    "surjective",
    "theorem",
    "total",
    "true",
    "uniform_on",
    "univ",
    "update",
]
