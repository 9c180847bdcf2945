"""Writes terms for z3, with no quantifier. Only the answer `unsat` means anything.

Logic and arithmetic have Lean's meaning. Every other term is an unknown function of its parts, or
an unknown constant, of which only true facts are stated. So the real values of the terms meet the
script whenever they meet the formulas. ℚ is written as ℝ, and all values that are neither numbers
nor propositions share one sort.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from checker.engines.quantified.reducer import Reducer, invariant, is_subset
from checker.engines.smt.script import Script, applied, numeral
from checker.library.constants import Primitive
from checker.logic import build
from checker.logic.binding import bind, fresh, map_parts, substitute
from checker.logic.build import operands, prim, spine
from checker.logic.offsets import offset
from checker.logic.terms import (
    TRUE,
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Term,
    Var,
)
from checker.logic.types import (
    ENNREAL,
    NAT,
    PROP,
    REAL,
    Fin,
    Named,
    Number,
    Prod,
    Type,
    embeds,
    is_integral,
    is_signed,
)

BOOL, INTEGER, FRACTION, OTHER = "Bool", "Int", "Real", "Other"
TERM_WORK = 30  # in the evaluator's steps
MAX_TEXT = 200  # a longer text gets a name, so that a shared part is not written again and again
MAX_EXPONENT = 12
MAX_ROOT = 4
MAX_PEERS = 6
MAX_SKELETON = 200
MAX_BITS = 8192
SCALE = 10**15  # an irrational constant is known to within one part of this

_LOGIC = {
    **{op: op.name.lower() for op in (Op.TRUE, Op.FALSE, Op.NOT, Op.AND, Op.OR)},
    Op.IMPLIES: "=>",
    Op.IFF: "=",
}
# Each operand is named once by a `let`, as `a` or `b`.
_ARITHMETIC = {
    Op.ADD: "(+ a b)",
    Op.MUL: "(* a b)",
    Op.SUB: "(- a b)",
    Op.NEG: "(- a)",
    Op.MAX: "(ite (<= a b) b a)",
    Op.MIN: "(ite (<= a b) a b)",
    Op.DIV: "(ite (= b 0) 0 (div a b))",
    Op.MOD: "(ite (= b 0) a (mod a b))",
}
_TRUNCATED = "(ite (<= b a) (- a b) (- b b))"


def sort_of(type_: Type) -> str:
    if isinstance(type_, Named) and is_subset(type_):
        return sort_of(build.carrier(type_))
    if isinstance(type_, Number) and type_ != ENNREAL:
        return INTEGER if is_integral(type_) else FRACTION
    return BOOL if type_ == PROP else INTEGER if isinstance(type_, Fin) else OTHER


def is_number(type_: Type) -> bool:
    return isinstance(type_, Number) and type_ != ENNREAL


def application(term: Term) -> tuple[Hashable, Sequence[Term]] | None:
    """The unknown function at the head of a reduced term, and the arguments."""
    match term:
        case Apply():
            head, arguments = spine(term)
            whole = head.args[0] if isinstance(head, Prim) and head.op is Op.UNWRAP else head
            if isinstance(whole, Var):
                return (head, len(arguments)), arguments
            return (head.type, len(arguments)), (head, *arguments)
        case Call(definition, args):
            types = tuple(each if isinstance(each, Type) else each.type for each in args)  # type: ignore[attr-defined]
            return (definition, types), [each for each in args if isinstance(each, Term)]
    return None


class Encoder:
    def __init__(self, reducer: Reducer) -> None:
        self.reducer, self.script = reducer, Script()
        self.script.declare_sort(OTHER)
        # The arguments at which each unknown function has been met.
        self.arguments: dict[Hashable, dict[tuple[Term, ...], None]] = {}
        self.primitives: list[Primitive] = []
        self._texts: dict[Term, str] = {}
        self._symbols: dict[Hashable, str] = {}
        self._large: list[tuple[int | Fraction, str]] = []
        self._powers: dict[Term, list[tuple[str, str]]] = {}

    def text(self, term: Term) -> str:
        if term not in self._texts:
            self.reducer.spend(TERM_WORK)
            reduced = self.reducer.head(term)
            text = self._encoded(term) if reduced == term else self.text(reduced)
            if len(text) > MAX_TEXT:
                name = self.constant(sort_of(term.type))
                self.script.require(f"(= {name} {text})")
                text = name
            self._texts[term] = text
        return self._texts[term]

    def constant(self, sort: str) -> str:
        return self._symbol(object(), (), sort)

    def membership(self, term: Term) -> str:
        """The formula that a term lies in its type, such as `0 ≤ n` for a natural number.

        It cannot simply be asserted. With its proof erased, `⟨i, h⟩ : Fin n` may stand under a
        condition `h : i < n` that is false.
        """
        type_ = term.type
        if isinstance(type_, Fin):
            return f"(and (<= 0 {self.text(term)}) (< {self.text(term)} {self.text(type_.bound)}))"
        if isinstance(type_, Prod):
            sides = (self.membership(prim(side, term)) for side in (Op.FST, Op.SND))
            return applied("and", sides)
        if is_subset(type_) and sort_of(type_) != OTHER:
            return f"(and {self.membership(prim(Op.UNWRAP, term))} {self.text(invariant(term))})"
        return f"(<= 0 {self.text(term)})" if is_number(type_) and not is_signed(type_) else "true"

    def _symbol(self, key: Hashable, domains: Sequence[str], sort: str) -> str:
        key = key, tuple(domains), sort
        if key not in self._symbols:
            self._symbols[key] = f"v{len(self._symbols)}"
            self.script.declare(self._symbols[key], sort, domains)
        return self._symbols[key]

    def _encoded(self, term: Term) -> str:
        type_ = term.type
        if (number := self.reducer.rational(term)) is not None and is_number(type_):
            if max(abs(number.numerator), number.denominator).bit_length() <= MAX_BITS:
                return numeral(number, is_integral(type_))
            return self._huge(term, number)
        match term:
            case Lit(int(value), Fin(bound)):
                return self.text(prim(Op.MOD, Lit(value, NAT), bound))
            case Prim():
                return self._primitive(term)
            case Bind(Binding.SUM | Binding.PRODUCT) if is_number(type_):
                return self._big(term)
            case Construct(name, args):
                return self._unknown(term, (name, type_), args)
            case Project(field, subject):
                return self._unknown(term, (field, subject.type), (subject,))
        if (found := application(term)) is None:
            return self._opaque(term)
        self.arguments.setdefault(found[0], {})[tuple(map(self.reducer.head, found[1]))] = None
        if isinstance(term, Call) and isinstance(own := term.definition, Primitive):
            self.primitives += [own] * (own not in self.primitives)
        return self._unknown(term, *found)

    def _opaque(self, term: Term) -> str:
        """A binder or a match, as an unknown function of the numbers in it that it does not bind.

        So `∑ i < m, f i` and `∑ i < n, f i` are equal whenever m and n are.
        """
        numbers: list[Term] = []

        def skeleton(node: Any) -> Any:
            if not (isinstance(node, Term) and node.free & term.free):
                return node
            if is_number(node.type) and node.free <= term.free:
                numbers.append(node)
                return Var(f"#{len(numbers)}", node.type)
            return map_parts(node, skeleton)

        is_compound = isinstance(term, Bind | Prim) and term.free and term.size <= MAX_SKELETON
        return self._unknown(term, map_parts(term, skeleton) if is_compound else term, numbers)

    def _huge(self, term: Term, number: int | Fraction) -> str:
        """A constant in place of a very long numeral, of which only bounds and order are stated.

        z3 does not count its work on long numerals, so its limit would not stop it.
        """
        name, bound = self._unknown(term, (number, term.type), ()), 2 ** (MAX_BITS // 2)
        if abs(number) > bound:
            self.script.require(f"(< {bound} {name if number > 0 else f'(- {name})'})")
        for other, text in self._large[-MAX_PEERS:]:
            if other != number:
                self.script.require(f"({'<' if other < number else '>'} {text} {name})")
        self._large.append((number, name))
        return name

    def _unknown(self, term: Term, key: Hashable, arguments: Sequence[Term]) -> str:
        """An application of the unknown function `key`.

        Its value is asserted to lie in its type only if that type is not empty. `g : Fin n → Fin n`
        may be applied under a false condition, and does not show that `0 < n`.
        """
        type_, parts = term.type, [part for each in arguments for part in _components(each)]
        name = self._symbol((key, type_), [sort_of(each.type) for each in parts], sort_of(type_))
        text = f"({name} {' '.join(map(self.text, parts))})" if parts else name
        self._texts[term] = text
        if isinstance(type_, Fin):
            self.script.require(f"(=> (< 0 {self.text(type_.bound)}) {self.membership(term)})")
        elif is_number(type_) or (sort_of(type_) != OTHER and self.is_inhabited(type_)):
            self.script.require(self.membership(term))
        if type_ == REAL and not term.free:
            scaled = prim(Op.FLOOR, prim(Op.MUL, term, Lit(SCALE, REAL)))
            if (low := self.reducer.rational(scaled)) is not None and abs(low) < 2**MAX_BITS:
                ends = numeral(Fraction(low, SCALE)), numeral(Fraction(low + 1, SCALE))
                self.script.require(f"(<= {ends[0]} {text} {ends[1]})")
        return text

    def is_inhabited(self, type_: Type) -> bool:
        return self.reducer.value(bind(Binding.EXISTS, fresh("x", type_), TRUE)) is True

    def _primitive(self, term: Prim) -> str:
        op, args, type_ = term.op, term.args, term.type
        if op is Op.ITE:
            return f"(ite {' '.join(map(self.text, args))})"
        if op is Op.EQ or (op in _LOGIC and type_ == PROP):
            word = _LOGIC.get(op, "=")
            return f"({word} {' '.join(map(self.text, args))})" if args else word
        if op in (Op.LE, Op.LT) and (is_number(args[0].type) or isinstance(args[0].type, Fin)):
            return f"({'<=' if op is Op.LE else '<'} {' '.join(map(self.text, args))})"
        if op is Op.FIN_MK or (op is Op.WRAP and is_subset(type_)):
            return self.text(args[0])
        if op is Op.UNWRAP and is_subset(args[0].type):
            return self.text(args[0])
        if op is Op.CAST and is_number(type_) and embeds(args[0].type, type_):
            return self._widened(args[0], type_)
        if op is Op.CAST and args[0].type == type_:
            return self.text(args[0])
        is_arithmetic = is_number(type_) and all(is_number(each.type) for each in args)
        if is_arithmetic and (text := self._arithmetic(term)):
            return text
        if op is Op.MATCH:
            return self._opaque(term)
        text = self._unknown(term, (op, *(each.type for each in args)), args)
        for fact in self._facts(term, text) if is_arithmetic else ():
            self.script.require(fact)
        return text

    def _widened(self, term: Term, type_: Type) -> str:
        text = self.text(term)
        return text if sort_of(term.type) == sort_of(type_) else f"(to_real {text})"

    def _arithmetic(self, term: Prim) -> str | None:
        op, args, type_ = term.op, term.args, term.type
        if op is Op.FLOOR:
            return f"(to_int {self._widened(args[0], REAL)})"
        if op is Op.CLAMP:
            return f"(let ((a {self.text(args[0])})) (ite (<= 0 a) a (- a a)))"
        if op is Op.SMUL and (args[0].type == type_ or embeds(args[0].type, type_)):
            return f"(* {self._widened(args[0], type_)} {self.text(args[1])})"
        if op is Op.POW:
            return self._power(term)
        if op is Op.DIV and not is_integral(type_):
            return f"(* {self.text(args[0])} {self.text(prim(Op.INV, args[1]))})"
        if op not in _ARITHMETIC or not build.supports(type_, op):
            return None
        names = " ".join(f"({a} {self.text(each)})" for a, each in zip("ab", args, strict=False))
        is_truncated = op is Op.SUB and not is_signed(type_)
        return f"(let ({names}) {_TRUNCATED if is_truncated else _ARITHMETIC[op]})"

    def _power(self, term: Prim) -> str | None:
        (base, exponent), one = term.args, numeral(1, is_integral(term.type))
        whole = self.reducer.rational(exponent)
        if isinstance(whole, int) and abs(whole) <= MAX_EXPONENT:
            factor = base if whole >= 0 else prim(Op.INV, base)
            return applied("*", [one, *[self.text(factor)] * abs(whole)])
        rest, step = offset(self.reducer.head(exponent)) if exponent.type == NAT else (None, 0)
        if rest is not None and 0 < step <= MAX_EXPONENT:
            powers = (Prim(Op.POW, (base, each), term.type) for each in (rest, Lit(step, NAT)))
            return applied("*", map(self.text, powers))
        return None

    def _facts(self, term: Prim, value: str) -> Iterator[str]:
        """True facts about an operation that z3 lacks, whose unknown result is `value`."""
        a, b = self.text(term.args[0]), self.text(term.args[-1])
        match term.op:
            case Op.INV if not is_integral(term.type):
                yield f"(ite (= {a} 0) (= {value} 0) (= (* {a} {value}) 1))"
                yield f"(= (< 0 {a}) (< 0 {value}))"
            case Op.EXP:
                yield f"(and (< 0 {value}) (<= (+ {a} 1) {value}) (= (< 0 {a}) (< 1 {value})))"
            case Op.LOG:
                yield f"(=> (< 0 {a}) (and (<= {value} (- {a} 1)) (= (< {a} 1) (< {value} 0))))"
                yield f"(= (= {value} 0) (or (= {a} 0) (= {a} 1) (= {a} (- 1))))"
            case Op.GCD:
                for one, other in ((a, b), (b, a)):
                    yield f"(ite (= {one} 0) (= {value} {other}) (<= 1 {value} {one}))"
            case Op.RISING:
                yield f"(=> (< 0 {a}) (< 0 {value}))"
                yield f"(and (=> (= {b} 0) (= {value} 1)) (=> (= {b} 1) (= {value} {a})))"
            case Op.CHOOSE:
                yield f"(and (= (< {a} {b}) (= {value} 0)) (=> (= {b} 1) (= {value} {a})))"
                yield f"(=> (or (= {b} 0) (= {b} {a})) (= {value} 1))"
            case Op.POW:
                yield from self._facts_of_power(term, a, b, value)

    def _facts_of_power(self, term: Prim, base: str, exponent: str, value: str) -> Iterator[str]:
        yield f"(=> (or (= {exponent} 0) (= {base} 1)) (= {value} 1))"
        yield f"(=> (= {exponent} 1) (= {value} {base}))"
        yield f"(=> (and (= {base} 0) (not (= {exponent} 0))) (= {value} 0))"
        yield f"(=> (< 0 {base}) (< 0 {value}))"
        root = self.reducer.rational(term.args[1])
        if root is not None and root.numerator == 1 and root.denominator <= MAX_ROOT:
            yield f"(=> (<= 0 {base}) (= {applied('*', [value] * root.denominator)} {base}))"
        if term.args[1].type == NAT:
            yield f"(=> (<= 2 {base}) (< {exponent} {value}))"
            peers = self._powers.setdefault(self.reducer.head(term.args[0]), [])
            for peer in peers[:MAX_PEERS]:
                for (m, low), (n, high) in ((peer, (exponent, value)), ((exponent, value), peer)):
                    yield f"(=> (= {n} (+ {m} 1)) (= {high} (* {base} {low})))"
            peers.append((exponent, value))

    def _big(self, term: Bind) -> str:
        """A sum or a product: term by term if its range can be listed, and otherwise an unknown.

        Of the unknown one fact is stated. If a sum is not 0, then neither is its term at some
        point, for which a new constant stands. Likewise for a product and 1.
        """
        is_sum, conditions = term.kind is Binding.SUM, operands(Op.AND, term.guard)
        neutral = Lit(int(not is_sum), term.type)

        def at(point: Term, guard: Term) -> Term:
            return substitute(prim(Op.ITE, guard, term.body, neutral), {term.var: point})

        if (points := self.reducer.listed(term.var, conditions)) is not None:
            rest = build.conjunction(each for each in conditions if not each.free <= {term.var})
            terms = (neutral, *(at(point, rest) for point in points))
            return applied("+" if is_sum else "*", map(self.text, terms))
        text, point = self._opaque(term), fresh(term.var.name, term.var.type)
        is_neutral = f"(= {self.text(at(point, term.guard))} {self.text(neutral)})"
        self.script.require(f"(=> {is_neutral} (= {text} {self.text(neutral)}))")
        return text


def _components(term: Term) -> list[Term]:
    if not isinstance(term.type, Prod):
        return [term]
    return [*_components(prim(Op.FST, term)), *_components(prim(Op.SND, term))]
