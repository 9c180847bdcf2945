"""Logic, `Bool`, `Unit` and subtypes."""

from checker.library.constants import define, define_inductive, define_type, proof
from checker.library.mathlib.generics import α
from checker.library.mathlib.sets import LATTICE
from checker.library.notation import Expr, exists, false, forall, ite, true, unwrap, wrap
from checker.library.registry import CONSTANTS, TYPES
from checker.logic.data import construct
from checker.logic.terms import Op, Var
from checker.logic.types import PROP

define("Xor'", PROP, PROP, aliases=["Xor"])(lambda p, q: (p & ~q) | (q & ~p))


@define("ExistsUnique", α >> PROP)
def _exists_unique(p: Expr) -> Expr:
    return exists(α, lambda x: p(x) & forall(α, lambda y: p(y).implies(y == x)))


Bool = define_type("Bool", (), PROP, lifted=LATTICE | {Op.TOP})
BOOL = Bool()

decide = define("Decidable.decide", PROP, aliases=["decide"])(lambda p: wrap(BOOL, p))
define("Bool.true", aliases=["true"])(lambda: wrap(BOOL, true))
define("Bool.false", aliases=["false"])(lambda: wrap(BOOL, false))
define("Bool.not", BOOL, aliases=["not"])(lambda a: decide(~unwrap(a)))
define("Bool.and", BOOL, BOOL, aliases=["and"])(lambda a, b: decide(unwrap(a) & unwrap(b)))
define("Bool.or", BOOL, BOOL, aliases=["or"])(lambda a, b: decide(unwrap(a) | unwrap(b)))
define("Bool.xor", BOOL, BOOL, aliases=["xor"])(lambda a, b: decide(a != b))
define("Bool.toNat", BOOL)(lambda a: ite(unwrap(a), 1, 0))
define("cond", BOOL, α, α)(lambda c, a, b: ite(unwrap(c), a, b))

Unit = TYPES["PUnit"] = define_inductive("Unit", (), lambda _: {"unit": {}})
UNIT = Expr(construct(Unit(), "unit"))
CONSTANTS["PUnit.unit"] = CONSTANTS["Unit.unit"]
define_inductive("Empty", (), lambda _: {})

_PREDICATE = Var("p", α >> PROP)
_MEETS = Expr(_PREDICATE)
Subtype = define_type(
    "Subtype", (α, _PREDICATE), α, lambda x: _MEETS(x), lifted=frozenset({Op.LE, Op.LT})
)
define("Subtype.val", Subtype(α, _MEETS))(lambda x: unwrap(x))
define("Subtype.mk", α, proof(lambda x: _MEETS(x)))(lambda x: wrap(Subtype(α, _MEETS), x))
