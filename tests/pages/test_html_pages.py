"""What is read from doc-gen4's HTML, and what is refused."""

import pytest

from checker.lean import SourceError, read_text
from checker.lean.pages import is_page, read_page
from checker.logic.definitions import Origin
from checker.logic.statement import project_definitions
from checker.printing.lean import show, show_declaration
from tests.pages.markup import declaration, page, theorem

TOO_LONG = "One or more equations did not get rendered due to their size."


def read(*declarations, assumed=tuple, **options):
    return read_page("Dice.html", page(*declarations, **options), assumed)


def conclusion(*declarations, **options):
    last = read(*declarations, **options)[-1]
    assert last.statement, last.reason
    return show(last.statement.conclusion)


def definitions(found):
    assert found.statement, found.reason
    return project_definitions(*found.statement.roots)


def spec(source):
    return lambda: definitions(read_text(source)[0])


def test_a_declaration_has_what_the_page_says_of_it():
    doc = "<p>Adding <code>0</code>\nchanges nothing.</p>"
    _, found = read(
        theorem("", "True", "first"),
        theorem("(n : ℕ)", "n + 0 = n", "Dice.add_zero", doc=doc, sorried=True),
    )
    assert (found.name, found.module, str(found.location)) == (
        "Dice.add_zero",
        "Demo.Dice",
        "Dice.html:5",
    )
    assert found.text == "(n : ℕ) : n + 0 = n"
    assert found.description == "Adding `0` changes nothing."
    assert found.source_url == "https://example.org/Demo/Dice.lean#L3-L4"
    assert found.is_sorry and not found.documentation_url


def test_mathlib_has_a_known_address():
    (found,) = read(theorem("", "True", "Nat.t'"), module="Mathlib.Data.Nat")
    assert found.documentation_url.endswith("/Mathlib/Data/Nat.html#Nat.t%27")
    assert found.is_sorry is False


def test_a_link_that_is_no_web_address_is_dropped():
    content = page(theorem("", "True")).replace(b"https://example.org", b"javascript:alert(1)")
    assert read_page("Dice.html", content)[0].source_url == ""


def test_a_link_settles_a_name():
    claim = "‹range|Finset.range› n = ‹Ico|Finset.Ico› 0 n"
    assert conclusion(theorem("(n : ℕ)", claim)) == "Finset.range n = Finset.Ico 0 n"


@pytest.mark.parametrize("claim", ["‹Even|Even|Demo/Parity› n", "n ‹∣|Demo.div|Demo/Parity› n"])
def test_a_name_or_notation_of_another_page_is_not_mathlibs(claim):
    (found,) = read(theorem("(n : ℕ)", claim))
    assert not found.statement
    assert found.reason.endswith("is defined on another page (Dice.html:2)")


@pytest.mark.parametrize(
    ("claim", "meaning"),
    [
        ("⟪⊤.‹toReal|ENNReal.toReal›⟫ = 0", "ENNReal.toReal ⊤ = 0"),
        ("⟪(↑n / 2).‹toNat|Int.toNat›⟫ = n", "((↑n : ℤ) / 2).toNat = n"),
        ("⟪(↑n).‹toNNReal|Real.toNNReal›⟫ = 1", "Real.toNNReal (↑n : ℝ) = 1"),
        ("⟪{n}.‹card|Finset.card›⟫ = 1", "Finset.card ({n} : Finset ℕ) = 1"),
    ],
)
def test_the_link_of_a_field_settles_a_type(claim, meaning):
    assert conclusion(theorem("(n : ℕ)", claim)) == meaning


@pytest.mark.parametrize(
    "claim",
    [
        "↑n / 2 * 2 = ↑n",
        "0 < 1 / 2",
        "2 + 2 = 1",
        "x ^ (1 / 2) = 1",
        "(1 / 2) • x = x",
        "∃ k > 0, x < ↑k",
        "↑↑i - 1 < 0",
        "x + ⋯ = x",
        "x = y",
    ],
)
def test_what_printing_hides_is_refused(claim):
    (found,) = read(theorem("(n : ℕ) (x : ℝ) (i : Fin 3)", claim))
    assert not found.statement
    assert found.reason.endswith("(Dice.html:2)")


@pytest.mark.parametrize(
    ("claim", "meaning"),
    [
        ("↑n / 2 ≤ x ^ 2", "(↑n : ℝ) / 2 ≤ x ^ 2"),
        ("↑(n - 1) ≤ x", "(↑(n - 1) : ℝ) ≤ x"),
        ("↑i < 3", "i.val < 3"),
        ("∃ e > 0, x < 1 / e", "∃ e : ℝ, 0 < e ∧ x < 1 / e"),
    ],
)
def test_what_the_context_shows_is_read(claim, meaning):
    assert conclusion(theorem("(n : ℕ) (x : ℝ) (i : Fin 3)", claim)) == meaning


def test_a_literal_is_read_unless_its_spaces_may_be_lost():
    assert conclusion(theorem("(s : String)", "s.push 'a' ≠ \"\"")) == "s.push 'a' ≠ \"\""
    assert not read(theorem("(s : String)", 's ≠ "a  b"'))[0].statement


def test_an_instance_that_is_bound_as_a_variable_may_hide_another():
    claim = "a ≤ b ↔ b ≤ a"
    assert read(theorem("{α : Type} [LE α] (a b : α)", claim))[0].statement
    assert read(theorem("{α : Type} {le : LE α} (a b : α)", claim))[0].blocker == "hidden instance"


def test_inaccessible_names_stay_apart():
    binders = "(a✝ a✝¹ a_1 : ℕ) (h : a✝ < 3 := by omega)"
    assert conclusion(theorem(binders, "a✝ + a✝¹ = a_1")) == "a_2 + a_3 = a_1"


@pytest.mark.parametrize(
    ("binders", "type_", "equations", "source"),
    [
        ("(n k : ℕ)", "ℕ", ["Nat.f n k = n / k"], "(n k : ℕ) : ℕ := n / k"),
        ("(n k : ℕ)", "ℕ", ["n.f k = n - k"], "(n k : ℕ) : ℕ := n - k"),
        ("(n : ℕ)", "ℕ → ℕ", ["n.f a = a"], "(n : ℕ) : ℕ → ℕ := fun a => a"),
        ("(n k : ℕ)", "ℕ", ["n.f = n.gcd"], "(n k : ℕ) : ℕ := (n.gcd) k"),
        (
            "(n k : ℕ)",
            "ℕ",
            ["Nat.f 0 k = k", "m.succ.f k = m.f k + 2"],
            "(n k : ℕ) : ℕ := match n with | 0 => k | m + 1 => m.f k + 2",
        ),
        (
            "",
            "ℕ → ℕ → ℕ",
            ["x✝.f 0 = 1", "x✝.f n.succ = x✝ * x✝.f n"],
            ": ℕ → ℕ → ℕ | _, 0 => 1 | x, n + 1 => x * x.f n",
        ),
    ],
)
def test_a_definition_comes_from_its_equations(binders, type_, equations, source):
    definition = declaration("def", "Nat.f", binders, type_, equations=equations)
    (found,) = definitions(read(definition, theorem("(n : ℕ)", "n.f 2 = 1"))[0])
    (expected,) = spec(f"def Nat.f {source}\nexample (n : ℕ) : n.f 2 = 1 := sorry")()
    assert found.origin is Origin.PROJECT
    assert found.body == expected.body, show_declaration(found)


@pytest.mark.parametrize(
    "equations",
    [
        ["f n = 0", "f n = 1"],  # their side conditions are not shown
        ["f 0 = 0", TOO_LONG],
        ["⟦n⟧ = n"],
        ["f n = ↑(1 / 2)"],
    ],
)
def test_equations_that_leave_the_value_open_are_refused(equations):
    definition = declaration("def", "f", "(n : ℕ)", "ℚ", equations=equations)
    user, other = read(definition, theorem("", "f 1 = 1"), theorem("(n : ℕ)", "n = n", "other"))
    assert user.reason.startswith("in `f`: ") and user.reason.endswith("(Dice.html:2)")
    assert other.statement


HIDDEN = declaration("noncomputable def", "half", "(x : ℝ)", "ℝ", equations=[TOO_LONG])
HALF = spec("def two : ℝ := 2\ndef half (y : ℝ) : ℝ := y / two\nexample : half 1 = 1 := sorry")


def test_a_hidden_body_is_assumed_with_all_it_rests_on():
    (found,) = read(HIDDEN, theorem("", "half 2 = 1"), assumed=HALF)
    assert [(each.name, each.origin) for each in definitions(found)] == [
        ("half", Origin.ASSUMED),
        ("two", Origin.ASSUMED),
    ]


def test_a_hidden_body_needs_a_definition_of_the_same_type():
    assert "hides its body" in read(HIDDEN, theorem("", "half 2 = 1"))[0].reason
    for binders, type_ in [("(x : ℝ)", "ℚ"), ("(x : ℕ)", "ℝ")]:
        other = declaration("def", "half", binders, type_)
        assert not read(other, theorem("", "half 2 = 1"), assumed=HALF)[0].statement


def test_a_body_on_the_page_wins_and_no_spec_is_loaded():
    shown = declaration("def", "half", "(x : ℝ)", "ℝ", equations=["half x = x / 3"])
    (found,) = read(shown, theorem("", "half 2 = 1"), assumed=pytest.fail)
    assert show(definitions(found)[0].body) == "x / 3"


def test_only_mathlibs_page_declares_mathlibs_constant():
    both = declaration("def", "Nat.choose", "", "ℕ → ℕ → ℕ"), theorem("", "Nat.choose 2 1 = 2")
    assert definitions(read(*both, module="Mathlib.Data.Nat.Choose")[0]) == []
    assert not read(*both)[0].statement


def test_structures_and_enumerations():
    fields = ["p : ℚ", "below (n : ℕ) : self.p ≤ ↑n + 1"]
    (found,) = read(
        declaration("inductive", "Side", "", "Type", members=["heads : Side", "tails : Side"]),
        declaration("structure", "Coin", "", "Type", members=fields),
        theorem("(c : Coin) (s : Side)", "s = Side.heads → c.p ≤ 1"),
    )
    coin, side = definitions(found)[:2]
    assert list(side.tags) == ["heads", "tails"]
    [made] = coin.constructors
    assert [each.name for each in made.fields] == ["p"] and made.conditions


def test_a_type_synonym_may_have_instances_elsewhere():
    parts = "Score", "", "Type"
    claim = theorem("(a b : Score)", "a ≤ a + b")
    assert not read(declaration("def", *parts, equations=["Score = ℕ"]), claim)[0].statement
    assert read(declaration("abbrev", *parts, equations=["Score = ℕ"]), claim)[0].statement


def test_an_instance_on_the_page_may_change_what_an_operator_means():
    rival = declaration("instance", "instAdd", "", "Add ℕ")
    assert "instance" in read(rival, theorem("(n : ℕ)", "n + 0 = n"))[0].reason


@pytest.mark.parametrize("claim", ['"a" = "b', "n /- n", "n -- n", "((n", "end n", "@[ n"])
def test_a_broken_declaration_costs_only_itself(claim):
    broken, whole = read(theorem("(n : ℕ)", claim), theorem("(n : ℕ)", "n = n", "whole"))
    assert not broken.statement and broken.fingerprint
    assert whole.statement and whole.location.line == 5


def test_a_page_cut_short_does_not_shorten_a_statement():
    content = page(theorem("(n : ℕ)", "n = n", "whole"), theorem("(n : ℕ)", "n = 0 ∨ 0 < n"))
    whole, cut = read_page("Dice.html", content[: content.index("∨".encode())])
    assert whole.statement and not cut.statement


def test_the_fingerprint_follows_the_statement_and_its_definitions_only():
    def fingerprint(body, claim, doc=""):
        definition = declaration("def", "f", "(n : ℕ)", "List ℕ", equations=[f"f n = {body}"])
        return read(definition, theorem("", claim, doc=doc))[0].fingerprint

    same = {fingerprint("[n]", "f 1 = f 2"), fingerprint("[n]", "f  1 = f 2", "<p>New.</p>")}
    assert len(same) == 1
    assert len({*same, fingerprint("[]", "f 1 = f 2"), fingerprint("[n]", "f 1 = f 3")}) == 3


def test_other_html_is_no_page():
    other = b"<html><body><div class='decl'>theorem t : True</div></body></html>"
    assert is_page(page(theorem("", "True"))) and not is_page(other)
    with pytest.raises(SourceError, match="not a doc-gen4 page"):
        read_page("index.html", other)
    with pytest.raises(SourceError, match="not UTF-8"):
        read_page("Dice.html", page(theorem("", "True")).decode().encode("utf-16"))
