"""Prints normal forms for a person. `[p]` is 1 where `p` holds, and otherwise 0."""

from checker.engines.symbolic.normal.forms import (
    FALSE,
    IS_INFINITE,
    TRUE,
    All,
    And,
    App,
    Big,
    Fn,
    FormOp,
    Formula,
    Indicator,
    Monomial,
    NormalForm,
    Not,
    Poly,
    Rational,
    Relation,
    Role,
    Symbol,
)

MAX_SIZE = 600

_ATOM, _APPLIED, _PRODUCT, _SUM, _RELATION, _AND, _OR, _BINDER = range(8)
_BIG = {FormOp.SUM: "∑", FormOp.PRODUCT: "∏", FormOp.GREATEST: "max"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_Text = tuple[str, int]  # with how loosely it binds


def show(form: NormalForm) -> str:
    return _text(form) if form.size <= MAX_SIZE else "(a formula too long to show)"


def _text(form: NormalForm, loosest: int = _BINDER) -> str:
    text, level = _formula(form, True) if isinstance(form, Formula) else _number(form)
    return text if level <= loosest else f"({text})"


def _name(symbol: Symbol) -> str:
    if symbol.role is Role.BOUND and symbol.number <= 4:
        return "ijkl"[symbol.number - 1] + "′"  # a mark that keeps it apart from users' names
    return (symbol.name or "i") + str(symbol.number or "").translate(_SUBSCRIPTS)


def _number(form: NormalForm) -> _Text:
    match form:
        case Symbol():
            return _name(form), _ATOM
        case App(symbol, args):
            return _applied(_name(symbol), args)
        case Indicator(condition):
            return f"[{_text(condition)}]", _ATOM
        case Fn(FormOp.INV, (base,)):
            return f"{_text(base, _ATOM)}⁻¹", _ATOM
        case Fn(FormOp.POW, (base, exponent)):
            return f"{_text(base, _APPLIED)} ^ {_text(exponent, _APPLIED)}", _PRODUCT
        case Fn(op, args):
            return _applied(op.name.lower(), args)
        case Big(op, indices, body, guard):
            ranges = (_name(v) + (f" < {_text(b)}" if b else "") for v, b in indices)
            limit = "" if guard is TRUE else f" with {_text(guard)}"
            return f"({_BIG[op]} {' '.join(ranges)}{limit}, {_text(body)})", _ATOM
        case Monomial():
            return _terms(((form, 1),)), _SUM
        case Poly(atom=atom) if atom:
            return _number(atom)
        case Poly():
            is_numeral = form.value is not None and form.is_whole and form.is_nonnegative
            return _terms(form.terms), _ATOM if is_numeral else _SUM
    raise TypeError(f"not a number: {type(form)}")


def _applied(name: str, args: tuple[Poly, ...]) -> _Text:
    return " ".join((name, *(_text(arg, _ATOM) for arg in args))), _APPLIED if args else _ATOM


def _terms(terms: tuple[tuple[Monomial, Rational], ...]) -> str:
    text = ""
    for monomial, scale in sorted(terms, key=lambda item: (item[1] > 0, item[0]), reverse=True):
        factors = [
            _text(atom, _PRODUCT) if power == 1 else f"{_text(atom, _APPLIED)} ^ {power}"
            for atom, power in monomial.factors
        ]
        if abs(scale) != 1 or not factors:
            is_huge = max(abs(scale.numerator), scale.denominator).bit_length() > MAX_SIZE
            factors.insert(0, "(a large number)" if is_huge else str(abs(scale)))
        joint = (" - " if text else "-") if scale < 0 else " + " if text else ""
        text += joint + " * ".join(factors)
    return text or "0"


def _formula(form: Formula, holds: bool) -> _Text:
    match form:
        case _ if form in (TRUE, FALSE):
            return str((form is TRUE) == holds), _ATOM
        case Not(inner):
            return _formula(inner, not holds)
        case And(parts):
            joint, level = (" ∧ ", _AND) if holds else (" ∨ ", _OR)
            return joint.join(_text(p if holds else Not(p), _RELATION) for p in parts), level
        case All(var, body):
            claim = _text(body if holds else Not(body))
            return f"{'∀' if holds else '∃'} {_name(var)} : {var.sort.name}, {claim}", _BINDER
        case Relation(FormOp.HOLDS, Poly(atom=App(symbol)) as poly):
            if symbol.sort == IS_INFINITE:
                return f"{_text(poly)} {'=' if holds else '≠'} ∞", _RELATION
            return f"{'' if holds else '¬'}{_text(poly)}", _RELATION
        case Relation(op, poly):
            left = _terms(tuple(item for item in poly.terms if item[1] > 0))
            right = _terms(tuple((m, -scale) for m, scale in poly.terms if scale < 0))
            if op is FormOp.ZERO:
                return f"{left} {'=' if holds else '≠'} {right}", _RELATION
            return f"{left} < {right}" if holds else f"{right} ≤ {left}", _RELATION
    raise TypeError(f"not a formula: {type(form)}")
