"""Random programs: the moves of a few themes, among changes of scope and theorems.

A theorem asks about the residue of a number, so it is about as often true as false, and a wrong
choice among rival candidates changes its truth about half the time.
"""

import random

from tests.oracle.programs.carriers import BOOL, NAT, PROP, SMALL, atom, fin
from tests.oracle.programs.instances import Instances, Operators
from tests.oracle.programs.names import Names
from tests.oracle.programs.notation import Notation
from tests.oracle.programs.variables import Variables
from tests.oracle.programs.world import Frame, World

THEMES = [Instances] * 3 + [Operators] * 4 + [Names] * 3 + [Notation] * 2 + [Variables] * 2
NAMESPACES = ["A", "A", "B", "B", "A.B", "Nat", "Nat", "Int"]


def program(seed, index):
    """A list of commands. Its theorems are named `claim1`, `claim2` and so on, with gaps."""
    world = World(random.Random(f"{seed} {index}"))
    world.binders.append(lambda: (world.fresh("x"), world.pick(BOOL, SMALL, fin(3))))
    kinds = dict.fromkeys(world.pick(*THEMES) for _ in range(world.pick(1, 1, 2, 2, 3)))
    themes = [kind(world) for kind in kinds]
    for _ in range(world.random.randint(4, 7)):
        for _ in range(world.random.randint(1, 3)):
            if world.chance(0.5):
                change_scope(world)
            world.pick(*themes).move()
        if world.chance(0.35):
            change_scope(world)
        for _ in range(world.pick(1, 1, 2)):
            theorem(world)
    return world.commands


def change_scope(world):
    frame, roll = world.frames[-1], world.random.random()
    others = [each for each in world.spaces if each not in world.enclosing()]
    if frame.closing and roll < 0.2 * len(world.frames):
        world.emit(world.frames.pop().closing)
    elif others and roll > 0.75:
        space, is_scoped = world.pick(*others), world.chance(0.4)
        world.emit(f"open {'scoped ' * is_scoped}{'.'.join(space)}")
        frame.activated.append(space)
        frame.opened += [space] * (not is_scoped)
    elif world.chance(0.3):
        name = world.pick("", " S")
        world.emit(f"section{name}")
        world.frames.append(Frame(world.namespace, f"end{name}"))
    else:
        name = world.pick(*NAMESPACES)
        world.emit(f"namespace {name}")
        world.frames.append(Frame((*world.namespace, *name.split(".")), f"end {name}"))
        world.spaces.append(world.namespace)


def theorem(world):
    if not world.usable(NAT, PROP):
        return
    prefix, frame = "", Frame(world.namespace)
    name = world.fresh("claim")
    if world.spaces and world.chance(0.1):
        space = world.pick(*world.spaces)
        prefix = f"open {'.'.join(space)} in\n"
        frame.opened, frame.activated = [space], [space]
    elif world.chance(0.12):
        space = world.pick("A", "B", "Nat", "Int")
        name, frame.namespace = f"{space}.{name}", (*world.namespace, space)
    world.frames.append(frame)
    world.bound = list(dict(world.gathered("variables")).items())
    binders = ""
    for _ in range(world.pick(0, 0, 0, 0, 0, 1, 1, 2)):
        binder = world.pick(*world.binders)()
        if isinstance(binder, tuple):
            world.bound.append(binder)
            binder = f"({binder[0]} : {binder[1].name})"
        binders += binder and f" {binder}"
    if world.bound and world.chance(0.15):
        binders += f" (h : {proposition(world)})"
    world.emit(f"{prefix}theorem {name}{binders} : {proposition(world)} := sorry")
    world.bound = []
    world.frames.pop()


def proposition(world):
    if world.bound and world.chance(0.3):  # its truth turns on the range of the variable
        name, carrier = world.pick(*world.bound)
        limit = world.pick("1", "2", "3", "4", f"{atom(world.number(1))} % 7")
        return f"{carrier.read(name)} {world.pick(*'<≤≤≠')} {limit}"
    type_, text = world.take(world.usable(NAT, PROP))
    if type_ is PROP:
        return f"¬({text})" if world.chance(0.4) else text
    text = atom(text, loose=True)
    return world.pick(
        f"{text} % 7 < {world.pick(3, 4, 4)}",
        f"{text} % 4 ≥ 2",
        f"{text} % 2 = {world.pick(0, 1)}",
        f"{text} % 5 ≤ 2",
    )
