"""The hash of a theorem's tokens and of all the declarations that they reach.

It is a Merkle tree: the digest of a declaration covers its own text and, for each name in it, the
digest of what the name means there. So it does not depend on where a declaration stands, or on its
namespace.

Without types, what a theorem reaches must be overestimated. A field `x.f` is taken to be every
`T.f` for which `T` is reached. An instance is taken to be used if all its subjects are reached.

Where two digests differ, `reach` gives the trees themselves. From those the judge can tell a mere
renaming, or else say which declaration changed.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Generator, Hashable, Iterable
from dataclasses import replace

from checker.lean.fingerprint.subjects import Subjects
from checker.lean.fingerprint.traces import Tracer
from checker.lean.fingerprint.type_tokens import has_movable_fields, movable_constructors
from checker.lean.project.classes import ANY
from checker.lean.project.environment import Environments
from checker.lean.project.instances import Instance
from checker.lean.project.outline import Entry, Module
from checker.lean.project.variables import Sections
from checker.logic.definitions import Location
from checker.logic.frozen import frozen
from checker.logic.names import short_name
from checker.logic.reach import INSTANCE, Reach, Reached

_BODY = re.compile(r":=|\swhere\b")


@frozen
class _Node:
    digest: str
    reached: int  # a bit set of the definitions and classes that it reaches
    parameters: tuple[str, ...] = ()
    skeleton: str = ""
    words: tuple[str, ...] = ()
    links: tuple[tuple[str, Entry], ...] = ()
    is_positional: bool = False
    counts_fields: bool = False


# A node under construction. The generator yields each declaration whose node it needs, and is
# resumed once that is made.
_Making = Generator[Entry, None, _Node]


class Fingerprints:
    def __init__(self, environments: Environments, sections: Sections) -> None:
        self._environments = environments
        self._tracer = Tracer(environments, sections)
        self._subjects = Subjects(environments, sections)
        self._nodes: dict[Entry, _Node] = {}
        self._positions: dict[Hashable, int] = {}
        self._needs: dict[Entry, int] = {}
        self._reached: dict[Entry, Reached] = {}
        self._in_sight: dict[Module, frozenset[str]] = {}

    def of(self, theorem: Entry) -> str:
        missing = self._environments.graph.imports(theorem.module).missing
        digest = self._node(theorem).digest
        del self._nodes[theorem]  # few theorems are reached, and a node may be large
        return _digest([digest, *missing])

    def reach(self, theorem: Entry) -> Reach:
        entries, pending = {theorem}, [theorem]
        while pending:
            targets = {target for _, target in self._node(pending.pop()).links} - entries
            entries |= targets
            pending += targets
        module = theorem.module
        if module not in self._in_sight:
            declared = (*self._environments.imported(module, "declared"), *module.declared)
            self._in_sight[module] = frozenset(each.name for each in declared)
        missing = self._environments.graph.imports(module).missing
        root, in_order = (
            replace(each, skeleton=_digest([each.skeleton, *missing]))
            for each in (self._described(theorem), self._in_order(theorem))
        )
        root = replace(root, in_order=in_order)
        return Reach(root, {id(e): self._described(e) for e in entries}, self._in_sight[module])

    def _described(self, entry: Entry) -> Reached:
        if entry not in self._reached:
            found = _reached(entry, self._node(entry))
            if has_movable_fields(entry):
                found = replace(found, in_order=self._in_order(entry))
            self._reached[entry] = found
        return self._reached[entry]

    def _in_order(self, entry: Entry) -> Reached:
        """The declaration with its binders or fields in a canonical order."""
        making = self._make(entry, in_order=True)
        while True:
            try:
                self._node(next(making))
            except StopIteration as made:
                return _reached(entry, made.value)

    def _node(self, root: Entry) -> _Node:
        """Depth first, with a stack of its own because chains of definitions can be long."""
        stack: list[tuple[Entry, _Making]] = []

        def enter(entry: Entry) -> None:
            if entry not in self._nodes:
                # A placeholder, for the declarations in a cycle that refer back to this one.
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

    def _make(self, entry: Entry, in_order: bool = False) -> _Making:
        trace, nodes = self._tracer.trace(entry, in_order), self._nodes
        reached = self._set([entry, *trace.classes] if entry.is_definition else trace.classes)
        instances = self._subjects.instances(trace.environments)
        # A fixed point: a link or an instance counts once all that it needs is reached, and then
        # adds what it reaches itself.
        waiting = [(self._set(each.needs), each.target) for each in trace.links]
        waiting += ((self._needed_by(each), each.entry) for each in instances)
        while ready := [target for needs, target in waiting if needs & reached == needs]:
            waiting = [(needs, target) for needs, target in waiting if needs & reached != needs]
            for target in ready:
                yield target
                reached |= nodes[target].reached

        def is_met(needs: int) -> bool:
            return needs & reached == needs

        def places(target: Entry) -> list[int]:
            """The position in the target's parameters of each named argument. Parameters are hashed
            without their names, so this is what ties `(n := 1)` to one of them."""
            parameters = nodes[target].parameters
            return [parameters.index(each) if each in parameters else -1 for each in trace.labels]

        links = [
            (f"{each.label} {places(each.target)}", each.target)
            for each in trace.links
            if is_met(self._set(each.needs))
        ]
        links.sort(key=lambda link: (link[0], nodes[link[1]].digest))
        # The order of instances matters only within a class, so a stable sort by class is safe.
        used = [each for each in instances if is_met(self._needed_by(each))]
        if all(each.class_ != ANY for each in used):
            used.sort(key=lambda each: each.class_ if isinstance(each.class_, str) else "")
        links += ((f"{INSTANCE} {i.priority} {i.is_erased} {i.is_default}", i.entry) for i in used)
        skeleton = _digest(trace.texts)
        linked = (f"{label} {nodes[target].digest}" for label, target in links)
        digest = _digest([skeleton, *trace.words, *trace.names, *linked])
        parameters, words = tuple(trace.parameters), tuple(trace.words)
        counts = trace.is_positional, trace.counts_fields
        return _Node(digest, reached, parameters, skeleton, words, tuple(links), *counts)

    def _needed_by(self, instance: Instance) -> int:
        if instance.entry not in self._needs:
            self._needs[instance.entry] = self._set(self._subjects.of(instance))
        return self._needs[instance.entry]

    def _set(self, members: Iterable[Hashable]) -> int:
        positions = self._positions
        return sum({1 << positions.setdefault(each, len(positions)) for each in members})


def _reached(entry: Entry, node: _Node) -> Reached:
    text = " ".join(entry.module.code.written(entry.command.at, entry.command.end).split())
    declares = (short_name(entry.name), *entry.members) if entry.is_definition else ()
    return Reached(
        entry.name or _BODY.split(text, 1)[0].strip(),
        Location(entry.module.path, entry.line),
        text,
        node.skeleton,
        node.words,
        frozenset(declares),
        tuple((label, id(target)) for label, target in node.links),
        frozenset(movable_constructors(entry)),
        node.is_positional,
        node.counts_fields,
    )


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()
