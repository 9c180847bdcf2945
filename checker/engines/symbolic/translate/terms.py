"""Translates lowered terms into normal forms. What has no translation becomes an unknown."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from checker.engines.lowering import Problem, folding
from checker.engines.lowering.shapes import is_inhabited
from checker.engines.smt import signs as sign
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.symbolic.normal import formulas, functions
from checker.engines.symbolic.normal.forms import (
    FALSE,
    IS_INFINITE,
    MEMBER,
    TRUE,
    TRUTH,
    Formula,
    Grade,
    Poly,
    Role,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.normal.formulas import (
    conditional,
    conjunction,
    either,
    holds,
    implies,
    indicator,
    less,
    negation,
    positive_part,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    constant,
    multiply,
    negate,
    quotient_of,
    subtract,
    variable,
)
from checker.engines.symbolic.normal.substitution import applied
from checker.engines.symbolic.normal.traversal import is_closed, witness
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.translate import extended
from checker.engines.symbolic.translate.binders import Range, big_operator, sum_of_squares
from checker.engines.symbolic.translate.function_points import contracted, expanded, function_points
from checker.engines.symbolic.work import OutOfReach, note, spend
from checker.logic import build, terms, types
from checker.logic.binding import fresh, substitute, walk
from checker.logic.errors import Unhandled
from checker.logic.terms import Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    ENNREAL,
    PROP,
    Fin,
    Fun,
    Number,
    Proposition,
    Type,
    TypeVar,
    signature,
)

Translated = Any  # a Formula for a proposition, an ExtendedReal in ℝ≥0∞, and otherwise a Poly

MAX_PASSED = 4  # functions, other than variables, at which a `∀` over functions is taken

_GRADES = {
    **dict.fromkeys(types.INTEGRAL, Grade.WHOLE),
    **dict.fromkeys((types.RAT, types.NNRAT), Grade.RATIONAL),
    **dict.fromkeys((types.REAL, types.NNREAL, ENNREAL), Grade.REAL),
}
_PLAIN: dict[Op, Any] = {
    Op.TRUE: lambda: TRUE,
    Op.FALSE: lambda: FALSE,
    Op.NOT: negation,
    Op.AND: conjunction,
    Op.OR: formulas.disjunction,
    Op.IMPLIES: implies,
    Op.IFF: formulas.iff,
    Op.EQ: formulas.equal,
    Op.LT: less,
    Op.LE: formulas.at_most,
    Op.ADD: add,
    Op.MUL: multiply,
    Op.NEG: negate,
    Op.INV: functions.inverse,
    Op.POW: functions.power,
    Op.MOD: lambda a, b: subtract(a, multiply(b, functions.quotient(a, b))),
    Op.CAST: lambda a: a,
    Op.FIN_MK: lambda a: a,
    Op.CLAMP: positive_part,
    Op.FLOOR: functions.floor,
    Op.RISING: functions.rising,
    Op.CHOOSE: functions.choose,
    Op.GCD: functions.gcd,
    Op.EXP: functions.exp,
    Op.LOG: functions.log,
    Op.TOP: lambda: extended.INFINITY,
}


@dataclass
class KnownRanges:
    """What the premises say of variables at every argument."""

    signs: dict[Var, int] = field(default_factory=dict)
    finite: set[str] = field(default_factory=set)  # by name: in ℝ≥0∞, and never ∞
    finite_sets: set[Var] = field(default_factory=set)  # true at finitely many last arguments


@dataclass
class _Bindings:
    values: Mapping[Var, Translated] = field(default_factory=dict)
    depth: int = 0
    known: dict[Term, Translated] = field(default_factory=dict)


def sort_of(type_: Type) -> SymbolSort:
    match type_:
        case TypeVar(name):
            return SymbolSort(name, Grade.POINT)
        case Fun():
            return SymbolSort(str(type_), Grade.POINT, functions=type_)
        case Fin():
            return sort_of(types.NAT)
        case Proposition():
            return TRUTH
        case Number():
            signs = sign.ANY if types.is_signed(type_) else sign.NONNEGATIVE
            name = types.NNREAL.name if type_ == ENNREAL else type_.name
            return SymbolSort(name, _GRADES[type_], signs)
    raise Unhandled(type_)


class Translator:
    """Reads terms where the `empty` types have no point and every other has one."""

    def __init__(self, problem: Problem, empty: Collection[TypeVar], ranges: KnownRanges) -> None:
        self.problem, self.empty, self.ranges = problem, empty, ranges
        self.variables = problem.variables
        self.laws = {law.var: law for law in problem.unspecified}
        self.side_facts: list[Formula] = []  # about the unknowns that stand for quantifiers
        self.squares: list[Formula] = []  # what expanding a sum would hide
        self.infinities: dict[Symbol, str] = {}
        self.meanings: dict[Symbol, Term] = {}  # the variable or unknown part that each stands for
        self._symbols: dict[Term, tuple[Symbol, Symbol | None]] = {}
        self._points: dict[tuple[Term, Type], Symbol] = {}
        self._top = _Bindings()

    @cached_property
    def _function_points(self) -> dict[Type, list[Term]]:
        """The rules assume that a type has a point."""
        nonempty = set(self.problem.types).difference(self.empty)
        found = function_points(self.problem).items()
        return {type_: passed for type_, passed in found if is_inhabited(type_, nonempty)}

    def _is_value(self, type_: Type) -> bool:
        return not isinstance(type_, Fun) or type_ in self._function_points

    def read(self, term: Term) -> Translated:
        return self._value(term, self._top)

    def reread(self, term: Term) -> Translated:
        """As `read`, but from scratch, so that each rule is applied again."""
        top, self._top = self._top, _Bindings()
        try:
            return self.read(term)
        finally:
            self._top = top

    def sides(self) -> list[tuple[Term, Translated]]:
        """The sides of the relations read outside any binder, each with its normal form."""
        known = self._top.known
        relations = (t for t in known if isinstance(t, Prim) and t.op in (Op.EQ, Op.LT, Op.LE))
        sides = dict.fromkeys(side for relation in relations for side in relation.args)
        return [(side, known[side]) for side in sides if not isinstance(side, Lit | Var)]

    def as_written(self, prop: Term) -> Formula:
        """A proposition in which conditional laws are left unsolved."""
        laws, self.laws = self.laws, {}
        try:
            formula: Formula = self.reread(prop)
            return formula
        finally:
            self.laws = laws

    def typing(self, var: Var) -> Formula:
        """That the values of a variable are of its type."""
        domains, result = signature(var.type)
        points = [fresh("i", domain) for domain in domains]
        if isinstance(result, Fin):
            claim = build.prim(
                Op.LT, build.cast(build.apply(var, *points), types.NAT), result.bound
            )
        else:
            claim = terms.FALSE if result in self.empty else terms.TRUE
        formula: Formula = self.read(folding.for_all(points, claim))
        return formula

    def _value(self, term: Term, scope: _Bindings) -> Translated:
        if scope.values and term.free.isdisjoint(scope.values):
            scope = self._top
        if term not in scope.known:
            spend(1)
            scope.known[term] = self._translated(term, scope)
        return scope.known[term]

    def _translated(self, term: Term, scope: _Bindings) -> Translated:
        match term:
            case Lit(value):
                return extended.finite(constant(value)) if term.type == ENNREAL else constant(value)
            case Var() if term in scope.values:
                return scope.values[term]
            case _ if isinstance(term.type, Fun):
                return self._function_point(contracted(term), scope)
            case Var() | Apply():
                return self._application(term, scope)
            case Prim(op) if op is not Op.FINITE:
                return self._primitive(term, scope)
            case Bind(Binding.FORALL | Binding.EXISTS, var) if isinstance(var.type, Fun):
                return self._over_functions(term, scope)
            case Bind(Binding.FORALL | Binding.EXISTS):
                return self._quantifier(term, scope)
            case Bind(Binding.SUM | Binding.PRODUCT, var) if var.type == PROP:
                return self._value(_over_truths(term), scope)
            case Bind(_, var) if self._is_value(var.type) and var.type not in (PROP, ENNREAL):
                try:
                    return self._big(term, scope)
                except OutOfReach:
                    pass
        if not isinstance(term, Prim | Bind):
            raise Unhandled(term)
        return self._unknown(term, scope)

    def _application(self, term: Term, scope: _Bindings) -> Translated:
        head, args = build.spine(term)
        if isinstance(head, Bind):
            return self._value(build.reduced(head, *args), scope)
        if not (isinstance(head, Var) and all(self._is_value(arg.type) for arg in args)):
            return self._unknown(term, scope)
        values = [self._value(arg, scope) for arg in args]
        if head in scope.values:
            applying = build.function([head], expanded(head))
            return self._at(applying, "apply", term.type, [scope.values[head], *values])
        plain = self._at(head, head.name, term.type, values)
        if head not in self.laws:
            return plain
        law = self.laws[head]
        inner = _Bindings(
            dict(zip((*law.parameters, *law.point), values, strict=True)), scope.depth
        )
        mass, joint = self._value(law.mass, inner), self._value(law.joint, inner)
        is_solved = conjunction(negation(mass.is_infinite), formulas.nonzero(mass.real))
        note(ProofRule.POSTERIOR)
        solution = multiply(joint.real, functions.inverse(mass.real))
        return extended.finite(conditional(is_solved, solution, plain.real))

    def _function_point(self, function: Term, scope: _Bindings) -> Poly:
        """Any but a bound variable is an unknown point, for each value of those that it has."""
        if function in scope.values:
            return scope.values[function]  # type: ignore[no-any-return,index]
        variables = [var for var in scope.values if var in function.free]
        meaning = build.function(variables, expanded(function))
        if (key := (meaning, function.type)) not in self._points:
            self._points[key] = witness("function", sort_of(function.type))
            self.meanings[self._points[key]] = meaning
        return applied(self._points[key], *(_argument(scope.values[var]) for var in variables))

    def _at(self, key: Term, name: str, type_: Type, values: list[Translated]) -> Translated:
        """A function at arguments."""
        if key not in self._symbols:
            self._symbols[key] = self._declared(key, name, type_)
            self.meanings.update(dict.fromkeys(filter(None, self._symbols[key]), key))
        symbol, infinity = self._symbols[key]
        args = list(map(_argument, values))
        result = applied(symbol, *args)
        if type_ == ENNREAL:
            return ExtendedReal(holds(applied(infinity, *args)) if infinity else FALSE, result)
        return holds(result) if type_ == PROP else result

    def _declared(self, key: Term, name: str, type_: Type) -> tuple[Symbol, Symbol | None]:
        sort = MEMBER if key in self.ranges.finite_sets else sort_of(type_)
        if key in self.ranges.signs and isinstance(key, Var):
            sort = sort._replace(signs=self.ranges.signs[key])
        is_given = isinstance(key, Var) and not key.level
        symbol = Symbol(name, sort, Role.GIVEN, 0) if is_given else witness(name, sort)
        if type_ != ENNREAL or (is_given and name in self.ranges.finite):
            return symbol, None
        note(ProofRule.EXTENDED)
        infinity = Symbol(name, IS_INFINITE, symbol.role, symbol.number)
        if is_given:
            self.infinities[infinity] = name
        return symbol, infinity

    def _unknown(self, term: Term, scope: _Bindings) -> Translated:
        """An unknown function in place of a term that has no translation.

        Its arguments are the bound variables of the term: under `∀ a`, a sum over functions
        `∑ g, g a` becomes `u a`. Equal terms share one unknown. What is proved for every u holds
        for the real one.
        """
        bound = [part for part in walk(term) if part in scope.values and part in term.free]
        variables = [var for var in bound if isinstance(var, Var)]
        variables += [var for var in scope.values if var in term.free and var not in variables]
        values = [scope.values[var] for var in variables]
        return self._at(build.function(variables, term), "unknown", term.type, values)

    def _primitive(self, term: Prim, scope: _Bindings) -> Translated:
        op, type_ = term.op, term.type
        args = [self._value(arg, scope) for arg in term.args]
        if op is Op.ITE:
            return self._conditional(term, args, scope)
        if args and isinstance(args[0], ExtendedReal):
            return extended.OPERATIONS[op](*args)
        if op is Op.SUB:
            return subtract(*args) if types.is_signed(type_) else positive_part(subtract(*args))
        if op is Op.DIV:
            is_whole = types.is_integral(type_)
            return (
                functions.quotient(*args)
                if is_whole
                else multiply(args[0], functions.inverse(args[1]))
            )
        result = _PLAIN[op](*args)
        return extended.finite(result) if op is Op.CAST and type_ == ENNREAL else result

    def _conditional(self, term: Prim, args: list[Translated], scope: _Bindings) -> Translated:
        condition, then, otherwise = args
        if term.type == PROP:
            return either(*args)
        if term.type == ENNREAL:
            is_infinite = either(condition, then.is_infinite, otherwise.is_infinite)
            return ExtendedReal(is_infinite, conditional(condition, then.real, otherwise.real))
        match term.args[0]:
            case Prim(Op.LE | Op.LT, (left, right)) if left.type != ENNREAL:
                # As in max, min and abs, the branches may agree where the condition turns.
                gap = subtract(self._value(right, scope), self._value(left, scope))
                ratio = gap.value is None and quotient_of(subtract(then, otherwise), gap)
                if ratio:
                    return add(otherwise, multiply(ratio, positive_part(gap)))
        return conditional(condition, then, otherwise)

    def _entered(self, var: Var, scope: _Bindings) -> tuple[Symbol, Formula]:
        """A symbol for a bound variable, and the condition that it be of the variable's type."""
        symbol = Symbol("", sort_of(var.type), Role.LOCAL, scope.depth + 1)
        if isinstance(var.type, Fin):
            return symbol, less(variable(symbol), self._value(var.type.bound, scope))
        return symbol, FALSE if var.type in self.empty else TRUE

    def _quantifier(self, term: Bind, scope: _Bindings) -> Formula:
        var, is_universal = term.var, term.kind is Binding.FORALL

        def claim(value: Translated) -> Formula:
            body: Formula = self._value(term.body, _inside(scope, var, value))
            return body if is_universal else negation(body)

        if var.type == PROP:
            result = conjunction(claim(TRUE), claim(FALSE))
        else:
            symbol, is_member = self._entered(var, scope)
            point = variable(symbol)
            body = claim(extended.finite(point) if var.type == ENNREAL else point)
            result = formulas.for_all(symbol, implies(is_member, body))
            if var.type == ENNREAL:
                result = conjunction(result, claim(extended.INFINITY))
        return result if is_universal else negation(result)

    def _over_functions(self, term: Bind, scope: _Bindings) -> Formula:
        """A quantifier over functions, as one over points or else as an unknown proposition.

        If q stands for `∀ g, p g`, the prover is told that either q holds and so does `p f` for
        each function f of the problem, or else q fails and so does `p w`, for a new w. That is true
        of the real q.
        """
        read = self._quantifier if self._is_value(term.var.type) else self._unknown
        unknown: Formula = read(term, scope)
        if term.free.isdisjoint(scope.values):
            turned = (lambda formula: formula) if term.kind is Binding.FORALL else negation

            def claim(function: Term) -> Formula:
                return turned(self.read(substitute(term.body, {term.var: function})))

            chosen = fresh(term.var.name, term.var.type)
            everywhere = turned(unknown)
            named = [var for var in self.variables if var.type == chosen.type]
            passed = self._function_points.get(chosen.type, [])[:MAX_PASSED]
            instances = map(claim, dict.fromkeys([*named, *map(contracted, passed)]))
            failure = conjunction(self.typing(chosen), negation(claim(chosen)))
            self.side_facts.append(either(everywhere, conjunction(*instances), failure))
        return unknown

    def _big(self, term: Bind, scope: _Bindings) -> Translated:
        symbol, is_member = self._entered(term.var, scope)
        inner = _inside(scope, term.var, variable(symbol))
        guard = conjunction(is_member, self._value(term.guard, inner))
        body = self._value(term.body, inner)
        result = big_operator(term.kind, Range(symbol, guard), body)
        if term.kind is Binding.SUM and isinstance(result, Poly) and is_closed(result):
            self.squares.append(sum_of_squares(Range(symbol, guard), body, result))
        return result


def _argument(value: Translated) -> Poly:
    """A value as one real number.

    A proposition is passed as 1 or 0, and ∞ as -1, which no finite value of ℝ≥0∞ is. So two
    arguments are equal just when their numbers are.
    """
    if isinstance(value, ExtendedReal):
        return conditional(value.is_infinite, constant(-1), value.real)
    return indicator(value) if isinstance(value, Formula) else value


def _over_truths(big: Bind) -> Term:
    op, neutral = (Op.ADD, 0) if big.kind is Binding.SUM else (Op.MUL, 1)
    part = folding.conditional(big.guard, big.body, Lit(neutral, big.type))
    return build.prim(op, *(substitute(part, {big.var: p}) for p in (terms.TRUE, terms.FALSE)))


def _inside(scope: _Bindings, var: Var, value: Translated) -> _Bindings:
    return _Bindings({**scope.values, var: value}, scope.depth + 1)
