"""Pieces of printed Lean, each with the precedence that says when it needs brackets."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from checker.printing.lean_notation import APPLICATION, CLOSED, RELATION, LeanForm

_OPEN_ENDED = 76  # a binder or `if` may end a sum, product or negation, but not a power
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Fragment(NamedTuple):
    text: str
    level: int = CLOSED  # of its outermost form


def applied(head: str, arguments: Sequence[str]) -> Fragment:
    return Fragment(" ".join((head, *arguments)), APPLICATION if arguments else CLOSED)


def shielded(text: str) -> str:
    """A bar inside `|…|` or `{…}` could be taken for part of that notation."""
    return f"({text})" if "|" in text else text


def open_ended(text: str, stops_at: int, before: int) -> Fragment:
    """A form that runs on to the right, over every operator above `stops_at`."""
    return Fragment(f"({text})") if before > stops_at else Fragment(text, _OPEN_ENDED)


def level_after(form: LeanForm, index: int, before: int) -> int:
    if not form.is_infix:
        return RELATION if form.operands[index] else 0
    return before if index else form.level


def quoted(value: str, quote: str) -> str:
    """A string or a character. Lean has no escape for a code point above U+FFFF."""

    def escaped(letter: str) -> str:
        if letter == quote or letter in _ESCAPES:
            return _ESCAPES.get(letter, f"\\{quote}")
        code = ord(letter)
        if letter.isprintable() or code > 0xFFFF:
            return letter
        return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"

    return f"{quote}{''.join(map(escaped, value))}{quote}"


def numeral(value: int | Fraction) -> Fragment:
    """Decimal, unlike `str`, has no limit on the number of digits."""
    places = 0
    while (value * 10**places).denominator != 1:
        if places > value.denominator.bit_length():
            return Fragment(f"{Decimal(value.numerator):f} / {Decimal(value.denominator):f}", 70)
        places += 1
    digits = f"{Decimal(int(value * 10**places)):f}".rjust(places + 1, "0")
    return Fragment(f"{digits[:-places]}.{digits[-places:]}" if places else digits)
