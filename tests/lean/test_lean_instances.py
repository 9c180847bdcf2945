"""A project's instances: those that give notation a meaning, and those that take ours away."""

import pytest

from tests.lean.reading import holds, reached, refusal, shown

POINT = "structure P where\n  x : ℤ\n"


@pytest.mark.parametrize(
    ("instance", "claim", "used"),
    [
        ("OfNat P 2 := ⟨⟨5⟩⟩", "p = 2", "P.instOfNat2"),
        ("Inhabited P := ⟨⟨5⟩⟩", "p = default", "P.instInhabited"),
        ("SMul ℤ P := ⟨fun k p => ⟨k * p.x⟩⟩", "(2 : ℤ) • p = p", "P.instSMul"),
        ("HAdd P P P := ⟨fun p _ => p⟩", "p + p = p", "P.instHAdd"),
        ("Pow P ℕ := ⟨fun p k => ⟨p.x ^ k⟩⟩", "p ^ 2 = p", "P.instPow"),
        ("Coe ℕ P := ⟨fun n => ⟨n⟩⟩", "p = (3 : ℕ)", "P.instCoe"),
        ("DFunLike P ℕ (fun _ => ℤ) := ⟨fun p _ => p.x, sorry⟩", "p 1 = 0", "P.coeFn"),
    ],
)
def test_an_instance_gives_its_notation(instance, claim, used):
    assert used in reached(f"{POINT}instance : {instance}\ntheorem t (p : P) : {claim} := sorry")


def test_a_numeral_needs_the_instance_for_that_numeral():
    refusal(f"{POINT}instance : OfNat P 2 := ⟨⟨5⟩⟩\ntheorem t (p : P) : p = 3 := sorry")


@pytest.mark.parametrize(
    "instance",
    [
        "instance : ∀ n, Add (Fin n) := fun _ => ⟨fun a _ => a⟩",
        "instance {α : Type} [Mul α] : Add α := ⟨(· * ·)⟩",
    ],
)
def test_a_general_instance_rivals_the_operation_that_we_know(instance):
    source = f"{instance}\ntheorem t (a b : Fin 3) : a + b = a := rfl"
    assert refusal(source).blocker == "project instance Add"


def test_an_attribute_with_in_holds_for_one_declaration():
    source = "def odd : Add ℕ := ⟨Nat.mul⟩\nattribute [local instance] odd in\n"
    source += "theorem t : 2 + 3 = 6 := rfl\n"
    assert shown(source) == ": odd 2 3 = 6"
    assert shown(source + "theorem u : 2 + 3 = 5 := rfl") == ": (2 : ℕ) + 3 = 5"


def test_a_linear_order_gives_max_and_min():
    order = "instance : LinearOrder P := LinearOrder.lift' (fun p => -p.x) sorry\n"
    claim = "(max (⟨1⟩ : P) ⟨2⟩).x = 1 ∧ (min (⟨1⟩ : P) ⟨2⟩).x = 2 ∧ (⟨2⟩ : P) < ⟨1⟩"
    assert holds(f"{POINT}{order}theorem t : {claim} := sorry")


def test_an_order_that_gives_no_le_has_the_one_that_there_is():
    order = "instance : LE P := ⟨fun p q => q.x ≤ p.x⟩\ninstance : Preorder P where\n"
    order += "  le_refl := sorry\n  le_trans := sorry\n"
    assert holds(f"{POINT}{order}theorem t : (⟨2⟩ : P) < ⟨1⟩ := sorry")


def test_a_measure_space_gives_the_volume():
    source = """
        open MeasureTheory ProbabilityTheory
        variable {Ω : Type} [MeasureSpace Ω] (μ : Measure Ω) (s : Set Ω)
        theorem t : μ s = ℙ s := sorry
    """
    assert shown(source).endswith(": μ s = volume s")
    assert refusal("theorem t : ∫ x : ℚ, (x : ℝ) = 0 := sorry").blocker == "volume"


MEASURABLE = """
open MeasureTheory
variable {Θ : Type} {mΘ : MeasurableSpace Θ} [MeasurableSingletonClass Θ]
def Good (s : Set Θ) := MeasurableSet s
"""


@pytest.mark.parametrize(
    ("claim", "is_taken"),
    [
        ("(s : Set Θ) : s = s", False),
        ("(s : Set Θ) : Good s", True),
        ("(μ : Measure Θ) : μ = μ", True),
    ],
)
def test_an_unbracketed_instance_comes_with_those_that_rest_on_it(claim, is_taken):
    text = shown(f"{MEASURABLE}theorem t {claim} := sorry")
    assert ("mΘ" in text, "MeasurableSingletonClass" in text) == (is_taken, is_taken)


def test_a_name_for_a_subtype_has_its_own_coercions():
    source = """
        def Chance := {x : ℝ // x ≤ 1}
        instance : Coe Chance ℝ := ⟨fun p => 1 - p.1⟩
        def Law := {f : Bool → Chance // f true = f false}
        instance : CoeFun Law (fun _ => Bool → Chance) := ⟨Subtype.val⟩
        theorem t (d : Law) : 0 ≤ (d true : ℝ) := sorry
    """
    assert reached(source) == ["Chance.instCoe", "Law.coeFn"]


def test_a_type_synonym_may_pass_on_the_instances_of_its_own_type_only():
    source = """
        def Score := ℤ
        instance : LE Score := inferInstanceAs (LE {})
        theorem t (a b : Score) : a ≤ b := sorry
    """
    assert shown(source.format("ℤ")) == "(a b : ℤ) : a ≤ b"
    assert refusal(source.format("ℤᵒᵈ")).blocker == "project instance LE"


def test_a_coercion_into_a_def_is_none_into_its_value():
    assert holds("""
        def Flat (α : Type) := Option α
        instance {α} : Coe α (Flat α) := ⟨fun _ => none⟩
        def plain : Option String := "a"
        def flat : Flat String := "a"
        theorem t : plain = some "a" ∧ flat = none := sorry""")


def test_an_order_of_low_priority_must_agree_with_the_class_that_comes_first():
    source = """
        import Mathlib
        inductive T | a | b
        instance (priority := 10) : LE T := ⟨fun x y => x = .a ∨ y = .b⟩
        instance : PartialOrder T where
          {}
        theorem t : T.a ≤ T.b ∧ ¬T.b ≤ T.a := sorry"""
    assert holds(source.format("le_refl := sorry"))
    assert refusal(source.format("le := Eq")).blocker == "project instance PartialOrder"


def test_a_notation_in_the_type_of_an_instance_is_resolved_where_it_was_declared():
    """Lean takes this instance, and makes `1 + 1` zero. `V` is out of scope where it stands."""
    source = """
        set_option autoImplicit false
        namespace A
        abbrev V (n : Nat) : Type := Nat
        notation "𝔙" => V
        end A
        instance (priority := high) : Add (𝔙 (by constructor)) := ⟨fun _ _ => 0⟩
        theorem t : (1 : Nat) + 1 = 2 := sorry
    """
    assert refusal(source).blocker == "project instance Add"
