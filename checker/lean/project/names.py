"""Lean's rules for which constants a name may mean.

The innermost enclosing namespace that has the name wins. Failing that, the root and the opened
namespaces compete, and elaboration chooses among them. So to look past a namespace, we must know
that neither Lean, Mathlib nor any import declares the name in it. Otherwise the result has a
`doubt`, and is refused if it is used.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from checker.lean.project import prelude, upstream
from checker.lean.project.conventions import FORMER_NAMES
from checker.lean.project.outline import Entry, Open, names_in
from checker.lean.syntax.tokens import unescaped
from checker.logic.frozen import frozen
from checker.logic.names import enclosing, join, short_name

if TYPE_CHECKING:
    from checker.lean.project.environment import Environment

# Aliases in the root namespace, and notation that is no more than a name. Without Mathlib a file
# may declare such a name itself.
_ROOT_ALIASES = {
    "true": "Bool.true",
    "false": "Bool.false",
    "not": "Bool.not",
    "and": "Bool.and",
    "or": "Bool.or",
    "xor": "Bool.xor",
    "some": "Option.some",
    "none": "Option.none",
    "max": "Max.max",
    "min": "Min.min",
    "pure": "Pure.pure",
    "bind": "Bind.bind",
    "failure": "Alternative.failure",
    "throw": "MonadExcept.throw",
    "get": "MonadState.get",
    "set": "MonadStateOf.set",
    "modifyGet": "MonadState.modifyGet",
    "read": "MonadReader.read",
    "insert": "Insert.insert",
    "decide": "Decidable.decide",
    "compare": "Ord.compare",
    "toString": "ToString.toString",
    "default": "Inhabited.default",
    "compl": "Compl.compl",
    "norm": "Norm.norm",
    "inner": "Inner.inner",
    "edist": "EDist.edist",
    "ℕ": "Nat",
    "ℤ": "Int",
    "ℚ": "Rat",
    "ℝ": "Real",
    "ℂ": "Complex",
}
# Mathlib's scoped notation that looks like a name. A file that binds one has not imported it.
_SCOPED_NAMES = {
    "π": {"Real": "Real.pi", "Nat.Prime": "Nat.primeCounting"},
    "ℙ": {"ProbabilityTheory": "MeasureTheory.volume"},
    "rexp": {"Real": "Real.exp"},
    "cexp": {"Complex": "Complex.exp"},
    "conj": {"ComplexConjugate": "Star.star"},
    "φ": {"Nat": "Nat.totient", "goldenRatio": "Real.goldenRatio"},
    "ψ": {"goldenRatio": "Real.goldenConj"},
    # Mathlib has moved each of these from the first scope to the second.
    **{
        symbol: dict.fromkeys(
            ("ArithmeticFunction", f"ArithmeticFunction.{scope}"), f"ArithmeticFunction.{name}"
        )
        for symbol, scope, name in (
            ("σ", "sigma", "sigma"),
            ("Ω", "Omega", "cardFactors"),
            ("ω", "omega", "cardDistinctFactors"),
            ("μ", "Moebius", "moebius"),
            ("ζ", "zeta", "zeta"),
            ("Λ", "vonMangoldt", "vonMangoldt"),
        )
    },
}


@frozen
class Global:
    """A constant: Lean's or Mathlib's, or else one that `entry` declares, itself or as a member."""

    name: str
    entry: Entry | None = None
    doubt: tuple[str, str] | None = None  # a blocker, and why the name may mean something else


class Names:
    """The names at one declaration."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._shared, self._scope = environment.shared, environment.scope
        self._graph, self._imports = environment.shared.graph, environment.imports

    def resolve(self, written: str, own: Entry | None = None) -> tuple[list[Global], list[str]]:
        """The constants that the longest known prefix of a name may mean, and the fields after it.

        `own` is the definition whose body is being read, which takes precedence over every other
        constant. That is not so for a name that a notation wrote, which has its own environment.
        """
        parts = unescaped(written).split(".")
        for length in range(len(parts), 0, -1):
            name = ".".join(parts[:length])
            if own is self._environment.entry and self._refers_to(name, own):
                return [Global(own.name, own)], parts[length:]
            if found := self._candidates(name):
                return found, parts[length:]
        return [], []

    def exact(self, name: str, shortened: bool = False) -> Global | None:
        """The constant of this full name. `shortened` says that only its last part was written,
        which does not find a protected one."""
        name = unescaped(name)
        for entry in reversed(self._graph.declared.get(name, ())):
            if entry.keyword != "export" and self._environment.sees(entry):
                hidden = shortened and "protected" in entry.command.modifiers
                return None if hidden else Global(name, entry)
        owner, _, member = name.rpartition(".")
        for entry in self._graph.declared.get(owner, ()):
            if self._environment.sees_member(entry, member):
                hidden = shortened and entry.members[member] == "protected"
                return None if hidden else Global(name, entry)
        protected = self._shared.library(name)
        if protected is None or (shortened and (protected or upstream.is_protected(name))):
            return None
        return self._from_library(name)

    def member(self, name: str, exact: Global | None) -> Global | None:
        """For dot notation, which sees opened namespaces and exports but not the enclosing ones.
        After `open A`, `xs.f` is `A.List.f xs` unless there is a `List.f`."""
        if exact and self.is_imported(exact):
            return exact
        own = [each for each in self._at_root(name) if each.entry]
        home = own and upstream.home(*name.rpartition(".")[::2])
        if own[1:] or (home and self._may_import(home)):
            return replace(own[0], doubt=("shadowed name", f"`{name}` may have two meanings"))
        return own[0] if own else exact

    @cached_property
    def opens(self) -> tuple[Open, ...]:
        """Each `open` under every full name that it may have."""
        if self._scope not in self._shared.opened:
            opens: list[Open] = []
            for each in self._scope.opens:
                plain = [other.name for other in opens if other.is_plain]
                opens += (replace(each, name=name) for name in self._namespaces(each, plain))
            self._shared.opened[self._scope] = tuple(opens)
        return self._shared.opened[self._scope]

    def is_namespace(self, name: str, before: int) -> bool:
        """Whether the name is certain to be a namespace, by this offset in the file."""
        return self._is_project_namespace(name, before) or upstream.is_namespace(name)

    def _refers_to(self, name: str, own: Entry) -> bool:
        if "." not in name and "protected" in own.command.modifiers:
            return False
        # After `def _root_.A.f` the namespace is not `A`, and yet `f` is the definition.
        shortest = name.count(".") == ("protected" in own.command.modifiers)
        is_inside = f".{own.name}".startswith(f".{join(self._scope.namespace, '')}")
        if (shortest or is_inside) and not own.mutual:
            return f".{own.name}".endswith(f".{name}")
        return any(own.name == join(each, name) for each in (*enclosing(self._scope.namespace), ""))

    def _candidates(self, name: str) -> list[Global]:
        if name.startswith("_root_."):
            return self._within("", name.removeprefix("_root_."))[:1]
        skipped: list[str] = []  # namespaces in which we found nothing that is sure to be there
        for namespace in enclosing(self._scope.namespace):
            found = self._within(namespace, name)
            if found and self.is_imported(found[0]):
                break
            skipped.append(namespace)
        else:
            found = self._at_root(name)
        return self._unless_shadowed(skipped, name, found)

    def _within(self, namespace: str, name: str) -> list[Global]:
        """The constant of that name in a namespace, and those that are exported to it."""
        full, shortened = join(namespace, name), bool(namespace) and "." not in name
        exports = (each for each in self._graph.declared.get(full, ()) if each.keyword == "export")
        aliases = [self.exported(each) for each in exports if self._environment.sees(each)]
        if "." not in name:
            aliases = [each for each in aliases if not self._is_protected(each)]
        found = self.exact(full, shortened)
        if aliases and not found and upstream.declares(full):
            found = Global(full)
        return [found, *aliases] if found else aliases

    def _at_root(self, name: str) -> list[Global]:
        root = self._within("", name)
        if "." in name and root and self.is_imported(root[0]):
            return root[:1]  # a full name has no rivals
        candidates: list[Global | None] = [*root]
        if name in _ROOT_ALIASES:
            alias = self.exact(_ROOT_ALIASES[name]) or Global(_ROOT_ALIASES[name])
            own = [each for each in root if each.entry]
            candidates = [*own, alias] if name.isascii() or not own else [*own]
        for scope, meant in _SCOPED_NAMES.get(name, {}).items():
            if scope in self._environment.open_namespaces:
                candidates.append(Global(meant))
        for each in self.opens:
            if each.is_plain and name not in each.hiding:
                candidates += self._within(each.name, name)
            listed = (*((one, one) for one in each.only or ()), *each.renamed)
            for old, new in listed:
                if f"{name}.".startswith(f"{new}."):
                    candidates += self._within("", join(each.name, old + name[len(new) :]))
        return [found for found in dict.fromkeys(candidates) if found]

    def _unless_shadowed(self, skipped: list[str], name: str, found: list[Global]) -> list[Global]:
        """What was found further out, unless one of the skipped namespaces has the name after all.

        In `namespace Int`, `sqrt` is `Int.sqrt` and never `Real.sqrt`, whether or not the library
        knows the first. Where it is not known whether the inner one is imported, the name is in
        doubt.
        """
        if prelude.owns(self._environment.module):  # which is written in the library's names
            return found
        for namespace in skipped:
            inner = self.exact(f"{namespace}.{name}", "." not in name)
            if inner and not found:
                return [inner]
            home = found and upstream.home(namespace, name)
            if inner and not home:
                home = upstream.MATHLIB
            if home and self._may_import(home):
                known = inner or Global(f"{namespace}.{name}")
                if not any(each.entry for each in found) and home != upstream.UNLISTED:
                    return [known]
                reason = f"`{name}` may be `{known.name}`, which Lean or Mathlib may declare"
                return [replace(each, doubt=("shadowed name", reason)) for each in found]
        unread = self._environment.unread
        if unread and unread.only_extends:
            skipped = [each for each in skipped if upstream.is_namespace(each)]
        if skipped and unread and not _is_basic(name, found):
            doubt = unread.blocker, f"{unread.what} may declare `{skipped[0]}.{name}`"
            return [replace(each, doubt=doubt) for each in found]
        return found

    def _from_library(self, name: str) -> Global:
        """A constant of the library. Without an import of Mathlib its name is free, so a missing
        import may declare something else by it."""
        unread = self._environment.unread
        if unread and "Mathlib" not in self._imports.packages and not upstream.is_core(name):
            return Global(name, doubt=(unread.blocker, f"{unread.what} may declare `{name}`"))
        return Global(name)

    def is_imported(self, found: Global) -> bool:
        """Whether Lean is certain to have the constant here. A file that imports no Mathlib is
        still read with Mathlib's names, but those hide none of its own."""
        if found.entry or found.name in FORMER_NAMES:
            return bool(found.entry)
        return "Mathlib" in self._imports.standard or upstream.is_core(found.name)

    def _may_import(self, home: str) -> bool:
        return home == upstream.CORE or bool(self._imports.packages or self._imports.missing)

    def _is_protected(self, found: Global) -> bool:
        if found.entry:
            return found.entry.name == found.name and "protected" in found.entry.command.modifiers
        return bool(self._shared.library(found.name))

    def _namespaces(self, written: Open, already_open: list[str]) -> list[str]:
        if written.name.startswith("_root_."):
            return [written.name.removeprefix("_root_.")]
        names = []
        for namespace in (*enclosing(written.inside), ""):
            names.append(join(namespace, written.name))
            if self.is_namespace(names[-1], written.at):
                break
        inner = (join(namespace, written.name) for namespace in reversed(already_open))
        return [*names, *(name for name in inner if self.is_namespace(name, written.at))]

    def _is_project_namespace(self, name: str, before: int) -> bool:
        environment = self._environment
        # Namespaces are not private: a public declaration has those of the file's own imports.
        imported = self._graph.view(environment.module, is_public=False).modules
        return any(
            module.namespaces[name] < before if module is environment.module else module in imported
            for module in self._graph.namespaces.get(name, ())
        )

    def exported(self, export: Entry) -> Global:
        """The constant that an `export` makes an alias of. If that is not clear, it is the `export`
        command itself, any use of which is refused."""
        target = join(names_in(export.text)[0], short_name(export.name))
        found, fields = self._shared.at(export).names.resolve(target)
        return found[0] if len(found) == 1 and not fields else Global(export.name, export)


def _is_basic(name: str, found: list[Global]) -> bool:
    """Whether it is a name that no library would declare again, such as `Nat` or `Finset.range`, as
    against `Even` or `gcd`."""
    return name.partition(".")[0] in upstream.BASIC_NAMES and not any(f.entry for f in found)
