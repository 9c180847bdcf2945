"""Undoes the renaming of a type's constructors and fields, and the reordering of its fields.

Every term that builds or takes apart a value is changed with the type, so the statement keeps its
meaning. Whatever depends on the order, as `⟨1, 2⟩`, `p.1` and a derived `Ord` do, was spelled out
when it was read, and so still differs afterwards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from checker.logic.binding import substitute
from checker.logic.definitions import Constructor, Hypothesis, Inductive, Variable
from checker.logic.frozen import frozen
from checker.logic.recursion import Cycle
from checker.logic.terms import Construct, Project, Term, Var


@frozen
class Layout:
    constructors: Mapping[str, str]  # from the new name of each renamed one to its old name
    fields: Mapping[str, str]  # likewise, of a type with one constructor
    order: tuple[int, ...] = ()  # where each of those fields is now, if any has moved

    @classmethod
    def between(cls, old: Inductive, new: Inductive, *, renames: bool) -> "Layout | None":
        """None if there is nothing to change."""
        if new.cycle and new.cycle.members[1:]:
            return None
        constructors = _renaming(list(old.tags), list(new.tags)) if renames else {}
        fields: dict[str, str] = {}
        order: tuple[int, ...] = ()
        if len(old.constructors) == len(new.constructors) == 1:
            before, after = ([var.name for var in t.constructors[0].fields] for t in (old, new))
            if renames and not {var.name for var in new.variables}.intersection(before):
                fields = _renaming(before, after)
            after = [fields.get(name, name) for name in after]
            if before != after and sorted(before) == sorted(set(after)):
                order = tuple(map(after.index, before))
                order = order if _is_scoped([new.constructors[0].fields[i] for i in order]) else ()
        return cls(constructors, fields, order) if constructors or fields or order else None

    @property
    def renamed(self) -> list[tuple[str, str]]:
        return [(old, new) for new, old in (*self.constructors.items(), *self.fields.items())]

    def type(self, new: Inductive) -> Inductive:
        written = new.cycle.equations[0] if new.cycle else new
        assert isinstance(written, Inductive)
        laid = replace(written, constructors=tuple(map(self._constructor, written.constructors)))
        return Cycle(laid).member(new.name) if new.cycle else laid

    def term(self, term: Construct | Project) -> Term:
        if isinstance(term, Project):
            return Project(self.fields.get(term.field, term.field), term.subject, term.type)
        args = tuple(term.args[at] for at in self.order) or term.args
        return Construct(self.constructors.get(term.constructor, term.constructor), args, term.type)

    def _constructor(self, constructor: Constructor) -> Constructor:
        name = self.constructors.get(constructor.name, constructor.name)
        if not (self.fields or self.order):
            return replace(constructor, name=name)
        renamed: dict[Var, Var] = {}
        for var in constructor.fields:
            renamed[var] = Var(self.fields.get(var.name, var.name), substitute(var.type, renamed))
        fields = [Variable(var) for var in renamed.values()]
        proofs = (Hypothesis("", substitute(each, renamed)) for each in constructor.conditions)
        return Constructor(name, (*([fields[at] for at in self.order] or fields), *proofs))


def _renaming(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The names that only one side has, paired in order."""
    gone, come = [name for name in old if name not in new], [n for n in new if n not in old]
    return dict(zip(come, gone, strict=True)) if len(gone) == len(come) else {}


def _is_scoped(fields: Sequence[Var]) -> bool:
    return all(var.type.free.isdisjoint(fields[at:]) for at, var in enumerate(fields))
