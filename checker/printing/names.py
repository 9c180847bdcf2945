"""The names under which variables and constants are printed, so that none hides another."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from checker.logic.definitions import Hypothesis
from checker.logic.names import HYGIENE_MARK, as_written
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import Bind, Binding, Var
from checker.logic.types import TypeVar
from checker.printing.lean_notation import EXPORTED, OPEN_NAMESPACES

_IN_LEAN = {"OrderDual.mk": "OrderDual.toDual", "Lex.mk": "toLex"}


class PrintedNames:
    def __init__(
        self, variables: Iterable[Var | TypeVar], hypotheses: Sequence[Hypothesis], is_open: bool
    ) -> None:
        self._open = OPEN_NAMESPACES if is_open else ()
        self._names: dict[Node, str] = {}
        self.locals = {each.name for each in (*variables, *hypotheses)}
        self.proofs: dict[Node, str] = {h.prop: h.name for h in hypotheses if h.structural}

    def variable(self, var: Var | TypeVar) -> str:
        return self._names.get(var, var.name)

    def constant(self, name: str, protected: bool = False) -> str:
        """The shortest spelling that no variable hides."""
        name = _IN_LEAN.get(name := as_written(name), name)
        spellings = [
            name.removeprefix(prefix)
            for prefix in self._open
            if name.startswith(prefix) and not (protected and name.count(".") == 1)
        ]
        for spelling in (*spellings, EXPORTED.get(name, name), name):
            if spelling.partition(".")[0] not in self.locals:
                return spelling
        return f"_root_.{name.removeprefix('_root_.')}"

    @contextmanager
    def bound(self, binder: Bind, is_wildcard: bool = False) -> Iterator[str]:
        """Name the variable, so that it hides none that the body mentions."""
        var = binder.var
        name = var.name.partition(HYGIENE_MARK)[0]
        # In a pattern, `none` would be the constructor.
        reserved = set(EXPORTED.values()) if binder.kind is Binding.PATTERN else set()
        if is_wildcard:
            name = "_"
        elif name in self.locals or name in ("", "_") or name in reserved:
            visible = {*map(self.variable, binder.free), *self.proofs.values(), *reserved}
            name = unused_name(name, visible)
        outer, is_new = self._names.get(var), name not in self.locals
        self._names[var] = name
        self.locals.add(name)
        yield name
        self._names[var] = outer or var.name
        if is_new:
            self.locals.remove(name)
