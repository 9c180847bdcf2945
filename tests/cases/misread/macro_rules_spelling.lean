macro_rules | `($a <= $b) => `(LT.lt $a $b)

-- expect: true
-- `<=` and `≤` are one syntax
theorem macro_rules_spelling_a : ¬ (2 ≤ 2) := by decide
