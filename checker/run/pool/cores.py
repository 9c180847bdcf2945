"""How many cores this process can keep busy."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_SELF = Path("/proc/self")


def usable_cores() -> int:
    """The affinity mask, capped by any CPU quota: a container sees every core of its host."""
    has_mask = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_mask else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # only Linux has control groups
        cores = min([cores, *filter(None, map(_quota, _control_groups()))])
    return cores


def _control_groups() -> Iterator[Path]:
    """The folders of this process's groups and of those above them, whose quotas bind it too."""
    groups = {}  # by the type of their file system
    for line in _read(_SELF / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            groups["cgroup" if controllers else "cgroup2"] = Path(path)
    for line in _read(_SELF / "mountinfo").splitlines():
        mount, _, system = line.partition(" - ")
        if group := groups.get(system.partition(" ")[0]):
            # A container is often shown only its own part of the hierarchy, from `root` down.
            root, folder = mount.split()[3:5]
            inner = group.relative_to(root) if group.is_relative_to(root) else Path()
            yield from (folder / each for each in (inner, *inner.parents))


def _quota(group: Path) -> int | None:
    """In cores, rounded up. A group with no quota has `max` in version 2, and -1 in version 1."""
    for names in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join(_read(group / name) for name in names).split())
            if quota > 0 and period > 0:
                return math.ceil(quota / period)
    return None


def _read(path: Path) -> str:
    return os.fsdecode(path.read_bytes())
