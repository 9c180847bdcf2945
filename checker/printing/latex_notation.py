"""The notation in which terms are typeset.

Only LaTeX that both GitHub and math-core accept: GitHub refuses `\\operatorname`, takes `<` for
the start of a tag and `|` for the end of a table cell.

No meaning rests on an accent, or on a line above or below. A browser draws those from a
mathematical font, and without one a rising factorial would be left as a power.
"""

import re

from checker.logic import symbols
from checker.logic.frozen import frozen
from checker.logic.terms import Op

ATOM, APPLIED, FRACTION, PRODUCT, SUM, RELATION, BINDER = 100, 95, 85, 70, 65, 50, 10


@frozen
class LatexForm:
    """`#0`, `#1`, … are the explicit arguments, each bracketed if it is below its least level."""

    template: str
    level: int = ATOM
    operands: tuple[int, ...] = (0, 0, 0)
    ends_in_operand: bool = False


def _infix(symbol: str, level: int, left: int = 1, right: int = 1) -> LatexForm:
    return LatexForm(f"#0 {symbol} #1", level, (level + left, level + right), True)


def _spelled(infix: symbols.Infix) -> LatexForm:
    """Of two operations on collections, the inner one gets brackets unless it is a product."""
    if infix.level > PRODUCT:
        return _infix(infix.latex, 75)
    if infix.symbol in ("∪", "\\"):
        return _infix(infix.latex, SUM, 6, 6)
    return _infix(infix.latex, infix.level, infix.level == RELATION or infix.side != "left")


def _script(script: str) -> LatexForm:
    return LatexForm(f"#0{script}", FRACTION, (APPLIED,))


def _says(words: str) -> LatexForm:
    return LatexForm(rf"#0 \text{{ {words}}}", RELATION, (SUM,))


NOT_EQUAL = _infix(r"\ne", RELATION)
MEMBER, NOT_MEMBER = (
    LatexForm(rf"#1 \{word} #0", RELATION, (SUM, SUM)) for word in ("in", "notin")
)
TRUNCATED_MINUS = _infix(r"\mathbin{∸}", SUM, 0)
WHOLE_DIVISION = _infix(r"\mathbin{\mathrm{div}}", PRODUCT - 1, 2, 2)
OTHERWISE = r"\text{otherwise}"
JUXTAPOSED = _infix(r"\,", PRODUCT, 0, 0)

OPERATORS = {
    Op.TRUE: LatexForm(r"\mathrm{True}"),
    Op.FALSE: LatexForm(r"\mathrm{False}"),
    Op.TOP: LatexForm(r"\top"),
    Op.BOT: LatexForm(r"\bot"),
    Op.NOT: LatexForm(r"\neg #0", 40, (APPLIED,)),
    Op.IFF: _infix(r"\iff", 20, 6, 6),
    Op.IMPLIES: _infix(r"\implies", 25, 1, 0),
    Op.OR: _infix(r"\;\lor\;", 30, 6, 0),
    Op.AND: _infix(r"\;\land\;", 35, 1, 0),
    Op.EQ: _infix("=", RELATION),
    Op.LT: _infix(r"\lt", RELATION),
    Op.LE: _infix(r"\le", RELATION),
    Op.ADD: _infix("+", SUM, 0),
    Op.SUB: _infix("-", SUM, 0),
    Op.MUL: _infix(r"\cdot", PRODUCT, 0, 0),
    Op.SMUL: _infix(r"\cdot", PRODUCT),
    Op.MOD: _infix(r"\bmod", PRODUCT - 1, 2, 2),
    Op.DIV: LatexForm(r"\frac{#0}{#1}", FRACTION),
    Op.NEG: LatexForm("-#0", SUM, (PRODUCT,), True),
    Op.INV: _script("^{-1}"),
    Op.POW: LatexForm("#0^{#1}", FRACTION, (APPLIED, 0)),
    Op.MAX: LatexForm(r"\max(#0, #1)", APPLIED),
    Op.MIN: LatexForm(r"\min(#0, #1)", APPLIED),
    Op.FLOOR: LatexForm(r"\lfloor #0 \rfloor"),
    Op.FINITE_PART: LatexForm(r"\mathrm{toNNReal}(#0)", APPLIED),
    Op.CLAMP: LatexForm(r"\max(#0, 0)", APPLIED),
    Op.RISING: LatexForm(r"\mathrm{rising}(#0, #1)", APPLIED),
    Op.CHOOSE: LatexForm(r"\binom{#0}{#1}"),
    Op.GCD: LatexForm(r"\gcd(#0, #1)", APPLIED),
    Op.EXP: LatexForm(r"\exp(#0)", APPLIED),
    Op.LOG: LatexForm(r"\log(#0)", APPLIED),
    Op.PAIR: LatexForm("(#0, #1)"),
    Op.FST: _script("_1"),
    Op.SND: _script("_2"),
    Op.ITE: LatexForm(
        r"\begin{cases} #1 & \text{if } #0 \\ #2 & \text{otherwise} \end{cases}", RELATION + 1
    ),
}

_MEASURE, _KERNEL = "MeasureTheory.Measure", "ProbabilityTheory.Kernel"
_FUNCTIONS = "exp log sin cos tan cot sinh cosh tanh arcsin arccos arctan arg Gamma"
# What each of these has not, or the library has not given it.
_LACKING = {
    "Polynomial": "inv",
    "MvPolynomial": "inv",
    "Matrix": "C",
    "Finsupp": "one C neg inv pow smul",
    "Real": "arg",
    "Complex": "arcsin arccos Gamma",
}
_SIZE = LatexForm(r"\lvert #0 \rvert")

METHODS = {f".{field}": _spelled(infix) for field, infix in symbols.OPERATIONS.items()}
_INFIXES = symbols.INFIXES | symbols.OVERLOADED | symbols.OPERATORS

FORMS = {
    **{name: _spelled(infix) for name, infix in _INFIXES.items() if infix.latex},
    **dict.fromkeys(("List.length", "Array.size", "String.length", "Multiset.card"), _SIZE),
    "Bool.not": OPERATORS[Op.NOT],
    **dict.fromkeys(("abs", "Finset.card", "Fintype.card", "Int.natAbs"), _SIZE),
    **dict.fromkeys(("Max.max", "Nat.max"), OPERATORS[Op.MAX]),
    **dict.fromkeys(("Min.min", "Nat.min"), OPERATORS[Op.MIN]),
    **dict.fromkeys(("Real.sqrt", "NNReal.sqrt"), LatexForm(r"\sqrt{#0}", FRACTION)),
    **dict.fromkeys(("ascPochhammer.eval", "Nat.ascFactorial"), OPERATORS[Op.RISING]),
    **dict.fromkeys(
        ("descPochhammer.eval", "Nat.descFactorial"),
        LatexForm(r"\mathrm{falling}(#0, #1)", APPLIED),
    ),
    **dict.fromkeys(
        ("Nat.ModEq", "Int.ModEq"), LatexForm(r"#1 \equiv #2 \pmod{#0}", RELATION, (0, SUM, SUM))
    ),
    **dict.fromkeys(("Set.prod", "Finset.product"), _infix(r"\times", PRODUCT)),
    **{
        f"{ring}.{field}": form
        for ring in ("Polynomial", "MvPolynomial", "Matrix", "Finsupp")
        for field, form in {
            "zero": LatexForm("0"),
            "one": LatexForm("I" if ring == "Matrix" else "1"),
            **dict.fromkeys(("ofNat", "C"), LatexForm("#0", APPLIED, (APPLIED,))),
            **{op.name.lower(): OPERATORS[op] for op in (Op.NEG, Op.INV, Op.POW, Op.SMUL)},
        }.items()
        if field not in _LACKING[ring].split()
    },
    "Polynomial.X": LatexForm("X"),
    "MvPolynomial.X": LatexForm("X_{#0}", APPLIED),
    **dict.fromkeys(
        ("Polynomial.eval", "Polynomial.aeval", "MvPolynomial.eval", "MvPolynomial.aeval"),
        LatexForm("#1(#0)", APPLIED, (0, APPLIED)),
    ),
    "Polynomial.coeff": LatexForm(r"\lbrack X^{#1} \rbrack\, #0", PRODUCT, (APPLIED, 0)),
    "Polynomial.degree": LatexForm(r"\deg(#0)", APPLIED),
    "Polynomial.derivative": _script(r"^{\prime}"),
    "Polynomial.comp": _infix(r"\circ", 75),
    "Polynomial.Monic": _says("is monic"),
    "Irreducible": _says("is irreducible"),
    "Matrix.det": LatexForm(r"\det(#0)", APPLIED),
    "Matrix.transpose": _script(r"^\top"),
    **dict.fromkeys(("Matrix.mulVec", "Matrix.vecMul"), JUXTAPOSED),
    "crossProduct": _infix(r"\times", 75),
    "Inner.inner": LatexForm(r"\langle #1, #2 \rangle"),
    "EuclideanGeometry.angle": LatexForm(r"\angle(#0, #1, #2)", APPLIED),
    "segment": LatexForm(r"\lbrack #1, #2 \rbrack"),
    "Sym2.mk": LatexForm(r"\lbrace #0, #1 \rbrace"),
    "SimpleGraph.compl": _script(r"^\mathrm{c}"),
    "SimpleGraph.degree": LatexForm(r"\deg_{#0}(#1)", APPLIED),
    "SimpleGraph.chromaticNumber": LatexForm(r"\chi(#0)", APPLIED),
    **dict.fromkeys(("SimpleGraph.edgeSet", "SimpleGraph.edgeFinset"), LatexForm("E(#0)", APPLIED)),
    "Nat.choose": OPERATORS[Op.CHOOSE],
    "Nat.factorial": _script("!"),
    "Nat.gcd": OPERATORS[Op.GCD],
    "Nat.succ": LatexForm("#0 + 1", SUM, (SUM,)),
    "Nat.Prime": _says("is prime"),
    "Even": _says("is even"),
    "Odd": _says("is odd"),
    "Int.floor": OPERATORS[Op.FLOOR],
    "Int.ceil": LatexForm(r"\lceil #0 \rceil"),
    "Nat.floor": LatexForm(r"\lfloor #0 \rfloor_+", FRACTION),
    "Nat.ceil": LatexForm(r"\lceil #0 \rceil_+", FRACTION),
    "Norm.norm": LatexForm(r"\lVert #0 \rVert"),
    "Real.exp": OPERATORS[Op.EXP],
    "Real.log": OPERATORS[Op.LOG],
    "Real.pi": LatexForm(r"\pi"),
    **{
        f"{space}.{name}": LatexForm(rf"\{name}(#0)", APPLIED)
        for space in ("Real", "Complex")
        for name in _FUNCTIONS.split()
        if name not in _LACKING[space].split()
    },
    **{f"Units.{op.name.lower()}": OPERATORS[op] for op in (Op.MUL, Op.DIV, Op.NEG, Op.POW)},
    "Units.invOp": OPERATORS[Op.INV],
    "Units.one": LatexForm("1"),
    "Real.goldenRatio": LatexForm(r"\varphi"),
    "Irrational": LatexForm(r"#0 \notin \mathbb{Q}", RELATION, (SUM,)),
    "Set.encard": _SIZE,
    "ArithmeticFunction.sigma": LatexForm(r"\sigma_{#0}", APPLIED),
    "Complex.I": LatexForm(r"\mathrm{i}"),
    "Complex.re": LatexForm(r"\mathrm{Re}(#0)", APPLIED),
    "Complex.im": LatexForm(r"\mathrm{Im}(#0)", APPLIED),
    "Complex.abs": _SIZE,
    "Complex.normSq": LatexForm(r"\lvert #0 \rvert^2", FRACTION),
    "Complex.cpow": OPERATORS[Op.POW],
    "Star.star": _script(r"^\ast"),
    "ENNReal.toReal": _script(r"_\mathbb{R}"),
    "Prod.mk": OPERATORS[Op.PAIR],
    "Prod.fst": OPERATORS[Op.FST],
    "Prod.snd": OPERATORS[Op.SND],
    "Function.update": LatexForm(r"#0[#1 \mapsto #2]", APPLIED, (APPLIED, 0, 0)),
    "Function.Injective": _says("is injective"),
    "Function.Surjective": _says("is surjective"),
    "Function.Bijective": _says("is bijective"),
    "Equiv.symm": OPERATORS[Op.INV],
    "Monotone": _says("is monotone"),
    "Antitone": _says("is antitone"),
    "Monovary": LatexForm(r"#0 \text{ varies with } #1", RELATION, (SUM, SUM)),
    "Antivary": LatexForm(r"#0 \text{ varies against } #1", RELATION, (SUM, SUM)),
    "Measurable": _says("is measurable"),
    "MeasurableSet": _says("is measurable"),
    "Finset.range": LatexForm(r"[0, #0)"),
    "Set.preimage": LatexForm("#0^{-1}(#1)", APPLIED, (APPLIED, 0)),
    "Set.image": LatexForm("#0[#1]", APPLIED, (APPLIED, 0)),
    "Finset.image": LatexForm("#0[#1]", APPLIED, (APPLIED, 0)),
    **{
        f"{kind}.{name}": form
        for kind in ("Set", "Finset")
        for name, form in {
            "empty": LatexForm(r"\emptyset"),
            "insert": LatexForm(r"\lbrace #0 \rbrace \cup #1", SUM, (0, PRODUCT)),
            "compl": _script(r"^\mathrm{c}"),
            "Nonempty": LatexForm(r"#0 \ne \emptyset", RELATION, (SUM,)),
            "Icc": LatexForm("[#0, #1]"),
            "Ico": LatexForm("[#0, #1)"),
            "Ioc": LatexForm("(#0, #1]"),
            "Ioo": LatexForm("]#0, #1["),
        }.items()
    },
    f"{_MEASURE}.bind": LatexForm(r"#1 \circ #0", 75, (76, 76)),
    f"{_MEASURE}.compProd": _infix(r"\otimes", 75),
    f"{_MEASURE}.prod": _infix(r"\times", 75),
    f"{_MEASURE}.map": LatexForm(r"#0_\ast #1", FRACTION, (APPLIED, APPLIED)),
    f"{_MEASURE}.dirac": LatexForm(r"\delta_{#0}", APPLIED),
    f"{_MEASURE}.restrict": LatexForm(r"#0\vert_{#1}", FRACTION, (APPLIED, 0)),
    f"{_KERNEL}.comp": _infix(r"\circ", 75),
    f"{_KERNEL}.compProd": _infix(r"\otimes", 75),
    f"{_KERNEL}.prod": _infix(r"\times", 75),
    "ProbabilityTheory.posterior": _infix(r"\dagger", 75),
    "ProbabilityTheory.cond": LatexForm(r"#0(\,\cdot \mid #1)", APPLIED, (APPLIED, 0)),
}

# Constants that change only the type of their argument.
SILENT = {"Finset.toSet", "Set.toFinset", "Fin.val", "Fin.mk", "Subtype.val", "NNReal.toReal"}
SILENT |= {"Matrix.of", "EuclideanSpace.toLp"}

# Constants whose last argument is a function, with the big operator that each is.
BIG_OPERATORS = {
    "Finset.sum": r"\sum",
    "Finset.prod": r"\prod",
    "tsum": r"\sum",
    "iSup": r"\sup",
    "iInf": r"\inf",
    "Finset.sup": r"\max",
    "Finset.sup'": r"\max",
    "Finset.inf'": r"\min",
    "Set.iUnion": r"\bigcup",
    "Set.iInter": r"\bigcap",
    "Finset.biUnion": r"\bigcup",
}

NUMBERS = {
    "ℕ": r"\mathbb{N}",
    "ℤ": r"\mathbb{Z}",
    "ℚ": r"\mathbb{Q}",
    "ℝ": r"\mathbb{R}",
    "ℚ≥0": r"\mathbb{Q}_{\ge 0}",
    "ℝ≥0": r"\mathbb{R}_{\ge 0}",
    "ℝ≥0∞": r"[0, \infty]",
}

NUMBER_SYSTEMS = {
    "Complex": LatexForm(r"\mathbb{C}"),
    "Polynomial": LatexForm(r"#0\lbrack X \rbrack", APPLIED, (APPLIED,)),
    "EReal": LatexForm(r"[-\infty, \infty]"),
    "ZMod": LatexForm(r"\mathbb{Z}/#0\mathbb{Z}", PRODUCT, (FRACTION,)),
}

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₘₙₚₛₜₓ", "0123456789aeijkmnpstx")
_NAME = re.compile(r"(.+?)(?:_(\w)|([0-9₀-₉ₐₑᵢⱼₖₘₙₚₛₜₓ]*))('*)", re.DOTALL)
_UNSAFE = re.compile(r"[\\{}$&#^_%~`<>|@\U000e0000-\U0010ffff]")
_NOT_A_LETTER = re.compile(r"[^\w.]")


def verbatim(text: str) -> str:
    """A user's string as text. A sign that LaTeX, Markdown or HTML acts on is given by its code."""
    coded = _UNSAFE.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)
    return rf"\texttt{{{coded.replace(' ', '␣')}}}"


def identifier(name: str, font: str = "mathit") -> str:
    """A name as mathematics. Nothing in it can act as LaTeX."""
    parts = _NAME.fullmatch(name.strip("«»✝") or "_")
    stem, lettered, numbered, primes = parts.groups("") if parts else ("_", "", "", "")
    subscript = (lettered or numbered).translate(_SUBSCRIPTS).replace("_", r"\_")
    letters = _NOT_A_LETTER.sub("?", stem).replace("_", r"\_")
    text = letters if len(stem) == 1 and stem.isalpha() else rf"\{font}{{{letters}}}"
    if subscript:
        text += f"_{subscript}" if len(subscript) == 1 else f"_{{{subscript}}}"
    return text + primes
