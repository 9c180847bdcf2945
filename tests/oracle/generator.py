"""Random closed statements as Lean text, written without lemmascope's printer or types.

Most are well typed. The rest put a type or a bracket where it may not fit, for Lean to reject.
"""

import random
from typing import NamedTuple

DEFINITIONS = """
def n : ℕ := 3
def m : ℕ := 5
def z : ℤ := -2
def q : ℚ := 3 / 2
def i : Fin 3 := 2
def j : Fin 5 := 3
def f (x : ℕ) : ℕ := x + 1
def h (x : ℤ) : ℤ := 1 - x
def g (x : ℚ) : ℚ := x / 2
"""
CONSTANTS = [("n", "ℕ"), ("m", "ℕ"), ("z", "ℤ"), ("q", "ℚ"), ("i", "Fin 3"), ("j", "Fin 5")]
FUNCTIONS = {"ℕ": "f", "ℤ": "h", "ℚ": "g"}
TYPES = ["ℕ", "ℕ", "ℤ", "ℤ", "ℚ", "ℚ", "Fin 3", "Fin 5"]
NARROWER = {"ℕ": ["Fin 3", "Fin 5"], "ℤ": ["ℕ", "ℕ", "Fin 3"], "ℚ": ["ℕ", "ℕ", "ℤ", "Fin 5"]}
ATOM, APPLICATION = 1024, 1022


class Text(NamedTuple):
    text: str
    level: int = ATOM
    tail: int = ATOM  # an operator of this level or above, put after it, would be taken in


def statements(seed, count, depth=3):
    generator = Generator(random.Random(seed))
    found = {}
    while len(found) < count:
        found[generator.prop(generator.random.randint(1, depth), CONSTANTS).text] = None
    return list(found)


class Generator:
    def __init__(self, source):
        self.random = source

    def chance(self, probability):
        return self.random.random() < probability

    def operand(self, part, level, before=0):
        """The fewest brackets, but for a rare one too many or too few."""
        is_needed = part.level < level or part.tail <= before
        return Text(f"({part.text})") if is_needed != self.chance(0.02) else part

    def argument(self, part):
        return self.operand(part, ATOM).text

    def infix(self, left, symbol, right, level, side="left"):
        left = self.operand(left, level + (side != "left"), level)
        right = self.operand(right, level + (side != "right"))
        return Text(f"{left.text} {symbol} {right.text}", level, right.tail)

    def prop(self, depth, scope):
        roll = self.random.random() if depth > 1 else 1
        if roll < 0.12:
            connectives = [
                ("∧", 35, "right"),
                ("∨", 30, "right"),
                ("→", 25, "right"),
                ("↔", 20, ""),
            ]
            symbol, level, side = self.random.choice(connectives)
            left, right = self.prop(depth - 1, scope), self.prop(depth - 1, scope)
            return self.infix(left, symbol, right, level, side)
        if roll < 0.17:
            inner = self.operand(self.prop(depth - 1, scope), 40)
            return Text(f"¬{inner.text}", ATOM, min(40, inner.tail))
        if roll < 0.27:
            name, size = f"x{len(scope)}", self.random.choice([3, 5])
            binder, type_ = self.random.choice([(f": Fin {size}", f"Fin {size}"), ("< n", "ℕ")])
            body = self.prop(depth - 1, [*scope, *[(name, type_)] * 4])
            return Text(f"{self.random.choice('∀∃')} {name} {binder}, {body.text}", APPLICATION, 0)
        type_ = self.random.choice(TYPES)
        symbol = self.random.choice("==≠<<≤≤>≥" + "∣" * (type_ in "ℕℤ"))
        sides = [self.number(type_, depth, scope), self.number(type_, depth - 2, scope)]
        self.random.shuffle(sides)
        return self.infix(sides[0], symbol, sides[1], 50, "")

    def number(self, type_, depth, scope):
        """A term that is meant to be in the type, or to be cast to it."""
        if self.chance(0.015):
            type_ = self.random.choice(TYPES)
        if depth <= 0:
            return self.leaf(type_, scope)
        forms = [self.arithmetic] * 8 + [self.ascription] * 2 + [self.conditional, self.extremum]
        forms += [self.binding, self.operand_alone, self.untyped_binding, self.projection]
        if type_ in NARROWER:
            forms += [self.cast, self.cast, self.power, self.power, self.call, self.big_operator]
            forms += [self.multiple, self.pipe, self.named_cast]
        forms += {
            "ℕ": [self.to_natural],
            "ℤ": [self.negation, self.negation, self.absolute],
            "ℚ": [self.negation, self.inverse, self.absolute],
        }.get(type_, [self.negation])
        return self.random.choice(forms)(type_, depth - 1, scope)

    def leaf(self, type_, scope):
        if type_ in NARROWER and self.chance(0.3):
            type_ = self.random.choice(NARROWER[type_])
        numeral = str(self.random.choice([0, 1, 1, 2, 2, 3, 4, 5, 7]))
        roll = self.random.random()
        if roll < 0.4:
            return Text(self.random.choice([name for name, kind in scope if kind == type_]))
        if roll < 0.55:
            return Text(f"({numeral} : {type_})")
        return Text(f"{numeral}.5" if type_ == "ℚ" and roll < 0.6 else numeral)

    def operand_alone(self, type_, depth, scope):
        return self.leaf(type_, scope)

    def arithmetic(self, type_, depth, scope):
        symbol = self.random.choice("+--*//" + "%" * (type_ != "ℚ"))
        left, right = (self.number(type_, self.random.randint(0, depth), scope) for _ in "lr")
        return self.infix(left, symbol, right, 65 if symbol in "+-" else 70)

    def narrower(self, type_):
        return self.random.choice([type_, *NARROWER.get(type_, [])])

    def ascription(self, type_, depth, scope):
        inner = self.narrower(type_)
        written = "" if self.chance(0.1) else f" {inner}"
        return Text(f"({self.number(inner, depth, scope).text} :{written})")

    def cast(self, type_, depth, scope):
        text = "↑" + self.argument(self.number(self.narrower(type_), depth, scope))
        return Text(f"({text} : {type_})" if self.chance(0.4) else text)

    def conditional(self, type_, depth, scope):
        inner = self.narrower(type_) if self.chance(0.5) else type_
        then, otherwise = (self.number(inner, depth, scope).text for _ in "te")
        return Text(f"if {self.prop(1, scope).text} then {then} else {otherwise}", APPLICATION, 0)

    def extremum(self, type_, depth, scope):
        inner = self.narrower(type_) if self.chance(0.5) else type_
        left, right = (self.argument(self.number(inner, depth, scope)) for _ in "lr")
        return Text(f"{self.random.choice(['max', 'min'])} {left} {right}", APPLICATION)

    def binding(self, type_, depth, scope):
        name, kind = f"x{len(scope)}", self.narrower(type_)
        value = self.number(kind, depth - 1, scope)
        body = self.number(type_, depth, [*scope, *[(name, kind)] * 4]).text
        if self.chance(0.5):
            return Text(f"(fun {name} : {kind} => {body}) {self.argument(value)}", APPLICATION)
        return Text(f"let {name} : {kind} := {value.text}; {body}", APPLICATION, 0)

    def untyped_binding(self, type_, depth, scope):
        name, kind = f"x{len(scope)}", self.narrower(type_)
        value = self.number(kind, depth - 1, scope)
        body = self.number(type_, depth, [*scope, *[(name, kind)] * 4])
        symbol = self.random.choice("+-*/")
        used = self.infix(Text(name), "+", body, 65)
        return self.random.choice(
            [
                Text(f"let {name} := {value.text}; {body.text}", APPLICATION, 0),
                Text(f"(fun {name} => {used.text}) {self.argument(value)}", APPLICATION),
                Text(f"(· {symbol} 2) {self.argument(value)}", APPLICATION),
            ]
        )

    def projection(self, type_, depth, scope):
        first, second = (self.number(self.narrower(type_), depth, scope).text for _ in "12")
        subject = self.number("ℕ", depth - 1, scope).text
        return self.random.choice(
            [
                Text(f"({first}, {second}).{self.random.choice('12')}"),
                Text(f"(match {subject} with | 0 => {first} | _ + 1 => {second})"),
                Text(f"(show {type_} from {first})"),
                Text(f"id ({first})", APPLICATION),
            ]
        )

    def multiple(self, type_, depth, scope):
        scalar = self.number(self.random.choice(["ℕ", "ℕ", type_]), depth - 1, scope)
        return self.infix(scalar, "•", self.number(type_, depth, scope), 73, "right")

    def pipe(self, type_, depth, scope):
        inner, function = self.number(type_, depth, scope), FUNCTIONS[type_]
        if self.chance(0.5):
            return self.infix(Text(function), "<|", inner, 10, "right")
        return self.infix(inner, "|>", Text(function), 10)

    def named_cast(self, type_, depth, scope):
        name, inner = self.random.choice([("Nat", "ℕ"), *[("Int", "ℤ")] * (type_ != "ℕ")])
        return Text(f"{name}.cast {self.argument(self.number(inner, depth, scope))}", APPLICATION)

    def power(self, type_, depth, scope):
        exponents = ["0", "2", "2", "3", "n", "(n - 1)", "(2 - n)", "(1 / 2)", "(m / 2)", "i.val"]
        exponents += ["z", "(-1 : ℤ)", "(n - 4 : ℤ)", "(z + n)", "(-1)"] * (type_ == "ℚ")
        exponent = Text(self.random.choice(exponents))
        return self.infix(self.number(type_, depth, scope), "^", exponent, 80, "right")

    def call(self, type_, depth, scope):
        inner = self.random.choice([kind for kind in (type_, *NARROWER[type_]) if kind in NARROWER])
        argument = self.argument(self.number(inner, depth, scope))
        return Text(f"{FUNCTIONS[inner]} {argument}", APPLICATION)

    def big_operator(self, type_, depth, scope):
        name = f"x{len(scope)}"
        binder, kind = self.random.choice([(": Fin 3", "Fin 3"), ("∈ Finset.range 3", "ℕ")])
        body = self.operand(self.number(type_, depth, [*scope, *[(name, kind)] * 4]), 67)
        text = f"{self.random.choice('∑∑∏')} {name} {binder}, {body.text}"
        return Text(text, APPLICATION, min(67, body.tail))

    def to_natural(self, type_, depth, scope):
        fields = [("ℤ", "toNat"), ("ℤ", "natAbs"), ("ℕ", "succ"), ("ℕ", "pred"), ("Fin 5", "val")]
        owner, field = self.random.choice(fields)
        inner = self.number(owner, depth, scope).text
        if self.chance(0.5):
            return Text(f"({inner} : {owner}).{field}")
        namespace = {"ℤ": "Int", "ℕ": "Nat"}.get(owner, "Fin")
        return Text(f"{namespace}.{field} ({inner})", APPLICATION)

    def negation(self, type_, depth, scope):
        inner = self.operand(self.number(type_, depth, scope), 75)
        return Text(f"-{' ' * inner.text.startswith('-')}{inner.text}", 75, inner.tail)

    def inverse(self, type_, depth, scope):
        return Text(self.argument(self.number(type_, depth, scope)) + "⁻¹")

    def absolute(self, type_, depth, scope):
        inner = self.number(type_, depth, scope).text
        return Text(f"|({inner})|" if "|" in inner else f"|{inner}|")
