"""Two classes that give one type the same operation."""

import pytest

from checker.judge.check import check
from checker.judge.compare import compare, pair_up
from checker.judge.results import Change
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import MemoryFiles, Project

SETTINGS = Settings(timeout=60)


def declared(text, top=""):
    source = f"variable {{α β : Type}}\n{top}\ntheorem t {text} := sorry"
    files = MemoryFiles({"T.lean": source.encode()})
    [declaration] = Project(files).read("T.lean", fingerprint=True)
    return declaration


@pytest.mark.parametrize(
    ("first", "second", "operation"),
    [
        ("Monoid", "Mul", "Mul"),
        ("LE", "Preorder", "LE"),
        ("Ring", "Field", "Add"),
        ("AddGroup", "Neg", "Neg"),
        ("Field", "Div", "Div"),
        ("AddMonoid", "MulZeroClass", "Zero"),
        ("SemilatticeSup", "SemilatticeInf", "LE"),
        ("LinearOrder", "OrderedSemiring", "LE"),
    ],
)
def test_an_operation_that_two_classes_give_is_unsupported(first, second, operation):
    judgement = check(declared(f"[{first} α] [{second} α] (a : α) : a = a"), SETTINGS)
    assert judgement.verdict is Verdict.UNSUPPORTED
    assert f"`{first} α` and `{second} α` each give their own `{operation}`" in judgement.reason


@pytest.mark.parametrize(
    ("text", "top"),
    [
        ("[LE α] (a : α) : a ≤ a", "variable [Preorder α]"),
        ("(a : ℕ) : same a", "def same [Preorder α] [LE α] (a : α) : Prop := a ≤ a"),
    ],
)
def test_a_rival_may_be_a_section_variable_or_in_a_definition(text, top):
    assert declared(text, top).blocker == "second instance"


@pytest.mark.parametrize(
    "classes",
    [
        "[Field α] [LinearOrder α] [IsStrictOrderedRing α] [FloorRing α] [Archimedean α]",
        "[AddCommMonoid α] [PartialOrder α] [Sub α] [OrderedSub α] [CanonicallyOrderedAdd α]",
        "[Lattice α] [BoundedOrder α]",
        "[LinearOrder α] [DecidableEq α] [OrderBot α] [OrderTop α] [LocallyFiniteOrder α]",
        "[CommRing α] [IsDomain α] [CharZero α] [Inv α]",
        "[Monoid α] [AddMonoid α]",
        "[LE α] [LT α]",
        "[Monoid α] [Mul β]",
    ],
)
def test_mixins_and_classes_with_different_operations_are_read(classes):
    assert declared(f"{classes} (a : α) : a = a").statement


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[Monoid α] (a : α) : a * 1 = a", "[Monoid α] [Mul α] (a : α) : a * 1 = a"),
        ("[Field α] [Div α] (a : α) : a / 1 = a", "[Field α] (a : α) : a / 1 = a"),
        (
            "[Preorder α] [LE α] (a b : α) (h : a ≤ b) : a ≤ b",
            "[Preorder α] (a b : α) (h : a ≤ b) [LE α] : a ≤ b",
        ),
    ],
)
def test_an_edit_with_a_rival_is_only_a_change(old, new):
    [pair] = pair_up([declared(old)], [declared(new)])
    assert compare(pair, SETTINGS).change is Change.CHANGED
