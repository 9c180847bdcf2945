"""One theorem, definition or type as a decorated Python function."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from checker.library.notation import Expr
from checker.logic.definitions import (
    Binder,
    Constructor,
    Definition,
    Hypothesis,
    Inductive,
    Origin,
    Variable,
)
from checker.logic.errors import IllTyped
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.statement import Statement, binder_nodes, unused_name
from checker.logic.terms import Call, Term, Var
from checker.logic.types import TypeVar
from checker.spec.writing import names
from checker.spec.writing.code import (
    INDENT,
    WIDTH,
    Code,
    Invocation,
    Literal,
    Local,
    Member,
    Name,
    escaped,
)
from checker.spec.writing.terms import Writer

Subject = Statement | Definition | Inductive

_GIVEN = Local(names.CONTEXT, TypeVar(names.CONTEXT))
_ASSUMED = "The page hides this body, which is taken from lemmascope's catalogue."


class _Form(NamedTuple):
    """The context that some binders are added to, and the names of its methods for doing so."""

    context: Code
    var: str = "var"
    assume: str = "assume"


_PARAMETERS, _FIELDS = _Form(_GIVEN), _Form(_GIVEN, "field", "require")


@dataclass(frozen=True)
class Block:
    """Some lines of the file, with the names that they need from outside."""

    text: str
    names: tuple[Name, ...]


def function(
    subject: Subject,
    decorator: Code,
    word: str,
    description: str,
    known: names.Globals,
    indent: int = 0,
) -> Block:
    """Write one declaration. If a local name turns out to hide a global that it uses, start
    again."""
    reserved: set[str] = set()
    while True:
        body = _Body(Writer(known, reserved), known)
        body.write(subject)
        used = tuple(name for _, code in body.lines for name in code.names())
        hidden = {name.flat for name in used}.intersection(body.writer.locals.values())
        if not hidden:
            break
        reserved |= hidden
    margin, inner = " " * indent, indent + INDENT
    is_assumed = isinstance(subject, Definition) and subject.origin is Origin.ASSUMED
    lines = [
        *([f"{margin}# {_ASSUMED}"] if is_assumed else []),
        f"{margin}@{decorator.text(indent, indent + 1)}",
        f"{margin}def {word}({names.CONTEXT}):",
        *docstring(description, inner),
        *(
            f"{' ' * inner}{start}{code.closed(inner, inner + len(start))}"
            for start, code in body.lines
        ),
    ]
    if not body.lines:
        lines.append(f"{' ' * inner}pass")
    return Block("\n".join(lines), (*decorator.names(), *used))


def docstring(text: str, indent: int) -> list[str]:
    words = escaped(" ".join(text.split())).replace('"""', '\\"\\"\\"')
    if not words:
        return []
    margin = " " * indent
    if len(words) + indent + 6 <= WIDTH and not words.endswith('"'):
        return [f'{margin}"""{words}"""']
    return [*wrapped(f'"""{words}', margin, margin), f'{margin}"""']


def wrapped(text: str, first: str, later: str) -> list[str]:
    """Broken only at spaces, so that no escape is split."""
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )


class _Body:
    """The statements of one function, each as what starts its line and an expression."""

    def __init__(self, writer: Writer, known: names.Globals) -> None:
        self.writer, self._known = writer, known
        self.lines: list[tuple[str, Code]] = []

    def write(self, subject: Subject) -> None:
        match subject:
            case Statement(binders, conclusion):
                self._binders(binders, [conclusion])
                self.lines.append(("return ", self.writer.term(conclusion).full))
            case Definition(binders=binders, body=body):
                self._binders(binders, [body, body.type])
                self._result(body, is_recursive=bool(subject.cycle))
            case Inductive(variables=variables, constructors=constructors):
                inner = binder_nodes(binder for each in constructors for binder in each.binders)
                self._binders([Variable(var, isinstance(var, Var)) for var in variables], inner)
                if is_structure(subject):
                    self._binders(constructors[0].binders, [], _FIELDS)
                else:
                    self._constructors(constructors)

    def _result(self, body: Term, is_recursive: bool) -> None:
        written = self.writer.term(body)
        if is_recursive or written.loose is not written.full:
            self._say(_GIVEN, "returns", self.writer.type(body.type))
        self.lines.append(("return ", written.loose))

    def _constructors(self, constructors: Sequence[Constructor]) -> None:
        run: list[str] = []
        for each, after in zip(constructors, [*constructors[1:], None], strict=False):
            if each.binders:
                self._constructor(each)
                continue
            run.append(each.name)
            if after is None or after.binders or len(" ".join([*run, after.name])) > WIDTH - 28:
                self._say(
                    _GIVEN, "constructors" if run[1:] else "constructor", Literal(" ".join(run))
                )
                run = []

    def _constructor(self, constructor: Constructor) -> None:
        fields, name = constructor.fields, Literal(constructor.name)
        is_simple = not constructor.conditions and all(
            names.is_plain(field.name) and field.type.free.isdisjoint(fields) for field in fields
        )
        if is_simple:
            types = {field.name: self.writer.type(field.type) for field in fields}
            self._say(_GIVEN, "constructor", name, **types)
            return
        own = TypeVar(constructor.name + HYGIENE_MARK)
        context = Local(self.writer.declare(own), own)
        self.lines.append((f"{context.flat} = ", _asking(_GIVEN, "constructor", name)))
        self._binders(constructor.binders, [], _Form(context))

    def _binders(
        self, binders: Sequence[Binder], later: Sequence[Node], form: _Form = _PARAMETERS
    ) -> None:
        """Only a variable that something mentions is bound in Python."""
        variables = [each.var for each in binders if isinstance(each, Variable)]
        props = [each.prop for each in binders if isinstance(each, Hypothesis)]
        types = [each.type for each in variables if isinstance(each, Var)]
        mentioned = {free for node in (*types, *props, *later) for free in node.free}
        taken, pending = {each.name for each in variables}, list(binders)
        while pending:
            binder = pending.pop(0)
            if isinstance(binder, Hypothesis):
                self._hypothesis(binder, pending, form, taken)
                continue
            group, code = self._variables(binder, pending, form)
            words = [] if mentioned.isdisjoint(group) else list(map(self.writer.declare, group))
            self.lines.append((", ".join(words) + " = " * bool(words), code))

    def _variables(
        self, binder: Variable, pending: list[Binder], form: _Form
    ) -> tuple[list[Var | TypeVar], Code]:
        var, classes = binder.var, list(self._classes(binder.var, pending))
        options = _options(binder) if form is _PARAMETERS else {}
        if isinstance(var, TypeVar):
            return [var], _asking(form.context, "type", Literal(var.name), *classes, **options)
        is_alone = form is not _PARAMETERS or classes or binder.instance
        group = [var, *(() if is_alone else _like(binder, pending))]
        label, type_ = Literal(" ".join(each.name for each in group)), self.writer.type(var.type)
        method = "vars" if group[1:] else form.var
        return group, _asking(form.context, method, label, type_, *classes, **options)

    def _hypothesis(
        self, binder: Hypothesis, pending: list[Binder], form: _Form, taken: set[str]
    ) -> None:
        props = [binder.prop]
        if binder.instance and form is _PARAMETERS:
            while pending and isinstance(other := pending[0], Hypothesis) and other.instance:
                props.append(other.prop)
                pending.pop(0)
            self._say(form.context, "instance", *(self.writer.term(each).full for each in props))
            return
        label = []
        if binder.name.strip("_") and HYGIENE_MARK not in binder.name:
            taken.add(name := unused_name(binder.name, taken))
            label = [Literal(name)]
        options = {"used": Literal(True)} if binder.structural and form is _PARAMETERS else {}
        self._say(form.context, form.assume, *label, self.writer.term(binder.prop).full, **options)

    def _classes(self, var: Var | TypeVar, pending: list[Binder]) -> Iterator[Code]:
        """Pop the next binders while they are instances about this variable alone, and yield each
        class.
        """
        while pending and isinstance(first := pending[0], Hypothesis) and first.instance:
            if not isinstance(first.prop, Call):
                return
            class_, is_alone = self._known[first.prop.definition], False
            with suppress(IllTyped):
                is_alone = (
                    class_.value({})(Expr(var) if isinstance(var, Var) else var).term == first.prop
                )
            if not is_alone:
                return
            pending.pop(0)
            yield class_

    def _say(self, context: Code, method: str, /, *arguments: Code, **named: Code) -> None:
        self.lines.append(("", _asking(context, method, *arguments, **named)))


def is_structure(definition: Inductive) -> bool:
    return definition.is_structure and len(definition.constructors) == 1


def _asking(context: Code, method: str, /, *arguments: Code, **named: Code) -> Code:
    return Invocation(Member(context, method, is_attribute=True), *arguments, **named)


def _options(binder: Variable) -> dict[str, Code]:
    if isinstance(binder.var, TypeVar):
        return {"explicit": Literal(True)} if binder.explicit else {}
    return {} if binder.explicit else {"instance" if binder.instance else "implicit": Literal(True)}


def _like(binder: Variable, pending: list[Binder]) -> Iterator[Var | TypeVar]:
    """Pop and yield the next variables while they differ from this one in name alone."""
    assert isinstance(binder.var, Var)
    while pending and isinstance(other := pending[0], Variable) and isinstance(other.var, Var):
        if (other.var.type, other.explicit, other.instance) != (
            binder.var.type,
            binder.explicit,
            False,
        ):
            return
        pending.pop(0)
        yield other.var
