import Batteries.Tactic.OpenPrivate
import B
open private k from B

-- expect: true
-- `open private` brings the private k of B
theorem openpriv_a : k = 1 := rfl
