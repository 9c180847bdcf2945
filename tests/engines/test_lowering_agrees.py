"""Lowering keeps the truth of random claims about data, as found on real values."""

import random
from itertools import product

import pytest

from checker.engines.evaluate.machine import Machine
from checker.engines.lowering import lower
from checker.logic.binding import bind
from checker.logic.errors import Unsupported
from checker.logic.terms import Binding
from tests.lean.reading import statement

PREAMBLE = """
inductive Hue | red | green | blue
  deriving DecidableEq, Fintype
inductive Mark | blank | one (h : Hue) (p : h ≠ .red) | two (a b : Bool)
  deriving DecidableEq, Fintype
structure Card where
  hue : Option Hue
  up : Bool
  deriving DecidableEq, Fintype
def total : List Hue → ℕ
  | [] => 0
  | [.red] => 5
  | .green :: rest => total rest + 1
  | _ :: rest => 2 * total rest
"""
BOUND = ["Hue", "Bool", "Option Hue", "Mark", "Card", "Bool × Option Hue", "Option Bool → Bool"]
FREE = [*BOUND, "Bool → Option Bool", "Option Hue → Option Hue", "(Bool → Bool) → Bool"]
# In a form, `{T}` is a term of type T, and `{x:T|U}` one of type U in which x is a new variable.
FORMS = {
    "Hue": [
        "Hue.red",
        "Hue.green",
        "Hue.blue",
        "{Option Hue}.getD {Hue}",
        "{List Hue}.headD {Hue}",
    ],
    "Bool": ["true", "false", "{Card}.up", "{Option Hue}.isSome", "{Bool × Option Hue}.1"],
    "Option Bool": ["none", "some {Bool}", "{Bool → Option Bool} {Bool}"],
    "Option Hue": [
        "none",
        "some {Hue}",
        "{Card}.hue",
        "{List Hue}.getLast?",
        "{Option Hue → Option Hue} {Option Hue}",
    ],
    "Mark": ["Mark.blank", "Mark.one .blue (by decide)", "Mark.two {Bool} {Bool}"],
    "Card": ["⟨none, true⟩", "⟨{Option Hue}, {Bool}⟩"],
    "Bool × Option Hue": ["(false, none)", "({Bool}, {Option Hue})"],
    "Bool → Bool": ["fun b => b", "fun x => {x:Bool|Bool}"],
    "(Bool → Bool) → Bool": ["fun g => g true"],
    "Option Bool → Bool": ["Option.isSome", "fun x => {x:Option Bool|Bool}"],
    "Bool → Option Bool": ["some", "fun x => {x:Bool|Option Bool}"],
    "Option Hue → Option Hue": ["id", "fun x => {x:Option Hue|Option Hue}"],
    "String": ['"a"', '"ab"', '""', "{String} ++ {String}"],
    "List Hue": [
        "[]",
        "[{Hue}, {Hue}]",
        "{Hue} :: {List Hue}",
        "{List Hue} ++ {Option Hue}.toList",
        "{List Hue}.filter fun x => {x:Hue|Bool}",
        "{List Hue}.map fun x => {x:Hue|Hue}",
    ],
    "ℕ": ["1", "2", "total {List Hue}", "{List Hue}.length", "{ℕ} + {ℕ}", "{String}.length"]
    + [f"∑ x : {type_}, {{x:{type_}|ℕ}}" for type_ in BOUND],
    "Prop": [
        "True",
        "{ℕ} ≤ {ℕ}",
        "{Prop} ∧ {Prop}",
        "{Hue} ∈ {List Hue}",
        "∀ x ∈ {List Hue}, {x:Hue|Prop}",
        "∃ x ∈ {List Hue}, {x:Hue|Prop}",
        "{Option Bool → Bool} {Option Bool} = {(Bool → Bool) → Bool} {Bool → Bool}",
        *(f"{{{type_}}} = {{{type_}}}" for type_ in (*FREE[:-1], "List Hue", "String")),
        *(f"{kind} x : {type_}, {{x:{type_}|Prop}}" for kind in "∀∃" for type_ in BOUND),
    ],
}
ON_ANY_TYPE = [
    "if {Bool} then {T} else {T}",
    "match {Hue} with | .red => {T} | .green => {T} | .blue => {T}",
    "match {Option Hue}, {Bool} with | some .red, _ => {T} | some x, true => {x:Hue|T}"
    " | _, _ => {T}",
    "match {Mark} with | .one x _ => {x:Hue|T} | .two true x => {x:Bool|T} | _ => {T}",
    "match {ℕ} with | 0 => {T} | x + 2 => {x:ℕ|T} | _ => {T}",
    "match {List Hue} with | [] => {T} | [_] => {T} | _ :: x => {x:List Hue|T}",
]


def term(rng, type_, scope, depth):
    forms = [name for name, own in scope.items() if own == type_] * 6 + FORMS[type_]
    forms += rng.sample(ON_ANY_TYPE, 1 + len(forms) // 8 % 4)
    text, *holes = rng.choice([f for f in forms if depth > 0 or "{" not in f]).split("{")
    outside = {name: own for name, own in scope.items() if name != "x"}
    is_binding = any("x:" in hole for hole in holes)
    for hole in holes:
        wanted, after = hole.split("}")
        bound, _, wanted = wanted.rpartition("|")
        inner = {**scope, "x": bound[2:]} if bound else outside if is_binding else scope
        text += term(rng, type_ if wanted == "T" else wanted, inner, depth - 1) + after
    return f"({text} : {type_})"


def agrees(seed):
    """False if lowering declines."""
    rng = random.Random(seed)
    type_ = rng.choice(FREE)
    source = f"theorem t (v : {type_}) : True ∧ {term(rng, 'Prop', {'v': type_}, 4)} := sorry"
    claim = statement(PREAMBLE + source)
    try:
        problem = lower(claim)
    except Unsupported:
        return False
    [(var, reading)] = problem.readings.items()
    leaves, real = Machine(problem), Machine()
    with leaves.meter.running():
        choices = list(product(*(leaves.domain(each.type).values() for each in problem.variables)))
    truths = []
    for choice in choices if len(choices) <= 64 else rng.sample(choices, 16):
        for leaf, value in zip(problem.variables, choice, strict=True):
            leaves.set(leaf, value)
        if all(leaves.value(premise.formula) for premise in problem.premises):
            truths.append(leaves.value(problem.goal))
            real.set(var, leaves.value(reading))
            assert real.value(claim.conclusion) == truths[-1], source
    if len(choices) <= 64:
        assert real.value(bind(Binding.FORALL, var, claim.conclusion)) == all(truths), source
    return True


@pytest.mark.parametrize("start", range(0, 60, 20))
def test_a_claim_has_one_truth_value_at_the_leaves_and_at_their_reading(start):
    assert sum(map(agrees, range(start, start + 20))) >= 15
