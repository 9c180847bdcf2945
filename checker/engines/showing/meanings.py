"""What a claim comes to when it is opened by one step, and which of its terms are worth a value."""

from collections.abc import Iterator

from checker.engines.evaluate.domains.sets import listed_members
from checker.engines.evaluate.machine import Machine
from checker.engines.witness import sides_of, simplified
from checker.library import CONSTANTS
from checker.library.mathlib.sets import Set
from checker.library.notation import Expr, exists, forall
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute, walk
from checker.logic.definitions import Origin
from checker.logic.names import HYGIENE_MARK, as_written
from checker.logic.terms import Bind, Binding, Call, Construct, Lit, Op, Prim, Term, Unread, Var
from checker.logic.types import PROP, Fun, Named, Number, Type, a_type
from checker.printing.casts import ARITHMETIC, rounds_or_wraps
from checker.printing.lean import show
from checker.printing.methods import operands
from checker.printing.shapes import notation_name

MAX_CLAIM = 150  # nodes of a claim that is worth stating
MAX_MEMBERS = 30  # of a set whose value says why something is no member
_SETS = ("Set", "Finset")
_BOOLEAN = {"Bool.and": Op.AND, "Bool.or": Op.OR, "Bool.not": Op.NOT}
_INTERNAL = (Op.SAME_ATOM, Op.FINITE, Op.CONDITIONAL, Op.MEMBERS)


def meaning(claim: Term, machine: Machine) -> Term | None:
    """An equivalent formula that is nearer to the primitives, if there is one."""
    match claim:
        case Prim(Op.NOT, (inner,)):
            body = meaning(inner, machine)
            return body and build.prim(Op.NOT, body)
        case Prim(Op.EQ, (Call() as test, Call() as true)) if notation_name(true) == "Bool.true":
            return _as_proposition(test, true)
        case Prim(Op.EQ | Op.LE as op, (left, right)):
            return _pointwise(op, left, right)
        case Call(_, (*_, Term(type=Fun() as type_) as function)) if _is_library(
            claim, "Measurable"
        ):
            return _preimages_are_measurable(Expr(function), type_)
        case Call(_, (*_, Term(type=Fun(domain)) as test)) if _is_library(claim, "ExistsUnique"):
            return _some_and_no_two(test, domain)
        case Call(_, (*_, Term() as left, Term(type=Named(kind, (element,))) as right)) if (
            _is_library(claim, "Disjoint") and kind.name in _SETS
        ):
            s, t = Expr(left), Expr(right)
            return forall(a_type(element), lambda x: ~(s.has(x) & t.has(x))).term
        case Call(definition, args) if any(
            machine.domain(substitute(type_, definition.at(args))).is_coarse
            for type_ in definition.discrete
        ):
            return None  # its body is right only where every set is measurable
        case Call(definition, (_, Term() as set_, Term() as member)) if definition.name in (
            f"{kind}.Mem" for kind in _SETS
        ):
            return _condition(set_, member, machine)
    head, arguments = build.spine(claim)
    body = head if arguments and isinstance(head, Bind) else _body(head)
    return body and simplified(build.reduced(body, *arguments))


def _is_library(call: Call, name: str) -> bool:
    return call.definition.origin is Origin.LIBRARY and as_written(call.definition.name) == name


def _body(term: Term) -> Term | None:
    if not isinstance(term, Call) or term.definition.cycle:
        return None
    body = term.definition.body
    return None if isinstance(body, Unread) else substitute(body, term.definition.at(term.args))


def _as_proposition(test: Call, true: Term) -> Term | None:
    """What `test = true` says."""

    def holds(each: Term) -> Term:
        return build.prim(Op.EQ, each, true)

    name = notation_name(test)
    if name in _BOOLEAN:
        return build.prim(_BOOLEAN[name], *map(holds, operands(test)))
    if name == "Decidable.decide":
        return operands(test)[0]
    body = None if test.definition.origin is Origin.LIBRARY else _body(test)
    return body and holds(body)


def _pointwise(op: Op, left: Term, right: Term) -> Term | None:
    match left.type:
        case Fun(domain, codomain):
            point = fresh("x", domain)
            sides = [build.reduced(side, point) for side in (left, right)]
            is_claim = codomain == PROP
        case Named(definition, (domain,)) if definition.name in _SETS:
            point, is_claim = fresh("x", a_type(domain)), True
            sides = [Expr(side).has(Expr(point)).term for side in (left, right)]
        case _:
            return None
    relation = {Op.EQ: Op.IFF, Op.LE: Op.IMPLIES}[op] if is_claim else op
    return bind(Binding.FORALL, point, Prim(relation, tuple(sides), PROP))


def _preimages_are_measurable(function: Expr, type_: Fun) -> Term:
    """The library defines `Measurable` by atoms, of which a reader has not heard."""
    measurable, preimage = CONSTANTS["MeasurableSet"], CONSTANTS["Set.preimage"]
    sets = Set(type_.codomain)
    return forall(sets, lambda s: measurable(s).implies(measurable(preimage(function, s)))).term


def _some_and_no_two(test: Term, domain: Type) -> Term:
    """`∃!` in two halves, so that a failure of the second has two points to show."""

    def holds(point: Expr) -> Expr:
        return Expr(build.reduced(test, point.term))

    no_two = forall(domain, lambda x, y: (holds(x) & holds(y)).implies(x == y))
    return (exists(domain, lambda x: holds(x)) & no_two).term


def _condition(set_: Term, member: Term, machine: Machine) -> Term | None:
    """What a set asks of a member. A short list of its members says that better."""
    known = listed_members(machine.value(set_), MAX_MEMBERS)
    if known is not None and len(known) <= MAX_MEMBERS:
        return None
    inner: Term | None = set_
    while inner and not (isinstance(inner, Prim) and inner.op is Op.WRAP):
        inner = _body(inner)
    return simplified(build.reduced(inner.args[0], member)) if isinstance(inner, Prim) else None


def is_readable(claim: Term) -> bool:
    """A library's definition may look inside a set or a measure, in ways that Lean cannot write."""
    for node in walk(claim):
        match node:
            case Prim(op) if op in _INTERNAL:
                return False
            case Prim(Op.UNWRAP, (Term(type=Named(definition)),)) if (
                definition.origin is Origin.LIBRARY and definition.name != "Subtype"
            ):
                return False
    is_match = isinstance(claim, Prim) and claim.op is Op.MATCH
    return not is_match and claim.size <= MAX_CLAIM and HYGIENE_MARK not in show(claim)


def operands_of(claim: Term) -> list[Term]:
    """What a relation or a predicate is about. A variable or a constant needs no value."""
    head, arguments = build.spine(claim)
    terms = sides_of(claim) or (*(operands(head) if isinstance(head, Call) else ()), *arguments)
    return [term for term in dict.fromkeys(terms) if not _is_plain(term)]


def _is_plain(term: Term) -> bool:
    match term:
        case Var() | Bind(Binding.LAMBDA) | Construct(_, ()) | Prim(Op.NEG, (Lit(),)):
            return True
    return False


def parts_of(claim: Term) -> Iterator[Term]:
    """The numbers that arithmetic combines into the sides of a relation, and any step of that
    arithmetic that rounds or wraps."""
    pending = [side for side in sides_of(claim)[::-1] if isinstance(side.type, Number)]
    seen = set(pending)
    while pending:
        term = pending.pop()
        if isinstance(term, Prim) and term.op in (*ARITHMETIC, Op.CAST):
            new = [arg for arg in term.args[::-1] if arg not in seen]
            seen.update(new)
            pending += new
            if term.op in (Op.SUB, Op.DIV) and rounds_or_wraps(term):
                yield term
        elif term.free and not isinstance(term, Var):
            yield term
