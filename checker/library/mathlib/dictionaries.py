"""The classes whose instances are values, which a definition takes as arguments.

Such a value is called a dictionary. `[BEq α]` is a variable that holds any function
`α → α → Bool`, and `a == b` applies it.
"""

from checker.library.constants import (
    Constant,
    LibraryDefinition,
    TypeFormer,
    define,
    define_inductive,
    define_type,
    instance,
)
from checker.library.mathlib.basics import BOOL, decide
from checker.library.mathlib.classes import DecidableEq
from checker.library.mathlib.data import STRING
from checker.library.mathlib.generics import α
from checker.library.notation import Expr, fun, unwrap, wrap
from checker.library.registry import CONSTANTS, lookup
from checker.logic import build
from checker.logic.definitions import Origin, Variable
from checker.logic.terms import Call, Op, Term, Var
from checker.logic.types import Named, Type, signature

ORDERING = define_inductive("Ordering", (), lambda itself: {"lt": {}, "eq": {}, "gt": {}})()

METHODS = {"BEq": "beq", "Inhabited": "default", "Ord": "compare", "ToString": "toString"}


def _class(name: str, carrier: Type) -> TypeFormer:
    """The type, its constructor, and its method, which takes the operands as parameters."""
    former = define_type(name, (α,), carrier)
    define(f"{name}.mk", carrier)(lambda method: wrap(former(α), method))
    itself = Var("self", former(α))
    operands = [Var(*each) for each in zip("ab", signature(carrier)[0], strict=False)]
    binders = (Variable(α, False), Variable(itself, False, instance=True), *map(Variable, operands))
    body = build.apply(unwrap(Expr(itself)).term, *operands)
    method = LibraryDefinition(f"{name}.{METHODS[name]}", binders, body, Origin.LIBRARY)
    CONSTANTS[method.name] = Constant(lambda: method)
    return former


BEq = _class("BEq", α >> (α >> BOOL))
_class("Inhabited", α)
_class("Ord", α >> (α >> ORDERING))
_class("ToString", α >> STRING)


@define("instBEqOfDecidableEq", instance(lambda: DecidableEq(α)))
def _equality() -> Expr:
    return wrap(BEq(α), fun(α, lambda a: fun(α, lambda b: decide(a == b))))


def class_of(type_: Type) -> str:
    """The name of the class that a type is, if it is one of these."""
    is_library = isinstance(type_, Named) and type_.definition.origin is Origin.LIBRARY
    name = type_.definition.name if isinstance(type_, Named) and is_library else ""
    return name if name in METHODS else ""


def equality(type_: Type) -> Term:
    """The `BEq` that decides `=`."""
    return build.call(_equality.definition, type_)


def is_equality(dictionary: object) -> bool:
    return isinstance(dictionary, Call) and dictionary.definition is _equality.definition


def dictionary(class_: str, type_: Type, method: Term) -> Term:
    return build.call(lookup(f"{class_}.mk"), type_, method)


def invoke(dictionary: Term, *operands: Term) -> Term:
    """The method at these operands. That of a dictionary which is spelled out is unfolded."""
    class_ = class_of(dictionary.type)
    match dictionary:
        case _ if is_equality(dictionary):
            return decide(Expr(build.prim(Op.EQ, *operands))).term
        case Call(definition, (_, Term() as body)) if definition is lookup(f"{class_}.mk"):
            return build.reduced(body, *operands)
        case Term(type=Named(_, (type_,))):
            return build.call(lookup(f"{class_}.{METHODS[class_]}"), type_, dictionary, *operands)
    raise TypeError(f"{dictionary} is no dictionary")
