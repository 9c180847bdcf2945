"""Why the last lines of a calculation agree, or hold, where the prover needed no lemma."""

from checker.engines.symbolic import algebra
from checker.engines.symbolic.explain.argument import Argument
from checker.engines.symbolic.explain.context import Context, Words, listed, named
from checker.engines.symbolic.normal.forms import TRUE
from checker.engines.symbolic.normal.polynomials import subtract
from checker.engines.symbolic.translate.function_points import is_outside_binders
from checker.logic.binding import walk
from checker.logic.terms import Bind, Binding, Lit, Op, Prim, Term
from checker.logic.types import NAT

_OPERATIONS = {
    "sums": (Op.ADD, Binding.SUM),
    "products": (Op.MUL, Binding.PRODUCT),
    "quotients": (Op.DIV, Op.INV),
    "powers": (Op.POW, Op.EXP),
    "rising factorials": (Op.RISING,),
}


def for_agreement(context: Context, argument: Argument, claim: Term) -> Words:
    """Of an equation or an equivalence, to stand beside its second side."""
    is_unconditional = not context.among_hypotheses(argument.sources)
    if is_unconditional and (conditions := _conditions(claim)):
        return "by cases on whether ", *listed(conditions)
    formula = context.claim(claim)
    match claim:
        case Prim(Op.IFF, sides) if formula is TRUE and any(map(_is_zero_product, sides)):
            return ("a product is 0 just if a factor is",)
        case Prim(Op.EQ, (left, right)) if algebra.cleared(formula, context.probe) is TRUE:
            gap = subtract(context.normal(left), context.normal(right))
            found = (context.why_not_zero(d.args[0], left.type) for d in algebra.denominators(gap))
            if words := [word for each in found if each for word in ("; ", "cancel ", *each)]:
                return tuple(words[1:])
    return argument.grounds()


def for_truth(context: Context, claim: Term) -> Words:
    """A sentence on a claim whose normal form is `True`."""
    if not (isinstance(claim, Prim) and claim.op in (Op.LT, Op.LE)):
        return ("That holds by algebra.",)
    parts = list(walk(claim))
    used = {p.op if isinstance(p, Prim) else p.kind for p in parts if isinstance(p, Prim | Bind)}
    operations = [name for name, each in _OPERATIONS.items() if used.intersection(each)]
    names = context.sign_hypotheses(claim)
    known: list[Words] = [("the sign given by ", *named(names))] if names else []
    if any(
        isinstance(part, Prim) and part.op is Op.CAST and part.args[0].type == NAT for part in parts
    ):
        known.append(("the sign of a natural number",))
    if not (known and operations and any(isinstance(side, Lit) for side in claim.args)):
        return ("That holds by algebra, and the signs of its terms.",)
    signs = [word for each in known for word in (" and ", *each)][1:]
    is_strict_sum = claim.op is Op.LT and Binding.SUM in used
    return (
        "That holds, as ",
        *listed(operations),
        " keep ",
        *signs,
        ", and no sum is empty" * is_strict_sum,
        ".",
    )


def _conditions(claim: Term) -> list[Term]:
    """Those of the `if`s in a claim that mention no bound variable, and are more than a `[p]`."""
    choices = (part for part in walk(claim) if isinstance(part, Prim) and part.op is Op.ITE)
    tests = (each.args[0] for each in choices if not all(isinstance(a, Lit) for a in each.args[1:]))
    return list(filter(is_outside_binders, dict.fromkeys(tests)))


def _is_zero_product(prop: Term) -> bool:
    match prop:
        case Prim(Op.NOT, (inner,)):
            return _is_zero_product(inner)
        case Prim(Op.EQ, (Prim(Op.MUL), Lit(0))):
            return True
    return False
