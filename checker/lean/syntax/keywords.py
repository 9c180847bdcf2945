"""The words that start a command of Lean, Batteries, Aesop or Mathlib."""

from __future__ import annotations

import re

from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import WORD_END, WORD_START, words

THEOREMS = frozenset({"theorem", "lemma", "example", "proof_wanted"})
NOTATIONS = words(
    "notation notation3 infix infixl infixr prefix postfix macro macro_rules syntax elab "
    "elab_rules binder_predicate"
)
DEFINITIONS = words(
    "def abbrev instance structure class inductive coinductive opaque axiom irreducible_def alias"
)
TYPES = frozenset({"inductive", "class inductive", "structure", "class"})
# These run a program, or make names by rules of their own.
OPAQUE = words("run_cmd run_elab run_meta name_poly_vars name_power_vars") | {"export private"}
# These run the command that follows, and change nothing of what it means.
WRAPPERS = words(
    "#guard_msgs #guard_panic #time #count_heartbeats #count_heartbeats! #info_trees #min_imports "
    "#defeq_abuse #with_exporting count_heartbeats guard_min_heartbeats whatsnew sudo "
    "postprocess_traces unsuppress_compilation stop_at_first_error"
)
_OTHERS = words(
    "import namespace section end open export variable variable? include omit universe set_option "
    "unset_option attribute mutual initialize declare_syntax_cat register_simp_attr add_decl_doc "
    "initialize_simps_projections assert_not_exists unif_hint simproc dsimproc with_weak_namespace "
    "suppress_compilation grind_pattern seal unseal library_note assert_not_imported run_cmd "
    "run_elab run_meta"
)
RESERVED = THEOREMS | NOTATIONS | DEFINITIONS | _OTHERS
# These are keywords only with Batteries, so a file may also use them as names.
SOFT_KEYWORDS = words("alias lemma")
SYNONYMS = {
    "problem": "theorem",
    "determine": "abbrev",
    "noncomputable determine": "abbrev",
    "fill_in_the_blank": "abbrev",
    "noncomputable fill_in_the_blank": "abbrev",
    "variables": "variable",
}
# compfiles marks what belongs to a problem with these. They change no meaning.
_LABELS = ("#[problem_setup]", "#[problem_statement]", "#[solution_data]")
KEYWORDS = RESERVED | {*SYNONYMS, *_LABELS, "snip", "snip begin", "snip end", "problem_file"}

_HASHED = (
    "check|eval|print|reduce|guard|synth|lint|exit|align|help|simp|find|time|where|version"
    "|min_imports|count_heartbeats|adaptation_note|norm_num|whnf|grind_lint|info_trees|defeq_abuse"
    "|with_exporting"
)
# These start a command only in column 0, as they are names in some projects, or are too rare to
# be worth a search elsewhere.
_AT_THE_MARGIN = (
    r"(?:problem|(?:noncomputable )?(?:determine|fill_in_the_blank)|recall\??)(?=\s+[^\s:=])"
    r"|variables(?=\s*[(\[{⦃])"
    r"|snip (?:begin|end)|\#[a-z]\w{2,}[!?]*|compile_(?:def|inductive)%|gen_injective_theorems%"
    r"|(?:(?:register|declare|builtin|deprecated|to_additive|to_dual|simproc|dsimproc|cbv)_[\w?]+"
    r"|problem_file|name_poly_vars|name_power_vars|(?:add|erase)_aesop_rules|recommended_spelling"
    r"|mk_iff_of_inductive_prop|assert_no_sorry|extend_docs|norm_cast_add_elim|grind_annotated"
    r"|insert_to_additive_translation|initialize_simps_projections\?|show_panel_widgets"
    r"|set_library_suggestions|tactic_extension|unlock_limits|"
    + "|".join(sorted(each for each in WRAPPERS if each[0] != "#"))
    + r")(?![\w'.])"
)
_COMPOUND = r"deriving\s+instance|class\s+(?:inductive|abbrev)|(?:open|export)\s+private"
COMMAND_START = regex(
    rf"(?=[@«#a-w])(?:@\[|«[^»\n]*»|\#(?:{_HASHED})\w*!?|{'|'.join(map(re.escape, _LABELS))}"
    rf"|{WORD_START}(?:{_COMPOUND}|{'|'.join(map(re.escape, sorted(RESERVED)))}){WORD_END}(?!\.\w)"
    rf"|^(?P<margin>{_AT_THE_MARGIN}))",
    re.MULTILINE,
)
