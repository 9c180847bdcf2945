"""The precedence parser for terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from checker.lean.errors import MAX_DIGITS, Unreadable
from checker.lean.syntax import do, do_statements, forms, longest_match, patterns, strings
from checker.lean.syntax.binders import binding
from checker.lean.syntax.code import Code
from checker.lean.syntax.cursor import Cursor
from checker.lean.syntax.longest_match import Parsed
from checker.lean.syntax.notation import (
    ANY_TERM,
    ARGUMENT,
    ARROW,
    BINDER_BODIES,
    LEAD,
    MAX,
    MIN,
    NUMERAL,
    RELATION,
    VOLUME,
    Grammar,
    claimed_notation,
)
from checker.lean.syntax.tokens import Token
from checker.lean.syntax.tree import (
    Apply,
    Binder,
    Binding,
    Constant,
    Field,
    Hole,
    Name,
    Number,
    Operator,
    Origin,
    Sequence,
    Skipped,
    Syntax,
    bind,
    call,
    marked,
    number,
)
from checker.logic.names import HYGIENE_MARK

_STATEMENTS = ("return", "for", "unless", "try")  # each is a `do` block where a term belongs


class Parser(Cursor):
    """A Pratt parser, driven by a `Grammar`.

    It also expands a project's notation, by parsing the right side anew at each use. Then
    `operands` holds the terms that the notation's variables stand for, and `origin` marks every
    other name.
    """

    def __init__(
        self,
        code: Code,
        tokens: Iterable[Token],
        start: int,
        grammar: Grammar,
        operands: Mapping[str, Syntax] | None = None,
        origin: Origin | None = None,
    ) -> None:
        super().__init__(code, tokens, start)
        self.grammar = grammar
        self.operands = operands or {}
        self.origin = origin
        self.dots: list[Binder] | None = None  # the `·`s met since the nearest parenthesis
        self.actions: dict[int, Syntax] | None = None  # the `(← e)`s of a statement, by offset
        self.closing_do = -1  # the offset of the `do` of `for x in xs do`, which is no argument
        self.attempts = 0  # at parsing overloaded notation, counted to stop exponential retries

    def term(self, minimum: int = 0) -> Syntax:
        """Parses a term of at least this precedence."""
        self.descend()
        self.check_unclaimed(ANY_TERM)
        left, precedence = self._leading(minimum)
        while step := self._trailing(left, precedence, minimum):
            left, precedence = step
        self.depth -= 1
        return left

    def check_unclaimed(self, form: str) -> None:
        if form in self.grammar.leading:
            raise claimed_notation(form, self.token.start)

    def bound_name(self) -> str:
        if self.accept("_"):
            return "_"
        if self.token.kind != "name" or self.token.text in self.operands:
            raise self.unexpected()
        return marked(self.advance().text, self.origin)

    def or_skipped(self, parse: Callable[[], Syntax], stop_at: tuple[str, ...] = ()) -> Syntax:
        """Parses, or else skips the text and gives `Skipped`.

        The text may be a proof, which is never needed, so the error is raised only if the term is
        elaborated. The exception is text with a `(← action)`, which runs even if the term is
        unused.
        """
        index, depth = self.index, self.depth
        try:
            return parse()
        except Unreadable as error:
            if error.blocker == "nesting limit":
                raise
            self.move_to(index)
            self.depth = depth
            start, skipped = self.token.start, self.skip(error, stop_at)
            if self.actions is not None:
                text = self.code.written(start, self.token.start)
                if any(arrow in text for arrow in do_statements.ARROWS):
                    raise
            return skipped

    def term_before(self, ends: tuple[str, ...]) -> Syntax:
        def parse() -> Syntax:
            term = self.term()
            if self.token.text not in ends:
                raise self.unexpected()
            return term

        return self.or_skipped(parse, ends)

    def with_dots(self, parse: Callable[[], Syntax]) -> Syntax:
        """Parses a term, and makes it a function of its `·`s, as in `(· + 1)`."""
        outer, dots = self.dots, list[Binder]()
        self.dots = dots
        try:
            body = parse()
        finally:
            self.dots = outer
        return bind("fun", tuple(dots), body)

    def _leading(self, minimum: int) -> Parsed:
        kind, text, at, _ = self.token
        if text == "s!" and self.peek().kind == "string":
            return strings.interpolation(self), MAX
        if kind == "name" and text in forms.PANICS:
            return forms.PANICS[text](self), LEAD
        if kind == "name":
            self.advance()
            return self._name(text, at), MAX
        if kind == "number":
            self.check_unclaimed(NUMERAL)
            self.advance()
            return _number(text, at), MAX
        if kind == "string":
            return strings.literal(self), MAX
        if rules := self.grammar.leading.get(text):
            form = forms.ATOMS.get(text)
            built_in = (lambda: (form(self), MAX)) if form and rules[0].expand else None
            allowed = [rule for rule in rules if rule.precedence >= minimum]
            if parsed := longest_match.parse(self, allowed, (), built_in):
                return parsed
            raise self.unexpected()
        if text in BINDER_BODIES and minimum <= LEAD:
            return binding(self), LEAD
        if minimum <= ARROW and forms.starts_arrow(self):
            return forms.dependent_arrow(self), MAX
        if text in forms.ATOMS:
            return forms.ATOMS[text](self), MAX
        if text in forms.OPEN_ENDED and minimum <= LEAD:
            return forms.OPEN_ENDED[text](self), LEAD
        if text == "do" or (text in _STATEMENTS and minimum <= LEAD):
            return do.term(self), LEAD
        if text in do_statements.ARROWS and minimum <= MIN:
            return do_statements.nested_action(self), MIN
        raise self.unexpected()

    def _name(self, text: str, at: int) -> Syntax:
        first, *fields = text.split(".")
        if first not in self.operands:
            return Name(at, text, self.origin)
        result = self.operands[first]
        for name in fields:
            result = Field(at, result, name)
        return result

    def _trailing(self, left: Syntax, level: int, minimum: int) -> Parsed | None:
        kind, text, at, _ = self.token
        if kind != "symbol" or not (rules := self.grammar.trailing.get(text)):
            return self._built_in(left, level, minimum)
        if rules[0].expand is None:
            raise claimed_notation(text, at)
        allowed = [r for r in rules if r.precedence >= minimum and level >= int(r.parts[0])]
        built_in = partial(self._built_in, left, level, minimum) if text == "[" else None
        if not allowed:
            return built_in() if built_in else None
        # A chain such as `p ∧ q ∧ …` does not count towards the limit on nesting.
        is_chain = allowed[0].parts[-1] == allowed[0].precedence
        self.depth -= is_chain
        whole = longest_match.parse(self, allowed, (left,), built_in)
        self.depth += is_chain
        return whole

    def _built_in(self, left: Syntax, level: int, minimum: int) -> Parsed | None:
        kind, text, _, _ = self.token
        if kind == "symbol":
            if text == "." and not self.space_before and not self.space_after:
                self.advance()
                return self._universes(left) if self.accept("{") else self._fields(left), MAX
            if text == "[" and not self.space_before:
                with self.indented(-1):
                    return self._bracketed(left), MAX
            if text == "@" and not self.space_before:
                return patterns.named(self, left), MAX
            if text == "matches" and minimum <= RELATION < level:
                return forms.matches(self, left), RELATION
            if text in ("<|", "$", "|>", "|>.") and minimum <= MIN:
                return self._pipe(left), MIN
        if minimum <= LEAD and level >= MAX and self._at_argument():
            return self._application(left), LEAD
        return None

    def _universes(self, constant: Syntax) -> Syntax:
        """Skips the levels of `f.{u, v}`. No meaning that we read depends on one."""
        self.skip(self.unexpected())
        self.expect("}")
        return constant

    def _fields(self, owner: Syntax) -> Syntax:
        if not self.token.is_word and self.token.kind != "number":
            raise self.unexpected()
        _, text, at, _ = self.advance()
        for name in text.split("."):
            owner = Field(at, owner, name)
        return owner

    def _bracketed(self, left: Syntax) -> Syntax:
        """`xs[i]` with what may follow it, and Mathlib's `μ[|s]`, `μ[t | s]` and `μ[X]`."""
        at = self.advance().start
        has_measures = "ProbabilityTheory" in self.grammar.namespaces
        is_measure = has_measures and self.token.text == "|"
        if self.token.text == ":":
            return self._slice(left, number(at, 0))
        inner = Hole(at) if is_measure else self.term()
        if self.token.text == ":":
            return self._slice(left, inner)
        if has_measures and self.accept("|"):
            conditioned = call(at, "ProbabilityTheory.cond", left, self._event())
            self.expect("]")
            return conditioned if is_measure else Apply(at, conditioned, (inner,))
        if self.accept("]'"):
            return Operator(at, "[]", (left, inner, self.term(MAX)))
        self.expect("]")
        if self.token.text in ("?", "!") and not self.space_before:
            return Operator(at, "[]" + self.advance().text, (left, inner))
        index = Operator(at, "[]", (left, inner, Skipped(at, Unreadable("tactic block", at=at))))
        if not has_measures:
            return index
        point = Binder(at, f"x{HYGIENE_MARK}{at}")
        mean = Binding(at, "∫", point, Apply(at, inner, (Name(at, point.name),)), left)
        if isinstance(left, Name) and left.text == "𝔼":
            return replace(mean, extra=Constant(at, VOLUME))
        return Operator(at, "μ[]", (index, mean))

    def _slice(self, array: Syntax, start: Syntax) -> Syntax:
        """`xs[i:j]`, from the colon on."""
        at = self.advance().start
        stop = () if self.token.text == "]" else (self.term(),)
        self.expect("]")
        return call(at, "Array.toSubarray", array, start, *stop)

    def _event(self) -> Syntax:
        """A set, `X in s` or `X ← x`."""
        event = self.term()
        at, symbol = self.token.start, self.token.text
        if not self.accept("in", "←"):
            return event
        values = self.term() if symbol == "in" else Sequence(at, "{", (self.term(),))
        return call(at, "Set.preimage", event, values)

    def _pipe(self, left: Syntax) -> Syntax:
        _, symbol, at, _ = self.advance()
        if symbol == "|>.":
            field = self._fields(left)
            return self._application(field) if self._at_argument() else field
        if symbol == "|>":
            return _extend(at, self.term(MIN + 1), left)
        return _extend(at, left, self.term(MIN))

    def _at_argument(self) -> bool:
        kind, text, at, _ = self.token
        if text == "do":
            return at != self.closing_do and not self.dedented
        if kind == "symbol":
            if (rules := self.grammar.leading.get(text)) and text not in forms.ATOMS:
                closes = text == "‖" and (not self.space_before or self.space_after)
                if all(rule.precedence < ARGUMENT for rule in rules) or closes:
                    return False
            elif text not in forms.ATOMS or (text in "|." and self.space_after):
                return False
        return kind != "end" and self.space_before and not self.dedented

    def _application(self, function: Syntax) -> Syntax:
        arguments, named = [], []
        while self._at_argument():
            if self.token.text == "(" and self.peek(2).text == ":=":
                self.advance()
                name = self.advance().text
                self.advance()
                with self.indented(-1):
                    named.append((name, self.term()))
                self.expect(")")
            else:
                arguments.append(self.term(ARGUMENT))
        return Apply(function.at, function, tuple(arguments), tuple(named))


def _extend(at: int, function: Syntax, argument: Syntax) -> Syntax:
    if isinstance(function, Apply):
        return Apply(at, function.function, (*function.arguments, argument), function.named)
    return Apply(at, function, (argument,))


def _number(text: str, at: int) -> Number:
    if text[1:2] in ("x", "X", "b", "B", "o", "O") and len(text) <= MAX_DIGITS:
        return Number(at, Fraction(int(text, 0)))
    digits, _, exponent = text.lower().replace("_", "").partition("e")
    if len(text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise Unreadable("numeral limit", f"a numeral has more than {MAX_DIGITS:,} digits", at)
    value = Fraction(digits) * Fraction(10) ** int(exponent or 0)
    return Number(at, value, "." in digits or bool(exponent))
