"""How a worker has something done by the process that runs its pool.

That process alone opens the cache, and on a cluster it alone can see the files. In any other
process, these are plain calls.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from checker.logic.frozen import frozen

T = TypeVar("T")


@frozen
class Request:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    wants_reply: bool

    def reply(self) -> Any:
        return self.function(*self.arguments)


deliver: Callable[[Request], Any] = Request.reply  # a worker puts its pipe in this place


def ask(function: Callable[..., T], *arguments: Any) -> T:
    value: T = deliver(Request(function, arguments, True))
    return value


def tell(function: Callable[..., None], *arguments: Any) -> None:
    """As `ask`, without waiting."""
    deliver(Request(function, arguments, False))
