"""What a certificate must know of a theorem's source, beyond the statement that was read."""

import re

from checker.confirm.terms import is_own
from checker.lean import Theorem
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START
from checker.logic.binding import parts, walk
from checker.logic.frozen import frozen
from checker.logic.statement import Statement
from checker.logic.terms import Call
from checker.logic.types import Fun, Named, Prod, TypeVar, signature

_SORT = rf"{WORD_END}(?:\s+{IDENTIFIER})*\s*:\s*(Type|Sort){WORD_END}([^,)}}\]⦄]*)"
# The modules that are sure to import `norm_num` and `nlinarith`.
_WITH_TACTICS = re.compile(
    r"Mathlib(\.Tactic(\.Linarith)?)?$|Mathlib\.(Probability|Analysis\.SpecialFunctions)\."
)
# The constants that take a proposition as readily as a type.
_OF_ANY_SORT = re.compile(
    r"Subtype|Nonempty|Inhabited|Subsingleton|Decidable\w*|Function\..*|Equiv\b.*|Std\..*|id|Finite"
    r"|Infinite|IsEmpty|Unique|ExistsUnique"
)


@frozen
class Context:
    imports: frozenset[str] = frozenset()  # the modules of Lean and Mathlib, however imported
    headers: tuple[str, ...] = ()  # the theorem's own, and then each `variable`, latest first

    @classmethod
    def of(cls, theorem: Theorem) -> "Context":
        entry = theorem.entry
        variables = (each.text for each in reversed(entry.scope.variables))
        imports = theorem.project.graph.imports(entry.module).standard
        return cls(frozenset(imports), (entry.text.partition(":= by")[0], *variables))

    @property
    def has_mathlib(self) -> bool:
        return any(name.partition(".")[0] == "Mathlib" for name in self.imports)

    @property
    def has_tactics(self) -> bool:
        return any(map(_WITH_TACTICS.match, self.imports))

    @property
    def has_posteriors(self) -> bool:
        return not self.imports.isdisjoint(("Mathlib", "Mathlib.Probability.Kernel.Posterior"))

    def universes(self, statement: Statement) -> list[int] | None:
        """A level for each universe parameter of the theorem, such that its type variables are in
        `Type`.

        A counterexample such as `Fin 2` lives in `Type`, so the certificate must fix the levels: 0
        for `Type u`, and 1 for `Sort u`. None if the headers do not tell how many parameters there
        are, or in what order.
        """
        named: dict[str, int] = {}
        unnamed = []
        for type_ in statement.types:
            pattern = re.compile(WORD_START + re.escape(type_.name) + _SORT)
            found = next(filter(None, map(pattern.search, self.headers)), None)
            if (not found or found[2].strip() == "_") and _may_be_fixed(type_, statement):
                return None
            if not found:
                unnamed.append(int(_may_be_proposition(type_, statement)))
                continue
            level = int(found[1] == "Sort" and "+" not in found[2])
            if found[2].strip() in ("*", "_"):
                unnamed.append(level)
            for name in re.findall(IDENTIFIER, found[2]):
                if name not in ("max", "imax", "_"):
                    named[name] = min(level, named.get(name, level))
        return None if len(set(named.values())) > 1 else [*named.values(), *unnamed]


def _may_be_fixed(type_: TypeVar, statement: Statement) -> bool:
    """Whether it is given to a definition of the project's, which may take only a `Type`."""
    return any(
        type_ in node.free and is_own(node.definition)
        for node in walk(*statement.roots)
        if isinstance(node, Call | Named)
    )


def _may_be_proposition(type_: TypeVar, statement: Statement) -> bool:
    """Whether an auto-bound type gets a `Sort u`, as nothing in the statement needs a `Type u`."""
    for node in walk(*statement.roots):
        is_constant = isinstance(node, Call | Named)
        if isinstance(node, Call | Named) and _OF_ANY_SORT.fullmatch(node.definition.name):
            continue
        if is_constant or isinstance(node, Prod):
            results = (
                signature(each)[1] if isinstance(each, Fun) else each for each in parts(node)
            )
            if type_ in results:
                return False
    return True
