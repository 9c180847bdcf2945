"""What a program has declared so far, and the terms that can be written with it.

The picture of Lean's scopes is rough on purpose. It only makes a term likely to be accepted, and
never says which candidate the term means: Lean alone says that, and drops what it rejects.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.oracle.programs.carriers import NAT, PROP, Carrier, atom


@dataclass(eq=False)
class Frame:
    """A namespace or a section, with what ends when it does."""

    namespace: tuple[str, ...] = ()
    closing: str = ""
    opened: list[tuple[str, ...]] = field(default_factory=list)
    activated: list[tuple[str, ...]] = field(default_factory=list)  # for `scoped` declarations
    aliases: list[str] = field(default_factory=list)
    variables: list[tuple[str, Carrier]] = field(default_factory=list)


class Offer(NamedTuple):
    """A way to write a number or a proposition whose meaning Lean has to resolve."""

    type: Carrier
    write: Callable[[], str]
    is_usable: Callable[[], bool]


def always():
    return True


class World:
    def __init__(self, source):
        self.random = source
        self.commands = []
        self.frames = [Frame()]
        self.names = []  # full names, as tuples
        self.protected = []
        self.spaces = []  # the namespaces that have been entered
        self.offers = []
        self.bound = []  # the variables that the term being written may mention
        self.binders = []  # each writes a binder for a theorem, or for `variable`
        self.wrappers = []  # each writes a prefix of a term, such as `letI …;`
        self.depth = 0
        self.serial = 0
        self.constants = source.sample(range(2, 60), 58)

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def emit(self, *commands):
        self.commands += commands

    def fresh(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def constant(self):
        """A numeral that no recent candidate has."""
        self.constants.append(self.constants.pop(0))
        return str(self.constants[-1])

    @property
    def namespace(self):
        return self.frames[-1].namespace

    def enclosing(self):
        return [self.namespace[:size] for size in range(len(self.namespace), 0, -1)]

    def gathered(self, what):
        return [item for frame in self.frames for item in getattr(frame, what)]

    def reach(self):
        """A modifier, and a test of whether what is declared with it is still in force."""
        frame, namespace = self.frames[-1], self.namespace
        if namespace and self.chance(0.35):
            return "scoped ", lambda: namespace in self.enclosing() + self.gathered("activated")
        if self.chance(0.25):
            return "local ", lambda: frame in self.frames
        return "", always

    def declare(self, name):
        self.names.append(full := (*self.namespace, *name.split(".")))
        return full

    def spell(self, full):
        """Usually the shortest end of the name that means something here, this or another."""
        for size in range(1, len(full) + 1):
            end = full[-size:]
            known = [name for name in self.names if size > 1 or name not in self.protected]
            is_inner = any(space + end in known for space in self.enclosing())
            outer = {space + end for space in [(), *self.gathered("opened")]}.intersection(known)
            rivals = len(outer) + (".".join(end) in self.gathered("aliases"))
            if (is_inner or rivals == 1 or (rivals and self.chance(0.1))) and self.chance(0.9):
                return ".".join(self.quoted(part) for part in end)
        return "_root_." * self.chance(0.6) + ".".join(full)

    def quoted(self, name):
        return f"«{name}»" if self.chance(0.03) else name

    def offer(self, carrier, write, is_usable=always):
        """Offer terms of a type: as they are if propositions, and otherwise as numbers."""
        if carrier is PROP:
            self.offers.append(Offer(PROP, write, is_usable))
        else:
            self.offers.append(Offer(NAT, lambda: carrier.read(write()), is_usable))

    def usable(self, *types):
        return [offer for offer in self.offers if offer.type in types and offer.is_usable()]

    def take(self, offers):
        """Write one of the offers. The latest are likeliest, as their rivals are all declared."""
        offer = offers[max(self.random.randrange(len(offers)) for _ in range(2))]
        self.depth += 1
        text = offer.write()
        self.depth -= 1
        if self.wrappers and self.chance(0.12):
            prefixes = [self.pick(*self.wrappers)() for _ in range(self.pick(1, 1, 2))]
            text = f"({' '.join(prefixes)} {text})"
        return offer.type, text

    def number(self, resolved=0.15):
        """A natural number, which with that probability is itself a matter of resolution."""
        if self.depth < 2 and self.chance(resolved) and (offers := self.usable(NAT)):
            return self.take(offers)[1]
        if self.bound and self.chance(0.3):
            name, carrier = self.pick(*self.bound)
            return carrier.read(name)
        return self.constant()

    def element(self, carrier):
        """A term that has the type by itself, and can stand as an argument."""
        variables = [name for name, type_ in self.bound if type_ is carrier]
        if variables and self.chance(0.7):
            return self.pick(*variables)
        return atom(carrier.make(self.number()))

    def mixture(self, *numbers):
        """A number that depends on each of these, in a way that no other mixture does."""
        parts = [self.pick("", "2 * ", "3 * ") + atom(number, loose=True) for number in numbers]
        return " + ".join([*parts, self.number(0.08)])
