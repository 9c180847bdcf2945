"""Rival meanings of a few symbols, core's among them."""

from tests.oracle.programs.carriers import BOOL, NAT, PAIR, atom, structure

# A symbol with the ways to declare it and to use it.
FORMS = {
    "⊞": (["infixl:65", "infixl:65", "infixr:65", "infixl:70"], ["{0} ⊞ {1}", "{0} ⊞ {1} ⊞ {2}"]),
    "⊠": (["infixl:70", "infixr:75", "notation:70"], ["{0} ⊠ {1}", "{0} ⊠ {1} ⊠ {2}"]),
    "+": (["infixl:65"], ["{0} + {1}", "{0} + {1} + {2}"]),
    "*": (["infixl:70"], ["{0} * {1}"]),
    "-": (["infixl:65"], ["{0} - {1}"]),
    "∿": (["prefix:max", "prefix:75"], ["∿{0}", "∿∿{0}"]),
    "‼": (["postfix:max"], ["{0}‼"]),
    "⟪": (["notation"], ["⟪{0}⟫"]),
    "✦": (["notation"], ["✦"]),
}
ARITIES = {"∿": 1, "‼": 1, "⟪": 1, "✦": 0}
PRIORITIES = ["", "", "", "high", "low", "2000", "500"]


class Notation:
    def __init__(self, world):
        self.world = world
        self.symbols = world.random.sample(["⊞", *FORMS], world.pick(1, 2))
        self.types = [NAT, NAT]
        if world.chance(0.5):
            self.types.append(world.pick(PAIR, BOOL, None) or structure(world))
        self.meanings = []
        self.move()

    def move(self):
        world = self.world
        symbol, carrier = world.pick(*self.symbols), world.pick(*self.types)
        is_core = symbol in "+*-"
        # Two meanings of one type and priority are ambiguous, and a higher one hides other types.
        taken = [p for s, t, p, active in self.meanings if (s, t) == (symbol, carrier) and active()]
        taken += [""] * (is_core and carrier is NAT)
        choices = [""] if carrier is not NAT else PRIORITIES
        if not (free := [each for each in choices if each not in taken]):
            return
        priority, (reach, is_active) = world.pick(*free), world.reach()
        parameters = "ab"[: ARITIES.get(symbol, 2)]
        function = world.fresh("op")
        binders = f" ({' '.join(parameters)} : {carrier.name})" * bool(parameters)
        body = carrier.make(world.mixture(*map(carrier.read, parameters)))
        world.emit(f"def {function}{binders} : {carrier.name} := {body}")
        option = priority and f" (priority := {priority})"
        keyword = world.pick(*FORMS[symbol][0])
        world.emit(f"{reach}{keyword}{option} {self.rule(keyword, symbol, function, carrier)}")
        self.meanings.append((symbol, carrier, priority, is_active))
        world.offer(carrier, lambda: self.use(symbol, carrier), is_active)
        if is_core:
            world.offer(NAT, lambda: self.use(symbol, NAT))

    def rule(self, keyword, symbol, function, carrier):
        world = self.world
        if symbol == "✦":
            # A name in a notation means what it meant where the notation was declared.
            other = world.number(1) if carrier is NAT and world.chance(0.4) else function
            return f'"✦" => {other}'
        if symbol == "⟪":
            return f'"⟪" a "⟫" => {function} a'
        if keyword.startswith("notation"):
            return f'a:70 " {symbol} " b:71 => {function} {world.pick("a b", "b a")}'
        return f'" {symbol} " => {function}' if "infix" in keyword else f'"{symbol}" => {function}'

    def use(self, symbol, carrier):
        world = self.world
        is_bare = carrier is NAT and world.chance(0.6)
        arguments = [atom(world.number()) if is_bare else world.element(carrier) for _ in "abc"]
        text = world.pick(*FORMS[symbol][1]).format(*arguments)
        if carrier is NAT and world.chance(0.25):  # unbracketed, so that precedence matters
            text += f" {world.pick('+', '*')} {world.constant()}"
        return f"({text} : {carrier.name})" if world.chance(0.4) else f"({text})"
