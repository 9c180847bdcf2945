"""Reads a lowered problem as facts about real numbers, to be refuted."""
