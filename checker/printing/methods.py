"""The library's names for what Lean has as an instance, such as `WithBot.le` for `≤`.

Few of them are names in Lean, so each is written as its operation.
"""

from checker.logic.definitions import Origin, Variable
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.terms import Call, Lit, Op, Prim, Term
from checker.logic.types import LEAN_NAMES

PRIMITIVES = {
    **{
        op.name.lower(): op for op in (Op.LE, Op.LT, Op.MAX, Op.MIN, Op.TOP, Op.BOT, Op.NEG, Op.INV)
    },
    **{op.name.lower(): op for op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.POW, Op.SMUL)},
    **dict.fromkeys(("ofNat", "natCast", "intCast"), Op.CAST),
}
_OPERANDS = {
    field: count
    for count, fields in enumerate(
        (
            "zero one top bot empty",
            "neg inv compl singleton coe coeFn ofNat natCast intCast",
            "le lt max min add sub mul div mod pow smul "
            "Mem Subset SSubset union inter sdiff insert append",
        )
    )
    for field in fields.split()
}
# Under these, such a name is a function of Lean's own, which need not be the operation.
_OWNERS_OF_NAMESAKES = {*LEAN_NAMES.values(), "", "EReal", "Max", "Min", "Neg", "Inv"}
_NAMESAKES = (
    *("Option.max", "Option.min", "Char.ofNat"),
    *("List.singleton", "Array.singleton", "String.singleton"),
)


def operands(call: Call) -> list[Term]:
    given = (each for each in call.definition.binders if isinstance(each, Variable))
    pairs = zip(given, call.args, strict=True)
    return [arg for binder, arg in pairs if binder.explicit and isinstance(arg, Term)]


def method(term: Node) -> str:
    """The field of the class, such as `le`, if the term is an operation of the library's."""
    if not isinstance(term, Call) or term.definition.origin is not Origin.LIBRARY:
        return ""
    owner, _, last = (name := as_written(term.definition.name)).rpartition(".")
    field = last.removesuffix("Op")
    if field not in _OPERANDS or name in _NAMESAKES or owner in _OWNERS_OF_NAMESAKES:
        return ""
    written = sum(each.explicit and not each.instance for each in term.definition.binders)
    return field if written == len(operands(term)) == _OPERANDS[field] else ""


def primitive(term: Call) -> Term | None:
    """The numeral or the primitive that is written as this operation is. It has no meaning."""
    match method(term), operands(term):
        case (("zero" | "one") as field, _):
            return Lit(int(field == "one"), term.type)
        case "ofNat", [Lit(value)]:
            return Lit(value, term.type)
        case field, given if field in PRIMITIVES:
            return Prim(PRIMITIVES[field], tuple(given), term.type)
    return None
