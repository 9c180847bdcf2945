"""Section variables, whose types and hypotheses may come to mean something else later."""

from tests.oracle.programs.carriers import BOOL, NAT, SMALL, Carrier, fin

# Whichever `Fin` the name means where it is used.
INDEX = Carrier("Idx", None, lambda x: f"{x}.val", True)


class Variables:
    def __init__(self, world):
        self.world = world
        self.hypotheses = []  # each with the frame that it lasts for
        self.sizes = world.random.sample(range(1, 8), 7)
        self.redefinition("Idx")
        self.redefinition("bound")
        world.offer(NAT, lambda: "bound")
        self.variable()

    def move(self):
        moves = [self.variable, self.hypothesis, self.inclusion, self.redefinition] * 2
        self.world.pick(*moves, self.other, self.definition)()

    def redefinition(self, name=None):
        world = self.world
        name = name or world.pick("Idx", "bound")
        if (*world.namespace, name) not in world.names:
            self.sizes.append(size := self.sizes.pop(0))
            world.emit(
                f"abbrev Idx := Fin {size}" if name == "Idx" else f"def bound : Nat := {size}"
            )
            world.declare(name)

    def variable(self):
        world = self.world
        name, carrier = world.pick(*"uvw"), world.pick(INDEX, INDEX, INDEX, BOOL, SMALL, fin(3))
        if world.chance(0.15):
            carrier = Carrier("Fin bound", None, INDEX.read, True)
        binder = f"{name} : {carrier.name}"
        world.emit("variable " + world.pick(f"({binder})", f"({binder})", f"{{{binder}}}"))
        world.frames[-1].variables.append((name, carrier))

    def subject(self):
        """A variable that is in scope, and its value as a number."""
        name, carrier = self.world.pick(*dict(self.world.gathered("variables")).items())
        return name, carrier.read(name)

    def hypothesis(self):
        world = self.world
        name, (_, number) = world.fresh("h"), self.subject()
        limit = world.pick("bound", "bound", "2", f"({world.number(1)}) % 5")
        world.emit(f"variable ({name} : {number} {world.pick(*'<<≥=≠')} {limit})")
        self.hypotheses.append((name, world.frames[-1]))
        if world.chance(0.5):
            world.emit(f"include {name}")

    def other(self):
        """A binder of another theme, such as an instance."""
        world = self.world
        binder = world.pick(*world.binders)()
        if binder and isinstance(binder, str):
            world.emit(f"variable {binder}")
            if binder.startswith("[") and world.chance(0.3):
                world.emit(f"omit {binder if ' : ' not in binder else binder[1:].split()[0]}")

    def inclusion(self):
        world = self.world
        if names := [name for name, frame in self.hypotheses if frame in world.frames]:
            world.emit(f"{world.pick('include', 'include', 'omit')} {world.pick(*names)}")

    def definition(self):
        """It takes the variable that it mentions, at the type that the variable has here."""
        world = self.world
        name, (variable, number) = world.fresh("at"), self.subject()
        frame, before = world.frames[-1], world.gathered("variables")
        world.emit(f"def {name} : Nat := {world.mixture(number, 'bound')}")
        world.offer(
            NAT,
            lambda: f"{name} ({variable} := {variable})",
            lambda: (
                frame is world.frames[-1]
                and before == world.gathered("variables")
                and any(each == variable for each, _ in world.bound)
            ),
        )
