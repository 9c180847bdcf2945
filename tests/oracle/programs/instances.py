"""Rival instances of a few related classes, on a few related types."""

from tests.oracle.programs import classes
from tests.oracle.programs.carriers import BOOL, INT, NAT, PROP, SMALL, Carrier, atom, family
from tests.oracle.programs.classes import SELF, Class, declare_class, head
from tests.oracle.programs.world import always

# Premises from core, with the types that meet them.
CORE_PREMISES = {
    Class("Subsingleton {t}", ()): [],
    Class("DecidableEq {t}", ()): [NAT, INT, BOOL, SMALL],
    Class("Nonempty {t}", ()): [NAT, INT, BOOL, SMALL],
}


class Instances:
    """The theme of the program's own classes."""

    def __init__(self, world):
        self.world = world
        self.types = {}  # each with the type that instance search takes it for
        self.facts = [(c, t, always) for c, types in CORE_PREMISES.items() for t in types]
        self.named = []
        self.offered = []
        self.classes = self.declare_classes()
        if self.types and world.chance(0.25):
            self.classes.append(classes.declare_proposition(world))
        world.binders += [self.binder] * 2
        if finite := [carrier for carrier in self.types if carrier.is_finite]:
            world.binders += [lambda: (world.fresh("x"), world.pick(*finite))] * 2
        world.wrappers.append(self.wrapper)
        self.instance(is_first=True)

    def declare_classes(self):
        world = self.world
        is_typed = world.chance(0.6)
        if is_typed:
            self.types = family(world)
        found = [declare_class(world, is_typed)]
        for _ in range(world.pick(0, 1, 1, 2)):
            parents = world.random.sample(found, min(len(found), world.pick(0, 1, 1, 2)))
            found.append(declare_class(world, is_typed, parents))
        return found

    def move(self):
        moves = [self.instance] * 7 + [self.attribute] * 2 * bool(self.named) + [self.definition]
        self.world.pick(*moves)()

    def target(self):
        class_ = self.world.pick(*self.classes)
        return class_, self.world.pick(*self.types) if class_.is_typed else None

    def holds(self, class_, carrier):
        """Whether some instance is likely to be found."""
        key = self.types.get(carrier)
        return any(c == class_ and t is key and is_active() for c, t, is_active in self.facts)

    def record(self, class_, carrier, is_active):
        key = self.types.get(carrier)
        for each in (class_, *class_.ancestors):
            self.facts.append((each, key, is_active))
            for alias in [t for t in self.types if self.types[t] is key] or [None]:
                if each.fields and (each, alias) not in self.offered:
                    self.offered.append((each, alias))
                    self.offer(each, alias)

    def offer(self, class_, carrier):
        result = class_.fields[-1].result
        self.world.offer(
            carrier if result is SELF else result,
            lambda: self.use(class_, carrier),
            lambda: self.holds(class_, carrier),
        )

    def use(self, class_, carrier):
        """The class's own field, at some arguments."""
        world, field = self.world, class_.fields[-1]
        arguments = [world.element(carrier if t is SELF else t) for t in field.arguments]
        name = class_.name and world.spell(class_.name)
        return world.pick(*field.uses).format(*arguments, t=carrier, c=name)

    def value(self, field, carrier, extra):
        """A value for the field, different from those of its rivals."""
        world = self.world
        types = [carrier if t is SELF else t for t in field.arguments]
        names = "ab"[: len(types)]
        result = carrier if field.result is SELF else field.result
        numbers = [t.read(name) for name, t in zip(names, types, strict=True) if t.read]
        if result.make:
            body = result.make(world.mixture(*numbers, *extra))
        else:  # all that is known of a type variable is the arguments
            choices = [name for name, t in zip(names, types, strict=True) if t is result]
            body = f"bif {BOOL.make(world.mixture(*numbers))} then {choices[0]} else {choices[-1]}"
        return f"fun {' '.join(names)} => {body}" if names else body

    def body(self, class_, carrier, extra=(), is_term=False):
        world = self.world
        if not class_.fields:
            return ":= ⟨trivial⟩"
        values = [(field.name, self.value(field, carrier, extra)) for field in class_.fields]
        if not class_.ancestors and world.chance(0.6):
            return f":= ⟨{values[0][1]}⟩"
        if is_term or world.chance(0.4):
            return f":= {{ {', '.join(f'{name} := {value}' for name, value in values)} }}"
        return "where" + "".join(f"\n  {name} := {value}" for name, value in values)

    def premises(self, class_):
        others = [each for each in self.classes if each.name and each != class_]
        others += [self.world.pick(*CORE_PREMISES)] * class_.is_typed
        return self.world.random.sample(others, min(len(others), self.world.pick(0, 1, 1, 2)))

    def instance(self, is_first=False):
        world = self.world
        class_, carrier = self.target()
        # A value of a type variable cannot be made from nothing.
        can_vary = all(f.result is not SELF or SELF in f.arguments for f in class_.fields)
        is_generic = class_.is_typed and can_vary and world.chance(0.3 if class_.name else 0.15)
        premises = (
            self.premises(class_) if not is_first and (is_generic or world.chance(0.2)) else []
        )
        covered = [*self.types] if is_generic else [carrier]
        binders, extra = "", ["n"] * class_.head.endswith(" n")
        if extra:
            binders = world.pick(" {n : Nat}", " (n : Nat)", "")
        if is_generic:
            carrier, binders = SELF, binders + world.pick(" {α : Type}", " {α : Type}", " {α}")
        for premise in premises:
            binders += f" [{head(world, premise, carrier)}]"
            field = premise.fields[-1] if premise.fields else None
            if field and not field.arguments:
                extra.append(field.result.read(self.use(premise, carrier)))
            elif field and is_generic:
                measure = f"{world.spell(premise.name)}.{field.name}"
                carrier = Carrier("α", None, lambda x, measure=measure: f"{measure} {x}")
        signature = (
            f"{binders} : {head(world, class_, carrier)} {self.body(class_, carrier, extra)}"
        )
        is_active = self.declare(signature, is_first)
        for each in covered:
            # Only premises that hold already, so that `holds` cannot go round in a circle.
            if all(self.holds(premise, each) for premise in premises):
                self.record(class_, each, is_active)

    def declare(self, signature, is_first):
        world = self.world
        reach, is_active = ("", always) if is_first else world.reach()
        priority = world.pick("low", "high", "500", "1000", "1001", "2000") * world.chance(0.3)
        name = world.fresh("inst")
        attribute = f"{reach}instance {priority}".strip()
        form = world.pick(*["anonymous"] * 4, *["named"] * 4, "tagged", "later")
        if form == "tagged":
            world.emit(f"@[reducible, {attribute}] def {name}{signature}")
        elif form == "later":
            world.emit(f"@[reducible] def {name}{signature}", f"attribute [{attribute}] {name}")
        else:
            option = priority and f" (priority := {priority})"
            world.emit(f"{reach}instance{option}{f' {name}' * (form == 'named')}{signature}")
        if form != "anonymous":
            self.named.append(world.declare(name))
        return is_active

    def attribute(self):
        world = self.world
        priority = world.pick("", "", " 2000", " high", " low", " 10")
        change = "-instance" if world.chance(0.3) else f"{world.reach()[0]}instance{priority}"
        world.emit(f"attribute [{change}] {world.spell(world.pick(*self.named))}")

    def definition(self):
        """A definition that takes an instance, so that its callers choose one."""
        world = self.world
        class_, carrier = self.target()
        if not class_.fields or class_.fields[-1].result is PROP:
            return
        field, name = class_.fields[-1], world.fresh("via")
        subject = SELF if carrier and world.chance(0.7) else carrier
        arguments = ["x" if t is SELF else world.element(t) for t in field.arguments]
        owner = class_.name and world.spell(class_.name)
        use = world.pick(*field.uses).format(*arguments, t=subject, c=owner)
        result = subject if field.result is SELF else field.result
        binders = f"{'{α : Type} ' * (subject is SELF)}[{head(world, class_, subject)}]"
        binders += f" (x : {subject.name})" if subject else ""
        world.emit(f"def {name} {binders} : {result.name} := {use}")
        full = world.declare(name)
        world.offer(
            carrier if field.result is SELF else result,
            lambda: world.spell(full) + (f" {world.element(carrier)}" if carrier else ""),
            lambda: self.holds(class_, carrier),
        )

    def binder(self):
        class_, carrier = self.target()
        if class_.head.endswith(" n") or not (class_.name or self.world.chance(0.3)):
            return ""
        type_, name = head(self.world, class_, carrier), self.world.fresh("i")
        return self.world.pick(
            f"[{type_}]", f"[{type_}]", f"[{name} : {type_}]", f"({name} : {type_})"
        )

    def wrapper(self):
        world = self.world
        class_, carrier = self.target()
        keyword = world.pick("letI", "letI", "haveI", "let", "have")
        name = f" {world.fresh('i')}" * (keyword == "let" or world.chance(0.3))
        type_ = head(world, class_, carrier)
        world.depth += 2
        body = self.body(class_, carrier, is_term=True)
        world.depth -= 2
        return f"{keyword}{name} : {type_.removesuffix(' n') + ' 0' * type_.endswith(' n')} {body};"


class Operators(Instances):
    """The theme of core's classes, given directly or through the program's own."""

    def declare_classes(self):
        world = self.world
        self.types = family(world)
        found = list(world.pick(*classes.OPERATORS))
        parents = [each for each in found if each in classes.PARENTS]
        if parents and world.chance(0.5):
            parents += [world.pick(*classes.PARENTS)] * world.chance(0.3)
            found.append(declare_class(world, True, list(dict.fromkeys(parents))))
        elif world.chance(0.3):
            found.append(declare_class(world, True))
        # Core's own instances are rivals too, and some of them outlast the program's.
        for class_ in (classes.ADD, classes.MUL, classes.LE, classes.LT, classes.INHABITED):
            for carrier in (NAT, INT, SMALL):
                if class_ in found and carrier in self.types:
                    self.record(class_, carrier, always)
        return found

    def move(self):
        """Sometimes a synonym borrows the instance of another type."""
        world = self.world
        class_, carrier = self.target()
        synonyms = [each for each in self.types if each.name.startswith("Syn")]
        if not synonyms or class_.head.endswith(" n") or not world.chance(0.15):
            super().move()
        elif self.holds(class_, carrier) and carrier is not (other := synonyms[-1]):
            value = f"inferInstanceAs {atom(head(world, class_, carrier))}"
            is_active = self.declare(f" : {head(world, class_, other)} := {value}", False)
            self.record(class_, other, is_active)
