"""What one run may put on record, and what one reply holds. docs/limits.md states them."""

from wizard.core.limits import MAX_DEPTH, MIB

MAX_STEPS = 1000  # of one run
MAX_CHANGES = 1000  # of one step
MAX_STEP_BYTES = 4 * MIB  # its changes as JSON: the largest document, before and after
MAX_RUN_BYTES = 16 * MIB
MAX_KEY_LENGTH = 4000
MAX_KEY_LEVELS = MAX_DEPTH
MAX_WORD_LENGTH = 200  # of an action, a request ID or a code

# A page of the API has no more than these, unless its one run is larger.
RUNS_IN_A_REPLY = 20
BYTES_IN_A_REPLY = 2 * MIB
