"""Finds a part of a statement that may need an instance, so that it is not called unneeded.

A theorem may be true without `[DecidableEq α]`, and yet no longer compile. A term does not record
the instances that Lean found for it. So any part that mentions what an instance is about is taken
to need it, unless `requirements` lists all that the part asks for.
"""

from collections.abc import Iterator, Sequence

from checker.judge.audit.requirements import required_instances
from checker.library.hierarchy import derives, is_class
from checker.logic.binding import substitute, walk
from checker.logic.data import takes_proof
from checker.logic.definitions import Binder, Hypothesis, Origin
from checker.logic.node import Node
from checker.logic.recursion import equations
from checker.logic.statement import Statement, definition_roots, is_unread
from checker.logic.terms import (
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Term,
    Var,
)
from checker.logic.types import PROP, Fun, Named, Number, Type, TypeVar, type_name


def _names(**namespaces: str) -> frozenset[str]:
    """Full names. In a keyword, `_` stands for a dot and `root` for no namespace."""
    return frozenset(
        f"{namespace.replace('_', '.')}.{name}".removeprefix("root.")
        for namespace, names in namespaces.items()
        for name in names.split()
    )


# These ask for no instance but those that `requirements` lists, and at most an order.
_KNOWN = _names(
    root="""
        setOf id ExistsUnique Pairwise Monotone MonotoneOn Antitone AntitoneOn StrictMono
        StrictMonoOn StrictAnti StrictAntiOn upperBounds lowerBounds BddAbove BddBelow IsLeast
        IsGreatest IsLUB IsGLB MeasurableSet Measurable
    """,
    Prod="mk fst snd swap map",
    Subtype="val mk",
    Fin="val mk succ castSucc last rev",
    Nat="card iterate",
    Function="""
        comp const update Injective Surjective Bijective LeftInverse RightInverse Involutive
    """,
    Equiv="coeFn toFun invFun symm refl trans swap",
    Set="""
        ofPred Mem has univ empty singleton insert compl inter union diff prod Subset SSubset
        Nonempty preimage image iUnion iInter range powerset sUnion sInter Finite Infinite
        Subsingleton EqOn MapsTo InjOn SurjOn BijOn ncard Icc Ico Ioc Ioo Iio Iic Ioi Ici
    """,
    Finset="""
        Mem has toSet univ empty singleton insert erase filter compl inter union sdiff product image
        biUnion map Subset SSubset Nonempty powerset powersetCard card
    """,
    Fintype="card",
    PMF="coeFn support pure bind map toMeasure ofFintype uniformOfFinset uniformOfFintype",
    MeasureTheory="lintegral",
    MeasureTheory_Measure="""
        coeFn real dirac count restrict map bind prod fst snd compProd almostEverywhere
        AbsolutelyContinuous withDensity
    """,
    ProbabilityTheory="cond uniformOn posterior IndepSet IndepFun",
    ProbabilityTheory_Kernel="coeFn deterministic id const comp compProd map",
)
# These also ask for operations on their values or, if they are relations, on their last argument.
_ALGEBRAIC = _names(
    root="abs max min symmDiff Disjoint tsum dotProduct iSup iInf",
    Max="max",
    Min="min",
    Set="indicator",
    Finset="sum prod",
    MeasureTheory="integral",
)
_ON_ANY_TYPE = (Op.ITE, Op.PAIR, Op.FST, Op.SND, Op.WRAP, Op.UNWRAP, Op.FIN_MK)


def possible_user(prop: Term, rest: Statement, place: int) -> Node | None:
    """A part that may rely on an instance which stood before the binder at `place`."""
    for index, root in list(enumerate(rest.roots))[place:]:
        earlier = rest.binders[:index]
        if derivation(prop, earlier):
            break
        if user := next(_users(prop, root, earlier, set()), None):
            return user
    return None


def derivation(wanted: Term, binders: Sequence[Binder]) -> Hypothesis | None:
    """A hypothesis from which Lean finds an instance."""
    hypotheses = (each for each in binders if isinstance(each, Hypothesis))
    return next((each for each in hypotheses if derives(each.prop, wanted)), None)


def _users(prop: Term, root: Node, earlier: Sequence[Binder], seen: set[Node]) -> Iterator[Node]:
    for wanted in required_instances(root):
        if prop.free <= wanted.free and not derivation(wanted, earlier):
            yield wanted
    for node in walk(root):
        if node in seen or not prop.free <= node.free:
            continue
        seen.add(node)
        if isinstance(node, Call | Named) and node.definition.origin is not Origin.LIBRARY:
            # A definition takes the instances of its section that its terms or its proofs use.
            definition, *mutual = equations(node.definition)
            if mutual or is_unread(definition):
                yield node
                continue
            values = definition.at(node.args)
            inside = [substitute(part, values) for part in definition_roots(definition)]
            uses = (user for part in inside for user in _users(prop, part, earlier, seen))
            if any(map(takes_proof, walk(*inside))) or any(uses):
                yield node
        elif isinstance(node, Term) and not _is_known(node):
            yield node


def _is_known(term: Term) -> bool:
    """Whether `required_instances` has all that the head of a term asks for."""
    match term:
        case Var() | Apply() | Construct() | Project() | Bind(Binding.LAMBDA | Binding.PATTERN):
            return True
        case Prim(Op.MATCH | Op.ALTERNATIVE):
            return True
        case Prim(op) if op in _ON_ANY_TYPE:
            return True
        case Prim() | Lit() | Bind():
            return _has_own_operations(term.type)
        case Call(definition, (*_, Term() as last)) if definition.name in _ALGEBRAIC:
            return _has_own_operations(last.type if term.type == PROP else term.type)
        case Call(definition, args):
            if definition.name in _KNOWN or (is_class(term) and definition.instances is None):
                return True
            types = (arg.type if isinstance(arg, Term) else arg for arg in args)
            return not term.type.free and all(isinstance(type_, Number) for type_ in types)
    return False


def _has_own_operations(type_: Type) -> bool:
    """Unlike `Fin n`, whose 0 takes `NeZero n`, or `Finset α`, whose `⊔` takes `DecidableEq α`.

    Those of a type variable come from an algebraic class, which is never called unneeded.
    """
    if isinstance(type_, Fun):
        return _has_own_operations(type_.codomain)
    is_simple = isinstance(type_, Number | TypeVar) or type_ == PROP
    return is_simple or type_name(type_) in ("Set", "MeasureTheory.Measure")
