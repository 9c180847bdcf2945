"""The parts in which two forms of a theorem differ, for a person to read."""

from functools import lru_cache

from checker.judge.compare.alignment import variables_of
from checker.judge.compare.canonical_hash import Bound, Keys
from checker.judge.compare.spelling import is_trivial, plain
from checker.judge.results import Difference
from checker.logic.definitions import Defined, Hypothesis, Location
from checker.logic.names import as_written
from checker.logic.statement import Statement
from checker.logic.terms import Term, Var
from checker.printing.lean import show, show_declaration

MAX_DEFINITION = 2_000  # characters
_CONTEXT = 200


class Parts:
    """What two aligned statements share, and what only one of them has."""

    def __init__(self, old: Statement, new: Statement, keys: Keys) -> None:
        self.old, self.new = old, new
        scope = keys.scope(old.binders)

        def key(term: Term) -> str:
            return scope.key(plain(term))

        before, after = ({key(h.prop): h for h in side.hypotheses} for side in (old, new))
        self.shared = [h for known, h in before.items() if known in after]
        self.dropped = [h for known, h in before.items() if known not in after]
        self.added = [h for known, h in after.items() if known not in before]
        was, is_now = ((key(s.conclusion), is_trivial(s.conclusion)) for s in (old, new))
        self.conclusion_differs = was != is_now
        self.repeats_hypothesis = key(new.conclusion) in after and key(old.conclusion) not in before


def differences(parts: Parts, written: Statement) -> tuple[Difference, ...]:
    """The variables, hypotheses and conclusion that differ.

    `written` is the new statement before it was aligned, so that it is shown with its own names.
    """
    old, new = parts.old, parts.new
    original = dict(zip(new.binders, written.binders, strict=True))
    variables = dict(zip(variables_of(new.binders), variables_of(written.binders), strict=True))
    olds = variables_of(old.binders)
    before = [_variable(var) for var in olds if var not in variables]
    after = [_variable(own) for var, own in variables.items() if var not in olds]
    before += map(_hypothesis, parts.dropped)
    after += [_hypothesis(h) for h in map(original.get, parts.added) if isinstance(h, Hypothesis)]
    if parts.conclusion_differs:
        before.append(("conclusion", show(old.conclusion)))
        after.append(("conclusion", show(written.conclusion)))
    found = []
    for part, text in before:
        successor = next((item for item in after if item[0] == part), None)
        if successor:
            after.remove(successor)
        found.append(Difference(part, text, successor[1] if successor else ""))
    found += [Difference(part, "", text) for part, text in after]
    return tuple(sorted(found, key=lambda difference: difference.part == "conclusion"))


def definition_difference(old: Defined, new: Defined) -> Difference:
    return text_difference(as_written(new.name), new.location, _definition(old), _definition(new))


@lru_cache(maxsize=16)
def text_difference(name: str, place: Location | None, old: str, new: str) -> Difference:
    """Two texts of a definition. A long one is cut to where it differs, as many theorems repeat
    it."""
    texts = [old, new]
    if max(map(len, texts)) > MAX_DEFINITION:
        start = max(_common_prefix(*texts) - _CONTEXT, 0)
        end = max(_common_prefix(*(text[start:][::-1] for text in texts)) - _CONTEXT, 0)
        texts = [_stretch(text, start, len(text) - end) for text in texts]
    return Difference(f"definition {name}", texts[0], texts[1], ((name, place),))


def _common_prefix(old: str, new: str) -> int:
    """The length of the beginning that two texts share."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(old), len(new)))


def _stretch(text: str, start: int, end: int) -> str:
    end = min(end, start + MAX_DEFINITION)
    return f"{'⋯ ' * (start > 0)}{text[start:end]}{' ⋯' * (end < len(text))}"


def _variable(var: Bound) -> tuple[str, str]:
    return f"variable {var.name}", show(var.type) if isinstance(var, Var) else "Type*"


def _hypothesis(hypothesis: Hypothesis) -> tuple[str, str]:
    kind = "instance" if hypothesis.instance else "hypothesis"
    return f"{kind} {hypothesis.name}".strip(), show(hypothesis.prop)


@lru_cache(maxsize=32)
def _definition(definition: Defined) -> str:
    return show_declaration(definition).removeprefix("def ")
