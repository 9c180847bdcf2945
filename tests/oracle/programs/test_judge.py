"""The record and the judge are fit to test the reader with."""

from tests.confirm.support import needs_lean
from tests.oracle.programs.judge import lean, recorded


def test_the_record_is_large_and_balanced():
    marks = "".join(judged.marks for judged in recorded())
    assert min(marks.count("T"), marks.count("F")) >= 1000
    assert marks.count("x") + marks.count("?") <= 0.05 * len(marks)


@needs_lean
def test_a_program_cannot_mislead_the_judge():
    program = {
        "class Cfg where n : Nat": ".",
        "instance : Cfg := ⟨1⟩": ".",
        "instance : Cfg := ⟨missing⟩": "x",
        "def broken := (1 +": "x",
        "theorem claim1 : Cfg.n = 1 := sorry": "T",
        "theorem claim2 [Cfg] : Cfg.n = 1 := sorry": "F",
        "theorem claim3 [Cfg] : Cfg.n < 1000 := sorry": "?",  # no sample refutes it
        "instance (p : Prop) : Decidable p := isTrue sorry": ".",
        "instance : LT Nat := ⟨fun a b => Nat.lt b a⟩": ".",
        "theorem claim4 : 1 < 2 := sorry": "F",
        "variable (x : Fin 3) (h : x.val = 2)": ".",
        "theorem claim5 : x.val ≠ 0 := sorry": "F",
        "include h": ".",
        "theorem claim6 : x.val ≠ 0 := sorry": "T",
    }
    with lean() as ask:
        assert ask(list(program)).marks == "".join(program.values())
        assert ask(["theorem claim1 : 1 < 2 := sorry"]).marks == "T"  # nothing is left over
