"""The Python notation for spec authors. The package `checker` exports these names."""

from decimal import Decimal
from fractions import Fraction

from checker.library.mathlib.basics import decide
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
from checker.logic.types import NNRAT as NNRat
from checker.logic.types import NNREAL as NNReal
from checker.logic.types import PROP as Proposition
from checker.logic.types import RAT as Rat
from checker.logic.types import REAL as Real
from checker.logic.types import Type
from checker.spec.context import Context
from checker.spec.data import Bool, Char, List, Option, String, Subtype, Unit, none, some
from checker.spec.finding import mathlib, mathlib_type
from checker.spec.matching import case, let, match, succ
from checker.spec.modules import Module, Spec, definition, inductive, structure, theorem
from checker.spec.recursion import recursive
from checker.spec.vocabulary import (
    Fun,
    Prop,
    all_of,
    any_of,
    bottom,
    everything,
    holds,
    inf,
    primitive,
    product,
    sup,
    top,
    total,
    typed,
    univ,
)

__all__ = [
    "PMF",
    "Bool",
    "Char",
    "Context",
    "Countable",
    "DecidableEq",
    "Decimal",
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
    "List",
    "Measurable",
    "MeasurableSet",
    "MeasurableSingletonClass",
    "MeasurableSpace",
    "Measure",
    "Module",
    "NNRat",
    "NNReal",
    "Nat",
    "Nonempty",
    "Nontrivial",
    "Option",
    "Perm",
    "Prop",
    "Proposition",
    "Rat",
    "Real",
    "SFinite",
    "Set",
    "Spec",
    "StandardBorelSpace",
    "String",
    "Subsingleton",
    "Subtype",
    "Type",
    "Unit",
    "all_of",
    "almost_everywhere",
    "antivary",
    "any_of",
    "bottom",
    "card",
    "case",
    "choose",
    "compose",
    "cond",
    "cons",
    "decide",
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
    "holds",
    "inductive",
    "inf",
    "infinity",
    "injective",
    "integral",
    "ite",
    "let",
    "lintegral",
    "match",
    "mathlib",
    "mathlib_type",
    "maximum",
    "minimum",
    "monovary",
    "none",
    "number",
    "pair",
    "posterior",
    "preimage",
    "primitive",
    "product",
    "range_of",
    "recursive",
    "rising",
    "set_of",
    "smul",
    "snoc",
    "some",
    "structure",
    "succ",
    "sup",
    "surjective",
    "theorem",
    "top",
    "total",
    "true",
    "typed",
    "uniform_on",
    "univ",
    "update",
]
