"""Room to recurse: a sum of a thousand terms is a tree a thousand deep."""

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

RECURSION_LIMIT = 20_000
_STACK_BYTES = 128 * 2**20


def _with_room(work: Callable[[], None]) -> None:
    """Run `work` above a frame so large that the frames of its calls need no allocation.

    CPython keeps frames in small chunks, and maps and unmaps one each time a recursion crosses the
    end of a chunk, which is slow. This function is given a huge frame below. Its chunk is rounded
    up to a power of two, and deeper frames use the spare room.
    """
    work()


_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**18)


def start_deep_thread(work: Callable[[], None]) -> threading.Thread:
    """The main thread's stack cannot be made larger on every system, but another's can."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    usual = threading.stack_size(_STACK_BYTES)
    try:
        thread = threading.Thread(target=_with_room, args=(work,), daemon=True)
        thread.start()
    finally:
        threading.stack_size(usual)
    return thread


def deeply(work: Callable[[], T]) -> T:
    """Run `work` on a thread with a deep stack. The main process needs that to walk large terms."""
    values: list[T] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            values.append(work())
        except BaseException as error:
            errors.append(error)

    usual = sys.getrecursionlimit()
    start_deep_thread(attempt).join()
    sys.setrecursionlimit(usual)
    if errors:
        raise errors[0]
    return values[0]
