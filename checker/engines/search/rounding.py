"""Short fractions near a long one. A solver's 181/4096 seldom does what 1/20 would not."""

from flint import fmpq

from checker.engines.evaluate.numbers import Value, rational

_DENOMINATORS = (2, 3, 4, 5, 6, 8, 10, 20, 50, 100, 1000)


def roundings(value: Value) -> list[Value]:
    """Down and up, the shortest first. They keep the sign, and any other value has none."""
    if type(value) is not fmpq or value.q <= 10:
        return []
    below = ((int((value * each).floor()), each) for each in _DENOMINATORS if each < value.q)
    near = (rational(fmpq(top + step, bottom)) for top, bottom in below for step in (0, 1))
    return [each for each in dict.fromkeys(near) if each]
