"""Whether a statement can still be written once one of its hypotheses is dropped."""

from collections.abc import Sequence
from itertools import takewhile

from checker.judge.audit.reliance import derivation
from checker.judge.audit.requirements import may_hold_proofs, required_instances, required_proofs
from checker.judge.compare.canonical_hash import Keys
from checker.judge.compare.spelling import plain
from checker.judge.compare.syntactic_entailment import is_evident
from checker.judge.results import Need
from checker.judge.side_queries import SideQueries
from checker.library.hierarchy import ARITHMETIC, ORDER, ancestors, class_name, derives, is_class
from checker.logic.binding import walk
from checker.logic.definitions import Binder, Hypothesis
from checker.logic.statement import Statement, project_definitions
from checker.logic.terms import Call, Term

Obstacle = tuple[Need, str]

# The algebraic classes, besides those named `Is…`, that state a property and carry no operation.
_PROPERTIES = frozenset(
    {"Archimedean", "CharZero", "NoZeroDivisors", "ZeroLEOneClass", "ExistsAddOfLE", "OrderedSub"}
)


def obstacle(
    hypothesis: Hypothesis, rest: Statement, place: int, queries: SideQueries
) -> Obstacle | None:
    """Why the rest may not compile without the hypothesis, which stood before the binder at
    `place`.
    """
    prop = hypothesis.prop
    is_instance = hypothesis.instance or is_class(prop)  # Lean uses `(h : Nonempty α)` as one too
    if is_instance and (found := _lost_instance(prop, rest, place) or _lost_operations(prop, rest)):
        return found
    # A later hypothesis that holds a proof may itself rest on this one, so it cannot replace it.
    plain_ones = takewhile(lambda root: not may_hold_proofs(root), rest.roots[place:-1])
    context = rest.binders[: place + len(list(plain_ones))]
    proofs = [wanted for root in rest.roots[place:] for wanted in required_proofs(root)]
    if is_instance:
        # A proof that asks for `[Nonempty α]` makes no use of a point `a : α`.
        is_lost = hypothesis.structural and not _is_derived(prop, context)
    else:
        is_passed = prop in proofs and not _is_derived(prop, context)
        is_lost = is_passed or (hypothesis.structural and not follows(prop, context, queries))
    if is_lost:
        return Need.STRUCTURAL, "The statement passes it to something, or a proof in it may use it."
    for wanted in proofs:
        if wanted.free.isdisjoint(prop.free) or _is_derived(wanted, rest.binders):
            continue
        usable = _with_variables(context, rest)
        if not follows(wanted, usable, queries):
            if queries.ask(Statement.of(usable, wanted)).counterexample:
                return Need.STRUCTURAL, f"The statement needs a proof of {wanted}."
            return Need.UNDECIDED, f"The statement needs a proof of {wanted}, which may rest on it."
    return None


def follows(prop: Term, binders: Sequence[Binder], queries: SideQueries) -> bool:
    """Whether the hypotheses among the binders imply a proposition, by their form or by a proof."""
    facts = [plain(binder.prop) for binder in binders if isinstance(binder, Hypothesis)]
    if is_evident(facts, plain(prop), Keys().scope(binders)):
        return True
    return queries.proves(Statement.of(binders, prop))


def _with_variables(context: Sequence[Binder], rest: Statement) -> tuple[Binder, ...]:
    later = rest.binders[len(context) :]
    return (*context, *(binder for binder in later if not isinstance(binder, Hypothesis)))


def _is_derived(wanted: Term, binders: Sequence[Binder]) -> bool:
    return derivation(wanted, binders) is not None


def _lost_instance(prop: Term, rest: Statement, place: int) -> Obstacle | None:
    """Whether a later part asks for an instance that only this one gives, or may help to give.

    Each part of the statement can use only the instances that are declared before it.
    """
    doubt = None
    for index, root in list(enumerate(rest.roots))[place:]:
        earlier = rest.binders[:index]
        for wanted in () if _is_derived(prop, earlier) else required_instances(root):
            if _is_derived(wanted, earlier):
                continue
            if derives(prop, wanted):
                return Need.STRUCTURAL, f"The statement cannot be written without {wanted}."
            if _may_serve(prop, wanted):
                doubt = Need.UNDECIDED, f"The statement needs {wanted}, which may rest on it."
    return doubt


def _may_serve(prop: Term, wanted: Term) -> bool:
    """Whether an instance may be a premise of the unknown way in which Lean finds another.

    `Fintype (α → β)` takes `DecidableEq α`, and a project's own instance may take anything.
    """
    given, asked = _classes_in(prop), ancestors(class_name(wanted))
    decides, must_decide = (any(c.startswith("Decidable") for c in each) for each in (given, asked))
    if decides and must_decide:  # `[Decidable (a = b)]` serves where `DecidableEq α` would
        return not prop.free.isdisjoint(wanted.free)
    if not prop.free <= wanted.free:
        return False
    if project_definitions(prop, wanted) or "Fintype" in given:
        return True
    return decides if "Fintype" in asked else not (decides or must_decide)


def _classes_in(prop: Term) -> frozenset[str]:
    """The classes that a claim gives, also under a binder, as in `[∀ a, Decidable (p a)]`."""
    names = (class_name(node) for node in walk(prop) if isinstance(node, Call))
    return frozenset[str]().union(*map(ancestors, names))


def _lost_operations(prop: Term, rest: Statement) -> Obstacle | None:
    """Whether it is a class such as `Ring R`, without which the notation has no meaning."""
    name = class_name(prop)
    if not isinstance(prop, Call) or prop.definition.instances is None:
        return None
    if name.startswith("Is") or name in _PROPERTIES:
        return None
    others = (other.prop for other in rest.hypotheses)
    rivals = [class_name(o) for o in others if isinstance(o, Call) and o.args == prop.args]
    for family in (ORDER, ARITHMETIC):
        if family & ancestors(name) and not any(family & ancestors(rival) for rival in rivals):
            return Need.STRUCTURAL, f"It gives {prop.args[0]} its operations."
    return Need.UNDECIDED, "The statement may use operations that only this instance gives."
