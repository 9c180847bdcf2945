"""Functions that remember their values."""

from collections.abc import Callable

from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import Unknown, weighed


def remembering(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """Like `functools.cache`, but an unhashable argument or an unknown result is not cached."""
    memo: dict[Value, Value] = {}

    def remembered(argument: Value) -> Value:
        try:
            value = memo.get(weighed(argument))
        except TypeError:
            return function(argument)
        if value is None and not isinstance(value := function(argument), Unknown):
            memo[argument] = value
        return value

    return remembered
