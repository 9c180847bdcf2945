"""From evidence to verdicts, audits and comparisons.

`check` is the entry point. It runs the engines in `rounds`, and `verdict` weighs what they find. A
statement that can be lowered goes to `schedule`, and any other to `real_values`. One that is
generic in a class goes to `algebraic` or `small_spaces`. `quantified` and `failures` take a last
look at what is still open. `audit` and `compare` put their own questions through `side_queries`.
"""
