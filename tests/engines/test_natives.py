"""Each native gives what the definition of its constant gives."""

import math
from dataclasses import replace
from random import Random

import pytest

from checker.engines.evaluate.compile.natives import NATIVES
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evidence import Budget
from checker.engines.search.trials import Trials
from checker.library import CONSTANTS
from checker.library.constants import Primitive
from checker.logic.binding import walk
from checker.logic.terms import Call
from tests.lean.reading import statement

SIGNATURES = {
    "List.length": "(a : List String) : List.length a = 0",
    "List.append": "(a b : List (Option ℕ)) : List.append a b = []",
    "String.append": '(a b : String) : String.append a b = ""',
    "Finset.product": "(a : Finset (Fin 4)) (b : Finset (Finset Bool)) : Finset.product a b = ∅",
    **{
        name: f"(a : ℕ) : {name} (a * a + a) = {name} 0"
        for name in ("Nat.divisors", "Nat.primeFactors", "Nat.primeFactorsList", "Nat.totient")
    },
    **{name: f"(a : ℕ) : {name} a = {name} a" for name in ("Nat.Prime", "Nat.sqrt", "Nat.fib")},
    **{
        name: f"(a b : ℕ) : {name} a (a ^ 3 * b) = 0"
        for name in ("padicValNat", "Nat.log", "Nat.land", "Nat.lor", "Nat.xor")
    },
    "Nat.digits": "(a b : ℕ) : Nat.digits (a + 2) (b ^ 3) = []",
    "Set.image": "(a : ℕ) : Set.image (fun x => x / 3 + a) (Set.Icc 1 9) = ∅",
    "Set.ncard": "(a : Finset ℕ) : {x | x ∈ a ∧ x ≠ 1}.ncard = 0",
    "Finset.card": "(a : Finset ℤ) : a.card = 0",
    "Fintype.card": "(a : Bool) : Fintype.card {f : Fin 17 → Bool // ∀ i, f i = a} = 0",
    "InfSet.sInf": "(a : ℕ) : sInf {x : ℕ | a < 2 * x} = 0",
    "Finset.powerset": "(a : Finset (Option (Fin 3))) : Finset.powerset a = ∅",
}


def is_primitive(name):
    return name in CONSTANTS and isinstance(CONSTANTS[name].definition, Primitive)


@pytest.mark.parametrize("name", [name for name in NATIVES if not is_primitive(name)])
def test_a_native_agrees_with_its_definition(name):
    found = statement(f"theorem t {SIGNATURES[name]} := sorry")
    call, *_ = (
        n for n in walk(found.conclusion) if isinstance(n, Call) and n.definition.name == name
    )
    trials, native = Trials(found, Budget(math.inf)), NATIVES[name]
    # Under another name the definition has no native, though what it calls may have.
    plain = Call(replace(call.definition, name="plain " + name), call.args, call.type)
    machine = trials.machine
    with trials.meter.running():
        for seed in range(60):
            source = RandomSource(Random(seed), palette=seed % 8)
            for var in found.variables:
                machine.set(var, source.draw(machine.domain(var.type), seed % 6))
            fast = native(*[machine.compile(arg)(machine.env) for arg in call.args])
            assert fast is not None
            assert machine.domain(call.type).equal(fast, machine.value(plain))
