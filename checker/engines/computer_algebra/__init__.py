"""The check in sympy: a second opinion that shares no rule with the other engines.

It reads the statement and the library's definitions for itself, so it checks lowering too.
"""

from checker.engines.computer_algebra.check import Check, check

__all__ = ["Check", "check"]
