"""Small changes to a conclusion that keep it well formed and do not merely weaken it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, zip_longest

from checker.judge.compare.canonical_hash import Keys, KeyScope
from checker.judge.compare.spelling import plain
from checker.judge.compare.syntactic_entailment import is_evident
from checker.judge.verdict import Verdict
from checker.library import lookup
from checker.logic import build
from checker.logic.binding import N, bind, opened, walk
from checker.logic.build import prim
from checker.logic.data import inductive, takes_proof
from checker.logic.definitions import Definition, Hypothesis, Origin, Variable
from checker.logic.frozen import frozen
from checker.logic.names import as_written
from checker.logic.statement import Statement
from checker.logic.terms import (
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Str,
    Term,
    Unread,
    Var,
)
from checker.logic.types import FRACTIONAL, Fun, Number, Type, TypeVar, signature

MAX_MUTATIONS = 8
MAX_CANDIDATES = 200
_TYPE_QUANTIFIER_CASES = 4
_WITHIN_REACH = 10  # a larger numeral may put the extreme case beyond search

_OTHER_OPS = {
    Op.LE: (Op.LT, Op.EQ),
    Op.LT: (Op.LE,),
    Op.AND: (Op.OR,),
    Op.OR: (Op.AND,),
    Op.ADD: (Op.SUB,),
    Op.SUB: (Op.ADD,),
    Op.MUL: (Op.ADD,),
    Op.DIV: (Op.MUL,),
    Op.MAX: (Op.MIN,),
    Op.MIN: (Op.MAX,),
}
_ORDERED_OPS = (Op.LE, Op.LT, Op.IMPLIES, Op.SUB, Op.DIV, Op.MOD, Op.POW, Op.CHOOSE)
_OTHER_CONSTANTS = {
    name: other
    for pair in (
        ("Finset.sum", "Finset.prod"),
        ("Max.max", "Min.min"),
        ("Monovary", "Antivary"),
        ("Set.union", "Set.inter"),
        ("Finset.union", "Finset.inter"),
    )
    for name, other in (pair, pair[::-1])
}


@frozen
class Mutation:
    change: str
    statement: Statement
    needs: Verdict = Verdict.TESTED  # the weakest verdict that is good reason to believe it


@frozen
class _Edit:
    kind: str
    change: str
    term: Term
    is_slight: bool = False  # it moves a bound by one step, and so matters only in the extreme case
    is_fine: bool = False  # it matters only at single points of a dense order


def mutations(statement: Statement, limit: int = MAX_MUTATIONS) -> list[Mutation]:
    """Distinct mutants, taking the kinds of edit in turn, and within a kind the outermost first."""
    kinds = defaultdict(list)
    scope = Keys().scope(statement.binders)
    for edit in islice(_edits(statement.conclusion, statement.variables, scope), MAX_CANDIDATES):
        kinds[edit.kind].append(edit)
    original = plain(statement.conclusion)
    seen = {scope.key(original)}
    found: list[Mutation] = []
    for edit in (edit for batch in zip_longest(*kinds.values()) for edit in batch if edit):
        if len(found) == limit:
            break
        claim = plain(edit.term)
        if scope.key(claim) not in seen and not is_evident([original], claim, scope):
            seen.add(scope.key(claim))
            changed = replace(statement, conclusion=edit.term)
            found.append(Mutation(edit.change, changed, _needs(edit, statement)))
    return found


def _needs(edit: _Edit, statement: Statement) -> Verdict:
    """The verdict that a mutant needs before it is believed.

    No sample tells `sin x < 1` from `sin x ≤ 1`, so that takes a solver. Neither samples nor small
    types reach the list that tells `(l.take 25).count a ≤ 24` from `… ≤ 25`, so that takes a proof.
    """
    numerals = (node.value for node in walk(*statement.roots) if isinstance(node, Lit))
    if edit.is_slight and not all(-_WITHIN_REACH <= each <= _WITHIN_REACH for each in numerals):
        return Verdict.PROVED_FINITE
    return Verdict.BOUNDED if edit.is_fine else Verdict.TESTED


def negation(statement: Statement) -> Mutation:
    return Mutation("negated", replace(statement, conclusion=prim(Op.NOT, statement.conclusion)))


def _edits(term: Term, variables: tuple[Var, ...], scope: KeyScope) -> Iterator[_Edit]:
    if _is_type_quantifier(term):
        return
    yield from _at_the_top(term, variables, scope)
    match term:
        case Prim(op, args, type_):
            for index, arg in free_operands(term):
                for edit in _edits(arg, variables, scope):
                    yield replace(edit, term=Prim(op, _with(args, {index: edit.term}), type_))
        case Construct(name, args, type_):
            for index, arg in _free_fields(term):
                for edit in _edits(arg, variables, scope):
                    yield replace(
                        edit, term=Construct(name, _with(args, {index: edit.term}), type_)
                    )
        case Project(field, subject, type_) if subject not in walk(type_):
            for edit in _edits(subject, variables, scope):
                yield replace(edit, term=Project(field, edit.term, type_))
        case Apply(function, argument):
            for edit in _edits(function, variables, scope):
                yield replace(edit, term=build.apply(edit.term, argument))
            for edit in _edits(argument, variables, scope):
                yield replace(edit, term=build.apply(function, edit.term))
        case Call(definition, args, type_):
            for index, arg in free_arguments(term):
                for edit in _edits(arg, variables, scope):
                    yield replace(
                        edit, term=Call(definition, _with(args, {index: edit.term}), type_)
                    )
        case Bind(kind):
            var, body, guard = opened(term)
            for edit in _edits(body, variables, scope):
                yield replace(edit, term=bind(kind, var, edit.term, guard))


def _is_type_quantifier(term: Term) -> bool:
    """Whether it is the reader's encoding of a quantifier over types, which must not be edited.

    `∃ W : Type, p W` is read as `p (Fin 1) ∨ … ∨ p (Fin 4) ∨ u`, where the unread `u` stands for
    the whole claim. No edit of the source could change one of those cases alone.
    """
    for _ in range(_TYPE_QUANTIFIER_CASES):
        if not (isinstance(term, Prim) and term.op in (Op.AND, Op.OR)):
            return False
        term = term.args[1]
    body = term.definition.body if isinstance(term, Call) else None
    return isinstance(body, Unread) and body.blocker == "inner type quantifier"


def _at_the_top(term: Term, variables: tuple[Var, ...], scope: KeyScope) -> Iterator[_Edit]:
    match term:
        case Prim() if not _guards_a_proof(term):
            yield from _of_primitive(term, scope)
        case Call():
            yield from _of_call(term)
        case Bind(Binding.EXISTS):
            var, body, _ = opened(term)
            yield _Edit("operator", "∃ to ∀", bind(Binding.FORALL, var, body))
        case Lit(value, type_) if _has_arithmetic(type_):
            yield _Edit("numeral", f"{value} to {value + 1}", Lit(value + 1, type_), is_slight=True)
            if value >= 1:
                yield _Edit(
                    "numeral", f"{value} to {value - 1}", Lit(value - 1, type_), is_slight=True
                )
        case Construct(name, (), type_):
            for each in inductive(type_)[0].constructors:
                if each.name != name and not each.binders:
                    yield _Edit(
                        "literal", f"{name} to {each.name}", Construct(each.name, (), type_)
                    )
                    break
        case Str(text, type_):
            changed = Str(text[:-1] + ("b" if text.endswith("a") else "a"), type_)
            yield _Edit("literal", f"{term} to {changed}", changed)
        case Var(name, type_):
            for other in variables:
                if other.type == type_ and other.name != name:
                    yield _Edit("variable", f"{name} to {other.name}", other)


def _of_primitive(term: Prim, scope: KeyScope) -> Iterator[_Edit]:
    op, args = term.op, term.args
    is_relation = op in (Op.EQ, Op.LE, Op.LT)
    for other in _OTHER_OPS.get(op, ()):
        # A type variable may lack the other operation.
        is_ordered = other in (Op.LT, Op.LE) and scope.has_laws(args[0].type, Op.LE)
        if other in (Op.AND, Op.OR, Op.EQ) or is_ordered or _has_arithmetic(term.type):
            kind = f"to {other}" if is_relation else "operator"
            is_slight = {op, other} == {Op.LE, Op.LT}
            is_fine = is_slight and signature(args[0].type)[1] in FRACTIONAL
            yield _Edit(kind, f"{op} to {other}", prim(other, *args), is_slight, is_fine)
    if op in _ORDERED_OPS and args[0].type == args[1].type:
        yield _Edit("swap", f"swapped arguments of {op}", prim(op, *args[::-1]))
    if is_relation and _has_arithmetic(args[0].type) and not any(isinstance(a, Lit) for a in args):
        raised = prim(Op.ADD, args[0], Lit(1, args[0].type))
        yield _Edit(
            "numeral", f"left side of {op} plus 1", prim(op, raised, args[1]), is_slight=True
        )
    if op in (Op.NOT, Op.NEG, Op.INV):
        yield _Edit("operator", f"{'-' if op is Op.NEG else op} removed", args[0])


def _of_call(call: Call) -> Iterator[_Edit]:
    definition, args = call.definition, call.args
    short = as_written(definition.name).rpartition(".")[2]
    for (one, first), (other, second) in combinations(free_arguments(call), 2):
        if first.type == second.type:
            swapped = Call(definition, _with(args, {one: second, other: first}), call.type)
            yield _Edit("swap", f"swapped arguments of {short}", swapped)
    if definition.origin is Origin.LIBRARY and definition.name in _OTHER_CONSTANTS:
        twin = lookup(_OTHER_CONSTANTS[definition.name])
        if twin.variables == definition.variables and not isinstance(call.type, TypeVar):
            change = f"{definition.name} to {twin.name}"
            yield _Edit("operator", change, Call(twin, args, call.type))


def free_operands(term: Prim) -> list[tuple[int, Term]]:
    """The operands that may be edited: not a pattern, nor anything that a proof may be about."""
    if term.op in (Op.FIN_MK, Op.WRAP):
        return []
    is_first_fixed = term.op is Op.ALTERNATIVE or _guards_a_proof(term)
    return list(enumerate(term.args))[is_first_fixed:]


def _guards_a_proof(term: Prim) -> bool:
    """Whether a proof in a later operand may rest on the first, as in `if h : i < n then xs[i] …`.

    So it is with `∀ h : i < n, …`, `∃ h : i < n, …` and `let i := 0; xs[i]`.
    """
    is_guard = term.op in (Op.ITE, Op.IMPLIES, Op.AND, Op.MATCH)
    return is_guard and any(map(takes_proof, walk(*term.args[1:])))


def _free_fields(term: Construct) -> list[tuple[int, Term]]:
    """The fields that may be edited: no proof and no later field's type mentions them."""
    constructor = inductive(term.type)[0].constructor(term.constructor)
    about = (*constructor.conditions, *(field.type for field in constructor.fields))
    return [
        (index, arg)
        for index, (field, arg) in enumerate(zip(constructor.fields, term.args, strict=True))
        if not any(field in each.free for each in about)
    ]


def free_arguments(call: Call) -> list[tuple[int, Term]]:
    """The arguments that may be edited: no type, proof or instance depends on them."""
    pinned = _pinned(call.definition)
    return [
        (index, arg)
        for index, (var, arg) in enumerate(zip(call.definition.variables, call.args, strict=True))
        if isinstance(arg, Term) and var not in pinned
    ]


def _pinned(definition: Definition) -> frozenset[Var]:
    return definition.type.free.union(
        *(binder.prop.free for binder in definition.binders if isinstance(binder, Hypothesis)),
        {
            binder.var
            for binder in definition.binders
            if isinstance(binder, Variable) and binder.instance
        },
        *(var.type.free for var in definition.variables if isinstance(var, Var)),
    )


def _has_arithmetic(type_: Type) -> bool:
    """Whether a type is known to have numerals and the usual arithmetic."""
    return _has_arithmetic(type_.codomain) if isinstance(type_, Fun) else isinstance(type_, Number)


def _with(args: tuple[N, ...], changes: dict[int, Term]) -> tuple[N | Term, ...]:
    return tuple(changes.get(index, arg) for index, arg in enumerate(args))
