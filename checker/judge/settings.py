"""How a statement is to be checked."""

from dataclasses import dataclass

from checker.engines.evidence import Engine


@dataclass(frozen=True)
class Settings:
    """Everything besides the statement that a verdict depends on."""

    engines: tuple[Engine, ...] = tuple(Engine)
    timeout: float = 10.0
    max_size: int | None = None
    challenge_proofs: bool = False  # go on trying to refute a statement after it is proved
    searches_deeply: bool = False  # spend far more on a statement about data that keeps holding
