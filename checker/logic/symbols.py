"""The constants that are written between their two arguments, for the reader and both printers."""

from typing import Literal, NamedTuple


class Infix(NamedTuple):
    symbol: str
    level: int  # Lean's precedence
    side: Literal["left", "right", "none"]  # to which a chain groups
    latex: str
    scope: str = ""  # the namespace that must be open


# The types of maps that preserve structure.
MAPS = {
    "MulHom": "→ₙ*",
    "AddHom": "→ₙ+",
    "NonUnitalRingHom": "→ₙ+*",
    "MonoidHom": "→*",
    "AddMonoidHom": "→+",
    "RingHom": "→+*",
    "MulEquiv": "≃*",
    "AddEquiv": "≃+",
    "RingEquiv": "≃+*",
}

# The symbol means this constant and no other.
INFIXES = {
    "Function.comp": Infix("∘", 90, "right", r"\circ"),
    # Mathlib has changed how these two group, so a chain of them is refused.
    "Set.image": Infix("''", 80, "none", ""),
    "Set.preimage": Infix("⁻¹'", 80, "none", ""),
    "MeasureTheory.Measure.AbsolutelyContinuous": Infix("≪", 50, "left", r"\ll", "MeasureTheory"),
    "List.Sublist": Infix("<+", 50, "left", "", "List"),
    "List.Subperm": Infix("<+~", 50, "left", "", "List"),
    "List.Perm": Infix("~", 50, "left", r"\sim", "List"),
    "List.IsRotated": Infix("~r", 50, "right", r"\sim_r"),
    "List.IsPrefix": Infix("<+:", 50, "left", ""),
    "List.IsSuffix": Infix("<:+", 50, "left", ""),
    "List.IsInfix": Infix("<:+:", 50, "left", ""),
    "dotProduct": Infix("⬝ᵥ", 72, "left", r"\cdot"),
    "HVAdd.hVAdd": Infix("+ᵥ", 65, "right", "+"),
    "VSub.vsub": Infix("-ᵥ", 65, "left", "-"),
    "SimpleGraph.boxProd": Infix("□", 70, "left", r"\square"),
    "Polynomial.divByMonic": Infix("/ₘ", 70, "left", ""),
    "Polynomial.modByMonic": Infix("%ₘ", 70, "left", ""),
    "Multiset.cons": Infix("::ₘ", 67, "right", r"\mathbin{::}"),
    **{name: Infix(to, 25, "right" if "→" in to else "left", "") for name, to in MAPS.items()},
    "HasQuotient.Quotient": Infix("⧸", 35, "right", ""),
}


def _each(names: str, infix: Infix) -> dict[str, Infix]:
    return dict.fromkeys(names.split(), infix)


# By the name of the class's field.
OPERATIONS = {
    "lt": Infix("<", 50, "none", r"\lt"),
    "le": Infix("≤", 50, "none", r"\le"),
    "add": Infix("+", 65, "left", "+"),
    "sub": Infix("-", 65, "left", r"\mathbin{∸}"),
    "mul": Infix("*", 70, "left", r"\cdot"),
    "append": Infix("++", 65, "left", r"\mathbin{+\!+}"),
    "subset": Infix("⊆", 50, "none", r"\subseteq"),
}

# The reader chooses among the meanings of these by the types of the arguments.
OVERLOADED = {
    **_each("Set.inter Finset.inter List.inter Multiset.inter", Infix("∩", 70, "left", r"\cap")),
    **_each("Set.union Finset.union List.union Multiset.union", Infix("∪", 65, "left", r"\cup")),
    **_each("Set.diff Finset.sdiff SimpleGraph.sdiff", Infix("\\", 70, "none", r"\setminus")),
    **_each("Set.Subset Finset.Subset List.Subset Multiset.Subset", OPERATIONS["subset"]),
    **_each("Set.SSubset Finset.SSubset Multiset.SSubset", Infix("⊂", 50, "none", r"\subsetneq")),
    **_each("List.append Array.append String.append", OPERATIONS["append"]),
    "Option.ltOp": OPERATIONS["lt"],
    "Option.leOp": OPERATIONS["le"],
    **{
        f"{type_}.{field}": OPERATIONS[field]
        for types, fields in (
            ("List Array Char String", "lt le"),
            ("Multiset", "lt le add sub"),
            ("WithBot", "lt le add mul"),
            ("WithTop", "lt le add sub mul"),
            ("Polynomial MvPolynomial Matrix", "add mul"),
            ("Finsupp", "add"),
            ("SimpleGraph", "lt le"),
        )
        for type_ in types.split()
        for field in fields.split()
    },
    **_each("Polynomial.sub MvPolynomial.sub Matrix.sub", Infix("-", 65, "left", "-")),
    "Polynomial.div": Infix("/", 70, "left", r"\mathbin{\mathrm{div}}"),
    "Polynomial.mod": Infix("%", 70, "left", r"\bmod"),
}

# The reader has rules of its own for these, which also coerce the arguments.
OPERATORS = {
    "Dvd.dvd": Infix("∣", 50, "none", r"\mid"),
    "BEq.beq": Infix("==", 50, "none", r"\mathrel{==}"),
    "Bool.and": Infix("&&", 35, "left", r"\;\land\;"),
    "Bool.or": Infix("||", 30, "left", r"\;\lor\;"),
}
