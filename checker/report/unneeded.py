"""Marks in a statement the hypotheses that an audit found unneeded."""

from checker.judge.results import Need, Result
from checker.logic.definitions import Hypothesis
from checker.printing.lean import label
from checker.report.layout import words_of
from checker.report.wording import UNNEEDED_MARK, unneeded


def unneeded_hypotheses(result: Result) -> list[Hypothesis]:
    statement, names = result.declaration.statement, _certain(result)
    hypotheses = statement.hypotheses if statement and names else ()
    return [each for each in hypotheses if label(each) in names]


def marked_statement(result: Result) -> str:
    """The statement as read, with a Lean comment at the end of each unneeded hypothesis.

    This works on the text, as a run for the terminal keeps no terms.
    """
    text, names = result.reading.statement, _certain(result)
    if not names:
        return text
    words = list(words_of(text))
    colon = words.index(":")
    binders = [_binder(word, names) for word in words[:colon]]
    return " ".join((*binders, ":", _claim(" ".join(words[colon + 1 :]), names)))


def _certain(result: Result) -> set[str]:
    """A name that two hypotheses share says nothing of either, unless both are unneeded."""
    findings = result.audit.hypotheses if result.audit else ()
    return set(unneeded(result)) - {f.name for f in findings if f.status is not Need.UNNEEDED}


def _binder(word: str, names: set[str]) -> str:
    inside = word[1:-1]
    called = {inside, inside.removeprefix("_ : "), inside.partition(" : ")[0]}
    return f"{word[:-1]} {UNNEEDED_MARK}{word[-1]}" if called & names else word


def _claim(claim: str, names: set[str]) -> str:
    """Hypotheses with no name stand before arrows, and are called by what they say."""
    premises: list[list[str]] = [[]]
    for word in words_of(claim):
        if word == "→":
            premises.append([])
        else:
            premises[-1].append(word)
    *before, conclusion = (" ".join(each) for each in premises)
    for index, premise in enumerate(before):
        if premise.startswith(("∀", "∃")):  # the arrows after it are within the conclusion
            break
        inside = premise[1:-1] if premise[0] == "(" and premise[1:-1] in names else premise
        if inside in names:
            before[index] = f"({inside} {UNNEEDED_MARK})"
    return " → ".join((*before, conclusion))
