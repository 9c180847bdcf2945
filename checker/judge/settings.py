"""How a statement is to be checked."""

from collections.abc import Iterable
from enum import StrEnum

from checker.engines.evidence import Engine
from checker.judge.verdict import Verdict
from checker.logic.frozen import frozen

SPECS_REQUIRE = Verdict.BOUNDED


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    THOROUGH = "thorough"


@frozen
class Settings:
    """Everything besides the statement that a verdict depends on."""

    engines: tuple[Engine, ...] = tuple(Engine)
    timeout: float = 10.0
    max_size: int | None = None
    challenge_proofs: bool = False  # go on trying to refute a statement after it is proved
    effort: Effort = Effort.NORMAL
    required: Verdict | None = None  # a theorem fails if it is below this
    shows_examples: bool = True  # else an instance at which it holds is left blank
    improves_examples: bool = True  # look for one that teaches, which can cost more than the check
    trusts_proofs: bool = True  # a proof shortens the search; not if Lean may never have seen it

    def asks_sympy(self, is_spec: bool) -> bool:
        """Importing it costs more than most checks, so Lean gets it only on request."""
        is_named = len(self.engines) < len(Engine)
        is_wanted = is_spec or is_named or self.effort is Effort.THOROUGH
        return is_wanted and Engine.SYMPY in self.engines

    @classmethod
    def of(
        cls,
        engines: Iterable[str] = (),
        timeout: float | None = None,
        max_size: int | None = None,
        require: str | None = None,
        effort: str | None = None,
        shows_examples: bool = True,
        improves_examples: bool = True,
    ) -> "Settings":
        """From options. Equal choices give equal settings, as those are part of cache keys."""
        chosen, required = set(map(Engine, engines)), Verdict(require) if require else None
        return cls(
            tuple(engine for engine in Engine if engine in chosen or not chosen),
            float(timeout or cls.timeout),
            max_size,
            bool(required and required.is_proof),
            Effort(effort or cls.effort),
            required,
            shows_examples,
            shows_examples and improves_examples,
        )
