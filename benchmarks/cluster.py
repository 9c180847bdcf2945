"""A Ray cluster of two nodes, each with one CPU, that never leaves this machine.

`python -m benchmarks.cluster` prints its address, and keeps it until standard input ends. Each line
on standard input kills a node other than the head, without warning.
"""

import os
import sys
import tempfile
from pathlib import Path

# The first keeps Ray on loopback, where it would otherwise look for a route to a public address.
ENVIRONMENT = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Without this file the head asks metadata servers which cloud it is in, statistics or not.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        os.environ.update(ENVIRONMENT, HOME=home)
        os.chdir(home)
        from ray.cluster_utils import Cluster

        node = {
            "num_cpus": 1,
            "num_gpus": 0,
            "node_ip_address": "127.0.0.1",
            "include_dashboard": False,
            "object_store_memory": 100 * 2**20,
        }
        cluster = Cluster(initialize_head=True, head_node_args={**node, "temp_dir": home})
        try:
            others = [cluster.add_node(**node)]
            print(cluster.address, flush=True)
            for _ in sys.stdin:
                if others:
                    cluster.remove_node(others.pop(), allow_graceful=False)
                print("killed", flush=True)
        finally:
            cluster.shutdown()


if __name__ == "__main__":
    main()
