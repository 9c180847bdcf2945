"""`frozen` gives what `dataclass(frozen=True)` does."""

from dataclasses import dataclass, field, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.logic.frozen import frozen


def declared(decorator, count):
    names = {f"x{n}": int for n in range(count)}
    body = {"__annotations__": {**names, "note": str}, "note": field(default="", compare=False)}
    return decorator(type("Row", (), body))


@pytest.mark.parametrize("count", [0, 1, 3])
@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.data())
def test_it_compares_hashes_and_prints_as_a_dataclass(count, data):
    ours, usual = declared(frozen, count), declared(dataclass(frozen=True), count)
    one, other = (data.draw(st.tuples(*[st.integers(0, 1)] * count)) for _ in range(2))
    assert (ours(*one, "a") == ours(*other, "b")) == (usual(*one, "a") == usual(*other, "b"))
    assert hash(ours(*one)) == hash(usual(*one)) and repr(ours(*one)) == repr(usual(*one))
    assert ours(*one) != usual(*one) and replace(ours(*one), note="c").note == "c"


def test_a_method_of_the_class_stays():
    @frozen
    class Row:
        x: int

        def __repr__(self):
            return "a row"

    assert repr(Row(1)) == "a row"
