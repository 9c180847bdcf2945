"""A source file, with all that Lean needs to compile it as Lake would."""

import re
from itertools import takewhile

from checker.confirm.names import lean_name
from checker.confirm.unproved import unproved_lemmas
from checker.judge.results import LeanFile
from checker.lean import Project
from checker.lean.project.files import decode
from checker.lean.project.imports import STANDARD_PACKAGES
from checker.lean.project.outline import Entry, Module, Scope
from checker.lean.syntax.commands import split_commands
from checker.logic.names import short_name

# Options that cost time, and change no meaning.
_WITHOUT_MEANING = re.compile(r"linter\.|warningAsError|pp\.")
_HEADER = re.compile(r"\s*(module\s*$|prelude\s*$|((public|private|meta)\s+)*import\s)")
_OPTION = re.compile(r"(?!weak\.)[\w.]+ (true|false|\d+)")


def describe(project: Project, path: str) -> LeanFile:
    graph, module = project.graph, project.module(path)
    imports, package = graph.imports(module), graph.package(module)
    options = {**imports.options, "autoImplicit": str(imports.auto_bound).lower()}
    own = {graph.module_name(each).partition(".")[0] for each in imports.modules}
    header = (
        f"{'public ' * each.is_public}import {'all ' * each.is_all}{each.name}"
        for each in module.imports
    )
    source, name = _with_examples_named(project, path), graph.module_name(module)
    options = {key: value for key, value in options.items() if not _WITHOUT_MEANING.match(key)}
    theorems = project.theorems(path)
    lemmas = unproved_lemmas(imports.modules, module)
    return LeanFile(
        path,
        source,
        name or "_stdin",
        (*["module"] * module.is_module, *header),
        package.folder if package else "",
        tuple(options.items()),
        tuple(sorted(set(STANDARD_PACKAGES) - own)),
        tuple(dict.fromkeys((attribute, lean_name(lemma)) for attribute, lemma in lemmas)),
        is_importable=bool(package and package.claiming_folders(name)),
        imports=tuple(lean_name(each.name) for each in module.imports),
        reached=tuple(graph.module_name(each) for each in imports.modules if each is not module),
        body=_body(module, source, options),
        declared=tuple(
            dict.fromkeys([e.name for e in module.declared] + [t.name for t in theorems])
        ),
        hidden=(
            *(each.name for each in module.declared if each.is_private),
            *(each.name for each in theorems if not each.entry.name),
        ),
        has_mathlib=any(name.partition(".")[0] == "Mathlib" for name in imports.standard),
    )


def _body(module: Module, source: str, options: dict[str, str]) -> str:
    """The source without its imports and with every scope closed, to be copied into another
    file."""
    pairs = zip(source.split("\n"), module.code.text.split("\n"), strict=False)
    lines, is_header = [], True
    for line, code in takewhile(_is_before_exit, pairs):
        if code.strip():
            is_header = is_header and bool(_HEADER.match(code))
        if not (is_header and code.strip()):
            lines.append(line)
    ends: list[str] = []
    for command in split_commands(module.code):
        name = Entry(module, command, Scope()).arguments.strip()
        if command.keyword in ("namespace", "section", "mutual"):
            ends += name.split(".") if command.keyword != "mutual" else [""]
        elif command.keyword == "end":
            del ends[-name.count(".") - 1 :]
    settings = (
        f"set_option {key} {value}"
        for key, value in options.items()
        if _OPTION.fullmatch(f"{key} {value}") and (key, value) != ("autoImplicit", "true")
    )
    closing = (f"end {name}".strip() for name in reversed(ends))
    return "\n".join((*settings, "\n".join(lines).strip("\n"), *closing))


def _is_before_exit(line: tuple[str, str]) -> bool:
    return not line[1].lstrip().startswith("#exit")


def _with_examples_named(project: Project, path: str) -> str:
    """The source with each `example` made a `def`, as Lean keeps no record of an example.

    Lean elaborates an example as a `def`. A `theorem` would take other section variables.
    """
    lines = decode(path, project.graph.packages.read(path) or b"").split("\n")
    for theorem in reversed(project.theorems(path)):
        entry = theorem.entry
        if entry.keyword == "example":
            line, start = lines[entry.line - 1], entry.module.code.written_column(entry.command.at)
            named = f"def {short_name(theorem.name)} "
            lines[entry.line - 1] = line[:start] + line[start:].replace("example", named, 1)
    return "\n".join(lines)
