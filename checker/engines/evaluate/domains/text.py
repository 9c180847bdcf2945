"""`Char` and `String`. A value of either is a Python string."""

from collections.abc import Iterable, Iterator
from itertools import count, product

from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.inductives import items, linked
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value, plain
from checker.engines.evaluate.unknowns import known
from checker.logic.terms import Str, Term
from checker.logic.types import Type

_SIMPLEST = "ab01A "
_ALPHABETS = ("a", "ab", "01", "abc", "azAZ", "0129", _SIMPLEST, 'a0 \n\t"\\.,-_/é😀')


class Characters(Domain):
    has_invariant = False

    def wrap(self, value: Value) -> Value:
        if not 0 <= plain(value) < 0x110000:
            raise Undecided("a number is not a character")
        return chr(value)

    def unwrap(self, value: Value) -> Value:
        return ord(known(value))

    def simplest(self) -> Iterable[Value]:
        return _SIMPLEST

    def draw(self, source: RandomSource, size: int) -> Value:
        own = source.literals.characters
        if own and source.palette and source.random.random() < 0.4:
            return source.pick(own)
        return source.pick(_ALPHABETS[source.palette % len(_ALPHABETS)])

    def shrink(self, value: Value) -> Iterator[Value]:
        return iter(_SIMPLEST.partition(value)[0])

    def _contains(self, value: Value) -> bool:
        return not 0xD800 <= self.unwrap(value) <= 0xDFFF

    def term(self, value: Value, type_: Type) -> Term:
        return Str(known(value), type_)


CHARACTERS = Characters()


class Strings(Domain):
    has_invariant = False

    def wrap(self, value: Value) -> Value:
        return "".join(map(known, items(value)))

    def unwrap(self, value: Value) -> Value:
        return linked(known(value))

    def simplest(self) -> Iterable[Value]:
        return ("".join(each) for length in count() for each in product("ab", repeat=length))

    def draw(self, source: RandomSource, size: int) -> Value:
        own = source.literals.strings
        if own and source.palette and source.random.random() < 0.4:
            return source.pick(own)
        length = size if source.palette else 0
        return "".join([source.draw(CHARACTERS, 0) for _ in range(length)])

    def shrink(self, value: Value) -> Iterator[Value]:
        if len(value) > 1:
            yield from ("", value[: len(value) // 2])
        yield from (value[:at] + value[at + 1 :] for at in range(len(value)))
        for letter in dict.fromkeys(value):
            yield from (value.replace(letter, other) for other in CHARACTERS.shrink(letter))

    def _contains(self, value: Value) -> bool:
        return all(map(CHARACTERS.contains, known(value)))

    def term(self, value: Value, type_: Type) -> Term:
        return Str(known(value), type_)


STRINGS = Strings()
