"""Terms as the text that `driver/Elaborating.lean` reads.

It leaves Lean nothing to choose. Every numeral has its type, every dictionary is given, and what is
the project's own is a marker that lists all our arguments.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from checker.library import specialise
from checker.library.mathlib.dictionaries import class_of, is_equality
from checker.logic.build import spine
from checker.logic.data import inductive
from checker.logic.definitions import (
    Defined,
    DependentPair,
    Origin,
    Variable,
)
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.terms import Apply, Bind, Binding, Call, Construct, Lit, Project, Term, Var
from checker.logic.types import PROP, Named, TypeVar
from checker.printing import lean_binders
from checker.printing.dialects import Dialect
from checker.printing.fragments import Fragment, applied, numeral, quoted
from checker.printing.lean_notation import ATOM
from checker.printing.lean_terms import TermPrinter
from checker.printing.names import PrintedNames


def is_own(definition: Defined) -> bool:
    return definition.origin is not Origin.LIBRARY and not isinstance(definition, DependentPair)


def key(definition: Defined) -> str:
    """Private definitions may share a name, and so may instances that have none."""
    return f"{definition.name} {definition.location or ''}"


class _Names(PrintedNames):
    """Each bound name ends in its binder's depth, so that it is no keyword and shadows nothing."""

    _depth = 0

    @contextmanager
    def bound(self, binder: Bind, is_wildcard: bool = False) -> Iterator[str]:
        var, self._depth = binder.var, self._depth + 1
        outer, stem = self.variable(var), re.sub(r"[^A-Za-z]", "", var.name) or "x"
        self._names[var] = "_" if is_wildcard else f"{stem}_{self._depth}"
        yield self._names[var]
        self._names[var], self._depth = outer, self._depth - 1


class ExplicitPrinter(TermPrinter):
    """The variables are known by their positions. It notes the definitions that it meets."""

    def __init__(self, variables: Sequence[Var | TypeVar]) -> None:
        super().__init__((), (), Dialect(has_mathlib=False))
        self.names = _Names((), (), is_open=False)
        self._positions: dict[Node, int] = {var: at for at, var in enumerate(variables)}
        self.met: dict[Defined, None] = {}

    def ascribed(self, shown: Fragment, term: Term, known: bool) -> Fragment:
        return super().ascribed(shown, term, known=self._is_pattern or term.type == PROP)

    def _shown(self, node: Node, known: bool, before: int) -> Fragment:
        if isinstance(node, Call | Named):
            self.met[node.definition] = None
        match node:
            case Var() | TypeVar() if node in self._positions:
                return self._marker("variable", self._positions[node])
            case Lit(value):
                return self.ascribed(numeral(value), node, known)
            case Call() | Named() if not self._is_pattern:
                return self._given(node, known, before)
            case Construct(name, args, Named(definition)) if is_own(definition):
                if not self._is_pattern:
                    tag = inductive(node.type)[0].tags[name]
                    return self._marker("constructor", definition, tag, node.type, *args)
            case Project(field, subject) if is_own(owner := inductive(subject.type)[0]):
                place = [each.name for each in owner.constructors[0].fields].index(field)
                return self._marker("field", owner, 0, place, node.type, subject)
            case Bind(Binding.LAMBDA):
                return Fragment(f"({lean_binders.nested(self, node, known=False)})")
            case Apply():
                head, arguments = spine(node)
                if isinstance(head, Call) and (is_own(head.definition) or _implied(head)):
                    return applied(self.text(head, ATOM), [self.text(a, ATOM) for a in arguments])
                if isinstance(head, Call):
                    self.met[head.definition] = None
        return super()._shown(node, known, before)

    def _given(self, node: Call | Named, known: bool, before: int) -> Fragment:
        """With the operations and the dictionaries that Lean would otherwise find by itself."""
        definition, values = node.definition, node.definition.at(node.args)
        operations = specialise.operations_of(definition)
        if is_own(definition):
            args = [value for var, value in values.items() if var not in operations]
            shown = (
                self._marker("call", definition, node.type, *args)
                if isinstance(node, Call)
                else self._marker("type", definition, *args)
            )
        else:
            shown = self._library(node, known, before)
        for var, operation in operations.items():
            found = (at := operation.at(values)).function(at.primitive)
            shown = self._marker("given", values[var], found, shown)
        return shown

    def _library(self, node: Call | Named, known: bool, before: int) -> Fragment:
        if isinstance(node, Named):
            return super()._shown(node, known, before)
        name = as_written(node.definition.name)
        if class_of(node.type) and not name.endswith(".mk"):
            found = name if is_equality(node) else "inferInstance"
            shown = self.ascribed(Fragment(found), node, known=False)
        else:
            shown = super()._shown(node, False, before)
        return self.under(_dictionaries(node), shown)

    def under(self, dictionaries: Sequence[Term], shown: Fragment) -> Fragment:
        for each in dictionaries:
            given = f"haveI : {self.text(each.type)} := {self.text(each, ATOM)}"
            shown = Fragment(f"({given}; {shown.text})")
        return shown

    def _marker(self, kind: str, *parts: Node | Defined | Fragment | int) -> Fragment:
        def word(part: Node | Defined | Fragment | int) -> str:
            if isinstance(part, Node):
                return self.text(part, ATOM)
            if isinstance(part, Fragment):
                return f"({part.text})"
            if isinstance(part, int):
                return str(part)
            self.met[part] = None
            return quoted(key(part), '"')

        return Fragment(f"(«lemmascope {kind}» {' '.join(map(word, parts))})")


def _dictionaries(call: Call) -> list[Term]:
    variables = (each for each in call.definition.binders if isinstance(each, Variable))
    return [
        arg
        for binder, arg in zip(variables, call.args, strict=True)
        if (binder.instance or not binder.explicit) and isinstance(arg, Term) and class_of(arg.type)
    ]


def _implied(call: Call) -> bool:
    return bool(_dictionaries(call) or specialise.operations_of(call.definition))


def as_primitives(definition: Defined) -> dict[Node, Node]:
    """Values for the operations that a specialised copy takes, which make it Lean's generic
    original.
    """
    operations = specialise.operations_of(definition).items()
    return {var: operation.function(operation.primitive) for var, operation in operations}
