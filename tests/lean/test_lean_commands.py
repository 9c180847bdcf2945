"""Where commands start and end, how far they reach, and those that we cannot read."""

from textwrap import dedent

import pytest

from checker.lean import read_text
from tests.lean.reading import holds, last, project, reached, refusal, shown

INNER = "def k : Nat := 0\nnamespace N\ndef k : Nat := 1\n"
CLAIM = "\ntheorem t : k = 1 := rfl"


def names(source):
    return [each.name for each in read_text(dedent(source))]


@pytest.mark.parametrize(
    "text",
    [
        "inductive P\n  |start\n  |end",
        "inductive P | start|end",
        "inductive P\n  | /-- a\n  b -/ end\n  | protected section",
        "section\n  A.B\nend A.B",
        "section A.B\nend\n  A.B",
        'def s (b : Bool) := s!"at {if b then "start" else "end"} of"',
        'def s := s!"\\{ {s!"{"end"}"} {({1} : List Nat)}"',
        'def s := "{" ++ "end}"',
        'def s := r"\\"\ndef u := r#"" end "#',
        'macro "m" : tactic => `(tactic|\n  -- 1) at the end\n  simp /- ) end -/)',
        'macro "m" : term => `(f ")" \')\' «)» end)',
        "/-/- -/",
        "def a (x : Int) := |x|",
        "#eval 1\n#print axioms k\n#grind_lint check\nrecall Nat.add_comm\nregister_option a : Nat",
        'macro "#show" t:term : command => `(#check $t)\n#show 1',
        "@[to_additive] theorem mul_k : True := trivial",
    ],
)
def test_what_leaves_the_scope_alone(text):
    assert reached(INNER + text + CLAIM) == ["N.k"]


@pytest.mark.parametrize(
    "wrapper",
    [
        "#time",
        "#guard_msgs in",
        "#guard_msgs (drop info) in",
        "#count_heartbeats in",
        "whatsnew in",
    ],
)
def test_in_reaches_through_a_wrapper(wrapper):
    source = f"variable (n : Nat) (h : 5 < n)\ninclude h in\n{wrapper}\ntheorem t : 3 < n := sorry"
    assert "5 < n" in shown(source)
    assert "5 < n" not in shown(source + "\ntheorem u : 3 < n := sorry")


def test_a_wrapper_is_no_section():
    assert shown("#guard_msgs in\nvariable (n : Int)\ntheorem t : 0 ≤ n := sorry").startswith(
        "(n : ℤ)"
    )


@pytest.mark.parametrize(
    "command", ["mutual\ntheorem a : 1 < n := sorry\ntheorem b : 2 < n := sorry\nend", "foo bar"]
)
def test_in_ends_with_the_next_command(command):
    source = f"variable (n : Nat) (h : 5 < n)\ninclude h in\n{command}\ntheorem t : 3 < n := sorry"
    assert shown(source) == "(n : ℕ) : 3 < n"


def test_any_command_may_come_before_in():
    source = """
        def two : Nat := 2
        local notation "two" => 3 in
        theorem s : two = 3 := rfl
        variable (k : Nat) (h : ∑ i in Finset.range k, i = 0) in
        theorem u : k = k := rfl
        theorem t : two = 2 + k := sorry
    """
    assert (shown(source), reached(source)) == ("{k : ℕ} : two = 2 + k", ["two"])


@pytest.mark.parametrize("name", ["alias", "lemma", "recall", "variables"])
def test_a_word_of_mathlibs_may_be_a_name(name):
    source = f"""
        def g (a : Nat := 0) : Nat := a
        def {name} : Nat := 5
        def v : Nat := g {name}
        example : v = 5 := rfl
    """
    assert holds(source)


@pytest.mark.parametrize("command", ["#grind_lint check", "recall Nat.add_comm", "claim x : 1 = 1"])
def test_a_command_does_not_spoil_the_one_before(command):
    source = f"""
        import Mathlib
        syntax "claim" ident ":" term : command
        def v : Nat := 5
        {command}
        variable (n : Nat)
        {command}
        open Nat
        {command}
        theorem t : v + n = n + 5 := sorry
    """
    assert holds(source)


@pytest.mark.parametrize(
    ("syntax", "use"),
    [
        ('syntax declModifiers "claim" ident : command', "@[simp] private claim"),
        ('syntax ("fact" <|> "claim") ident : command', "claim"),
        ('syntax "big"? "claim" ident : command', "claim"),
        ('syntax optional("big") "claim" ident : command', "claim"),
        ('syntax word := "fact" <|> "claim"\nsyntax word ident : command', "claim"),
        ('local syntax "claim" ident : command', "open Nat in claim"),
    ],
)
def test_each_use_of_a_command_of_the_project_is_reported(syntax, use):
    assert names(f"{syntax}\n{use} lost") == ["(claim lost)"]


def test_a_command_of_a_missing_import_is_reported():
    source = """
        import Elsewhere
        def v : Nat := 5
        claim lost (n : Nat) : n = 2
        variable (n : Nat)
        set_option pp.all true in
        claim lost2 : 1 = 2
        theorem t : v + n = n + 5 := by
        have h : 1 = 1 := rfl
    """
    assert names(source) == ["(claim lost)", "(claim lost2)", "t"]
    assert holds(source)


def test_a_program_that_may_state_a_theorem_is_reported():
    assert names("run_cmd elabCommand (← `(theorem a : 1 = 2 := sorry))") == ["(run_cmd)"]


@pytest.mark.parametrize(
    "text",
    [
        "run_cmd f",
        "#eval elabCommand c",
        'elab "#go" : command => elabCommand c\n#go',
        'syntax "#go" : command\nmacro_rules | `(#go) => `(def $k := 1)\n#go',
    ],
)
def test_a_command_that_is_not_read_may_declare_a_name(text):
    assert refusal(f"def k : Nat := 0\nnamespace N\n{text}{CLAIM}").blocker == "project command"


def test_a_command_in_an_import_may_have_changed_an_operator():
    imported = """
        macro "setup" : command => `(instance : Add Nat := ⟨Nat.mul⟩)
        setup
    """
    (found,) = project(A=imported, B="import A\ntheorem t : 2 + 3 = 6 := rfl").read("B.lean")
    assert found.blocker == "project command"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("@[to_additive] def prodOf (n : Nat) := n", "sumOf"),
        ("@[to_additive (attr := simp, refl) twice] def square (n : Nat) := n", "twice"),
        ("def mulBy (n : Nat) := n\nattribute [to_additive] mulBy", "addBy"),
        ("@[to_dual] def topOf (n : Nat) := n", "botOf"),
    ],
)
def test_a_translated_name_does_not_fall_through(command, name):
    source = f"def {name} := 0\ndef other := 0\nnamespace N\n{command}\ntheorem t : "
    assert refusal(f"{source}{name} = 0 := sorry").blocker == "to_additive"
    assert holds(f"{source}other = 0 := sorry")


def test_commands_of_mathlib_that_change_the_scope():
    assert (
        shown("variable? (m : Int) => (m : Int)\ntheorem t : 0 ≤ m := sorry") == "(m : ℤ) : 0 ≤ m"
    )
    assert refusal("variable? [Module R M]\ntheorem t : 1 = 1 := rfl")
    source = "def k := 0\nwith_weak_namespace N def k := 1\ntheorem t : k < N.k := sorry"
    assert holds(source)


@pytest.mark.parametrize(
    ("declaration", "meant"),
    [
        ("structure P where (x : Nat) (y : Nat)", "P.y"),
        ("structure P where make :: (x : Fin (1 + 1)) {y : Nat}", "P.y"),
        ("structure P where\n  protected y: Nat", "y"),
        ("structure P where\n  protected (x y : Nat)", "y"),
    ],
)
def test_the_fields_of_a_structure_are_names_in_it(declaration, meant):
    source = f"def y {{α}} (_ : α) := 0\n{declaration}\ntheorem P.t (p : P) : y p = 0 := sorry"
    assert ("y" in reached(source.replace("{α}", "{α : Type}"))) == (meant == "y")


@pytest.mark.parametrize(
    "text",
    [
        "initialize k : Nat ← pure 1",
        "coinductive k : Prop where | mk : k",
        "structure A where y : Nat\nstructure B where (k y : Nat)\n"
        "structure C extends A, B\nnamespace C",
    ],
)
def test_a_name_that_is_not_read_does_not_fall_through(text):
    assert refusal(f"def k : Nat := 0\nnamespace N\n{text}\ntheorem t : k = k := rfl")


def test_a_theorem_inside_a_command_of_the_project_is_refused():
    source = 'macro "denied " c:command : command => f c\ndenied theorem t : 1 = 2 := sorry'
    assert refusal(source).blocker == "project command"
    assert holds(source + "\n\ntheorem u : 1 = 1 := rfl")


def test_an_assignment_starts_no_proof():
    stated = ": 1 = Id.run do\n  let mut s ← pure 0\n  s := s + 2\n  if c then s := 1\n  return s"
    found = last(f"theorem t {stated} := sorry")
    assert (found.text, found.is_sorry) == (" ".join(stated.split()), True)
