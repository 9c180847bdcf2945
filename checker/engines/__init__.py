"""The engines: each takes a lowered statement and gives evidence."""
