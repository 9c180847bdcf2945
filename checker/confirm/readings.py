"""A reading, as the question that `driver/Readings.lean` answers."""

from typing import Any

from checker.logic.statement import Declaration
from checker.printing.lean import show_statement


def reading_question(declaration: Declaration) -> dict[str, Any] | None:
    if declaration.statement is None:
        return None
    binders, _, conclusion = f" {show_statement(declaration.statement)}".rpartition(" : ")
    return {"statement": f"∀{binders}, {conclusion}" if binders.strip() else conclusion}
