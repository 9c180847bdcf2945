"""Times lemmascope, and its peers, against its targets. Run with `python -m benchmarks`."""
