"""Rows of simple arithmetic, as a data set for provers has them. Every second one is false.

`python -m benchmarks.rows COUNT [SEED]` writes them as JSONL, each with its truth in `is_true`.
"""

import json
import sys
from collections.abc import Callable, Iterator
from math import gcd
from random import Random
from typing import Any

HEADER = "import Mathlib\nimport Aesop\n\nset_option maxHeartbeats 400000\n\nopen BigOperators Real Nat Topology\n\n"  # noqa: E501
_ENDINGS = (" := by\n", " := by sorry", " :=", " := by\n  sorry\n", " := sorry", "")

# Each gives a statement that is true if `off` is 0, and false if it is positive.
Family = Callable[[Callable[[], int], int], str]


def _closed(pick: Callable[[], int], off: int) -> str:
    a, b, c = pick(), pick(), pick()
    return f": ({a} : ℕ) * {b} + {c} ^ 2 = {a * b + c**2 + off}"


def _remainder(pick: Callable[[], int], off: int) -> str:
    a, b, m = pick(), pick(), pick()
    return f": {a} ^ {b} % {m} = {pow(a, b, m) + off}"


def _divisor(pick: Callable[[], int], off: int) -> str:
    a, b = 6 * pick(), 4 * pick()
    return f": Nat.gcd {a} {b} = {gcd(a, b) + off}"


def _finite_sum(pick: Callable[[], int], off: int) -> str:
    n, a, b = pick(), pick(), pick()
    total = sum(a * k + b for k in range(n))
    return f": ∑ k ∈ Finset.range {n}, ({a} * k + {b}) = {total + off}"


def _linear(pick: Callable[[], int], off: int) -> str:
    a, b, x = pick(), pick(), pick()
    return f"(x : ℝ) (h₀ : {a} * x + {b} = {a * x + b}) : x = {x + off}"


def _system(pick: Callable[[], int], off: int) -> str:
    a, x, y = pick(), pick(), pick()
    return (
        f"(x y : ℚ) (h₀ : x + y = {x + y}) (h₁ : {a} * x - y = {a * x - y}) : x * y = {x * y + off}"
    )


def _expansion(pick: Callable[[], int], off: int) -> str:
    a, b = pick(), pick()
    return f"(x : ℝ) : (x + {a}) * (x + {b}) = x ^ 2 + {a + b + off} * x + {a * b}"


def _distribution(pick: Callable[[], int], off: int) -> str:
    a, b = pick(), pick()
    return f"(m n : ℕ) : {a} * (m + n + {b}) = {a} * n + {a} * m + {a * b + off}"


def _square(pick: Callable[[], int], off: int) -> str:
    a, b = pick(), pick()
    return f"(x : ℝ) : x ^ 2 - {2 * a} * x + {a * a + b} ≥ {b + off}"


def _bounds(pick: Callable[[], int], off: int) -> str:
    a, b, c = pick(), pick(), pick()
    return f"(a b : ℤ) (ha : {a} ≤ a) (hb : b < {b}) : {c} * a - b > {c * a - b + off}"


def _congruence(pick: Callable[[], int], off: int) -> str:
    m, r, a = pick() + 3, pick(), pick()
    return f"(n : ℕ) (h₀ : n % {m} = {r % m}) : ({a} * n) % {m} = {(a * r + off) % m}"


def _subtraction(pick: Callable[[], int], off: int) -> str:
    a, b = pick() + 3, pick()
    return f"(n : ℕ) (h : {a - off} ≤ n) : n - {a} + {a + b} = n + {b}"


FAMILIES: tuple[Family, ...] = (
    _closed,
    _remainder,
    _divisor,
    _finite_sum,
    _linear,
    _system,
    _expansion,
    _distribution,
    _square,
    _bounds,
    _congruence,
    _subtraction,
)


def rows(count: int, seed: int = 0) -> Iterator[dict[str, Any]]:
    chance = Random(seed)
    for number in range(count):
        family, off = chance.choice(FAMILIES), number % 2 * chance.randint(1, 3)
        name = f"{family.__name__.strip('_')}_{number}"
        claim = family(lambda: chance.randint(2, 99), off)
        yield {
            "name": name,
            "header": HEADER,
            "formal_statement": f"theorem {name} {claim}{chance.choice(_ENDINGS)}",
            "is_true": not off,
        }


if __name__ == "__main__":
    sys.stdout.writelines(f"{json.dumps(row)}\n" for row in rows(*map(int, sys.argv[1:])))
