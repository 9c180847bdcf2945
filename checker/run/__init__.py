"""Running the commands: finding sources, worker processes, limits and the cache."""
