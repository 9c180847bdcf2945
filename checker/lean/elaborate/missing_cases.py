"""Finding a `match` that leaves out a case. Lean rejects one, but a file may never have been
compiled.

The solvers assume that some pattern fits, so `| 1 => 1` alone would be proved to be always 1. Lean
lets a case be left out only if it is contradictory, which takes a proof or an empty type. A match
is refused when it is certain that neither excuses the case.

A simple hypothesis counts as further patterns: `0 < n` rules out just `0`, and `l ≠ []` just `[]`.
"""

from collections.abc import Iterable, Sequence

from checker.lean.elaborate.patterns import as_tuple
from checker.lean.elaborate.values import Local, Value
from checker.logic.binding import fresh, substitute
from checker.logic.coverage import covers
from checker.logic.data import construct
from checker.logic.definitions import Inductive
from checker.logic.offsets import plus
from checker.logic.terms import Call, Construct, Lit, Op, Prim, Str, Term, Var
from checker.logic.types import NAT, Fin, Fun, Named, Number, Prod, Proposition, Type, TypeVar

_MOST_TYPES = 200  # a type that is nested in itself at other arguments leads to endlessly many
_ATOMS = ("Bool", "Char", "String")
_LARGEST_BOUND = 32  # `k ≤ n` takes k patterns


def misses_a_case(
    subjects: Sequence[Term],
    proofs: Sequence[Local | None],
    patterns: Sequence[Term],
    variables: frozenset[Term],
    around: Iterable[Local],
) -> bool:
    """False in any doubt. Each pattern is a tuple with a part for each subject.

    `proofs` are the subjects that are proofs, with None for one that is not a plain hypothesis.
    `around` are the locals in scope.
    """
    if covers(patterns, variables) or not _has_no_proofs(patterns[0].type):
        return False
    matched = {each for each in subjects if isinstance(each, Var)}
    rows = list(patterns)
    for local in (*proofs, *(each for each in around if _depends(each, matched))):
        subject, excluded = (
            _excluded(local.proves.build()) if local and local.proves else (None, [])
        )
        if subject not in matched or subjects.count(subject) > 1:
            return False
        for pattern in excluded:
            parts = [pattern if each == subject else fresh("_", each.type) for each in subjects]
            rows.append(row := as_tuple(parts))
            variables |= {var for var in row.free if isinstance(var, Var) and var.name == "_"}
    return all(_is_spelt_out(row, variables) for row in rows) and not covers(rows, variables)


def _excluded(prop: Term) -> tuple[Term | None, list[Term]]:
    """The term that a hypothesis is about, and patterns for exactly the values that it rules out.
    The term is None if the hypothesis is of no such form."""
    match prop:
        case Prim(Op.NOT, (Prim(Op.EQ, (subject, value)),)) if not any(
            isinstance(each, Var) for each in value.free
        ):
            return subject, [value]
        case Prim(Op.LT, (Lit(0), Call(length, (_, Term() as items)))):
            if length.name == "List.length":
                return items, [construct(items.type, "nil")]
        case Prim(Op.LT | Op.LE as op, (Lit(int(low)), n)) if n.type == NAT:
            if low <= _LARGEST_BOUND:
                return n, [Lit(each, NAT) for each in range(low + (op is Op.LT))]
        case Prim(Op.LT | Op.LE as op, (n, Lit(int(high)))) if n.type == NAT:
            if high <= _LARGEST_BOUND:
                return n, [plus(fresh("_", NAT), high + (op is Op.LE))]
    return None, []


def _is_spelt_out(pattern: Term, variables: frozenset[Term]) -> bool:
    """A `@[match_pattern]` or a `⟨0, _⟩` may stand for a case that seems to be missing."""
    match pattern:
        case Construct(_, args) | Prim(Op.PAIR | Op.ADD | Op.NEG, args):
            return all(_is_spelt_out(each, variables) for each in args)
        case Call(definition):
            return definition.name in ("Bool.true", "Bool.false")
    return pattern in variables or isinstance(pattern, Lit | Str)


def _depends(local: Local, matched: set[Var]) -> bool:
    """Whether a local's type mentions a subject. Lean then matches it along with the subjects, and
    may find it contradictory."""
    if local.proves:
        return not matched.isdisjoint(local.proves.build().free)
    value = local.meaning
    return isinstance(value, Value) and not matched.isdisjoint(value.build().type.free)


def _has_no_proofs(top: Type) -> bool:
    """Whether no value of the type has a part that is a proof or may be of an empty type. Lean does
    not look into functions, so nor does this."""
    types = [top]
    for type_ in types:
        match type_:
            case Number() | Proposition() | TypeVar() | Fun():
                continue
            case Fin(Lit(size)) if size:
                continue
            case Named(definition) if definition.name in _ATOMS:
                continue
            case Prod(left, right):
                parts = [left, right]
            case Named(Inductive(constructors=[_, *_] as constructors) as definition, args):
                if len(types) > _MOST_TYPES or any(each.conditions for each in constructors):
                    return False
                fields = (field for each in constructors for field in each.fields)
                parts = [substitute(field.type, definition.at(args)) for field in fields]
            case _:
                return False
        types += dict.fromkeys(part for part in parts if part not in types)
    return True
