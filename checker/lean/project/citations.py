"""A theorem's proof as text, and the theorems of the project that it names.

A proof is not elaborated. A name counts if it resolves to one theorem and nothing before it may
have bound it. So `h.trans` and `(f x).trans` cite nothing: what they mean depends on a type.
"""

from __future__ import annotations

import re
from textwrap import dedent

from checker.lean.project.environment import Environment, Environments
from checker.lean.project.outline import Entry, names_in
from checker.lean.syntax.keywords import THEOREMS
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START, unescaped, words
from checker.logic.names import enclosing, join

MAX_LINES, MAX_CHARACTERS = 12, 1_200  # of a proof's text

_BINDERS = (
    "fun|λ|intros?|rintro|introv|have|haveI|let|letI|obtain|replace|set|with|ext1?|funext|case|next"
    "|rename_i|choose!?|by_contra!?|by_cases!?|suffices|generalize|wlog|rsuffices"
)
_TUPLE = r"⟨(?:[^\n:;=]|(?<=,)\n){0,200}⟩"
# Each alternative is a stretch of text in which a name may be bound, or be a mere label. They are
# looked for at every position, and short, so that no text takes more than linear time.
_BINDING = regex(
    rf"(?=((?:{WORD_START}(?:{_BINDERS}){WORD_END}|[∀∃∑∏])(?:[^\n:;=↦,⟨]|{_TUPLE}){{0,200}}"
    r"|\|(?![>|])[^\n=]{0,200}(?==>)"  # an alternative of `match` or `induction`
    r"|[({\[⦃][^\n:()\[\]{}]{1,200}(?=:(?!:))"  # `(a b : T)`, `(name := …)`
    r"|\n[ ]*+[\w' ]{1,80}(?=:=)))"  # a field of a structure
)
_NAME = regex(rf"{WORD_START}({IDENTIFIER})(\s*:(?!:))?")
_OPEN = regex(r"\bopen\s([^\n]{1,200}?)\sin\s")
_BEFORE_TERM = regex(r"(?:\b(?:exact|apply|refine|using|from)|:=|[\[,←⟨@])\s*\Z")
# Tactics that are also usual names for theorems.
_TACTICS = words(
    "rfl refl symm trans ext funext congr gcongr cases induction injection subst left right "
    "constructor contradiction absurd trivial decide split mono monotonicity positivity "
    "continuity measurability bound lift convert swap use apply intro exfalso contrapose "
    "nontriviality finiteness order group ring abel module field simp unfold change specialize"
)


def excerpt(entry: Entry, start: int, end: int) -> str:
    """The proof without its comments. If it is long, its start and then a line with `…`."""
    text = entry.module.code.written(start, end).strip().removeprefix(":=").lstrip(" ")
    first, *rest = (line.rstrip() for line in text.expandtabs(2).split("\n"))
    body = dedent("\n".join(filter(None, rest))).splitlines()
    if first.startswith("|"):  # its indentation went with the statement
        lines = [first, *body]
    else:
        lines = [first, *(f"  {line}" for line in body)] if first else body
    kept = "\n".join(lines[:MAX_LINES])[:MAX_CHARACTERS]
    return kept if kept == "\n".join(lines) else f"{kept}\n  …"


def citations(shared: Environments, entry: Entry, start: int, end: int) -> tuple[str, ...]:
    """Full names, in the order of their first use."""
    text = entry.module.code.text
    environment = Environment(shared, entry, entry.scope, is_public=False)
    for opening in _OPEN.finditer(text, start, end):
        scope = environment.scope.opening(opening[1], opening.start())
        environment = Environment(shared, entry, scope, is_public=False)
    namespaces, declared = list(environment.open_namespaces), shared.graph.declared
    meanings: dict[str, str] = {}
    uses = []
    for use in _NAME.finditer(text, start, end):
        written = unescaped(use[1])
        if written not in meanings:
            prefixes = enclosing(written.removeprefix("_root_."))
            may_be = any(join(each, name) in declared for name in prefixes for each in namespaces)
            meanings[written] = _theorem(environment, written) if may_be else ""
        if meanings[written] and _is_term(use, text):
            uses.append((use.start(), written))
    bound = _bound(entry, end) if uses else {}
    found = (name for at, name in uses if at < bound.get(name.partition(".")[0], end))
    return tuple(dict.fromkeys(meanings[name] for name in found))


def _theorem(environment: Environment, written: str) -> str:
    match environment.resolve(written, environment.entry)[0]:
        case [only] if only.entry and not only.doubt and only.entry is not environment.entry:
            is_theorem = only.entry.keyword in THEOREMS and only.entry.name == only.name
            return only.name if is_theorem else ""
    return ""


def _is_term(use: re.Match[str], text: str) -> bool:
    """As against a tactic, or a lemma that `simp [-name]` is told to leave alone."""
    before = text[max(use.start() - 40, 0) : use.start()]
    is_tactic = use[1] in _TACTICS and not _BEFORE_TERM.search(before)
    return not (is_tactic or before.endswith("-"))


def _bound(entry: Entry, end: int) -> dict[str, int]:
    """Each name that may be local, with the first place where it may have been bound."""
    text = entry.module.code.text
    places = [(m.start(), m[1]) for m in _NAME.finditer(text, entry.header, end) if m[2]]
    stretches = [(m.start(), m[1]) for m in _BINDING.finditer(text, entry.header, end)]
    for variables in entry.scope.variables:
        stretches += ((0, m[1]) for m in _BINDING.finditer(variables.text))
    places += ((at, name) for at, stretch in stretches for name in names_in(stretch))
    return {name: at for at, name in sorted(places, reverse=True)}
