"""Tasks as bytes that mean the same on a machine which has none of the user's files."""

import io
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from checker.lean.errors import SourceError
from checker.lean.project.files import Files
from checker.logic.frozen import frozen
from checker.run.errors import RunError
from checker.run.pool.parent import ask
from checker.run.pool.workers import Task
from checker.run.trees import Tree


def packed(task: Task) -> bytes:
    return task.pickled_by(_pickled)


def run_packed(task: bytes) -> Iterator[bytes]:
    """Runs in a worker. Results stay pickled on the way back, so the actor needs no deep stack."""
    function, arguments = pickle.loads(task)
    return map(pickle.dumps, function(*arguments))


def _pickled(value: Any) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        is_tree = hasattr(type(obj), "obstacle") and hasattr(type(obj), "open")
        return (_DistantTree, (pickle.dumps(obj),)) if is_tree else NotImplemented


@frozen
class _DistantTree:
    """Stands in for a tree on the cluster. Each read is sent back to the user's machine."""

    tree: bytes

    def open(self) -> Files:
        return self

    def read(self, path: str) -> bytes | None:
        content: bytes | None = self._ask(_read, path)
        return content

    def folders_above(self, path: str) -> Iterable[str]:
        return list(self._ask(_folders_above, path))

    def obstacle(self, path: str) -> str:
        return str(self._ask(_obstacle, path))

    def _ask(self, question: Callable[[Tree, Files, str], Any], path: str) -> Any:
        if isinstance(answer := ask(_answer, self.tree, question, path), Exception):
            raise answer
        return answer


def _answer(tree: bytes, question: Callable[[Tree, Files, str], Any], path: str) -> Any:
    try:
        return question(*_opened(tree), path)
    except (SourceError, RunError) as error:
        return error


@lru_cache(maxsize=2)
def _opened(pickled: bytes) -> tuple[Tree, Files]:
    tree = pickle.loads(pickled)
    return tree, tree.open()


def _read(tree: Tree, files: Files, path: str) -> bytes | None:
    return files.read(path)


def _folders_above(tree: Tree, files: Files, path: str) -> list[str]:
    return list(files.folders_above(path))


def _obstacle(tree: Tree, files: Files, path: str) -> str:
    return tree.obstacle(path)
