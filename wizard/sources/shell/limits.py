"""The limits for a shell script. docs/limits.md states them for users."""

MAX_LINES = 200_000
MAX_NESTING = 32  # of blocks, substitutions and `${...}` in one another
MAX_CALL_NESTING = 64  # of blocks and of the functions that they call

# A step is about one word that is parsed, followed or expanded. Long texts count as below.
MAX_STEPS = 100_000
CHARACTERS_IN_STEP = 200
CHANGES_IN_STEP = 50  # of variables, when they are looked through
LOOK_UPS_IN_STEP = 4  # of what a variable held earlier
ESCAPES_IN_STEP = 8
ITEMS_IN_STEP = 8  # of an array, or the pieces of a text
