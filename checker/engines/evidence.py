"""What an engine is given to spend, and what it reports. Evidence holds plain data only."""

from collections.abc import Callable
from dataclasses import field, replace
from enum import StrEnum
from typing import Any

from checker.engines import clock
from checker.engines.rounds import Round
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.terms import Term, Var
from checker.logic.types import TypeVar

Witness = dict[Var | TypeVar, Node]  # a closed term or type for each variable of a statement


class Engine(StrEnum):
    SEARCH = "search"
    BOUNDED = "bounded"
    SYMBOLIC = "symbolic"
    SYMPY = "sympy"


class Outcome(StrEnum):
    REFUTED = "refuted"  # the evaluator replayed a counterexample
    PROVED = "proved"  # for finite discrete types of every size
    CONTRADICTORY = "contradictory"  # likewise, the hypotheses cannot be met
    BOUNDED = "bounded"  # for every value within bounds, and some instance meets the hypotheses
    TESTED = "tested"  # on exact instances that meet the hypotheses
    VERIFIED = "verified"  # by sympy, at small sizes and under stated assumptions; never a verdict
    UNSPECIFIED = "unspecified"  # on some instance, truth turns on a value that Mathlib leaves open
    INCONCLUSIVE = "inconclusive"


@frozen
class Table:
    """A function on finite types, with a row for each argument and a column for a second one."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]  # empty for a function of one argument
    cells: tuple[tuple[str, ...], ...]
    is_weights: bool = False  # a measure, kernel or PMF


@frozen
class Shown:
    """A variable or an expression, and its value as a Lean term."""

    name: str
    value: str
    table: Table | None = None
    decimal: str = ""  # rounded, for an irrational number and for one that it is compared with


@frozen
class Fact:
    """A part of the conclusion, and its truth at an instance."""

    claim: str
    holds: bool
    at: tuple[Shown, ...] = ()  # points for bound variables, which later facts may mention too
    values: tuple[Shown, ...] = ()  # of the claim's operands


@frozen
class Instance:
    """Values that meet the hypotheses: a counterexample, or an example."""

    variables: tuple[Shown, ...]
    sides: tuple[Shown, ...]  # of the conclusion, or the whole of it if it is not a relation
    exhibits: tuple[Shown, ...] = ()  # measures that the statement forms, such as a posterior
    parts: tuple[Shown, ...] = ()  # the numbers from which the sides are worked out
    why: tuple[Fact, ...] = ()  # what makes the conclusion false, or true
    is_whole: bool = True  # else it was made from `UNSHOWN`, and lacks its values
    # What `variables` was printed from. It stays in the process that found it.
    witness: Witness = field(default_factory=dict, compare=False, repr=False)
    # So does this: for a type on which not every set is measurable, the atom of each point.
    atoms: dict[TypeVar, tuple[int, ...]] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        shown = self.variables, self.sides, self.exhibits, self.parts, self.why
        return Instance, (*shown, self.is_whole)


UNSHOWN = Instance((), (), is_whole=False)  # an example was found, and no report is to show it


@frozen
class Phrase:
    """Some words, or a formula as Lean and as LaTeX."""

    text: str
    latex: str = ""


@frozen
class Step:
    """One step of a proof, for a person to read: a sentence, or a line with its reason."""

    rule: str
    text: str  # all of it, with Lean for the formulas
    facts: tuple[str, ...] = ()  # the hypotheses that the solver needed
    formula: tuple[str, ...] = ()  # the line as LaTeX, in pieces between which it may break
    words: tuple[Phrase, ...] = ()  # its reason, or the sentence


@frozen
class ConsequenceTerms:
    """`claim` is the body of `quantified` at the arguments, with the conditions among its leading
    binders as premises. `quantified` is a part of the source, or of an earlier claim; it may be
    `¬ ∃`. A variable whose name has `✝` is the witness of an `∃` in the same place."""

    quantified: Term
    arguments: tuple[Term, ...]
    claim: Term


@frozen
class Consequence:
    """What a `∀` within a hypothesis, or within the conclusion, says at some values."""

    source: str
    values: tuple[Shown, ...]
    claim: str
    # What the rest was printed from. It stays in the process that found it.
    terms: ConsequenceTerms | None = field(default=None, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Consequence, (self.source, self.values, self.claim)


@frozen
class Coverage:
    """Every value was covered on types up to these sizes, with no bound on any count."""

    sizes: dict[str, int]  # by the name of the type

    @property
    def exhaustive(self) -> bool:
        """With no type to bound either, no value at all was left out."""
        return not self.sizes


@frozen
class Evidence:
    engine: Engine
    outcome: Outcome
    summary: str  # one sentence: the exact scope and the method, or what stopped the engine
    instance: Instance | None = None
    steps: tuple[Step, ...] = ()
    clash: tuple[str, ...] = ()  # a smallest set of hypotheses that contradict each other
    details: dict[str, Any] = field(default_factory=dict)  # bounds and counts, ready for JSON
    covered: Coverage | None = None
    blocker: str = ""  # what could not be read, if that is what stopped the engine
    consequences: tuple[Consequence, ...] = ()  # the instances from which it follows
    # Writing a proof out costs more than finding it, so the prover leaves `steps` for `explained`.
    lacks_steps: bool = False
    # It stays in the process that found the proof.
    explain: "Callable[[Budget], tuple[Step, ...]] | None" = field(
        default=None, compare=False, repr=False
    )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "explain": None}

    @property
    def is_whole(self) -> bool:
        """Whether it has all that a report may show. A run that shows none leaves that out."""
        return not self.lacks_steps and (self.instance is None or self.instance.is_whole)

    def explained(self, budget: "Budget") -> "Evidence":
        if self.explain is None:
            return self
        return replace(self, steps=self.explain(budget), lacks_steps=False, explain=None)


@frozen
class Budget:
    """Engines stop at their own repeatable work limits; the deadline is only a backstop."""

    deadline: float  # in CPU time, as `clock.now` gives it
    max_size: int | None = None  # the largest finite type to try, if not the engine's own
    round: Round = Round.THIRD  # which of the limits in `rounds.py` apply
    shows_examples: bool = True

    @classmethod
    def of(cls, seconds: float, max_size: int | None = None) -> "Budget":
        """One that runs out after so many more seconds of CPU time."""
        return cls(clock.recently() + seconds, max_size)

    @property
    def seconds(self) -> float:
        """What is left, to share out. To decide whether to go on, ask `cuts_short`."""
        return max(0.0, self.deadline - clock.recently())

    def cuts_short(self) -> bool:
        """Whether work that is still to do must be given up. If so, a timeout is noted."""
        if clock.recently() < self.deadline:
            return False
        clock.note_timeout()
        return True

    def share(self, fraction: float) -> "Budget":
        """A budget that leaves the rest of the time for what follows."""
        deadline = clock.recently() + fraction * self.seconds
        return Budget(deadline, self.max_size, self.round, self.shows_examples)


def exact_instances(count: int) -> str:
    noun = "instance that meets" if count == 1 else "instances that meet"
    return f"{count:,} exact {noun} the hypotheses"
