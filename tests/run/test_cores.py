"""The default number of workers, from mock files of control groups."""

import os

import pytest

from checker.run.pool import cores

V1 = "4:memory:/other\n2:cpu,cpuacct:/pod/job\n0::/\n"
V2 = "0::/pod/job\n"


def v1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": f"{quota}\n", f"{folder}/cpu.cfs_period_us": "100000\n"}


@pytest.mark.skipif(os.name != "posix", reason="the mock paths are those of Linux")
@pytest.mark.parametrize(
    ("groups", "root", "files", "expected"),
    [
        ("0::/\n", "/", {"cpu.max": "200000 100000\n"}, 2),
        (V2, "/", {"pod/job/cpu.max": "150000 100000\n"}, 2),
        (V2, "/", {"pod/job/cpu.max": "10000 100000\n"}, 1),
        (V2, "/", {"pod/job/cpu.max": "max 100000\n"}, 8),
        (V2, "/", {"pod/job/cpu.max": "6400000 100000\n"}, 8),
        (V2, "/", {"pod/job/cpu.max": "500000 100000\n", "pod/cpu.max": "300000 100000\n"}, 3),
        (V2, "/", {"pod/job/cpu.max": "nonsense", "other/cpu.max": "1 1"}, 8),
        (V1, "/", v1("pod/job", 400000), 4),
        (V1, "/", v1("pod/job", -1), 8),
        (V1, "/pod/job", v1(".", 300000), 3),
        (V1, "/pod", v1("job", 200000), 2),
        ("nonsense", "/", {}, 8),
        (None, "/", {}, 8),
    ],
)
def test_the_least_of_the_mask_and_the_quotas(tmp_path, monkeypatch, groups, root, files, expected):
    mount = tmp_path / "mount"
    for name, content in files.items():
        (mount / name).parent.mkdir(parents=True, exist_ok=True)
        (mount / name).write_text(content)
    if groups:
        system = "cgroup" if groups == V1 else "cgroup2"
        (tmp_path / "cgroup").write_text(groups)
        (tmp_path / "mountinfo").write_text(
            f"1 0 8:1 / / rw - ext4 /dev/sda1 rw\n2 1 0:33 {root} {mount} rw - {system} cgroup rw\n"
        )
    monkeypatch.setattr(cores, "_SELF", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert cores.usable_cores() == expected
