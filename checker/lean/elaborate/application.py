"""Names, dot notation and application."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import effects, library, proof_types, string_patterns
from checker.lean.elaborate.calls import Argument, apply, call
from checker.lean.elaborate.coercions import cast
from checker.lean.elaborate.instances import orders
from checker.lean.elaborate.overloads import Overload
from checker.lean.elaborate.values import (
    SORT,
    Alias,
    Constant,
    DeclaredType,
    Meaning,
    Value,
    carries_data,
    check_read,
)
from checker.lean.errors import Doubt, Unreadable, type_as_value
from checker.lean.project import upstream
from checker.lean.project.names import Global
from checker.lean.syntax import tree
from checker.lean.syntax.tokens import unescaped
from checker.logic import build
from checker.logic.definitions import DependentPair
from checker.logic.names import HYGIENE_MARK
from checker.logic.types import Fun, Named, Type, signature

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# Fields that the library knows under another name.
_RENAMED_FIELDS = {
    "Equiv.toFun": ["coeFn"],
    "Equiv.invFun": ["symm", "coeFn"],
    "NNReal.val": ["toReal"],
    "PMF.val": ["coeFn"],
    "ProbabilityTheory.Kernel.toFun": ["coeFn"],
}


@dataclass
class _Use:
    """The arguments that something is applied to, and the type expected of the whole."""

    at: int
    arguments: Sequence[Argument] = ()
    named: dict[str, Argument] = field(default_factory=dict)
    expected: Type | None = None
    explicit: bool = False  # `@f`


def elaborate(e: Elaborator, syntax: tree.Syntax, expected: Type | None) -> Meaning:
    use, head = _Use(syntax.at, expected=expected), syntax
    if isinstance(syntax, tree.Apply):
        use, head = _Use(syntax.at, syntax.arguments, dict(syntax.named), expected), syntax.function
    if relation := _relation(e, head):
        return _fields(e, relation, [], use)
    match head:
        case tree.Name():
            return _name(e, head, use)
        case tree.Explicit(_, tree.Name() as name):
            use.explicit = True
            return _name(e, name, use)
        case tree.Constant():
            return _global(e, Global(head.name), [], use)
        case tree.DotName():
            return _dot_name(e, head.name, use)
        case tree.Field():
            return _fields(e, e.meaning(head.owner), [head.name], use)
    return _fields(e, e.meaning(head), [], use)


def _relation(e: Elaborator, head: tree.Syntax) -> Value | None:
    """`p.le` or `p.lt`, where `p` is an order."""
    if isinstance(head, tree.Field) and head.name in orders.RELATIONS:
        return orders.relation(e, head.owner, orders.RELATIONS[head.name])
    if isinstance(head, tree.Name) and head.text.endswith((".le", ".lt")):
        owner, _, name = head.text.rpartition(".")
        is_local = e.header.is_local(replace(head, text=owner.partition(".")[0]))
        if is_local or e.header.resolve(head)[1] == [name]:
            return orders.relation(e, replace(head, text=owner), orders.RELATIONS[name])
    return None


def _name(e: Elaborator, name: tree.Name, use: _Use) -> Meaning:
    first, *fields = name.text.split(".")
    is_whole = not fields and not use.arguments
    if fields and (own := e.locals.get(name.text)) and own.constant:  # `f.go` inside `f`
        return _use_of(e, own.constant, [], use)
    if local := e.header.local(first, name.origin):
        if local.constant:
            return _use_of(e, local.constant, fields, use)
        if local.proves and fields and (method := proof_types.method(e, local.proves, fields[0])):
            return _of_proof(e, method, replace(name, text=first), fields[1:], use)
        return _fields(
            e, e.header.meaning(local, name.at, use.expected if is_whole else None), fields, use
        )
    candidates, fields = e.header.resolve(name)
    if not candidates:
        if is_whole and (local := e.header.auto_bind(name)):
            return e.header.meaning(local, name.at, use.expected)
        # In `l.length`, Lean binds `l` too. A capital may start a namespace that we do not know.
        head = replace(name, text=first)
        if first != name.text and first.islower() and (local := e.header.auto_bind(head)):
            owner = e.header.meaning(local, name.at, None)
            return _fields(e, owner, name.text.split(".")[1:], use)
        raise library.unknown(name.text, name.at)
    others = [each for each in candidates if each.entry or each.name not in library.EFFECTS]
    if 0 < len(others) < len(candidates):
        # `get` and the like fit only where an action with a state is wanted.
        if use.expected and effects.is_transformed(e, use.expected):
            raise Doubt("overloaded name", f"`{name.text}` has several meanings here", name.at)
        candidates = others
    if len(candidates) > 1 and any(each.name in library.OPERATOR_NAMES for each in candidates):
        # The library's constants behind a notation, such as `Finset.insert`, are no rivals to it.
        candidates = [
            each for each in candidates if each.entry or each.name in library.OPERATOR_NAMES
        ]
    data = [each for each in candidates if not each.entry or each.entry.is_definition]
    candidates = data or candidates
    if len(candidates) == 1 or _are_one_constant(candidates):
        return _global(e, candidates[0], fields, use)
    overloads = [_overload(e, each, fields, use) for each in candidates]
    return e.overloads.choose(name, name.text, overloads, use.expected)


def _are_one_constant(candidates: list[Global]) -> bool:
    """The library knows some constants by two names, and an `open` may bring both."""
    found = [None if each.entry or each.doubt else library.find(each.name) for each in candidates]
    return all(found) and len({each.name for each in found if each}) == 1


def _of_proof(
    e: Elaborator, method: tuple[Constant, int], proof: tree.Name, fields: list[str], use: _Use
) -> Meaning:
    """`h.measure`, where `measure` takes the proof `h` in this place among its arguments."""
    (constant, place), own = method, _Use(use.at) if fields else use
    if place > len(own.arguments):
        raise Unreadable("dot notation", f"`{constant.name}` has no place for its subject", use.at)
    arguments = (*own.arguments[:place], proof, *own.arguments[place:])
    result = _use_of(e, constant, [], replace(own, arguments=arguments))
    return _fields(e, result, fields, use) if fields else result


def _overload(e: Elaborator, found: Global, fields: list[str], use: _Use) -> Overload:
    """One candidate for an overloaded name. A constant that takes a proposition as an instance is
    not sure to succeed in Lean, as we do not search for such instances."""
    is_own = bool(found.entry) and not e.failure_of(lambda: e.constants.get(e, found, use.at))
    if is_own:
        parameters = e.constants.get(e, found, use.at).parameters
        is_own = not any(each.instance and each.prop for each in parameters)
    is_present = e.environment.names.is_imported(found) and (is_own or not found.entry)
    return Overload(found.name, partial(_global, e, found, fields, use), is_present, is_own)


def _global(e: Elaborator, found: Global, fields: list[str], use: _Use) -> Meaning:
    if not (found.entry or found.doubt) and found.name in library.OPERATOR_NAMES:
        return _operator(e, found.name, fields, use)
    owner, _, member = found.name.partition(".")
    if not found.entry and owner in ("Sigma", "PSigma") and not (use.explicit or use.named):
        if member in ("fst", "snd") and not fields:
            return _of_pair(e, member, use)
        target = use.expected and e.unifier.head(use.expected)
        if member == "mk" and target and _is_dependent_pair(target):
            return _use_of(e, e.constants.constructors(target)["mk"], fields, use)
    return _use_of(e, e.constants.get(e, found, use.at), fields, use)


def _is_dependent_pair(type_: Type) -> bool:
    return isinstance(type_, Named) and isinstance(type_.definition, DependentPair)


def _of_pair(e: Elaborator, name: str, use: _Use) -> Meaning:
    """`Sigma.fst p` is `p.1`, as only the type of `p` tells which structure is meant."""
    at, number = use.at, "1" if name == "fst" else "2"
    if use.arguments:
        first, *rest = use.arguments
        subject = e.meaning(first) if isinstance(first, tree.Syntax) else first
        return _fields(e, subject, [number], replace(use, arguments=rest))
    binder = tree.Binder(at, f"p{HYGIENE_MARK}")
    body = tree.Field(at, tree.Name(at, binder.name), number)
    return e.meaning(tree.Binding(at, "fun", binder, body), use.expected)


def _use_of(e: Elaborator, constant: Constant, fields: list[str], use: _Use) -> Meaning:
    if use.explicit:
        constant, use = _spelled_out(e, constant, use)
    if constant.name in ("Finset.sort", "Multiset.sort") and _is_order_first(use.arguments):
        use = replace(use, arguments=use.arguments[::-1])
    if not fields:
        if not use.named and (
            other := string_patterns.restated(e, use.at, constant, use.arguments)
        ):
            return e.meaning(other, use.expected)
        return call(e, use.at, constant, use.arguments, use.named, use.expected)
    if constant.result is SORT or any(each.explicit for each in constant.parameters):
        raise library.unknown(".".join([constant.name, *fields]), use.at)
    return _fields(e, call(e, use.at, constant, ()), fields, use)


def _is_order_first(arguments: Sequence[Argument]) -> bool:
    """Whether these are the arguments of `Finset.sort (· ≤ ·) s`, in Mathlib's former order."""
    first = tree.bare(arguments[0]) if arguments and isinstance(arguments[0], tree.Syntax) else None
    return len(arguments) == 2 and isinstance(first, tree.Binding) and first.symbol == "fun"


def _spelled_out(e: Elaborator, constant: Constant, use: _Use) -> tuple[Constant, _Use]:
    """`@f`: the constant with its implicit parameters made explicit, and the arguments to give it.

    We do not know Lean's order for the implicit parameters of a library constant, nor for the
    instances of a section. So there each instance must be `_`, and a library constant may have only
    one implicit parameter.
    """
    if constant.exact_names and len(use.arguments) == len(constant.parameters):
        pairs = zip(constant.parameters, use.arguments, strict=True)
        structures = [given for each, given in pairs if each.prop and carries_data(each.prop)]
        if all(isinstance(each, tree.Hole) or _is_order(e, each) for each in structures):
            spelled = tuple(replace(each, explicit=True) for each in constant.parameters)
            return replace(constant, parameters=spelled), use
    kept = [each for each in constant.parameters if not each.instance]
    hidden = sum(not each.explicit for each in kept)
    arguments = list(use.arguments)
    surplus = len(arguments) - len(kept)
    instances = arguments[hidden : hidden + surplus]
    is_plain = all(each.explicit for each in kept[hidden:]) and (constant.exact_names or hidden < 2)
    may_take_more = isinstance(e.unifier.head(constant.result), Fun)
    if (
        use.named
        or not is_plain
        or surplus < 0
        or (surplus and may_take_more)
        or not all(isinstance(each, tree.Hole) for each in instances)
    ):
        raise Unreadable("@", f"this use of `@{constant.name}` is not supported", use.at)
    del arguments[hidden : hidden + surplus]
    parameters = tuple(replace(each, explicit=not each.instance) for each in constant.parameters)
    return replace(constant, parameters=parameters), replace(use, arguments=arguments)


def _is_order(e: Elaborator, argument: Argument) -> bool:
    return isinstance(argument, tree.Syntax) and bool(orders.variable(e, argument))


def _operator(e: Elaborator, name: str, fields: list[str], use: _Use) -> Meaning:
    symbol, count = library.OPERATOR_NAMES[name]
    operands = tuple(each for each in use.arguments[:count] if isinstance(each, tree.Syntax))
    if use.named or use.explicit or (fields and count):
        raise Unreadable(name, f"this use of `{name}` is not supported", use.at)
    if symbol == "++" and not e.printed and any(e.unifier.is_unknown(t) for _, t, _ in e.untyped):
        # Unlike `++`, the name may give the numerals before it their type, as an index does.
        raise Unreadable(name, f"a numeral before `{name}` needs a type", use.at)
    if len(operands) < count and name in library.TRANSFORMERS:
        raise Unreadable("partial application", f"`{name}` lacks an argument", use.at)
    if len(operands) < count:
        names = [f"x{HYGIENE_MARK}{use.at}_{n}" for n in range(len(operands), count)]
        operands += tuple(tree.Name(use.at, each) for each in names)
        binders = tuple(tree.Binder(use.at, each) for each in names)
        whole = tree.bind("fun", binders, tree.Operator(use.at, symbol, operands))
        return e.meaning(whole, use.expected)
    rest = replace(use, arguments=use.arguments[count:])
    expected = None if rest.arguments or fields else use.expected
    return _fields(e, e.meaning(tree.Operator(use.at, symbol, operands), expected), fields, rest)


def _operator_on(e: Elaborator, name: str, owner: Value, use: _Use) -> Meaning:
    """`xs.mapM f`: the owner is the last operand, but for `forM`."""
    place, subject = library.OPERATOR_NAMES[name][1] - 1, tree.embedded(use.at, owner)
    place = 0 if name == "List.forM" else place
    if name.endswith(".foldlM") and set(use.named) == {"init"} and len(use.arguments) == 1:
        use = replace(use, arguments=(*use.arguments, use.named["init"]), named={})
    if not 0 <= place <= len(use.arguments):
        raise Unreadable(name, f"this use of `{name}` is not supported", use.at)
    arguments = (*use.arguments[:place], subject, *use.arguments[place:])
    return _operator(e, name, [], replace(use, arguments=arguments))


def _fields(e: Elaborator, owner: Meaning, fields: list[str], use: _Use) -> Meaning:
    if not fields:
        if use.named:
            raise Unreadable("named argument", "a local function has a named argument", use.at)
        if isinstance(owner, Type) and use.arguments:
            raise Unreadable("type family", "families of types are not supported", use.at)
        return apply(e, owner, use.arguments, use.expected)
    if isinstance(owner, Type):
        raise library.unknown(f"{owner}.{fields[0]}", use.at)

    def run() -> Meaning:
        if len(fields) == 1:
            return _field(e, owner, fields[0], use)
        return _fields(e, _field(e, owner, fields[0], _Use(use.at)), fields[1:], use)

    return e.when(use.at, lambda: not e.unifier.is_unknown(owner.type), run, use.expected)


def field_of(e: Elaborator, at: int, owner: Value, name: str) -> Meaning:
    """`owner.name`, which may be a type."""
    return _fields(e, owner, [name], _Use(at))


def project(e: Elaborator, at: int, owner: Value, name: str) -> Value:
    result = field_of(e, at, owner, name)
    if isinstance(result, Type):
        raise type_as_value(at)
    return result


def _field(e: Elaborator, owner: Value, name: str, use: _Use) -> Meaning:
    name, namespaces = unescaped(name), _namespaces(e, owner.type)
    structure = e.constants.structure(e.unifier.head(owner.type))
    if name.isdigit():
        numbered = structure.fields if structure else library.FIELDS.get(namespaces[-1], ())
        if 1 <= int(name) <= len(numbered):
            name, namespaces = numbered[int(name) - 1], namespaces[-1:]
    if not structure and (renamed := _RENAMED_FIELDS.get(f"{namespaces[-1]}.{name}")):
        return _fields(e, owner, renamed, use)
    if name == "cast" and f"{namespaces[-1]}.cast" in library.OPERATOR_NAMES and not use.arguments:
        return cast(e, use.at, owner, use.expected or e.unifier.new_type())
    is_pair = _is_dependent_pair(e.unifier.head(owner.type))
    if structure and name in (structure.fields if is_pair else structure.parents):
        return _method(e, _projection(structure.members[name]), owner, namespaces[-1], use)
    is_inherited = structure and name not in structure.fields and name in structure.leaves
    if not is_inherited and (member := _member(e, use.at, namespaces, name)):
        namespace, found = member
        if not found.entry and found.name in library.OPERATOR_NAMES:
            return _operator_on(e, found.name, owner, use)
        method = e.constants.get(e, found, use.at)
        is_field = structure and name in structure.fields and namespace == namespaces[-1]
        return _method(e, _projection(method) if is_field else method, owner, namespace, use)
    for parent in _parents_for(e, structure, name) if structure else ():
        holder = structure and e.constants.structure(structure.members[parent].result)
        if is_inherited and not (holder and name in holder.leaves):
            continue
        inherit = partial(_fields, e, owner, [parent, name], use)
        error = e.failure_of(inherit)
        if not error or not error.blocker.endswith(f".{name}"):  # else this parent lacks it
            return inherit()
    check_read(e.unifier.head(owner.type))
    raise library.unknown(f"{namespaces[-1]}.{name}", use.at)


def _parents_for(e: Elaborator, structure: DeclaredType, name: str) -> Sequence[str]:
    """A structure's parents, in the order in which to search them for a method.

    Lean looks in a structure before any that it extends. So if `B` and `C` both extend `A`, a
    structure that extends the two gets `C.f` and not `A.f`, though `B` comes first.
    """
    if not structure.parents[1:]:
        return structure.parents
    lines = {each: _lineage(e, structure.members[each].result) for each in structure.parents}
    having = {
        each: [ns for ns in line if e.header.exact(f"{ns}.{name}")] for each, line in lines.items()
    }
    later = {ns for found in having.values() for ns in found[1:]}
    return sorted(lines, key=lambda each: not later.isdisjoint(having[each][:1]))


def _lineage(e: Elaborator, type_: Type) -> list[str]:
    """A structure and all that it extends, each before its own parents."""
    structure = e.constants.structure(type_)
    parents = (structure.members[each].result for each in structure.parents) if structure else ()
    found = [library.namespace(type_), *(ns for each in parents for ns in _lineage(e, each))]
    return list(dict.fromkeys(found[::-1]))[::-1]


def _projection(field: Constant) -> Constant:
    """A field for use after a dot, with all but its subject made implicit. A class's projection may
    have explicit parameters, but in `x.f` the type of `x` determines them."""
    *before, subject = field.parameters
    if not any(each.explicit for each in before):
        return field
    return replace(field, parameters=(*(replace(p, explicit=False) for p in before), subject))


def _member(e: Elaborator, at: int, namespaces: list[str], name: str) -> tuple[str, Global] | None:
    """The first of the namespaces that has the name, and the constant."""
    for namespace in namespaces:
        found = e.header.exact(f"{namespace}.{name}")
        if found := e.environment.names.member(f"{namespace}.{name}", found):
            return namespace, found
        unread, owner = e.environment.unread, e.header.exact(namespace)
        if upstream.declares(f"{namespace}.{name}") and not (owner and owner.entry):
            raise library.unknown(f"{namespace}.{name}", at)
        if unread and namespace != namespaces[-1]:
            raise Doubt(unread.blocker, f"{unread.what} may declare `{namespace}.{name}`", at)
    return None


def _namespaces(e: Elaborator, type_: Type) -> list[str]:
    """Where dot notation looks: under each alias, then under what it stands for."""
    type_ = e.unifier.resolve(type_)
    if isinstance(type_, Named) and isinstance(type_.definition, Alias):
        return [type_.definition.name, *_namespaces(e, build.carrier(type_))]
    if isinstance(type_, Named) and type_.definition.name == "Equiv" and len(set(type_.args)) == 1:
        return ["Equiv.Perm", "Equiv"]
    return [library.namespace(type_)]


def _abbreviations(e: Elaborator, type_: Type) -> int:
    """How many aliases Lean looks through in the type of a parameter."""
    type_ = e.unifier.resolve(type_)
    if not (isinstance(type_, Named) and isinstance(alias := type_.definition, Alias)):
        return 0
    is_reducible = e.reducibility(alias) == "reducible"
    return 1 + _abbreviations(e, build.carrier(type_)) if is_reducible else 0


def _method(e: Elaborator, method: Constant, owner: Value, namespace: str, use: _Use) -> Meaning:
    """`owner.method args`. The owner goes in the first parameter whose type is in the namespace."""
    slots = [
        (each.name, each.type, each.explicit)
        for each in method.parameters
        if each.name not in use.named
    ]
    slots += [("", domain, True) for domain in signature(method.result)[0]]
    position = 0
    for name, type_, explicit in slots:
        own = _namespaces(e, type_)
        if namespace in own[: 1 + (own[0] == "Equiv.Perm") + _abbreviations(e, type_)]:
            arguments, named = list(use.arguments), dict(use.named)
            if explicit and position <= len(arguments):
                arguments.insert(position, owner)
            elif name and method.exact_names:
                named[name] = owner
            else:
                break
            return _use_of(e, method, [], _Use(use.at, arguments, named, use.expected))
        position += explicit
    raise Unreadable("dot notation", f"`{method.name}` has no place for its subject", use.at)


def _dot_name(e: Elaborator, name: str, use: _Use) -> Meaning:
    target = use.expected or e.unifier.new_type()

    def run() -> Meaning:
        result = target
        while isinstance(shape := e.unifier.resolve(result), Fun):
            result = shape.codomain
        namespaces = _namespaces(e, result)
        if member := _member(e, use.at, namespaces, name):
            return _global(e, member[1], [], use)
        raise library.unknown(f"{namespaces[0]}.{name}", use.at)

    return e.when(use.at, lambda: not e.unifier.is_unknown(target), run, target)
