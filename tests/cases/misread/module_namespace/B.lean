module
import C
