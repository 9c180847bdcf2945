"""Printing a statement and reading it back gives the same terms."""

import random
from fractions import Fraction
from runpy import run_path

import pytest

from checker.lean import read_text
from checker.lean.elaborate import library
from checker.lean.pages import read_page
from checker.library import CONSTANTS, TYPES
from checker.library.mathlib.data import CHAR, STRING, List
from checker.logic import build, symbols
from checker.logic.binding import bind, fin, fresh, parts, substitute
from checker.logic.data import Alternative, construct, inductive, match, project
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.errors import IllTyped
from checker.logic.statement import Statement, project_definitions
from checker.logic.terms import Binding, Lit, Op, Str, Var
from checker.logic.types import (
    ENNREAL,
    INT,
    NAT,
    NNREAL,
    PROP,
    RAT,
    REAL,
    Fin,
    Fun,
    Number,
    Prod,
    TypeVar,
    embeds,
    type_name,
)
from checker.printing.lean import show, show_statement
from checker.spec.modules import collecting
from tests.oracle.generator import DEFINITIONS, statements
from tests.support import ROOT, SHARED, needs_shared

OPEN = "open MeasureTheory ProbabilityTheory\nopen scoped List\n"
α = TypeVar("α")
Set, Finset, Measure = TYPES["Set"], TYPES["Finset"], TYPES["MeasureTheory.Measure"]
NUMBERS = [NAT, INT, RAT, REAL, NNREAL, ENNREAL]
POINTS = [α, NAT, fin(Lit(3, NAT))]
KINDS = [
    *NUMBERS,
    *POINTS[::2],
    PROP,
    Prod(α, NAT),
    Measure(α),
    *(former(point) for former in (Set, Finset) for point in POINTS),
    *(Fun(point, value) for point in POINTS for value in (α, NAT, REAL, ENNREAL)),
]
VARIABLES = [Var(f"v{index}", kind) for index, kind in enumerate(KINDS)]
NAMES = """
    abs Max.max Min.min Dvd.dvd Nat.choose Nat.factorial Nat.ModEq Int.toNat Int.floor Real.sqrt
    Real.exp ENNReal.toReal ENNReal.ofReal ascPochhammer.eval Function.comp Function.update
    Pi.single Monotone ExistsUnique Fin.rev setOf Set.Mem Set.univ Set.empty Set.singleton
    Set.insert Set.compl Set.inter Set.union Set.diff Set.Subset Set.preimage Set.image Set.iUnion
    Set.indicator Set.Nonempty Set.Icc Finset.Mem Finset.toSet Finset.univ Finset.empty
    Finset.singleton Finset.insert Finset.filter Finset.union Finset.sdiff Finset.Subset
    Finset.range Finset.sum Finset.sum Finset.sum Finset.prod Finset.card Fintype.card tsum iSup
    Disjoint ProbabilityTheory.cond ProbabilityTheory.uniformOn MeasureTheory.integral
    MeasureTheory.lintegral MeasureTheory.Measure.real MeasureTheory.Measure.coeFn
    MeasureTheory.Measure.map MeasureTheory.Measure.restrict MeasureTheory.Measure.dirac
    MeasureTheory.Measure.almostEverywhere MeasureTheory.Measure.AbsolutelyContinuous
""".split()  # noqa: SIM905


class Terms:
    """Random terms, built by the typing rules with no thought of how they print."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def statement(self):
        premises = [Hypothesis(name, self.of(PROP, 2, VARIABLES)) for name in ("h", "")]
        binders = [Variable(α, explicit=False), *map(Variable, VARIABLES)]
        return Statement.of(
            binders + premises[: self.random.randint(0, 2)], self.of(PROP, 5, VARIABLES)
        )

    def of(self, type_, depth, scope):
        makers = [self.call, self.call, self.operation, self.operation, self.other]
        for _ in range(20 if depth > 0 else 0):
            try:
                term = self.random.choice(makers)(
                    type_, depth - self.random.choice([1, 1, 2]), scope
                )
            except IllTyped:
                continue
            if term.type == type_:
                return term
        if isinstance(type_, Number | Fin) and self.random.random() < 0.5:
            whole = not build.supports(type_, Op.INV)
            return Lit(self.random.choice([0, 1, 2, 7 if whole else Fraction(5, 4)]), type_)
        if variables := [var for var in scope if var.type == type_]:
            return self.random.choice(variables)
        if isinstance(type_, Fun):
            return self.binder(Binding.LAMBDA, type_.domain, type_.codomain, 0, scope)
        raise IllTyped("nothing has this type")

    def binder(self, kind, domain, type_, depth, scope):
        var = fresh(self.random.choice(["x", "x", "y", "v0", "max"]), domain)
        return bind(kind, var, self.of(type_, depth, [*scope, var, var]))

    def operation(self, type_, depth, scope):
        if type_ == PROP:
            op = self.random.choice(
                [Op.AND, Op.OR, Op.IMPLIES, Op.IFF, Op.NOT, *[Op.EQ, Op.LT] * 3]
            )
            kind = {Op.EQ: self.random.choice(KINDS), Op.LT: self.random.choice(NUMBERS)}
            operands = [kind.get(op, PROP)] * (1 if op is Op.NOT else 2)
        elif isinstance(type_, Number | Fin):
            op = self.random.choice(
                [Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEG, Op.INV, Op.POW, Op.SMUL]
            )
            operands = {
                Op.NEG: [type_],
                Op.INV: [type_],
                Op.POW: [type_, self.random.choice([NAT, NAT, INT, REAL])],
                Op.SMUL: [NAT, type_],
            }.get(op, [type_, type_])
        else:
            raise IllTyped("it has no arithmetic")
        return build.prim(op, *(self.of(each, depth, scope) for each in operands))

    def other(self, type_, depth, scope):
        point, narrow = self.random.choice(POINTS), self.random.choice(NUMBERS)
        match type_, self.random.randrange(3):
            case Fun(domain, codomain), _:
                return self.binder(Binding.LAMBDA, domain, codomain, depth, scope)
            case Prod(left, right), _:
                return build.prim(Op.PAIR, *(self.of(each, depth, scope) for each in (left, right)))
            case _, 0:
                branches = (self.of(each, depth, scope) for each in (PROP, type_, type_))
                return build.prim(Op.ITE, *branches)
            case _ if type_ == PROP:
                kind = self.random.choice([Binding.FORALL, Binding.EXISTS])
                return self.binder(kind, point, PROP, depth, scope)
            case _, 1 if embeds(narrow, type_):
                return build.cast(self.of(narrow, depth, scope), type_)
        if functions := [var for var in scope if var.type == Fun(point, type_)]:
            return build.apply(functions[0], self.of(point, depth, scope))
        raise IllTyped("no function gives this type")

    def call(self, type_, depth, scope):
        definitions = (CONSTANTS[name].definition for name in self.random.sample(NAMES, len(NAMES)))
        definition = next(each for each in definitions if fits(each.type, type_, {}))
        values = {}
        fits(definition.type, type_, values)
        for var in definition.variables:
            if isinstance(var, TypeVar):
                is_measured = "Measure" in definition.name or "Probability" in definition.name
                choices = NUMBERS if var.name == "R" else [α] if is_measured else POINTS
                choices = [α, NAT] if definition.name == "Disjoint" else choices  # `Fin n` has no ⊥
                if values.setdefault(var, self.random.choice(choices)) not in choices:
                    raise IllTyped("the constant is not for this type")
            elif var not in values:
                values[var] = self.of(substitute(var.type, values), depth, scope)
        return build.call(definition, *(values[var] for var in definition.variables))


DATA = """inductive Color where | red | green deriving DecidableEq
inductive Tree (β : Type) where | leaf | node (left : Tree β) (key : β)
structure Entry where
  word : String
  color : Color
"""
DATA_KINDS = """ℕ, ℤ, Prop, Bool, String, Char, Color, Entry, Tree ℤ, List ℕ, List ℤ, List Color,
    Option ℤ, List (Option ℤ), Array ℤ, ℕ ⊕ Color, ℕ × Color"""
DATA_NAMES = """
    List.length List.append List.Mem List.map List.reverse List.head? List.Sublist List.Perm
    List.IsPrefix List.Subset List.take Option.getD Option.isSome String.length String.append
    Bool.and Bool.or Bool.not Bool.true Decidable.decide Nat.choose
""".split()  # noqa: SIM905


def defined(name):
    constant = library.find(name)
    return constant.make([each.var for each in constant.parameters if each.var]).definition


class DataTerms(Terms):
    """Literals, constructors, fields and matches, among the prelude's constants."""

    def __init__(self, seed):
        super().__init__(seed)
        kinds = DATA_KINDS.split(",")
        binders = " ".join(f"(v{index} : {kind})" for index, kind in enumerate(kinds))
        self.variables = read_text(f"{DATA}example {binders} : True := sorry")[
            0
        ].statement.variables
        self.kinds = [var.type for var in self.variables]
        self.definitions = [defined(name) for name in DATA_NAMES]

    def statement(self):
        return Statement.of(map(Variable, self.variables), self.of(PROP, 4, self.variables))

    def operation(self, type_, depth, scope):
        if type_ != PROP:
            return self.data(type_, lambda each: self.of(each, depth, scope))
        kind = self.random.choice(self.kinds)
        return build.prim(Op.EQ, self.of(kind, depth, scope), self.of(kind, depth, scope))

    def data(self, type_, part):
        if type_ in (STRING, CHAR):
            return Str(self.random.choice("a\"'\\\n\x01(é"), type_)
        if isinstance(type_, Prod):
            return build.prim(Op.PAIR, part(type_.left), part(type_.right))
        if type_name(type_) == "Array":
            return build.call(defined("List.toArray"), *type_.args, part(List(*type_.args)))
        definition, values = inductive(type_)
        constructor = self.random.choice(definition.constructors)
        args = (part(substitute(field.type, values)) for field in constructor.fields)
        return construct(type_, constructor.name, *args)

    def other(self, type_, depth, scope):
        subject = self.of(self.random.choice(self.kinds), depth, scope)
        if type_name(subject.type) == "Entry":
            return project(subject, self.random.choice(["word", "color"]))
        bound = []

        def variable(of):
            bound.append(fresh(self.random.choice(["x", "v0", "none"]), of))
            return bound[-1]

        pattern, rest = self.data(subject.type, variable), fresh("_", subject.type)
        if isinstance(subject.type, Prod) or type_name(subject.type) == "Array":
            raise IllTyped("the second alternative would be redundant")
        rows = [
            Alternative(tuple(bound), pattern, self.of(type_, depth, [*scope, *bound * 3])),
            Alternative((rest,), rest, self.of(type_, depth, scope)),
        ]
        return match(subject, rows, type_)

    def call(self, type_, depth, scope):
        definition = self.random.choice(self.definitions)
        values = {}
        if not fits(definition.type, type_, values):
            raise IllTyped("the constant is not for this type")
        for var in definition.variables:
            if isinstance(var, TypeVar):
                values.setdefault(var, self.random.choice([NAT, INT]))
            else:
                values[var] = self.of(substitute(var.type, values), depth, scope)
        return build.call(definition, *(values[var] for var in definition.variables))


def fits(pattern, actual, values):
    if isinstance(pattern, TypeVar | Var):
        return values.setdefault(pattern, actual) == actual
    if not pattern.free or getattr(pattern, "definition", 0) != getattr(actual, "definition", 0):
        return pattern == actual
    pairs = zip(parts(pattern), parts(actual), strict=False)
    return type(pattern) is type(actual) and all(fits(*pair, values) for pair in pairs)


def failures(originals, source=""):
    """Each statement that reads back as another, or not at all."""
    found = []
    for original in originals:
        text = show_statement(original)
        known = {each.name: each for each in project_definitions(*original.roots)}
        (read,) = read_text(
            f"{OPEN}{source}example {text} := sorry", assumed={} if source else known
        )
        if not read.statement or read.statement.roots != original.roots:
            found.append(f"{text}\n  {read.reason or show_statement(read.statement)}")
    return found


def readable(declarations):
    found = [each.statement for each in declarations if each.statement]
    assert len(found) > len(declarations) * 0.8
    return found


def test_generated_terms():
    terms = Terms(seed=1)
    assert not failures(terms.statement() for _ in range(150))


def test_generated_data():
    terms = DataTerms(seed=1)
    assert not failures((terms.statement() for _ in range(100)), DATA)


@pytest.mark.parametrize("name", ["data", "patterns"])
def test_the_cases_with_data(name):
    source = (ROOT / "tests" / "cases" / f"{name}.lean").read_text(encoding="utf-8")
    originals = readable(read_text(source))
    again = "".join(f"example {show_statement(each)} := sorry\n" for each in originals)
    copies = read_text(f"{source}\n{OPEN}{again}")[-len(originals) :]
    assert [each.statement and each.statement.roots for each in copies] == [
        each.roots for each in originals
    ]


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in symbols.INFIXES | symbols.OVERLOADED | symbols.OPERATORS
        if name not in (*symbols.MAPS, "HasQuotient.Quotient")  # which are types
    ],
)
def test_a_symbol_stands_between_two_arguments(name):
    assert sum(binder.explicit and not binder.instance for binder in defined(name).binders) == 2


def test_generated_arithmetic():
    source = DEFINITIONS + "".join(f"example : {text} := sorry\n" for text in statements(7, 300))
    assert not failures(readable(read_text(source)))


def test_the_catalogue():
    with collecting() as specs:
        for path in sorted((ROOT / "theorems").glob("[a-z]*.py")):
            run_path(str(path))
    assert len(specs) == 40
    assert not failures(readable(specs))


@needs_shared
@pytest.mark.parametrize("name", ["needles", "probability", "reading", "slips"])
def test_the_cases(name):
    source = (SHARED / "cases" / f"{name}.lean").read_text(encoding="utf-8")
    assert not failures(readable(read_text(source)))


@needs_shared
@pytest.mark.slow
def test_the_mathlib_pages():
    for path in sorted((SHARED / "pages" / "mathlib").iterdir()):
        read = read_page(path.name, path.read_bytes())
        assert not failures(each.statement for each in read if each.statement)


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("∑ j ∈ Finset.range n, 4 * j + 3 = n", "(∑ j ∈ Finset.range n, 4 * j) + 3 = n"),
        ("(n : ℝ) = (∑ i : Fin 2, (x * x))", "(↑n : ℝ) = ∑ i : Fin 2, x * x"),
        ("n - 1 = x", "(↑n : ℝ) - 1 = x"),
        ("1 / 2 = 0", "(1 : ℕ) / 2 = 0"),
        ("x ^ (1 / 2) = 1", "x ^ ((1 : ℕ) / 2) = 1"),
        ("n = 1 → n = 2 ↔ n = 3", "(n = 1 → n = 2) ↔ n = 3"),
        ("Nat.choose n 2 = Nat.choose 4 n", "n.choose 2 = Nat.choose 4 n"),
        ("Monotone fun y => Real.exp y", "Monotone Real.exp"),
        ("∃ k, k ∈ Finset.range n ∧ ¬ k = 0", "∃ k ∈ Finset.range n, k ≠ 0"),
        ("MeasureTheory.Measure.dirac n {0} = 1", "(Measure.dirac n) {0} = 1"),
        ("abs (abs x - 1) = 0", "|(|x| - 1)| = 0"),
    ],
)
def test_printing_is_plain(written, printed):
    (read,) = read_text(f"example (n : ℕ) (x : ℝ) : {written} := sorry")
    assert show(read.statement.conclusion) == printed


def test_a_term_with_exponentially_many_parts_is_cut_short():
    term = Var("n", NAT)
    for _ in range(60):
        term = build.prim(Op.ADD, term, term)
    assert "⋯" in show(term)
