"""A JSONL file, one row at a time. A line that cannot be used is a row that says why."""

import codecs
import json
import os
import re
import select
import stat
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from checker.logic.definitions import Location
from checker.logic.frozen import frozen
from checker.run.errors import RunError
from checker.run.trees import Tree

MAX_LINE_BYTES = 20_000_000
_CHUNK_BYTES = 2**18
_PIPE_SECONDS = 0.02
_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*(?:\{|$)")


class Fields(NamedTuple):
    """Where a row has its parts."""

    statement: str = "formal_statement"
    header: str = "header"
    name: str = "name"
    usual_header: str = ""  # the text for a row that has none


USUAL_FIELDS = Fields()


@frozen
class Row:
    tree: Tree  # in which its imports are looked for
    location: Location
    name: str = ""
    header: str = ""
    statement: str = ""
    fault: str = ""  # why it has no statement

    @property
    def folder(self) -> str:
        return os.path.dirname(self.location.path)


@frozen
class DataSet:
    tree: Tree
    path: str
    fields: Fields = USUAL_FIELDS

    def rows(self) -> Iterator[Row | None]:
        """A blank line is no row. None means that a pipe has no more for now."""
        number = 0
        for line in _lines(self._chunks()):
            if line is None:
                yield None
                continue
            number += 1
            if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise RunError(f"{self.path}: the file is not UTF-8; save it as UTF-8")
            if len(line) > MAX_LINE_BYTES or line.removeprefix(codecs.BOM_UTF8).strip():
                location = Location(self.path, number)
                try:
                    row = self._row(_record(line), location)
                except ValueError as error:
                    row = Row(self.tree, location, fault=str(error))
                yield row

    def length(self) -> int:
        """In lines, or 0 for a pipe, which can be read only once."""
        chunks = self._chunks() if os.path.isfile(self.path) else ()
        return sum(chunk.count(b"\n") for chunk in chunks if chunk)

    def _chunks(self) -> Iterator[bytes | None]:
        try:
            with open(self.path, "rb", buffering=0) as file:
                is_pipe = stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)
                while True:
                    if is_pipe and not select.select([file], [], [], _PIPE_SECONDS)[0]:
                        yield None
                    elif chunk := file.read(_CHUNK_BYTES):
                        yield chunk
                    else:
                        return
        except OSError as error:
            raise RunError(f"{self.path}: {error.strerror}") from error

    def _row(self, record: Mapping[str, Any], location: Location) -> Row:
        fields, given = self.fields, record.get(self.fields.name)
        name = str(given) if isinstance(given, str | int) and not isinstance(given, bool) else ""
        try:
            statement = _text(record, fields.statement, "statement")
            # A header that was asked for by name and is left out could change every meaning.
            has_header = fields.header in record or fields.header != USUAL_FIELDS.header
            header = _text(record, fields.header, "header") if has_header else ""
            if not statement.strip():
                raise ValueError(f"its field `{fields.statement}` is empty or null")
        except ValueError as error:
            return Row(self.tree, location, name, fault=str(error))
        header = header if header.strip() else fields.usual_header
        return Row(self.tree, location, name, header, statement)


@frozen
class Records(DataSet):
    """Rows that are in memory already."""

    records: Sequence[Mapping[str, Any]] = ()

    def rows(self) -> Iterator[Row]:
        for number, record in enumerate(self.records, 1):
            yield self._row(record, Location(self.path, number))

    def length(self) -> int:
        return len(self.records)


def _lines(chunks: Iterator[bytes | None]) -> Iterator[bytes | None]:
    """Split chunks into lines, passing on None. An overlong line is cut just past the limit."""
    line = bytearray()
    for chunk in chunks:
        if chunk is None:
            yield None
            continue
        for index, part in enumerate(chunk.split(b"\n")):
            if index:
                yield bytes(line)
                line.clear()
            if len(line) <= MAX_LINE_BYTES:
                line += part
    yield bytes(line)


class _Number(str):
    """A JSON number, kept as text: it may be a row's name, and converting a long one is slow."""


_decode = json.JSONDecoder(parse_int=_Number, parse_float=_Number, strict=False).decode


def _record(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise ValueError(f"it is longer than the limit of {MAX_LINE_BYTES // 10**6} MB")
    if _ARRAY.match(line):
        raise ValueError("it starts a JSON array (`jq -c '.[]'` makes rows of one)")
    try:
        record = _decode(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8") from error
    except json.JSONDecodeError as error:
        if b"}\r{" in line:
            raise ValueError("the lines end in CR alone (use LF or CRLF)") from error
        raise ValueError(f"it is not JSON ({error.msg}: column {error.pos + 1})") from error
    except RecursionError as error:
        raise ValueError("its JSON is nested too deeply") from error
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    return record


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not isinstance(value, _Number)


def _text(record: Mapping[str, Any], field: str, part: str) -> str:
    if field not in record:
        others = ", ".join(map(str, record))[:200] or "none"
        raise ValueError(
            f"it has no field `{field}`; --{part}-field names another (it has {others})"
        )
    if record[field] is not None and not _is_text(record[field]):
        raise ValueError(f"its field `{field}` is not a string")
    return record[field] or ""
