"""The functions of the prelude, held against real Lean on generated inputs."""
