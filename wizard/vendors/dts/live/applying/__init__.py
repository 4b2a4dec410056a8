"""Runs an approved change on its tasks, or takes a recorded run back.

- `approval` takes the frozen calls apart, and refuses any that `apply` does not make.
- A `step` is one call, which can hold itself against the task. `parameters`, `reserve`, `limits`
  and `objects` each have one kind.
- `plan` reads the tasks and lists their steps. `forward` makes those of a change, and `undoing`
  those of an undo, from `history`.
- `running` makes the calls, reads back, and writes the record.
"""
