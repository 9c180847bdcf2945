"""Reports built directly, so that no engine's choices reach the tests of the formats."""

from dataclasses import replace
from functools import cache

from checker.engines.evidence import Engine, Evidence, Instance, Outcome, Shown, Step, Table
from checker.judge.results import (
    Audit,
    Change,
    Comparison,
    Difference,
    HypothesisFinding,
    Mutant,
    Need,
    Omission,
    Reading,
    Report,
    Result,
)
from checker.judge.verdict import Judgement, Verdict, unsupported
from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from theorems import polya_urn, posterior

HOSTILE = '<script>alert(1)</script> a|b ]]> $x$ `` "q" [l](javascript:x) \x1b[31m\x00\u202e\n# h'


def weights(*cells):
    rows = tuple(map(str, range(len(cells))))
    return Table(rows, (), tuple((cell,) for cell in cells), is_weights=True)


WITNESS = Instance(
    (Shown("Ω", "Fin 2"), Shown("μ", "the prior", weights("1/2", "1/2"))),
    (Shown("μ {ω}", "1/2"), Shown("(posterior κ μ) x {ω}", "1/4")),
    (Shown("(posterior κ μ) x", "the posterior", weights("3/4", "1/4")),),
)
EXAMPLE = Instance((Shown("n", "41"),), (Shown("left", "1"), Shown("right", "1")))
PROVED = Judgement(
    Verdict.PROVED,
    "True as stated.",
    (
        Evidence(Engine.SEARCH, Outcome.TESTED, "Held 9 times.", EXAMPLE, details={"instances": 9}),
        Evidence(
            Engine.SYMBOLIC,
            Outcome.PROVED,
            "For every size.",
            steps=(Step("unfold", "Open the definitions."), Step("z3", "Done.", ("0 ≤ S",))),
        ),
    ),
)
REFUTED = Judgement(
    Verdict.REFUTED, "It is false.", (Evidence(Engine.SEARCH, Outcome.REFUTED, "Found.", WITNESS),)
)
TESTED = Judgement(Verdict.TESTED, "Held 9 times.")
AUDIT = Audit(
    (
        HypothesisFinding("hθ", Need.NEEDED, "False without it.", Verdict.REFUTED, WITNESS),
        HypothesisFinding("Nonempty α", Need.UNNEEDED, "Proved without it.", Verdict.PROVED),
    ),
    killed=(Mutant("off by one", "x = 2", Verdict.REFUTED),),
    survived=(Mutant("≤ to <", "0 < x", Verdict.TESTED),),
)


@cache
def catalogue():
    modules = (polya_urn, posterior)
    return [v for module in modules for v in vars(module).values() if isinstance(v, Declaration)]


def spec(name):
    return next(each for each in catalogue() if each.name.endswith(f".{name}"))


def unread(name, line=1, blocker="List", path="Big.lean"):
    declaration = Declaration(name, Location(path, line), None, text="(l : List ℕ) : l = l")
    return Result(declaration, unsupported(f"{blocker} is not known.", blocker))


def checked():
    """One result of each outcome."""
    assumed = Reading("(θ : α → ℝ) : hidden θ = 1", ("Hidden.body",))
    return Report(
        "check",
        (
            Result(spec("sum_polyaUrnPredictive"), PROVED),
            Result(spec("posterior_apply_singleton"), REFUTED, failed=True),
            Result(spec("polyaUrnPredictive_zero"), TESTED, printed=assumed),
            unread("Lists.reverse"),
        ),
    )


def audited():
    return Report("audit", tuple(Result(each, PROVED, audit=AUDIT) for each in catalogue()))


def compared():
    old, new = spec("polyaUrnProb_pos"), spec("polyaUrnPredictive_nonneg")
    weaker = Comparison(
        Change.WEAKER,
        "It assumes more.",
        old,
        (Difference("hypothesis hθ", "0 ≤ θ i", "0 < θ i"),),
        EXAMPLE,
    )
    renamed = Comparison(
        Change.RENAMED, "It says the same as Old.name did.", replace(new, name="Old.name")
    )
    same = Comparison(Change.SAME, "", spec("countVec_zero"))
    return Report(
        "diff",
        (
            Result(spec("countVec_zero"), PROVED, comparison=same),
            Result(new, PROVED, comparison=renamed),
            Result(old, PROVED, failed=True, comparison=weaker),
        ),
    )


def hostile(command="check"):
    """The same awkward text in every place where a user can put text."""
    text = HOSTILE
    table = Table((text,), (text,), ((text,),), is_weights=True)
    instance = Instance((Shown(text, text, table),), (Shown(text, text),), (Shown(text, text),))
    evidence = Evidence(
        Engine.SEARCH, Outcome.REFUTED, text, instance, (Step(text, text, (text,)),)
    )
    declaration = replace(
        spec("countVec_zero"),
        name=text,
        location=Location(text, 1),
        description=text,
        module=text,
        missing_imports=(text,),
        literature=(text,),
        documentation_url="javascript:alert(1)",
        source_url=" javascript:alert(1)",
    )
    result = Result(
        declaration,
        Judgement(Verdict.REFUTED, text, (evidence,)),
        failed=True,
        audit=Audit(
            (HypothesisFinding(text, Need.UNNEEDED, text, Verdict.PROVED, instance),),
            survived=(Mutant(text, text, Verdict.TESTED),),
        ),
        comparison=Comparison(
            Change.CHANGED,
            text,
            replace(declaration, name=f"old {text}", is_spec=False),
            (Difference(text, text, text),),
            instance,
        ),
        printed=Reading(": True", (text,)),
    )
    results = result, unread(text, blocker=text), unread("b", blocker=text)
    omissions = (Omission(text, text, 1),)
    return Report(command, results, unreadable=omissions, skipped=omissions)


def long_run(count):
    """Unread theorems in files of 100, with one failure at the end."""
    many = (
        unread(f"Big.t{n}", n % 100 + 1, "List" if n % 4 else "Real.pi", f"Big{n // 100}.lean")
        for n in range(count - 1)
    )
    return Report("check", (*many, Result(spec("posterior_apply_singleton"), REFUTED, True)))
