"""Regular expressions that are compiled on first use.

Lean's identifiers span much of Unicode, which makes an expression slow to compile, and a short run
uses few of the reader's.
"""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(*self._source), name)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Only its methods may be used: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
