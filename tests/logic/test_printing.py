"""How data and the values of counterexamples are printed."""

from fractions import Fraction

import pytest

from checker.lean import read_text
from checker.library import CONSTANTS, TYPES
from checker.library.mathlib.basics import BOOL
from checker.library.mathlib.data import CHAR, STRING, List, Option
from checker.library.notation import Expr, fun, ite
from checker.logic import build
from checker.logic.binding import fin, fresh
from checker.logic.data import Alternative, construct, let, match, project
from checker.logic.definitions import Constructor, Hypothesis, Inductive, Variable
from checker.logic.terms import TRUE, Lit, Op, Str, Var
from checker.logic.types import ENNREAL, INT, NAT, REAL, Named
from checker.printing.dialects import Dialect
from checker.printing.lean import show, show_statement, show_value
from tests.lean.reading import shown

n, xs = Var("n", NAT), Var("xs", List(NAT))
ONE, TWO, FIN_2 = Lit(1, NAT), Lit(2, NAT), fin(Lit(2, NAT))
COLOR = Named(Inductive("Color", (), (Constructor("red"), Constructor("green"))))
_FIELDS = Variable(Var("a", NAT)), Variable(Var("c", COLOR)), Hypothesis("h", TRUE)
POINT = Named(Inductive("Point", (), (Constructor("mk", _FIELDS),), is_structure=True))
RED = construct(COLOR, "red")


def listing(*items, rest=None, of=NAT):
    rest = rest or construct(List(of), "nil")
    for item in reversed(items):
        rest = construct(rest.type, "cons", item, rest)
    return rest


def call(name, *args, **named):
    return CONSTANTS[name](*map(Expr, args), **named).term


def vector(*entries):
    result = call("Matrix.vecEmpty", α=entries[0].type)
    for entry in reversed(entries):
        result = call("Matrix.vecCons", entry, result)
    return result


def ratio(top, bottom, type_=REAL):
    return build.prim(Op.DIV, Lit(top, type_), Lit(bottom, type_))


def head_or_zero():
    head, tail, other = fresh("none", NAT), fresh("t", xs.type), fresh("_", xs.type)
    rows = [
        Alternative((other,), other, Lit(0, NAT)),
        Alternative((head, tail), listing(head, rest=tail), head),
    ]
    return match(xs, rows[::-1], NAT)


@pytest.mark.parametrize(
    ("term", "printed"),
    [
        (Str("a\"\\\n\x1b\u202e'é", STRING), r'''"a\"\\\n\x1b\u202e'é"'''),
        (Str("'", CHAR), r"'\''"),
        (listing(), "([] : List ℕ)"),
        (listing(ONE, TWO), "([1, 2] : List ℕ)"),
        (listing(ONE, n), "[1, n]"),
        (listing(build.prim(Op.ADD, n, ONE), TWO, rest=xs), "(n + 1) :: 2 :: xs"),
        (construct(Option(NAT), "none"), "(none : Option ℕ)"),
        (construct(Option(COLOR), "some", RED), "some Color.red"),
        (construct(POINT, "mk", ONE, RED), "({ a := 1, c := Color.red, h := sorry } : Point)"),
        (project(Var("p", POINT), "c"), "p.c"),
        (head_or_zero(), "(match xs with | none_1 :: _ => none_1 | _ => 0 : ℕ)"),
        (let(k := fresh("k", NAT), ONE, build.prim(Op.LT, k, n)), "let k := (1 : ℕ); k < n"),
    ],
    ids=str,
)
def test_terms(term, printed):
    assert show(term) == printed


@pytest.mark.parametrize(
    ("term", "printed"),
    [
        (ratio(3, 4), "3/4"),
        (Lit(Fraction(3, 4), REAL), "3/4"),
        (build.prim(Op.NEG, ratio(3, 4)), "-3/4"),
        (build.prim(Op.NEG, Lit(2, INT)), "-2"),
        (build.extreme(Op.TOP, ENNREAL), "∞"),
        (call("Real.sqrt", Lit(2, REAL)), "√2"),
        (build.prim(Op.POW, Lit(2, REAL), ratio(1, 3)), "2 ^ (1/3 : ℝ)"),
        (vector(ONE, TWO), "![1, 2]"),
        (vector(vector(Lit(1, FIN_2)), vector(Lit(0, FIN_2))), "![![1], ![0]]"),
        (call("Finset.insert", ONE, call("Finset.singleton", TWO)), "{1, 2}"),
        (call("Set.empty", α=NAT), "∅"),
        (call("Set.univ", α=NAT), "Set.univ"),
        (call("Set.compl", call("Set.singleton", ONE)), "{1}ᶜ"),
        (call("Multiset.ofList", listing(ONE, ONE)), "{1, 1}"),
        (construct(POINT, "mk", ONE, RED), "{ a := 1, c := .red, h := sorry }"),
        (listing(build.wrap(TRUE, BOOL), of=BOOL), "[true]"),
        (construct(Option(NAT), "none"), "none"),
        (fun(NAT, lambda x: ite(x == 0, Expr(ONE), 0)).term, "fun x => if x = 0 then 1 else 0"),
        (
            build.prim(Op.SMUL, ratio(1, 2, ENNREAL), call("MeasureTheory.Measure.dirac", ONE)),
            "(1/2 : ℝ≥0∞) • Measure.dirac 1",
        ),
        (call("PMF.ofFintype", vector(Lit(1, ENNREAL))), "PMF.ofFintype ![1] sorry"),
        (build.wrap(vector(Lit(1, ENNREAL)), TYPES["PMF"](fin(ONE))), "PMF.ofFintype ![1] sorry"),
        (Lit(10**5000, NAT), f"1{'0' * 19}…{'0' * 20} /- 5,001 digits -/"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_values(term, printed):
    assert show_value(term) == printed


def test_a_long_list_needs_no_deep_stack():
    assert show(listing(*[ONE] * 20_000)).count(",") == 19_999


def test_a_structure_with_a_type_field_is_printed_closed():
    model = "structure Model where\n  W : Type\n  [inst : Fintype W]\n  R : W → Prop\n"
    claim = "(M : Model) (w : M.W) : M.R w"
    assert shown(f"{model}example {claim} := sorry") == claim


def test_a_projects_operations_are_printed_by_their_symbols():
    source = """inductive C | r | g
instance : Add C := ⟨fun a _ => a⟩
instance : Zero C := ⟨.r⟩
instance : LE C := ⟨fun a b => a = b⟩
def double {α : Type} [Add α] (a : α) := a + a
"""
    claim = "(c : C) : double c + c ≤ 0"
    assert shown(f"{source}example {claim} := sorry") == claim


@pytest.mark.parametrize(
    "claim",
    [
        "(k : PNat) : k - 1 = 3",
        "(σ : Equiv.Perm ℕ) : σ⁻¹ = 1",
        "(s : SignType) : -s * s ≤ ⊤",
        "(p : Part ℕ) : 1 ∈ p",
        "(a : OrderDual ℕ) : a ≤ max a a",
    ],
)
def test_an_operation_of_the_library_is_printed_by_its_symbol(claim):
    assert shown(f"example {claim} := sorry") == claim


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        (
            "{α : Type} (z : ℤ) (l : List α) : l ~ l",
            "{α : Type _} (z : Int) (l : List α) : l.Perm l",
        ),
        ("(l : List ℕ) (h : 1 < l.length) : l[1] = 0", "(l[1]'(by omega)) = 0"),
        ("(t : T) : -t = t", "(t : T) : { v := t.v + 1 } = t"),
    ],
)
def test_text_for_a_core_file_needs_no_import_and_no_name_of_ours(written, printed):
    source = "open List\nstructure T where v : ℕ\ninstance : Neg T := ⟨fun t => ⟨t.v + 1⟩⟩\n"
    (read,) = read_text(f"{source}example {written} := sorry")
    dialect = Dialect(has_mathlib=False, proof="(by omega)")
    assert show_statement(read.statement, dialect).endswith(printed)


def test_values_for_a_file_are_whole_and_need_no_scope():
    assert (
        show_value(vector(ONE, TWO), Dialect(has_mathlib=False)) == "List.get ([1, 2] : List Nat)"
    )
    assert show_value(Lit(10**500, NAT), Dialect()) == f"1{'0' * 500}"
    top = build.extreme(Op.TOP, ENNREAL)
    measure = build.prim(Op.SMUL, top, call("MeasureTheory.Measure.dirac", ONE))
    assert show_value(measure, Dialect()) == "(⊤ : ENNReal) • MeasureTheory.Measure.dirac 1"
