"""Which hypotheses a theorem needs, and whether its conclusion could say more."""

from dataclasses import replace

from checker.engines.evidence import Engine
from checker.judge.audit.hypotheses import examine
from checker.judge.audit.mutations import Mutation, mutations, negation
from checker.judge.audit.strengthening import is_stronger
from checker.judge.results import Audit, Mutant
from checker.judge.settings import Effort, Settings
from checker.judge.side_queries import Answer, SideQueries
from checker.judge.verdict import Verdict
from checker.logic.statement import Statement
from checker.printing.lean import show

__all__ = ["TIMEOUTS", "audit"]

TIMEOUTS = 3  # how many time limits for a theorem its audit may take
MIN_INSTANCES = 100  # on which a strengthening must hold, unless a solver has covered it


def audit(statement: Statement, settings: Settings) -> Audit:
    """Audit a statement that is not known to fail.

    Each hypothesis is dropped in turn. Then the conclusion is mutated. A mutant that is refuted is
    killed. One survives, and is reported as a possible strengthening, only if it seems to hold and
    is proved to say more than the conclusion.
    """
    queries = SideQueries(settings, each=0.5, total=TIMEOUTS - 1)
    findings = tuple(
        examine(statement, index, queries) for index in range(len(statement.hypotheses))
    )
    queries = SideQueries(replace(settings, effort=Effort.QUICK), each=0.2, total=1)
    tried = [(mutation, _first_look(mutation, queries)) for mutation in mutations(statement)]
    if all(answer.verdict is not Verdict.REFUTED for _, answer in tried):
        denial = negation(statement)
        answer = _first_look(denial, SideQueries(settings, each=0.2, total=0.2))
        if answer.verdict is not Verdict.REFUTED:
            # No instance that meets the hypotheses is within reach, so anything may seem to hold.
            return Audit(findings, unsettled=len(tried) + 1)
        tried.append((denial, answer))
    effort = Effort.NORMAL if settings.effort is Effort.QUICK else settings.effort
    deeply = SideQueries(replace(settings, effort=effort), each=0.3, total=1)
    deeply.budget = queries.budget
    killed, survived = [], []
    for mutation, answer in tried:
        conclusion = mutation.statement.conclusion
        holds = answer.verdict.meets(Verdict.TESTED)
        is_candidate = holds and is_stronger(conclusion, statement, queries)
        if is_candidate and not answer.verdict.is_proof:
            answer = deeply.ask(mutation.statement)
        mutant = Mutant(mutation.change, show(conclusion), answer.verdict)
        if answer.verdict is Verdict.REFUTED:
            killed.append(mutant)
        elif is_candidate and _is_believed(mutation, answer):
            survived.append(mutant)
    return Audit(findings, tuple(killed), tuple(survived), len(tried) - len(killed + survived))


def _first_look(mutation: Mutation, queries: SideQueries) -> Answer:
    return queries.ask(mutation.statement, Engine.SEARCH, Engine.SYMBOLIC)


def _is_believed(mutation: Mutation, answer: Answer) -> bool:
    """Whether the evidence for a mutant is good enough to suggest it.

    Tests alone must be many, and all decided: an undecided instance may be the one at which it
    fails.
    """
    is_well_tested = answer.instances >= MIN_INSTANCES and not answer.undecided
    return answer.verdict.meets(mutation.needs) and (answer.verdict.passes or is_well_tested)
