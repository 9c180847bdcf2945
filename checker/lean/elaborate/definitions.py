"""A project's `def`, `abbrev` and `instance`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from checker.lean.elaborate import library
from checker.lean.elaborate.arithmetic import CLASSES, ORDERS
from checker.lean.elaborate.calls import call
from checker.lean.elaborate.coercions import COERCIONS, TO_FUNCTIONS
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.recursion import tie
from checker.lean.elaborate.values import SORT, Alias, Constant, Meaning, Parameter, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import declarations, tree
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.definitions import Definition, Location, Origin, Variable
from checker.logic.names import HYGIENE_MARK, join
from checker.logic.node import Node
from checker.logic.statement import definition_roots
from checker.logic.terms import Bind, Call, Term, Var
from checker.logic.types import PROP, Fun, Type, TypeVar

_LIFTS = ("Preorder.lift", "PartialOrder.lift", "LinearOrder.lift'")
_OPERATIONS = {
    "Add": 2,
    "Sub": 2,
    "Mul": 2,
    "Div": 2,
    "Mod": 2,
    "Neg": 1,
    "Inv": 1,
    "Zero": 0,
    "One": 0,
    "Inhabited": 0,
}


def definition(e: Elaborator) -> Constant:
    entry = e.environment.entry
    if set(entry.command.modifiers) & {"partial", "unsafe"}:
        raise Unreadable("partial def", "a `partial` or `unsafe` definition has no known value")
    parser = e.environment.parser()
    signature = declarations.signature(parser)
    body = declarations.definition_body(parser)
    method = None
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        if signature.type and _takes_dependent_arguments(e, signature.type):
            result, body = _with_parameters(e, signature.type, body)
        elif signature.type and entry.is_instance and (method := _method(e, signature.type, body)):
            result, body = method
        else:
            result = _result_type(e, signature.type)
    e.header.is_open = False
    if signature.type and result is not SORT:
        _allow_recursion(e, result)
    with e.settled():
        meaning: Meaning
        if signature.type is None:
            meaning = e.meaning(body)
        else:
            meaning = e.type(body) if result is SORT else e.check(body, result)
    if isinstance(meaning, Type):
        return _alias(e, meaning)
    term = meaning.build()
    declared = e.unifier.resolve(result if signature.type else meaning.type)
    if e.header.stand_in:
        term = tie(e.header.stand_in, term)
    return _operation(e, term, declared) if method else define(e, term, declared)


def _takes_dependent_arguments(e: Elaborator, type_: tree.Syntax) -> bool:
    if not declarations.Signature((), type_).uncurried(arrows=True).binders:
        return False
    error = e.failure_of(lambda: e.type(type_))
    return bool(error and error.blocker in ("function of a proof", "dependent type"))


def _with_parameters(
    e: Elaborator, type_: tree.Syntax, body: tree.Syntax
) -> tuple[Type, tree.Syntax]:
    """Make parameters of the arguments after the colon. Gives the result's type and value."""
    signature = declarations.Signature((), type_).uncurried(arrows=True)
    with e.scope():
        arguments = [e.header.declare(binder) for binder in signature.binders]
        result = _result_type(e, signature.type)
    while arguments and isinstance(body := tree.bare(body), tree.Binding) and body.symbol == "fun":
        if body.binder.pattern or not (arguments[0].explicit and body.binder.bracket == "("):
            raise Unreadable("dependent function", at=body.at)
        e.bind(body.binder.name, arguments.pop(0))
        body = body.body
    names = tuple(tree.Name(body.at, f"{number}{HYGIENE_MARK}") for number in range(len(arguments)))
    for name, argument in zip(names, arguments, strict=True):
        e.bind(name.text, argument)
    if isinstance(body, tree.Match) and not body.subjects:
        return result, tree.Match(body.at, names, body.alternatives)
    return result, tree.Apply(body.at, body, names) if names else body


def _operation(e: Elaborator, function: Term, type_: Type) -> Constant:
    """Make the operands parameters, so that a use prints as a call of them."""
    is_coercion = _class_of(e) in (*TO_FUNCTIONS, *COERCIONS)
    for name in "a" if is_coercion else "ab":
        if isinstance(type_, Fun):
            operand, type_ = e.header.add_parameter(name, type_.domain), type_.codomain
            if isinstance(function, Bind):
                function = substitute(function.body, {function.var: operand})
            else:
                function = build.apply(function, operand)
    return define(e, function, type_)


def _class_of(e: Elaborator) -> str:
    return e.environment.shared.instance_header(e.environment.entry).class_name


def _name(e: Elaborator) -> str:
    """An instance that has no name is called after its type and class, wherever it stands."""
    entry = e.environment.entry
    if entry.name:
        return entry.name
    header = e.environment.shared.instance_header(entry)
    owners = [each.name for each in header.about if each is not header.declared_class]
    short = (
        "coeFn"
        if header.class_name in TO_FUNCTIONS
        else f"inst{header.class_name.rpartition('.')[2].replace(' ', '')}"
    )
    return join("".join(owners[:1]), short)


def _result_type(e: Elaborator, syntax: tree.Syntax | None) -> Type:
    if syntax is None:
        return e.unifier.new_type()
    return SORT if isinstance(tree.bare(syntax), tree.Sort) else e.type(syntax)


def _allow_recursion(e: Elaborator, result: Type) -> None:
    """Let the body call the definition. Section variables stay fixed, and are not passed."""
    entry, header = e.environment.entry, e.header
    own = [*header.auto_bound.values(), *header.own]
    if "nonrec" in entry.command.modifiers or e.failure_of(
        lambda: [header.parameter(each) for each in own]
    ):
        return
    parameters = tuple(map(header.parameter, own))
    binders = tuple(Variable(each.var) for each in parameters if each.var)
    result = e.unifier.resolve(result)
    header.stand_in = stand_in = Definition(
        f"{entry.name}{HYGIENE_MARK}",
        binders,
        Var("self", e.unifier.finished(result, entry.command.at)),
    )
    header.recursive = Constant(entry.name, parameters, result, partial(_call, stand_in))


def _call(definition: Definition, args: Sequence[Node]) -> Term:
    return build.call(definition, *args)


def location(e: Elaborator) -> Location:
    return Location(e.environment.module.path, e.environment.entry.line)


def parameters(e: Elaborator) -> tuple[Parameter, ...]:
    """Call it once the body is built. Of a section's instances, those it needs are taken."""
    header = e.header
    for variable in header.section.instances_for(header.taken) if e.required else ():
        if not e.failure_of(partial(header.peek, variable)):
            proves = header.peek(variable).proves
            if proves and proves.build() in e.required:
                header.take(variable)
    return tuple(map(header.parameter, header.locals()))


def define(e: Elaborator, body: Term, declared_type: Type) -> Constant:
    entry = e.environment.entry
    name = _name(e)
    own = parameters(e)
    made = Definition(
        library.distinct_name(name),
        tuple(e.header.binders()),
        body,
        Origin.PROJECT,
        entry.command.docstring,
        location(e),
    )
    e.constants.instances.check_rivals(e, definition_roots(made))
    return Constant(
        name, own, declared_type, partial(_call, made), has_tactics=e.header.has_tactics
    )


def _alias(e: Elaborator, type_: Type) -> Constant:
    entry = e.environment.entry
    own = parameters(e)
    e.unifier.finished(type_, entry.command.at)
    alias = Alias(entry.name, tuple(each.var for each in own if each.var), e.unifier.resolve(type_))
    e.constants.entries[id(alias)] = entry
    return Constant(entry.name, own, SORT, partial(library.instantiate, alias))


def _method(
    e: Elaborator, class_: tree.Syntax, body: tree.Syntax
) -> tuple[Type, tree.Syntax] | None:
    """An instance of a class with one operation is read as that operation: its type and value."""
    header = e.environment.shared.instance_header(e.environment.entry)
    if header.declared_class or not isinstance(class_ := tree.bare(class_), tree.Apply):
        return None
    type_: Type
    match header.class_name, class_.arguments:
        case name, (subject,) if name in _OPERATIONS:
            type_ = operand = e.type(subject)
            for _ in range(_OPERATIONS[name]):
                type_ = Fun(operand, type_)
        case (("LE" | "LT"), (subject,)):
            type_ = Fun(operand := e.type(subject), Fun(operand, PROP))
        case name, (subject,) if name in ORDERS:
            return Fun(operand := e.type(subject), Fun(operand, PROP)), _order(body)
        case _, (subject, tree.Number()) if header.class_name.startswith("OfNat "):
            type_ = e.type(subject)
        case name, (left, right, result) if name[0] == "H" and name[1:] in CLASSES.values():
            type_ = Fun(e.type(left), Fun(e.type(right), e.type(result)))
        case "SMul", (scalar, subject):
            type_ = Fun(e.type(scalar), Fun(operand := e.type(subject), operand))
        case "Pow", (subject, exponent):
            type_ = Fun(operand := e.type(subject), Fun(e.type(exponent), operand))
        case name, (source, target) if name in COERCIONS:
            type_ = Fun(e.type(source), e.type(target))
        case "CoeFun", (source, family) if isinstance(family := tree.bare(family), tree.Binding):
            type_ = Fun(e.type(source), e.type(family.body))
        case "FunLike", (source, domain, codomain):
            type_ = Fun(e.type(source), Fun(e.type(domain), e.type(codomain)))
        case "DFunLike", (source, domain, family) if isinstance(
            family := tree.bare(family), tree.Binding
        ):
            type_ = Fun(e.type(source), Fun(e.type(domain), e.type(family.body)))
        case "Membership", (member, container):
            type_ = Fun(e.type(container), Fun(e.type(member), PROP))
        case _:
            return None
    match tree.bare(body):
        case tree.Sequence(_, "⟨", (value, *_)):
            return type_, value
        case tree.Record(_, fields, None) if len(fields) == 1 or "coe" in dict(fields):
            return type_, dict(fields).get("coe", fields[0][1])
    raise Unreadable("instance", "the instance does not spell out its operation", body.at)


def _order(body: tree.Syntax) -> tree.Syntax:
    """The `≤` of an order given by its fields, or lifted along a function."""
    at = body.at
    match tree.bare(body):
        case tree.Record(_, fields, _) if "le" in dict(fields):
            return dict(fields)["le"]
        case tree.Apply(_, tree.Name(_, name), (rank, *_)) if name in _LIFTS:
            binders = tuple(tree.Binder(at, name + HYGIENE_MARK) for name in "ab")
            ranks = tuple(tree.Apply(at, rank, (tree.Name(at, each.name),)) for each in binders)
            return tree.bind("fun", binders, tree.Operator(at, "≤", ranks))
    raise Unreadable("instance", "the instance does not spell out its order", at)


def assumed(e: Elaborator, known: Definition) -> Constant:
    """A definition from elsewhere, for one whose body is hidden, if the signatures agree."""
    parser = e.environment.parser()
    signature = declarations.signature(parser)
    with e.settled():
        for binder in signature.binders:
            e.header.declare(binder)
        result = _result_type(e, signature.type)
    constant = library.of_definition(known)
    arguments = [
        e.header.meaning(each, each.at, None) for each in e.header.locals() if each.explicit
    ]
    at = e.environment.entry.command.at
    used = call(e, at, constant, arguments)
    fits = isinstance(used, Value) and e.unifier.unify(used.type, result) and _is_general(used)
    if not fits:
        raise Unreadable("hidden definition", f"`{known.name}` has another type in the specs", at)
    return constant


def _is_general(use: Value) -> bool:
    """Whether a constant is applied to distinct variables, none of them coerced."""
    term = use.build()
    while isinstance(term, Bind):
        term = term.body
    head, rest = build.spine(term)
    args = (*head.args, *rest) if isinstance(head, Call) else (head,)
    return len(set(args)) == len(args) and all(isinstance(arg, Var | TypeVar) for arg in args)
