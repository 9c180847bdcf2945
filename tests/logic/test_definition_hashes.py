"""Definitions of one name do not collide in the engines' caches."""

import pickle

from checker.lean import read_text
from checker.logic.statement import project_definitions

TEXT = """inductive C | a | b{0}
def f (n : Nat) := n + {0}
def r : Nat → Nat | 0 => {0} | n + 1 => r n
theorem t (c : C) : f 0 = r 0 := sorry"""


def definitions(number):
    return project_definitions(*read_text(TEXT.format(number))[0].statement.roots)


def test_the_hash_follows_the_meaning_and_is_not_sent_to_another_process():
    one, same, other = definitions(1), definitions(1), definitions(2)
    assert len(one) == 3 and list(map(hash, one)) == list(map(hash, same))
    assert not set(map(hash, one)) & set(map(hash, other))
    assert b"_hash" not in pickle.dumps(one) and pickle.loads(pickle.dumps(one)) == one
