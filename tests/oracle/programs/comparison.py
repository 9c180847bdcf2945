"""Sets lemmascope's answers beside Lean's."""

from collections import Counter
from dataclasses import dataclass, field

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.lowering import lower
from checker.lean import read_text
from checker.logic.binding import bind
from checker.logic.build import prim
from checker.logic.errors import Unsupported
from checker.logic.terms import Binding, Op
from tests.oracle.programs.judge import CLAIM

WORK = 20_000  # ample for the finite types here, and it cuts short a search of an infinite one


def our_answers(commands):
    """For each theorem its truth, or the reason why there is no answer."""
    declarations = read_text("\n".join(commands) + "\n")
    return {CLAIM.search(each.name)[0]: answer(each) for each in declarations}


def answer(declaration):
    if declaration.statement is None:
        return declaration.blocker or declaration.reason
    try:
        problem = lower(declaration.statement)
    except Unsupported as error:
        return error.blocker
    claim = problem.goal
    for premise in reversed(problem.premises):
        claim = prim(Op.IMPLIES, premise.formula, claim)
    for var in reversed(problem.variables):
        claim = bind(Binding.FORALL, var, claim)
    truth = None if problem.types else evaluate(claim, Assignment({}, {}), problem, WORK)
    return "read, but not decided by the evaluator" if truth is None else truth


@dataclass
class Tally:
    agreed: Counter = field(default_factory=Counter)  # by truth
    refused: Counter = field(default_factory=Counter)  # by reason
    wrong: list = field(default_factory=list)  # a program, and the name of its theorem

    @classmethod
    def of(cls, programs):
        tally = cls()
        for judged in programs:
            ours = our_answers(judged.accepted)
            for name, truth in judged.truths.items():
                if isinstance(ours[name], str):
                    tally.refused[ours[name]] += 1
                elif ours[name] == truth:
                    tally.agreed[truth] += 1
                else:
                    tally.wrong.append((judged, name))
        return tally

    @property
    def total(self):
        return self.agreed.total() + self.refused.total() + len(self.wrong)


def shown(judged, name):
    """The program up to the theorem, without the other theorems."""
    commands = judged.accepted
    names = [found and found[0] for found in map(CLAIM.search, commands)]
    end = names.index(name)
    return [commands[index] for index in range(end) if not names[index]] + [commands[end]]


def shrunk(ask, judged, name):
    """Drop commands while the answers still differ. The reader is asked first, as it is faster."""
    truth, commands = judged.truths[name], shown(judged, name)
    for width in (1, 2, 1):  # a namespace and its `end` can only go together
        for start in reversed(range(len(commands) - width)):
            fewer = commands[:start] + commands[start + width :]
            if start + width < len(commands) and our_answers(fewer).get(name) is (not truth):
                trial = ask(fewer)
                if "x" not in trial.marks and trial.truths.get(name) is truth:
                    commands = fewer
    return commands
