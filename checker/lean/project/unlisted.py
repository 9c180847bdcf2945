"""Doubts about names that Lean may have generated, and that no outline lists.

They come from `open private`, `to_additive`, fields copied from a parent structure, and the helpers
of a definition. A name that may be one of these is refused.
"""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from checker.lean.errors import Doubt
from checker.lean.project.outline import Entry
from checker.lean.project.translations import stem
from checker.lean.syntax.regexes import regex
from checker.logic.names import join, short_name

if TYPE_CHECKING:
    from checker.lean.project.environment import Environment

# A definition that takes a value apart gets helpers such as `f.match_1`, unless it can reuse some.
_MAY_HAVE_HELPERS = regex(r"=>|↦|\b(?:let|do|by|matches)\b")


class Unlisted:
    def __init__(self, environment: Environment) -> None:
        self._environment, self._graph = environment, environment.shared.graph

    def doubt(self, written: str) -> tuple[str, str] | None:
        """A blocker and a message, if the name may be that of an unlisted constant."""
        environment, parts = self._environment, written.split(".")
        if any(name in parts for name in environment.scope.opened_private):
            return "open private", f"`{written}` may be a name that `open private` brings"
        if (field := self._copied_fields.get(parts[0])) and not environment.exact(field):
            return "copied field", f"`{written}` may be `{field}`, a copy of a parent's field"
        copied = environment.shared.copies(environment.module)
        for namespace in environment.open_namespaces if copied else ():
            name = join(namespace, parts[0])
            for entry in copied.get(stem(name), ()):
                may_win = namespace or not environment.names.resolve(written)[0]
                if may_win and environment.sees(entry) and not environment.exact(name):
                    return "to_additive", f"`{name}` may be the copy made at {entry.place()}"
        return None

    def check_opens(self) -> None:
        """Refuses an `open B` that may mean either of two namespaces. Lean takes the innermost, and
        a definition `B` is a namespace if Lean has made a helper such as `B.match_1` for it."""
        environment = self._environment
        for inner, outer in pairwise(environment.names.opens):
            if inner.at != outer.at or short_name(inner.name) != short_name(outer.name):
                continue
            is_unsure = any(
                (each.module is not environment.module or each.command.at < inner.at)
                and _MAY_HAVE_HELPERS.search(each.text)
                for each in self._declared(inner.name)
            )
            if is_unsure and not environment.names.is_namespace(inner.name, inner.at):
                message = f"this `open` may be of the definition `{inner.name}`"
                raise Doubt("open of a definition", message, inner.at)

    @cached_property
    def _copied_fields(self) -> dict[str, str]:
        """The full names of the copied fields in the open namespaces, by their short names. If a
        parent shares a field with an earlier parent, Lean declares its other fields anew in the
        child."""
        found: dict[str, str] = {}
        for namespace in self._environment.open_namespaces:
            for structure in self._declared(namespace):
                earlier: set[str] = set()
                for parent in structure.parents if len(structure.parents) > 1 else ():
                    fields = self._fields_of(parent)
                    if fields & earlier:
                        found |= {name: join(namespace, name) for name in fields - earlier}
                    earlier |= fields
        return found

    def _fields_of(self, parent: str) -> set[str]:
        """The fields of every structure that `toB` may hold, inherited ones too."""
        parents, fields = [parent], set()
        for held in parents:
            for entry in self._graph.by_last_part.get(held.removeprefix("to"), ()):
                if entry.keyword in ("structure", "class") and self._environment.sees(entry):
                    fields |= entry.members.keys() - {"mk"}
                    parents += [each for each in entry.parents if each not in parents]
        return fields

    def _declared(self, name: str) -> list[Entry]:
        return list(filter(self._environment.sees, self._graph.declared.get(name, ())))
