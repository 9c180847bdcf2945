"""What a lakefile says about where modules are. It is searched as text, and never run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from checker.lean.errors import SourceError
from checker.lean.syntax.code import reveal, strip_comments
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, unescaped

LAKEFILES = ("lakefile.lean", "lakefile.toml")

_AUTO_BOUND_OFF = regex(r"(?<![A-Za-z])autoImplicit\W{1,12}[Ff]alse")
_OPTION = regex(rf"(?:`|-D\s*)({IDENTIFIER})\s*[,=]\s*(?:\.of\w+\s+)?(\w+)")
_BLOCK = regex(r"(?<![\w.])(package|lean_lib|lean_exe|require|script|target|extern_lib)\s")
_PATH = r'\s*("[0-9a-f]*"(?:\s*/\s*"[0-9a-f]*")*)'
_NAME = regex(rf"\s*({IDENTIFIER})")
_ROOTS = regex(r"\b(?:roots?|globs)\s*:=\s*(#\[[^\]]*\]|\S+)")


@dataclass(frozen=True)
class Target:
    """A library or an executable: the modules under `roots` are in `folder`."""

    folder: str | None  # None where the lakefile computes it
    roots: tuple[str, ...]

    def claims(self, module: str) -> bool:
        return any(f"{module}.".startswith(f"{root}.") for root in self.roots)


@dataclass(frozen=True)
class Lakefile:
    """The paths are relative to the folder of the lakefile, and targets to `sources`."""

    sources: str | None = "."
    targets: tuple[Target, ...] = ()
    dependencies: tuple[str, ...] = ()  # those that are required by path
    packages: str = ".lake/packages"  # where Lake puts the others
    auto_bound: bool = True
    # The options of Lean that it sets, for the package or for any target, without `weak.`.
    options: dict[str, str] = field(default_factory=dict, hash=False)
    name: str = ""


def read_lakefile(path: str, text: str) -> Lakefile:
    if not path.endswith(".toml"):
        return _from_lean(text)
    import tomllib

    try:
        return _from_toml(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, TypeError, AttributeError) as error:
        raise SourceError(f"{path}: not a valid lakefile ({error})") from error


def _from_toml(table: dict[str, Any]) -> Lakefile:
    def target(given: dict[str, Any]) -> Target:
        roots = [given.get("root") or given.get("name", ""), *given.get("globs", ())]
        names = (unescaped(str(each)).rstrip(".*+") for each in given.get("roots") or roots)
        return Target(str(given.get("srcDir", ".")), tuple(names))

    return Lakefile(
        str(table.get("srcDir", ".")),
        tuple(map(target, (*table.get("lean_lib", ()), *table.get("lean_exe", ())))),
        tuple(str(each["path"]) for each in table.get("require", ()) if "path" in each),
        str(table.get("packagesDir", Lakefile.packages)),
        not _AUTO_BOUND_OFF.search(str(table)),
        _options("\n".join(_settings(table))),
        str(table.get("name", "")),
    )


def _settings(value: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """The options in a TOML value, as arguments of `lean`. They may be nested tables, a list of
    names and values, or such arguments already."""
    if isinstance(value, list):
        for each in value:
            yield from _settings(each, path)
    elif isinstance(value, dict):
        is_pair = value.keys() == {"name", "value"}
        for key, each in [(value["name"], value["value"])] if is_pair else value.items():
            yield from _settings(each, (*path, key))
    elif "leanOptions" in path:
        name = ".".join(path[path.index("leanOptions") + 1 :])
        yield f"-D{name}={str(value).lower() if isinstance(value, bool) else value}"
    elif path[-1].endswith("LeanArgs"):
        yield str(value)


def _options(text: str) -> dict[str, str]:
    return {name.removeprefix("weak."): value for name, value in _OPTION.findall(text)}


def _from_lean(text: str) -> Lakefile:
    code = strip_comments(text)
    _, *pieces = _BLOCK.split(code.text)
    blocks = list(zip(pieces[::2], pieces[1::2], strict=True))
    package = "".join(block for kind, block in blocks if kind == "package")
    required = (_path_after(r"\bfrom", block) for kind, block in blocks if kind == "require")
    return Lakefile(
        _source_folder(package),
        tuple(_target(block) for kind, block in blocks if kind in ("lean_lib", "lean_exe")),
        tuple(filter(None, required)),
        _path_after(r"\bpackagesDir\s*:=", package) or Lakefile.packages,
        not _AUTO_BOUND_OFF.search(code.written(0, len(code.text))),
        _options(code.written(0, len(code.text))),
        _name(package),
    )


def _name(block: str) -> str:
    """It is an identifier or a string."""
    found = _NAME.match(block)
    return found[1].strip("«»") if found else _path_after(r"\A", block)


def _target(block: str) -> Target:
    listed = re.findall(rf"`({IDENTIFIER})", " ".join(_ROOTS.findall(block)))
    roots = listed or [_name(block)]
    return Target(_source_folder(block), tuple(map(unescaped, roots)))


def _source_folder(block: str) -> str | None:
    """None if it is given as anything but a path that is written out."""
    key = r"\bsrcDir\s*:="
    if not re.search(key, block):
        return "."
    is_literal = re.search(rf"{key}(?>{_PATH})(?!\s*[/+.<|])", block)
    return _path_after(key, block) or "." if is_literal else None


def _path_after(key: str, block: str) -> str:
    """A path is a string, or strings joined by `/`."""
    found = re.search(key + _PATH, block)
    return "/".join(reveal(part.strip()) for part in found[1].split("/")) if found else ""
