"""What the commands find out about one theorem. The reports read nothing else."""

import re
from enum import StrEnum
from functools import cached_property
from typing import Literal

from checker.engines.evidence import Instance
from checker.judge.verdict import Judgement, Verdict
from checker.logic.binding import walk
from checker.logic.definitions import Inductive, Location, Origin
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.statement import Declaration, project_definitions
from checker.logic.terms import Op, Prim, Term
from checker.logic.types import Named
from checker.printing.lean import show_statement
from checker.printing.lean_terms import MAX_PRINTED_NODES


def lasting_name(name: str) -> str:
    """The name without the number of an `example`, which shifts when another is put before it."""
    return re.sub(r"\bexample_\d+$", "example", name)


class Need(StrEnum):
    NEEDED = "needed"
    UNNEEDED = "unneeded"
    STRUCTURAL = "structural"
    UNDECIDED = "undecided"


@frozen
class HypothesisFinding:
    name: str
    status: Need
    reason: str
    verdict: Verdict | None = None  # of the statement without the hypothesis
    counterexample: Instance | None = None


@frozen
class Mutant:
    change: str  # in words, such as "≤ to <"
    conclusion: str
    verdict: Verdict


@frozen
class Audit:
    hypotheses: tuple[HypothesisFinding, ...] = ()
    killed: tuple[Mutant, ...] = ()
    survived: tuple[Mutant, ...] = ()  # each says more than the conclusion, and seems to hold
    unsettled: int = 0  # how many mutants were neither killed nor found to survive


class Change(StrEnum):
    SAME = "same"
    RENAMED = "renamed"
    EQUIVALENT = "equivalent"
    STRONGER = "stronger"
    WEAKER = "weaker"
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    UNSUPPORTED = "unsupported"

    @property
    def regresses(self) -> bool:
        """Whether the new form may say less than the old one."""
        return self in (Change.WEAKER, Change.CHANGED, Change.REMOVED)


LOST_PROOF = "lost-proof"  # it may come with any change


@frozen
class Difference:
    part: str  # such as "conclusion", "hypothesis hx" or "definition f"
    old: str  # empty where the part is new
    new: str  # empty where the part is gone
    # If the part is one or more definitions: each name, with its place on the new side.
    definitions: tuple[tuple[str, Location | None], ...] = ()


@frozen
class Comparison:
    """How a theorem differs from its older form. In `link`, the spec is the older form."""

    change: Change
    reason: str = ""
    old: Declaration | None = None
    differences: tuple[Difference, ...] = ()
    disagreement: Instance | None = None  # values on which the two forms differ
    lost_proof: bool | None = None  # None except in `diff`
    accepted: str = ""  # the reason in a new comment that accepts the change


@frozen
class Reading:
    """How a theorem was read, as plain data. It is empty for one that could not be."""

    statement: str = ""
    assumed_definitions: tuple[str, ...] = ()
    shows_data: bool = False  # it has a `match`, a `Bool`, an inductive type or a project's type

    @classmethod
    def of(cls, declaration: Declaration) -> "Reading":
        if declaration.statement is None:
            return cls()
        reached = project_definitions(*declaration.statement.roots)
        assumed = tuple(each.name for each in reached if each.origin is Origin.ASSUMED)
        if sum(root.size for root in declaration.statement.roots) > MAX_PRINTED_NODES:
            return cls("", assumed)
        shows_data = any(map(_is_data, walk(*declaration.statement.roots)))
        return cls(show_statement(declaration.statement), assumed, shows_data)


def _is_data(node: Node) -> bool:
    match node:
        case Prim(Op.MATCH):
            return True
        case Named(definition) | Term(type=Named(definition)):
            is_own = definition.origin is not Origin.LIBRARY
            return is_own or isinstance(definition, Inductive) or definition.name == "Bool"
    return False


@frozen
class Certificate:
    """A proof in Lean that a theorem is false or vacuous, or else why there is none."""

    name: str = ""  # of the theorem that `text` proves
    text: str = ""
    lemmas: tuple[str, ...] = ()  # commands that come first, and that certificates may share
    is_clash: bool = False
    missing: str = ""  # why there is no `text`, or why it is only an attempt


class LeanReading(StrEnum):
    CONFIRMED = "confirmed"
    DIFFERS = "differs"
    UNCHECKED = "unchecked"


@frozen
class Confirmation:
    """What the user's Lean said of a result."""

    reading: LeanReading = LeanReading.UNCHECKED
    reason: str = ""  # why the reading is unchecked
    difference: Difference | None = None  # `old` is our form, and `new` is Lean's
    certified: bool | None = None  # None unless the theorem is refuted or vacuous
    failure: str = ""  # why it is not certified


@frozen
class Shortfall:
    """The verdict that a theorem should have reached, and who asked for it."""

    required: Verdict
    source: Literal["option", "spec", "baseline"]


@frozen
class Result:
    declaration: Declaration  # the newer form, or the older one where it was removed
    judgement: Judgement
    failed: bool = False  # it counts against the exit status
    audit: Audit | None = None
    comparison: Comparison | None = None
    # Stands in for `declaration.statement` in a run whose report needs no terms.
    printed: Reading | None = None
    certificate: Certificate | None = None  # with `--format lean`
    confirmation: Confirmation | None = None  # with `--lean`
    shortfall: Shortfall | None = None  # where it fails for want of a stronger verdict

    @cached_property
    def reading(self) -> Reading:
        return self.printed or Reading.of(self.declaration)


@frozen
class Omission:
    """A file or a folder whose theorems, if it has any, are not among the results."""

    path: str
    reason: str
    line: int = 0  # where the reason has one


@frozen
class LeanFile:
    """A source as Lean is to compile it."""

    path: str
    source: str  # in which each `example` is a definition, under the name that we gave it
    module: str
    header: tuple[str, ...]  # its imports, and `module` if it is one
    project: str = ""  # the folder of its lakefile, if it has one
    options: tuple[tuple[str, str], ...] = ()  # those that the lakefile sets
    libraries: tuple[str, ...] = ()  # the roots of the modules that are not the project's
    unproved: tuple[tuple[str, str], ...] = ()  # `simp` or `grind`, with a lemma to keep from it
    # The rest is for a file of certificates, which imports this one or else holds a copy of it.
    is_importable: bool = False
    imports: tuple[str, ...] = ()
    reached: tuple[str, ...] = ()  # the project's modules that it imports, directly or not
    body: str = ""  # with its options and without its imports, and with every scope closed
    declared: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()  # what is private, and its examples
    has_mathlib: bool = False


@frozen
class Side:
    """One of the two things that `link` or `diff` compares. With no paths, it is the catalogue."""

    paths: tuple[str, ...] = ()  # as they were given
    revision: str = ""  # as it was given to `--git`
    commit: str = ""  # the short hash of that revision
    root: str = ""  # of the repository, if this is its working tree


@frozen
class Report:
    command: str  # check, audit, link or diff
    results: tuple[Result, ...]
    # The Lean side of the specs among the results, by name, where a Lean source was given too.
    linked: tuple[Result, ...] = ()
    unreadable: tuple[Omission, ...] = ()  # these make the exit status 2
    skipped: tuple[Omission, ...] = ()  # these do not
    lean_files: tuple[LeanFile, ...] = ()  # those that the certificates are about
    unconfirmed: tuple[Omission, ...] = ()  # files that `--lean` could not check in full
    unaffected: int = 0  # files that `diff --git` left out, as no edit reaches them
    unchecked: int = 0  # theorems that `diff --git` lists with no verdict, as they are unchanged
    other_specs: int = 0  # specs that `link` left out, as their modules were not given
    sides: tuple[Side, Side] | None = None  # the old and the new
