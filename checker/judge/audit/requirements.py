"""The instances and proofs that Lean asks for before a statement can be written at all.

The library leaves out the instance parameters that have no bearing on a constant's value, so they
are listed here.
"""

from collections.abc import Iterator

from checker.library import lookup
from checker.library.hierarchy import ancestors, class_name
from checker.logic import build
from checker.logic.binding import parts, substitute, walk
from checker.logic.data import inductive, takes_proof
from checker.logic.definitions import Hypothesis, Origin
from checker.logic.node import Node
from checker.logic.statement import project_definitions
from checker.logic.terms import (
    TRUE,
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Term,
    Var,
)
from checker.logic.types import PROP, Fin, Fun, Named, Number, Prod, Type, TypeVar, type_name

# For a class and a type parameter of the library, the constants that ask for that instance.
_PARAMETERS = {
    ("Fintype", "α"): """
        Finset.univ Finset.compl Finset.dens Fintype.card Fintype.piFinset Equiv.Perm.support
        PMF.ofFintype PMF.uniformOfFintype
    """,
    ("Fintype", "ι"): "dotProduct stdSimplex MeasureTheory.Measure.pi",
    ("DecidableEq", "α"): """
        Function.update Pi.single Equiv.swap Equiv.Perm.support Fintype.piFinset Finset.insert
        Finset.erase Finset.union Finset.inter Finset.sdiff Finset.compl
    """,
    ("DecidableEq", "β"): "Finset.image Finset.biUnion",
    ("Countable", "α"): "ProbabilityTheory.Kernel.ofFunOfCountable MeasureTheory.Measure.toPMF",
    ("Countable", "ι"): "ProbabilityTheory.Kernel.sum",
    ("MeasurableSingletonClass", "α"): """
        ProbabilityTheory.Kernel.ofFunOfCountable MeasureTheory.Measure.toPMF
    """,
    ("MeasurableSpace", "α"): """
        MeasurableSet Measurable MeasureTheory.StronglyMeasurable MeasurableSingletonClass
        DiscreteMeasurableSpace StandardBorelSpace
    """,
    ("MeasurableSpace", "β"): """
        Measurable AEMeasurable ProbabilityTheory.IndepFun ProbabilityTheory.iIndepFun
    """,
    ("MeasurableSpace", "γ"): "ProbabilityTheory.IndepFun ProbabilityTheory.IdentDistrib",
}
_ASKED_BY = {
    name: [wanted for wanted, names in _PARAMETERS.items() if name in names.split()]
    for names in _PARAMETERS.values()
    for name in names.split()
}
# The constants that decide their first argument, a proposition, a predicate or a set.
_DECIDING = ("Finset.filter", "Nat.count", "Decidable.decide", "Set.piecewise")
_FINITENESS = {
    "MeasureTheory.Measure": "MeasureTheory.IsFiniteMeasure",
    "ProbabilityTheory.Kernel": "ProbabilityTheory.IsFiniteKernel",
}
_ALWAYS_FINITE = ("ProbabilityTheory.cond", "ProbabilityTheory.posterior")
_CONNECTIVES = (Op.TRUE, Op.FALSE, Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.IFF)
_DECIDABLE_BY_ARITY = ("Decidable", "DecidablePred", "DecidableRel")


def required_instances(root: Node) -> list[Term]:
    """The instances that a term asks for, reduced where possible to those about variables."""
    asked = (prop for node in walk(root) for prop in _instances_of(node))
    return list(dict.fromkeys(part for prop in asked for part in _reduced(prop)))


def required_proofs(root: Node) -> list[Term]:
    """The proofs that a term asks for, except those about a bound variable."""
    asked = (prop for node in walk(root) for prop in _parameters(node, instance=False))
    return [prop for prop in dict.fromkeys(asked) if prop != TRUE and prop.free <= root.free]


def may_hold_proofs(root: Node) -> bool:
    """Whether a term has a place for a proof, which was erased when it was read."""
    return bool(project_definitions(root)) or any(map(takes_proof, walk(root)))


def _parameters(node: Node, *, instance: bool) -> Iterator[Term]:
    if isinstance(node, Call):
        values = node.definition.at(node.args)
        for binder in node.definition.binders:
            if isinstance(binder, Hypothesis) and binder.instance == instance:
                yield substitute(binder.prop, values)
    elif isinstance(node, Construct) and not instance:
        definition, values = inductive(node.type)
        constructor = definition.constructor(node.constructor)
        values.update(zip(constructor.fields, node.args, strict=True))
        yield from (substitute(prop, values) for prop in constructor.conditions)


def _instances_of(node: Node) -> Iterator[Term]:
    yield from _parameters(node, instance=True)
    type_ = node.type if isinstance(node, Term) else node
    if isinstance(type_, Named) and type_.definition.name in _FINITENESS:
        yield from (_about("MeasurableSpace", space) for space in type_.args)
    match node:
        case Call(definition, args) if definition.origin is Origin.LIBRARY:
            values = definition.at(args)
            for name, parameter in _ASKED_BY.get(definition.name, ()):
                yield _about(name, values[TypeVar(parameter)])
            if definition.name in _DECIDING:
                yield from _to_decide(next(arg for arg in args if isinstance(arg, Term)))
            if definition.name == "Set.toFinset":
                yield _about("Fintype", args[0])
                yield from _to_decide(next(arg for arg in args if isinstance(arg, Term)))
        case Bind(Binding.SUM | Binding.PRODUCT, var, _, guard) if guard == TRUE:
            yield _about("Fintype", var.type)
        case Lit(_, Fin(bound)):
            yield build.call(lookup("NeZero"), bound.type, bound)
        case Prim(Op.ITE, (condition, _, _)):
            yield from _to_decide(condition)
    if _is_join_or_meet(node) and isinstance(type_, Named) and type_name(type_) == "Finset":
        yield _about("DecidableEq", type_.args[0])


def _is_join_or_meet(node: Node) -> bool:
    if isinstance(node, Call):
        return node.definition.name in ("Max.max", "Min.min", "symmDiff")
    return isinstance(node, Prim) and node.op in (Op.MAX, Op.MIN)


def _to_decide(condition: Term) -> Iterator[Term]:
    """The instances that it takes to decide a proposition, a predicate or membership of a set."""
    match condition:
        case Prim(op, args) if op in _CONNECTIVES:
            for arg in args:
                yield from _to_decide(arg)
        case Prim(Op.EQ, (side, _)):
            yield _about("DecidableEq", side.type)
        case Prim(Op.LE | Op.LT, (side, _)) if isinstance(side.type, Number | Fin):
            return
        case Call(definition, (element, *_)) if definition.name == "Finset.Mem":
            yield _about("DecidableEq", element)
        case Bind(Binding.LAMBDA, _, body):
            yield from _to_decide(body)
        case Var() | Apply() if decidable := _decidable(build.spine(condition)[0]):
            yield decidable
        case _:  # by instances that are not known here, about anything that it mentions
            subject = condition if condition.type == PROP else build.prim(Op.EQ, *[condition] * 2)
            yield build.call(lookup("Decidable"), subject)


def _decidable(head: Term) -> Term | None:
    """The instance that decides a variable, such as `DecidablePred p`."""
    match head:
        case Var(_, type_) if type_ == PROP:
            return build.call(lookup("Decidable"), head)
        case Var(_, Fun(domain, result)) if result == PROP:
            return build.call(lookup("DecidablePred"), domain, head)
        case Var(_, Fun(domain, Fun(other, result))) if result == PROP:
            return build.call(lookup("DecidableRel"), domain, other, head)
    return None


def _about(name: str, type_: Node) -> Term:
    return build.call(lookup(name), type_)


def _reduced(prop: Term) -> Iterator[Term]:
    """`Nonempty (α × β)` comes from `Nonempty α` and `Nonempty β`, and so on."""
    name = class_name(prop)
    match prop:
        case Call(definition, (Prod(left, right),)) if name:
            for side in (left, right):
                yield from _reduced(build.call(definition, side))
            return
        case Call(definition, (subject,)) if name and isinstance(subject, Type):
            inside = (part for part in walk(subject) if isinstance(part, TypeVar))
            yield from (build.call(definition, part) for part in inside)
        case Call(_, (*_, Term() as subject)) if name in _DECIDABLE_BY_ARITY:
            yield from _to_decide(subject)
            if isinstance(subject, Bind) and subject.kind is Binding.LAMBDA:
                return
        case Call(_, (*_, subject)) if ancestors(name) & {"IsFiniteMeasure", "IsFiniteKernel"}:
            yield from _finite_ingredients(subject)
    yield prop


def _finite_ingredients(node: Node) -> Iterator[Term]:
    """Lean finds that a compound measure or kernel is finite from its variables being so."""
    match node:
        case Var(_, Named(definition, args), 0) if definition.name in _FINITENESS:
            yield build.call(lookup(_FINITENESS[definition.name]), *args, node)
        case Call(definition) if definition.name in _ALWAYS_FINITE:
            return
        case Term():
            for part in parts(node):
                yield from _finite_ingredients(part)
