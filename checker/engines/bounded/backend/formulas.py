"""Hash-consed formulas and atoms: each is made once, and known by its number.

What has been assumed simplifies what is made afterwards. So a formula has its intended meaning only
together with the assertions, which are never taken back.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from checker.engines.bounded.backend.polynomials import Polynomial
from checker.engines.smt import signs as sign

FormulaId = int  # twice the number of a node, and one more for its negation
TRUE, FALSE = 0, 1


class TooLarge(Exception):
    """Making the formulas would take more than the work allowed."""


class NodeKind(Enum):
    # Formulas
    TRUTH = auto()
    PROPOSITION = auto()  # (its own number)
    AND = auto()  # (*formulas)
    IFF = auto()  # (formula, formula)
    SIGN = auto()  # (polynomial, signs)
    FORALL = auto()  # (body, *variables and propositions)
    # Atoms
    VARIABLE = auto()  # (its own number, VariableDomain)
    GROUP = auto()  # (polynomial), too long to multiply out
    INVERSE = auto()  # (polynomial), and 0 at 0
    QUOTIENT = auto()  # (dividend, divisor), Euclidean, and anything if the divisor is 0
    REMAINDER = auto()  # likewise
    FLOOR = auto()  # (polynomial)


class VariableDomain(NamedTuple):
    is_whole: bool
    is_signed: bool
    size: int | None = None  # for the whole numbers below it


class FormulaNode(NamedTuple):
    kind: NodeKind
    args: tuple[Any, ...]


def negation(formula: FormulaId) -> FormulaId:
    return formula ^ 1


def truth(value: bool) -> FormulaId:
    return TRUE if value else FALSE


class Formulas:
    def __init__(self, work: int) -> None:
        self.nodes = [FormulaNode(NodeKind.TRUTH, ())]
        self.assertions: list[FormulaId] = []
        self.is_contradictory = False  # so plainly that no solver is needed
        self.work = work  # what is left
        self._numbers: dict[FormulaNode, int] = {}
        self._known = {TRUE}
        self._signs: dict[Polynomial, int] = {}  # of primitive polynomials
        self._compared: dict[tuple[Polynomial, int], FormulaId] = {}

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise TooLarge

    def assume(self, formula: FormulaId) -> None:
        if formula not in self._known:
            self.assertions.append(formula)
            self._learn(formula)
            self._compared.clear()

    def proposition(self) -> FormulaId:
        return 2 * self._node(NodeKind.PROPOSITION, len(self.nodes))

    def settled(self, formula: FormulaId) -> FormulaId:
        """`TRUE` or `FALSE`, if the formula or its negation has been assumed."""
        return TRUE if formula in self._known else FALSE if formula ^ 1 in self._known else formula

    def all_of(self, formulas: Iterable[FormulaId]) -> FormulaId:
        """The conjunction. It stops reading its operands at the first that is false."""
        parts: set[FormulaId] = set()
        for formula in formulas:
            for part in self.conjuncts(formula):
                if part ^ 1 in self._known or part ^ 1 in parts:
                    return FALSE
                if part not in self._known:
                    parts.add(part)
        if len(parts) < 2:
            return parts.pop() if parts else TRUE
        return self.settled(2 * self._node(NodeKind.AND, *sorted(parts)))

    def any_of(self, formulas: Iterable[FormulaId]) -> FormulaId:
        return self.all_of(formula ^ 1 for formula in formulas) ^ 1

    def both(self, left: FormulaId, right: FormulaId) -> FormulaId:
        return FALSE if FALSE in (left, right) else self.all_of((left, right))

    def either(self, left: FormulaId, right: FormulaId) -> FormulaId:
        return self.both(left ^ 1, right ^ 1) ^ 1

    def implies(self, premise: FormulaId, conclusion: FormulaId) -> FormulaId:
        return self.either(premise ^ 1, conclusion)

    def iff(self, left: FormulaId, right: FormulaId) -> FormulaId:
        left, right = sorted((self.settled(left), self.settled(right)))
        flip = (left ^ right) & 1
        if left >> 1 == right >> 1:
            return TRUE ^ flip
        if left in (TRUE, FALSE):
            return right ^ left
        return self.settled(2 * self._node(NodeKind.IFF, left & ~1, right & ~1) ^ flip)

    def branch(self, condition: FormulaId, then: FormulaId, otherwise: FormulaId) -> FormulaId:
        if then == otherwise:
            return then
        return self.either(self.both(condition, then), self.both(condition ^ 1, otherwise))

    def for_all(self, unknowns: Iterable[int], body: FormulaId) -> FormulaId:
        """Bind variables and propositions, given by the numbers of their nodes."""
        used = set(self.reachable([body >> 1]))
        bound = [unknown for unknown in unknowns if unknown in used]
        if not bound:  # no domain is empty
            return body
        return 2 * self._node(NodeKind.FORALL, body, *bound)

    def conjuncts(self, formula: FormulaId) -> tuple[FormulaId, ...]:
        kind, args = self.nodes[formula >> 1]
        return args if kind is NodeKind.AND and not formula & 1 else (formula,)

    def parts(self, number: int) -> list[int]:
        """The nodes that a node is made of."""
        kind, args = self.nodes[number]
        if kind in (NodeKind.AND, NodeKind.IFF):
            return [formula >> 1 for formula in args]
        if kind is NodeKind.FORALL:
            return [args[0] >> 1]
        if kind in (NodeKind.VARIABLE, NodeKind.PROPOSITION):
            return []
        return nodes_of(*(args[:1] if kind is NodeKind.SIGN else args))

    def reachable(self, roots: Iterable[int]) -> list[int]:
        """The nodes under some roots, each after its parts."""
        seen = set(roots)
        stack = list(seen)
        while stack:
            for part in self.parts(stack.pop()):
                if part not in seen:
                    seen.add(part)
                    stack.append(part)
        return sorted(seen)

    def helpful(
        self, formulas: Iterable[FormulaId], seen: set[FormulaId] | None = None
    ) -> list[FormulaId]:
        """The subformulas with their polarities: f if it occurs positively, and `¬f` if negatively.

        Those in `seen` are skipped, and the new ones are added to it.
        """
        found, stack = [], list(formulas)
        seen = set() if seen is None else seen
        while stack:
            formula = stack.pop()
            if formula in seen:
                continue
            seen.add(formula)
            found.append(formula)
            kind, args = self.nodes[formula >> 1]
            if kind is NodeKind.AND:
                stack += [part ^ (formula & 1) for part in args]
            else:
                stack += [2 * part + sign for part in self.parts(formula >> 1) for sign in (0, 1)]
        return found

    def _node(self, kind: NodeKind, *args: Any) -> int:
        node = FormulaNode(kind, args)
        number = self._numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number

    def _learn(self, formula: FormulaId) -> None:
        for fact in self.conjuncts(formula):
            if fact ^ 1 in self._known:
                self.is_contradictory = True
                return
            self._known.add(fact)
            kind, args = self.nodes[fact >> 1]
            if kind is NodeKind.SIGN:
                polynomial, signs = args
                allowed = sign.ANY ^ signs if fact & 1 else signs
                self._signs[polynomial] = self._signs.get(polynomial, sign.ANY) & allowed
        self._known.add(formula)


def nodes_of(*polynomials: Polynomial) -> list[int]:
    """The atoms of polynomials, and the formulas that guard their terms."""
    return [f if f >= 0 else ~f >> 1 for p in polynomials for factors, _ in p for f in factors]
