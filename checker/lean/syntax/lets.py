"""What a `let` declares, in a term or in a `do` block."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax import local_functions
from checker.lean.syntax.binders import binders
from checker.lean.syntax.tree import Binder, LocalFunctions, Name, Syntax, bind
from checker.logic.names import HYGIENE_MARK

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser


def declaration(parser: Parser, at: int) -> tuple[Binder, tuple[Binder, ...], Syntax]:
    """The binder, the parameters and the value.

    As in Lean, the left side is a pattern only if it is no name with parameters.
    """
    if parser.accept("rec"):
        function = local_functions.function(parser)
        itself = Name(at, function.name)
        return Binder(at, function.name), (), LocalFunctions(at, (function,), itself)
    start, depth = parser.index, parser.depth
    try:
        is_anonymous = parser.token.text in (":", ":=")
        binder = Binder(at, "this" if is_anonymous else parser.bound_name())
        parameters = binders(parser, patterns=True)
        if parser.token.text not in (":", ":=", "|"):
            raise parser.unexpected()
    except Unreadable:
        parser.move_to(start)
        parser.depth = depth
        binder, parameters = Binder(at, f"x{HYGIENE_MARK}{at}", pattern=parser.term()), ()
    if parser.accept(":"):
        binder.type = bind("∀", parameters, parser.term())
    return binder, parameters, local_functions.value(parser)
