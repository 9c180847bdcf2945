"""Random core-Lean programs, on which the reader's choice of instances, names and notation is
compared with Lean's. `python -m tests.oracle.programs --help` runs the comparison."""
