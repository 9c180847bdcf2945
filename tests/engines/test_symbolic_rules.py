"""Each rule of the prover against the evaluator, at seeded random and boundary values."""

import math
import random
from itertools import islice, product

import pytest

from benchmarks.soundness import false_mutants, is_fooled
from checker.engines.evaluate import Assignment, Function, evaluate
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evidence import Outcome
from checker.engines.symbolic import prove, tableau
from checker.engines.symbolic.crosscheck.comparison import agree
from checker.engines.symbolic.crosscheck.values import FormEvaluator
from checker.engines.symbolic.induction import refutation
from checker.engines.symbolic.normal.forms import FormOp, Grade, Relation, Role
from checker.engines.symbolic.proofs import rules_of
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.instantiate import GroundFacts
from checker.engines.symbolic.solver.session import SolverSession
from checker.engines.symbolic.translate.problems import cases
from checker.engines.symbolic.translate.terms import KnownRanges, Translator
from checker.engines.symbolic.work import OutOfReach, working
from checker.logic import build, terms
from checker.logic.terms import Op
from checker.logic.types import INT, NAT, Fin, TypeVar, signature
from tests import random_terms
from tests.lean_problems import BAYES, FAMILY, budget, lowered
from tests.support import ROOT

SAMPLES = 40
WINDOW = (-9, 13)
VARIABLES = """{α : Type*} [Fintype α] [DecidableEq α] (a b : α) (f g : α → ℝ) (c : α → ℕ)
    (K : α → α → ℝ) (P Q : α → Prop) (σ : α → α) (u : ℕ → ℝ) (t : ℤ → ℝ) (x y : ℝ) (n m k : ℕ)
    (z d : ℤ) (r : NNReal) (v w : ENNReal) (μ : α → ENNReal)"""

# Terms whose normal form takes the rule.
NORMAL_FORMS = {
    ProofRule.EXTENDED: [
        "(v - w) / w + v⁻¹ * w",
        "v ^ z * w ^ n",
        "v ^ x",
        "(∑ i, μ i) * v / ∏ i, μ i",
        "⨅ i, μ i * v",
        "⨆ i, μ i - v",
    ],
    ProofRule.EXPAND: ["(x - y) ^ 3 * (|x| + min x y)"],
    ProofRule.INVERSE: ["(x ^ 2 - y ^ 2)⁻¹", "x / (2 * y * (x + 1) / x)"],
    ProofRule.CANCEL: ["x / x", "x ^ 2 / x ^ 3 * y", "∑ i, (∑ j, K i j) * f i / ∑ j, K i j"],
    ProofRule.LINEAR: ["∑ i, (x * f i + y - g i * f a)"],
    ProofRule.COLLAPSE: [
        "∑ i, Function.update f a x i",
        "∑ i ∈ Finset.range n, if i + 1 = m then x else u i",
    ],
    ProofRule.SWAP: [
        "∑ i, f i * (∑ j, K j i * g j) ^ 2",
        "∑ i, ∑ j ∈ Finset.range n, K i i * u j * (if j = c i then x else y) * u (j * c i)",
    ],
    ProofRule.ENDS: [
        "∑ i ∈ Finset.range (n + 2), u i",
        "∑ i ∈ Finset.range (n - 1), if m ≤ i then u i else x",
        "∑ i ∈ Finset.Icc m n, ∑ j ∈ Finset.Ioc i k, u i * u j",
        "∑ i ∈ Finset.Icc z d, t i",
        "∏ i ∈ Finset.range (n + 1), if i = 0 then x else u (i - 1)",
    ],
    ProofRule.SHIFT: [
        "∑ i ∈ Finset.range n, u (i + m) * x ^ i",
        "∑ i ∈ Finset.range n, u (m - i) * u (i + 1)",
        "∑ i ∈ Finset.Ico z d, t (2 - i) * i",
        "∑ i ∈ Finset.range n, (m.choose (i + 1) : ℝ) * x ^ (n - i)",
    ],
    ProofRule.POWER_SUM: ["∑ i ∈ Finset.Icc m n, i ^ 3", "∑ i ∈ Finset.Ioo z d, i ^ 2"],
    ProofRule.NO_TERMS: ["∑ i ∈ Finset.range 0, u i", "(ascPochhammer ℝ (0 * n)).eval x"],
    ProofRule.PRODUCT: ["∏ i, -2 * f i / g i", "∏ i ∈ Finset.Icc m n, x * u i"],
    ProofRule.FACTOR: [
        "∏ i, Function.update f a x i",
        "∏ i ∈ Finset.univ.filter (fun i => i = a ∨ P i), (f i + 1) * x",
        "∏ i, (ascPochhammer ℝ (Function.update c a (c a + 1) i)).eval (f i)",
    ],
    ProofRule.POWER: [
        "(-6 * x / y) ^ (n + 2 * m + 1)",
        "(x * y ^ n) ^ (z - 1)",
        "(4 * r : ℝ) ^ (x + y)",
        "(2 : ℝ) ^ (x - y / 2)",
    ],
    ProofRule.EXP_LOG: [
        "Real.exp (2 * x - y * Real.log (f a))",
        "Real.log (-12 * x ^ 2 / y * Real.exp y)",
    ],
    ProofRule.RISING: [
        "(ascPochhammer ℝ (n + 2)).eval x",
        "(n + 2 - m).factorial * (k + 1).factorial",
    ],
    ProofRule.PASCAL: [
        "(n + 2).choose k",
        "(n + 1).choose (k - m) + n.choose 2 + (n + 2).choose n",
    ],
    ProofRule.QUOTIENT: ["(n ^ 3 + 5 * n + 1) / 6", "(2 * z + 1) / (-2) + z % d"],
}

# Hypotheses that can be met, from which the rule derives something.
DEDUCTIONS = {
    ProofRule.REWRITE: [
        "(h : x = y) (h' : x * y ≤ ∑ i, f i * x)",
        "(h : ∀ i, P i → f i = 0) (p : P a) (h' : f a ≤ x)",
    ],
    ProofRule.DECIDE: [
        "(h : x < y) (h' : |x - y| ≤ f a)",
        "(h : ∀ i, f i ≤ g i) (p : x ≤ ∑ i, |f i - g i|)",
    ],
    ProofRule.CLEAR: ["(h : y < 0) (h' : x / y ≤ f a)", "(h : y ≠ 0) (h' : x / y < f a)"],
    ProofRule.TOGETHER: ["(h : y ≠ 0) (h' : f a ≤ (1 + x / y)⁻¹)"],
    ProofRule.DIFFERENCE: ["(h : m < n) (h' : x ^ (n - m) ≤ y)"],
    ProofRule.INSTANCE: ["(h : x < 0 ∨ ∀ i, f i ≤ g i) (h' : f a ≤ 2)"],
    ProofRule.WITNESS: ["(h : x < 0 ∨ ∃ i, f i < g i)", "(h : ∑ i, f i ≠ 0)"],
    ProofRule.CONGRUENCE: ["(h : f a ≤ f b) (h' : P a ∨ P (σ b))"],
    ProofRule.FUNCTION: [
        "(h : x ^ y + x ^ f a + y ^ f a ≠ x ^ (1 / 2 : ℝ) + x ^ z + x ^ (z + 1))",
        "(h : Real.exp x + Real.exp y ≠ Real.log x + Real.log y + x⁻¹ + y⁻¹)",
        "(h : (ascPochhammer ℝ n).eval x ≠ (ascPochhammer ℝ (n - 1)).eval x)",
        "(h : (ascPochhammer ℝ n).eval x ≠ (ascPochhammer ℝ n).eval (x + 1))",
        "(h : n.choose k + n.choose (k + 1) + m.choose k ≠ n / m + Nat.gcd n k)",
        "(h : z / d ≠ ⌊x⌋) (h' : ∏ i, f i ≠ 0 ∨ (⨆ i, μ i) < v)",
    ],
    ProofRule.SIGNS: ["(h : x * y < x ^ 2 ∨ (x - y) ^ 2 * (1 - x) ≤ 0 ∨ x ^ 2 = y ^ 2)"],
    ProofRule.TERM: ["(h : c a + 1 ≤ ∑ i, c i)", "(h : ∑ i, (f i - x) ^ 2 ≤ 9)"],
    ProofRule.SOME_TERM: ["(h : ∑ i, f i ≠ 0)"],
    ProofRule.TERMWISE: [
        "(h : ∀ i, f i ≤ g i) (h' : ∑ i, c i * f i ≤ x)",
        "(h : ∀ i < n, u i ≤ x) (h' : ∑ i ∈ Finset.range n, u i ≤ y)",
    ],
    ProofRule.FACTORWISE: [
        "(h : ∀ i, 0 ≤ f i + 1 ∧ f i ≤ g i) (h' : ∏ i, (f i + 1) ≤ x + ∏ i, (g i + 1))"
    ],
    ProofRule.POINTS: ["(h : ∀ i, i ≠ a → i ≠ b → 0 ≤ f i) (h' : ∑ i, f i ≤ x)"],
    ProofRule.REGIONS: [
        "(h : (∑ i, if P i then c i else 0) ≤ n + ∑ i, if Q i then c i else 0)",
        "(h : (∑ i, if x ≤ f i then f i else 1) ≤ y)",
    ],
    ProofRule.MIRROR: ["(h : Monovary f g) (h' : (∑ i, f i) * (∑ i, g i) ≤ x + ∑ i, f i * g i)"],
    ProofRule.SQUARES: [
        "(h : ∑ i, (f i + g i + K a i) ^ 2 ≠ x)",
        "(h : ∑ i ∈ Finset.range n, u i ^ 2 ≠ ∑ i ∈ Finset.range n, u i)",
    ],
    ProofRule.REINDEX: ["(h : ∀ i, σ (σ i) = i) (h' : ∑ i, f (σ i) * g i ≤ x)"],
    ProofRule.JOIN: [
        "(h : (ascPochhammer ℝ n).eval x ≠ (ascPochhammer ℝ m).eval (x + n))",
        "(h : ∏ i, f i ≤ ∏ i ∈ Finset.univ.erase a, f i)",
    ],
}

# True statements whose proofs take the rule. No mutant that the evaluator refutes may be proved.
PROOFS = {
    ProofRule.EMPTY: f"{FAMILY} (f : ι → ℝ) (h : ∀ i, 0 < f i) : 0 < ∑ i, f i ∨ IsEmpty ι",
    ProofRule.RANGE: "(x y : ℝ) (hx : 0 < x) (hy : 0 ≤ y) : 0 < x + y",
    ProofRule.POSTERIOR: f"{BAYES} (h : (κ ∘ₘ μ) {{x}} ≠ 0) (p : μ {{ω}} = 0) : (κ†μ) x {{ω}} = 0",
    ProofRule.FACTORIALS: "(n k : ℕ) : (n + k).choose k * k.factorial = (n + 1).ascFactorial k",
    ProofRule.UNFOLD: "(a b : ℝ) (h : a ≤ b) : max a b = if a ≤ b then b else a",
    ProofRule.NORMALISE: "(a b : ℝ) : (a + b) * (a - b) = a ^ 2 - b ^ 2",
    ProofRule.CASES: f"{FAMILY} (f : ι → ℝ) : |∑ i, f i| ≤ ∑ i, |f i|",
    ProofRule.INDUCTION: "(n : ℕ) (x : ℝ) (h : 0 ≤ x) : 1 + n * x ≤ (1 + x) ^ n",
    ProofRule.SOLVER: "(a b : ENNReal) (h : a ≤ b) : b⁻¹ ≤ a⁻¹",
}


def each(table):
    return [
        pytest.param(rule, text, id=rule.name) for rule, texts in table.items() for text in texts
    ]


def assignments(problem, seed):
    chance = random.Random(seed)
    while True:
        size = chance.randint(1, 3)

        def drawn(type_, size=size):
            is_point = isinstance(type_, TypeVar | Fin)
            return chance.choice(range(size) if is_point else random_terms.BOUNDARY_VALUES[type_])

        values = {}
        for var in problem.variables:
            domains, result = signature(var.type)
            keys = [range(size) if domain not in (NAT, INT) else range(-8, 9) for domain in domains]
            table = {key: drawn(result) for key in product(*keys)}
            values[var] = Function(table, drawn(result)) if domains else table[()]
        yield Assignment(dict.fromkeys(problem.types, size), values)


class WindowedModel(FormEvaluator):
    """Takes a ∀ over the integers to be true if it holds well past every bound in these tests."""

    def __init__(self, reader, assignment):
        super().__init__(Machine(), reader.meanings)
        self.machine.load(assignment)

    def points(self, var, interval):
        points, is_all = super().points(var, interval)
        if not is_all and var.sort.grade is Grade.WHOLE:
            return super().points(var, WINDOW)
        return points, is_all

    def can_hold(self, formula):
        """Whether it holds for some values of the witnesses in it."""
        unknown = sorted(symbol for symbol in formula.free if symbol.role is Role.WITNESS)
        choices = product(*(self.points(symbol, WINDOW)[0] for symbol in unknown))
        return any(self.value(formula, dict(zip(unknown, at, strict=True))) for at in choices)

    def _computed(self, form, scope):
        match form:
            case Relation(FormOp.ZERO | FormOp.NEGATIVE as op, poly) if agree(
                self.value(poly, scope), 0
            ):
                return op is FormOp.ZERO  # although it may be written with logarithms
        return super()._computed(form, scope)


def agrees(term, reader, form, assignment):
    """None where either has no known value."""
    machine = Machine()
    machine.load(assignment)
    try:
        return agree(machine.value(term), FormEvaluator(machine, reader.meanings).value(form))
    except Undecided:
        return None


def test_the_manual_lists_every_rule_with_its_guard():
    rows = (ROOT / "docs" / "proving.md").read_text(encoding="utf-8").lower().splitlines()
    cells = [row.split("|") for row in rows if row.count("|") == 4]
    listed = {(title.strip(), guard.strip()) for _, title, _, guard, _ in cells}
    assert {(rule.title.lower(), rule.guard.lower()) for rule in ProofRule} <= listed


def test_every_rule_is_tested():
    assert [*sorted(r.name for r in (*NORMAL_FORMS, *DEDUCTIONS, *PROOFS))] == sorted(
        r.name for r in ProofRule
    )


@pytest.mark.parametrize(("rule", "text"), each(NORMAL_FORMS))
def test_a_normal_form_has_the_value_of_its_term(rule, text):
    problem = lowered(f"{VARIABLES} : ({text}) < 1")
    term = problem.goal.args[0]
    with working(budget(), math.inf) as work:
        reader = Translator(problem, (), KnownRanges())
        form = reader.read(term)
    assert rule in work.applied
    results = [agrees(term, reader, form, at) for at in islice(assignments(problem, text), SAMPLES)]
    assert False not in results
    assert results.count(True) > SAMPLES / 2


@pytest.mark.parametrize("seed", range(6))
def test_random_terms_keep_their_values(seed):
    terms, decided = random_terms.RandomTerms(seed), 0
    for n in range(50):
        term = terms.proposition() if n % 2 else terms.number()
        size = terms.random.randint(0, 3)
        if size == 0 and any(getattr(var, "type", None) == random_terms.α for var in term.free):
            continue
        problem = random_terms.problem(build.prim(Op.EQ, term, term))
        try:
            with working(budget(), math.inf):
                reader = Translator(problem, () if size else problem.types, KnownRanges())
                form = reader.read(term)
        except OutOfReach:
            continue
        for _ in range(4):
            result = agrees(term, reader, form, terms.assignment(size))
            assert result is not False, term
            decided += bool(result)
    assert decided > 100


@pytest.mark.parametrize(("rule", "hypotheses"), each(DEDUCTIONS))
def test_what_is_derived_holds_wherever_the_hypotheses_do(rule, hypotheses, monkeypatch):
    problem = lowered(f"{VARIABLES} {hypotheses} : False")

    monkeypatch.setattr(tableau.TableauNode, "_split", lambda *_: None)
    monkeypatch.setattr(tableau.TableauNode, "_undecided", lambda _: [])
    with working(budget(), 30_000) as work:
        case = next(cases(problem, problem.premises, problem.goal))
        facts = case.facts
        node = tableau.TableauNode(
            tableau.Tableau(SolverSession()), tableau.Depth(has_factorials=True)
        )
        assert node.develop(facts) is None
        ground = GroundFacts()
        ground.assume(*facts)
    derived = {**node.probe.facts, **ground.facts}
    used = {*work.applied, *rules_of(node.proof), *(origin.rule for origin in derived.values())}
    assert rule in used

    def is_met(at):
        return all(evaluate(premise.formula, at) for premise in problem.premises)

    met = list(islice(filter(is_met, islice(assignments(problem, hypotheses), 600)), 12))
    assert len(met) > 5
    for model in (WindowedModel(case.reader, at) for at in met):
        assert [formula for formula in derived if not model.can_hold(formula)] == []


def rules_applied(problem):
    if problem.goal == terms.TRUE:
        return {ProofRule.UNFOLD}
    with working(budget(), math.inf) as work:
        found = list(cases(problem, problem.premises, problem.goal))
        proofs = [refutation(case.facts, SolverSession()) for case in found]
    return {*work.applied, *(rule for proof in proofs for rule in rules_of(proof))}


@pytest.mark.parametrize(("rule", "text"), PROOFS.items(), ids=[rule.name for rule in PROOFS])
def test_a_way_of_proving_proves_no_refuted_mutant(rule, text):
    problem = lowered(text)
    assert prove(problem, budget()).outcome is Outcome.PROVED
    assert rule in rules_applied(problem)
    mutants = list(islice(false_mutants([problem.statement], seed=0), 3))
    assert mutants
    assert not any(map(is_fooled, mutants))
