"""The notation in which terms are printed, with Lean's precedence levels."""

from dataclasses import dataclass

from checker.logic.terms import Op

ATOM, APPLICATION, ARROW = 1024, 1022, 25
LEAD = 10  # of a binder or `if`, which runs on to the right: always bracketed as an operand


@dataclass(frozen=True)
class Form:
    """An infix symbol, or a template over the explicit arguments and the first type."""

    symbol: str
    level: int
    left: int = ATOM
    right: int = ATOM

    def operand_level(self, index: int) -> int:
        return self.right if index else self.left

    def fill(self, arguments: list[str], types: list[str]) -> str:
        if "{" in self.symbol:
            return self.symbol.format(*arguments, type="".join(types))
        return f" {self.symbol} ".join(arguments) or self.symbol


def _left(symbol: str, level: int) -> Form:
    return Form(symbol, level, level, level + 1)


def _right(symbol: str, level: int) -> Form:
    return Form(symbol, level, level + 1, level)


def _neither(symbol: str, level: int) -> Form:
    return Form(symbol, level, level + 1, level + 1)


OPERATORS = {
    Op.IFF: Form("↔", 20, 26, 26),
    Op.IMPLIES: _right("→", ARROW),
    Op.OR: Form("∨", 30, 36, 30),
    Op.AND: _right("∧", 35),
    **{op: _neither(op.value, 50) for op in (Op.EQ, Op.LT, Op.LE)},
    **{op: _left(op.value, 65) for op in (Op.ADD, Op.SUB)},
    **{op: _left(op.value, 70) for op in (Op.MUL, Op.DIV, Op.MOD)},
}

PRIMITIVE_NAMES = {
    Op.FINITE_PART: "ENNReal.toNNReal",
    Op.FLOOR: "Int.floor",
    Op.CHOOSE: "Nat.choose",
    Op.GCD: "Nat.gcd",
    Op.EXP: "Real.exp",
    Op.LOG: "Real.log",
}

FORMS = {
    "abs": Form("|{0}|", ATOM, left=65),
    "Dvd.dvd": _neither("∣", 50),
    "Function.comp": _right("∘", 90),
    "Max.max": Form("max {0} {1}", APPLICATION),
    "Min.min": Form("min {0} {1}", APPLICATION),
    "Real.sqrt": Form("√{0}", APPLICATION),
    "ascPochhammer.eval": Form("(ascPochhammer {type} {1}).eval {0}", APPLICATION),
    "descPochhammer.eval": Form("(descPochhammer {type} {1}).eval {0}", APPLICATION),
    "Set.preimage": _neither("⁻¹'", 80),
    "Set.image": _neither("''", 80),
    "Set.diff": _neither("\\", 70),
    "Set.prod": _right("×ˢ", 82),
    "Finset.sdiff": _neither("\\", 70),
    "Finset.product": _right("×ˢ", 82),
    "Finset.toSet": Form("↑{0}", ATOM),
    **{
        f"{kind}.{name}": form
        for kind in ("Set", "Finset")
        for name, form in {
            "empty": Form("∅", ATOM),
            "insert": Form("insert {0} {1}", APPLICATION),
            "compl": Form("{0}ᶜ", ATOM),
            "inter": Form("∩", 70, 71, 71),
            "union": Form("∪", 65, 71, 71),
            "Subset": _neither("⊆", 50),
            "SSubset": _neither("⊂", 50),
        }.items()
    },
    **{
        f"MeasureTheory.Measure.{name}": Form(f"{{0}}.{name} {{1}}", APPLICATION)
        for name in ("real", "bind", "compProd", "restrict", "prod")
    },
    **{f"MeasureTheory.Measure.{name}": Form(f"{{0}}.{name}", ATOM) for name in ("fst", "snd")},
    **{f"ENNReal.{name}": Form(f"{{0}}.{name}", ATOM) for name in ("toReal", "toNNReal")},
    "Finset.card": Form("{0}.card", ATOM),
}

# Constants whose last argument is a function: a template, and the level of the function's body.
BINDERS = {
    "Finset.sum": ("∑ {range}, {body}", 67),
    "Finset.prod": ("∏ {range}, {body}", 67),
    "tsum": ("∑' {head}, {body}", 67),
    "setOf": ("{{{head} | {body}}}", 0),
    "Set.iUnion": ("⋃ {head}, {body}", 71),
    "Set.iInter": ("⋂ {head}, {body}", 71),
    "MeasureTheory.integral": ("∫ {head}, {body} ∂{over}", 60),
    "MeasureTheory.lintegral": ("∫⁻ {head}, {body} ∂{over}", 60),
    "MeasureTheory.Measure.almostEverywhere": ("∀ᵐ {head} ∂{over}, {body}", 0),
}
