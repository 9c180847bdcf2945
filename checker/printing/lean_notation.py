"""The notation in which terms are printed, with Lean's precedence levels."""

from checker.logic import symbols
from checker.logic.frozen import frozen
from checker.logic.terms import Op

ATOM, APPLICATION, RELATION, ARROW = 1024, 1022, 50, 25
CLOSED = ATOM + 1  # an atom that can take a postfix such as `.1`; `↑s` cannot
OPEN_NAMESPACES = ("MeasureTheory.", "ProbabilityTheory.")
CONS = 67
# Constants that Lean exports under their last names.
_EXPORTED = "Bool.true Bool.false Decidable.decide Option.some Option.none ToString.toString"
EXPORTED = {name: name.rpartition(".")[2] for name in _EXPORTED.split()}
CONSTRUCTOR_SYMBOLS = {"WithBot.bot": "⊥", "WithTop.top": "⊤"}


@frozen
class LeanForm:
    """A template over the explicit arguments, with the least level of each."""

    template: str
    level: int
    operands: tuple[int, ...] = (ATOM, ATOM, ATOM)
    is_infix: bool = False
    is_overloaded: bool = False  # the symbol alone does not say of which kind of collection


def _infix(symbol: str, level: int, left: int, right: int, is_overloaded: bool = False) -> LeanForm:
    return LeanForm(f"{{0}} {symbol} {{1}}", level, (left, right), True, is_overloaded)


def _left(symbol: str, level: int) -> LeanForm:
    return _infix(symbol, level, level, level + 1)


def _right(symbol: str, level: int) -> LeanForm:
    return _infix(symbol, level, level + 1, level)


def _neither(symbol: str, level: int) -> LeanForm:
    return _infix(symbol, level, level + 1, level + 1)


def _spelled(infix: symbols.Infix, is_overloaded: bool = False) -> LeanForm:
    """A relation is bracketed inside another, however Lean would group them."""
    level, side = infix.level, "none" if infix.level == RELATION else infix.side
    left, right = level + (side != "left"), level + (side != "right")
    return _infix(infix.symbol, level, left, right, is_overloaded)


NOT_EQUAL = _neither("≠", RELATION)

# Operations whose operands all have one type.
OPERATORS = {
    Op.IFF: _infix("↔", 20, ARROW + 1, ARROW + 1),  # so `(a → b) ↔ c` keeps its brackets
    Op.IMPLIES: _right("→", ARROW),
    Op.OR: _right("∨", 30),
    Op.AND: _right("∧", 35),
    **{op: _neither(op.value, RELATION) for op in (Op.EQ, Op.LT, Op.LE)},
    **{op: _left(op.value, 65) for op in (Op.ADD, Op.SUB)},
    **{op: _left(op.value, 70) for op in (Op.MUL, Op.DIV, Op.MOD)},
    **{op: LeanForm(f"{op} {{0}} {{1}}", APPLICATION) for op in (Op.MAX, Op.MIN)},
    Op.INV: LeanForm("{0}⁻¹", CLOSED, (CLOSED,)),
}

# Operations that take their arguments in fixed types.
PRIMITIVE_NAMES = {
    Op.CHOOSE: "Nat.choose",
    Op.GCD: "Nat.gcd",
    Op.EXP: "Real.exp",
    Op.LOG: "Real.log",
}
CLAMP_FIELDS = {"ℕ": "toNat", "ℚ≥0": "toNNRat", "ℝ≥0": "toNNReal"}

_POINTWISE = ("Set", "Finset")
RINGS = ("Polynomial", "MvPolynomial", "Matrix")

_METHODS = {
    field: LeanForm(template, level, is_overloaded=True)
    for field, template, level in (
        ("zero", "0", CLOSED),
        ("one", "1", CLOSED),
        ("ofNat", "{0}", CLOSED),
        ("bot", "⊥", CLOSED),
        ("top", "⊤", CLOSED),
        ("max", "max {0} {1}", APPLICATION),
        ("min", "min {0} {1}", APPLICATION),
    )
}

FORMS = {
    **{name: _spelled(infix) for name, infix in (symbols.INFIXES | symbols.OPERATORS).items()},
    **{name: _spelled(infix, is_overloaded=True) for name, infix in symbols.OVERLOADED.items()},
    "Bool.not": LeanForm("!{0}", 40),
    **{
        f"{name}.get{mark}Internal": LeanForm("{0}[{1}]" + mark, CLOSED, (CLOSED, 0, 0))
        for name in ("List", "Array")
        for mark in ("", "?", "!")
    },
    **{
        f"{type_}.{field}": form
        for type_ in ("Multiset", "WithBot", "WithTop", "Finsupp", "SimpleGraph", *RINGS)
        for field, form in _METHODS.items()
    },
    **{
        f"{type_}.neg": LeanForm("-{0}", 75, (76,), is_overloaded=True)
        for type_ in (*RINGS, *_POINTWISE)
    },
    **{
        f"{type_}.inv": LeanForm("{0}⁻¹", CLOSED, (CLOSED,), is_overloaded=True)
        for type_ in ("Matrix", *_POINTWISE)
    },
    **{
        f"{type_}.{op.name.lower()}": OPERATORS[op]
        for type_ in _POINTWISE
        for op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV)
    },
    "SimpleGraph.compl": LeanForm("{0}ᶜ", CLOSED, (CLOSED,), is_overloaded=True),
    "Sym2.mk": LeanForm("s({0}, {1})", CLOSED, (0, 0)),
    # The operations of a project's own types, as `shapes.notation_name` calls them.
    **{f".{field}": form for field, form in _METHODS.items()},
    **{
        f".{field}": _spelled(infix, is_overloaded=True)
        for field, infix in symbols.OPERATIONS.items()
    },
    "Inhabited.default": LeanForm("default", CLOSED, is_overloaded=True),
    "Ord.compare": LeanForm("compare {0} {1}", APPLICATION),
    "Multiset.smul": _right("•", 73),
    "Multiset.singleton": LeanForm("{{{0}}}", CLOSED, (0,), is_overloaded=True),
    "Equiv.mul": OPERATORS[Op.MUL],
    "Complex.cpow": _right("^", 80),
    **{f"Units.{op.name.lower()}": OPERATORS[op] for op in (Op.MUL, Op.DIV)},
    "Units.invOp": OPERATORS[Op.INV],
    "Units.neg": LeanForm("-{0}", 75, (76,)),
    "Units.one": _METHODS["one"],
    "Units.coe": LeanForm("{0}.val", CLOSED, (CLOSED,)),
    "Units.pow": _right("^", 80),
    "WithTop.pow": _right("^", 80),
    "Equiv.pow": _right("^", 80),
    "Max.max": OPERATORS[Op.MAX],
    "Min.min": OPERATORS[Op.MIN],
    "Int.floor": LeanForm("⌊{0}⌋", CLOSED, (0,)),
    "Int.ceil": LeanForm("⌈{0}⌉", CLOSED, (0,)),
    "Nat.floor": LeanForm("⌊{0}⌋₊", CLOSED, (0,)),
    "Nat.ceil": LeanForm("⌈{0}⌉₊", CLOSED, (0,)),
    "Nat.ModEq": LeanForm("{1} ≡ {2} [MOD {0}]", RELATION, (0, 65, 65)),
    "Int.ModEq": LeanForm("{1} ≡ {2} [ZMOD {0}]", RELATION, (0, 65, 65)),
    "Norm.norm": LeanForm("‖{0}‖", ATOM, (0,)),
    "Real.sqrt": LeanForm("√{0}", APPLICATION),
    "ProbabilityTheory.cond": LeanForm("{0}[|{1}]", CLOSED, (CLOSED, 0)),
    **{
        f"{kind}.{name}": form
        for kind in ("Set", "Finset")
        for name, form in {
            "empty": LeanForm("∅", CLOSED, is_overloaded=True),
            "insert": LeanForm("insert {0} {1}", APPLICATION, is_overloaded=True),
            "compl": LeanForm("{0}ᶜ", CLOSED, (CLOSED,), is_overloaded=True),
        }.items()
    },
}
FULL_NAMES = {
    "max": "Max.max",
    "min": "Min.min",
    "insert": "Insert.insert",
    "default": "Inhabited.default",
    "compare": "Ord.compare",
}
MEMBERSHIPS = tuple(
    f"{kind}.Mem"
    for kind in (
        "Set",
        "Finset",
        "List",
        "Multiset",
        "Array",
        "Option",
        "Sym2",
        "AffineSubspace",
        "EuclideanGeometry.Sphere",
    )
)
PRODUCTS = ("Set.prod", "Finset.product")
POCHHAMMERS = ("ascPochhammer.eval", "descPochhammer.eval")

# The number types that take dot notation. Mathlib writes `Real.exp x`, although `x.exp` would do.
NAMESPACES = {"ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat", "ℚ≥0": "NNRat", "ℝ≥0∞": "ENNReal"}


@frozen
class BinderForm:
    """The notation of a constant whose last argument is a function. `over` is the one before."""

    template: str
    body: int  # the least level of the body
    over: int = RELATION + 1
    stops_at: int = RELATION  # it needs no brackets before an operator up to this level


BINDERS = {
    "Finset.sum": BinderForm("∑ {range}, {body}", 67),
    "Finset.prod": BinderForm("∏ {range}, {body}", 67),
    "tsum": BinderForm("∑' {head}, {body}", 67),
    "iSup": BinderForm("⨆ {head}, {body}", 67),
    "iInf": BinderForm("⨅ {head}, {body}", 67),
    "Set.iUnion": BinderForm("⋃ {head}, {body}", 71),
    "Set.iInter": BinderForm("⋂ {head}, {body}", 71),
    "setOf": BinderForm("{{{head} | {body}}}", 0, stops_at=ATOM),
    "ExistsUnique": BinderForm("∃! {head}, {body}", 0, stops_at=0),
    "MeasureTheory.integral": BinderForm("∫ {head}, {body} ∂{over}", 60, APPLICATION),
    "MeasureTheory.lintegral": BinderForm("∫⁻ {head}, {body} ∂{over}", 60, APPLICATION),
    "MeasureTheory.Measure.almostEverywhere": BinderForm(
        "∀ᵐ {head} ∂{over}, {body}", 0, APPLICATION, stops_at=0
    ),
}
