"""Prepares an instance for a reader: it chooses plain values, and says what they show.

It comes after the verdict, and has no say in it.
"""

from contextlib import suppress
from dataclasses import replace

from checker.engines.evidence import Instance
from checker.engines.showing.explanation import explained
from checker.engines.showing.scene import Scene, has_long_numeral
from checker.engines.witness import NO_VALUE
from checker.logic.statement import Statement


def presented(statement: Statement, instance: Instance, holds: bool) -> Instance:
    """`holds` is the truth of the conclusion at the instance: it is an example, or else a
    counterexample. What cannot be worked out from its witness is left as it is."""
    with suppress(*NO_VALUE):
        scene = Scene(statement, instance)
        if statement.variables and (holds or has_long_numeral(instance)):
            from checker.engines.showing.climbing import improved

            if better := improved(scene, holds):
                instance = _with_types_of(instance, better, scene)
                scene = Scene(statement, instance)
        return explained(scene, instance, holds)
    return instance


def _with_types_of(old: Instance, new: Instance, scene: Scene) -> Instance:
    """The new values are for a statement in which some types have been put in."""
    names = {type_.name for type_ in scene.fixed}
    kept = tuple(each for each in old.variables if each.name in names)
    return replace(new, variables=kept + new.variables, witness={**scene.fixed, **new.witness})
