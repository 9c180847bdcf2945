"""Finding the bound variables among a declaration's tokens, without parsing it.

Each variable gets a number, so that renaming it changes nothing. It is not always clear where a
scope ends, so it is taken to reach to the end of the enclosing brackets. A binder inside the scope
of another of the same name then shares its number. That is safe: the same tokens are left equal as
in the text, so Lean resolves them the same way after any renaming that keeps the numbers.

A name that also occurs outside every scope keeps its spelling, as we may have missed its binder.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from checker.lean.syntax.tokens import nesting, words

_QUANTIFIERS = words("∀ ∃ ∃! Π Σ Σ'")  # like `fun`, they reach as far as they can
_BIG_OPERATORS = words("∑ ∑' ∏ ∏' ∫ ∫⁻ ⋃ ⋂ ⨆ ⨅ ∀ᵐ ∃ᵐ ∀ᶠ ∃ᶠ")
_FUNCTIONS = words("fun λ")
_LOCAL_DEFINITIONS = words("let have letI haveI")
_ARROWS = words("=> ↦")
_GROUPS = words("( { [ ⦃")
_SEPARATORS = words(", ; | : := then else with where")
_BY_LAYOUT = _LOCAL_DEFINITIONS | words("by do where")  # after one, a new line may end a term
_IN_PATTERNS = words(", . _ :: + ( ) [ ] ⟨ ⟩")


@dataclass
class Variables:
    numbers: dict[int, int] = field(default_factory=dict)  # by the index of the token
    free: set[str] = field(default_factory=set)
    doubtful: set[str] = field(default_factory=set)  # some use may be of a constant of that name
    header: list[int] = field(default_factory=list)  # the brackets of the binders before the colon
    labels: set[int] = field(default_factory=set)  # of named arguments and of fields
    parameters: list[str] = field(default_factory=list)  # those that a named argument may mean


@dataclass
class _Binder:
    name: str
    number: int
    start: int
    end: int
    sure_until: int  # the scope certainly reaches this far, and perhaps to `end`


def bound_variables(
    texts: Sequence[str],
    names: Collection[int],
    lines: Collection[int],
    is_field: Callable[[str], bool],
) -> Variables:
    """`names` are the indices of the identifiers that follow no dot, and `lines` those of the
    tokens that start a line. `is_field` tells whether a structure may have a field of a name."""
    return _Reader(texts, names, lines, is_field).read()


class _Reader:
    def __init__(
        self,
        texts: Sequence[str],
        names: Collection[int],
        lines: Collection[int],
        is_field: Callable[[str], bool],
    ) -> None:
        self._texts = [*texts, "", ""]  # so that each has a next, and the first a previous
        self._names, self._lines, self._is_field = names, lines, is_field
        self._size = len(texts)
        self._where = [*texts, "where"].index("where")
        self._found = Variables()
        self._scopes: dict[int, tuple[int, int, int]] = {}  # by the index of the binder's name
        self._binder_commas: set[int] = set()
        self._seen: set[str] = set()
        self._closers: dict[int, int] = {}
        self._around: list[int] = []  # for each token, the bracket that it is in, or -1
        opened = [-1]
        for index, text in enumerate(texts):
            change = 0 if index in names or text[0] in "'\"" else nesting(text)
            if change < 0 and opened[1:]:
                self._closers[opened.pop()] = index
            self._around.append(opened[-1])
            opened += [index] * (change > 0)

    def read(self) -> Variables:
        self._header()
        for index, text in enumerate(self._texts[: self._size]):
            if text in _QUANTIFIERS or text in _BIG_OPERATORS:
                self._binder_commas.add(self._next(index + 1, {","}))
        for index, text in enumerate(self._texts[: self._size]):
            if index not in self._names:
                self._construct(index, text)
                self._seen.add(text)
        for line in filter(None, map(self._field, self._names)):
            self._bind(list(line[1:]), line.stop, line.start)
        self._number()
        return self._found

    def _header(self) -> None:
        index = self._after(1) if self._texts[:2] == [".", "{"] else 0
        while index in self._names or self._texts[index] in _GROUPS:
            self._found.header += [index, self._after(index) - 1] * (index not in self._names)
            for name in self._declared(index):
                self._scopes[name] = self._after(index), self._size, self._size
            index = self._after(index)

    def _construct(self, index: int, text: str) -> None:
        texts, first = self._texts, index + 1
        if text in _QUANTIFIERS or text in _BIG_OPERATORS:
            self._binders(first, self._next(first, {","}), is_open=text in _QUANTIFIERS)
        elif text in _FUNCTIONS:
            self._binders(first, self._next(first, _ARROWS), is_open=True)
        elif text in _LOCAL_DEFINITIONS:
            first += texts[first] == "mut"
            later = range(self._next(first, {":=", "←"}) + 2, self._end(index))
            body = next(
                (at for at in later if at in self._lines or texts[at - 1] == ";"), later.stop
            )
            self._bind(
                self._declared(first) or self._pattern(first, self._after(first)), body, index
            )
        elif text == "for" and texts[first + 1] == "in":
            self._bind(self._declared(first), self._next(first, {"do"}), index)
        elif text == "if" and texts[first + 1] == ":":
            self._bind(self._declared(first), self._next(first, {"then"}), index)
        elif text in _GROUPS and self._starts_arrow(index):
            self._bind(self._declared(index), self._after(index), index)
        elif text == "{" and first in self._names and texts[first + 1] in (":", "|", "∈", "//"):
            self._bind([first], self._next(first, {"|", "//"}), first)
        elif text == "|" and "by" not in self._seen:  # in `cases`, a bare name is a constructor
            end = first
            while self._is_in_pattern(end):
                end += 1
            if texts[end] in _ARROWS:
                self._bind(self._pattern(first, end), end, index)

    def _binders(self, index: int, body: int, *, is_open: bool) -> None:
        """Those of `∀ x (y z : T) ⟨a, b⟩, …`. In `∀ x ∈ s, …`, the scope of `x` is after `s`."""
        end = self._end(index - 1)
        is_sure = is_open and self._seen.isdisjoint(_BY_LAYOUT)
        sure_until = self._next(body + 1, _SEPARATORS, self._binder_commas) if is_sure else 0
        while index < body < end and (
            self._is_plain(index) or self._texts[index] in {*_GROUPS, "⟨"}
        ):
            declared, after = self._declared(index), self._after(index)
            if declared and (self._typed(index) or self._texts[index] != "("):
                start = after if self._texts[after] not in (":", "∈") else body
                self._scopes |= dict.fromkeys(declared, (start, end, sure_until))
            elif self._texts[index] in ("(", "⟨"):
                self._bind(self._pattern(index, after), after, index)
            index = after

    def _bind(self, names: list[int], start: int, at: int) -> None:
        for name in names:
            self._scopes.setdefault(name, (start, self._end(at), 0))

    def _declared(self, index: int) -> list[int]:
        """The names that a bare name declares, or a group such as `(a b : T)` or `{a}`."""
        if self._texts[index] not in _GROUPS:
            return [index] if self._is_plain(index) else []
        end = index + 1
        while self._is_plain(end):
            end += 1
        is_whole = end == self._after(index) - 1 and self._texts[index] != "["
        return list(range(index + 1, end)) if self._texts[end] == ":" or is_whole else []

    def _starts_arrow(self, index: int) -> bool:
        """As in `(n : ℕ) → p n`, and not in `0 < (n : ℕ) → p n`."""
        is_first = self._texts[index - 1] in (":", ",", "→", "->", "(", ":=")
        return is_first and self._texts[self._after(index)] in ("→", "->") and self._typed(index)

    def _typed(self, index: int) -> bool:
        declared = self._declared(index)
        return bool(declared) and self._texts[declared[-1] + 1] == ":"

    def _pattern(self, start: int, end: int) -> list[int]:
        """Its variables: the names that are not applied to anything, as a constructor may be."""
        if not all(map(self._is_in_pattern, range(start, end))):
            return []
        ends = (",", "::", "+", ")", "]", "⟩")
        return [
            at
            for at in range(start, end)
            if self._is_plain(at)
            and (
                at + 1 == end
                or self._texts[at + 1] in ends
                or (at > start and self._texts[at - 1] not in (",", "::", "(", "[", "⟨"))
            )
        ]

    def _is_in_pattern(self, index: int) -> bool:
        text = self._texts[index]
        is_atom = index in self._names or self._texts[index - 1] == "." or text.isdigit()
        return bool(text) and (is_atom or text in _IN_PATTERNS or text[0] == '"')

    def _is_plain(self, index: int) -> bool:
        return self._texts[index] == "_" or (index in self._names and "." not in self._texts[index])

    def _after(self, index: int) -> int:
        """The index after this token or, if it opens a bracket, after the one that closes it."""
        return self._closers.get(index, index) + 1

    def _end(self, index: int) -> int:
        return self._closers.get(self._around[index], self._size)

    def _next(self, index: int, wanted: Collection[str], passed: Collection[int] = ()) -> int:
        """The first such token within the same brackets, or else their end."""
        end = self._end(index - 1 - (index > self._size))
        while index < end and (self._texts[index] not in wanted or index in passed):
            index = self._after(index)
        return min(index, end)

    def _number(self) -> None:
        found, binders = self._found, dict[str, list[_Binder]]()
        for index in sorted({*self._names, *self._scopes}):
            name = self._texts[index].partition(".")[0]
            around = binders[name] = [each for each in binders.get(name, ()) if index < each.end]
            inside = [each for each in around if each.start <= index]
            if index in self._scopes:
                number = around[0].number if around and name != "_" else index
                around.append(_Binder(name, number, *self._scopes[index]))
                found.numbers[index] = number
                found.parameters.append(name)
            elif self._is_label(index):
                found.labels.add(index)
            elif inside and not self._may_be_field(index, name):
                found.numbers[index] = inside[0].number
                if all(each.sure_until <= index for each in inside):
                    found.doubtful.add(name)
            elif name != "_":
                found.free.add(name)
        # In a pattern, a name may be a constructor.
        found.doubtful.update(
            self._texts[at] for at, (*_, sure) in self._scopes.items() if not sure
        )
        found.doubtful.discard("_")

    def _is_label(self, index: int) -> bool:
        texts = self._texts
        is_inline = texts[index + 1] == ":=" and texts[index - 1] in ("(", "{", ",", "with")
        return is_inline or bool(self._field(index))

    def _field(self, index: int) -> range:
        """In a record, the indices of `toFun x` on a line that starts `toFun x :=`. It is empty for
        any other token, and after a `do`, where such a line may be an assignment."""
        texts, around = self._texts, self._around[index]
        is_in_record = texts[around] == "{" if around >= 0 else self._where < index
        starts = index in self._lines or texts[index - 1] == "where"
        if not (starts and is_in_record and index in self._names) or "do" in self._seen:
            return range(0)
        end = index + 1
        while self._is_plain(end) and end not in self._lines:
            end += 1
        return range(index, end) if texts[end] == ":=" else range(0)

    def _may_be_field(self, index: int, name: str) -> bool:
        """Whether the name may be that of a field, and so cannot be renamed: `{ x, y }` may be
        short for `{ x := x, y := y }`, and a line of a record starts with a field."""
        texts = self._texts
        if self._around[index] < 0:
            starts = index in self._lines or texts[index - 1] in ("where", ";", ",")
            return starts and self._where < index and "." not in texts[index]
        starts = index in self._lines or texts[index - 1] in ("{", ",", "with")
        if not (starts and texts[self._around[index]] == "{" and "." not in texts[index]):
            return False
        return self._is_field(name)
