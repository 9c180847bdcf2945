"""Works each side of a claim down to its simplest form, one line at a time, until the two meet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from checker.engines.evidence import Step
from checker.engines.symbolic.explain.context import Context, Words
from checker.engines.symbolic.explain.moves import Line, Moves
from checker.engines.symbolic.explain.unfolding import by_definition, claim_of, unfolded, vanished
from checker.engines.symbolic.normal.forms import TRUE, Atom, Poly
from checker.engines.symbolic.normal.formulas import negation
from checker.engines.symbolic.normal.traversal import walk
from checker.engines.symbolic.rules import ProofRule
from checker.logic.terms import Op, Term
from checker.logic.types import PROP

MAX_PASSES = 8
MAX_EQUATIONS = 3  # used in turn to bring the sides together
MAX_SIZE = 500  # of a line, in nodes

_UNFOLDINGS = (ProofRule.UNFOLD, ProofRule.POSTERIOR)
_TRIVIAL = (ProofRule.NO_TERMS, ProofRule.NORMALISE)

Chain = list[Line]  # one side, and terms that are equal or equivalent to it


def calculate(context: Context, sides: tuple[Term, ...], lowered: tuple[Term, ...]) -> list[Chain]:
    """A chain for each side. The last lines are lowered terms."""
    moves = Moves(context)
    chains = [_simplified(moves, *pair) for pair in zip(sides, lowered, strict=True)]
    chains = _reduced(moves, chains)
    if is_closed(context, chains):
        return chains
    moves.goals = [negation(context.claim(last_claim(chains)))]
    if not chains[1:]:
        return [_trimmed(chains[0])]
    return _brought_together(moves, chains, MAX_EQUATIONS) or chains


def _trimmed(chain: Chain) -> Chain:
    """Only the unfolding of a claim, if the rest made it longer and did not prove it."""
    count = sum(line.rule in _UNFOLDINGS for line in chain)
    return chain[:count] if chain[-1].term.size > 1.2 * chain[count - 1].term.size else chain


def last_claim(chains: list[Chain]) -> Term:
    return claim_of(*(chain[-1].term for chain in chains))


def is_closed(context: Context, chains: list[Chain]) -> bool:
    return context.claim(last_claim(chains)) is TRUE


def _simplified(moves: Moves, side: Term, lowered: Term) -> Chain:
    chain = [Line(side, ProofRule.UNFOLD)]
    term, names = unfolded(side)
    if names and term.size <= MAX_SIZE:
        chain.append(Line(term, ProofRule.UNFOLD, (by_definition(names),)))
    found = [Line(lowered, ProofRule.UNFOLD)]  # these make one line, as part of the unfolding
    for move in moves.decided, moves.solved_laws, moves.real_parts:
        found += filter(None, [move(found[-1].term)])
    term, rules = found[-1].term, {line.rule for line in found}
    definitions = by_definition(vanished(chain[-1].term, moves.context.notation.shown(term)))
    reasons = (*filter(None, [definitions]), *(each for line in found for each in line.reasons))
    is_law = ProofRule.POSTERIOR in rules
    chain.append(Line(term, ProofRule.POSTERIOR if is_law else ProofRule.UNFOLD, reasons))
    for _ in range(MAX_PASSES):
        line = moves.innermost(chain[-1].term)
        if line is None or line.term.size > MAX_SIZE:
            break
        chain.append(line)
    return chain


def _reduced(moves: Moves, chains: list[Chain]) -> list[Chain]:
    """With comparisons cleared of denominators and common factors, as far as that is needed."""
    chains = [list(chain) for chain in chains]
    for chain in chains:
        for _ in range(MAX_PASSES):
            if _ends_agree(moves.context, chains):
                return chains
            if (line := moves.cleared(chain[-1].term) or moves.cancelled(chain[-1].term)) is None:
                break
            chain.append(line)
    return chains


def _ends_agree(context: Context, chains: list[Chain]) -> bool:
    """Normal forms cancel a positive factor unasked, and a reader is to be told of that."""
    if chains[1:] and chains[0][-1].term.type == PROP:
        return context.latex(chains[0][-1].term) == context.latex(chains[1][-1].term)
    return is_closed(context, chains)


def _brought_together(moves: Moves, chains: list[Chain], depth: int) -> list[Chain] | None:
    """The chains, continued by lemmas and hypotheses. None unless that closes the gap."""
    context = moves.context
    if not depth:
        return None
    options = [moves.lemmas] if depth == MAX_EQUATIONS else []
    for equations in (*options, *([each] for each in moves.hypotheses())):
        lines = [moves.rewritten(chain[-1].term, equations) for chain in chains]
        longer = [
            [*chain, line] if line else chain for chain, line in zip(chains, lines, strict=True)
        ]
        is_nearer = _distance(context, longer) < _distance(context, chains)
        if any(lines) and (is_nearer or equations is moves.lemmas):
            longer = _reduced(moves, longer)
            if is_closed(context, longer):
                return longer
            if found := _brought_together(moves, longer, depth - 1):
                return found
    return None


def _distance(context: Context, chains: list[Chain]) -> int:
    """How many atoms are on one side only."""

    def atoms(term: Term) -> set[Atom]:
        form = context.claim(term) if term.type == PROP else context.normal(term)
        return {atom for part in walk([form]) if isinstance(part, Poly) for atom in part.atoms}

    left, right = (atoms(chain[-1].term) for chain in chains)
    return len(left ^ right)


def meet(context: Context, chains: list[Chain]) -> bool:
    """Whether some line is in both chains, so that no step is needed between them."""
    left, *right = ({context.latex(line.term) for line in chain} for chain in chains)
    return any(left & other for other in right)


def lines_of(context: Context, chains: list[Chain], link: Line | None) -> list[Step]:
    """Down the left side and back up the right, with `link` as the step between their ends.

    A step that is read upwards keeps its reason, which then belongs to the line above it.
    """
    lines = list(chains[0])
    if link:
        lines.append(replace(link, term=chains[1][-1].term))
        lines += [replace(step, term=above.term) for step, above in pairwise(chains[1][::-1])]
    lines = _shortened(context, lines)
    asides = [list(aside) for aside in dict.fromkeys(line.aside for line in lines) if aside]
    ends = [[context.latex(each[n].term) for n in (0, -1)] for each in (*asides, lines)]
    calculations = asides if ends[-1] in ends[:-1] else [*asides, lines]
    return [step for each in calculations for step in _steps(context, each)]


def _steps(context: Context, lines: list[Line]) -> Iterator[Step]:
    relation = Op.IFF if lines[0].term.type == PROP else Op.EQ
    for n, line in enumerate(lines):
        yield context.line(line.rule, line.term, _joined(line.reasons), relation if n else None)


def _shortened(context: Context, lines: list[Line]) -> list[Line]:
    """Without the lines between two that look the same, those that only change notation, and those
    that only tidy up after an empty sum or product."""
    kept: list[Line] = []
    for line in lines:
        alike = [context.look_alike(each.term, line.term) for each in kept]
        if any(alike):
            del kept[alike.index(True) + 1 :]
        else:
            kept.append(line)
    shown = kept[:1]
    for line, following in zip_longest(kept[1:], kept[2:]):
        if shown[-1].rule is ProofRule.NO_TERMS and line.rule in _TRIVIAL and _is_unaided(line):
            shown[-1] = replace(shown[-1], term=line.term)
        elif line.reasons:
            shown.append(line)
        elif shown[1:] and shown[-1].rule is ProofRule.UNFOLD:
            shown[-1] = replace(shown[-1], term=line.term)
        elif following is None or following.rule is not ProofRule.UNFOLD:
            shown.append(replace(line, reasons=(("the same, in other notation",),)))
    return shown


def _is_unaided(line: Line) -> bool:
    """Whether its reason names no hypothesis."""
    return not any(isinstance(word, str) and "`" in word for each in line.reasons for word in each)


def _joined(reasons: tuple[Words, ...]) -> Words:
    return tuple(word for reason in reasons for word in ("; ", *reason))[1:]
