module
import B
def A.k : Nat := 1
namespace N
open A

-- expect: true
-- N.A is in a private import of B, so `open A` is the root A
theorem modns_a : k = 1 := rfl
end N
