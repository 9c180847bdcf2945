"""The instances of `[Mul α]`, `[Group α]` and the like, from the tables of a small model."""

from collections.abc import Callable

from checker.engines.evidence import Witness
from checker.judge.structures import structures
from checker.library.hierarchy import class_name
from checker.library.mathlib.algebra import CLASSES, OPERATIONS, lineage
from checker.logic.definitions import Hypothesis
from checker.logic.node import Node
from checker.logic.statement import Statement


def instances(
    statement: Statement, witness: Witness, text: Callable[[Node], str]
) -> dict[Hypothesis, str]:
    """A term for each instance that Lean cannot find, as its operation is a table of ours."""
    found = {}
    for structure in structures(statement):
        tables = {
            n: text(witness[var]) for n, var in structure.operations.items() if var in witness
        }
        for hypothesis in statement.hypotheses if tables else ():
            name = class_name(hypothesis.prop)
            if name in CLASSES and hypothesis.prop.free == {structure.type}:
                own = {each: tables[each] for each in lineage(name) if each in tables}
                if name in OPERATIONS and own:
                    found[hypothesis] = f"⟨{own[name]}⟩"
    return found
