"""Applying a constant to its arguments: implicit ones, proofs, instances and defaults."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from checker.lean.elaborate import coercions, library, proof_functions, proof_types, substructures
from checker.lean.elaborate.instances import dictionaries, operations, search, standard
from checker.lean.elaborate.unifier import is_meta
from checker.lean.elaborate.values import SORT, Constant, Meaning, Parameter, Value, carries_data
from checker.lean.errors import Doubt, Unreadable, mismatch, type_as_value
from checker.lean.syntax.tree import Hole, Name, Rest, Skipped, Syntax, bare, descendants
from checker.library.hierarchy import class_name
from checker.library.mathlib.dictionaries import class_of
from checker.logic import build
from checker.logic.binding import bind, fresh, opened, substitute
from checker.logic.definitions import Origin
from checker.logic.node import Node
from checker.logic.operations import Operation
from checker.logic.terms import Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, PROP, Fun, Named, Type, TypeVar, function_type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

Argument = Syntax | Value | Type

_LARGEST_REDUCED = 2**64
_METHODS = {"Max.max": "Max", "Min.min": "Min", "Dvd.dvd": "Dvd"}


def call_library(
    e: Elaborator, at: int, name: str, *arguments: Argument, expected: Type | None = None
) -> Value:
    constant = library.find(name)
    result = constant and call(e, at, constant, arguments, expected=expected)
    if not isinstance(result, Value):
        raise library.unknown(name, at)
    return result


def call(
    e: Elaborator,
    at: int,
    constant: Constant,
    arguments: Sequence[Argument],
    named: Mapping[str, Argument] | None = None,
    expected: Type | None = None,
) -> Meaning:
    if arguments and isinstance(arguments[-1], Rest):
        slots = sum(
            each.explicit and each.name not in (named or ()) for each in constant.parameters
        )
        arguments = [*arguments[:-1], *[Hole(at)] * (slots - len(arguments) + 1)]
    if constant.has_tactics:
        arguments = _without_proofs_for_tactics(e, constant, arguments, named or {})
    given, extra = _match_up(at, constant, arguments, dict(named or {}))
    result = _Call(e, at, constant, given).elaborate(None if extra else expected)
    return apply(e, result, extra, expected)


def apply(
    e: Elaborator, function: Meaning, arguments: Sequence[Argument], expected: Type | None
) -> Meaning:
    """Apply a term, which has no implicit parameters."""
    if not arguments:
        return function
    if isinstance(function, Type):
        raise Unreadable("type family", "a type is applied to too many arguments")
    head = function

    def run() -> Meaning:
        if (before := proof_functions.arity(e, head.type)) is not None:
            result = proof_functions.apply(e, head, arguments)
            return apply(e, result, arguments[before + 1 :], expected)
        callee = coercions.as_function(e, head)
        shape = callee and e.unifier.head(callee.type)
        if not callee or not isinstance(shape, Fun):
            raise coercions.not_a_function(e, head)
        argument = _value(e, head.at, arguments[0], shape.domain)
        result = Value(
            head.at, shape.codomain, lambda: build.apply(callee.build(), argument.build())
        )
        return apply(e, result, arguments[1:], expected)

    return e.when(head.at, lambda: not e.unifier.is_unknown(head.type), run, expected)


def _value(e: Elaborator, at: int, argument: Argument, expected: Type) -> Value:
    if isinstance(argument, Type):
        raise type_as_value(at)
    if isinstance(argument, Syntax):
        return e.check(argument, expected)
    return coercions.coerce(e, argument, expected)


def _without_proofs_for_tactics(
    e: Elaborator, constant: Constant, arguments: Sequence[Argument], named: Collection[str]
) -> list[Argument]:
    """Drops the arguments that are hypotheses where the constant expects no proof.

    A tactic block in a definition may use a section's hypothesis without naming it. Lean then adds
    a parameter that we do not know of, and callers pass a proof for it.
    """
    slots = [each for each in constant.parameters if each.explicit and each.name not in named]
    kept: list[Argument] = []
    for argument in arguments:
        expects_proof = len(kept) < len(slots) and not slots[len(kept)].var
        name = argument if isinstance(argument, Name) and "." not in argument.text else None
        if name and not expects_proof and e.header.is_proof(name):
            e.header.use_proof(name)
        else:
            kept.append(argument)
    return kept


def _match_up(
    at: int, constant: Constant, arguments: Sequence[Argument], named: dict[str, Argument]
) -> tuple[dict[int, Argument], Sequence[Argument]]:
    """The argument of each parameter that has one, by position, and those left over."""
    if named and not constant.exact_names:
        hidden = [each for each in constant.parameters if each.var and not each.explicit]
        if len(named) > 1 or len(hidden) != 1 or hidden[0].type is not SORT:
            raise Unreadable("named argument", f"`{constant.name}` has a named argument", at)
        named = {hidden[0].name: next(iter(named.values()))}
    given, used = {}, 0
    for index, parameter in enumerate(constant.parameters):
        if parameter.name in named:
            given[index] = named.pop(parameter.name)
        elif parameter.explicit and used < len(arguments):
            given[index] = arguments[used]
            used += 1
        elif parameter.optional and (default := library.by_tactic(constant, parameter, at)):
            given[index] = default
    if named:
        raise Unreadable("named argument", f"`{constant.name}` has no `{min(named)}`", at)
    return given, arguments[used:]


def _is_inferred(instance: Syntax) -> bool:
    match bare(instance):
        case Name(_, text) | Skipped(_, _, (text,)):
            return text in ("inferInstance", "infer_instance")
    return isinstance(instance, Hole)


def _reduced(term: Term) -> Term:
    """Evaluates a number that is part of a type, so that `Fin n.succ` is `Fin (n + 1)`, and
    `Fin (2 * N)` is `Fin 6` if `N` is defined as 3."""
    if term.type != NAT:
        return term
    match term:
        case Call(definition, (Term() as number,)) if definition.name == "Nat.succ":
            return build.prim(Op.ADD, _reduced(number), build.numeral(1, NAT))
        case Call(definition, ()) if isinstance(definition.body, Lit):
            return definition.body
        case Prim(Op.ADD | Op.MUL | Op.SUB as op, (left, right)) if not term.free:
            match _reduced(left), _reduced(right):
                case Lit(int(a)), Lit(int(b)) if max(a, b) < _LARGEST_REDUCED:
                    return Lit({Op.ADD: a + b, Op.MUL: a * b, Op.SUB: max(a - b, 0)}[op], NAT)
        case Prim(Op.POW, (left, right)) if not term.free:
            match _reduced(left), _reduced(right):
                case Lit(int(a)), Lit(int(b)) if a.bit_length() * b < _LARGEST_REDUCED.bit_length():
                    return Lit(a**b, NAT)
    return term


class _Call:
    """One application of a constant. `elaborate` infers its types, and `_build` later makes its
    term."""

    def __init__(
        self, e: Elaborator, at: int, constant: Constant, given: dict[int, Argument]
    ) -> None:
        self.e, self.at, self.constant, self.given = e, at, constant, given
        self.known: dict[Node, Node] = {}  # the arguments found by unification
        self.values: dict[Node, Value] = {}  # the others, on which no type depends
        self.orders: dict[Operation, Value] = {}  # those that the text gives
        self.locals = e.locals
        self.missing: list[Parameter] = []  # the result is a function of these

    def elaborate(self, expected: Type | None) -> Meaning:
        e, constant = self.e, self.constant
        for index, parameter in enumerate(constant.parameters):
            self._prepare(parameter, index in self.given)
            # A proof that is left out is found by the tactic that its parameter names.
            e.header.has_tactics |= (
                bool(parameter.prop and parameter.optional) and index not in self.given
            )
        result = function_type([each.type for each in self.missing], constant.result)
        result = substitute(result, self.known)
        guide = None if result is SORT or expected in (SORT, PROP) else expected
        if constant.name == "SimpleGraph.induce" and isinstance(graph := self.given.get(2), Value):
            # In `G.induce {0, 1}` the set is elaborated first and at once, being part of a type.
            # So its numerals need the type of the vertices now.
            e.unifier.unify(graph.type, substitute(constant.parameters[2].type, self.known))
        for index, argument in sorted(self.given.items()):
            # As in Lean, the expected type reaches the arguments not yet elaborated, if it fits.
            is_open = isinstance(argument, Syntax) and not isinstance(argument, Hole)
            if guide and is_open and e.unifier.resolve(result).free.isdisjoint(self._awaited()):
                e.unifier.unify(result, guide)
                guide = None
            self._take(constant.parameters[index], argument)
        for index, parameter in enumerate(constant.parameters):
            if index not in self.given and parameter.var and parameter.instance:
                if self._can_wait(parameter):
                    continue
                wanted = substitute(parameter.type, self.known)
                search.awaited(e, self.at, wanted, self.known[parameter.var])
        if result is not SORT:
            return Value(self.at, result, self._build)
        args = [e.unifier.resolve(self.known[each.var]) for each in constant.parameters if each.var]
        type_ = constant.make(args)
        if not isinstance(type_, Type):
            raise TypeError(f"{constant.name} makes no type")
        if isinstance(type_, Named):
            known = {var: e.unifier.resolve(each) for var, each in self.known.items()}
            use = partial(standard.use, e, self.at, type_.definition, known)
            e.reliance.add_check(args, use)
            if all(map(e.unifier.is_complete, args)):
                self._require(dict(zip(type_.definition.variables, args, strict=False)))
        return type_

    def _can_wait(self, parameter: Parameter) -> bool:
        """A dictionary on which no type depends is looked for only when the term is built."""
        is_in_type = parameter.var in self.constant.in_types or self.constant.result is SORT
        return parameter.instance and bool(class_of(parameter.type)) and not is_in_type

    def _awaited(self) -> list[Node]:
        """The stand-ins for explicit arguments that types depend on."""
        parameters = self.constant.parameters
        return [
            self.known[each.var] for each in parameters if each.explicit and each.var in self.known
        ]

    def _prepare(self, parameter: Parameter, is_given: bool) -> None:
        var, constant, unifier = parameter.var, self.constant, self.e.unifier
        if var and parameter.optional and not is_given and not parameter.default:
            message = f"the default of `{parameter.name}` in `{constant.name}` cannot be read"
            raise Unreadable("default value", message, self.at)
        is_dependent = var in constant.in_types or constant.result is SORT
        if parameter.explicit and not (is_given or parameter.optional or self._is_inferable(var)):
            if not isinstance(var, Var) or is_dependent:
                raise Unreadable(
                    "partial application", f"`{constant.name}` lacks an argument", self.at
                )
            self.missing.append(parameter)
        elif var and parameter.type is SORT:
            self.known[var] = unifier.new_type()
        elif var and (is_dependent or not parameter.explicit):
            self.known[var] = unifier.new_term(substitute(parameter.type, self.known))

    def _is_inferable(self, var: Node | None) -> bool:
        """As in Lean, a missing argument is inferred if the type of a given one depends on it."""
        return any(var in self.constant.parameters[index].type.free for index in self.given)

    def _take(self, parameter: Parameter, argument: Argument) -> None:
        e, var = self.e, parameter.var
        found: Node
        if var is None:
            if not isinstance(argument, Syntax):
                raise mismatch("a value stands where a proof is expected", self.at)
            self._take_proof(parameter, argument)
            return
        if parameter.type is SORT:
            if isinstance(argument, Value):
                raise mismatch("a value stands where a type is expected", self.at)
            found = e.type(argument) if isinstance(argument, Syntax) else argument
        elif var not in self.known:
            self.values[var] = _value(e, self.at, argument, substitute(parameter.type, self.known))
            return
        elif isinstance(argument, Hole):
            return
        else:
            with e.settled():
                value = _value(e, self.at, argument, substitute(parameter.type, self.known))
            found = e.constants.computed(value.build(), _reduced(value.build()))
        if not e.unifier.unify(self.known[var], found):
            raise mismatch(f"`{found}` is given to `{self.constant.name}`", self.at)

    def _take_proof(self, parameter: Parameter, proof: Syntax) -> None:
        """Notes a proof argument. What it proves may be the only source of an implicit argument, as
        for the predicate of `Nat.find h`."""
        e = self.e
        hypothesis = e.header.use_proof(proof)
        is_known = all(map(e.unifier.is_complete, self.known.values()))
        if (
            parameter.prop
            and carries_data(parameter.prop)
            and not (hypothesis or _is_inferred(proof))
        ):
            self._take_order(parameter.prop, proof)
        if (
            parameter.prop
            and not is_known
            and (claim := hypothesis or proof_types.of_proof(e, proof))
        ):
            run = partial(self._learn_from, claim, parameter.prop)
            e.when(self.at, lambda: not e.failure_of(claim.build), run, PROP)

    def _learn_from(self, hypothesis: Value, prop: Term) -> Value:
        unifier, values = self.e.unifier, dict(self.known)
        for each in self.constant.parameters:
            if each.var and each.var not in values:
                values[each.var] = unifier.new_term(substitute(each.type, values))
        wanted, found = substitute(prop, values), hypothesis.build()
        types = (unifier.resolve(each) for each in self.known.values() if isinstance(each, Type))
        unknown = [var for each in types for var in each.free if isinstance(var, TypeVar)]
        unknown = list(filter(is_meta, unknown))
        match wanted, found:
            case Bind(Binding.EXISTS, body=Apply(Var() as predicate)), Bind(Binding.EXISTS):
                var, body, _ = opened(found)
                unifier.unify(predicate, bind(Binding.LAMBDA, var, body))
            case _:
                unifier.unify(wanted, found)
        standard.check_inferred(self.e, self.at, unknown)
        return hypothesis

    def _take_order(self, class_: Term, order: Syntax) -> None:
        from checker.lean.elaborate.instances import orders  # it is built on this module

        subject = next((var for var in class_.free if isinstance(var, TypeVar)), None)
        if not subject or getattr(class_, "args", ()) != (subject,):
            raise Doubt("second instance", f"`{self.constant.name}` is given a structure", self.at)
        for name, value in orders.given(self.e, self.constant, class_, order).items():
            operation = Operation(name, subject)
            if not self.e.unifier.unify(value.type, operation.at(self.known).type):
                raise mismatch(f"`{self.constant.name}` is given an order of another type", self.at)
            self.orders[operation] = value

    def _build(self) -> Term:
        finished = self.e.unifier.finished
        args: dict[Node, Node] = {}
        waiting: dict[Node, Term] = {}  # a default may mention a later parameter
        bound = []
        for parameter in self.constant.parameters:
            var = parameter.var
            if var is None:
                continue
            if var in self.values:
                args[var] = self.values[var].build()
            elif parameter.default and parameter.explicit and var not in self.known:
                args[var] = waiting[var] = parameter.default
            elif self._can_wait(parameter) and is_meta(self.e.unifier.resolve(self.known[var])):
                with self.e.scope(self.locals):
                    wanted = substitute(parameter.type, self.known)
                    args[var] = dictionaries.argument(self.e, self.at, wanted, self.constant.name)
            elif var in self.known:
                args[var] = finished(self.known[var], self.at)
            else:
                type_ = finished(substitute(parameter.type, self.known), self.at)
                args[var] = stand_in = fresh(parameter.name, type_)
                bound.append(stand_in)
        while waiting:
            ready = [each for each, term in waiting.items() if term.free.isdisjoint(waiting)]
            if not ready:
                raise Unreadable("default value", "defaults depend on each other", self.at)
            args[ready[0]] = substitute(waiting.pop(ready[0]), args)
        self._require(args)
        self._check_classes(args)
        term = self.constant.make(list(args.values()))
        if not isinstance(term, Term):
            raise TypeError(f"{self.constant.name} makes no term")
        with self.e.scope(self.locals):
            term = self._by_instance(term, args) or term
        for stand_in in reversed(bound):
            term = bind(Binding.LAMBDA, stand_in, term)
        return term

    def _by_instance(self, term: Term, args: dict[Node, Node]) -> Term | None:
        """`max` may be the project's own. Any other constant gets the operators of its types."""
        e, constant = self.e, self.constant
        orders = {operation: value.build() for operation, value in self.orders.items()}
        if isinstance(term, Call) and not orders and (own := self._overload(term)):
            e.reliance.add_use(term.definition, self.known)
            e.reliance.add({"another"}, [t for t in self.known.values() if isinstance(t, Type)])
            return own
        term = library.at_pochhammer(term)
        if isinstance(term, Call) and (constant.name not in _METHODS or constant.exact_names):
            return standard.specialised(e, self.at, term, self.known, orders)
        if orders:
            raise Doubt("second instance", f"`{constant.name}` is given a structure", self.at)
        if not isinstance(term, Call):
            return None
        operands = [
            Value.of(self.at, arg, substitute(each.type, self.known))
            for each in constant.parameters
            if each.var and isinstance(arg := args[each.var], Term)
        ]
        result = substitute(constant.result, self.known)
        name = _METHODS[constant.name]
        found = operations.by_instance(e, self.at, name, operands, result)
        if found or name == "Dvd":
            return found
        return standard.term(e, self.at, Operation(name, result), *(v.build() for v in operands))

    def _overload(self, term: Call) -> Term | None:
        """The method as the library defines it at this type, if the arguments fit that."""
        e = self.e
        for own in library.overloads(term):
            values: dict[Node, Any] = term.definition.at(term.args)
            given = (values[p.var] for p in self.constant.parameters if p.var and p.explicit)
            arguments = [Value.of(self.at, x) if isinstance(x, Term) else x for x in given]
            attempt = partial(call, e, self.at, own, arguments)
            found = None if e.failure_of(attempt) else attempt()
            if isinstance(found, Value) and e.unifier.unify(found.type, term.type):
                return found.build()
        return library.overload(term)

    def _check_classes(self, args: Mapping[Node, Node]) -> None:
        """Checks the few classes that decide between library constants of one short name, such as
        `Subgroup.center` and `Set.center`. Other instances are taken for granted."""
        wanted = [
            (class_name(each.prop), args.get(each.prop.args[0]))
            for each in self.constant.parameters
            if isinstance(each.prop, Call) and class_name(each.prop) in ("Group", "Semiring")
        ]
        if self.constant.name == "closure" and self.e.is_choosing:
            wanted.append(("TopologicalSpace", next(iter(args.values()))))
        for class_, subject in wanted if self.e.constants.origin is Origin.PROJECT else ():
            if isinstance(subject, Type) and (self.e.is_choosing or class_ == "Group"):
                with self.e.scope(self.locals):
                    substructures.check_class(self.e, self.at, class_, subject)

    def _require(self, args: Mapping[Node, Node]) -> None:
        """Note the proofs and instances that the constant takes, and what those may use."""
        e, header = self.e, self.e.header
        if not any(each.prop for each in self.constant.parameters):
            return
        values = {var: e.unifier.unaliased(arg) for var, arg in args.items()}
        for index, parameter in enumerate(self.constant.parameters):
            if not parameter.prop:
                continue
            e.required.add(prop := substitute(parameter.prop, values))
            about = prop.free or frozenset().union(*(each.free for each in values.values()))
            proof = self.given.get(index)
            if isinstance(proof, Syntax):
                is_hidden = any(isinstance(each, Skipped) for each in descendants(proof))
                is_hypothesis = isinstance(name := bare(proof), Name) and name.text in self.locals
                header.in_tactics |= about if is_hidden else set()
                header.in_proofs |= set() if is_hypothesis else about
            elif parameter.optional:
                header.in_tactics |= about
