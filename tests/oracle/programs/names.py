"""Rival definitions of a few names, some of which core has too, and the ways to bring them in."""

from tests.oracle.programs.carriers import INT, NAT, atom

# Each name has one signature, so that a term is well typed whichever definition it means.
SIGNATURES = {
    **dict.fromkeys(["limit", "N", "base"], ((), NAT)),
    **dict.fromkeys(["step", "succ", "pred", "log2"], ((NAT,), NAT)),
    **dict.fromkeys(["mix", "gcd", "lcm", "land"], ((NAT, NAT), NAT)),
    "sign": ((INT,), INT),
    "natAbs": ((INT,), NAT),
}
CORE = {
    "Nat": ["succ", "pred", "log2", "gcd", "lcm", "land"],
    "Int": ["sign", "natAbs", "gcd", "lcm"],
}


class Names:
    def __init__(self, world):
        self.world = world
        self.pool = world.random.sample(list(SIGNATURES), world.pick(1, 2, 2))
        self.declared = [(space, n) for space in CORE for n in CORE[space] if n in self.pool]
        world.names += self.declared
        for full in self.declared:
            self.offer(full)
        world.wrappers.append(self.wrapper)
        self.definition()

    def move(self):
        moves = [self.definition] * 6 + [self.opening] * 3
        self.world.pick(*moves, self.export, self.auxiliary, self.pattern, self.caller)()

    def call(self, function, name):
        types, _ = SIGNATURES[name]
        write = self.world.element if self.world.chance(0.4) else lambda _: self.world.number()
        return " ".join([function, *(atom(write(each)) for each in types)])

    def offer(self, full):
        world, (types, result) = self.world, SIGNATURES[full[-1]]

        def write():
            if types and full[:-1] == (types[0].name,) and world.chance(0.2):
                subject, *others = map(world.element, types)
                return " ".join([f"{subject}.{full[-1]}", *others])
            return self.call(world.spell(full), full[-1])

        world.offer(result, write)

    def signature(self, name):
        """The text of a definition after its name. It calls nothing, lest it call itself."""
        world, (types, result) = self.world, SIGNATURES[name]
        parameters = list(zip("ab", types, strict=False))
        world.depth += 2
        body = result.make(world.mixture(*(type_.read(each) for each, type_ in parameters)))
        world.depth -= 2
        return (
            "".join(f" ({each} : {type_})" for each, type_ in parameters) + f" : {result} := {body}"
        )

    def definition(self):
        world = self.world
        name = world.pick(*self.pool)
        path = (*world.pick((), (), (), (), ("A",), ("B",), ("Nat",)), name)
        is_rooted = bool(world.namespace) and world.chance(0.1)
        full = path if is_rooted else world.namespace + path
        if full in world.names:
            return
        modifier = world.pick(*[""] * 5, "private ", "protected " * (len(full) > 1))
        written = "_root_." * is_rooted + ".".join(map(world.quoted, path))
        world.emit(
            f"{modifier}{world.pick('def', 'def', 'abbrev')} {written}{self.signature(name)}"
        )
        world.names.append(full)
        world.protected += [full] * (modifier == "protected ")
        self.declared.append(full)
        self.offer(full)

    def inner(self):
        """A namespace other than the current one, and one of the names in it."""
        found = [full for full in self.declared if full[:-1] not in ((), self.world.namespace)]
        full = self.world.pick(*found or [("Nat", "succ")])
        return full[:-1], full[-1]

    def opening(self):
        world, frame = self.world, self.world.frames[-1]
        space, name = self.inner()
        alike = [each for each in self.pool if SIGNATURES[each] == SIGNATURES[name]]
        alias = world.pick(*alike or [name])
        form = world.pick("", "", f" ({name})", f" hiding {name}", f" renaming {name} → {alias}")
        world.emit(f"open {'.'.join(space)}{form}")
        if not form:
            frame.opened.append(space)
            frame.activated.append(space)
        elif "hiding" not in form:
            frame.aliases.append(alias if "renaming" in form else name)

    def export(self):
        space, name = self.inner()
        self.world.emit(f"export {'.'.join(space)} ({name})")
        self.world.names.append((*self.world.namespace, name))

    def function(self, text):
        """Declare a function of a number. Its name may put its body in another namespace."""
        world = self.world
        name = world.pick("", "", "", "A.", "B.", "Nat.") + world.fresh("f")
        world.emit(f"def {name}{text.replace('#', name)}")
        return world.declare(name)

    def caller(self):
        world = self.world
        full = self.function(f" (k : Nat) : Nat := k + {world.number(1)}")
        world.offer(NAT, lambda: f"{world.spell(full)} {atom(world.number())}")

    def auxiliary(self):
        world = self.world
        name = world.pick(*self.pool)
        use = SIGNATURES[name][1].read(self.call(name, name))
        body = f"k + {use}"
        if world.chance(0.4):
            body = f"if k = 0 then 0 else # (k - 1) + {use}" + "\ntermination_by k" * world.chance(
                0.7
            )
        full = self.function(f" (k : Nat) : Nat :=\n  {body}\nwhere {name}{self.signature(name)}")
        world.offer(NAT, lambda: f"{world.spell(full)} {world.pick(1, 2, 3)}")

    def pattern(self):
        """A name in a pattern is a constant if it has the attribute, and otherwise a variable."""
        world = self.world
        name, value = world.fresh("three"), world.pick(1, 2, 3)
        form = world.pick("tagged", "later", "plain")
        world.emit(f"{'@[match_pattern] ' * (form == 'tagged')}def {name} : Nat := {value}")
        if form == "later":
            world.emit(f"attribute [match_pattern] {name}")
        arms = [f"0 => {world.constant()}", f"{name} => {name} + {world.constant()}"]
        arms += [f"_ => {world.number(0.5)}"] * (form != "plain")
        full = self.function(" : Nat → Nat" + "".join(f"\n  | {arm}" for arm in arms))
        world.offer(NAT, lambda: f"{world.spell(full)} {world.pick(1, 2, 3, 4)}")

    def wrapper(self):
        world = self.world
        if world.chance(0.3):
            return f"open {'.'.join(self.inner()[0])} in"
        name = world.pick(*self.pool)
        return f"let {world.quoted(name)}{self.signature(name)};"
