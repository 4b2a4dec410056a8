"""One document at a time: its keys, its evaluation, its JSON Schema and its differences."""
