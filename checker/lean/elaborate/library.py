"""The library's constants and types as the elaborator sees them, and Lean's own few."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from checker.lean.elaborate.values import SORT, Constant, Parameter
from checker.lean.errors import Unreadable
from checker.lean.project import prelude
from checker.lean.project.conventions import FORMER_NAMES
from checker.lean.syntax import tree
from checker.lean.syntax.notation import VOLUME
from checker.library import CONSTANTS, TYPES
from checker.library.mathlib.dictionaries import METHODS, class_of, invoke
from checker.library.notation import Expr
from checker.logic import build
from checker.logic.binding import fin, in_type, substitute
from checker.logic.definitions import Definition, Hypothesis, Origin, TypeConstant
from checker.logic.names import HYGIENE_MARK, SPECIALISED, join
from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Call, Construct, Op, Term, Var
from checker.logic.types import (
    LEAN_NAMES,
    NAT,
    PROP,
    Named,
    Number,
    Prod,
    Type,
    TypeVar,
    type_name,
)

MEASURE = "MeasureTheory.Measure"
ROOT = "_root_."

# Each of these is one term with its notation: `Prod.fst p` is `p.1`, and `Fin.val i` is `↑i`.
_UNFOLDED = frozenset({"Prod.mk", "Prod.fst", "Prod.snd", "Fin.val", "NNReal.toReal"})

# The fields of the library's structures, proofs included.
FIELDS = {
    **dict.fromkeys(("Subtype", "PMF", "NNReal", "PNat"), ("val", "property")),
    **{class_: (method,) for class_, method in METHODS.items()},
    "Prod": ("fst", "snd"),
    "Complex": ("re", "im"),
    "Finset": ("val", "nodup"),
    "Fin": ("val", "isLt"),
    "Equiv": ("toFun", "invFun", "left_inv", "right_inv"),
    "Function.Embedding": ("toFun", "inj'"),
    "ProbabilityTheory.Kernel": ("toFun", "measurable'"),
}

# Constants that are read as operators, each with its symbol and its number of operands.
EFFECTS = {
    "MonadState.get": ("get", 0),
    "MonadStateOf.set": ("set", 1),
    "modify": ("modify", 1),
    "MonadState.modifyGet": ("modifyGet", 1),
    "MonadReader.read": ("read", 0),
}
TRANSFORMERS = {"StateT": 3, "ReaderT": 3, "ExceptT": 3, "OptionT": 2}
OPERATOR_NAMES = {
    **EFFECTS,
    **{name: (name, count) for name, count in TRANSFORMERS.items()},
    **{f"{name}.run": (f"{name}.run", 1) for name in TRANSFORMERS},
    "StateT.run'": ("StateT.run'", 1),
    "And": ("∧", 2),
    "Or": ("∨", 2),
    "Iff": ("↔", 2),
    "Pure.pure": ("pure", 1),
    "Bind.bind": (">>=", 2),
    "Functor.map": ("<$>", 2),
    "Alternative.failure": ("failure", 0),
    "MonadExcept.throw": ("throw", 1),
    "guard": ("guard", 1),
    "List.mapM": ("List.mapM", 2),
    "List.foldlM": ("List.foldlM", 3),
    "List.forM": ("List.forM", 2),
    "Array.mapM": ("Array.mapM", 2),
    "Array.foldlM": ("Array.foldlM", 3),
    "HAppend.hAppend": ("++", 2),
    "GetElem?.getElem?": ("[]?", 2),
    "Not": ("¬", 1),
    "HasQuotient.Quotient": ("⧸", 2),
    "Compl.compl": ("ᶜ", 1),
    "LE.le": ("≤", 2),
    "LT.lt": ("<", 2),
    "MeasureTheory.volume": ("volume", 0),
    "Insert.insert": ("insert", 2),
    "Singleton.singleton": ("singleton", 1),
    **{f"Metric.{name}": (f"Metric.{name}", 2) for name in ("ball", "closedBall", "sphere")},
    "Nat.cast": ("Nat.cast", 1),
    "Int.cast": ("Int.cast", 1),
    "Rat.cast": ("Rat.cast", 1),
    "WithLp.toLp": ("WithLp.toLp", 2),
}

# Constants whose last parameter is a measure, and `volume` if it is left out.
_BY_VOLUME = frozenset(
    {
        "AEMeasurable",
        *(f"MeasureTheory.{each}" for each in ("Integrable", "IntegrableOn", "MemLp")),
        *(f"ProbabilityTheory.{i}Indep{of}" for i in ("", "i") for of in ("Fun", "Set")),
    }
)

# Constants with a function whose default is `by exact (· ≤ ·)` or the like.
_COMPARISONS = {
    **dict.fromkeys(("List.merge", "List.mergeSort", "Array.mergeSort"), "≤"),
    **dict.fromkeys(("Multiset.sort", "Finset.sort"), "≤"),
    **dict.fromkeys(("List.lex", "Array.lex", "Array.qsort", "Array.insertionSort"), "<"),
}


def distinct_name(name: str) -> str:
    """The name for a project's constant: `_root_.abs` if the library has an `abs` too. Later stages
    know the library's constants by name, and must not confuse the two."""
    return name if is_protected(name) is None else ROOT + name


def namespace(type_: Type) -> str:
    """Where dot notation looks."""
    return type_name(type_).removeprefix(ROOT)


def element(container: Type) -> Type:
    """The α of `Set α` and the like."""
    if isinstance(container, Named) and container.args:
        found = container.args[-1 if type_name(container) in ("AffineSubspace", "Sylow") else 0]
        if isinstance(found, Type):
            return found
    raise Unreadable("container", f"{container} is not a type of sets")


def unknown(name: str, at: int | None) -> Unreadable:
    return Unreadable(name, f"`{name}` is not a known constant", at)


def named(at: int, name: str, *args: Node) -> Named:
    constant = find(name)
    type_ = constant.make(args) if constant else None
    if not isinstance(type_, Named):
        raise unknown(name, at)
    return type_


def is_protected(name: str) -> bool | None:
    """Whether the library's constant is `protected`. None if the library lacks the name."""
    if name in FORMER_NAMES:
        return True  # so that it takes no short name from what Lean has today
    if name in CONSTANTS:
        return CONSTANTS[name].definition.protected
    if name in TYPES or name in _BUILT_IN or name in OPERATOR_NAMES:
        return False
    visibility = prelude.visibility(name)
    return None if visibility in (None, "private") else visibility == "protected"


@cache
def find(name: str) -> Constant | None:
    name = FORMER_NAMES.get(name, name)
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if name in TYPES:
        return of_type(TYPES[name].definition)
    if name in CONSTANTS:
        return of_definition(CONSTANTS[name].definition)
    entry = prelude.entry(name)
    if not entry:
        return None
    from checker.lean.elaborate.constants import of_prelude  # reading one needs all the reader

    return of_prelude().named(entry, name)


def operation(type_: str, field: str) -> Constant | None:
    """`≤` on lists is `List.le`. Lean's `Option.le` is something else, so there it is `leOp`."""
    return find(f"{type_}.{field}Op") or find(f"{type_}.{field}")


def overload(call: Call) -> Term | None:
    """The call as the library defines it at this type, as `‖z‖` is `Norm.norm@Complex z`. None if
    there is no such definition."""
    if call.definition.origin is not Origin.LIBRARY:
        return None
    for type_ in call.args:
        if not isinstance(type_, Named) or type_.definition.origin is not Origin.LIBRARY:
            continue
        if own := CONSTANTS.get(f"{call.definition.name}{SPECIALISED}{type_name(type_)}"):
            return own(*(Expr(arg) for arg in call.args if isinstance(arg, Term))).term
    return None


def overloads(call: Call) -> Iterator[Constant]:
    """The prelude's definitions of a method at the call's types, such as `Dvd.«dvd@Polynomial»`."""
    space, _, name = call.definition.name.rpartition(".")
    for type_ in call.args if call.definition.origin is Origin.LIBRARY else ():
        if isinstance(type_, Type):
            own = join(space, f"«{name}{SPECIALISED}{type_name(type_)}»")
            if own in prelude.index() and (constant := find(own)):
                yield constant


def at_pochhammer(term: Term) -> Term:
    """`(ascPochhammer R k).eval x` as the rising factorial, which the solvers know."""
    match term:
        case Call(outer, (Number() | TypeVar() as ring, point, Call(inner, (_, count)))):
            is_known = outer.name == "Polynomial.eval" and inner.origin is Origin.LIBRARY
            if is_known and (product := CONSTANTS.get(f"{inner.name}.eval")):
                return build.call(product.definition, ring, point, count)
    return term


def by_tactic(constant: Constant, parameter: Parameter, at: int) -> tree.Syntax | None:
    """The default that a tactic supplies at each use, and so with the instances of that place."""
    if constant.name in _BY_VOLUME and constant is find(constant.name):
        return tree.Constant(at, VOLUME)
    if (
        parameter.default
        or constant.name not in _COMPARISONS
        or constant is not find(constant.name)
    ):
        return None
    sides = tuple(tree.Name(at, f"{side}{HYGIENE_MARK}") for side in "ab")
    binders = tuple(tree.Binder(at, side.text) for side in sides)
    return tree.bind("fun", binders, tree.Operator(at, _COMPARISONS[constant.name], sides))


def of_definition(definition: Definition) -> Constant:
    parameters = tuple(
        Parameter(
            binder.name,
            None,
            prop=binder.prop,
            explicit=binder.explicit and not binder.instance,
            instance=binder.instance,
        )
        if isinstance(binder, Hypothesis)
        else _parameter(binder.var, binder.explicit, binder.default)
        for binder in definition.binders
    )
    if definition.name in _BY_VOLUME:
        parameters = (*parameters[:-1], replace(parameters[-1], optional=True))
    owner, _, member = definition.name.rpartition(".")
    if METHODS.get(owner) == member:
        return Constant(definition.name, parameters, definition.type, _invoked)

    def make(args: Sequence[Node]) -> Node:
        term = build.call(definition, *args)
        if definition.name in _UNFOLDED or is_constructor(definition):
            return substitute(definition.body, definition.at(tuple(args)))
        return term

    return Constant(definition.name, parameters, definition.type, make, is_constructor(definition))


def _invoked(args: Sequence[Node]) -> Node:
    return invoke(*(each for each in args if isinstance(each, Term)))


def is_constructor(definition: Definition) -> bool:
    body = definition.body
    return isinstance(body, Construct) and definition.name == join(
        type_name(body.type), body.constructor
    )


def of_type(definition: TypeConstant) -> Constant:
    """A type that another parameter's type mentions is implicit, as in `Subtype p`."""
    implicit = {
        free for var in definition.variables if isinstance(var, Var) for free in var.type.free
    }
    parameters = tuple(_parameter(var, var not in implicit) for var in definition.variables)
    return Constant(definition.name, parameters, SORT, partial(instantiate, definition), False)


def instantiate(definition: TypeConstant, args: Sequence[Node]) -> Type:
    return Named(definition, tuple(map(in_type, args)))


def _parameter(var: Var | TypeVar, explicit: bool = True, default: Term | None = None) -> Parameter:
    type_ = var.type if isinstance(var, Var) else SORT
    is_instance = not explicit and bool(class_of(type_))
    return Parameter(
        var.name, var, type_, None, explicit, is_instance, default, default is not None
    )


def _built_in(
    name: str, variables: Sequence[Var | TypeVar], result: Type, make: Callable[..., Node]
) -> tuple[str, Constant]:
    parameters = [_parameter(var, result is SORT or isinstance(var, Var)) for var in variables]
    return name, Constant(name, tuple(parameters), result, lambda args: make(*args), False)


def _nullary(name: str, node: Type | Term) -> tuple[str, Constant]:
    return _built_in(name, (), node.type if isinstance(node, Term) else SORT, lambda: node)


def _inferred(name: str, explicit: bool) -> tuple[str, Constant]:
    instance = Parameter("i", Var("i", _A), _A, explicit=False, instance=True)
    return name, Constant(name, (_parameter(_A, explicit), instance), _A, lambda args: args[1])


_A, _B = TypeVar("α"), TypeVar("β")
_X, _Y = Var("a", _A), Var("b", _A)
_BUILT_IN = dict(
    [
        *(_nullary(name, type_) for type_, name in LEAN_NAMES.items()),
        _nullary("True", TRUE),
        _nullary("False", FALSE),
        _nullary("Nat.zero", build.numeral(0, NAT)),
        _inferred("inferInstance", explicit=False),
        _inferred("inferInstanceAs", explicit=True),
        _built_in("Fin", [Var("n", NAT)], SORT, fin),
        _built_in("Prod", [_A, _B], SORT, Prod),
        _built_in("Equiv.Perm", [_A], SORT, lambda a: named(0, "Equiv", a, a)),
        _built_in("MeasureTheory.MeasureSpace", [_A], SORT, lambda a: named(0, MEASURE, a)),
        _built_in("Eq", [_A, _X, _Y], PROP, lambda _, a, b: build.prim(Op.EQ, a, b)),
        _built_in(
            "Ne", [_A, _X, _Y], PROP, lambda _, a, b: build.prim(Op.NOT, build.prim(Op.EQ, a, b))
        ),
        _built_in(
            "ite", [_A, Var("c", PROP), _X, _Y], _A, lambda _, *args: build.prim(Op.ITE, *args)
        ),
    ]
)
