"""Hides definitions from the prover, by putting unknown functions in their place."""

from collections.abc import Callable
from typing import Any

from checker.judge.compare.canonical_hash import KeyScope
from checker.logic import build
from checker.logic.binding import map_parts
from checker.logic.data import shows_a_value
from checker.logic.definitions import Definition, Variable
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.terms import Call, Term, Var
from checker.logic.types import Fun, Named, Prod, function_type


class Opacity:
    """What is proved for every function holds of the definition, whatever its body is.

    `0 < f x → 0 ≤ f x` is proved with `f` unknown, so dropping to `≤` weakens the theorem.
    `0 < f x → f x < 9` may be true of this `f` and is not proved, so neither is called stronger.
    """

    def __init__(self, hides: Callable[[Definition], bool], scope: KeyScope) -> None:
        self.hides, self.scope = hides, scope
        self._unknowns: dict[tuple[Any, ...], Var] = {}
        self._done: dict[Node, Any] = {}

    @property
    def binders(self) -> tuple[Variable, ...]:
        return tuple(map(Variable, self._unknowns.values()))

    def term(self, term: Term) -> Term:
        hidden: Term = self._visit(term)
        return hidden

    def _visit(self, node: Node) -> Any:
        if not isinstance(node, Term):
            return node
        if node not in self._done:
            if isinstance(node, Call) and self.hides(node.definition):
                self._done[node] = self._unknown(node)
            else:
                self._done[node] = map_parts(node, self._visit)
        return self._done[node]

    def _unknown(self, call: Call) -> Term:
        """An unknown function for a call, applied to its simple and its locally bound arguments.

        Solvers cope best with first-order functions. So an argument such as a function or a list is
        not passed, but selects the unknown: `f xs n` and `f ys n` become `u₁ n` and `u₂ n`.
        """
        definition = call.definition
        if not shows_a_value(call):
            raise Unsupported(f"the type of {definition.name} may be empty")
        types = [definition.type, *(v.type for v in definition.variables if isinstance(v, Var))]
        passed: list[Term] = []
        fixed = []
        for var, arg in zip(definition.variables, call.args, strict=True):
            is_local = any(isinstance(other, Var) and other.level for other in arg.free)
            if isinstance(arg, Term) and not any(var in type_.free for type_ in types):
                if is_local or not isinstance(arg.type, Fun | Named | Prod):
                    passed.append(self.term(arg))
                    fixed.append("")
                    continue
            elif is_local:
                raise Unsupported(f"the type of {definition.name} depends on a bound variable")
            fixed.append(self.scope.key(arg))
        type_ = function_type([arg.type for arg in passed], call.type)
        unknown = Var(f"{definition.name}✝{len(self._unknowns)}", type_)
        return build.apply(self._unknowns.setdefault((definition, type_, *fixed), unknown), *passed)
