"""What sympy was given and what it returned, in sentences and formulas, from plain data."""

from collections.abc import Iterator, Sequence
from typing import Any

from checker.engines.evidence import Engine, Evidence
from checker.judge.verdict import Judgement
from checker.report.wording import plain

MAX_DENOMINATORS = 3
MAX_LENGTH = 1500  # of a formula's text; a longer one is left to the JSON report

Formula = dict[str, Any]  # `sympy` is its text, and `latex` lists pieces between which it may break


def sympy_lines(judgement: Judgement, in_full: bool) -> Iterator[str]:
    for evidence in judgement.evidence:
        if evidence.engine is Engine.SYMPY:
            for part in account(evidence) if in_full else [evidence.summary]:
                if not isinstance(part, str):
                    yield f"  {plain(part['sympy'])}"
                elif part not in judgement.reason:
                    yield plain(part)


def account(evidence: Evidence) -> Iterator[str | Formula]:
    details = evidence.details
    yield evidence.summary
    if shown := details.get("shown"):
        yield from _case(shown)
    if assumed := details.get("assumed_nonzero"):
        yield from _denominators("It took these denominators to be nonzero", assumed)
    if known := details.get("known_nonzero"):
        yield from _denominators("These denominators are nonzero under the hypotheses", known)
    if values := details.get("values"):
        point = details.get("point")
        if point:
            yield "It fails at"
            yield _listed(point)
        yield f"{'where' if point else 'At the counterexample,'} the conclusion compares"
        yield from values


def _case(shown: dict[str, Any]) -> Iterator[str | Formula]:
    differences, equations = shown["differences"], shown["equations"]
    if not differences:
        yield "The conclusion compares no numbers, so there is no difference to show."
        return
    if not shown["symbols"]:
        yield "In each case the sides are plain numbers, which it compared."
        return
    given = [each["given"] for each in differences]
    returned = [each["returned"] for each in differences]
    if any(len(each["sympy"]) > MAX_LENGTH for each in (*equations, *given, *returned)):
        yield "What it was given and returned is too long to show here. The JSON report has it."
        return
    size = [f"at size {shown['size']}"] if shown["size"] is not None else []
    where = [f"where {', '.join(f'`{each}`' for each in shown['case'])}"] if shown["case"] else []
    opening = ", ".join((*size, *where, "it was given"))
    opening = opening[0].upper() + opening[1:]
    subject = "the difference of the two sides" if len(given) == 1 else "these differences"
    if equations:
        law = ", in which `p` is the posterior," if shown["has_posterior"] else ""
        yield f"{opening} {'the equation' if len(equations) == 1 else 'the equations'}{law}"
        yield from equations
    yield f"{'and' if equations else opening} {subject}"
    yield from given
    if all(each["sympy"] == "0" for each in returned):
        yield "It returned 0." if len(returned) == 1 else "It returned 0 for each."
        return
    yield "It returned"
    yield from returned
    if shown["holds"]:
        which = "it" if len(returned) == 1 else "each"
        yield f"The statement compares {which} with 0, and the signs of the factors settle that."


def _denominators(opening: str, found: Sequence[Formula]) -> Iterator[str | Formula]:
    short = [each for each in found if len(each["sympy"]) <= MAX_LENGTH][:MAX_DENOMINATORS]
    rest = len(found) - len(short)
    yield f"{opening}{f' (the JSON report lists {rest} more)' if rest else ''}:"
    if short:
        yield _listed(short)


def _listed(formulas: Sequence[Formula]) -> Formula:
    *others, last = (" ".join(each["latex"]) for each in formulas)
    pieces = [*(rf"{each},\quad" for each in others), last]
    return {"sympy": ", ".join(each["sympy"] for each in formulas), "latex": pieces}
