"""The exact evaluator. It judges the other engines, and shares no code with their encoders."""

from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.trial import evaluate
from checker.engines.evaluate.values import Assignment, Function, real_root

__all__ = ["INFINITY", "Assignment", "Function", "Value", "evaluate", "real_root"]
