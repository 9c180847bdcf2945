"""Data sets: `rows` takes a JSONL file apart, and `answers` has each row checked."""
