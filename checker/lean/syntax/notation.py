"""The table of notation: Lean's and Mathlib's, and what a project adds to it.

A rule is a sequence of symbols and numbers, where a number stands for a term of at least that
precedence. So `infixl:65 " + "` is `(65, "+", 66)`. A rule that starts with a number is "trailing":
it continues the term on its left.

A symbol is "claimed" if the project gives it a meaning that we cannot read. Its rule has no
`expand`, and each use of it is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from checker.lean.errors import Doubt, Unreadable
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.lean.syntax.tokens import Tokenizer, words
from checker.lean.syntax.tree import Constant, Operator, Sequence, Syntax, call
from checker.logic.frozen import frozen
from checker.logic.symbols import INFIXES

MAX, ARGUMENT, LEAD, ARROW, MIN = 1024, 1023, 1022, 25, 10
RELATION = 50
VOLUME = "MeasureTheory.volume"
# A macro may claim a form that has no symbol. Such a form is named as its pattern is written.
ANY_TERM, NUMERAL = "$t:term", "$n:num"

Expand = Callable[[int, tuple[Syntax, ...]], Syntax]


@frozen
class Rule:
    precedence: int
    parts: tuple[str | int, ...]
    expand: Expand | None  # None: the notation is known to exist, but not what it means
    scope: str = ""  # the namespace that must be open
    priority: int = DEFAULT_PRIORITY
    is_own: bool = False  # the project declares it

    @property
    def trailing(self) -> bool:
        return isinstance(self.parts[0], int)

    @property
    def shape(self) -> tuple[int | None, ...]:
        return self.precedence, *(part if isinstance(part, int) else None for part in self.parts)

    @property
    def symbols(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]


def _rule(precedence: int, parts: tuple[str | int, ...], name: str = "", scope: str = "") -> Rule:
    """Expands to the constant `name`, or else to an operator named by its first symbol."""
    symbol = next(part for part in parts if isinstance(part, str))

    def expand(at: int, operands: tuple[Syntax, ...]) -> Syntax:
        if not name:
            return Operator(at, _SPELLINGS.get(symbol, symbol), operands)
        return call(at, name, *operands) if operands else Constant(at, name)

    return Rule(precedence, parts, expand, scope)


def _infix(level: int, side: str, symbols: str, name: str = "", scope: str = "") -> list[Rule]:
    left, right = level + (side != "left"), level + (side != "right")
    return [_rule(level, (left, symbol, right), name, scope) for symbol in symbols.split()]


def _reordered(level: int, parts: tuple[str | int, ...], name: str, scope: str = "") -> Rule:
    """Expands to the constant `name` with the operands in reverse."""
    return Rule(level, parts, lambda at, operands: call(at, name, *reversed(operands)), scope)


def _congruence(symbol: str, name: str) -> Rule:
    def expand(at: int, operands: tuple[Syntax, ...]) -> Syntax:
        return call(at, name, operands[2], *operands[:2])

    return Rule(50, (0, "≡", 0, symbol, 0, "]"), expand)


def _filter_relation(level: int, symbol: str, inner: int, name: str, scope: str = "") -> Rule:
    """A relation between two functions along a filter, as `f =O[l] g` is."""

    def expand(at: int, operands: tuple[Syntax, ...]) -> Syntax:
        return call(at, name, operands[1], operands[0], operands[2])

    return Rule(level, (0, symbol, inner, "]", level), expand, scope)


def _one_sided_nhds(relation: str, name: str) -> Rule:
    def expand(at: int, operands: tuple[Syntax, ...]) -> Syntax:
        side = call(at, name, *operands)
        side = call(at, "Set.compl", side) if relation == "≠" else side
        return call(at, "nhdsWithin", *operands, side)

    return Rule(LEAD, (f"𝓝[{relation}]", 100), expand, "Topology")


def _independence(at: int, operands: tuple[Syntax, ...]) -> Syntax:
    left, measure, right = operands
    return call(at, "ProbabilityTheory.IndepFun", left, right, measure)


def _prime_power(at: int, operands: tuple[Syntax, ...]) -> Syntax:
    prime, number = operands
    return Operator(at, "^", (prime, call(at, "Nat.factorization", number, prime)))


def _without_prime(at: int, operands: tuple[Syntax, ...]) -> Syntax:
    return Operator(at, "/", (operands[1], _prime_power(at, operands)))


def _line(at: int, operands: tuple[Syntax, ...]) -> Syntax:
    return call(at, "affineSpan", operands[0], Sequence(at, "{", operands[1:]))


def _bivariate(at: int, operands: tuple[Syntax, ...]) -> Syntax:
    return call(at, "Polynomial", call(at, "Polynomial", *operands))


def _inner_product(at: int, operands: tuple[Syntax, ...]) -> Syntax:
    scalars = operands[2:] or (Constant(at, "Real"),)
    return call(at, "Inner.inner", *scalars, *operands[:2])


_SPELLINGS = {
    "->": "→",
    "<->": "↔",
    "<=": "≤",
    ">=": "≥",
    "/\\": "∧",
    "\\/": "∨",
    "∀ᵉ": "∀",
    "∃ᵉ": "∃",
    "Π": "∀",
    "forall": "∀",
    "exists": "∃",
}
_ALSO_REWRITTEN = {"∈": ("∉",), "¬": ("∉",), "fun": ("λ",), "λ": ("fun",)}
_PROBABILITY, _MEASURE = "ProbabilityTheory", "MeasureTheory"

RULES: tuple[Rule, ...] = (
    *(_infix(it.level, it.side, it.symbol, name, it.scope)[0] for name, it in INFIXES.items()),
    *_infix(2, "left", "on", "Function.onFun", "Function"),
    *_infix(20, "none", "↔ <->"),
    _rule(25, (0, "→", 25)),
    _rule(25, (0, "->", 25)),
    *_infix(25, "left", "≃", "Equiv"),
    *_infix(25, "right", "↪", "Function.Embedding"),
    *_infix(25, "left", "↪o", "OrderEmbedding"),
    *_infix(50, "left", "⋖", "CovBy"),
    *_infix(30, "right", "∨ \\/"),
    *_infix(30, "right", "⊕", "Sum"),
    *_infix(30, "left", "||"),
    *_infix(33, "left", "^^"),
    *_infix(35, "right", "∧ /\\ ×"),
    *_infix(35, "left", "&&"),
    _rule(MAX, ("¬", 40)),
    _rule(MAX, ("!", 40)),
    *_infix(50, "none", "= ≠ < ≤ <= > ≥ >= ∣ ⊆ ⊂ ⊇ ⊃ == !="),
    _rule(50, (50, "∈", 50)),
    _rule(50, (50, "∉", 50)),
    _congruence("[MOD", "Nat.ModEq"),
    _congruence("[ZMOD", "Int.ModEq"),
    _rule(50, (0, "=ᵐ[", 50, "]", 50)),
    _rule(50, (0, "≤ᵐ[", 50, "]", 50)),
    Rule(50, (50, "⟂ᵢ[", 0, "]", 50), _independence, _PROBABILITY),
    *_infix(60, "left", "⟂ₘ", "MeasureTheory.Measure.MutuallySingular", _MEASURE),
    _filter_relation(50, "=ᶠ[", 50, "Filter.EventuallyEq"),
    _filter_relation(50, "≤ᶠ[", 50, "Filter.EventuallyLE"),
    _filter_relation(50, "~[", 50, "Asymptotics.IsEquivalent", "Asymptotics"),
    _filter_relation(100, "=O[", 0, "Asymptotics.IsBigO"),
    _filter_relation(100, "=o[", 0, "Asymptotics.IsLittleO"),
    _filter_relation(100, "=Θ[", 0, "Asymptotics.IsTheta"),
    _rule(MAX, ("𝓟",), "Filter.principal", "Filter"),
    _rule(MAX, ("𝓝",), "nhds", "Topology"),
    _reordered(LEAD, ("𝓝[", 0, "]", 100), "nhdsWithin", "Topology"),
    *map(_one_sided_nhds, "≠><≥≤", ("Set.singleton", "Set.Ioi", "Set.Iio", "Set.Ici", "Set.Iic")),
    *_infix(20, "right", "<|>"),
    *_infix(55, "left", ">>= |||"),
    *_infix(58, "left", "^^^"),
    *_infix(60, "left", "&&&"),
    *_infix(75, "left", "<<< >>>"),
    *_infix(55, "right", "=<< >=> <=<"),
    *_infix(60, "left", "<*> <* *>"),
    *_infix(65, "left", "+ - ∪ ++"),
    *_infix(67, "right", "::", "List.cons"),
    *_infix(75, "right", "▸"),
    *_infix(68, "left", "⊔"),
    *_infix(69, "left", "⊓"),
    *_infix(70, "left", "* / % ∩"),
    *_infix(70, "none", "\\"),
    *_infix(25, "right", "→₀", "Finsupp"),
    *_infix(50, "left", "⊑", "SimpleGraph.IsContained", "SimpleGraph"),
    *_infix(73, "right", "*ᵥ", "Matrix.mulVec", "Matrix"),
    *_infix(73, "left", "ᵥ*", "Matrix.vecMul", "Matrix"),
    *_infix(74, "left", "⨯₃", "crossProduct", "Matrix"),
    *_infix(100, "left", "⊙", "Matrix.hadamard", "Matrix"),
    _rule(MAX, (MAX, "ᵀ"), "Matrix.transpose", "Matrix"),
    _rule(MAX, (MAX, "ᴴ"), "Matrix.conjTranspose", "Matrix"),
    _rule(9000, (0, "[X]"), "Polynomial", "Polynomial"),
    Rule(MAX, (0, "[X][Y]"), _bivariate, "Polynomial.Bivariate"),
    _rule(9000, (0, "⟦X⟧"), "PowerSeries", "PowerSeries"),
    _rule(100, ("ℤ√", 100), "Zsqrtd"),
    _rule(MAX, ("s(", 0, ",", 0, ")"), "Sym2.mk"),
    _rule(MAX, ("∠",), "EuclideanGeometry.angle", "EuclideanGeometry"),
    Rule(MAX, ("line[", 0, ",", 0, ",", 0, "]"), _line),
    Rule(MAX, ("⟪", 0, ",", 0, "⟫_", MAX), _inner_product, "InnerProductSpace"),
    Rule(MAX, ("⟪", 0, ",", 0, "⟫"), _inner_product, "RealInnerProductSpace"),
    *_infix(73, "right", "•"),
    _rule(75, ("-", 75)),
    *_infix(80, "right", "^"),
    *_infix(82, "right", "×ˢ"),
    *_infix(100, "right", "<$> <&>"),
    *_infix(100, "left", "∆", scope="symmDiff"),
    _reordered(100, (101, "∘ₘ", 100), "MeasureTheory.Measure.bind", _PROBABILITY),
    *_infix(100, "left", "⊗ₘ", "MeasureTheory.Measure.compProd", _PROBABILITY),
    *_infix(100, "left", "∘ₖ", "ProbabilityTheory.Kernel.comp", _PROBABILITY),
    *_infix(100, "left", "⊗ₖ", "ProbabilityTheory.Kernel.compProd", _PROBABILITY),
    *_infix(100, "left", "×ₖ", "ProbabilityTheory.Kernel.prod", _PROBABILITY),
    *_infix(100, "left", "∥ₖ", "ProbabilityTheory.Kernel.parallelComp", _PROBABILITY),
    *_infix(ARGUMENT, "none", "†", "ProbabilityTheory.posterior", _PROBABILITY),
    _rule(110, ("⋃₀", 110), "Set.sUnion"),
    _rule(110, ("⋂₀", 110), "Set.sInter"),
    _rule(ARGUMENT, ("#", ARGUMENT), "Finset.card", "Finset"),
    *(_rule(MAX, (symbol, MAX)) for symbol in "↑⇑↥"),
    *(_rule(MAX, (MAX, symbol)) for symbol in ("⁻¹", "ᶜ", "⁺", "⁻")),
    _rule(MAX, (MAX, "ᵒᵈ"), "OrderDual"),
    Rule(35, (0, "×ₗ", 34), lambda at, sides: call(at, "Lex", Operator(at, "×", sides))),
    _rule(MAX, ("√", MAX), "Real.sqrt"),
    _rule(LEAD, ("type_of%", MAX)),
    _rule(10000, (0, "!"), "Nat.factorial", "Nat"),
    _rule(10000, (0, "‼"), "Nat.doubleFactorial", "Nat"),
    *_infix(70, "left", "/.", "Rat.divInt", "Rat"),
    _rule(MAX, (MAX, "ˣ"), "Units"),
    *_infix(72, "left", "×ℂ", "Complex.reProdIm"),
    _rule(MAX, ("J(", 0, "|", 0, ")"), "jacobiSym", "NumberTheorySymbols"),
    _rule(MAX, (0, "^[", 0, "]"), "Nat.iterate"),
    _rule(MAX, ("Var[", 0, ";", 0, "]"), "ProbabilityTheory.variance", _PROBABILITY),
    _rule(MAX, ("cov[", 0, ",", 0, ";", 0, "]"), "ProbabilityTheory.covariance", _PROBABILITY),
    Rule(LEAD, ("ordProj[", 0, "]", ARGUMENT), _prime_power),
    Rule(LEAD, ("ordCompl[", 0, "]", ARGUMENT), _without_prime),
    *_infix(70, "left", "⌈/⌉", "CeilDiv.ceilDiv"),
    _rule(MAX, ("⌊", 0, "⌋"), "Int.floor"),
    _rule(MAX, ("⌊", 0, "⌋₊"), "Nat.floor"),
    _rule(MAX, ("⌈", 0, "⌉"), "Int.ceil"),
    _rule(MAX, ("⌈", 0, "⌉₊"), "Nat.ceil"),
    _rule(MAX, ("‖", 0, "‖"), "Norm.norm"),
    _rule(MAX, ("‖", 0, "‖₊"), "NNNorm.nnnorm"),
    _rule(MAX, ("‖", 0, "‖ₑ"), "ENorm.enorm"),
    *(_rule(MAX, (symbol,)) for symbol in "⊤⊥∅∞"),
    *(
        _rule(MAX, (symbol,), name)
        for symbol, name in {
            "ℝ≥0": "NNReal",
            "ℝ≥0∞": "ENNReal",
            "ℚ≥0": "NNRat",
            "ℕ+": "PNat",
            "ℕ∞": "ENat",
            "Prop": "Prop",
        }.items()
    ),
)

# Those of the symbols above that need no Mathlib.
CORE_SYMBOLS = words(
    "↔ <-> → -> ∨ \\/ || ^^ ∧ /\\ × && ¬ ! = ≠ < ≤ <= > ≥ >= ∣ ⊆ ⊂ ⊇ ⊃ == != ∈ ∉ >>= + - ∪ * / % "
    "∩ \\ • ^ ∘ <$> ↑ ⁻¹ ∅ ▸ Prop ⊕ ++ :: <+ ~ <+: <:+ <:+: "
    "<|> =<< >=> <=< <*> <* *> <&> [ ⟨ ||| ^^^ &&& <<< >>>"
)

# The precedence of the body of each notation that binds a variable.
BINDER_BODIES = {
    **dict.fromkeys(("∀", "∃", "∃!", "∀ᵐ", "∀ᵉ", "∃ᵉ", "Π", "Σ", "Σ'", "forall", "exists"), 0),
    **dict.fromkeys(("∀ᶠ", "∃ᶠ"), 0),
    **dict.fromkeys(("∑", "∏", "∑'", "∏'", "∑ᶠ", "∏ᶠ"), 67),
    **dict.fromkeys(("∫", "∫⁻", "⨍", "⋃", "⋂", "⨆", "⨅"), 60),
}
BINDER_RELATIONS = words("< ≤ <= > ≥ >= ≠ ∈ ∉ ⊆ ⊂ ⊇ ⊃")

# What the parser handles itself, at the start of a term and after one.
LEADING_SYMBOLS = words(
    "( [ { ⟨ #[ ![ !![ !₂[ | @ . · _ ⋯ ‹ fun λ if bif let have letI haveI match by show open "
    "sorry Type Type* Sort Sort*"
) | frozenset(BINDER_BODIES)
TRAILING_SYMBOLS = words("<| $ |> |>. . [ matches")
RANGES = ("...", "...<", "...=", "<...", "<...<", "<...=", "*...", "*...<", "*...=")
_OTHER_SYMBOLS = frozenset(RANGES) | words(
    ":= => ↦ // .. ∂ then else with in from at do where deriving extends termination_by "
    "decreasing_by calc suffices nomatch nofun <- <;> →+ →* ≃+ ≃* ≃o ≃r ↪r ]' "
    "for unless return try catch finally mut break continue"
)


class Grammar:
    """The notation in force at one place."""

    def __init__(
        self, namespaces: frozenset[str], added: Iterable[Rule] = (), has_mathlib: bool = True
    ) -> None:
        """`namespaces` are those that are open, and `added` are the project's rules. If Mathlib is
        not imported its notation is still read, but the project's takes precedence."""
        self.namespaces = namespaces
        self.leading: dict[str, list[Rule]] = {}
        self.trailing: dict[str, list[Rule]] = {}
        symbols = set(LEADING_SYMBOLS | TRAILING_SYMBOLS | _OTHER_SYMBOLS)
        for rule in RULES:
            if not rule.scope or rule.scope in namespaces:
                self._rules_like(rule).append(rule)
                symbols.update(rule.symbols)
        own: dict[tuple[bool, str], list[Rule]] = {}
        for rule in added:
            own.setdefault((rule.trailing, rule.symbols[0]), []).append(rule)
            symbols.update(rule.symbols)
        for (_, symbol), rules in own.items():
            standard = self._rules_like(rules[0])
            if not has_mathlib and symbol not in CORE_SYMBOLS:
                shape, written = rules[-1].shape, {rule.parts for rule in rules}
                standard[:] = [r for r in standard if r.shape == shape and r.parts not in written]
            standard[:] = _merged(standard, rules)
        self.tokenizer = Tokenizer(symbols)

    def _rules_like(self, rule: Rule) -> list[Rule]:
        return (self.trailing if rule.trailing else self.leading).setdefault(rule.symbols[0], [])


def _merged(standard: list[Rule], own: list[Rule]) -> list[Rule]:
    """The rules for a symbol to which the project gives a meaning.

    The symbol is claimed if one meaning is unknown. It is claimed too if the project's rule and
    Mathlib's parse differently, as Mathlib's may not be imported, or if the parser handles the
    symbol in code of its own.
    """
    last, rules = own[-1], [*standard, *own]
    symbol, built_in = last.symbols[0], TRAILING_SYMBOLS if last.trailing else LEADING_SYMBOLS
    is_unsure = symbol in built_in or (standard and len({each.shape for each in rules}) > 1)
    # No text is both `|x|` and `|x|ₗ`, so it does not matter whether the first is imported.
    ends = [each.parts[-1] for each in own if not each.trailing]
    if symbol == "|" and ends and all(isinstance(end, str) and end != "|" for end in ends):
        is_unsure = False
    if (is_unsure and symbol not in CORE_SYMBOLS) or not all(each.expand for each in rules):
        return [replace(last, expand=None)]
    return [*standard, *(replace(each, is_own=True) for each in own)]


def claimed_notation(symbol: str, at: int) -> Doubt:
    message = f"the project gives `{symbol}` a meaning by a macro, or at another precedence"
    return Doubt(f"notation {symbol}", message, at)


def unknown_notation(symbol: str, at: int) -> Unreadable:
    return Unreadable(f"notation {symbol}", f"the notation `{symbol}` is not supported", at)


def spelling(symbol: str) -> str:
    return _SPELLINGS.get(symbol, symbol)


def in_binder(relation: str) -> str:
    """The name under which a macro claims a binder's condition: `$x > $y` for `∃ x > 0, p`."""
    return f"$x {spelling(relation)} $y"


def written_with(symbol: str) -> list[str]:
    """The forms that change when a macro rewrites a symbol: its spellings, and what expands to
    it, as `∃ x < n, p` does to `<` and `∧`."""
    meant = spelling(symbol)
    forms = [meant, *(each for each, usual in _SPELLINGS.items() if usual == meant)]
    forms += _ALSO_REWRITTEN.get(meant, ())
    relations = BINDER_RELATIONS if meant in ("∧", "→") else BINDER_RELATIONS.intersection(forms)
    return list(dict.fromkeys([symbol, *forms, *map(in_binder, sorted(relations))]))


NOTATION_SCOPES = frozenset(rule.scope for rule in RULES if rule.scope)


@cache
def standard_grammar(namespaces: frozenset[str] = frozenset()) -> Grammar:
    return Grammar(namespaces)
