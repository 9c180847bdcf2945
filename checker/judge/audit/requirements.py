"""The instances and proofs that Lean asks for before a statement can be written at all."""

from collections.abc import Iterator

from checker.judge.classes import ancestors, class_name
from checker.library import lookup
from checker.logic import build
from checker.logic.binding import parts, substitute, walk
from checker.logic.definitions import Hypothesis, Origin
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import Fin, Named, Type, TypeVar

# The library leaves out the instance parameters that have no bearing on a constant's value.
_FINSET_OPERATIONS = ("insert", "erase", "union", "inter", "sdiff", "compl", "image", "biUnion")
_DECIDES_EQUALITY = (
    "Function.update",
    "Pi.single",
    "Equiv.swap",
    *(f"Finset.{name}" for name in _FINSET_OPERATIONS),
)
_MEASURABLE_NAMESPACES = ("MeasureTheory.Measure", "ProbabilityTheory.Kernel")
_FINITENESS = {
    "MeasureTheory.Measure": "MeasureTheory.IsFiniteMeasure",
    "ProbabilityTheory.Kernel": "ProbabilityTheory.IsFiniteKernel",
}
_ALWAYS_FINITE = ("ProbabilityTheory.cond", "ProbabilityTheory.posterior")


def required_instances(statement: Statement) -> list[Term]:
    """Each as far as Lean reduces it to instances about the statement's variables."""
    asked = (prop for node in walk(*statement.roots) for prop in _instances_of(node))
    return list(dict.fromkeys(part for prop in asked for part in _reduced(prop)))


def required_proofs(statement: Statement) -> list[Term]:
    """Those about the statement's own variables, and not about a bound one."""
    asked = (prop for node in walk(*statement.roots) for prop in _parameters(node, instance=False))
    own = {*statement.types, *statement.variables}
    return [prop for prop in dict.fromkeys(asked) if prop != TRUE and prop.free <= own]


def decided(statement: Statement) -> Iterator[Term]:
    """The propositions and predicates that the statement branches or filters on."""
    for node in walk(*statement.roots):
        yield from _decided(node)


def _decided(node: Node) -> Iterator[Term]:
    match node:
        case Prim(Op.ITE, (condition, _, _)):
            yield condition
        case Call(definition, (*_, Term() as predicate, _)) if definition.name == "Finset.filter":
            yield predicate


def _parameters(node: Node, *, instance: bool) -> Iterator[Term]:
    if isinstance(node, Call):
        values = node.definition.at(node.args)
        for binder in node.definition.binders:
            if isinstance(binder, Hypothesis) and binder.instance == instance:
                yield substitute(binder.prop, values)


def _instances_of(node: Node) -> Iterator[Term]:
    yield from _parameters(node, instance=True)
    match node:
        case Named(definition, args) if definition.name in _MEASURABLE_NAMESPACES:
            yield from _about("MeasurableSpace", *args)
        case Call(definition, args) if definition.origin is Origin.LIBRARY:
            name, values = definition.name, definition.at(args)
            if definition.discrete:
                yield from _about("MeasurableSpace", *args)
            if name.startswith("Finset.") or "Fintype." in name or name.endswith("OfFintype"):
                finite = (substitute(type_, values) for type_ in definition.finite)
                yield from _about("Fintype", *(finite if name.startswith("Finset.") else args[:1]))
            if name in _DECIDES_EQUALITY:
                is_image = name in ("Finset.image", "Finset.biUnion")
                yield from _about("DecidableEq", node.type if is_image else args[0])
        case Bind(Binding.SUM | Binding.PRODUCT, var, _, guard) if guard == TRUE:
            yield from _about("Fintype", var.type)
        case Lit(_, Fin(bound)):
            yield build.call(lookup("NeZero"), bound.type, bound)
    for condition in _decided(node):
        yield from _to_decide(condition)


def _to_decide(condition: Term) -> Iterator[Term]:
    for node in walk(condition):
        match node:
            case Prim(Op.EQ, (side, _)):
                yield from _about("DecidableEq", side.type)
            case Call(definition, (element, *_)) if definition.name == "Finset.Mem":
                yield from _about("DecidableEq", element)
            case Bind(Binding.FORALL | Binding.EXISTS, var):
                yield from _about("Fintype", var.type)


def _about(name: str, *nodes: Node) -> Iterator[Term]:
    return (build.call(lookup(name), node) for node in nodes if isinstance(node, Type))


def _reduced(prop: Term) -> Iterator[Term]:
    """`Nonempty (α × β)` comes from `Nonempty α` and `Nonempty β`, and so on."""
    yield prop
    if not isinstance(prop, Call) or not class_name(prop):
        return
    subject = prop.args[-1] if prop.args else None
    if len(prop.args) == 1 and isinstance(subject, Type):
        for part in walk(subject):
            if isinstance(part, TypeVar):
                yield build.call(prop.definition, part)
    elif subject and ancestors(class_name(prop)) & {"IsFiniteMeasure", "IsFiniteKernel"}:
        yield from _finite_ingredients(subject)


def _finite_ingredients(node: Node) -> Iterator[Term]:
    match node:
        case Var(_, Named(definition, args), 0) if definition.name in _FINITENESS:
            yield build.call(lookup(_FINITENESS[definition.name]), *args, node)
        case Call(definition) if definition.name in _ALWAYS_FINITE:
            return
        case Term():
            for part in parts(node):
                yield from _finite_ingredients(part)
