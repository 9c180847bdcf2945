"""A source file, with all that Lean needs to compile it as Lake would."""

import re

from checker.judge.results import LeanFile
from checker.lean import Project
from checker.lean.project.files import decode
from checker.lean.project.imports import STANDARD_PACKAGES
from checker.logic.names import short_name

# They cost time, and change no meaning.
_WITHOUT_MEANING = re.compile(r"linter\.|warningAsError|pp\.")


def describe(project: Project, path: str) -> LeanFile:
    graph, module = project.graph, project.module(path)
    imports, package = graph.imports(module), graph.package(module)
    options = {**imports.options, "autoImplicit": str(imports.auto_bound).lower()}
    own = {graph.module_name(each).partition(".")[0] for each in imports.modules}
    header = (
        f"{'public ' * each.is_public}import {'all ' * each.is_all}{each.name}"
        for each in module.imports
    )
    return LeanFile(
        path,
        _with_examples_named(project, path),
        graph.module_name(module) or "_stdin",
        (*["module"] * module.is_module, *header),
        package.folder if package else "",
        tuple(each for each in options.items() if not _WITHOUT_MEANING.match(each[0])),
        tuple(sorted(set(STANDARD_PACKAGES) - own)),
    )


def _with_examples_named(project: Project, path: str) -> str:
    """Lean forgets an `example` at once, so nothing could be asked of it. It elaborates one as a
    definition, which differs from a theorem in the variables that it takes."""
    lines = decode(path, project.graph.packages.read(path) or b"").split("\n")
    for theorem in reversed(project.theorems(path)):
        entry = theorem.entry
        if entry.keyword == "example":
            line, start = lines[entry.line - 1], entry.module.code.written_column(entry.command.at)
            named = f"def {short_name(theorem.name)} "
            lines[entry.line - 1] = line[:start] + line[start:].replace("example", named, 1)
    return "\n".join(lines)
