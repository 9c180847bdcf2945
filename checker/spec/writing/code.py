"""Python expressions, each of which can be laid out as text and can give its value.

Lean's text gets into one only as a `Literal`, or as a name that `names.py` has made.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from types import EllipsisType, SimpleNamespace
from typing import Any

from checker.library.notation import Expr
from checker.logic.binding import substitute
from checker.logic.node import Node
from checker.logic.terms import Term, Var

WIDTH = 100
INDENT = 4
_MOST_DECIMAL_BITS = 10_000  # Python refuses decimal numerals that are much longer

Values = Mapping[Var, Node]  # what the lambdas around an expression were called with


class Level(IntEnum):
    """Python's precedences."""

    LAMBDA, COMPARISON, OR, AND, SHIFT, SUM, PRODUCT, UNARY, POWER, ATOM = range(10)


_BINARY: dict[str, tuple[Level, Callable[[Any, Any], Any]]] = {
    "==": (Level.COMPARISON, operator.eq),
    "!=": (Level.COMPARISON, operator.ne),
    "<": (Level.COMPARISON, operator.lt),
    "<=": (Level.COMPARISON, operator.le),
    "|": (Level.OR, operator.or_),
    "&": (Level.AND, operator.and_),
    ">>": (Level.SHIFT, operator.rshift),
    "+": (Level.SUM, operator.add),
    "-": (Level.SUM, operator.sub),
    "*": (Level.PRODUCT, operator.mul),
    "/": (Level.PRODUCT, operator.truediv),
    "%": (Level.PRODUCT, operator.mod),
    "**": (Level.POWER, operator.pow),
}
_UNARY: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "~": operator.invert}


class Code:
    level = Level.ATOM
    flat: str  # on one line
    parts: Sequence[Code] = ()

    def value(self, values: Values) -> Any:
        raise NotImplementedError

    def text(self, indent: int, column: int) -> str:
        """Starting at a column of a line with that indent. It must be inside brackets."""
        return self.flat if column + len(self.flat) < WIDTH else self._broken(indent, column)

    def closed(self, indent: int, column: int) -> str:
        """The same, with brackets of its own if it needs them to take several lines."""
        is_open = Level.LAMBDA < self.level < Level.UNARY and column + len(self.flat) >= WIDTH
        return (Bracketed(self) if is_open else self).text(indent, column)

    def _broken(self, indent: int, column: int) -> str:
        return self.flat

    def names(self) -> Iterator[Name]:
        pending: list[Code] = [self]
        while pending:
            code = pending.pop()
            if isinstance(code, Name):
                yield code
            pending += reversed(code.parts)


class Name(Code):
    """A global of the file. If it has a `source`, the top of the file binds it to that."""

    def __init__(self, text: str, value: Any, source: Code | None = None) -> None:
        self.flat, self._value, self.source = text, value, source

    def value(self, values: Values) -> Any:
        return self._value


class Literal(Code):
    def __init__(self, value: int | str | EllipsisType) -> None:
        self._value = value
        if isinstance(value, str):
            self.flat = quoted(value)
        elif isinstance(value, int) and value.bit_length() > _MOST_DECIMAL_BITS:
            self.flat = hex(value)
        else:
            self.flat = "..." if value is ... else repr(value)

    def value(self, values: Values) -> Any:
        return self._value


class Local(Code):
    def __init__(self, text: str, var: Node) -> None:
        self.flat, self._var = text, var

    def value(self, values: Values) -> Any:
        return _at(self._var, values)


class Checked(Code):
    """Code that was found to give a term, so that its parts need not be run again."""

    def __init__(self, code: Code, term: Term) -> None:
        self.level, self.flat, self.parts, self._term = code.level, code.flat, (code,), term

    def value(self, values: Values) -> Any:
        return _at(self._term, values)

    def _broken(self, indent: int, column: int) -> str:
        return self.parts[0].text(indent, column)


class Bracketed(Code):
    def __init__(self, inner: Code) -> None:
        self.flat, self.parts = f"({inner.flat})", (inner,)

    def value(self, values: Values) -> Any:
        return self.parts[0].value(values)

    def _broken(self, indent: int, column: int) -> str:
        inner = indent + INDENT
        return f"(\n{' ' * inner}{self.parts[0].text(inner, inner)}\n{' ' * indent})"


class Display(Code):
    def __init__(self, kind: type[Any], items: Sequence[Code]) -> None:
        self._kind, self.parts = kind, items
        self._brackets = {"list": "[]", "tuple": "()", "set": "{}"}[kind.__name__]
        self.flat = ", ".join(item.flat for item in items).join(self._brackets)

    def value(self, values: Values) -> Any:
        return self._kind(item.value(values) for item in self.parts)

    def _broken(self, indent: int, column: int) -> str:
        return _listed([("", item) for item in self.parts], indent).join(self._brackets)


class Invocation(Code):
    def __init__(self, function: Code, /, *arguments: Code, **named: Code) -> None:
        self._function, self._arguments, self._named = (
            _above(function, Level.ATOM),
            arguments,
            named,
        )
        self._items = [*(("", a) for a in arguments), *((f"{k}=", v) for k, v in named.items())]
        self.parts = (self._function, *arguments, *named.values())
        self.flat = f"{self._function.flat}({', '.join(key + v.flat for key, v in self._items)})"

    def value(self, values: Values) -> Any:
        named = {key: each.value(values) for key, each in self._named.items()}
        return self._function.value(values)(*(a.value(values) for a in self._arguments), **named)

    def _broken(self, indent: int, column: int) -> str:
        head = self._function.text(indent, column)
        rest = self.flat[len(self._function.flat) :]
        if "\n" in head and len(head.rpartition("\n")[2] + rest) < WIDTH:
            return head + rest
        return f"{head}({_listed(self._items, indent)})"


class Member(Code):
    """`subject.name`, or `subject[key]`."""

    def __init__(self, subject: Code, key: str | int, *, is_attribute: bool = False) -> None:
        self.parts, self._key = (_above(subject, Level.ATOM),), key
        self._get: Callable[[Any, Any], Any] = getattr if is_attribute else operator.getitem
        self._suffix = f".{key}" if is_attribute else f"[{Literal(key).flat}]"
        self.flat = self.parts[0].flat + self._suffix

    def value(self, values: Values) -> Any:
        return self._get(self.parts[0].value(values), self._key)

    def _broken(self, indent: int, column: int) -> str:
        return self.parts[0].text(indent, column) + self._suffix


class Unary(Code):
    level = Level.UNARY

    def __init__(self, symbol: str, operand: Code) -> None:
        self._symbol, self.parts = symbol, (_above(operand, Level.ATOM),)
        self.flat = symbol + self.parts[0].flat

    def value(self, values: Values) -> Any:
        return _UNARY[self._symbol](self.parts[0].value(values))

    def _broken(self, indent: int, column: int) -> str:
        return self._symbol + self.parts[0].text(indent, column + 1)


class Binary(Code):
    def __init__(self, symbol: str, left: Code, right: Code) -> None:
        self._symbol, self.level = symbol, _BINARY[symbol][0]
        # Only arithmetic is chained, and no one remembers how `&` and `|` bind.
        least = Level.UNARY if self.level in (Level.AND, Level.OR) else self.level + 1
        self._chains = self.level in (Level.SUM, Level.PRODUCT) and left.level == self.level
        self.parts = (left if self._chains else _above(left, least), _above(right, least))
        self.flat = f"{self.parts[0].flat} {symbol} {self.parts[1].flat}"

    def value(self, values: Values) -> Any:
        return _BINARY[self._symbol][1](*(each.value(values) for each in self.parts))

    def _broken(self, indent: int, column: int) -> str:
        left, right = self.parts
        last = right.text(indent, indent + len(self._symbol) + 1)
        return f"{left.text(indent, column)}\n{' ' * indent}{self._symbol} {last}"


class Lambda(Code):
    level = Level.LAMBDA

    def __init__(self, parameters: Mapping[Var, str], body: Code) -> None:
        self._parameters, self.parts = parameters, (body,)
        self._head = f"lambda {', '.join(parameters.values())}: "
        self.flat = self._head + body.flat

    def value(self, values: Values) -> Any:
        return _Function(self._parameters, self.parts[0], values)

    def _broken(self, indent: int, column: int) -> str:
        return self._head + self.parts[0].closed(indent, column + len(self._head))


class _Function:
    """The value of a `Lambda`. It fakes `__code__`, from which the notation takes parameter
    names."""

    def __init__(self, parameters: Mapping[Var, str], body: Code, values: Values) -> None:
        self._parameters, self._body, self._values = parameters, body, values
        names = tuple(parameters.values())
        self.__code__ = SimpleNamespace(co_varnames=names, co_argcount=len(names))

    def __call__(self, *arguments: Expr) -> Any:
        own = zip(self._parameters, (each.term for each in arguments), strict=True)
        return self._body.value({**self._values, **dict(own)})


def _at(node: Node, values: Values) -> Any:
    node = substitute(node, values) if values else node
    return Expr(node) if isinstance(node, Term) else node


def _above(code: Code, level: int) -> Code:
    return code if code.level >= level else Bracketed(code)


def _listed(items: Sequence[tuple[str, Code]], indent: int) -> str:
    """What goes between brackets that stand on lines of their own."""
    inner = indent + INDENT
    lines = [", ".join(key + item.flat for key, item in items)]
    if inner + len(lines[0]) > WIDTH:
        lines = [key + item.text(inner, inner + len(key)) + "," for key, item in items]
    return "".join(f"\n{' ' * inner}{line}" for line in lines) + f"\n{' ' * indent}"


def quoted(text: str) -> str:
    return '"' + escaped(text).replace('"', '\\"') + '"'


def escaped(text: str) -> str:
    """With an escape for a backslash, and for each character that cannot be seen."""
    return "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in text)
