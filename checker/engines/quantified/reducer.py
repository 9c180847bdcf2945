"""Head normalisation: rewrites a term to an equal one, until its head is something z3 is told
about.

A closed number or proposition is evaluated. Otherwise a definition is unfolded, and an operation on
sets, functions or pairs is applied pointwise. What is left is arithmetic, logic, or a term of which
nothing is known, such as a call of a recursive definition.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction

from checker.engines.evaluate.domains.domain import count
from checker.engines.evaluate.domains.numerals import number_term
from checker.engines.evaluate.domains.sets import listed_members
from checker.engines.evaluate.limits import Exhausted, Meter, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import RATIONAL, Value
from checker.engines.evaluate.values import external
from checker.engines.evidence import Budget
from checker.library.constants import Primitive
from checker.library.mathlib.generics import R
from checker.logic import build
from checker.logic.binding import bind, field_of, fresh, substitute
from checker.logic.build import prim
from checker.logic.data import alternatives
from checker.logic.definitions import Inductive, TypeDefinition
from checker.logic.offsets import offset, plus
from checker.logic.operations import Operation
from checker.logic.statement import is_unread
from checker.logic.terms import (
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Term,
    Var,
)
from checker.logic.types import NAT, PROP, Fin, Fun, Named, Number, Prod, Type

EVALUATION_WORK = 30_000  # for one closed term
QUANTIFIER_WORK = 6000  # for one that starts with a quantifier
EVALUATION_REACH = 24
MAX_BITS = 2**17
MAX_LISTED = 64
STEP_WORK = 25  # one rewriting, in the evaluator's steps

_RELATIONS = (Op.EQ, Op.LE, Op.LT)
_ON_PROPOSITIONS = {Op.EQ: Op.IFF, Op.LE: Op.IMPLIES, Op.MAX: Op.OR, Op.MIN: Op.AND}


class OutOfWork(Exception):
    """All the work that was allowed is done, or the time is up."""


def is_subset(type_: Type) -> bool:
    """Whether a type is always a plain subset of its carrier, with the same equality."""
    own = type_.definition if isinstance(type_, Named) else None
    if not isinstance(own, TypeDefinition):
        return False
    return not (own.is_quotient or own.coarse_view or own.finite or own.discrete)


def invariant(term: Term) -> Term:
    """The condition that a term's subset type puts on it: `0 < n` for `n : ℕ+`."""
    type_ = term.type
    own = type_.definition if isinstance(type_, Named) else None
    if not (isinstance(type_, Named) and isinstance(own, TypeDefinition) and own.invariant):
        return TRUE
    return build.reduced(substitute(own.invariant, own.at(type_.args)), prim(Op.UNWRAP, term))


class Reducer:
    """Rewriting, evaluation and the callers' work are all charged to one allowance."""

    def __init__(self, budget: Budget, work: int) -> None:
        self.budget, self.meter, self._end = budget, Meter(budget), work
        self.meter.reach, self.meter.max_bits = EVALUATION_REACH, MAX_BITS
        self._machine = Machine(meter=self.meter)
        self._heads: dict[Term, Term] = {}
        self._values: dict[Term, Value] = {}

    @contextmanager
    def allowing(self, work: int) -> Iterator[None]:
        """For one task, which may take no more than this of what is left."""
        end, self._end = self._end, min(self._end, self.meter.spent + work)
        try:
            yield
        finally:
            self._end = end

    def spend(self, work: int) -> None:
        self.meter.spent += work
        if self.meter.spent > self._end or self.budget.cuts_short():
            raise OutOfWork

    def value(self, term: Term) -> Value | None:
        """None unless the term is closed, and the evaluator soon finds its value."""
        if not term.free and term not in self._values:
            self.spend(STEP_WORK)
        return self.peek(term)

    def peek(self, term: Term) -> Value | None:
        """As `value`, even when the work has run out."""
        if term.free:
            return None
        if term not in self._values:
            is_quantified = isinstance(term, Bind) and term.type == PROP
            self.meter.allow(QUANTIFIER_WORK if is_quantified else EVALUATION_WORK)
            self._values[term] = None
            with suppress(Undecided, Exhausted, RecursionError):
                self._values[term] = self._machine.value(term)
        return self._values[term]

    def rational(self, term: Term) -> int | Fraction | None:
        if isinstance(term, Lit) and isinstance(term.type, Number):
            return term.value
        value = self.value(term) if isinstance(term.type, Number) else None
        found: int | Fraction | None = external(value) if isinstance(value, RATIONAL) else None
        return found

    def listed(self, var: Var, conditions: Sequence[Term]) -> list[Term] | None:
        """The values that meet the conditions on `var` alone; None unless they are few."""
        own = [each for each in conditions if each.free <= {var}]
        if var.type.free or not (own or isinstance(var.type, Fin | Named | Prod)):
            return None
        predicate = self.value(bind(Binding.LAMBDA, var, build.conjunction(own)))
        self.meter.allow(EVALUATION_WORK)
        with suppress(Undecided, Exhausted, RecursionError), self.meter.running():
            found = listed_members(predicate, MAX_LISTED)
            if found is not None and count(found) <= MAX_LISTED:
                domain = self._machine.domain(var.type)
                return [domain.term(each, var.type) for each in found]
        return None

    def head(self, term: Term) -> Term:
        """The term in head normal form."""
        if isinstance(term, Var | Lit) and not isinstance(term.type, Fun | Prod):
            return term
        if (
            getattr(term, "kind", None) is Binding.PATTERN
            or getattr(term, "op", None) is Op.ALTERNATIVE
        ):
            return term  # a row of a match has no value of its own
        if term not in self._heads:
            self.spend(STEP_WORK)
            if (known := self._evaluated(term)) is None:
                step = self.step(term)
                known = term if step is None else self.head(step)
            self._heads[term] = known
        return self._heads[term]

    def _evaluated(self, term: Term) -> Term | None:
        if term.free:
            return None
        if isinstance(term, Prim) and term.op is Op.NOT:
            return self._by_truth(term.args[0], FALSE, TRUE) if term.type == PROP else None
        if term.type == PROP and (truth := self.value(term)) is not None:
            return TRUE if truth else FALSE
        if isinstance(term.type, Number) and isinstance(value := self.value(term), RATIONAL):
            return number_term(value, term.type)
        if isinstance(term.type, Fin) and type(value := self.value(term)) is int:
            return build.fin_mk(Lit(value, NAT), term.type)
        if isinstance(term.type, Named) and term.type.definition.casts and is_subset(term.type):
            inner = self.rational(carried := prim(Op.UNWRAP, term))
            return None if inner is None else build.wrap(self.head(carried), term.type)
        return self._data(term) if isinstance(term, Call | Apply) else None

    def _data(self, term: Term) -> Term | None:
        """A list, an option or the like, by its constructors."""
        is_data = isinstance(term.type, Named) and isinstance(term.type.definition, Inductive)
        if is_data and (value := self.value(term)) is not None:
            with suppress(Undecided, Exhausted, RecursionError), self.meter.running():
                written = self._machine.domain(term.type).term(value, term.type)
                return written if isinstance(written, Construct) else None
        return None

    def _by_truth(self, condition: Term, then: Term, otherwise: Term) -> Term | None:
        known = self.head(condition)
        return then if known == TRUE else otherwise if known == FALSE else None

    def step(self, term: Term) -> Term | None:
        """One rewriting, which does not evaluate the term itself. None if there is none."""
        match term:
            case Call(definition, args) if _equals_its_body(term):
                return substitute(definition.body, definition.at(args))
            case Apply(function, argument):
                match self.head(function):
                    case Bind(Binding.LAMBDA) as known:
                        return build.reduced(known, argument)
                    case Prim(Op.ITE, (condition, *branches)):
                        applied = (build.apply(each, argument) for each in branches)
                        return prim(Op.ITE, condition, *applied)
                    case other:
                        return None if other == function else Apply(other, argument, term.type)
            case Project(field, subject) if isinstance(whole := self.head(subject), Construct):
                return field_of(whole, field)
            case Prim():
                return self._primitive(term)
            case Lit() if isinstance(term.type, Fun | Prod):
                return _pointwise(term, ())
        return None

    def _primitive(self, term: Prim) -> Term | None:
        op, args = term.op, term.args
        subject = args[0].type if op in _RELATIONS else term.type
        match op:
            case Op.ITE:
                return self._by_truth(*args)
            case Op.UNWRAP if not is_subset(args[0].type):
                return None
            case Op.FST | Op.SND | Op.UNWRAP:
                return self._part(term)
            case Op.MATCH:
                return _let(term)
            case Op.SUB if term.type == NAT and isinstance(step := self.rational(args[1]), int):
                base, start = offset(self.head(args[0]))  # as in `n + 1 - 1`
                return plus(base, start - step) if start >= step else None
        if subject == PROP:
            if op in _ON_PROPOSITIONS:
                return prim(_ON_PROPOSITIONS[op], *args)
            return {Op.TOP: TRUE, Op.BOT: FALSE}.get(op)
        if isinstance(subject, Named) and is_subset(subject):
            return _on_carrier(term, subject)
        if op is Op.EQ and isinstance(subject, Named):
            return _same_data(*map(self.head, args))
        if op is Op.EQ and isinstance(subject, Fun):
            point = fresh("x", subject.domain)
            return bind(Binding.FORALL, point, prim(op, *(build.apply(f, point) for f in args)))
        if op is Op.EQ and isinstance(subject, Prod):
            sides = (prim(op, *(prim(side, each) for each in args)) for side in (Op.FST, Op.SND))
            return prim(Op.AND, *sides)
        return _pointwise(term, args) if isinstance(subject, Fun | Prod) else None

    def _part(self, term: Prim) -> Term | None:
        match self.head(term.args[0]):
            case Prim(Op.PAIR | Op.WRAP, parts):
                return parts[term.op is Op.SND]
            case Prim(Op.ITE, (condition, *branches)):
                return prim(Op.ITE, condition, *(prim(term.op, each) for each in branches))
            case whole:
                return None if whole == term.args[0] else Prim(term.op, (whole,), term.type)


def _equals_its_body(call: Call) -> bool:
    """Whether a call may be unfolded: it is not recursive, and its body is right at these types."""
    own = call.definition
    if own.cycle or own.finite or own.discrete or own.is_inductive or own.instances is not None:
        return False
    if isinstance(own, Primitive) or is_unread(own):
        return False
    return not own.only_at or own.at(call.args)[R] in own.only_at


def _same_data(left: Term, right: Term) -> Term | None:
    if not (isinstance(left, Construct) and isinstance(right, Construct)):
        return None
    if left.constructor != right.constructor:
        return FALSE
    fields = list(zip(left.args, right.args, strict=True))
    if any(one.type != other.type for one, other in fields):  # a type depends on an earlier field
        return None
    return build.conjunction(prim(Op.EQ, *pair) for pair in fields)


def _on_carrier(term: Prim, subject: Named) -> Term | None:
    if term.op is not Op.EQ and term.op not in subject.definition.lifted:
        return None
    args = tuple(prim(Op.UNWRAP, each) if each.type == subject else each for each in term.args)
    if term.op in _RELATIONS:
        return Prim(term.op, args, PROP)
    return build.wrap(Prim(term.op, args, build.carrier(subject)), subject)


def _pointwise(term: Term, operands: Sequence[Term]) -> Term | None:
    operation = Operation.of(term)
    if operation is None or operation.name == "Coe":
        return None
    return build.reduced(operation.pointwise([None] * len(operation.parts())), *operands)


def _let(term: Prim) -> Term | None:
    """A match whose first pattern is made of variables and pairs, and so always fits."""
    for variables, pattern, body in alternatives(term)[:1]:
        values, pending = {}, [(pattern, term.args[0])]
        while pending:
            match pending.pop():
                case Var() as var, value if var in variables:
                    values[var] = value
                case Prim(Op.PAIR, (left, right)), value:
                    pending += (left, prim(Op.FST, value)), (right, prim(Op.SND, value))
                case _:
                    return None
        return substitute(body, values)
    return None
