"""Why a running task is slow, as far as its own data tells, and what can be done about it."""
