"""A proof of `¬ type_of% @NAME`: a value for each variable, and then a computation."""

import re
from functools import partial
from textwrap import indent

from checker.confirm.certificates.context import Context
from checker.confirm.certificates.quantifiers import Guide
from checker.confirm.certificates.structures import instances
from checker.confirm.certificates.tactics import Tactic
from checker.confirm.certificates.values import value_text
from checker.confirm.names import label, lean_name
from checker.engines.evidence import Instance, Witness
from checker.engines.reduction.unfolding import instantiated
from checker.judge.results import Certificate
from checker.judge.settings import Settings
from checker.library.hierarchy import class_name
from checker.logic.binding import walk
from checker.logic.definitions import Variable
from checker.logic.node import Node
from checker.logic.statement import Statement, project_definitions
from checker.logic.terms import Bind, Binding, Call, Term, Var
from checker.logic.types import Fin, Fun, TypeVar
from checker.printing.dialects import Dialect

_ANALYSIS = re.compile(
    r"Filter\.(?!Eventually)|(iterated)?[dD]eriv|HasDeriv|Differentiable|Cont(inuous|Diff)"
    r"|Summable|HasSum|intervalIntegral"
)


def refutation(
    name: str,
    statement: Statement,
    counterexample: Instance,
    context: Context,
    tactic: Tactic,
    dialect: Dialect,
    settings: Settings,
) -> Certificate:
    # By name, as a variable of a special case has the type that it takes there.
    values = {var.name: value for var, value in counterexample.witness.items()}
    witness: Witness = {}
    variables: list[Var | TypeVar] = [*statement.types, *statement.variables]
    for var in variables:
        if var.name not in values or not _has_text(values[var.name], statement):
            return Certificate(missing=f"the value of {var.name} cannot be written as a term")
        witness[var] = values[var.name]
    text = partial(value_text, dialect=dialect)
    given = instances(statement, counterexample.witness, text)
    guide = Guide(settings, text, str(tactic))

    def guided(claim: Term, truth: bool) -> list[str]:
        return [] if given else guide.steps(instantiated(claim, witness), truth)

    proofs = {each: guided(each.prop, True) for each in statement.hypotheses if not each.instance}
    ending = guided(statement.conclusion, False)
    steps = []
    for binder in statement.binders:
        if isinstance(binder, Variable):
            steps.append(f"take {label(binder.var.name)} := {text(witness[binder.var])}")
        elif binder in given:
            steps.append(f"take {label(class_name(binder.prop))} := {given[binder]}")
        elif binder in proofs and (ending or any(proofs.values())):
            proof = "\n".join(proofs[binder])
            steps.append(f"meet by\n{indent(proof, '  ')}" if proof else f"meet by {tactic}")
    if ending and statement.binders and getattr(statement.binders[-1], "instance", False):
        steps.append("repeat take instance_ := inferInstance")
    own = lean_name(f"{name}.refuted")
    head = _head(own, lean_name(name), context.universes(statement))
    proof = "\n".join((*steps, *(ending or [str(tactic)])))
    doubt = _doubt(statement, is_guided=bool(ending))
    return Certificate(own, f"{head}\n{indent(proof, '  ')}", tactic.lemmas, missing=doubt)


def _head(own: str, name: str, universes: list[int] | None) -> str:
    """The first line. With unknown universes it is an `abbrev`, whose proof may determine them."""
    if universes is None:
        return f"abbrev {own} := show ¬ type_of% @{name} by"
    levels = f".{{{', '.join(map(str, universes))}}}" if universes else ""
    return f"theorem {own} : ¬ type_of% @{name}{levels} := by"


def _doubt(statement: Statement, is_guided: bool) -> str:
    """Why the proof is likely to fail, where Lean has not been asked."""
    names = (node.definition.name for node in walk(*statement.roots) if isinstance(node, Call))
    if any(map(_ANALYSIS.match, names)):
        return "Lean's tactics seldom find a limit, a sum of a series or a derivative"
    match statement.conclusion:
        case Bind(Binding.EXISTS, Var(type=Fun(domain))) if not isinstance(domain, Fin | TypeVar):
            return "" if is_guided else "Lean's tactics seldom show that no such function exists"
    return ""


def _has_text(value: Node, statement: Statement) -> bool:
    """Whether Lean can name all that a value uses. It cannot name our solution of a recurrence."""
    known = set(project_definitions(*statement.roots))
    return not value.free and known.issuperset(project_definitions(value))
