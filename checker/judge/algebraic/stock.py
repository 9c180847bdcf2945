"""The small groups, rings, monoids and orders that are tried, each from a construction.

Random tables seldom meet any law, and a solver finds only the smallest that do. The stock has every
group of up to 15 points, every field of up to 13, and the usual counterexamples.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, permutations, product
from typing import Any

Cells = Any  # a point or a truth value, or a tuple of entries with one for each point
Binary = Callable[[Any, Any], Hashable]

MAX_ORDERED = 8  # points of a model that is offered for other classes than its own
MAX_CUSTOM = 64  # points of a model that is made for a numeral in the statement


@dataclass(frozen=True, eq=False)
class Model:
    """A finite instance of `class_`. Its tables may happen to meet the laws of other classes too.

    If Lean has it as a type, `lean` is that type, and `points` gives the Lean term of each point.
    """

    description: str
    class_: str
    points: Mapping[Hashable, str]
    add: Binary | None = None
    mul: Binary | None = None
    lean: str = ""
    steps: Sequence[tuple[int, int]] | None = None  # pairs that generate `≤`; by default a chain

    @property
    def size(self) -> int:
        return len(self.points)

    @cached_property
    def tables(self) -> dict[str, Cells]:
        """The table of each operation, by the name of its class, with points numbered from 0.

        A point with no inverse is taken as its own, so that `0⁻¹ = 0`.
        """
        position, tables = {x: at for at, x in enumerate(self.points)}, dict[str, Cells]()
        indices = range(self.size)
        for op, names in ((self.add, ("Add", "Zero", "Neg")), (self.mul, ("Mul", "One", "Inv"))):
            if op:
                table = tuple(tuple(position[op(a, b)] for b in position) for a in position)
                unit = table.index(tuple(indices))
                inverses = tuple(table[a].index(unit) if unit in table[a] else a for a in indices)
                tables |= zip(names, (table, unit, inverses), strict=True)
        if self.size <= MAX_ORDERED:
            chain = [(a, a + 1) for a in indices[:-1]]
            tables |= _order_tables(self.size, chain if self.steps is None else self.steps)
        return tables


@cache
def stock() -> list[Model]:
    """Those that break the most laws come first."""
    two, four, symmetric = residues(2), residues(4), _symmetric(3)
    triangular = [m for m in product(range(2), repeat=4) if not m[2]]
    maps = _unnamed(product(range(2), repeat=2))
    groups = [
        *(_cyclic(n) for n in (2, 3, 1)),
        _dihedral(4),
        _cyclic(4),
        _alternating(4),
        _multiplicative(_product(two, two)),
        *(_quaternions(n) for n in (2, 3)),
        _symmetric(4),
        *(_cyclic(n) for n in range(5, 16)),
        *(_multiplicative(_product(residues(m), residues(n))) for m, n in ((2, 4), (3, 3), (2, 6))),
        _multiplicative(_product(two, _product(two, two))),
        *(_dihedral(n) for n in (5, 6, 7, 8, 9)),
        _product(symmetric, _cyclic(3)),
        _affine(5, 2),
        _affine(7, 2),
        _special_linear(3),
    ]
    return [
        _order("a preorder with a cycle", 4, "01 10 02 03"),
        _order("a bow tie", 4, "02 03 12 13"),
        _order("a vee", 3, "01 02"),
        _order("a wedge", 3, "02 12"),
        _order("the pentagon", 5, "01 12 24 03 34"),
        _order("the diamond", 5, "01 02 03 14 24 34"),
        _order("a bounded bow tie", 6, "01 02 13 14 23 24 35 45"),
        _order("a square", 4, "01 02 13 23"),
        _order("a chain", 3, "01 12"),
        _order("a chain", 2, "01"),
        _order("two equivalent points", 2, "01 10"),
        _order("two incomparable points", 2, ""),
        _order("one point", 1, ""),
        Model("the maps on two points", "Monoid", maps, mul=_composed),
        Model("the maps on two points", "AddMonoid", maps, add=_composed),
        symmetric,
        _additive(symmetric),
        replace(_matrices(2, triangular), description="the triangular matrices modulo 2", lean=""),
        *(two, four, residues(3), residues(6)),
        Model(
            "the numbers 0, 1 and many",
            "CommSemiring",
            _unnamed(range(3)),
            lambda a, b: min(a + b, 2),
            lambda a, b: min(a * b, 2),
        ),
        *groups[:3],
        *(residues(5), residues(1)),
        _polynomials("the field of 4 elements", "Field", 2, (1, 1)),
        *groups[3:],
        _product(two, two),
        _matrices(2, product(range(2), repeat=4)),
        _polynomials("𝔽₂[x] modulo x²", "CommRing", 2, (0, 0)),
        Model(
            "𝔽₂[x, y] modulo (x, y)²",
            "CommRing",
            _unnamed(product(range(2), repeat=3)),
            _pointwise(2),
            lambda a, b: (a[0] * b[0], *((a[0] * b[i] + a[i] * b[0]) % 2 for i in (1, 2))),
        ),
        *map(residues, (7, 8, 9, 10, 11, 12, 13)),
        _polynomials("the field of 8 elements", "Field", 2, (1, 1, 0)),
        _polynomials("the field of 9 elements", "Field", 3, (2, 0)),
        *(_product(two, four), _product(residues(3), residues(3))),
        _product(two, _product(two, two)),
        Model("the truth values, with or and and", "CommSemiring", _unnamed(range(2)), max, min),
        *map(_additive, (_dihedral(4), _alternating(4), _quaternions(2))),
    ]


@cache
def of_size(size: int) -> list[Model]:
    """Some models of a size beyond the stock's, for a statement that mentions this number."""
    if not 13 < size <= MAX_CUSTOM:
        return []
    return [residues(size), _cyclic(size), *([] if size % 2 else [_dihedral(size // 2)])]


def _unnamed(points: Iterable[Hashable]) -> dict[Hashable, str]:
    return dict.fromkeys(points, "")


def _atom(text: str) -> str:
    return f"({text})" if " " in text and not text.startswith("(") else text


# Rings.


@cache
def residues(n: int) -> Model:
    is_prime = n > 1 and all(n % k for k in range(2, n))
    return Model(
        f"the integers modulo {n}",
        "Field" if is_prime else "CommRing",
        {k: str(k) for k in range(n)},
        lambda a, b: (a + b) % n,
        lambda a, b: a * b % n,
        f"ZMod {n}",
    )


def _pointwise(n: int) -> Binary:
    return lambda a, b: tuple((x + y) % n for x, y in zip(a, b, strict=True))


def _polynomials(description: str, class_: str, n: int, reduced: Sequence[int]) -> Model:
    """The ring `(ZMod n)[x]` in which `x ^ len(reduced)` is the polynomial with those
    coefficients."""
    add, degree = _pointwise(n), len(reduced)

    def mul(a: Sequence[int], b: Sequence[int]) -> Hashable:
        total: Any = (0,) * degree
        for coefficient in reversed(a):
            shifted = add((0, *total[:-1]), [total[-1] * each for each in reduced])
            total = add(shifted, [coefficient * each for each in b])
        return tuple(total)

    points = _unnamed(each[::-1] for each in product(range(n), repeat=degree))
    return Model(description, class_, points, add, mul)


def _matrices(n: int, entries: Iterable[Sequence[int]]) -> Model:
    return Model(
        f"the 2 × 2 matrices modulo {n}",
        "Ring",
        {tuple(m): "!![{}, {}; {}, {}]".format(*m) for m in entries},
        _pointwise(n),
        lambda a, b: tuple((a[i] * b[j] + a[i + 1] * b[j + 2]) % n for i in (0, 2) for j in (0, 1)),
        f"Matrix (Fin 2) (Fin 2) (ZMod {n})",
    )


def _product(left: Model, right: Model) -> Model:
    def both(f: Binary | None, g: Binary | None) -> Binary | None:
        return (lambda a, b: (f(a[0], b[0]), g(a[1], b[1]))) if f and g else None

    pairs = product(left.points.items(), right.points.items())
    return Model(
        "a product",
        "CommRing" if left.add else "Group",
        {(a, b): f"({s}, {t})" for (a, s), (b, t) in pairs},
        both(left.add, right.add),
        both(left.mul, right.mul),
        f"{left.lean} × {right.lean}",
    )


# Groups.


def _multiplicative(ring: Model) -> Model:
    points = {x: f"Multiplicative.ofAdd {_atom(text)}" for x, text in ring.points.items()}
    lean = f"Multiplicative {_atom(ring.lean)}"
    return Model("an abelian group", "CommGroup", points, mul=ring.add, lean=lean)


def _additive(group: Model) -> Model:
    points = {x: f"Additive.ofMul {_atom(text)}" for x, text in group.points.items()}
    lean = f"Additive {_atom(group.lean)}"
    return Model(group.description, "AddGroup", points, add=group.mul, lean=lean)


def _cyclic(n: int) -> Model:
    return replace(_multiplicative(residues(n)), description=f"the cyclic group of order {n}")


def _composed(f: Sequence[int], g: Sequence[int]) -> tuple[int, ...]:
    return tuple(f[each] for each in g)


def _swaps(images: Sequence[int]) -> Iterator[str]:
    """Transpositions, as Lean terms, whose product is the permutation."""
    for at in range(len(images)):
        if (image := images[at]) != at:
            yield f"Equiv.swap {at} {image}"
            images = [{at: image, image: at}.get(each, each) for each in images]


def _symmetric(n: int) -> Model:
    points = {p: " * ".join(_swaps(p)) or "1" for p in permutations(range(n))}
    description, lean = f"the permutations of {n} points", f"Equiv.Perm (Fin {n})"
    return Model(description, "Group", dict(points.items()), mul=_composed, lean=lean)


def _subgroup(whole: Model, description: str, lean: str, has: Callable[[Any], bool]) -> Model:
    points = {x: f"⟨{text}, by decide⟩" for x, text in whole.points.items() if has(x)}
    return Model(description, "Group", points, mul=whole.mul, lean=lean)


def _alternating(n: int) -> Model:
    return _subgroup(
        _symmetric(n),
        f"the even permutations of {n} points",
        f"alternatingGroup (Fin {n})",
        lambda p: sum(a > b for a, b in combinations(p, 2)) % 2 == 0,
    )


def _special_linear(n: int) -> Model:
    return _subgroup(
        _matrices(n, product(range(n), repeat=4)),
        f"the 2 × 2 matrices modulo {n} of determinant 1",
        f"Matrix.SpecialLinearGroup (Fin 2) (ZMod {n})",
        lambda m: (m[0] * m[3] - m[1] * m[2]) % n == 1,
    )


def _extension(description: str, lean: str, names: str, n: int, square: int) -> Model:
    """The rotations modulo n, with an element that inverts them and whose square is `square`."""

    def mul(x: tuple[int, int], y: tuple[int, int]) -> Hashable:
        return x[0] ^ y[0], (y[1] + (-x[1] if y[0] else x[1]) + square * x[0] * y[0]) % n

    head = lean.partition(" ")[0]
    points = {(k, i): f"{head}.{c} {i}" for k, c in enumerate(names.split()) for i in range(n)}
    return Model(description, "Group", dict(points.items()), mul=mul, lean=lean)


def _dihedral(n: int) -> Model:
    return _extension(f"the symmetries of a {n}-gon", f"DihedralGroup {n}", "r sr", n, 0)


def _quaternions(n: int) -> Model:
    description = f"the dicyclic group of order {4 * n}"
    return _extension(description, f"QuaternionGroup {n}", "a xa", 2 * n, n)


def _affine(p: int, base: int) -> Model:
    slopes = sorted({base**k % p for k in range(p)})
    return Model(
        f"the maps x ↦ {base}ᵏ x + b modulo {p}",
        "Group",
        _unnamed(product(slopes, range(p))),
        mul=lambda f, g: (f[0] * g[0] % p, (f[0] * g[1] + f[1]) % p),
    )


# Orders.


def _order(description: str, size: int, steps: str) -> Model:
    pairs = [(int(step[0]), int(step[1])) for step in steps.split()]
    return Model(description, "Preorder", _unnamed(range(size)), steps=pairs)


def _order_tables(size: int, steps: Iterable[tuple[int, int]]) -> dict[str, Cells]:
    """The preorder that the steps generate, with each of the lattice operations that it has."""
    points = range(size)
    pairs = {(a, a) for a in points} | set(steps)
    for b in points:
        pairs |= {(a, c) for a in points for c in points if (a, b) in pairs and (b, c) in pairs}
    tables: dict[str, Cells] = {"LE": tuple(tuple((a, b) in pairs for b in points) for a in points)}
    for join, start, order in (("Max", "Bot", pairs), ("Min", "Top", {p[::-1] for p in pairs})):
        joins = tuple(tuple(_least_above((a, b), points, order) for b in points) for a in points)
        if all(None not in row for row in joins):
            tables[join] = joins
        if (least := _least_above((), points, order)) is not None:
            tables[start] = least
    if {"Max", "Min"} <= tables.keys():
        ends = tables["Top"], tables["Bot"]
        spans = [[(tables["Max"][a][b], tables["Min"][a][b]) for b in points] for a in points]
        tables["Compl"] = tuple(row.index(ends) if ends in row else 0 for row in spans)
    return tables


def _least_above(given: Sequence[int], points: range, order: set[tuple[int, int]]) -> int | None:
    above = [b for b in points if all((a, b) in order for a in given)]
    return next((a for a in above if all((a, b) in order for b in above)), None)
