"""`--ray`, on a real cluster of two nodes."""

import json
import socket
from importlib.util import find_spec

import pytest

from benchmarks.cluster import two_nodes
from benchmarks.rows import rows

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("ray"), reason="Ray is an extra")]

USER = """import P.Base
theorem even (n : Nat) : double n = 2 * n := sorry
theorem wrong (n : Nat) : double n = n := sorry
"""
# The nodes' own disks have nothing of the user's.
BLIND_NODES = """
import os
from checker.lean.project.files import DiskFiles

if "LEMMASCOPE_TEST_DRIVER" not in os.environ:
    DiskFiles.read = DiskFiles.folders_above = None
"""


def test_a_cluster_gives_the_same_results_and_survives_the_loss_of_a_node(shell, monkeypatch):
    shell.write("lakefile.toml", 'name = "p"\n[[lean_lib]]\nname = "P"\n')
    shell.write("P/Base.lean", "def double (n : Nat) : Nat := n + n\n")
    shell.write("P/User.lean", USER)
    shell.write("P/Bad.lean", "").write_bytes(b"\xff")
    false = (row for row in rows(3000) if not row["is_true"])
    shell.write("set.jsonl", "".join(f"{json.dumps(row)}\n" for row in false))
    shell.before_every_process(BLIND_NODES)
    monkeypatch.setenv("PYTHONPATH", shell.environment["PYTHONPATH"])
    shell.environment["LEMMASCOPE_TEST_DRIVER"] = "yes"
    with two_nodes() as cluster:
        shell.environment.update(cluster.variables)
        on_cluster = "--ray", cluster.address, "--jobs", "2"
        for words in (
            ("check", "P", "--format", "json"),
            ("audit", "P/User.lean", "--format", "markdown"),
            ("diff", "P/Base.lean", "P/User.lean", "--format", "json"),
        ):
            here, there = shell.run(*words, "--no-cache"), shell.run(*words, *on_cluster)
            assert "wrong" in here.stdout
            assert (there.returncode, there.stdout) == (here.returncode, here.stdout), there.stderr

        words = "check", "set.jsonl", "--format", "jsonl"
        process = shell.start(*shell.words(*words, *on_cluster))
        lines = [process.stdout.readline() for _ in range(100)]
        cluster.kill_second_node()
        assert process.poll() is None
        lines += process.stdout
        assert process.wait() == 1 and "lost a worker" in process.stderr.read()
    assert "".join(lines) == shell.run(*words, "--no-cache").stdout


def test_an_address_with_no_cluster_is_refused_at_once(shell):
    shell.write("T.lean", USER)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert address in shell.refusal("check", "T.lean", "--ray", address)
    assert "HOST:PORT" in shell.refusal("check", "T.lean", "--ray", "local")
