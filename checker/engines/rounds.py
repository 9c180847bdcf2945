"""What each engine may spend on a statement, in each round.

Most statements are settled by very little work, and an engine that fails spends all that it is
allowed. So every engine has a short turn before any has a long one. Each row gives the limits for
the three rounds, and 0 skips the step. They count work, and not time, so verdicts repeat.
"""

import math
from enum import IntEnum


class Round(IntEnum):
    FIRST = 0
    SECOND = 1
    THIRD = 2


# Drawing instances. An effort of 1 is about 100,000 steps of the evaluator.
FIRST_DRAWS = (0.05, 0.2, 1)  # of a lowered problem, before a proof is tried
MORE_DRAWS = (0, 6, 20)  # and if that fails
MORE_REAL_DRAWS = (1, 6, 20)  # the same, for a problem with fractions
SAMPLES = (0.05, 2, 20)  # of the statement itself, when it is not lowered
GENERIC_SAMPLES = (0.05, 0.7, 20)  # the same, if it has a type variable
PROGRAM_SAMPLES = (0.05, 20, 40)  # the same, if it reaches definitions of the project's own
SOLVING_DRAWS = (0.1, 1, 6)  # with the equations among its hypotheses solved
SPECIAL_DRAWS = (0.1, 1, 1)  # with ℕ for a type
SPACE_SAMPLES = (0.2, 10, 10)  # with a topology on a few points
ONE_INSTANCE = (8_000, 100_000, 100_000)  # steps to judge one, so that it cannot starve the rest

# Evaluating every case, in steps.
CASES = (40_000, 1_000_000, 4_000_000)  # of finite types
CLOSED = (40_000, 20_000_000, 40_000_000)  # the one case of a statement with no variable
CASE_ANALYSIS = (3_000, 300_000, 1_000_000)

# Unfolding a statement for the solvers, in steps.
LOWERING = (5_000, 300_000, 300_000)  # or more, for a statement that is long as written
GENERALISING = (400, 40_000, 40_000)  # with unknown functions for what cannot be unfolded

# The prover, in fuel.
PROOF = (1_000, 110_000, 300_000)
REAL_PROOF = (12_000, 110_000, 300_000)  # for a problem with fractions, as most rules are for those
CLASH = (8_000, 20_000, 100_000)
PROOF_SIZE = (1_800, math.inf, math.inf)  # nodes of a problem that is put to it
FIRST_ORDER = (20_000, 150_000, 150_000)  # in z3's units

# z3 on finite instances, as a share of the limits in `bounded/`.
BOUNDED = (0.05, 1, 3)
MODELS = (0, 1, 3)
BOUNDED_SIZE = (200, math.inf, math.inf)  # nodes of a problem that gets a bounded check
BOUNDED_TYPES = (0, math.inf, math.inf)  # its type variables; with none, the check may be a proof

# Quantifiers, in steps.
INSTANCES = (12_000, 400_000, 800_000)  # of the hypotheses, for a clash or a proof
ORACLE = (0, 1_200_000, 3_000_000)  # for drawn values that evaluation cannot judge
LOCAL_SEARCH = (0, 1_000_000, 3_000_000)  # for the ways in which the conclusion could fail
LOCAL_ORACLE = (0, 300_000, 700_000)  # for what that proposes
SMALL_PARAMETERS = (0, 3, 3)  # how many choices of small numbers for its parameters are tried

# A statement that is generic in a class.
KNOWN_TYPES = (2, 8, 8)  # how many instances of the class, such as ℤ, are searched
KNOWN_DRAWS = (0.1, 2, 2)  # the effort, shared among those
SMALL_MODELS = (2, 100, 100)  # how many finite models of its laws are searched
MODEL_SAMPLES = (0.02, 0.1, 0.1)  # the effort for each
BARE_DRAWS = (0.1, 5, 5)  # the effort on random operations, where no class has laws
ON_REAL_VALUES = (0.5, 4, 4)  # multiplies those efforts, where a case cannot be lowered

# The check in sympy, in steps. It runs once, with the column of the last round that `--effort` has.
SYMPY = (30_000, 60_000, 300_000)  # at each size
SYMPY_SIZE_THREE = (0, 1_500, math.inf)  # size 3 is tried if size 2 took no more
