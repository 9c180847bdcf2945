"""Which hypotheses a theorem needs, and which small changes to its conclusion are caught."""

from checker.engines.evidence import Engine
from checker.judge.audit.hypotheses import examine
from checker.judge.audit.mutations import Mutation, mutations, negation
from checker.judge.results import Audit, Mutant
from checker.judge.settings import Settings
from checker.judge.side_queries import SideQueries
from checker.judge.verdict import Verdict
from checker.logic.statement import Statement
from checker.printing.lean import show

__all__ = ["TIMEOUTS", "audit"]

TIMEOUTS = 3  # how many time limits for a theorem its audit may take


def audit(statement: Statement, settings: Settings) -> Audit:
    """Of a statement that is not known to fail."""
    queries = SideQueries(settings, each=0.5, total=TIMEOUTS - 1)
    findings = tuple(
        examine(statement, index, queries) for index in range(len(statement.hypotheses))
    )
    queries = SideQueries(settings, each=0.2, total=1)
    mutants = [_tried(mutation, queries) for mutation in mutations(statement)]
    if all(mutant.verdict is not Verdict.REFUTED for mutant in mutants):
        # If even this survives, no instance that meets the hypotheses is within reach.
        mutants.append(_tried(negation(statement), SideQueries(settings, each=0.2, total=0.2)))
    return Audit(
        findings,
        tuple(mutant for mutant in mutants if mutant.verdict is Verdict.REFUTED),
        tuple(m for m in mutants if m.verdict not in (Verdict.REFUTED, Verdict.UNSUPPORTED)),
    )


def _tried(mutation: Mutation, queries: SideQueries) -> Mutant:
    statement = mutation.statement
    verdict = queries.ask(statement, Engine.SEARCH, Engine.SYMBOLIC).verdict
    return Mutant(mutation.change, show(statement.conclusion), verdict)
