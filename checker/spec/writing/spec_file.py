"""A whole spec file: its imports, the definitions that its theorems reach, and the theorems.

Each part is run as soon as it is written, and is kept only if that gives back what it was written
from. So a fault in the writer can leave a theorem out, and cannot change what one says.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from checker import spec
from checker.judge.compare.canonical_hash import Keys
from checker.logic.definitions import Defined, Definition, Inductive, Origin, UnreadType
from checker.logic.errors import IllTyped, Unsupported
from checker.logic.names import as_written
from checker.logic.statement import (
    Declaration,
    Statement,
    definition_roots,
    mentioned,
    mentioned_by,
)
from checker.logic.terms import Unread
from checker.spec.writing import declarations
from checker.spec.writing.code import (
    INDENT,
    WIDTH,
    Code,
    Display,
    Invocation,
    Literal,
    Member,
    Name,
    escaped,
)
from checker.spec.writing.declarations import Block
from checker.spec.writing.names import Globals, exported

_TITLE = '"""Specs that `lemmascope spec` wrote from Lean."""'

MAX_NODES = 100_000  # of one declaration; `let` can make a term exponentially longer than its text


class LeftOut(NamedTuple):
    declaration: Declaration
    reason: str


@dataclass(frozen=True)
class SpecText:
    text: str
    written: int
    left_out: tuple[LeftOut, ...]


def write_specs(theorems: Sequence[Declaration]) -> SpecText:
    file = _File(theorems)
    definitions: dict[Block, None] = {}
    blocks, left_out = [], []
    for theorem in theorems:
        try:
            if not theorem.statement:
                raise Unsupported(theorem.reason)
            needed = file.needed(mentioned(*theorem.statement.roots))
            blocks.append(file.theorem(theorem, theorem.statement))
            definitions |= needed
        except Unsupported as error:
            left_out.append(LeftOut(theorem, error.reason))
    return SpecText(_text([*definitions, *blocks], left_out), len(blocks), tuple(left_out))


class _File:
    def __init__(self, theorems: Sequence[Declaration]) -> None:
        self._known, self._keys = Globals(), Keys()
        self._namespace: dict[str, Any] = {}  # in which the parts run
        self._definitions: dict[Defined, dict[Block, None] | Unsupported] = {}
        by_path: dict[str, list[Declaration]] = {}
        for each in theorems:
            by_path.setdefault(each.location.path, []).append(each)
        self._modules = {path: self._module(own) for path, own in by_path.items()}

    def _module(self, theorems: list[Declaration]) -> tuple[Name, str]:
        """The `Module(…)` for the theorems of one Lean file, and the namespace that it supplies."""
        module, url = theorems[0].module, theorems[0].documentation_url
        spaces = Counter(each.name.rpartition(".")[0] for each in theorems)
        namespace = "" if "" in spaces else spaces.most_common(1)[0][0]
        site, is_page, _ = url.partition(f"/{module.replace('.', '/')}.html")
        options = {"namespace": namespace, "documentation": site if is_page else ""}
        named: dict[str, Code] = {key: Literal(value) for key, value in options.items() if value}
        if missing := dict.fromkeys(name for each in theorems for name in each.missing_imports):
            named["missing_imports"] = Display(list, list(map(Literal, missing)))
        source = Invocation(exported("Module"), Literal(module), **named)
        word = self._known.new(module.rpartition(".")[2].lower() or "lean")
        return Name(word, None, source), namespace

    def needed(self, mentions: Iterable[Defined]) -> dict[Block, None]:
        """The parts that define these, each after those that it uses."""
        found: dict[Block, None] = {}
        for each in mentions:
            if each.origin is Origin.LIBRARY:
                continue
            if each not in self._definitions:
                group = each.cycle.members if each.cycle else (each,)
                try:
                    self._definitions |= dict.fromkeys(group, self._group(group))
                except Unsupported as error:
                    self._definitions |= dict.fromkeys(group, error)
            if isinstance(known := self._definitions[each], Unsupported):
                raise known.with_traceback(None)
            found |= known
        return found

    def _group(self, group: Sequence[Defined]) -> dict[Block, None]:
        """A definition, or several that mention each other."""
        for each in group:
            unread = each.body if isinstance(each, Definition) else each
            if isinstance(unread, Unread | UnreadType):
                raise Unsupported(f"it uses something that cannot be read: {unread.reason}")
        found = self.needed(m for each in group for m in mentioned_by(each) if m not in group)

        def write() -> Block:
            if not group[0].cycle:
                return self._definition(group[0], 0)
            inner = [self._definition(each, INDENT) for each in group]
            text = "\n\n".join(["with recursive():", *(each.text for each in inner)])
            return Block(text, (exported("recursive"), *(n for b in inner for n in b.names)))

        def is_faithful(original: Defined) -> bool:
            value = self._namespace[self._known[original].flat]
            made = value.definition if isinstance(original, Definition) else value._definition()
            return made == original or self._keys.body(made) == self._keys.body(original)

        size = sum(root.size for each in group for root in definition_roots(each))
        try:
            return found | {self._checked(size, write, lambda: all(map(is_faithful, group))): None}
        except Unsupported as error:
            raise Unsupported(f"in `{as_written(group[0].name)}`: {error.reason}") from error

    def _definition(self, definition: Defined, indent: int) -> Block:
        options: dict[str, Code] = {}
        if isinstance(definition, Definition):
            kind, options = (
                "definition",
                {"inductive": Literal(True)} if definition.is_inductive else {},
            )
        elif not isinstance(definition, Inductive):
            raise Unsupported("a spec cannot declare a subset of a type")
        elif declarations.is_structure(definition):
            constructor = definition.constructors[0].name
            kind, options = (
                "structure",
                {} if constructor == "mk" else {"constructor": Literal(constructor)},
            )
        else:
            kind = "inductive"
        path = definition.location.path if definition.location else ""
        decorator, word = (
            self._decorator(kind, definition.name, path, options),
            self._known[definition].flat,
        )
        return declarations.function(
            definition, decorator, word, definition.description, self._known, indent
        )

    def theorem(self, theorem: Declaration, statement: Statement) -> Block:
        word = self._known.new(theorem.name)

        def write() -> Block:
            ignore: dict[str, Code] = (
                {"ignore": Literal(theorem.ignored)} if theorem.ignored else {}
            )
            decorator = self._decorator("theorem", theorem.name, theorem.location.path, ignore)
            return declarations.function(
                statement, decorator, word, theorem.description, self._known
            )

        def is_faithful() -> bool:
            made = self._namespace[word]
            return made.name == theorem.name and (
                made.statement.roots == statement.roots
                or self._keys.statement(made.statement) == self._keys.statement(statement)
            )

        return self._checked(sum(root.size for root in statement.roots), write, is_faithful)

    def _decorator(self, kind: str, name: str, path: str, options: dict[str, Code]) -> Code:
        module, namespace = self._modules.get(path, (None, ""))
        space, _, last = name.rpartition(".")
        if module is None or (namespace and not space):
            return Invocation(exported(kind), Literal(name), **options)
        label = Literal(last if space == namespace else name)
        return Invocation(Member(module, kind, is_attribute=True), label, **options)

    def _checked(
        self, size: int, write: Callable[[], Block], is_faithful: Callable[[], bool]
    ) -> Block:
        if size > MAX_NODES:
            raise Unsupported(f"written out, it has more than {MAX_NODES:,} parts")
        try:
            block = write()
            unbound = (name for name in block.names if name.flat not in self._namespace)
            exec("\n".join([*_preamble(unbound), block.text]), self._namespace)
        except (RecursionError, MemoryError, SyntaxError) as error:  # each is a limit of Python's
            raise Unsupported("it is nested more deeply than Python allows") from error
        except IllTyped as error:
            raise Unsupported(f"a spec cannot say it: {error}") from error
        except Unsupported:
            raise
        except Exception as error:
            raise Unsupported(f"writing it failed with {error!r}, a bug in lemmascope") from error
        if not is_faithful():
            raise Unsupported("its spec would not read back as the same")
        return block


def _preamble(used: Iterable[Name]) -> list[str]:
    """The imports, the modules and the library's constants, a paragraph for each."""
    names = {name.flat: name for name in used}
    bound = {word: name.source for word, name in names.items() if name.source}
    words = {*names, *(inner.flat for source in bound.values() for inner in source.names())}
    imported = sorted(words.intersection(spec.__all__), key=lambda w: (not w.isupper(), w))
    line = f"from checker import {', '.join(imported)}"
    if len(line) > WIDTH:
        line = "from checker import (\n" + "".join(f"    {word},\n" for word in imported) + ")"
    lines = [f"{word} = {source.text(0, len(word) + 3)}" for word, source in bound.items()]
    modules = [each for each in lines if " = Module(" in each]
    constants = sorted(set(lines) - set(modules))
    return list(filter(None, [line if imported else "", "\n".join(modules), "\n".join(constants)]))


def _text(blocks: Sequence[Block], left_out: Sequence[LeftOut]) -> str:
    top = [_TITLE, *_preamble(name for block in blocks for name in block.names)]
    parts = ["\n\n".join(top), *(block.text for block in blocks)]
    if left_out:
        lines = ["# These theorems have no spec."]
        for theorem, reason in left_out:
            text = escaped(" ".join(f"{theorem.name}: {reason}".split()))
            lines += declarations.wrapped(text, "# - ", "#   ")
        parts.append("\n".join(lines))
    body = "\n\n\n".join(parts) + "\n"
    return body + _seal(body)


def is_untouched(text: str) -> bool:
    """Whether it is a file that `write_specs` gave, and no one has edited it since."""
    body = text.rpartition("\n# ")[0]
    return text == body + _seal(body)


def _seal(body: str) -> str:
    digest = sha256(body.encode()).hexdigest()[:12]
    return f"\n# `lemmascope spec` will not overwrite this file once it is edited ({digest}).\n"
