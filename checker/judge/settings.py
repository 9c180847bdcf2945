"""How a statement is to be checked."""

from dataclasses import dataclass
from enum import StrEnum

from checker.engines.evidence import Engine
from checker.judge.verdict import Verdict

SPECS_REQUIRE = Verdict.BOUNDED


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    THOROUGH = "thorough"


@dataclass(frozen=True)
class Settings:
    """Everything besides the statement that a verdict depends on."""

    engines: tuple[Engine, ...] = tuple(Engine)
    timeout: float = 10.0
    max_size: int | None = None
    challenge_proofs: bool = False  # go on trying to refute a statement after it is proved
    effort: Effort = Effort.NORMAL
    required: Verdict | None = None  # a theorem fails if it is below this
    shows_examples: bool = True  # else an instance at which it holds is left blank
