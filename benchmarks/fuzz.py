"""Feeds the readers truncated and mutated input: `python -m benchmarks.fuzz`.

A reader may refuse a file or a declaration. Any other exception, or a slow answer, is a failure.
"""

import faulthandler
import random
import re
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from checker.lean import MemoryFiles, Project, SourceError
from checker.lean.pages import read_page
from checker.printing.lean import show_statement

SEEDS = sorted(Path(__file__).with_name("fuzz_seeds").iterdir())
SLOW_SECONDS, HANG_SECONDS = 2, 60
CONTEXT = 10  # paragraphs

_THEOREM = re.compile("theorem|lemma|example")
_PIECE = re.compile(r"</?\w+[^<>]*>|\w+|\s+|.", re.DOTALL)
_SPLINTERS = """
    ( ) [ ] { } ⟨ ⟩ ⦃ | , : := => . · _ ↑ ⇑ ⁻¹ - ^ → ∀ ∑ ∈ ⋯ ✝ « » " ' ` /- -/ -- @[ # \\ \0 < &
    0 1.5 1e9 0x 99999999999999999999 fun if then else let match with by where end in open Type Prop
    ℕ ℝ Fin Set theorem def instance structure variable namespace notation self Equations
""".split()  # noqa: SIM905


class Case(NamedTuple):
    path: str
    content: bytes


def cases(seed: int, count: int, paths: Sequence[Path] = SEEDS) -> Iterator[Case]:
    chance = random.Random(seed)
    texts = [(path.name, path.read_text(encoding="utf-8").split("\n\n")) for path in paths]
    for _ in range(count):
        name, paragraphs = chance.choice(texts)
        pieces = _PIECE.findall(_excerpt(paragraphs, chance))
        for _ in range(chance.choice([1, 1, 2, 4, 10])):
            _mutate(pieces, chance)
        content = "".join(pieces).encode()
        is_cut = chance.random() < 0.15
        yield Case(name, content[: chance.randint(0, len(content))] if is_cut else content)


def _excerpt(paragraphs: list[str], chance: random.Random) -> str:
    """One paragraph with a theorem, after the first few that have none."""
    stated = [at for at, paragraph in enumerate(paragraphs) if _THEOREM.search(paragraph)]
    at = chance.choice(stated or [0])
    context = [paragraph for paragraph in paragraphs[:at] if not _THEOREM.search(paragraph)]
    return "\n\n".join([*context[:CONTEXT], paragraphs[at]])


def _mutate(pieces: list[str], chance: random.Random) -> None:
    at, other = (chance.randint(0, len(pieces)) for _ in range(2))
    span = slice(at, at + chance.choice([1, 1, 1, 2, 5, 20]))
    words = [piece for piece in pieces if piece.isalnum()] or _SPLINTERS
    pieces[span] = chance.choice(
        [
            [],
            pieces[span] * chance.choice([2, 2, 30]),
            pieces[other : other + chance.randint(1, 8)],
            [chance.choice(words)],
            [chance.choice(_SPLINTERS)],
            [chance.choice(_SPLINTERS), chance.choice(["", " ", "\n"]), *pieces[span]],
        ]
    )


def outcomes(case: Case) -> list[str]:
    """What became of the file, or of each theorem. A fault in a reader is raised."""
    try:
        if case.path.endswith(".lean"):
            project = Project(MemoryFiles({case.path: case.content}))
            declarations = project.read(case.path, fingerprint=True)
        else:
            declarations = read_page(case.path, case.content)
    except SourceError:
        return ["files refused"]
    for declaration in declarations:
        if declaration.statement:
            show_statement(declaration.statement)
        elif f"{case.path}:" not in declaration.reason:
            raise ValueError(f"a refusal names no line: {declaration.reason!r}")
    return ["theorems read" if each.statement else "theorems refused" for each in declarations]


@click.command()
@click.argument("sources", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", default=100_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option(
    "--keep", type=click.Path(file_okay=False, path_type=Path), help="Save failures here."
)
def main(sources: tuple[Path, ...], count: int, seed: int, keep: Path | None) -> None:
    """Mutate the built-in samples, and any SOURCES. Exits 1 if a case fails."""
    totals: Counter[str] = Counter()
    failures: Counter[str] = Counter()
    slowest = 0.0
    for number, case in enumerate(cases(seed, count, [*SEEDS, *sources])):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        start, failure = time.process_time(), ""
        try:
            totals.update(outcomes(case))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            failure = f"{type(error).__name__} at {place.filename}:{place.lineno}"
        seconds = time.process_time() - start
        slowest = max(slowest, seconds)
        if failure := failure or ("slow" if seconds > SLOW_SECONDS else ""):
            failures[failure] += 1
            if failures[failure] == 1:
                click.echo(f"case {number}: {failure}")
                if keep:
                    keep.mkdir(parents=True, exist_ok=True)
                    (keep / f"{number}-{case.path}").write_bytes(case.content)
    faulthandler.cancel_dump_traceback_later()
    counted = ", ".join(f"{total:,} {what}" for what, total in sorted(totals.items()))
    click.echo(f"{count:,} cases, {failures.total():,} failed, slowest {slowest:.2f} s: {counted}")
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
