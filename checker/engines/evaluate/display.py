"""Shows the machine's values as Lean terms of the types that the statement gave them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from checker.engines.evaluate import domains
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.numerals import bracketed, numeral
from checker.engines.evaluate.recursions import Recursion
from checker.engines.evaluate.values import Function, Key
from checker.engines.evidence import Instance, Shown, Table
from checker.engines.lowering import Problem, is_finite
from checker.engines.lowering.folding import lambda_parts, lambdas
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.errors import IllTyped, Unsupported, unhandled
from checker.logic.terms import Apply, Call, Op, Prim, Term, Var
from checker.logic.types import (
    PROP,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Proposition,
    Type,
    TypeVar,
    ground,
    signature,
)
from checker.printing.lean import show

MAX_LISTED = 200
MAX_EXHIBITS = 4
_SETS = ("Set", "Finset")
_MEASURE, _KERNEL = "MeasureTheory.Measure", "ProbabilityTheory.Kernel"
_WRAPPERS = {_KERNEL: "Kernel.ofFunOfCountable {}", "PMF": "PMF.ofFintype {} ⋯"}
_ELSEWHERE = object()  # an argument that no table lists


@dataclass(frozen=True)
class _Leaf:
    """A lowered value, with the arguments that it has been given so far."""

    type: Type
    value: Value
    given: Key = ()

    @property
    def awaited(self) -> tuple[Type, ...]:
        return signature(self.type)[0][len(self.given) :]

    def at(self, key: Key) -> "_Leaf":
        return replace(self, given=self.given + key)


def instance(problem: Problem, machine: Machine, truth: bool) -> Instance:
    """The machine's values, at which the conclusion is known to have the given truth."""
    return _Display(problem, machine).instance(truth)


class _Display:
    def __init__(self, problem: Problem, machine: Machine) -> None:
        self.problem, self.machine = problem, machine

    def instance(self, truth: bool) -> Instance:
        statement = self.problem.statement
        types = [Shown(var.name, f"Fin {self.machine.get(var)}") for var in self.problem.types]
        partitions = [self._partition(*item) for item in self.problem.atoms.items()]
        variables = [self._shown(var) or Shown(var.name, "_") for var in statement.variables]
        sides = self._sides(truth)
        exhibits = islice(filter(None, map(self._shown, self._measures())), MAX_EXHIBITS)
        return Instance((*types, *partitions, *variables), sides, tuple(exhibits))

    def _sides(self, truth: bool) -> tuple[Shown, ...]:
        conclusion = relation = self.problem.statement.conclusion
        if isinstance(relation, Prim) and relation.op is Op.NOT:
            relation = relation.args[0]
        if isinstance(relation, Prim) and relation.op in (Op.EQ, Op.LT, Op.LE, Op.IFF):
            sides = tuple(filter(None, map(self._shown, relation.args)))
            if len(sides) == 2:
                return sides
        return (Shown(show(conclusion), str(truth)),)

    def _measures(self) -> Iterator[Term]:
        statement = self.problem.statement
        scope = {*statement.types, *statement.variables}
        for node in walk(statement.conclusion):
            if not isinstance(node, Call | Apply | Prim) or not node.free <= scope:
                continue
            if _name(node.type) in (_MEASURE, "PMF"):
                yield node

    def _partition(self, type_: TypeVar, labels: Var) -> Shown:
        atoms: dict[int, list[str]] = {}
        for point in range(self.machine.get(type_)):
            atoms.setdefault(self.machine.get(labels)[point,], []).append(str(point))
        sets = _set([_set(atom) for atom in atoms.values()])
        return Shown(f"MeasurableSpace {type_.name}", f"MeasurableSpace.generateFrom {sets}")

    def _shown(self, term: Term) -> Shown | None:
        """A term with its value, if that is known."""
        try:
            leaves = [_Leaf(leaf.type, self._value(leaf)) for leaf in self.problem.leaves(term)]
            name = term.name if isinstance(term, Var) else show(term)
            return Shown(name, self._text(term.type, leaves), self._table(term.type, leaves))
        except (Undecided, Exhausted, Unsupported, IllTyped):
            return None

    def _value(self, leaf: Term) -> Value:
        machine = self.machine
        if any(not machine.has(var) for var in leaf.free):
            raise Undecided("it names a function that the problem does not")
        variables, body = lambda_parts(leaf)
        if not variables:
            return machine.value(leaf)
        if all(is_finite(var.type) for var in variables):
            return machine.table(leaf.type, machine.value(leaf))
        if variables[1:] or body.type != PROP:
            raise Undecided("a function on an infinite type cannot be listed")
        points = machine.members(variables[0], body)(machine.env)
        if domains.count(points) > MAX_LISTED or not all(type(point) is int for point in points):
            raise Undecided("a set cannot be listed")
        return Function((((point,), True) for point in points), False)

    def _text(self, type_: Type, leaves: Sequence[_Leaf]) -> str:
        if isinstance(leaves[0].value, Recursion) and len(leaves) == 1:
            return self._formula(leaves[0].value)
        match type_:
            case Prod(left, right):
                width = _width(left)
                return f"({self._text(left, leaves[:width])}, {self._text(right, leaves[width:])})"
            case Fun():
                return self._function(type_, leaves)
            case Named():
                return self._named(type_, leaves)
        [leaf] = leaves
        if leaf.given and leaf.value.slope and leaf.given[-1] is _ELSEWHERE:
            slope, name = leaf.value.slope, _parameter(len(leaf.given) - 1)
            line = name if slope == 1 else f"{bracketed(numeral(slope))} * {name}"
            return f"{numeral(leaf.value.default)} + {line}" if leaf.value.default else line
        value = _ground(leaf)
        return str(value) if ground(type_) == PROP else numeral(value)

    def _formula(self, function: Recursion) -> str:
        """A function that hypotheses define, with the tables that it falls back on."""
        definition = function.definition
        text = show(lambdas(definition.parameters, definition.body))
        for var in self.problem.variables:
            if var in definition.body.free and var.name.endswith("✝"):
                table = self._text(var.type, [_Leaf(var.type, self.machine.get(var))])
                text = text.replace(var.name, f"({table})")
        return text

    def _named(self, type_: Named, leaves: Sequence[_Leaf]) -> str:
        definition, carrier = type_.definition, build.carrier(type_)
        if definition.constructors:
            constructor = definition.constructors[_ground(leaves[0])]
            return (
                constructor
                if "." in constructor or definition.name == "Bool"
                else f".{constructor}"
            )
        if definition.fields:
            fields = []
            for name in definition.fields:
                field = carrier
                if name != definition.fields[-1] and isinstance(carrier, Prod):
                    field, carrier = carrier.left, carrier.right
                fields.append(f"{name} := {self._text(field, leaves[: _width(field)])}")
                leaves = leaves[_width(field) :]
            return f"{{ {', '.join(fields)} }}"
        if isinstance(carrier, Fun) and definition.name in _SETS:
            return self._members(carrier.domain, leaves[0])
        if isinstance(carrier, Fun) and definition.name == _MEASURE:
            return self._weights(carrier.domain, leaves[0])
        text = self._text(carrier, leaves)
        if definition.name in _WRAPPERS:
            return _WRAPPERS[definition.name].format(bracketed(text))
        if definition.name == "Equiv":
            return f"⟨{text[1:-1]}, ⋯, ⋯⟩"
        return f"⟨{text}, ⋯⟩" if definition.invariant else text

    def _members(self, domain: Type, leaf: _Leaf) -> str:
        points, is_all = self._points(domain, [leaf])
        is_cofinite = not is_all and leaf.value.default
        listed = [text for text, key in points if _ground(leaf.at(key)) != is_cofinite]
        if is_cofinite:
            return f"{_set(listed)}ᶜ" if listed else "Set.univ"
        return _set(listed)

    def _weights(self, domain: Type, leaf: _Leaf) -> str:
        atoms = []
        for text, key in self._points(domain, [leaf])[0]:
            if weight := _ground(leaf.at(key)):
                scale = "" if weight == 1 else f"({numeral(weight)} : ℝ≥0∞) • "
                atoms.append(f"{scale}Measure.dirac {bracketed(text)}")
        return " + ".join(atoms) or "0"

    def _function(self, type_: Fun, leaves: Sequence[_Leaf]) -> str:
        points, is_all = self._points(type_.domain, leaves)
        keys = [key for _, key in points]
        if not is_all:
            keys.append((_ELSEWHERE,) * _width(type_.domain))
        texts = [self._text(type_.codomain, [leaf.at(key) for leaf in leaves]) for key in keys]
        if is_all and isinstance(type_.domain, Fin | TypeVar):
            return f"![{', '.join(texts)}]"
        if not texts:
            return "nofun"
        name = _parameter(len(leaves[0].given))
        cases = "".join(
            f"if {name} = {point} then {text} else "
            for (point, _), text in zip(points, texts[:-1], strict=False)
            if text != texts[-1]
        )
        return f"fun {name} => {cases}{texts[-1]}"

    def _points(self, domain: Type, leaves: Sequence[_Leaf]) -> tuple[list[tuple[str, Key]], bool]:
        """The arguments worth listing, each with its text, and whether they are all there are."""
        types, start = leaves[0].awaited[: _width(domain)], len(leaves[0].given)
        is_all = all(map(is_finite, types))
        if is_all and leaves[0].value.default is not None:
            is_all = all(domains.count(self.machine.points(t)) <= MAX_LISTED for t in types)
        if is_all:
            keys = list(self.machine.keys(types))
        else:
            listed = (key for leaf in leaves for key in leaf.value if key[:start] == leaf.given)
            keys = sorted({key[start : start + len(types)] for key in listed})
        return [(self._argument(domain, types, key), key) for key in keys], is_all

    def _argument(self, domain: Type, types: Sequence[Type], key: Key) -> str:
        leaves = [
            _Leaf(type_, self.machine.table(type_, value) if type(value) is tuple else value)
            for type_, value in zip(types, key, strict=True)
        ]
        return self._text(domain, leaves)

    def _table(self, type_: Type, leaves: Sequence[_Leaf]) -> Table | None:
        """One ground value at each point of a finite type, or at each pair of points."""
        axes, is_weights = [], False
        while isinstance(type_, Fun | Named):
            if isinstance(type_, Fun):
                axes.append(type_.domain)
                type_ = type_.codomain
            elif type_.definition.constructors or _name(type_) in _SETS:
                break
            else:
                is_weights |= _name(type_) in (_MEASURE, "PMF")
                type_ = build.carrier(type_)
        if len(axes) == 1 and isinstance(axes[0], Prod):
            axes = [axes[0].left, axes[0].right]
        if leaves[1:] or not 1 <= len(axes) <= 2 or isinstance(leaves[0].value, Recursion):
            return None
        rows, is_all = self._points(axes[0], leaves)
        if not (rows and is_all):
            return None
        columns: list[tuple[str, Key]] = []
        if axes[1:]:
            columns, is_all = self._points(axes[1], [leaves[0].at(rows[0][1])])
            if not (columns and is_all):
                return None
        ends = [key for _, key in columns] or [()]
        cells = [[self._text(type_, [leaves[0].at(key + end)]) for end in ends] for _, key in rows]
        labels = [tuple(text for text, _ in axis) for axis in (rows, columns)]
        return Table(labels[0], labels[1], tuple(map(tuple, cells)), is_weights)


def _parameter(position: int) -> str:
    return "xyzuvw"[position % 6]


def _ground(leaf: _Leaf) -> Value:
    return leaf.value.at(leaf.given) if leaf.given else leaf.value


def _width(type_: Type) -> int:
    """The number of leaves of a value."""
    match type_:
        case Prod(left, right):
            return _width(left) + _width(right)
        case Fun(_, codomain):
            return _width(codomain)
        case Named():
            return _width(build.carrier(type_))
        case Number() | Proposition() | TypeVar() | Fin():
            return 1
    raise unhandled(type_)


def _name(type_: Type) -> str:
    return type_.definition.name if isinstance(type_, Named) else ""


def _set(members: Sequence[str]) -> str:
    return f"{{{', '.join(members)}}}" if members else "∅"
