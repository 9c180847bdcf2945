"""A `match` that leaves out a case, as text that Lean has never seen may have.

The engines take it that some pattern fits. Lean lets a case be left out only if it holds a
contradiction, which takes a proof or an empty type. Where none is in sight, the match is refused.
"""

from collections.abc import Iterable, Sequence

from checker.lean.elaborate.values import Local, Value
from checker.logic.binding import substitute
from checker.logic.coverage import covers
from checker.logic.definitions import Inductive
from checker.logic.terms import Call, Construct, Lit, Op, Prim, Str, Term, Var
from checker.logic.types import Fin, Fun, Named, Number, Prod, Proposition, Type, TypeVar

_MOST_TYPES = 200  # a type that is nested in itself at other arguments leads to endlessly many
_ATOMS = ("Bool", "Char", "String")


def misses_a_case(
    subjects: Sequence[Term],
    patterns: Sequence[Term],
    variables: frozenset[Term],
    around: Iterable[Local],
) -> bool:
    """It says no in any doubt. The patterns are for all the subjects together."""
    if covers(patterns, variables) or not _has_no_proofs(patterns[0].type):
        return False
    if not all(_is_spelt_out(each, variables) for each in patterns):
        return False
    matched = {each for each in subjects if isinstance(each, Var)}
    return not any(_depends(local, matched) for local in around)


def _is_spelt_out(pattern: Term, variables: frozenset[Term]) -> bool:
    """A `@[match_pattern]` or a `⟨0, _⟩` may stand for a case that seems to be missing."""
    match pattern:
        case Construct(_, args) | Prim(Op.PAIR | Op.ADD | Op.NEG, args):
            return all(_is_spelt_out(each, variables) for each in args)
        case Call(definition):
            return definition.name in ("Bool.true", "Bool.false")
    return pattern in variables or isinstance(pattern, Lit | Str)


def _depends(local: Local, matched: set[Var]) -> bool:
    """Lean matches such a local along with the subjects."""
    if local.proves:
        return not matched.isdisjoint(local.proves.build().free)
    value = local.meaning
    return isinstance(value, Value) and not matched.isdisjoint(value.build().type.free)


def _has_no_proofs(top: Type) -> bool:
    """Nor a part that may be empty, down to functions, which Lean does not look into."""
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
