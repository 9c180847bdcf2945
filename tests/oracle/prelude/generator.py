"""Closed uses of the prelude's functions, drawn from their signatures, as Lean text."""

import random
import re

from checker.lean.elaborate import library
from checker.lean.project import prelude
from checker.logic.types import PROP, Fun, Named, TypeVar, signature, type_name
from tests.oracle.prelude.values import FINITE, GREATER, LESSER, Undrawable, Values

CASES = 12

# In `K`, `==` is neither symmetric nor reflexive, which shows on which side an argument goes.
_K = """
inductive K | a | b | c deriving DecidableEq, Repr
def K.rank : K → Nat | .a => 0 | .b => 1 | .c => 2
instance : BEq K := ⟨fun x y => decide ((2 * x.rank + y.rank * y.rank) % 4 < 2)⟩
"""
# Types of three values that keep some laws and break others, by `≤`, `<`, `min`, `max`, `==`.
_ORDERS = [
    ("x ≤ y", "x < y", LESSER, GREATER, "x = y"),
    ("x / 2 ≤ y / 2", "x / 2 < y / 2", LESSER, GREATER, "x / 2 = y / 2"),
    ("x = 0 ∨ x = y", "x = 0 ∧ y ≠ 0", "if x = y then x else 0", GREATER, "x = y ∧ x ≠ 0"),
    ("x < y", "x < y", "x", "y", "x ≤ y"),
    ("x = y ∨ x + 1 = y", "x + 1 = y", "x * y", "x + y", "x = y ∨ x = 1 ∨ y = 1"),
    ("y ≤ x", "x < y", GREATER, LESSER, "x ≠ y"),
    ("True", "False", "x", "x", "True"),
]
_ORDERED = """
structure L{0} where val : Fin 3 deriving DecidableEq
instance : LE L{0} := ⟨fun a b => (fun x y : Fin 3 => {1}) a.val b.val⟩
instance : LT L{0} := ⟨fun a b => (fun x y : Fin 3 => {2}) a.val b.val⟩
instance : Min L{0} := ⟨fun a b => ⟨(fun x y : Fin 3 => {3}) a.val b.val⟩⟩
instance : Max L{0} := ⟨fun a b => ⟨(fun x y : Fin 3 => {4}) a.val b.val⟩⟩
instance : BEq L{0} := ⟨fun a b => (fun x y : Fin 3 => decide ({5})) a.val b.val⟩
"""
_LAWLESS = "".join(_ORDERED.format(n, *each) for n, each in enumerate(_ORDERS))

# One whose operations are made from its `compare`, which is no order.
_MADE = """
structure M where val : Nat deriving DecidableEq, Repr
instance : Ord M := ⟨fun a b => compare ((a.val + 1) % 3) b.val⟩
instance : LT M := ltOfOrd
instance : LE M := leOfOrd
instance : Max M := maxOfLe
instance : Min M := minOfLe
"""
_NEEDS_FINITE = re.compile("OrderTop|Fintype")
_PROOF = "(by first | decide | exact ⟨7, by decide⟩)"

# A private function that gives an operation its meaning is used through that operation.
_OPERATIONS = {
    "le": "{} ≤ {}",
    "lt": "{} < {}",
    "add": "{} + {}",
    "sub": "{} - {}",
    "mul": "{} * {}",
    "pow": "{} ^ {}",
    "neg": "-{}",
    "smul": "{} • {}",
    "max": "max {} {}",
    "min": "min {} {}",
    "compl": "{}ᶜ",
    "Mem": "{1} ∈ {0}",
    "top": "⊤",
    "bot": "⊥",
    "zero": "0",
    "one": "1",
    "ofNat": "{}",
    "coe": "{}",
    "coeFn": "⇑{}",
    "getInternal": "{}[{}]'" + _PROOF,
    "get?Internal": "{}[{}]?",
}
# Others that have no name in Lean.
_BY_NOTATION = {
    "Multiset.singleton": "{{{}}}",
    "Multiset.SSubset": "{} ⊂ {}",
    "NonemptyInterval.fst": "{}.fst",
    "NonemptyInterval.snd": "{}.snd",
    "Subarray.foldl": "{2}.foldl {0} {1}",
    **{f"Subarray.{each}": f"{{}}.{each}" for each in ("toArray", "toList", "size")},
}
_BY_NOTATION |= {
    f"{maker}.operation": _OPERATIONS[maker.partition("Of")[0]]
    for maker in ("ltOfOrd", "leOfOrd", "maxOfLe", "minOfLe")
}
_METHODS = {
    "instBEq": ("{} == {}", 2),
    "instOrd": ("compare {} {}", 2),
    "instToString": ("toString {}", 1),
    "instInhabited": ("default", 0),
}


def definitions(text):
    """Of the types that the text uses."""
    return _K + _LAWLESS * (" L0" in text) + _MADE * (": M)" in text)


def is_named(name):
    """Whether a statement can use it directly, by its name or by notation."""
    member = name.rpartition(".")[2]
    is_operation = member in _METHODS or member.removesuffix("Op") in _OPERATIONS
    return is_operation or name in _BY_NOTATION or prelude.visibility(name) != "private"


def uses(name):
    """The same on every run. A proof is by `decide`, so Lean rejects a use that lacks one."""
    constant, rng = library.find(name), random.Random(name)
    try:
        return [_use(constant, Values(rng, each)) for each in _elements(constant)]
    except Undrawable:
        return []


def _elements(constant):
    """For each use, the type that stands for every type variable."""
    if constant.name.endswith(".operation"):
        return ["M"] * CASES
    values = [each for each in constant.parameters if each.var and not each.instance]
    types = [each.type for each in values if not isinstance(each.var, TypeVar)]
    if constant.result == PROP and not types:  # the laws of a type's own operations
        return [f"L{n}" for n in range(len(_ORDERS))]
    # A property of functions or sets speaks of every value of their type.
    is_global = constant.result == PROP and all(isinstance(t, Fun | TypeVar) for t in types)
    if is_global or {"Set", "Setoid"} & set(map(type_name, [*types, constant.result])):
        return [FINITE] * 2 * CASES
    classes = [type_name(each.type) for each in constant.parameters if each.instance and each.var]
    if any(_NEEDS_FINITE.search(str(each.prop)) for each in constant.parameters):
        return [FINITE] * CASES
    return ["Nat", "K" if "BEq" in classes else "Nat"] * (CASES // 2)


def _use(constant, values):
    member, result = constant.name.rpartition(".")[2], constant.result
    if member in _METHODS:
        (form, count), [subject] = _METHODS[member], result.args
        term = form.format(*(_typed(values, subject) for _ in range(count)))
        return (
            term if count else _observed(values, f"({term} : {values.written(subject)})", subject)
        )
    form = _BY_NOTATION.get(constant.name)
    if not form and prelude.visibility(constant.name) != "private":
        return _observed(values, _applied(constant, values), result)
    operands = [
        _typed(values, each.type) for each in constant.parameters if each.explicit and each.var
    ]
    if member.startswith("ofNat"):
        operands = [values.rng.randrange(5)]
    term = (form or _OPERATIONS[member.removesuffix("Op")]).format(*operands)
    return _observed(values, f"({term} : {values.written(result)})", result)


def _typed(values, type_):
    return f"({values.draw(type_)} : {values.written(type_)})"


def _applied(constant, values):
    words, element = [constant.name], values.element
    for each in constant.parameters:
        if isinstance(each.var, TypeVar):
            words.append(element if each.explicit else f"({each.name} := {element})")
        elif each.explicit and each.optional and values.rng.random() < 0.3:
            break
        elif not each.var:
            words += [_PROOF] * each.explicit
        elif not each.instance:
            value = _argument(values, each, constant)
            words.append(f"({value})" if each.explicit else f"({each.name} := {value})")
    return " ".join(words)


def _argument(values, parameter, constant):
    """One that is likely to meet what the function asks of it."""
    domains, result = signature(parameter.type)
    asked = [each for each in constant.parameters if each.prop and parameter.var in each.prop.free]
    has_laws = any(each.instance and "Decidable" not in str(each.prop) for each in asked)
    members = [each for items in values.earlier.values() for each in items]
    if any(
        type_name(t.type) == "Vector" and parameter.var in t.type.free for t in constant.parameters
    ):
        return "3"
    if asked and members and isinstance(parameter.type, TypeVar):
        return values.rng.choice(members)
    if has_laws and len(domains) == 2:
        bodies = ["x ≤ y", "y ≤ x"] if result == PROP else ["x + y", "x * y", GREATER]
        return f"fun x y => {values.rng.choice(bodies)}"
    if result == PROP and len(domains) == 1 and not parameter.explicit:  # which proofs must show
        return f"fun x => {values.rng.choice(['x < 9', 'x < 9', '0 < x', '2 < x'])}"
    return values.draw(parameter.type)


def _observed(values, term, type_):
    """Something that Lean can print, and that tells much of the term."""
    kind, args = type_name(type_), type_.args if isinstance(type_, Named) else ()
    if isinstance(type_, Fun):
        return _observed(values, f"({term}) ({values.draw(type_.domain)})", type_.codomain)
    if kind == "Prop":
        return f"decide ({term})"
    if kind in ("Set", "Part", "Language"):
        points = [f"[{a}, {b}]" for a, b in ("01", "12", "20")] if kind == "Language" else "01234"
        return f"[{', '.join(f'decide ({each} ∈ {term})' for each in points)}]"
    if kind == "Ord":
        return f"({term}).compare {_typed(values, args[0])} {_typed(values, args[0])}"
    if kind == "Setoid":
        return f"[{', '.join(f'decide (({term}).r {a} {b})' for a, b in ('01', '12', '20'))}]"
    if args and type_name(args[0]) in ("Fin", "Subtype"):
        kind, term = ("Multiset", f"({term}).val") if kind == "Finset" else (kind, term)
        return f"{kind}.map (fun x => x.val) ({term})"
    fields = {"String.Slice": "copy", "NonemptyInterval": "toProd", "String.Pos.Raw": "byteIdx"}
    fields |= dict.fromkeys(("Vector", "Subarray"), "toArray")
    return f"({term}).{fields[kind]}" if kind in fields else term
