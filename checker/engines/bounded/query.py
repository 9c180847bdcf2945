"""One case of a problem, as a script for the solver."""

import sys
from functools import cached_property

from checker.engines.bounded.backend.formulas import FormulaId, NodeKind, TooLarge, VariableDomain
from checker.engines.bounded.backend.polynomials import Polynomial
from checker.engines.bounded.cases import SizedCase
from checker.engines.bounded.encoder import Encoder
from checker.engines.bounded.values import Declined, Encoded, EncodedSort, FiniteSort, nodes_in
from checker.engines.lowering import Premise, Problem
from checker.engines.lowering.folding import body_under
from checker.logic.terms import Binding, Op, Prim
from checker.logic.types import ENNREAL, INTEGRAL


class Query:
    """Asks for values that meet the premises and, if it `refutes`, make the goal false.

    If encoding stops early, the query keeps what it has asserted so far, and `is_whole` is False. A
    contradiction in that part still settles the case.
    """

    def __init__(
        self,
        problem: Problem,
        case: SizedCase,
        work: int,
        *,
        refutes: bool,
        may_quantify: bool = False,
    ) -> None:
        self.problem, self.case = problem, case
        self.encoder = Encoder(problem, case, work)
        self.smt, self.unknowns = self.encoder.smt, self.encoder.unknowns
        self.probes: dict[Polynomial, Polynomial] = {}  # a variable equal to each argument
        self.scalars: list[Encoded] = []  # of an example, even those that no premise mentions
        self.is_whole = False
        try:
            self._pose(refutes, may_quantify)
            self.is_whole = True
        except Declined as declined:
            self.unknowns.approximated.insert(0, str(declined))
        except (TooLarge, RecursionError):
            self.unknowns.approximated.insert(0, "so large a formula or number")
        self.spent = work - self.smt.work
        self.smt.work = sys.maxsize  # the few formulas that narrow it are small

    @cached_property
    def facts(self) -> list[FormulaId]:
        """The assertions, without those that only make an otherwise unused proposition false.

        `μ a ≠ ∞` is one: once it is assumed, the flag for ∞ is simplified out of all that follows.
        A proposition that is missing from a model is read as false, so nothing is lost.
        """
        smt = self.smt
        facts = dict.fromkeys(fact for formula in smt.assertions for fact in smt.conjuncts(formula))
        denials = {f for f in facts if f & 1 and smt.nodes[f >> 1].kind is NodeKind.PROPOSITION}
        mentioned = set(smt.reachable(fact >> 1 for fact in facts if fact not in denials))
        return [fact for fact in facts if fact not in denials or fact >> 1 in mentioned]

    def _pose(self, refutes: bool, may_quantify: bool) -> None:
        premises = sorted(self.problem.premises, key=_may_allow_infinity)
        claims = [(premise.formula, True) for premise in premises]
        self.encoder.assume_inhabited()
        for prop, holds in [*claims, (self.problem.goal, False)] if refutes else claims:
            if self.smt.is_contradictory:
                return
            self.encoder.assume(prop, holds)
        self.encoder.quantifiers.finish(may_quantify)
        for var in self.problem.variables:
            unknown = self.encoder.variable(var)
            if not refutes and not unknown.sort.domains:
                self.scalars.append(unknown())
            for args in unknown.cells:
                for sort, argument in zip(unknown.sort.domains, args, strict=True):
                    self._probe(sort, argument)

    def _probe(self, sort: EncodedSort, argument: Encoded) -> None:
        """Name a function's argument by a variable, so that a model gives its value."""
        if type(argument) is tuple and nodes_in(argument) and argument not in self.probes:
            domain = VariableDomain(
                is_whole=sort in INTEGRAL or isinstance(sort, FiniteSort), is_signed=True
            )
            probe = self.probes[argument] = self.smt.variable(domain)
            self.smt.assume(self.smt.equal(probe, argument))


def _may_allow_infinity(premise: Premise) -> bool:
    """The key by which premises are sorted. It is false for those like `μ s ≠ ∞` and `μ s ≤ 1`.

    They are assumed first, as knowing that a value is finite simplifies all that is encoded after.
    """
    match body_under(Binding.FORALL, premise.formula):
        case Prim(Op.NOT, (Prim(Op.EQ, (_, Prim(Op.TOP))),)):
            return False
        case Prim(Op.EQ | Op.LE | Op.LT, (left, right)):
            return left.type != ENNREAL or bool(right.free)
    return not premise.is_invariant
