"""The syntax tree of a term. `at` is an offset into the file's code."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, Literal

from checker.lean.errors import Unreadable
from checker.logic.frozen import frozen

Bracket = Literal["(", "{", "⦃", "["]
_RELATIONS = frozenset("= ≠ < ≤ > ≥ ∧ ∨ ¬ ↔ ∈ ∉ ⊆ ⊂ ∣".split())  # noqa: SIM905


@dataclass(slots=True)
class Syntax:
    at: int


@frozen
class Origin:
    """One expansion of a notation, for hygiene. Each name that the expansion binds gets `mark` as a
    suffix, so that it cannot capture a name in the operands."""

    notation: object
    mark: str


def marked(name: str, origin: Origin | None) -> str:
    return name + origin.mark if origin else name


@dataclass(slots=True)
class Name(Syntax):
    """An identifier, dots and all. One that a notation wrote is resolved at that `origin`."""

    text: str
    origin: Origin | None = None


@dataclass(slots=True)
class Constant(Syntax):
    """A library constant by its full name: what Mathlib's notation expands to."""

    name: str


@dataclass(slots=True)
class Explicit(Syntax):
    """`@f`."""

    function: Syntax


@dataclass(slots=True)
class DotName(Syntax):
    """`.name`, looked up under the expected type."""

    name: str


@dataclass(slots=True)
class Field(Syntax):
    owner: Syntax
    name: str


@dataclass(slots=True)
class Number(Syntax):
    value: Fraction
    decimal: bool = False


@dataclass(slots=True)
class Text(Syntax):
    """A literal of `String`, or of `Char`."""

    value: str
    is_char: bool = False


@dataclass(slots=True)
class Hole(Syntax):
    pass


@dataclass(slots=True)
class Sort(Syntax):
    """`Type`, `Type*`, `Type u` or `Sort u`."""


@dataclass(slots=True)
class Skipped(Syntax):
    """Text that was not parsed. It may stand where a proof belongs, and elsewhere raises `error`.
    `names` are those that it mentions."""

    error: Unreadable
    names: tuple[str, ...] = ()
    term: Syntax | None = None  # the `t` of `by exact t`


@dataclass(slots=True)
class Apply(Syntax):
    function: Syntax
    arguments: tuple[Syntax, ...]
    named: tuple[tuple[str, Syntax], ...] = ()


@dataclass(slots=True)
class Operator(Syntax):
    """A prefix, postfix, infix or bracketing operator whose meaning depends on types."""

    symbol: str
    operands: tuple[Syntax, ...]


@dataclass(slots=True)
class Choice(Syntax):
    """An overloaded notation. The last `own` meanings are the project's."""

    meanings: tuple[Syntax, ...]
    symbol: str
    own: int


@dataclass(slots=True)
class Parentheses(Syntax):
    inner: Syntax


@dataclass(slots=True)
class Ascription(Syntax):
    inner: Syntax
    type: Syntax | None
    is_kept: bool = False  # `show T from e` has the type T, where `(e : T)` has that of `e`


@dataclass(slots=True)
class Sequence(Syntax):
    """Items between brackets, named by the opener: `(`, `⟨`, `{`, `[`, `#[` or `![`."""

    opener: str
    items: tuple[Syntax, ...]


@dataclass(slots=True)
class Binder(Syntax):
    """One bound name or pattern. `relation` is the `∈ s` of `∀ x ∈ s`."""

    name: str
    type: Syntax | None = None
    bracket: Bracket = "("
    relation: tuple[str, Syntax] | None = None
    pattern: Syntax | None = None
    default: Syntax | None = None


@dataclass(slots=True)
class Binding(Syntax):
    """`symbol binder, body`. `extra` is the filter of a sum or the measure of an integral."""

    symbol: str
    binder: Binder
    body: Syntax
    extra: Syntax | None = None


@dataclass(slots=True)
class If(Syntax):
    condition: Syntax
    then: Syntax
    otherwise: Syntax
    proof_name: str | None = None


@dataclass(slots=True)
class Let(Syntax):
    binder: Binder
    value: Syntax
    body: Syntax


@dataclass(slots=True)
class Opening(Syntax):
    """`open text in body`."""

    text: str
    body: Syntax


@dataclass(slots=True)
class Alternative:
    patterns: tuple[Syntax, ...]
    body: Syntax


@dataclass(slots=True)
class Match(Syntax):
    """With no subjects, a function of as many arguments as each alternative has patterns."""

    subjects: tuple[Syntax, ...]
    alternatives: tuple[Alternative, ...]
    is_equations: bool = False  # unlike `fun`, they have patterns for implicit arguments too
    # What it is to Lean: a term, a statement of a `do` block, or nothing, if our translation of
    # `do` made it. That decides whether its end gives numerals their default type.
    role: Literal["term", "statement", "internal"] = "term"


@dataclass(slots=True)
class LocalFunction(Syntax):
    name: str
    binders: tuple[Binder, ...]
    type: Syntax | None
    value: Syntax


@dataclass(slots=True)
class LocalFunctions(Syntax):
    """`let rec`, `where`, or a `let` whose function has an implicit or a proof parameter."""

    functions: tuple[LocalFunction, ...]
    body: Syntax
    is_recursive: bool = True


@dataclass(slots=True)
class NamedPattern(Syntax):
    """`name@pattern`."""

    name: Name
    pattern: Syntax


@dataclass(slots=True)
class Rest(Syntax):
    """`..`, which stands for a hole at each argument or field that is left out."""


@dataclass(slots=True)
class Embedded(Syntax):
    """A node that the elaborator makes, to put an elaborated term back into syntax. `elaborate`
    takes the expected type, and `written` is the syntax that the node replaces."""

    elaborate: Callable[[Any], Any]
    written: tuple[Syntax, ...] = ()


@dataclass(slots=True)
class Record(Syntax):
    """`{ source with field := value }`, or the fields after `where`."""

    fields: tuple[tuple[str, Syntax], ...]
    source: Syntax | None = None
    others: tuple[Syntax, ...] = ()  # the sources after the first


def bare(syntax: Syntax) -> Syntax:
    """The term without the parentheses around it."""
    while isinstance(syntax, Parentheses):
        syntax = syntax.inner
    return syntax


def is_proposition(syntax: Syntax) -> bool:
    """Whether the outermost notation shows the term to be a proposition, as `=` or `∃` does."""
    match bare(syntax):
        case Binding(_, "∀", _, body) | Operator(_, "→", (_, body)):
            return is_proposition(body)
        case Binding(_, symbol):
            return symbol in ("∃", "∃!")
        case Operator(_, symbol):
            return symbol in _RELATIONS
    return False


def call(at: int, name: str, *arguments: Syntax) -> Syntax:
    return Apply(at, Constant(at, name), arguments)


def embedded(at: int, meaning: object) -> Syntax:
    return Embedded(at, lambda _: meaning)


def number(at: int, value: int) -> Syntax:
    return Number(at, Fraction(value))


def bind(symbol: str, binders: tuple[Binder, ...], body: Syntax) -> Syntax:
    for binder in reversed(binders):
        body = Binding(binder.at, symbol, binder, body)
    return body


def with_proofs(names: Iterable[str], body: Syntax) -> Syntax:
    """The body, with each name bound to a proof. What it proves is not recorded."""
    for name in names:
        body = Let(body.at, Binder(body.at, name, Constant(body.at, "True")), Hole(body.at), body)
    return body


def children(part: object) -> Iterator[Syntax]:
    if isinstance(part, Syntax | Alternative):
        part = tuple(getattr(part, field.name) for field in fields(part))
    for item in part if isinstance(part, tuple) else ():
        yield from (item,) if isinstance(item, Syntax) else children(item)


def free_names(syntax: Syntax, in_skipped: bool = True) -> set[str]:
    """The first part of each identifier that no binder inside the term captures."""

    def of(*parts: Syntax | None) -> set[str]:
        return set().union(*(free_names(part, in_skipped) for part in parts if part))

    match syntax:
        case Name():
            return {syntax.text.partition(".")[0]}
        case Skipped():
            return {name.partition(".")[0] for name in syntax.names if in_skipped}
        case Choice():  # the operands are the same in each meaning
            return of(syntax.meanings[-1])
        case Match():
            rows = (of(row.body) - of(*row.patterns) for row in syntax.alternatives)
            return of(*syntax.subjects).union(*rows)
        case LocalFunction():
            return of(bind("fun", syntax.binders, Ascription(syntax.at, syntax.value, syntax.type)))
        case LocalFunctions():
            names = of(*syntax.functions, syntax.body) - {each.name for each in syntax.functions}
            return names if syntax.is_recursive else names | of(*syntax.functions)
        case Binding(binder=binder) | Let(binder=binder):
            outer = syntax.value if isinstance(syntax, Let) else None
            inner = of(syntax.body, syntax.extra if isinstance(syntax, Binding) else None)
            stated = of(binder.type, binder.default, binder.relation and binder.relation[1], outer)
            return inner - {binder.name} - of(binder.pattern) | stated
    return of(*children(syntax))


def descendants(syntax: Syntax) -> Iterator[Syntax]:
    """The term and every term within it."""
    stack = [syntax]
    while stack:
        yield (current := stack.pop())
        stack += current.meanings[-1:] if isinstance(current, Choice) else children(current)
