"""Turns terms and types into Python closures over an environment."""
