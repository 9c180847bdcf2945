"""Running a command: finding sources, worker processes, limits and the cache.

`sources` turns paths into sources, which lie in a tree (`trees`, `git`). `runner` lists their
theorems and has each one examined, from the cache or else by a job (`jobs`) in a worker (`pool`).
`policy` says which results fail. `checking` and `diff` put these together for the commands.
"""
