"""Tells a worker that has overrun its limit, or hangs, from one that is paused or starved."""

import time

PATIENCE = 30.0  # seconds on the wall, beyond its limit, for which a worker may stand still
_PROGRESS = 0.25  # seconds of CPU time; a worker that only polls for something uses less
_LONGEST_STEP = 1.0  # a longer gap between two looks means that this process stood still too


class Stopwatch:
    """Times one step of a task, from the moment when its worker had used `cpu` seconds."""

    def __init__(self, pid: int, cpu: float) -> None:
        self._pid = pid
        self._cpu_at_start = self._cpu_at_progress = cpu
        self._started = self._looked = time.monotonic()
        self._still = 0.0  # seconds on the wall since the worker last made progress

    def overrun(self, limit: float) -> str | None:
        """Why the worker must be stopped, if it must. To be asked several times a second."""
        now = time.monotonic()
        self._still += min(now - self._looked, _LONGEST_STEP)
        self._looked = now
        if now - self._started <= limit:  # one thread cannot have used more CPU time than that
            return None
        cpu = _cpu_time(self._pid)
        if cpu - self._cpu_at_start > limit:
            return f"it was stopped at the time limit, after {limit:g} s of CPU time"
        if cpu - self._cpu_at_progress >= _PROGRESS:
            self._cpu_at_progress, self._still = cpu, 0.0
        if self._still > limit + PATIENCE:
            return f"it was stopped at the time limit, after hanging for {limit + PATIENCE:g} s"
        return None


def _cpu_time(pid: int) -> float:
    """Where the system will not say, the worker seems to hang, and so is stopped in the end."""
    import psutil  # type: ignore[import-untyped, unused-ignore]  # few runs get this far

    try:
        times = psutil.Process(pid).cpu_times()
    except (psutil.Error, OSError):
        return 0.0
    return float(times.user + times.system)
