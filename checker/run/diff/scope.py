"""Which sources `diff` reads."""

from collections.abc import Sequence

from checker.logic.frozen import frozen
from checker.run.errors import RunError
from checker.run.git import Revision
from checker.run.reading import File, read_bytes
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import Source
from checker.run.trees import Tree

# Of revisions with more sources than this, only what the edits can affect is listed.
MAX_LISTED_FILES = 20


@frozen
class Scope:
    old: list[Source]
    new: list[Source]
    spared: set[File]  # no edit affects these, so they are on the new side alone, if on any
    edited: tuple[list[File], list[File]]  # the other files of each side
    trees: list[set[Tree]]  # of each side
    is_long: bool  # there are too many files to list the spared ones

    @classmethod
    def of(
        cls, runner: Runner, old: Sequence[Source], new: Sequence[Source], *, in_full: bool
    ) -> "Scope":
        spared: set[File] = set()
        if is_git := any(isinstance(file.tree, Revision) for file in files_among(new)):
            from checker.run.diff.affected import spared_files

            spared = spared_files(runner, files_among(old), files_among(new))
        is_long = is_git and len(new) > MAX_LISTED_FILES and not in_full
        before, after = (
            [each for each in side if not (isinstance(each, File) and each in spared)]
            for side in (old, new)
        )
        return cls(
            [each for each in before if _may_hold_theorems(each)],
            [each for each in (after if is_long else new) if _may_hold_theorems(each)],
            spared,
            (files_among(before), files_among(after)),
            [{file.tree for file in files_among(side)} for side in (old, new)],
            is_long,
        )

    @property
    def left_out(self) -> int:
        return len({file.path for file in self.spared}) if self.is_long else 0

    def files_read(self, *sides: Sequence[TheoremRun]) -> list[set[File]]:
        """For each side, the edited files and all that its theorems import.

        Between revisions, each side also gets the paths of the other. Otherwise an old comment or
        axiom would seem new when its file is newly imported.
        """
        found = [set(files) for files in self.edited]
        for files, theorems in zip(found, sides, strict=True):
            for home in {theorem.home for theorem in theorems if theorem.home}:
                files.update(File(home.file.tree, path) for path in home.stamp.paths)
        paths = {file.path for files in found for file in files}
        for files, trees in zip(found, self.trees, strict=True):
            files.update(File(t, path) for t in trees if isinstance(t, Revision) for path in paths)
        return found


def files_among(sources: Sequence[Source]) -> list[File]:
    return [source for source in sources if isinstance(source, File)]


def _may_hold_theorems(source: Source) -> bool:
    """False for a file of imports alone, such as a library's root. Reading it would load them
    all."""
    if not (isinstance(source, File) and source.is_lean):
        return True
    from checker.lean.project.headers import only_imports

    try:
        content = read_bytes(source.tree, source.path)
    except RunError:
        return True
    return content is None or not only_imports(source.path, content)
