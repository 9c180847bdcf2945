"""Random closed values of a type, as text that both Lean and lemmascope read."""

from checker.lean.elaborate.proof_functions import OfProof
from checker.logic.names import HYGIENE_MARK
from checker.logic.types import Fin, Fun, Prod, TypeVar, signature, type_name

FINITE = "(Fin 3)"
LESSER, GREATER = "if x ≤ y then x else y", "if x ≤ y then y else x"

_CHARACTERS = ["a", "b", "a", " ", "1", "0", "_", "-", "F", "z", "é", "\\n", "→"]
_WORDS = ["", "a", "aa", "ab", "aab", "ababa", " a b ", "10", "-7", "1_0", "1__0", "_1", "Éa Z"]
_SIMPLE = {
    "Nat": "01230123457",
    "Int": ["0", "-1", "12", "-305"],
    FINITE: "012",
    "K": ["K.a", "K.b", "K.c"],
    "M": ["⟨0⟩", "⟨1⟩", "⟨2⟩"],
    "String.Pos.Raw": ["⟨0⟩", "⟨0⟩", "⟨1⟩", "⟨2⟩", "⟨3⟩"],
    "ENat": ["⊤", "0", "3"],
    "Unit": ["()"],
    "Bool": ["true", "false"],
    "Prop": ["0 < 1", "1 < 2", "2 < 1"],
    "Ordering": [".lt", ".eq", ".gt"],
    "SignType": [".neg", ".zero", ".pos"],
    "Char": [f"'{each}'" for each in _CHARACTERS],
}
_EMPTY_OR_ONE = {"Option": "none", "Part": "Part.none", "WithBot": "⊥", "WithTop": "⊤"}
_FROM_LIST = {"List": "", "Array": "#", "Multiset": "Multiset.ofList ", "Finset": "List.toFinset "}

# A random function is seldom transitive or associative. By the count of arguments, and the result:
_FAMILIAR = {
    (2, "Prop"): [
        *(f"x {each} y" for each in "≤<=≠≤<="),
        *(f"x / 2 {each} y / 2" for each in "≤<="),
        *("x + 1 = y", "x + 2 = y", "x = 0 ∨ x = y", "x = 0 ∧ y = 1"),
    ],
    (2, FINITE): ["x + y", "x * y", "x - y", GREATER, LESSER, "x", "y"],
    (1, FINITE): ["x", "x", "0", "2", "x / 2", "x + 1"],
}


class Undrawable(Exception):
    """A signature has a type that the generator knows no values of."""


class Values:
    def __init__(self, rng, element):
        self.rng, self.element = rng, element  # which stands for every type variable
        self.earlier = {}

    def kind(self, type_):
        return self.element if isinstance(type_, TypeVar) else type_name(type_)

    def written(self, type_):
        if isinstance(type_, Fun):
            return f"({self.written(type_.domain)} → {self.written(type_.codomain)})"
        if isinstance(type_, Prod):
            return f"({self.written(type_.left)} × {self.written(type_.right)})"
        if isinstance(type_, Fin):
            return FINITE
        if self.kind(type_) == "Subtype":
            return "{x : Nat // x < 9}"
        if self.kind(type_) == "Vector":
            return f"(Vector {self.element} 3)"
        words = [self.kind(type_), *map(self.written, getattr(type_, "args", ()))]
        return f"({' '.join(words)})" if words[1:] else words[0]

    def draw(self, type_):
        rng, kind = self.rng, self.kind(type_)
        if isinstance(getattr(type_, "definition", None), OfProof):
            return self.function_of_proof(type_)
        if isinstance(type_, Fun):
            return self.function(*signature(type_))
        if isinstance(type_, Prod):
            return f"({self.draw(type_.left)}, {self.draw(type_.right)})"
        if isinstance(type_, Fin) or kind == "Subtype":
            return f"⟨{rng.randrange(3)}, by decide⟩"
        if kind in _FROM_LIST:
            items = [self.draw(type_.args[0]) for _ in range(rng.choice([0, 1, 2, 2, 3, 4, 5]))]
            return f"{_FROM_LIST[kind]}[{', '.join(self.related(type_, items))}]"
        if kind in _EMPTY_OR_ONE:
            is_empty = rng.random() < 0.3
            return _EMPTY_OR_ONE[kind] if is_empty else f"{kind}.some ({self.draw(type_.args[0])})"
        if kind in ("Sum", "Except"):
            side = rng.randrange(2)
            return f".{type_.definition.constructors[side].name} ({self.draw(type_.args[side])})"
        if kind == "Set":
            members = rng.choice(["False", "x = 1", "x ≠ 0", "x ≠ 1", "x ≠ 1", "True"])
            return f"setOf fun (x : {self.written(type_.args[0])}) => {members}"
        if kind == "Language":
            return f"setOf fun (w : List {self.element}) => w.head? = some {rng.randrange(3)}"
        if kind == "Setoid":
            block = f"(x.val + {rng.randrange(3)}) / {rng.choice('123')}"
            return f"Setoid.ker fun (x : {FINITE}) => {block}"
        if kind == "NonemptyInterval":
            return f"⟨({rng.randrange(3)}, {rng.randrange(2, 5)}), by decide⟩"
        if kind == "Vector":
            return f"⟨#[{', '.join(self.draw(type_.args[0]) for _ in range(3))}], rfl⟩"
        if kind == "Subarray":
            items = ", ".join(self.draw(type_.args[0]) for _ in range(4))
            return f"Array.toSubarray #[{items}] {rng.randrange(3)} {rng.randrange(6)}"
        if kind == "String.Slice":
            return f'"{rng.choice(_WORDS)}".drop 1'
        if kind == "String":
            return '"' + "".join(self.related(type_, list(rng.choice(_WORDS)))) + '"'
        if kind not in _SIMPLE:
            raise Undrawable(kind)
        return rng.choice(_SIMPLE[kind])

    def related(self, type_, items):
        """Two lists drawn apart are seldom a prefix or a permutation of each other."""
        rng, other = self.rng, self.earlier.get(type_)
        if other is not None:
            shuffled, rotated = rng.sample(other, len(other)), other[1:] + other[:1]
            longer = [other + items[:1], items[:1] + other, items[:1] + shuffled + items[:1]]
            items = rng.choice([items, other, shuffled, rotated, other[:1], other[-2:], *longer])
        self.earlier[type_] = items
        return items

    def function(self, domains, result, proof_at=None):
        """It makes a number of its arguments, and its result from that number."""
        rng, names = self.rng, "xyzw"[: len(domains)]
        is_finite = all(self.kind(each) == FINITE for each in domains)
        familiar = _FAMILIAR.get((len(domains), self.kind(result))) if is_finite else None
        terms = [f"{rng.randrange(1, 5)} * {x} + " for x in map(self.number, names, domains)]
        body = self.made_from(f"(({''.join(terms)}{rng.randrange(5)}) % 5)", result)
        body = rng.choice(familiar) if familiar and rng.random() < 0.8 else body
        binders = names if proof_at is None else f"{names[:proof_at]}_{names[proof_at:]}"
        return f"fun {' '.join(binders)} => {body}"

    def function_of_proof(self, type_):
        """Its arguments before the proof are kept as one tuple in a subtype."""
        count = int(type_.definition.name.rpartition(HYGIENE_MARK)[2])
        subtype, result = type_.args
        domains = [subtype.args[0]][:count]
        while len(domains) < count:
            domains[-1:] = domains[-1].left, domains[-1].right
        later, result = signature(result)
        return self.function([*domains, *later], result, proof_at=count)

    def number(self, x, type_):
        kind = self.kind(type_)
        if kind == "Option":
            return f"Option.elim {x} 9 (fun v => {self.number('v', type_.args[0])})"
        forms = {"Nat": x, "Unit": "0", "K": f"K.rank {x}", "Char": f"Char.toNat {x}"}
        forms |= {"Fin": f"Fin.val {x}", FINITE: f"Fin.val {x}", "List": f"List.length {x}"}
        forms |= {"Bool": f"Bool.toNat {x}"}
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
        if kind in _EMPTY_OR_ONE:
            return f"if {n} < 2 then {_EMPTY_OR_ONE[kind]} else {kind}.some {parts[0]}"
        if kind in ("Sum", "Except"):
            left, right = (each.name for each in type_.definition.constructors)
            return f"if {n} < 2 then .{left} {parts[0]} else .{right} {parts[1]}"
        forms = {"Nat": n, "Prop": f"{n} < 3", "Bool": f"decide ({n} < 3)"}
        forms |= {"Char": f"Char.ofNat (97 + {n})"}
        forms |= {FINITE: f"if {n} < 2 then 0 else if {n} = 2 then 1 else 2"}
        forms |= {"K": f"if {n} < 2 then K.a else if {n} = 2 then K.b else K.c"}
        forms |= {"Ordering": f"if {n} = 0 then .lt else if {n} = 1 then .gt else .eq"}
        if kind not in forms:
            raise Undrawable(kind)
        return forms[kind]
