"""Which class an instance is of, told from its tokens, and what a class of Lean's provides.

An instance of the project's own class matters only to that class and its parents. One of Lean's or
Mathlib's may change what an operator means, and we must know which operators to suspect.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING

from checker.lean.project.outline import Entry, names_in
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import Token, words
from checker.library.mathlib.algebra import CLASSES, lineage
from checker.logic.names import short_name

if TYPE_CHECKING:
    from checker.lean.project.environment import Environment

Class = Entry | str  # the project's, or the name of another
ANY = ""  # a class that cannot be told

COERCIONS = ("Coe", "CoeOut", "CoeTC", "CoeHead", "CoeTail")
TO_FUNCTIONS = ("CoeFun", "FunLike", "DFunLike")

# Each operation, by its usual class, with every class that gives it and nothing else.
_GIVEN_BY = {
    **{name: (name, f"H{name}") for name in ("Add", "Sub", "Mul", "Div", "Mod", "SMul")},
    **{name: (name,) for name in words("Neg Inv LE LT Dvd Max Min Top Bot SDiff")},
    **{name: (name,) for name in words("BEq Inhabited Ord ToString")},
    **{name: (name,) for name in words("Membership Union Inter Insert Singleton EmptyCollection")},
    "Append": ("Append", "HAppend"),
    "GetElem": ("GetElem", "GetElem?"),
    "ForIn": ("ForIn", "ForIn'"),
    "Subset": ("HasSubset",),
    "SSubset": ("HasSSubset",),
    "Compl": ("Compl", "HasCompl"),
    "Pow": ("Pow", "HPow", "NatPow", "HomogeneousPow"),
    "OfNat": ("OfNat", "Zero", "One", "OfScientific"),
    "Coe": (*COERCIONS, "CoeDep", "CoeHTCT", "CoeT", "CoeOTC", "CoeHTC", "CoeSort"),
    "CoeFun": TO_FUNCTIONS,
    "MeasurableSpace": ("MeasurableSpace", "MeasureSpace"),
}
_OPERATION_OF = {class_: name for name, classes in _GIVEN_BY.items() for class_ in classes}
# Mathlib derives `•` from `*` and from `+`, and so on.
_IMPLIED = {"Mul": {"SMul"}, "NatCast": {"Coe", "OfNat"}, "Unique": {"Inhabited"}}
_IMPLIED |= {name: {"Coe"} for name in ("IntCast", "RatCast", "NNRatCast")}
_IMPLIED |= {name: {"Top", "Bot"} for name in ("OrderTop", "OrderBot", "BoundedOrder")}
_IMPLIED |= {name: {name} for name in ("PosPart", "NegPart")}
_IMPLIED |= {"LE": {"Subset"}, "LT": {"SSubset"}}  # on sets, Mathlib writes one for the other
_IMPLIED |= {"SupSet": {"SupSet"}, "InfSet": {"SupSet"}, "SetLike": {"Membership", "Coe"}}
# Operations that a class of the library gives, though no class of that operation is its parent.
_DERIVED = {"Monoid": {"Pow"}, "AddMonoid": {"SMul"}, "Semigroup": {"Dvd"}, "LinearOrder": {"Ord"}}
_DERIVED |= {"ConditionallyCompleteLattice": {"SupSet"}, "BooleanAlgebra": {"SDiff"}}
_DERIVED |= {each: {"Compl", "SDiff"} for each in ("CompleteLinearOrder", "CompleteDistribLattice")}
_NOT_LISTED = ("TopologicalSpace", "FloorRing", "FloorSemiring")
_ARITHMETIC = words("Add Sub Mul Div Mod Neg Inv Pow SMul OfNat Coe Dvd")
_ORDER = words("LE LT Max Min Top Bot Compl SDiff Subset SSubset SupSet")
_FAMILIES = (
    (re.compile(r"Order|order|Lattice|lattice|(?:Boolean|Heyting)Algebra"), _ORDER),
    (re.compile(r"Monoid|Group|group|Ring|ring|Field|field|Magma|Module|Action"), _ARITHMETIC),
)
# "another" stands for every operation that has no name here, such as a norm or a topology.
EVERY_OPERATION = frozenset({*_GIVEN_BY, "SupSet", "another"})

# Classes of which any two instances agree, or whose operations no statement that we read can use.
_WITHOUT_MEANING = regex(
    r"Decidable\w*|Fintype|FinEnum|Finite|Infinite|Countable|Encodable|Nonempty|Subsingleton"
    r"|Nontrivial|NeZero|Fact|Repr|Hashable|Trans|Setoid|Is[A-Z]\w*|\w*(?:Lawful\w*|(?:Refl|Equiv)BEq)"
    r"|\w*(?:Singleton|Hom|Equiv|Map|Distrib|variant|LEOne|Comm|Mem)Class|Sub\w+Class"
    r"|SFinite|SigmaFinite|DiscreteMeasurableSpace|WellFounded\w*"
    r"|StandardBorelSpace|Monad\w*|Functor|Applicative|Alternative|Refl|Symm|Antisymm|Asymm|Irrefl"
    r"|Total|Trichotomous|\w*Commutative|Associative|IdempotentOp|Category|Structure"
    r"|LocallyFiniteOrder\w*|(?:Succ|Pred|NoMax|NoMin)Order|DenselyOrdered|NumberField|Char(?:Zero|P)"
    r"|(?:Compact|Connected|Preconnected|Complete|Proper|T[0-5])Space|Uncountable"
)
_INSTANCE_WITHOUT_MEANING = regex(r"Classical|[dD]ecidable|Fintype|[mM]onad")


def gives_meaning(class_: Class, name: str) -> bool:
    """Whether the choice of this instance can change what a statement means. That of `Add` can, and
    that of `Decidable` cannot. If the class is not known, the instance's `name` decides."""
    if class_ == ANY:
        return not _INSTANCE_WITHOUT_MEANING.search(name)
    return isinstance(class_, Entry) or not _WITHOUT_MEANING.fullmatch(short_name(class_))


def operation_of(class_: Class) -> str:
    """The operation of a class that has just one, as "Add" for `HAdd`. Otherwise ""."""
    return _OPERATION_OF.get(class_, "") if isinstance(class_, str) else ""


def is_output(class_: Class, position: int) -> bool:
    """Whether Lean finds the instance without looking at this argument."""
    if class_ in TO_FUNCTIONS:
        return position > 0
    if operation_of(class_) == "GetElem":
        return position > 1
    if class_ in ("Membership", "Insert", "Singleton"):
        return position == 0
    return position == 2 and class_ == f"H{operation_of(class_)}"


@cache
def provides(class_: Class) -> frozenset[str]:
    """The operations that Lean may get from an instance of the class. An unknown class may give
    any.

    A class of the project's gives none, as each of its parents is listed as an instance of its own.
    """
    if isinstance(class_, Entry):
        return frozenset()
    if class_ in _OPERATION_OF or class_ in _IMPLIED:
        return frozenset({operation_of(class_), *_IMPLIED.get(class_, ())}) - {""}
    if class_ in CLASSES and class_ not in _NOT_LISTED:
        return _of_algebra(class_)
    families = [operations for pattern, operations in _FAMILIES if pattern.search(class_)]
    is_plain = families and not re.search("Norm|Topolog|Measur", class_)
    return frozenset().union(*families) if is_plain else EVERY_OPERATION


def _of_algebra(class_: str) -> frozenset[str]:
    classes = lineage(class_)
    found = {operation_of(each) for each in classes} - {""}
    found = found.union(*(_IMPLIED.get(each, ()) for each in classes))
    return frozenset(found.union(*(given for each, given in _DERIVED.items() if each in classes)))


def given_by_field(name: str) -> frozenset[str]:
    """The operations to which a field of that name may give a meaning."""
    if re.fullmatch(r"to[A-Z]\w*|h[A-Z]\w*|\w+Cast|coe|mem|MeasurableSet'", name):
        return EVERY_OPERATION
    if re.fullmatch(r"le|lt|sup|inf|max|min|sSup|sInf", name):
        return frozenset({"LE", "LT", "Max", "Min", "Subset", "SSubset"})
    if re.fullmatch(r"add|sub|mul|div|neg|inv|zero|one|ofNat|\w?(?:smul|pow)", name):
        return _ARITHMETIC
    named = (each for each in _GIVEN_BY if each.lower() == name.lower())
    return frozenset({"Inhabited"} if name == "default" else named)


def derived_classes(entry: Entry) -> list[str]:
    """The classes in a declaration's `deriving` clause."""
    _, found, listed = entry.text.rpartition("deriving")
    return names_in(listed) if found else []


def class_of(environment: Environment) -> Class:
    """The class at the head of the declaration's type."""
    tokens = before_proof(environment.tokens(), environment.module.code.text)
    return _head(
        environment, list(dropwhile(lambda token: token.text != ":", _outermost(tokens)))[1:]
    )


def parent_classes(environment: Environment) -> Iterator[tuple[str, Class]]:
    """For each parent of a class, the field that holds it and the parent."""
    tokens = takewhile(
        lambda token: token.text not in ("where", ":="), _outermost(environment.tokens())
    )
    parent: list[Token] = []
    listed = list(dropwhile(lambda token: token.text != "extends", tokens))[1:]
    for token in (*listed, None):
        if token and token.text != ",":
            parent.append(token)
        elif parent:
            is_named = parent[0].text.startswith("to") and parent[1:2] and parent[1].text == ":"
            name = parent[0].text if is_named else f"to{short_name(parent[0].text)}"
            yield name, _head(environment, parent[2:] if is_named else parent)
            parent = []


def resolved_class(environment: Environment, name: str) -> Class:
    """The class that a name refers to, looking through an `abbrev`."""
    found, fields = environment.resolve(name)
    entries = [each.entry for each in found if each.entry and each.entry.is_definition]
    if fields or not entries:  # with fields it is dot notation, as in `graph.IsTree`
        return name.removeprefix("_root_.")
    if sum(each.keyword.startswith("class") for each in entries) > 1:
        return ANY
    entry = min(entries, key=lambda each: not each.keyword.startswith("class"))
    if entry.keyword not in ("def", "abbrev") or entry.attribute("class"):
        return entry
    inner = environment.shared.at(entry)
    value = list(dropwhile(lambda token: token.text != ":=", _outermost(inner.tokens())))
    return _head(inner, value[1:])


def _head(environment: Environment, type_: list[Token]) -> Class:
    """The class at the head of a type, after any `∀` and `→`."""
    start = 0
    for index, token in enumerate(type_):
        if token.text in ("→", "->") or (token.text == "," and type_[start].text in ("∀", "Π")):
            start = index + 1
    rest = [token for token in type_[start:] if token.text != "@"]
    if not rest:
        return ANY
    if rest[0].kind == "name":
        return resolved_class(environment, rest[0].text)
    is_method = rest[0].text == "(" and rest[2:3] and rest[1].text == "."
    return f"_.{rest[2].text}" if is_method else ANY


def _outermost(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens outside all brackets. A bracketed group shows as its opener."""
    depth = 0
    for token in tokens:
        if not depth:
            yield token
        depth += token.nesting
