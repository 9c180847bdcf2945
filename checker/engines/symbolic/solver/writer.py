"""Writes quantifier-free formulas as SMT-LIB. Every atom and every ∀ is a constant of its own."""

from checker.engines.smt import signs as sign
from checker.engines.smt.script import Script, numeral
from checker.engines.symbolic.normal.forms import (
    ONE,
    And,
    App,
    Atom,
    Fn,
    FormOp,
    Formula,
    Grade,
    Indicator,
    Monomial,
    NormalForm,
    Not,
    NumberForm,
    Poly,
    Relation,
)
from checker.engines.symbolic.normal.polynomials import over, partition

MAX_TEXT = 300

_SIGNS = {
    sign.POSITIVE: "(> {0} 0)",
    sign.NONNEGATIVE: "(>= {0} 0)",
    sign.NONZERO: "(not (= {0} 0))",
}


class Writer:
    """If `linear`, a product is a constant too, of which only the sign is known, and a
    variable with arguments is a function.

    Without `integers` every constant is real, and whole values only keep their distance from 0.
    """

    def __init__(self, *, linear: bool, integers: bool) -> None:
        self.linear, self.integers = linear, integers
        self.texts: dict[NormalForm, str] = {}  # of the forms whose side conditions are asserted
        self.script = Script()
        self._names: dict[NormalForm, str] = {}

    def add(self, formula: Formula) -> None:
        self.script.require(self.text(formula))

    def text(self, form: NormalForm) -> str:
        if form not in self.texts:
            self.texts[form] = self._written(form)
        return self.texts[form]

    def _constant(self, form: NormalForm, sort: str) -> str:
        atom = form.poly.atom if isinstance(form, Relation) else form
        args = atom.args if self.linear and isinstance(atom, App) else ()
        key = atom.symbol if args and isinstance(atom, App) else form
        if key not in self._names:
            self._names[key] = f"v{len(self._names)}"
            self.script.declare(self._names[key], sort, ["Real"] * len(args))
        text = self._names[key]
        if args:
            text = f"({text} {' '.join(map(self.text, args))})"
        return f"(to_real {text})" if sort == "Int" else text

    def _abbreviated(self, form: NormalForm, text: str, sort: str) -> str:
        """A shared part must not be written out again and again."""
        if len(text) <= MAX_TEXT:
            return text
        self.script.require(f"(= {self._constant(form, sort)} {text})")
        return self._names[form]

    def _number(self, form: NumberForm) -> str:
        name = self._constant(
            form, "Int" if self.integers and form.grade is Grade.WHOLE else "Real"
        )
        if form.signs in _SIGNS:
            self.script.require(_SIGNS[form.signs].format(name))
        return name

    def _written(self, form: NormalForm) -> str:
        match form:
            case Not(formula):
                return f"(not {self.text(formula)})"
            case And(formulas):
                text = f"(and true {' '.join(map(self.text, formulas))})"
                return self._abbreviated(form, text, "Bool")
            case Relation(FormOp.NEGATIVE | FormOp.ZERO as op, poly):
                text = self.text(poly)
                if poly.is_whole and not self.integers:
                    self.script.require(f"(or (<= {text} (- 1)) (= {text} 0) (>= {text} 1))")
                return f"({'=' if op is FormOp.ZERO else '<'} {text} 0)"
            case Poly(atom=atom) if atom and not isinstance(atom, Indicator):
                return self.text(atom)
            case Poly():
                terms = (f"(* {numeral(scale)} {self.text(m)})" for m, scale in form.terms)
                return f"(+ 0.0 {' '.join(terms)})"
            case Monomial():
                return self._product(form)
            case Fn(FormOp.INV, (base,)):
                name, text = self._number(form), self.text(base)
                self.script.require(_has_sign_of(name, text, self.text(ONE)))
                if not self.linear:
                    self.script.require(f"(or (= {text} 0) (= (* {name} {text}) 1))")
                return name
            case Atom():
                return self._number(form)
        return self._constant(form, "Bool")

    def _product(self, monomial: Monomial) -> str:
        conditions, rest = partition(monomial, lambda atom: isinstance(atom, Indicator))
        tests = [self.text(a.condition) for a, _ in conditions.factors if isinstance(a, Indicator)]
        if tests:
            text = f"(ite (and true {' '.join(tests)}) {self.text(rest)} 0.0)"
            return self._abbreviated(monomial, text, "Real")
        texts = [self.text(atom) for atom, power in monomial.factors for _ in range(power)]
        if len(texts) < 2:
            return texts[0] if texts else "1.0"
        if not self.linear:
            return f"(* {' '.join(texts)})"
        name = self._number(monomial)
        atom, power = monomial.factors[0]
        if len(monomial.factors) == 1:
            self.script.require(f"(= (= {name} 0) (= {texts[0]} 0))")
            if power % 2:
                self.script.require(f"(= (< {name} 0) (< {texts[0]} 0))")
        else:
            first = Monomial(((atom, power),))
            self.script.require(
                _has_sign_of(name, self.text(first), self.text(over(monomial, first) or first))
            )
        return name


def _has_sign_of(product: str, left: str, right: str) -> str:
    vanishes = f"(or (= {left} 0) (= {right} 0))"
    agree = f"(= (< {left} 0) (< {right} 0))"
    return f"(ite {vanishes} (= {product} 0) (ite {agree} (> {product} 0) (< {product} 0)))"
