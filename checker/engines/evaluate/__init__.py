"""The exact evaluator. It judges the other engines, and shares no code with their encoders."""

from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.trial import evaluate, replay
from checker.engines.evaluate.values import Assignment, Function, algebraic

__all__ = ["INFINITY", "Assignment", "Function", "Value", "algebraic", "evaluate", "replay"]
