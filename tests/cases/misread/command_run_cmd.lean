import Lean
def k : Nat := 0
namespace N
run_cmd Lean.Elab.Command.elabCommand (← `(def $(Lean.mkIdent `k) : Nat := 1))

-- expect: true
-- run_cmd declares N.k
theorem command_run_cmd_a : k = 1 := rfl
end N
