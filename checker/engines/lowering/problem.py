"""A statement in the language of the solvers.

In a lowered term there is no `Call`, no `Named` type and no pair: a variable of such a type is
split into leaves, and a function of pairs is curried. Every application is of a variable to all
its arguments. `=`, `<`, `≤`, `if` and arithmetic occur at ground types only (numbers, `Prop`,
type variables, `Fin n`), and `Fin n` has only `=`, `FIN_MK` and the cast to ℕ. A `fun` occurs
only as an argument of a higher-order variable or of `FINITE`.
"""

from functools import cached_property

from checker.logic.binding import walk
from checker.logic.frozen import frozen
from checker.logic.statement import Statement
from checker.logic.terms import Term, Var
from checker.logic.types import FRACTIONAL, Number, TypeVar


class OwnName(str):
    """Marks a bound variable's name as written in the statement itself, and not in a definition.

    Names survive every rewriting of a term, and so the mark does too.
    """

    __slots__ = ()


@frozen
class Premise:
    """A hypothesis, or what the type of a variable promises (a PMF sums to 1)."""

    name: str
    formula: Term
    is_invariant: bool = False


@frozen
class Unspecified:
    """A conditional law `var(*parameters, *point)`, known only by its characterisation.

    At all parameters it sums to 1 over the points, and `mass * var(…) = joint` where the mass is
    finite. Where the mass is 0, any probability vector is admissible.
    """

    var: Var
    parameters: tuple[Var, ...]
    point: tuple[Var, ...]
    joint: Term  # in the parameters and the point
    mass: Term  # in the parameters: the sum of `joint` over the points
    characterisation: tuple[Term, ...]  # the above as closed formulas, which can always be met


@frozen
class Recursive:
    """The function with `var(*parameters) = body`. The recursion in `body` terminates."""

    var: Var
    parameters: tuple[Var, ...]
    body: Term


@frozen
class Problem:
    """For finite `types` of every size and all `variables`, the premises imply the goal."""

    statement: Statement
    types: tuple[TypeVar, ...]
    variables: tuple[Var, ...]
    premises: tuple[Premise, ...]
    goal: Term
    unspecified: tuple[Unspecified, ...]  # a later one may mention an earlier one
    recursive: tuple[Recursive, ...]
    # Each variable of the statement, as a term in `variables`. Its types may name earlier ones.
    readings: dict[Var, Term]
    # Under a coarse σ-algebra, each type's labelling of points: equal labels share an atom.
    atoms: dict[TypeVar, Var]
    # The lowering means what Lean means only if these are finite, and those discrete too.
    finite_types: frozenset[TypeVar]
    discrete_types: frozenset[TypeVar]

    @property
    def size(self) -> int:
        return self.goal.size + sum(premise.formula.size for premise in self.premises)

    @cached_property
    def has_fractions(self) -> bool:
        """Whether it mentions a number type other than ℕ and ℤ. Such problems get other limits."""
        nodes = walk(self.goal, *(premise.formula for premise in self.premises))
        return any(node in FRACTIONAL for node in nodes if isinstance(node, Number))
