"""Closed uses of the prelude's functions, drawn from their signatures, as Lean text."""

import random

from checker.lean.elaborate import library
from checker.logic.types import Fin, Fun, Named, Prod, TypeVar, signature, type_name

CASES = 12

# In `K`, `==` is neither symmetric nor reflexive, which shows on which side an argument goes.
DEFINITIONS = """
inductive K | a | b | c deriving DecidableEq, Repr
def K.rank : K → Nat | .a => 0 | .b => 1 | .c => 2
instance : BEq K := ⟨fun x y => decide ((2 * x.rank + y.rank * y.rank) % 4 < 2)⟩
"""
_CHARACTERS = ["a", "b", "a", " ", "1", "0", "_", "-", "F", "z", "é", "\\n", "→"]
_WORDS = ["", "a", "aa", "ab", "aab", "ababa", " a b ", "10", "-7", "1_0", "1__0", "_1", "Éa Z"]


class Undrawable(Exception):
    """A signature has a type that the generator knows no values of."""


def uses(name):
    """The same on every run. A proof is `by decide`, so Lean rejects a use that lacks one."""
    constant, rng = library.find(name), random.Random(name)
    dictionaries = (each.type for each in constant.parameters if each.var and each.instance)
    has_beq = "BEq" in map(type_name, dictionaries)
    try:
        return [_Draw(rng, "K" if has_beq and n % 2 else "Nat").use(constant) for n in range(CASES)]
    except Undrawable:
        return []


class _Draw:
    def __init__(self, rng, element):
        self.rng, self.element = rng, element  # which stands for every type variable
        self.earlier = {}

    def use(self, constant):
        words = [constant.name]
        for each in constant.parameters:
            if isinstance(each.var, TypeVar):
                words.append(self.element if each.explicit else f"({each.name} := {self.element})")
            elif each.explicit and each.optional and self.rng.random() < 0.3:
                break
            elif each.explicit:
                words.append(f"({self.value(each.type)})" if each.var else "(by decide)")
            elif each.var and not each.instance:
                words.append(f"({each.name} := {self.value(each.type)})")
        term, result = " ".join(words), constant.result
        if type_name(result) == "Prop":
            return f"decide ({term})"
        if type_name(result) == "String.Slice":
            return f"({term}).copy"
        inner = result.args[0] if isinstance(result, Named) and result.args else result
        has_proofs = type_name(inner) in ("Fin", "Subtype")
        return f"{type_name(result)}.map (fun x => x.val) ({term})" if has_proofs else term

    def kind(self, type_):
        return self.element if isinstance(type_, TypeVar) else type_name(type_)

    def value(self, type_):
        rng, kind = self.rng, self.kind(type_)
        if isinstance(type_, Fun):
            return self.function(*signature(type_))
        if isinstance(type_, Prod):
            return f"({self.value(type_.left)}, {self.value(type_.right)})"
        if isinstance(type_, Fin):
            return f"⟨{rng.randrange(3)}, by decide⟩"
        if kind in ("List", "Array", "Multiset", "Finset"):
            items = [self.value(type_.args[0]) for _ in range(rng.choice([0, 1, 2, 2, 3, 4, 5]))]
            items = self.related(type_, items)
            before = {"Array": "#", "Multiset": "Multiset.ofList ", "Finset": "List.toFinset "}
            return f"{before.get(kind, '')}[{', '.join(items)}]"
        if kind == "Option":
            return "none" if rng.random() < 0.3 else f"some ({self.value(type_.args[0])})"
        if kind in ("Sum", "Except"):
            side = rng.randrange(2)
            return f".{type_.definition.constructors[side].name} ({self.value(type_.args[side])})"
        if kind == "String.Slice":
            return f'"{rng.choice(_WORDS)}".drop 1'
        if kind == "String":
            return '"' + "".join(self.related(type_, list(rng.choice(_WORDS)))) + '"'
        simple = {
            "Nat": "01230123457",
            "Int": ["0", "-1", "12", "-305"],
            "K": ["K.a", "K.b", "K.c"],
            "Bool": ["true", "false"],
            "Ordering": [".lt", ".eq", ".gt"],
            "Char": [f"'{each}'" for each in _CHARACTERS],
        }
        if kind not in simple:
            raise Undrawable(kind)
        return rng.choice(simple[kind])

    def related(self, type_, items):
        """Two lists drawn apart are seldom a prefix or a permutation of each other."""
        rng, other = self.rng, self.earlier.get(type_)
        if other is not None:
            shuffled, rotated = rng.sample(other, len(other)), other[1:] + other[:1]
            longer = [other + items[:1], items[:1] + other, items[:1] + shuffled + items[:1]]
            items = rng.choice([items, other, shuffled, rotated, other[:1], other[-2:], *longer])
        self.earlier[type_] = items
        return items

    def function(self, domains, result):
        """It makes a number of its arguments, and its result from that number."""
        names = [f"x{n}" for n in range(len(domains))]
        terms = [f"{self.rng.randrange(1, 5)} * {x}" for x in map(self.number, names, domains)]
        number = f"(({' + '.join(terms)} + {self.rng.randrange(5)}) % 5)"
        return f"fun {' '.join(names)} => {self.made_from(number, result)}"

    def number(self, x, type_):
        kind = self.kind(type_)
        if kind == "Option":
            return f"Option.elim {x} 9 (fun y => {self.number('y', type_.args[0])})"
        forms = {"Nat": x, "Unit": "0", "K": f"K.rank {x}", "Char": f"Char.toNat {x}"}
        forms |= {"Fin": f"Fin.val {x}", "List": f"List.length {x}"}
        if kind not in forms:
            raise Undrawable(kind)
        return forms[kind]

    def made_from(self, n, type_):
        kind, args = self.kind(type_), getattr(type_, "args", ())
        parts = [f"({self.made_from(n, each)})" for each in args]
        if kind in ("List", "Array", "Multiset"):
            items = f"[{parts[0]}, {self.made_from(f'({n} + 1)', args[0])}].take ({n} % 3)"
            wrap = {"Array": "List.toArray", "Multiset": "Multiset.ofList"}.get(kind, "")
            return f"{wrap} ({items})"
        if kind == "Option":
            return f"if {n} < 2 then none else some {parts[0]}"
        if kind in ("Sum", "Except"):
            left, right = (each.name for each in type_.definition.constructors)
            return f"if {n} < 2 then .{left} {parts[0]} else .{right} {parts[1]}"
        forms = {"Nat": n, "Prop": f"{n} < 3", "Bool": f"decide ({n} < 3)"}
        forms |= {"Char": f"Char.ofNat (97 + {n})"}
        forms |= {"Ordering": f"if {n} = 0 then .lt else if {n} = 1 then .gt else .eq"}
        if kind not in forms:
            raise Undrawable(kind)
        return forms[kind]
