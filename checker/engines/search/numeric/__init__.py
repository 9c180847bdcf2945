"""Local search on a lowered problem, whose values are numbers, points and flat tables.

Chance never meets `∑ i, p i = 1` or `x * x = 2`. This search mends one cell at a time, and solves
for the value that the cell needs.
"""

from checker.engines.search.numeric.definitions import with_definitions
from checker.engines.search.numeric.driver import search, shrunk

__all__ = ["search", "shrunk", "with_definitions"]
