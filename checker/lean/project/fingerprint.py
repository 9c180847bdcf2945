"""A digest of a theorem's tokens and of all that they reach, for statements that cannot be read.

It is a Merkle tree: the digest of a declaration covers its own text and, for each name in it, the
digest of what the name means there. So it does not depend on where a declaration stands, or on
its namespace.

It works on tokens alone. So a field such as `x.f` is taken to be any `T.f` whose `T` may be the
type of something, and an instance is taken to be used wherever all that it is about is reached.
"""

from __future__ import annotations

import hashlib
from collections.abc import Generator, Hashable, Iterable
from dataclasses import dataclass

from checker.lean.project.environment import Environments
from checker.lean.project.instances import Instance
from checker.lean.project.outline import Entry
from checker.lean.project.subjects import Subjects
from checker.lean.project.traces import Tracer
from checker.lean.project.variables import Sections


@dataclass(frozen=True)
class _Node:
    digest: str
    reached: int  # a set, with a bit for each definition


# It yields each declaration that it needs, and is resumed once that has its node.
_Making = Generator[Entry, None, _Node]


class Fingerprints:
    def __init__(self, environments: Environments, sections: Sections) -> None:
        self._environments = environments
        self._tracer = Tracer(environments, sections)
        self._subjects = Subjects(environments, sections)
        self._nodes: dict[Entry, _Node] = {}
        self._positions: dict[Hashable, int] = {}
        self._needs: dict[Entry, int] = {}

    def of(self, theorem: Entry) -> str:
        missing = self._environments.graph.imports(theorem.module).missing
        digest = self._node(theorem).digest
        del self._nodes[theorem]  # few theorems are reached, and a node may be large
        return _digest([digest, *missing])

    def _node(self, root: Entry) -> _Node:
        """Depth first, with a stack of its own because chains of definitions can be long."""
        stack: list[tuple[Entry, _Making]] = []

        def enter(entry: Entry) -> None:
            if entry not in self._nodes:
                # Until it is made, it stands for itself in what refers back to it.
                self._nodes[entry] = _Node(entry.name, 0)
                stack.append((entry, self._make(entry)))

        enter(root)
        while stack:
            entry, making = stack[-1]
            try:
                enter(next(making))
            except StopIteration as made:
                self._nodes[entry] = made.value
                stack.pop()
        return self._nodes[root]

    def _make(self, entry: Entry) -> _Making:
        trace, nodes = self._tracer.trace(entry), self._nodes
        reached = self._set([entry, *trace.classes] if entry.is_definition else trace.classes)
        instances = self._subjects.instances(trace.environments)
        # Each link and each instance waits until what it needs is reached.
        waiting = [(self._set(each.needs), each.target) for each in trace.links]
        waiting += ((self._needed_by(each), each.entry) for each in instances)
        while ready := [target for needs, target in waiting if needs & reached == needs]:
            waiting = [(needs, target) for needs, target in waiting if needs & reached != needs]
            for target in ready:
                yield target
                reached |= nodes[target].reached

        def is_met(needs: int) -> bool:
            return needs & reached == needs

        links = sorted(
            f"{each.label} {nodes[each.target].digest}"
            for each in trace.links
            if is_met(self._set(each.needs))
        )
        used = (
            f"{nodes[each.entry].digest} {each.priority} {each.is_erased} {each.is_default}"
            for each in instances
            if is_met(self._needed_by(each))
        )
        return _Node(_digest([*trace.texts, *links, *used]), reached)

    def _needed_by(self, instance: Instance) -> int:
        if instance.entry not in self._needs:
            self._needs[instance.entry] = self._set(self._subjects.of(instance))
        return self._needs[instance.entry]

    def _set(self, members: Iterable[Hashable]) -> int:
        positions = self._positions
        return sum({1 << positions.setdefault(each, len(positions)) for each in members})


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()
