"""The types of data that the engines or other types rest on. Their functions are in the prelude."""

from checker.library.constants import define, define_inductive, define_type
from checker.library.mathlib.finsets import Finset
from checker.library.mathlib.generics import α
from checker.library.notation import Expr, ite, unwrap, wrap
from checker.logic.binding import fresh
from checker.logic.data import Alternative, construct, match
from checker.logic.terms import Op, Prim
from checker.logic.types import NAT, PROP

List = define_inductive(
    "List", (α,), lambda itself: {"nil": {}, "cons": {"head": α, "tail": itself}}
)
Option = define_inductive("Option", (α,), lambda itself: {"none": {}, "some": {"val": α}})

# A Unicode scalar value, which is any code point but a surrogate.
CHAR = define_type("Char", (), NAT, lambda k: (k < 0xD800) | ((k > 0xDFFF) & (k < 0x110000)))()
define("Char.toNat", CHAR)(lambda c: unwrap(c))


@define("Char.ofNat", NAT)
def _character(k: Expr) -> Expr:
    return wrap(CHAR, ite((k < 0xD800) | ((k > 0xDFFF) & (k < 0x110000)), k, 0))


STRING = define_type("String", (), List(CHAR))()
define("String.toList", STRING)(lambda s: unwrap(s))
define("String.ofList", List(CHAR))(lambda data: wrap(STRING, data))

Multiset = define_type("Multiset", (α,), List(α), is_quotient=True)
define("Multiset.ofList", List(α))(lambda items: wrap(Multiset(α), items))
# Only for the prelude, whose every use must give the same value whichever list is chosen.
define("Multiset.representative", Multiset(α), protected=True)(lambda s: unwrap(s))
define("Finset.val", Finset(α))(
    lambda s: wrap(Multiset(α), Expr(Prim(Op.MEMBERS, (unwrap(s).term,), List(α))))
)


@define("ExistsUnique.witness", α >> PROP, protected=True)
def _the(p: Expr) -> Expr:
    """The reader's name for `h.choose` where `h : ∃! x, p x`, which leaves no choice."""
    head, tail = fresh("head", α), fresh("tail", List(α))
    first = Alternative((head, tail), construct(List(α), "cons", head, tail), head)
    return Expr(match(Prim(Op.MEMBERS, (p.term,), List(α)), [first], α))
