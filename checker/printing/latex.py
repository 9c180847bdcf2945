"""Statements and definitions as a paper would give them: "Let …, suppose …, then …"."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from checker.logic.definitions import Binder, Definition, Hypothesis, Origin, Variable
from checker.logic.frozen import frozen
from checker.logic.statement import Statement
from checker.logic.terms import Call, Op, Prim, Term, Var
from checker.logic.types import Fun, Named, Type, TypeVar
from checker.printing.latex_notation import OPERATORS, SUM
from checker.printing.latex_terms import Typesetter, constant


@frozen
class Math:
    latex: str


Phrase = tuple[str | Math, ...]


@frozen
class Typeset:
    givens: tuple[Phrase, ...]  # the variables, each with the instances assumed of it
    hypotheses: tuple[tuple[str, Math], ...]  # with their names
    unneeded: tuple[bool, ...]  # for each of those
    conclusion: tuple[Math, ...]  # a line may break between the pieces


# What an instance says of a variable: an adjective, a noun, or words that follow the noun.
_ADJECTIVES = {
    "Fintype": "finite",
    "Finite": "finite",
    "Countable": "countable",
    "Nonempty": "nonempty",
    "Inhabited": "nonempty",
    "DiscreteMeasurableSpace": "discrete",
    "StandardBorelSpace": "standard Borel",
    "IsFiniteMeasure": "finite",
    "IsProbabilityMeasure": "probability",
    "SFinite": "s-finite",
    "SigmaFinite": "σ-finite",
    "IsFiniteKernel": "finite",
    "IsSFiniteKernel": "s-finite",
    "IsMarkovKernel": "Markov",
}
_FEATURES = {"MeasurableSingletonClass": "measurable points", "DecidableEq": "decidable equality"}
_KNOWN = {*_ADJECTIVES, *_FEATURES, "MeasurableSpace"}

_LONG_SUM = 24  # nodes

# A noun, and the word before each argument of the type.
_NOUNS = {
    "MeasureTheory.Measure": ("measure", ("on",)),
    "ProbabilityTheory.Kernel": ("kernel", ("from", "to")),
    "PMF": ("probability mass function", ("on",)),
    "Set": ("subset", ("of",)),
    "Finset": ("finite subset", ("of",)),
    "Equiv": ("bijection", ("from", "to")),
}


def typeset(statement: Statement, unneeded: Collection[Hypothesis] = ()) -> Typeset:
    setter = Typesetter()
    said = [h for h in statement.hypotheses if not _attribute(h)]
    return Typeset(
        tuple(_givens(statement.binders, unneeded, setter)),
        tuple((h.name, Math(setter.latex(h.prop))) for h in said),
        tuple(h in unneeded for h in said),
        tuple(map(Math, pieces(statement.conclusion, setter))),
    )


def typeset_definition(definition: Definition) -> tuple[Math, Math]:
    """The left side, and the rest of the equation."""
    setter = Typesetter()
    explicit = [b.var for b in definition.binders if isinstance(b, Variable) and b.explicit]
    parameters = f"({', '.join(map(setter.latex, explicit))})" if explicit else ""
    return Math(constant(definition.name) + parameters), Math(f"= {setter.latex(definition.body)}")


def pieces(term: Term, setter: Typesetter, level: int = 0) -> list[str]:
    """Split before each `↔` and each relation that is in no bracket, and between the terms of a
    long sum."""
    match term:
        case Prim(Op.ADD, (left, _)) if level <= SUM and term.size > _LONG_SUM:
            whole, start = setter.latex(term, level), setter.latex(left, SUM)
            if whole.startswith(f"{start} + "):  # else the left side has got brackets
                return [*pieces(left, setter, SUM), whole.removeprefix(f"{start} ")]
        case Prim(Op.IFF | Op.EQ | Op.LE | Op.LT as op, (left, right)) if (
            level <= OPERATORS[op].level
        ):
            form = OPERATORS[op]
            first, *rest = pieces(right, setter, form.operands[1])
            joined = form.template.removeprefix("#0 ").replace("#1", first)
            return [*pieces(left, setter, form.operands[0]), joined, *rest]
    return [setter.latex(term, level)]


def _attribute(hypothesis: Hypothesis) -> tuple[Var | TypeVar, str] | None:
    """The variable and the class of an instance that can be put in words."""
    match hypothesis.prop:
        case Call(definition, (*_, Var() | TypeVar() as subject)) if hypothesis.instance:
            name = definition.name.rpartition(".")[2]
            if name in _KNOWN and definition.origin is Origin.LIBRARY:
                return subject, name
    return None


def _givens(
    binders: Sequence[Binder], unneeded: Collection[Hypothesis], setter: Typesetter
) -> Iterator[Phrase]:
    # The classes assumed of each variable, each with the remark that follows its words.
    classes: dict[Var | TypeVar, dict[str, str]] = {
        binder.var: {} for binder in binders if isinstance(binder, Variable)
    }
    for binder in binders:
        if isinstance(binder, Hypothesis) and (attribute := _attribute(binder)):
            classes[attribute[0]][attribute[1]] = " (unneeded)" if binder in unneeded else ""

    def kind(var: Var | TypeVar) -> tuple[Type | None, dict[str, str]]:
        return var.type if isinstance(var, Var) else None, classes[var]

    for (type_, assumed), group in groupby(classes, kind):
        names = [setter.latex(var) for var in group]
        yield _given(", ".join(names), len(names) > 1, type_, assumed, setter)


def _given(
    subject: str, plural: bool, type_: Type | None, classes: dict[str, str], setter: Typesetter
) -> Phrase:
    adjectives = dict.fromkeys(
        word + classes[name] for name, word in _ADJECTIVES.items() if name in classes
    )
    rest: list[str | Math] = []
    match type_:
        case None if classes.keys() & {"StandardBorelSpace", "MeasurableSingletonClass"}:
            noun = "space"
        case None:
            noun = "measurable space" if "MeasurableSpace" in classes else "type"
        case Named(definition, (left, right)) if definition.name == "Equiv" and left == right:
            noun, rest = "permutation", [" of ", Math(setter.latex(left))]
        case Named(definition, args) if definition.name in _NOUNS:
            noun, links = _NOUNS[definition.name]
            for link, arg in zip(links, args, strict=True):
                rest += f" {link} ", Math(setter.latex(arg))
        case _:
            relation = ":" if isinstance(type_, Fun) else r"\in"
            return (Math(f"{subject} {relation} {setter.latex(type_)}"),)
    if features := [words + classes[name] for name, words in _FEATURES.items() if name in classes]:
        rest.append(f" with {' and '.join(features)}")
    words = " ".join((*adjectives, noun))
    article = "an" if words.startswith("s-") else "a"
    return Math(subject), f" be {words}s" if plural else f" be {article} {words}", *rest
