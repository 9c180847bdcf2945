"""Terms. Their constructors check nothing: make terms with `build` and `binding`."""

from __future__ import annotations

from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from checker.logic.node import Node
from checker.logic.types import PROP, Type

if TYPE_CHECKING:
    from checker.logic.definitions import Definition


class Op(StrEnum):
    """The primitive operations, with Lean's meaning at each type, junk values included."""

    TRUE = "True"
    FALSE = "False"
    NOT = "¬"
    AND = "∧"
    OR = "∨"
    IMPLIES = "→"
    IFF = "↔"
    ITE = "if"
    EQ = "="
    LT = "<"
    LE = "≤"
    TOP = "⊤"
    ADD = "+"
    SUB = "-"
    MUL = "*"
    DIV = "/"
    MOD = "%"
    NEG = "neg"
    INV = "⁻¹"
    POW = "^"  # the exponent is in ℕ, ℤ or ℝ
    CAST = "↑"  # the same number in a wider type; also from Fin n
    FINITE_PART = "finite_part"  # ℝ≥0∞ → ℝ≥0, sending ∞ to 0
    CLAMP = "clamp"  # ℤ → ℕ, ℚ → ℚ≥0 or ℝ → ℝ≥0, sending negatives to 0
    FLOOR = "floor"  # ℚ or ℝ → ℤ
    FIN_MK = "Fin.mk"  # ℕ → Fin n; out of range only where a condition makes it irrelevant
    RISING = "rising"  # a (a + 1) ⋯ (a + n - 1)
    CHOOSE = "choose"
    GCD = "gcd"
    EXP = "exp"
    LOG = "log"
    FINITE = "finite"  # whether a predicate holds at finitely many points

    # Lowering removes these, so no engine meets them.
    BOT = "⊥"
    MAX = "max"
    MIN = "min"
    SMUL = "•"
    PAIR = "pair"
    FST = "fst"
    SND = "snd"
    WRAP = "wrap"  # from the carrier of a named type
    UNWRAP = "unwrap"
    SAME_ATOM = "same_atom"  # no measurable set separates the two points
    # Of joint weights X → Ω → ℝ≥0∞: a law on Ω for each x. Where the weights leave it open, it may
    # also depend on any further arguments.
    CONDITIONAL = "conditional"
    MATCH = "match"  # a subject, and then alternatives, of which the first that fits applies
    ALTERNATIVE = "=>"  # a pattern and a body, under a `PATTERN` binder for each of its variables
    MEMBERS = "members"  # of a finite predicate, listed in an order on which nothing may depend


class Binding(StrEnum):
    LAMBDA = "fun"
    FORALL = "∀"
    EXISTS = "∃"
    # Big operators range over the finitely many values that meet their guard.
    SUM = "∑"
    PRODUCT = "∏"
    GREATEST = "greatest"  # 0 where there is no value
    LEAST = "least"  # likewise
    PATTERN = "|"  # a variable of one alternative of a match


BIG_OPERATORS = (Binding.SUM, Binding.PRODUCT, Binding.GREATEST, Binding.LEAST)


class Term(Node):
    __slots__ = ("type",)

    type: Type


class Var(Term):
    """A variable: a statement's own (level 0), bound (above 0) or fresh (below 0).

    Only at level 0 does the name identify it. Elsewhere the name is a hint for printing.
    """

    __slots__ = ("level", "name")
    __match_args__ = ("name", "type", "level")

    def __init__(self, name: str, type: Type, level: int = 0) -> None:
        self.name, self.type, self.level = name, type, level
        self._seal((level or name, type), (type,))
        self.free = self.free | {self}


class Lit(Term):
    """A numeral that is not negative: whole, or a decimal."""

    __slots__ = ("value",)
    __match_args__ = ("value", "type")

    def __init__(self, value: int | Fraction, type: Type) -> None:
        self.value = value.numerator if value.denominator == 1 else value
        self.type = type
        self._seal((self.value, type), (type,))


class Str(Term):
    """A literal of `String` or of `Char`."""

    __slots__ = ("value",)
    __match_args__ = ("value", "type")

    def __init__(self, value: str, type: Type) -> None:
        self.value, self.type = value, type
        self._seal((value, type), (type,))


class Prim(Term):
    __slots__ = ("args", "op")
    __match_args__ = ("op", "args", "type")

    def __init__(self, op: Op, args: tuple[Term, ...], type: Type) -> None:
        self.op, self.args, self.type = op, args, type
        self._seal((op, args, type), (*args, type))


class Apply(Term):
    __slots__ = ("argument", "function")
    __match_args__ = ("function", "argument", "type")

    def __init__(self, function: Term, argument: Term, type: Type) -> None:
        self.function, self.argument, self.type = function, argument, type
        self._seal((function, argument), (function, argument))


class Call(Term):
    """A definition at a type or term for each of its variables. Proofs are erased."""

    __slots__ = ("args", "definition")
    __match_args__ = ("definition", "args", "type")

    def __init__(self, definition: Definition, args: tuple[Node, ...], type: Type) -> None:
        self.definition, self.args, self.type = definition, args, type
        self._seal((definition, args), args)


class Construct(Term):
    """A constructor of an inductive type, by its last name, at all its fields but the proofs."""

    __slots__ = ("args", "constructor")
    __match_args__ = ("constructor", "args", "type")

    def __init__(self, constructor: str, args: tuple[Term, ...], type: Type) -> None:
        self.constructor, self.args, self.type = constructor, args, type
        self._seal((constructor, args, type), (*args, type))

    def chain(self) -> list[Construct]:
        """It, its last field if that is a constructor too, and so on: for a list, every tail."""
        found = [self]
        while found[-1].args and isinstance(last := found[-1].args[-1], Construct):
            found.append(last)
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, as `pickle` would otherwise recurse once for each item of a list.
        *outer, last = self.chain()
        links = [(each.constructor, each.args[:-1], each.type) for each in reversed(outer)]
        return _chained, ((last.constructor, last.args, last.type), *links)


def _chained(*links: tuple[str, tuple[Term, ...], Type]) -> Construct:
    term = Construct(*links[0])
    for constructor, args, type_ in links[1:]:
        term = Construct(constructor, (*args, term), type_)
    return term


class Project(Term):
    """A field of a value whose type has one constructor."""

    __slots__ = ("field", "subject")
    __match_args__ = ("field", "subject", "type")

    def __init__(self, field: str, subject: Term, type: Type) -> None:
        self.field, self.subject, self.type = field, subject, type
        self._seal((field, subject), (subject,))


class Unread(Term):
    """The whole body of a definition that could not be read, with the reason.

    It occurs nowhere else. Its value may depend on all of the definition's arguments, which only
    the `Call` shows, so such a call must not be unfolded. A statement that holds whatever the value
    is can still be decided.
    """

    __slots__ = ("blocker", "reason")
    __match_args__ = ("reason", "blocker", "type")

    def __init__(self, reason: str, blocker: str, type: Type) -> None:
        self.reason, self.blocker, self.type = reason, blocker, type
        self._seal((reason, type), (type,))


class Bind(Term):
    """A binder. `guard` is `TRUE` except under a big operator."""

    __slots__ = ("body", "guard", "kind", "var")
    __match_args__ = ("kind", "var", "body", "guard", "type")

    def __init__(self, kind: Binding, var: Var, body: Term, guard: Term, type: Type) -> None:
        self.kind, self.var, self.body, self.guard, self.type = kind, var, body, guard, type
        self._seal((kind, var, body, guard), (var.type, body, guard))
        self.free = self.free - {var}
        self.height = max(self.height, var.level)


TRUE = Prim(Op.TRUE, (), PROP)
FALSE = Prim(Op.FALSE, (), PROP)
