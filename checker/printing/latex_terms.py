"""Typesets a term or a type. A cast is left out, unless `casts` finds that it matters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from checker.logic.binding import opened, parts
from checker.logic.build import spine
from checker.logic.data import inductive
from checker.logic.definitions import Origin
from checker.logic.errors import Unhandled, unhandled
from checker.logic.names import HYGIENE_MARK, as_written
from checker.logic.node import Node
from checker.logic.statement import unused_name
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
    Str,
    Term,
    Var,
)
from checker.logic.types import (
    INTEGRAL,
    SIGNED,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    type_name,
)
from checker.printing.ascriptions import slots
from checker.printing.casts import hides_its_type, may_merge, rounds_or_wraps
from checker.printing.latex_notation import (
    APPLIED,
    ATOM,
    BIG_OPERATORS,
    BINDER,
    FORMS,
    JUXTAPOSED,
    MEMBER,
    METHODS,
    NOT_EQUAL,
    NOT_MEMBER,
    NUMBER_SYSTEMS,
    NUMBERS,
    OPERATORS,
    OTHERWISE,
    PRODUCT,
    RELATION,
    SILENT,
    SUM,
    TRUNCATED_MINUS,
    WHOLE_DIVISION,
    LatexForm,
    identifier,
    verbatim,
)
from checker.printing.lean_terms import TermPrinter
from checker.printing.methods import primitive
from checker.printing.shapes import (
    entries,
    is_let,
    listed,
    matrix_rows,
    members,
    membership,
    notation_name,
    written_arguments,
)

_TALL = re.compile(r"\\(frac|sum|prod|int|binom|bigc|begin)")
_SLOT = re.compile(r"#(\d)(?=([_^]?))")
_MARGINALS = {"MeasureTheory.Measure.fst": "^{(1)}", "MeasureTheory.Measure.snd": "^{(2)}"}
_QUANTIFIERS = {Binding.FORALL: r"\forall", Binding.EXISTS: r"\exists"}
_BINDINGS = {
    Binding.SUM: r"\sum",
    Binding.PRODUCT: r"\prod",
    Binding.GREATEST: r"\max",
    Binding.LEAST: r"\min",
}


class Latex(NamedTuple):
    latex: str
    level: int = ATOM  # of its outermost form
    runs_on: bool = False  # it ends in a big operator, which would swallow a term that followed


def bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if _TALL.search(latex) else f"({latex})"


class Typesetter:
    def __init__(self) -> None:
        self._names: dict[Var, str] = {}

    def latex(self, node: Node, level: int = 0) -> str:
        return _at(self._text(node), level)

    def _text(self, node: Node) -> Latex:
        if isinstance(node, Type):
            return self._type(node)
        match node:
            case Var():
                return Latex(identifier(self._names.get(node, node.name)))
            case Lit():
                return Latex(TermPrinter(node.free).text(node, ATOM, known=True))
            case Str():
                return Latex(verbatim(TermPrinter(()).text(node)))
            case Construct():
                return self._constructor(node)
            case Project(field, subject):
                return Latex(f"{self.latex(subject, APPLIED)}.{constant(field)}", APPLIED)
            case Prim(Op.MATCH):
                return self._match(node)
            case Prim():
                return self._primitive(node)
            case Apply():
                return self._application(node)
            case Call():
                return self._call(node)
            case Bind():
                return self._binder(node)
        raise Unhandled(node)

    def _type(self, type_: Type) -> Latex:
        match type_:
            case Number(name):
                return Latex(NUMBERS[name])
            case TypeVar(name):
                return Latex(identifier(name))
            case Fin(bound):
                return self._applied(r"\mathrm{Fin}", [bound])
            case Prod(left, right):
                return Latex(rf"{self.latex(left, 36)} \times {self.latex(right, 35)}", 35)
            case Fun(domain, codomain):
                return Latex(rf"{self.latex(domain, 26)} \to {self.latex(codomain, 25)}", 25)
            case Named(definition, args) if definition.name in NUMBER_SYSTEMS:
                return self._filled(NUMBER_SYSTEMS[definition.name], args)
            case Named(definition):
                return self._applied(constant(definition.name), written_arguments(type_))
            case Proposition():
                return Latex(r"\mathrm{Prop}")
        raise unhandled(type_)

    def _filled(self, form: LatexForm, arguments: Sequence[Node | Latex]) -> Latex:
        texts = [each if isinstance(each, Latex) else self._text(each) for each in arguments]
        last = len(texts) - 1 if form.ends_in_operand else None

        def operand(slot: re.Match[str]) -> str:
            index = int(slot[1])
            latex = _at(texts[index], form.operands[index], is_last=index == last)
            return _scriptable(latex) if slot[2] else latex

        runs_on = last is not None and texts[last].runs_on
        return Latex(_SLOT.sub(operand, form.template), form.level, runs_on)

    def _applied(self, head: str, arguments: Sequence[Node]) -> Latex:
        return (
            Latex(head + bracketed(self._listed(arguments)), APPLIED) if arguments else Latex(head)
        )

    def _listed(self, arguments: Sequence[Node]) -> str:
        """The only argument, if it is a pair, needs no brackets of its own."""
        match arguments:
            case [Prim(Op.PAIR) as pair]:
                arguments = pair.args
        return ", ".join(map(self.latex, arguments))

    def _constructor(self, term: Construct) -> Latex:
        definition, _ = inductive(term.type)
        if definition.origin is Origin.LIBRARY and definition.name == "List":
            items, rest = listed(term)
            if rest is None:
                return Latex(f"[{', '.join(map(self.latex, items))}]")
            texts = (self.latex(each, PRODUCT) for each in (*items, rest))
            return Latex(r" \mathbin{::} ".join(texts), SUM + 1)
        if definition.is_structure:
            return Latex(rf"\langle {', '.join(map(self.latex, term.args))} \rangle")
        return self._applied(constant(term.constructor), term.args)

    def _match(self, term: Prim) -> Latex:
        subject, rows = self.latex(term.args[0], SUM), []
        for row in term.args[1:]:
            while isinstance(row, Bind):
                row = self._bound(row)[1]
            pattern, body = parts(row)[:2]
            if is_let(term):
                head = rf"\text{{let }} {self.latex(pattern)} = {subject}"
                return Latex(rf"{head} \text{{ in }} {self.latex(body)}", BINDER)
            case = rf"\text{{if }} {subject} = {self.latex(pattern, SUM)}"
            is_rest = isinstance(pattern, Var) and pattern not in body.free
            # After a line break, `[` would begin a length.
            rows.append(f"{{{self.latex(body)}}} & {OTHERWISE if is_rest else case}")
        if not rows:
            return self._applied(r"\mathrm{nomatch}", term.args)
        lines = r" \\ ".join(rows)
        return Latex(rf"\begin{{cases}} {lines} \end{{cases}}", RELATION + 1)

    def _primitive(self, term: Prim) -> Latex:
        op, args, type_ = term.op, term.args, term.type
        match op, args:
            case Op.WRAP, (Prim(Op.TRUE | Op.FALSE as truth),):
                return Latex(constant(truth.lower()))
            case Op.CAST, (value,) if may_merge(type_):
                return self._ascribed(value, type_)
            case Op.CAST, (value,):
                return self._converted(value)
            case ((Op.FIN_MK | Op.WRAP | Op.UNWRAP), (value,)):
                return self._text(value)
            case Op.TOP, _ if type_name(type_) in ("ENNReal", "EReal"):
                return Latex(r"\infty")
            case Op.BOT, _ if type_name(type_) == "EReal":
                return Latex(r"-\infty", SUM)
            case Op.NOT, (Prim(Op.EQ, sides),):
                return self._compared(NOT_EQUAL, sides)
            case ((Op.EQ | Op.LT | Op.LE), _):
                return self._compared(OPERATORS[op], args)
            case Op.NOT, (claim,) if member := membership(claim):
                return self._filled(NOT_MEMBER, member)
            case Op.ITE, (condition, Lit(1), Lit(0)):
                return Latex(rf"\lbrack {self.latex(condition)} \rbrack")
            case Op.SUB, _ if isinstance(type_, Number) and type_ not in SIGNED:
                return self._filled(TRUNCATED_MINUS, args)
            case Op.DIV, _ if type_ in INTEGRAL or isinstance(type_, Fin):
                return self._filled(WHOLE_DIVISION, args)
            case Op.ADD, (left, right) if _is_call(left, "Finset.sum") and _is_call(
                right, "Finset.sum"
            ):
                return Latex(f"{self.latex(left)} + {self.latex(right)}", SUM, runs_on=True)
            case Op.MUL, (_, right) if _begins_with_name(right):
                return self._filled(JUXTAPOSED, args)
        if op in OPERATORS:
            return self._filled(OPERATORS[op], args)
        return self._applied(constant(op.name.lower()), args)

    def _ascribed(self, term: Term, type_: Type) -> Latex:
        return Latex(bracketed(f"{self.latex(term)} : {self.latex(type_)}"))

    def _converted(self, value: Node) -> Latex:
        """A value that is carried into a wider type, with the type in which it was worked out."""
        if isinstance(value, Term) and rounds_or_wraps(value):
            return self._ascribed(value, value.type)
        return self._text(value)

    def _compared(self, form: LatexForm, sides: Sequence[Term]) -> Latex:
        left, right = sides
        if hides_its_type(left) and hides_its_type(right):
            return self._filled(form, (self._ascribed(left, left.type), right))
        return self._filled(form, sides)

    def _application(self, term: Apply) -> Latex:
        head, arguments = spine(term)
        if isinstance(head, Call) and head.definition.name.endswith("Measure.coeFn"):
            return self._mass(head.args[-1], arguments[0], "")
        return self._applied(self.latex(head, APPLIED), arguments)

    def _mass(self, measure: Node, event: Node, script: str) -> Latex:
        """`μ {x}` is μ(x), and `κ ω s` is κ(s | ω)."""
        points = members(event)
        inside = self._listed(points if len(points) == 1 else [event])
        if isinstance(measure, Call) and measure.definition.name in _MARGINALS:
            script += _MARGINALS[measure.definition.name]
            measure = measure.args[-1]
        if isinstance(measure, Apply) and _is_call(measure.function, "Kernel.coeFn"):
            inside += rf" \mid {self._listed([measure.argument])}"
            measure = measure.function
        head = self.latex(measure, APPLIED)
        return Latex((_scriptable(head) + script if script else head) + bracketed(inside), APPLIED)

    def _call(self, term: Call) -> Latex:
        name, arguments = as_written(term.definition.name), _explicit(term)
        if term.definition.origin is not Origin.LIBRARY:
            form = METHODS.get(notation_name(term))
            return (
                self._filled(form, arguments) if form else self._applied(constant(name), arguments)
            )
        if member := membership(term):
            return self._filled(MEMBER, member)
        if points := members(term):
            return Latex(rf"\lbrace {', '.join(map(self.latex, points))} \rbrace")
        if (vector := entries(term)) is not None:
            return Latex(bracketed(", ".join(map(self.latex, vector))))
        if name == "Matrix.of" and (rows := matrix_rows(arguments[0])):
            lines = (" & ".join(f"{{{self.latex(each)}}}" for each in row) for row in rows)
            return Latex(r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}")
        if name in SILENT or name.endswith(".coeFn"):
            return self._converted(arguments[0])
        if name.endswith("et.univ"):
            return self._text(term.args[0])
        if name.endswith("Measure.real"):
            return self._mass(arguments[0], arguments[1], r"_\mathbb{R}")
        if name in FORMS:
            return self._filled(FORMS[name], arguments)
        match primitive(term):
            case Lit() | Prim(Op.CAST) as number:
                return self._text(number)
        return self._binding_call(name, arguments) or self._applied(constant(name), arguments)

    def _binding_call(self, name: str, arguments: list[Node]) -> Latex | None:
        if name == "Finset.filter":
            arguments = arguments[::-1]
        match arguments:
            case [*others, Bind(Binding.LAMBDA) as function]:
                over = others[0] if others else function.var.type
            case _:
                return None
        var, body, _ = self._bound(function)
        if name in BIG_OPERATORS:
            return self._big(BIG_OPERATORS[name], self._range(var, over), body)
        match name.rpartition(".")[2] if name.startswith("MeasureTheory.") else name:
            case "setOf" | "Finset.filter":
                return Latex(rf"\lbrace {self._range(var, over)} \mid {self.latex(body)} \rbrace")
            case "ExistsUnique":
                return Latex(rf"\exists! {self._range(var, over)},\; {self.latex(body)}", BINDER)
            case "integral" | "lintegral":
                measure = f"{self.latex(over, APPLIED)}({var})"
                return Latex(rf"\int {self.latex(body, PRODUCT)} \, d{measure}", PRODUCT - 1)
            case "almostEverywhere":
                almost = rf"\text{{ for }} {self.latex(over, APPLIED)}\text{{-almost every }} {var}"
                return Latex(f"{self.latex(body, RELATION)} {almost}", BINDER)
        return None

    def _range(self, var: str, over: Node) -> str:
        if isinstance(over, Call) and over.definition.name == "Finset.range":
            return rf"{var} \lt {self.latex(over.args[-1], SUM)}"
        return rf"{var} \in {self.latex(over, 26)}"

    def _big(self, symbol: str, range_: str, body: Term) -> Latex:
        return Latex(f"{symbol}_{{{range_}}} {_at(self._text(body), PRODUCT, True)}", PRODUCT, True)

    def _bound(self, term: Bind) -> tuple[str, Term, Term]:
        """Name the variable, so that it hides none that the body mentions."""
        var, body, guard = opened(term)
        visible = {self._names.get(other, other.name) for other in term.free}
        self._names[var] = unused_name(var.name.partition(HYGIENE_MARK)[0], visible)
        return self.latex(var), body, guard

    def _partial(self, function: Bind) -> Latex | None:
        """`fun c => f a c` is f(a), as Lean would write it."""
        call = function.body
        if isinstance(call, Call) and call.definition.origin is not Origin.LIBRARY:
            match _explicit(call):
                case [*rest, last] if last == function.var and all(
                    last not in a.free for a in rest
                ):
                    return self._applied(constant(call.definition.name), rest)
        return None

    def _binder(self, term: Bind) -> Latex:
        var, body, guard = self._bound(term)
        if term.kind is Binding.LAMBDA:
            return self._partial(term) or Latex(rf"{var} \mapsto {self.latex(body)}", BINDER)
        range_ = self._range(var, term.var.type)
        if term.kind not in _QUANTIFIERS:
            condition = "" if guard == TRUE else rf",\; {self.latex(guard)}"
            return self._big(_BINDINGS[term.kind], range_ + condition, body)
        return Latex(rf"{_QUANTIFIERS[term.kind]} {range_},\; {self.latex(body)}", BINDER)


def constant(name: str) -> str:
    return identifier(as_written(name).rpartition(".")[2], "mathrm")


def _at(text: Latex, level: int, is_last: bool = False) -> str:
    swallows = text.runs_on and not is_last and level > RELATION + 1
    return bracketed(text.latex) if text.level < level or swallows else text.latex


def _scriptable(latex: str) -> str:
    """TeX refuses a second subscript or superscript."""
    return f"{{{latex}}}" if not latex.endswith(")") and re.search("[_^']", latex) else latex


def _explicit(term: Call) -> list[Node]:
    return [argument for parameter, argument in slots(term) if parameter]


def _is_call(term: Node, ending: str) -> bool:
    return isinstance(term, Call) and term.definition.name.endswith(ending)


def _begins_with_name(term: Term) -> bool:
    """Whether a factor can follow another with no dot between them."""
    match term:
        case Prim(Op.POW | Op.CAST, (Var(), *_)) | Var() | Apply():
            return True
        case Prim(Op.ITE, (_, Lit(1), Lit(0))):
            return True
    return any(_is_call(term, name) for name in ("Measure.real", "Finset.sum", "Finset.prod"))
