"""A position in a list of tokens, with Lean's rules on spacing and indentation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from checker.lean.errors import MAX_NESTING, MAX_TOKENS, Unreadable, too_deep
from checker.lean.syntax.code import Code
from checker.lean.syntax.tokens import Token
from checker.lean.syntax.tree import Skipped


class Cursor:
    def __init__(self, code: Code, tokens: Iterable[Token], start: int) -> None:
        self.code = code
        self.tokens = list(islice(tokens, MAX_TOKENS + 1))
        if len(self.tokens) > MAX_TOKENS:
            raise Unreadable("length limit", f"longer than {MAX_TOKENS:,} tokens", start)
        for index, token in enumerate(self.tokens):
            if token.kind == "string":  # its line breaks follow it in the code
                breaks = code.literals.get(token.start, "").count("\n")
                self.tokens[index] = token._replace(end=token.end + breaks)
        end = self.tokens[-1].end if self.tokens else start
        self.tokens.append(Token("end", "", end, end))
        self.index = 0
        self.token = self.tokens[0]
        self.margin = 0  # an argument must start to the right of this column
        self.depth = 0

    def move_to(self, index: int) -> None:
        self.index = min(index, len(self.tokens) - 1)
        self.token = self.tokens[self.index]

    def advance(self) -> Token:
        token = self.token
        self.move_to(self.index + 1)
        return token

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.index + ahead, len(self.tokens) - 1)]

    def accept(self, *texts: str) -> bool:
        if self.token.text in texts:
            self.advance()
            return True
        return False

    def expect(self, *texts: str) -> None:
        if not self.accept(*texts):
            raise self.unexpected()

    def expect_end(self) -> None:
        if self.token.kind != "end":
            raise self.unexpected()

    def unexpected(self) -> Unreadable:
        kind, text, at, _ = self.token
        if kind == "end":
            return Unreadable("incomplete declaration", "the declaration ends too early", at)
        text = self.code.literals.get(at, text)
        blocker = f"notation {text}" if kind == "symbol" else "syntax"
        return Unreadable(blocker, f"cannot read `{text[:40]}` here", at)

    @property
    def column(self) -> int:
        return self.code.written_column(self.token.start)

    @property
    def space_before(self) -> bool:
        return self.tokens[self.index - 1].end != self.token.start

    @property
    def space_after(self) -> bool:
        return self.peek().start != self.token.end

    @property
    def starts_line(self) -> bool:
        return self.code.text.find("\n", self.tokens[self.index - 1].end, self.token.start) >= 0

    @property
    def dedented(self) -> bool:
        """Whether the token starts a line at or left of the margin, and so ends the current term. A
        `(` in column 0 does not, since no command starts with one."""
        is_beyond = self.starts_line and self.column <= self.margin
        return is_beyond and not (self.margin == 0 and self.token.text == "(")

    @property
    def at_next_command(self) -> bool:
        """Whether the token is a name in column 0. After a complete term, that can only be the
        keyword of a command that we do not know."""
        return self.token.kind == "name" and self.starts_line and not self.column

    @contextmanager
    def indented(self, margin: int) -> Iterator[None]:
        """Sets the margin for what is parsed inside. With -1, as in brackets, layout is ignored."""
        outer, self.margin = self.margin, margin
        try:
            yield
        finally:
            self.margin = outer

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep(self.token.start)

    def skip(self, error: Unreadable, stop_at: tuple[str, ...] = ()) -> Skipped:
        """Passes over tokens up to the enclosing bracket's end, a dedent, or one of `stop_at`. The
        result records the names that they use, less those that they plainly bind."""
        at, depth = self.token.start, 0
        used: list[str] = []
        bound: list[str] = []
        names = used
        while self.token.kind != "end":
            if not depth and (self.token.nesting < 0 or self.token.text in stop_at):
                break
            if not depth and self.dedented:
                break
            depth += self.token.nesting
            if self.token.kind == "name":
                names.append(self.token.text)
            elif self.token.text != "(":
                names = bound if self.token.text in ("∀", "∃", "fun", "λ") else used
            self.advance()
        return Skipped(at, error, tuple(name for name in used if name not in bound))

    def find_ahead(self, texts: tuple[str, ...]) -> Token:
        """The first of `texts` outside further brackets, or else the enclosing bracket's end."""
        depth = 0
        for index in range(self.index, len(self.tokens)):
            token = self.tokens[index]
            if not depth and token.text in texts:
                break
            depth += token.nesting
            if depth < 0:
                break
            if depth > MAX_NESTING:
                raise too_deep(token.start)
        return token

    def after_group(self) -> Token:
        """The token after the bracketed group that starts here."""
        depth = 0
        for index in range(self.index, len(self.tokens) - 1):
            depth += self.tokens[index].nesting
            if depth <= 0:
                return self.tokens[index + 1]
            if depth > MAX_NESTING:
                raise too_deep(self.tokens[index].start)
        return self.tokens[-1]
