"""The one comparison behind `link` and `diff`.

`pair_up` settles what needs no solver; `compare` settles each pair that it leaves open.
"""

from checker.judge.compare.comparison import compare, mismatches
from checker.judge.compare.pairing import Pair, pair_up, to_trace

__all__ = ["Pair", "compare", "mismatches", "pair_up", "to_trace"]
