"""The printer of one term or type. Other folders use it through `lean.py`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from checker.logic.binding import bind, fresh, parts, substitute
from checker.logic.build import apply, spine
from checker.logic.definitions import DependentPair, Hypothesis, TypeDefinition, Variable
from checker.logic.errors import Unhandled, unhandled
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.symbols import INFIXES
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
    Unread,
    Var,
)
from checker.logic.types import (
    NAT,
    PROP,
    REAL,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    signature,
    type_name,
)
from checker.printing import lean_algebra, lean_binders, lean_data
from checker.printing import lean_notation as notation
from checker.printing.abbreviations import has_notation, is_count, subject_slot
from checker.printing.ascriptions import Anchors, Slot, operands_of_kind, slots
from checker.printing.dialects import REPORT, Dialect
from checker.printing.fragments import (
    Fragment,
    applied,
    level_after,
    numeral,
    open_ended,
    quoted,
    shielded,
)
from checker.printing.lean_notation import (
    APPLICATION,
    ARROW,
    ATOM,
    CLOSED,
    RELATION,
    LeanForm,
)
from checker.printing.names import PrintedNames
from checker.printing.shapes import (
    as_primitive,
    entries,
    inlined,
    is_overload,
    listed,
    members,
    membership,
    notation_name,
    written_arguments,
)

MAX_PRINTED_NODES = 200_000  # shared parts can make a term exponentially long to print
# The constants whose notation needs a namespace to be open.
_SCOPED = {"ProbabilityTheory.cond", *(name for name, infix in INFIXES.items() if infix.scope)}


class TermPrinter:
    """`known` says that the context fixes the type of the term being printed. `before` is the
    level of the operator that follows it, which a binder or `if` at its end must not swallow."""

    def __init__(
        self,
        variables: Iterable[Var | TypeVar],
        hypotheses: Sequence[Hypothesis] = (),
        dialect: Dialect = REPORT,
    ) -> None:
        self.dialect = dialect
        self.names = PrintedNames(variables, hypotheses, dialect.is_report)
        self.anchors = Anchors()
        self._room = MAX_PRINTED_NODES
        self._is_pattern = False

    def text(self, node: Node, level: int = 0, known: bool = False, before: int = 0) -> str:
        self._room -= 1
        if self._room < 0:
            return "⋯"
        shown = self._shown(node, known, before)
        return f"({shown.text})" if shown.level < level else shown.text

    def _shown(self, node: Node, known: bool, before: int) -> Fragment:
        node = node if self.dialect.is_report else inlined(node)
        if own := lean_algebra.shown(self, node, known):
            return own
        match node := as_primitive(node):
            case Var():
                return Fragment(self.names.variable(node))
            case Lit(value):
                return self.ascribed(numeral(value), node, known)
            case Str(value):
                return Fragment(quoted(value, "'" if type_name(node.type) == "Char" else '"'))
            case Prim():
                return self._primitive(node, known, before)
            case Apply():
                return self._application(node)
            case Call():
                return self._call(node, known, before)
            case Construct("some", (count,)) if self._is_count_in_enat(node):
                return self.ascribed(Fragment(f"↑{self.text(count, ATOM)}"), node, known=False)
            case Construct():
                return lean_data.constructor(self, node, known, before)
            case Project():
                return lean_data.projection(self, node)
            case Unread():
                return Fragment("sorry")
            case Bind():
                return lean_binders.binder(self, node, known, before)
            case _ if isinstance(node, Type):
                return self._type(node)
        raise Unhandled(node)

    def _is_count_in_enat(self, term: Construct) -> bool:
        """Whether it is a `WithTop.some n` in `ℕ∞`, which must be printed as a cast: Lean would
        give it the type `WithTop ℕ`, and then find no `*` between that and an `ℕ∞`."""
        is_own = type_name(term.type) == "WithTop" and term.args[0].type == NAT
        return is_own and not self._is_pattern

    def _type(self, type_: Type) -> Fragment:
        match type_:
            case Number():
                return Fragment(self.dialect.number(type_))
            case TypeVar(name):
                return Fragment(name)
            case Fin(bound):
                return applied("Fin", [self.text(bound, ATOM, known=True)])
            case Prod(left, right):
                return Fragment(f"{self.text(left, 36)} × {self.text(right, 35)}", 35)
            case Fun(domain, codomain):
                return Fragment(
                    f"{self.text(domain, ARROW + 1)} → {self.text(codomain, ARROW)}", ARROW
                )
            case Named(definition, (left, right)) if definition.name == "Equiv" and left == right:
                return applied("Equiv.Perm", [self.text(left, ATOM)])
            case Named(definition, (left, right)) if definition.name == "Sum":
                return Fragment(f"{self.text(left, 31)} ⊕ {self.text(right, 30)}", 30)
            case Named(definition, (_, predicate)) if definition.name == "Subtype":
                if not isinstance(predicate, Bind):
                    return applied("Subtype", [self.text(predicate, ATOM)])
                with self.names.bound(predicate) as name:
                    head = f"{name} : {self.text(predicate.var.type)}"
                    return Fragment(f"{{{head} // {self.text(predicate.body)}}}")
            case Named(DependentPair() as definition, args):
                first, second = definition.constructors[0].fields
                var = fresh("i", substitute(first.type, definition.at(args)))
                family = substitute(second.type, {**definition.at(args), first: var})
                # Wrapped in a binder, only so that the variable gets a name that hides none.
                whole = bind(Binding.FORALL, var, bind(Binding.FORALL, fresh("_", family), TRUE))
                with self.names.bound(whole) as name:
                    symbol = "Σ'" if definition.name.endswith("PSigma") else "Σ"
                    rest = self.text(parts(whole.body)[0])
                    return Fragment(f"{symbol} {name} : {self.text(var.type)}, {rest}", 0)
            case Named(definition) if definition.name == "Complex":
                return Fragment("ℂ")
            case Named(definition, (base,)) if definition.name == "WithTop" and base == NAT:
                return Fragment("ℕ∞")
            case Named(definition):
                written = written_arguments(type_)
                is_told = all(isinstance(arg, Term) or arg in written for arg in type_.args)
                texts = [self.text(arg, ATOM, known=is_told) for arg in written]
                return applied(self.names.constant(definition.name), texts)
            case Proposition():
                return Fragment("Prop")
        raise unhandled(type_)

    @contextmanager
    def in_pattern(self) -> Iterator[None]:
        outer, self._is_pattern = self._is_pattern, True
        yield
        self._is_pattern = outer

    @property
    def elided_proof(self) -> str:
        return "_" if self._is_pattern else self.dialect.proof

    def constructor_name(self, type_name: str, name: str) -> str:
        full_name = f"{type_name}.{name}"
        is_dotted = self._is_pattern and full_name not in notation.EXPORTED
        return f".{name}" if is_dotted else self.names.constant(full_name)

    def ascribed(self, shown: Fragment, term: Term, known: bool) -> Fragment:
        return shown if known else Fragment(f"({shown.text} : {self.text(term.type)})")

    def field(self, owner: Node, name: str) -> Fragment:
        return Fragment(f"{self.text(owner, CLOSED)}.{name}")

    def _filled(self, form: LeanForm, operands: list[str]) -> Fragment:
        word, space, rest = form.template.partition(" ")
        word = notation.FULL_NAMES.get(word, word) if word in self.names.locals else word
        return Fragment((word + space + rest).format(*operands), form.level)

    def _application(self, term: Apply) -> Fragment:
        head, arguments = spine(term)
        if isinstance(head, Call) and notation_name(head).endswith(".coeFn"):
            subject = head.args[-1]
            function = self.text(subject, APPLICATION if isinstance(subject, Apply) else ATOM)
        elif isinstance(head, Bind) and head.kind is Binding.LAMBDA:
            function = f"({lean_binders.nested(self, head, known=False)})"
        elif isinstance(head, Call) and not has_notation(notation_name(head)):
            count = len(signature(head.definition.type)[0])
            shown = self.named_call(head, slots(head, arguments), False, arguments[:count])
            if not arguments[count:]:
                return shown
            function, arguments = shown.text, arguments[count:]
        else:
            function = self.text(head, ATOM)
        return applied(function, [self.text(arg, ATOM, known=True) for arg in arguments])

    def _primitive(self, term: Prim, known: bool, before: int) -> Fragment:
        op, args = term.op, term.args
        if op in notation.OPERATORS:
            known = known and term.type == args[0].type
            return self._operator(notation.OPERATORS[op], args, known, before)
        match op, args:
            case ((Op.TRUE | Op.FALSE), _):
                return Fragment(op.value)
            case ((Op.TOP | Op.BOT), _):
                return self.ascribed(Fragment(op.value), term, known)
            case Op.NOT, (operand,) if term.type != PROP:
                return Fragment(f"{self.text(operand, ATOM, known)}ᶜ")
            case Op.NOT, (Prim(Op.EQ, sides),):
                return self._operator(notation.NOT_EQUAL, sides, False, before)
            case Op.NOT, (claim,) if member := membership(claim):
                return self._membership("∉", *member, before)
            case Op.NOT, (prop,):
                return Fragment(f"¬{self.text(prop, RELATION + 1, True, before)}", 40)
            case Op.NEG, (operand,):
                return Fragment(f"-{self.text(operand, 76, known, before)}", 75)
            case Op.POW, (base, exponent):
                left = self.text(base, 81, known)
                return Fragment(f"{left} ^ {self.text(exponent, 81, is_count(exponent))}", 80)
            case Op.SMUL, (scalar, vector):
                left = self.text(scalar, 74, is_count(scalar), 73)
                return Fragment(f"{left} • {self.text(vector, 73, known, before)}", 73)
            case Op.ITE, (condition, then, otherwise):
                first = self.text(then, known=known or otherwise in self.anchors)
                text = f"if {self.text(condition, known=True)} then {first} else "
                return open_ended(text + self.text(otherwise, known=True), 0, before)
            case Op.PAIR, (first, second):
                rest = self.text(second, known=known)
                is_tuple = isinstance(second, Prim) and second.op is Op.PAIR
                return Fragment(
                    f"({self.text(first, known=known)}, {rest[1:-1] if is_tuple else rest})"
                )
            case Op.FIN_MK, (value,):
                text = f"⟨{self.text(value, known=True)}, {self.elided_proof}⟩"
                return self.ascribed(Fragment(text), term, known)
            case Op.MATCH, _:
                return lean_data.matching(self, term, known, before)
            case ((Op.WRAP | Op.UNWRAP), _) if shown := lean_data.wrapped(self, term, known):
                return shown
        return self._conversion(term, known)

    def _conversion(self, term: Prim, known: bool) -> Fragment:
        match term.op, term.args, term.type:
            case Op.CAST, (Prim(Op.FINITE_PART, (operand,)),), target if target == REAL:
                return self.field(operand, "toReal")
            case Op.CAST, (Term(type=Fin()) as operand,), target if target == NAT:
                return self.field(operand, "val")
            case Op.CAST, (operand,), _:
                return self.ascribed(Fragment(f"↑{self.text(operand, ATOM)}"), term, known=False)
            case Op.FINITE_PART, (operand,), _:
                return self.field(operand, "toNNReal")
            case Op.CLAMP, (operand,), Number(name):
                return self.field(operand, notation.CLAMP_FIELDS[name])
            case Op.FLOOR, (operand,), _:
                return Fragment(f"⌊{self.text(operand)}⌋")
            case Op.RISING, (base, count), _:
                return self._pochhammer("ascPochhammer", base, count)
            case ((Op.FST | Op.SND | Op.UNWRAP), (operand,), _):
                return self.field(operand, "2" if term.op is Op.SND else "1")
            case Op.WRAP, (value,), Named(TypeDefinition(invariant=invariant)):
                proof = f", {self.elided_proof}" if invariant else ""
                text = Fragment(f"⟨{self.text(value, known=True)}{proof}⟩")
                return self.ascribed(text, term, self._is_pattern)
        constant = notation.PRIMITIVE_NAMES.get(term.op)
        texts = [self.text(arg, ATOM, known=bool(constant)) for arg in term.args]
        return applied(constant or term.op.value, texts)

    def _operator(
        self, form: LeanForm, operands: Sequence[Term], known: bool, before: int
    ) -> Fragment:
        """The operands have one type, which any of them may fix for all."""
        knowns = [known or operands[-1] in self.anchors, True]
        texts = []
        for index, operand in enumerate(operands):
            follows = level_after(form, index, before)
            texts.append(self.text(operand, form.operands[index], knowns[index], follows))
        return self._filled(form, texts)

    def _membership(self, symbol: str, collection: Term, member: Term, before: int) -> Fragment:
        is_named = isinstance(collection, Call) and self._says_its_kind(collection)
        left = self.text(member, RELATION + 1, True, RELATION)
        right = self.text(collection, RELATION + 1, is_named and member in self.anchors, before)
        return Fragment(f"{left} {symbol} {right}", RELATION)

    def _says_its_kind(self, call: Call) -> bool:
        name = call.definition.name
        return not (name in notation.FORMS or name == "Finset.toSet" or members(call))

    def _pochhammer(self, name: str, base: Term, count: Node) -> Fragment:
        arguments = [self.text(base.type, ATOM), self.text(count, ATOM, known=True)]
        return applied(f"({applied(name, arguments).text}).eval", [self.text(base, ATOM, True)])

    def _call(self, term: Call, known: bool, before: int) -> Fragment:
        name, args = notation_name(term), term.args
        if name in notation.BINDERS and isinstance(args[-1], Bind):
            return lean_binders.notation(
                self, notation.BINDERS[name], term, args[-1], known, before
            )
        if member := membership(term):
            return self._membership("∈", *member, before)
        if name in notation.PRODUCTS:
            return Fragment(f"{self.text(args[-2], 83)} ×ˢ {self.text(args[-1], 82)}", 82)
        if name in notation.POCHHAMMERS and isinstance(args[-2], Term):
            return self._pochhammer(name.removesuffix(".eval"), args[-2], args[-1])
        if name.endswith(".coeFn"):
            return Fragment(f"⇑{self.text(args[-1], ATOM)}", ATOM)
        if name == "Finset.toSet":
            return self.ascribed(Fragment(f"↑{self.text(args[-1], ATOM)}", ATOM), term, known)
        if name == "abs":
            return Fragment(f"|{shielded(self.text(args[-1], known=known))}|")
        if points := members(term):
            texts = ", ".join(shielded(self.text(each, known=True)) for each in points)
            return self.ascribed(Fragment(f"{{{texts}}}"), term, known)
        if name == "List.toArray" and isinstance(args[1], Construct) and not listed(args[1])[1]:
            text = f"#[{', '.join(self.text(each, known=True) for each in listed(args[1])[0])}]"
            return self.ascribed(Fragment(text), term, known or args[1] in self.anchors)
        if (vector := entries(term)) is not None:
            texts = ", ".join(self.text(entry, known=True) for entry in vector)
            shown = Fragment(f"![{texts}]")
            if not self.dialect.has_mathlib:
                shown = applied("List.get", [f"([{texts}] : List {self.text(args[0], ATOM)})"])
            return self.ascribed(shown, term, known)
        if name == "ExistsUnique.witness":
            predicate = f"(p := {self.text(args[-1])})"
            return applied("Classical.choose", [predicate, self.elided_proof])
        if (form := notation.FORMS.get(name)) and (self.dialect.is_report or name not in _SCOPED):
            if name.endswith(".getInternal") and not self.dialect.is_report:
                form = replace(form, template=f"({form.template}'{self.elided_proof})")
            return self._form(form, term, known, before)
        return self.named_call(term, slots(term), known)

    def _form(self, form: LeanForm, term: Call, known: bool, before: int) -> Fragment:
        written = slots(term)
        is_literal = form.is_overloaded and not operands_of_kind(term)
        if is_literal:
            knowns = [True] * len(written)
        elif form.is_overloaded and not self.anchors.shows_kind(term):
            is_fixed = known and isinstance(term.type, Named)
            knowns = [is_fixed or index < len(written) - 1 for index in range(len(written))]
        else:
            knowns, _ = self._knowns(term, written, known)
        texts = [
            self.text(argument, form.operands[at], knowns[at], level_after(form, at, before))
            for at, (_, argument) in enumerate(written)
        ]
        return self.ascribed(self._filled(form, texts), term, known or not is_literal)

    def _knowns(self, call: Call, written: list[Slot], known: bool) -> tuple[list[bool], set[Node]]:
        """For each argument, whether Lean knows its type on reaching it; and the parameters that
        are known after the last."""
        fixed = self.anchors.fixed_by(written) | (call.definition.type.free if known else set())
        if is_overload(call):
            return [False] * len(written), fixed.union(*(each.free for each, _ in written if each))
        knowns = []
        for parameter, _ in written:
            knowns.append(not isinstance(parameter, Var) or parameter.type.free <= fixed)
            fixed |= parameter.free if parameter else set()
        return knowns, fixed

    def named_call(
        self, call: Call, written: list[Slot], known: bool, further: Sequence[Term] = ()
    ) -> Fragment:
        definition = call.definition
        values = definition.at(call.args)
        knowns, fixed = self._knowns(call, written, known)
        name = as_written(definition.name)
        at = subject_slot(name, written)
        if at is not None and written[at].argument in self.anchors:
            head = self.field(written[at].argument, name.rpartition(".")[2]).text
        else:
            at, head = None, self.names.constant(definition.name, definition.protected)
        binders = (binder for binder in definition.binders if isinstance(binder, Variable))
        given = {binder.var for binder in binders if binder.explicit or binder.instance}
        texts = [
            f"({var.name} := {self.text(values[var], known=True)})"
            for var in definition.variables
            if var not in fixed and var not in given and var not in definition.type.free
        ]
        for index, (parameter, argument) in enumerate(written):
            if parameter is None:
                texts.append(self.names.proofs.get(substitute(argument, values), self.elided_proof))
            elif index != at:
                texts.append(self.text(argument, ATOM, knowns[index]))
        whole = apply(call, *further)
        return self.ascribed(applied(head, texts), whole, definition.type.free <= fixed)
