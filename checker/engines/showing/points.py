"""Points to try for a bound variable, the plainest first. They are only proposed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.sample_values import complexity, is_storable
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.exists import samples
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.sweep import pieces
from checker.engines.showing.scene import WORK, Scene
from checker.engines.witness import NO_VALUE
from checker.logic.binding import substitute, walk
from checker.logic.terms import Term, Var
from checker.logic.types import Number

MAX_LISTED = 300
SIMPLEST = 12
SAMPLES = 50  # of a piece that a sweep leaves undecided
DRAWS = 40


def candidates(scene: Scene, var: Var, body: Term, wanted: bool) -> Iterator[Value]:
    """Values of the variable's type, at which the body may have the wanted truth."""
    machine = scene.machine
    domain = machine.domain(var.type)
    if is_small(domain, MAX_LISTED):
        others = [domain.values()]
    else:
        others = [
            islice(domain.simplest(), SIMPLEST),
            _swept(machine, var, body, wanted),
            _mentioned(machine, var, body),
            _drawn(domain),
        ]
    for source in (_named(scene, var), *others):
        machine.meter.allow(WORK)
        with suppress(*NO_VALUE):
            yield from filter(domain.contains, source)


def _named(scene: Scene, var: Var) -> Iterator[Value]:
    """An engine that opened the quantifier has shown its point, and this one should agree."""
    type_ = substitute(var.type, scene.writer.terms)
    for other, term in scene.witness.items():
        if other.name == var.name and isinstance(term, Term) and term.type == type_:
            yield scene.machine.value(term)


def _swept(machine: Machine, var: Var, body: Term, wanted: bool) -> Iterator[Value]:
    def test(point: Value) -> bool:
        machine.set(var, point)
        return bool(machine.value(body)) is wanted

    for piece in pieces(var.type, test, machine.meter) if isinstance(var.type, Number) else ():
        if piece.truth is not False:
            inside = [*samples(var.type, piece, SAMPLES), piece.start]
            yield from sorted(filter(is_storable, inside), key=complexity)


def _mentioned(machine: Machine, var: Var, body: Term) -> Iterator[Value]:
    """The values of the body's own terms, as `√2` is the point at which `x ≠ √2` fails."""
    scope = body.free - {var}
    for node in walk(body):
        if isinstance(node, Term) and node.type == var.type and node.free <= scope:
            with suppress(*NO_VALUE):
                yield machine.value(node)


def _drawn(domain: Domain) -> Iterator[Value]:
    random = Random(0)
    for turn in range(DRAWS):
        source = RandomSource(random, palette=turn and 1 + turn % 4)
        value = source.draw(domain, 1 + turn // 8)
        source.freeze()
        yield value
