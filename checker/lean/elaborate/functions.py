"""What a definition shares with a local function: its signature, and recursive calls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from checker.lean.elaborate import proof_functions, type_fields
from checker.lean.elaborate.values import SORT, Constant, Local, Meaning, Parameter, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.lean.syntax.declarations import Signature
from checker.logic import build
from checker.logic.definitions import Definition, Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.recursion import function_stand_in
from checker.logic.terms import Term, Var
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_NO_SIMPLE_TYPE = (
    "function of a proof",
    "dependent type",
    "inner type quantifier",
    "inner instance",
    "types as values",
)


class Function:
    """A function's signature. Constructing one declares its parameters in the current scope.

    Our function types have no implicit, dependent or proof arguments. If the type after the colon
    has one, as in `def f : (n : ℕ) → Fin n → ℕ`, its arguments become parameters too. The body does
    not see them by name, and is applied to them.
    """

    def __init__(self, e: Elaborator, name: str, at: int, signature: Signature) -> None:
        self.e, self.name, self.at = e, name, at
        self.is_typed = signature.type is not None
        self.is_called = False
        self._arguments: list[Local] = []
        start = len(e.header.own)
        with e.settled():
            for binder in signature.binders:
                e.header.declare(binder)
            if signature.type and has_no_simple_type(e, signature.type):
                later = Signature((), signature.type).uncurried(arrows=True)
                with e.scope():
                    self._arguments = [e.header.declare(binder) for binder in later.binders]
                    self.result = result_type(e, later.type)
            else:
                self.result = result_type(e, signature.type)
        self.locals = e.header.own[start:]
        self.scope = e.locals

    def body(self, syntax: tree.Syntax) -> Meaning:
        e = self.e
        with e.scope(self.scope):
            syntax = self._applied(syntax) if self._arguments else syntax
            if self.result is SORT:
                return e.type(syntax)
            if self.is_typed:
                return e.check(syntax, self.result)
            meaning = e.meaning(syntax)
        if isinstance(meaning, Value) and not e.unifier.unify(self.result, meaning.type):
            raise Unreadable("recursion", "the type of a recursive call is not known", self.at)
        return meaning

    def _applied(self, body: tree.Syntax) -> tree.Syntax:
        """The body, applied to the arguments that came after the colon. A `fun` binds only the
        explicit ones, while equations have patterns for the implicit ones too."""
        if isinstance(body, tree.LocalFunctions):
            return tree.LocalFunctions(body.at, body.functions, self._applied(body.body))
        names = []
        for number, argument in enumerate(self._arguments):
            names.append(tree.Name(body.at, f"{number}{HYGIENE_MARK}{self.at}"))
            self.e.bind(names[-1].text, argument)
        return self._passing(body, list(zip(names, self._arguments, strict=True)))

    def _passing(self, body: tree.Syntax, given: list[tuple[tree.Name, Local]]) -> tree.Syntax:
        if not given:
            return body
        at, body, (name, argument) = body.at, tree.bare(body), given[0]
        if isinstance(body, tree.Binding) and body.symbol == "fun":
            binder = body.binder
            if binder.bracket == "(" and not argument.explicit:
                return self._passing(body, given[1:])
            if binder.bracket != "(" and argument.explicit:
                raise Unreadable("implicit lambda", "a function has an implicit binder", at)
            inner = self._passing(body.body, given[1:])
            if binder.pattern:
                return tree.Match(at, (name,), (tree.Alternative((binder.pattern,), inner),))
            return tree.Embedded(at, lambda to: self._renamed(binder, name, inner, to), (body,))
        if isinstance(body, tree.Match) and not body.subjects and body.alternatives:
            while not body.is_equations and given and not given[0][1].explicit:
                given = given[1:]
            count = len(body.alternatives[0].patterns)
            rows = tuple(
                tree.Alternative(row.patterns, self._passing(row.body, given[count:]))
                for row in body.alternatives
            )
            return tree.Match(at, tuple(each for each, _ in given[:count]), rows)
        if isinstance(body, tree.Match) and body.subjects:
            rows = tuple(replace(r, body=self._passing(r.body, given)) for r in body.alternatives)
            return replace(body, alternatives=rows)
        explicit = tuple(each for each, local in given if local.explicit)
        if isinstance(body, tree.Apply):
            return tree.Apply(at, body.function, (*body.arguments, *explicit), body.named)
        return tree.Apply(at, body, explicit) if explicit else body

    def _renamed(
        self, binder: tree.Binder, name: tree.Name, body: tree.Syntax, expected: Type | None
    ) -> Meaning:
        with self.e.scope():
            self.e.bind(binder.name, self.e.locals[name.text])
            return self.e.meaning(body, expected)

    def constant(self, locals_: Sequence[Local]) -> Constant:
        """The function as recursive calls see it. Its types may still hold metavariables."""
        self._passed = locals_
        parameters = tuple(map(self._parameter, locals_))
        return Constant(self.name, parameters, self.e.unifier.resolve(self.result), self._call)

    def _parameter(self, local: Local) -> Parameter:
        e = self.e
        meaning = local.meaning or local.proves or e.hole(local.at, None)
        if isinstance(meaning, Value) and not e.unifier.is_complete(meaning.type):
            var = Var(f"{local.name}{local.at}{HYGIENE_MARK}", meaning.type)
            return Parameter(local.name, var, meaning.type, explicit=local.explicit)
        return e.header.parameter(local)

    def _call(self, args: Sequence[Node]) -> Term:
        if self.result is SORT:
            raise Unreadable("recursion", "a type is defined by recursion", self.at)
        self.is_called = True
        return build.call(self._stand_in, *args)

    @cached_property
    def _stand_in(self) -> Definition:
        parameters = map(self.e.header.parameter, self._passed)
        binders = [Variable(each.var) for each in parameters if each.var]
        return function_stand_in(self.name, binders, self.e.unifier.finished(self.result, self.at))


def result_type(e: Elaborator, syntax: tree.Syntax | None) -> Type:
    if syntax is None:
        return e.unifier.new_type()
    if isinstance(tree.bare(syntax), tree.Sort):
        return SORT
    return type_fields.to_infer(e, e.type(syntax))


def has_no_simple_type(e: Elaborator, type_: tree.Syntax) -> bool:
    """Whether it is the type of a function with an implicit, dependent or proof argument."""
    later = Signature((), type_).uncurried(arrows=True)
    if not later.binders or not later.type:
        return False
    if isinstance(tree.bare(later.type), tree.Sort):
        return True
    is_plain = all(each.bracket == "(" and not each.default for each in later.binders)
    error = e.failure_of(lambda: proof_functions.check_takes_none(e, e.type(type_)))
    return error.blocker in _NO_SIMPLE_TYPE if error else not is_plain
