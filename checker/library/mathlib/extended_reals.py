"""`EReal`: the reals with ⊥ and ⊤."""

from checker.library.constants import define, define_type
from checker.library.mathlib.generics import ι
from checker.library.mathlib.numbers import of_real
from checker.library.mathlib.sets import Set
from checker.library.notation import Expr, binder, exists, fin_type, infinity, ite, true, unwrap
from checker.logic.build import FIELD_OPERATIONS, extreme
from checker.logic.terms import Binding, Op
from checker.logic.types import ENNREAL, NAT, NNREAL, REAL

BELOW, FINITE, ABOVE = range(3)

# A value is one of those three tags and a real, which is 0 at ⊥ and ⊤. They compare in that order.
EREAL = define_type(
    "EReal",
    (),
    fin_type(3) * REAL,
    lambda x: (x[0] == FINITE) | (x[1] == 0),
    own=FIELD_OPERATIONS | {Op.LE, Op.LT, Op.MAX, Op.MIN, Op.TOP, Op.BOT},
    casts=(NAT, REAL, NNREAL, ENNREAL),
)()
TOP, BOTTOM = Expr(extreme(Op.TOP, EREAL)), Expr(extreme(Op.BOT, EREAL))

define("Real.toEReal", REAL)(lambda x: x.to(EREAL))
define("ENNReal.toEReal", ENNREAL)(lambda x: x.to(EREAL))
define("EReal.toReal", EREAL)(lambda x: unwrap(x)[1])
define("EReal.toENNReal", EREAL)(lambda x: ite(x == TOP, infinity, of_real(x.toReal)))
define("EReal.abs", EREAL, protected=True)(
    lambda x: ite(unwrap(x)[0] == FINITE, of_real(abs(x.toReal)), infinity)
)
define("EReal.neg", EREAL, protected=True)(lambda x: -x)
define("EReal.inv", EREAL, protected=True)(lambda x: x.inv())
define("EReal.mul", EREAL, EREAL, protected=True)(lambda x, y: x * y)
define("EReal.exp", EREAL)(
    lambda x: ite(x == TOP, infinity, ite(x == BOTTOM, 0, of_real(x.toReal.exp)))
)
define("ENNReal.log", ENNREAL)(
    lambda x: ite(x == 0, BOTTOM, ite(x == infinity, TOP, x.toReal.log.to(EREAL)))
)

define("iSup@EReal", ι >> EREAL)(lambda f: binder(Binding.GREATEST, ι, lambda i: f(i)))
define("iInf@EReal", ι >> EREAL)(
    lambda f: ite(exists(ι, lambda i: true), binder(Binding.LEAST, ι, lambda i: f(i)), TOP)
)
define("SupSet.sSup@EReal", Set(EREAL))(
    lambda s: binder(Binding.GREATEST, EREAL, lambda x: x, lambda x: s.has(x))
)
define("InfSet.sInf@EReal", Set(EREAL))(
    lambda s: ite(s.Nonempty, binder(Binding.LEAST, EREAL, lambda x: x, lambda x: s.has(x)), TOP)
)
