"""Jobs for the pool's tests. They are in a module that a spawned worker can import."""

import os
import time

from checker.run.pool.serving import retire


def echo(value):
    yield value


def own_pid():
    yield os.getpid()


def last_task():
    retire()
    yield os.getpid()


def read_elsewhere(tree, path):
    os.chdir(os.sep)
    os.chdir = None  # so that it cannot go back
    yield tree.open().read(path)


def hang_after(value):
    yield value
    time.sleep(600)


def spin_after(value):
    yield value
    while True:
        pass


def nap_after(value, seconds):
    yield value
    time.sleep(seconds)
    yield "awake"


def die():
    yield "before"
    os._exit(3)


def raise_error():
    yield 1 // 0


def hoard():
    yield len(bytes(3_000_000_000))


def recurse(depth):
    def deeper(left):
        return 1 + sum(map(deeper, [left - 1])) if left else 0

    yield deeper(depth)
