"""Many tests run the engines in their own process, which must then be set up as a worker is."""

import gc
import sys

sys.set_int_max_str_digits(0)
gc.set_threshold(20_000, 20, 100)
