"""A saved JSON report, read back to tell old findings from new ones."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.judge.results import Result, lasting_name
from checker.judge.verdict import Verdict
from checker.report.json_report import FORMAT
from checker.report.paths import shown_path
from checker.report.wording import plain


class BaselineError(Exception):
    """Its message is one line, for the user."""


@dataclass(frozen=True)
class Saved:
    name: str
    verdict: Verdict
    path: str
    statement: str


class Baseline:
    def __init__(self, saved: Iterable[Saved]) -> None:
        self._by_name: dict[str, list[Saved]] = defaultdict(list)
        for item in saved:
            self._by_name[lasting_name(item.name)].append(item)

    def verdicts(self, results: Sequence[Result]) -> list[Verdict | None]:
        """The verdict that each result had, or None for a new theorem.

        Names can repeat, and those of examples shift. A saved verdict goes to one result only: by
        file and statement if it can, or else by one of them, or else by name.
        """
        left = {name: list(saved) for name, saved in self._by_name.items()}
        found: list[Verdict | None] = [None] * len(results)
        for same_path, same_statement in (True, True), (False, True), (True, False), (False, False):
            for index, result in enumerate(results):
                candidates = left.get(lasting_name(result.declaration.name))
                if found[index] or not candidates:
                    continue
                path = shown_path(result.declaration.location.path)
                name, statement = result.declaration.name, result.reading.statement
                for position, saved in enumerate(candidates):
                    if (not same_path or saved.path == path) and (
                        saved.statement == statement if same_statement else saved.name == name
                    ):
                        found[index] = candidates.pop(position).verdict
                        break
        return found


def load_baseline(path: str | Path) -> Baseline:
    def refusal(problem: str) -> BaselineError:
        return BaselineError(plain(f"cannot use the baseline {path}: {problem}"))

    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise refusal(error.strerror or "it cannot be read") from None
    except (ValueError, RecursionError) as error:
        raise refusal(f"it is not JSON ({error})") from None
    match document:
        case {"format": int(version), "results": list(results)} if version == FORMAT:
            saved = [_saved(result) for result in results]
        case {"format": version} if version != FORMAT:
            raise refusal(f"it has format {version!r:.20}, and this version reads format {FORMAT}")
        case _:
            raise refusal("it is not a report made by `lemmascope check --format json`")
    if None in saved:
        raise refusal(f"result {saved.index(None) + 1} lacks a name or a known verdict")
    return Baseline(filter(None, saved))


def _saved(result: object) -> Saved | None:
    match result:
        case {"name": str(name), "verdict": str(verdict), **rest} if verdict in list(Verdict):
            location = rest.get("location")
            path = str(location.get("path", "")) if isinstance(location, dict) else ""
            return Saved(name, Verdict(verdict), shown_path(path), str(rest.get("statement", "")))
    return None
