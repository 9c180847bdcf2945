"""Writes docs/constants.md from the tables: `python -m checker.library.listing FILE`."""

import sys
from collections import defaultdict
from pathlib import Path

from checker.library import CONSTANTS, TYPES
from checker.logic.names import HYGIENE_MARK

_INTRODUCTION = """\
# Constants

The Mathlib names that lemmascope knows, generated from its tables by `make docs`. Measures,
kernels, PMFs, `∑'` and `⨆` are modelled on finite types only, though
[search](search.md#special-cases) tries the last two at ℕ. `Nat.factorization` is modelled as a
function. A few entries stand for notation:
`Set.Mem` for `∈`, `coeFn` for `⇑`, `Measure.almostEverywhere` for `∀ᵐ`, and `ascPochhammer.eval
x k` for `(ascPochhammer R k).eval x`.
"""


def listing() -> str:
    spaces: dict[str, list[str]] = defaultdict(list)
    classes: list[str] = []
    for name, constant in sorted(CONSTANTS.items()):
        if name == constant.definition.name and HYGIENE_MARK not in name:
            space, _, short = name.rpartition(".")
            (classes if constant.definition.instances is not None else spaces[space]).append(short)
    rows = [
        f"| {space or 'the root'} | {_code(names)} |" for space, names in sorted(spaces.items())
    ]
    return "\n".join(
        [
            _INTRODUCTION,
            "## Types\n",
            f"The number types, `Prop`, `Fin`, `×`, `→`, `Equiv.Perm`, {_code(sorted(TYPES))}.\n",
            "## Constants and classes\n",
            "| Namespace | Names |\n|---|---|",
            *rows,
            "\n## Algebraic classes\n",
            "A statement that assumes one is searched at number types and small orders.\n",
            f"{_code(classes)}.\n",
        ]
    )


def _code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(listing(), encoding="utf-8")
