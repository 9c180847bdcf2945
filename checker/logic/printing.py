"""Prints terms in Lean's notation, with casts, types and brackets made plain.

What is printed reads back as the same term: a numeral or a constant whose type the context does
not fix is given an ascription.
"""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from checker.logic.binding import opened
from checker.logic.build import spine
from checker.logic.definitions import Binder, Definition, Hypothesis, Variable
from checker.logic.lean_notation import (
    APPLICATION,
    ARROW,
    ATOM,
    BINDERS,
    FORMS,
    LEAD,
    OPERATORS,
    PRIMITIVE_NAMES,
    Form,
)
from checker.logic.node import Node
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import TRUE, Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Fin, Fun, Named, Number, Prod, Type, TypeVar

Text = tuple[str, int]  # with the precedence of its outermost form


def show(node: Node) -> str:
    return _Printer().text(node)


def label(hypothesis: Hypothesis) -> str:
    """What reports call a hypothesis: its name or, failing that, what it says."""
    return hypothesis.name or show(hypothesis.prop)


def show_statement(statement: Statement) -> str:
    """The binders, a colon and the conclusion, as they follow a theorem's name."""
    printer = _Printer()
    return " ".join((*printer.binders(statement.binders), ":", printer.text(statement.conclusion)))


def show_definition(definition: Definition) -> str:
    printer = _Printer()
    head = " ".join((definition.name, *printer.binders(definition.binders)))
    return (
        f"{head} : {printer.text(definition.type)} := {printer.text(definition.body, known=True)}"
    )


class _Printer:
    """`known` says that the context fixes the type of the term being printed."""

    def __init__(self) -> None:
        self.names: dict[Var, str] = {}

    def text(self, node: Node, level: int = 0, known: bool = False) -> str:
        text, own = self._type(node) if isinstance(node, Type) else self._term(node, known)
        return f"({text})" if own < level else text

    def binders(self, binders: Iterable[Binder]) -> list[str]:
        groups: list[tuple[list[str], str, str]] = []
        for binder in binders:
            if isinstance(binder, Hypothesis):
                name = binder.name or ("" if binder.instance else "_")
                groups.append(([name], self.text(binder.prop), "[]" if binder.instance else "()"))
                continue
            var = binder.var
            kind = (
                self.text(var.type) if isinstance(var, Var) else "Type*",
                "()" if binder.explicit else "{}",
            )
            if groups and groups[-1][1:] == kind:
                groups[-1][0].append(var.name)
            else:
                groups.append(([var.name], *kind))
        return [
            f"{left}{' '.join(names)}{' : ' if names[0] else ''}{type_}{right}"
            for names, type_, (left, right) in ((n, t, tuple(b)) for n, t, b in groups)
        ]

    def _type(self, type_: Type) -> Text:
        match type_:
            case Number(name) | TypeVar(name):
                return name, ATOM
            case Fin(bound):
                return f"Fin {self.text(bound, ATOM, known=True)}", APPLICATION
            case Prod(left, right):
                return f"{self.text(left, 36)} × {self.text(right, 35)}", 35
            case Fun(domain, codomain):
                return f"{self.text(domain, ARROW + 1)} → {self.text(codomain, ARROW)}", ARROW
            case Named(definition, (left, right)) if definition.name == "Equiv" and left == right:
                return f"Equiv.Perm {self.text(left, ATOM)}", APPLICATION
            case Named(definition, args):
                shown = [
                    arg for arg in args if definition.name != "Subtype" or isinstance(arg, Term)
                ]
                return self._applied(definition.name, [self.text(arg, ATOM) for arg in shown])
        return "Prop", ATOM

    def _term(self, term: Node, known: bool) -> Text:
        match term:
            case Var():
                return self.names.get(term, term.name), ATOM
            case Lit(value):
                return self._ascribed((_numeral(value), ATOM), term, known)
            case Prim():
                return self._primitive(term, known)
            case Apply():
                head, arguments = spine(term)
                return self._application(head, arguments)
            case Call():
                return self._call(term, known)
            case Bind():
                return self._binder(term, known)
        raise TypeError(f"not a term: {type(term)}")

    def _ascribed(self, text: Text, term: Term, known: bool) -> Text:
        return text if known else (f"({text[0]} : {self.text(term.type)})", ATOM)

    def _applied(self, head: str, arguments: list[str]) -> Text:
        return " ".join((head, *arguments)), APPLICATION if arguments else ATOM

    def _application(self, head: Term, arguments: tuple[Term, ...]) -> Text:
        if isinstance(head, Call) and head.definition.name.endswith(".coeFn"):
            subject = head.args[-1]
            function = self.text(subject, APPLICATION if isinstance(subject, Apply) else ATOM)
        else:
            function = self.text(head, APPLICATION)
        return self._applied(function, [self.text(arg, ATOM, known=True) for arg in arguments])

    def _primitive(self, term: Prim, known: bool) -> Text:
        op, args = term.op, term.args
        match op, args:
            case ((Op.TRUE | Op.FALSE), _):
                return op.value, ATOM
            case ((Op.TOP | Op.BOT), _):
                return self._ascribed((op.value, ATOM), term, known)
            case Op.NOT, (Prim(Op.EQ, sides),):
                return self._infix(Form("≠", 50, 51, 51), sides, known=False)
            case Op.NOT, (Call(definition, (_, set_, member)),) if definition.name.endswith(
                "et.Mem"
            ):
                return self._membership("∉", member, set_)
            case Op.NOT, (prop,):
                return f"¬{self.text(prop, 51)}", 40
            case Op.NEG, (operand,):
                return f"-{self.text(operand, 76, known)}", 75
            case Op.INV, (operand,):
                return f"{self.text(operand, ATOM)}⁻¹", ATOM
            case Op.CAST, (operand,):
                return self._ascribed((f"↑{self.text(operand, ATOM)}", ATOM), term, known=False)
            case Op.POW, (base, exponent):
                is_default = exponent.type == NAT and isinstance(exponent, Lit)
                return f"{self.text(base, 81, known)} ^ {self.text(exponent, 81, is_default)}", 80
            case Op.SMUL, (scalar, vector):
                return f"{self.text(scalar, 74)} • {self.text(vector, 73)}", 73
            case Op.ITE, (condition, then, otherwise):
                branches = f"then {self.text(then)} else {self.text(otherwise, known=True)}"
                return f"if {self.text(condition)} {branches}", LEAD
            case Op.PAIR, (first, second):
                return f"({self.text(first, 0, known)}, {self.text(second, 0, known)})", ATOM
            case ((Op.FST | Op.SND), (pair,)):
                return f"{self.text(pair, ATOM)}.{1 if op is Op.FST else 2}", ATOM
            case ((Op.FIN_MK | Op.WRAP), (value,)):
                return self._ascribed(
                    (f"⟨{self.text(value, known=True)}, sorry⟩", ATOM), term, known
                )
            case Op.UNWRAP, (value,):
                return f"{self.text(value, ATOM)}.1", ATOM
        if op in OPERATORS:
            return self._infix(OPERATORS[op], args, known and term.type == args[0].type)
        return self._applied(PRIMITIVE_NAMES.get(op, op.value), [self.text(a, ATOM) for a in args])

    def _infix(self, form: Form, sides: tuple[Term, ...], known: bool) -> Text:
        """The two sides have one type, which either may fix for both."""
        left, right = sides
        left_text = self.text(left, form.left, known or _is_anchored(right))
        return f"{left_text} {form.symbol} {self.text(right, form.right, known=True)}", form.level

    def _membership(self, symbol: str, member: Node, set_: Node) -> Text:
        return f"{self.text(member, 51, known=True)} {symbol} {self.text(set_, 51)}", 50

    def _bound(self, term: Bind) -> tuple[str, Term, Term]:
        """Name the variable, so that it hides none that the body mentions."""
        var, body, guard = opened(term)
        visible = {self.names.get(other, other.name) for other in term.free}
        self.names[var] = unused_name(var.name, visible)
        return self.names[var], body, guard

    def _binder(self, term: Bind, known: bool) -> Text:
        name, body, guard = self._bound(term)
        head = f"{name} : {self.text(term.var.type)}"
        if term.kind is Binding.LAMBDA:
            return f"fun {head} => {self.text(body, known=known)}", LEAD
        condition = "" if guard == TRUE else f" with {self.text(guard)}"
        level = 0 if term.kind in (Binding.FORALL, Binding.EXISTS) else 67
        return f"{term.kind} {head}{condition}, {self.text(body, level)}", LEAD

    def _call(self, term: Call, known: bool) -> Text:
        definition = term.definition
        explicit = _explicit_arguments(term)
        values = [arg for _, arg in explicit if isinstance(arg, Term)]
        name = definition.name
        if name in BINDERS and isinstance(values[-1], Bind):
            return self._binder_notation(name, values[:-1], values[-1])
        if name.endswith("et.Mem"):
            return self._membership("∈", values[1], values[0])
        if members := _members(term):
            texts = [self.text(member, known=known) for member in members]
            return self._ascribed(("{" + ", ".join(texts) + "}", ATOM), term, known)
        form = FORMS.get(name)
        fixed: set[Node] = set()
        texts = []
        for index, (var, arg) in enumerate(explicit):
            if var is None or arg is None:
                texts.append("sorry")
                continue
            pattern = var.type if isinstance(var, Var) else var
            level = form.operand_level(index) if form else ATOM
            texts.append(self.text(arg, level, known=pattern.free <= fixed))
            fixed |= var.free
        if form:
            text = form.fill(texts, [self.text(arg, ATOM) for arg in term.args[:1]]), form.level
        elif name.endswith(".coeFn"):
            text = f"⇑{texts[0]}", ATOM
        else:
            text = self._applied(name, texts)
        needs_type = name == "Finset.toSet" or (not known and not definition.type.free <= fixed)
        return self._ascribed(text, term, not needs_type)

    def _binder_notation(self, constant: str, others: list[Term], function: Bind) -> Text:
        template, level = BINDERS[constant]
        name, body, _ = self._bound(function)
        head = f"{name} : {self.text(function.var.type)}"
        over = self.text(others[0], ATOM if "∂" in template else 51) if others else ""
        is_whole = any(isinstance(o, Call) and o.definition.name == "Finset.univ" for o in others)
        range_ = head if is_whole else f"{name} ∈ {over}"
        text = template.format(head=head, range=range_, over=over, body=self.text(body, level))
        return text, ATOM if template.endswith("}}") else LEAD


def _explicit_arguments(term: Call) -> list[tuple[Var | TypeVar | None, Node | None]]:
    """The parameter and argument in each slot that a use writes out; a proof has neither."""
    values = term.definition.at(term.args)
    return [
        (binder.var, values[binder.var]) if isinstance(binder, Variable) else (None, None)
        for binder in term.definition.binders
        if binder.explicit and not (isinstance(binder, Hypothesis) and binder.instance)
    ]


def _members(term: Node) -> list[Node]:
    """The members of `{a, b, c}`, if the term is such a display."""
    match term:
        case Call(definition, (_, member)) if definition.name.endswith("et.singleton"):
            return [member]
        case Call(definition, (_, member, rest)) if definition.name.endswith("et.insert"):
            others = _members(rest)
            return [member, *others] if others else []
    return []


def _is_anchored(term: Term) -> bool:
    """Whether a term shows its type even when printed as `known`."""
    match term:
        case Lit() | Prim(Op.TOP | Op.BOT | Op.FIN_MK | Op.WRAP | Op.PAIR) | Bind(Binding.LAMBDA):
            return False
        case Prim(Op.NEG | Op.POW):
            return _is_anchored(term.args[0])
        case Prim(op, args) if op in OPERATORS:
            return any(map(_is_anchored, args))
        case Call():
            fixed = {free for var, _ in _explicit_arguments(term) if var for free in var.free}
            return term.definition.type.free <= fixed and not _members(term)
    return True


def _numeral(value: int | Fraction) -> str:
    """Decimal, unlike `str`, has no limit on the number of digits."""
    places = 0
    while (value * 10**places).denominator != 1:
        if places > value.denominator.bit_length():
            return f"({value.numerator} / {value.denominator})"
        places += 1
    digits = format(Decimal(int(value * 10**places)), "f").rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits
