"""A Ray cluster of two nodes, each with one CPU, that never leaves this machine.

`python -m benchmarks.cluster` prints its address, and keeps it until standard input ends. A line on
standard input kills the second node, without warning.
"""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from benchmarks.bench import ROOT

# The first keeps Ray on loopback, where it would otherwise look for a route to a public address.
_SETTINGS = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
_NODE = {
    "num_cpus": 1,
    "num_gpus": 0,
    "node_ip_address": "127.0.0.1",
    "include_dashboard": False,
    "object_store_memory": 100 * 2**20,
}


@dataclass(frozen=True)
class TwoNodes:
    address: str
    variables: dict[str, str]  # for the environment of a run that uses it
    process: subprocess.Popen[str]

    def kill_second_node(self) -> None:
        print(file=self.process.stdin, flush=True)
        if self.process.stdout:
            self.process.stdout.readline()


@contextmanager
def two_nodes() -> Iterator[TwoNodes]:
    variables = {**_SETTINGS, "RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        env={**os.environ, **variables},
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        if not (address := process.stdout and process.stdout.readline().strip()):
            raise RuntimeError("the cluster did not start")
        yield TwoNodes(address, variables, process)


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        os.environ.update(_SETTINGS, RAY_TMPDIR=folder, PYTHONPATH=paths)
        os.environ.update(RAY_worker_niceness="0")  # else they starve on a busy machine
        os.chdir(folder)
        from ray.cluster_utils import Cluster

        # With the dashboard and statistics off, Ray still starts their process, and that asks
        # metadata servers which cloud it is in.
        with patch("ray._private.node.Node.start_api_server"):
            cluster = Cluster(initialize_head=True, head_node_args=_NODE)
        try:
            second = cluster.add_node(**_NODE)
            print(cluster.address, flush=True)
            if sys.stdin.readline():
                cluster.remove_node(second, allow_graceful=False)
                print("killed", flush=True)
                sys.stdin.read()
        finally:
            cluster.shutdown()


if __name__ == "__main__":
    main()
