"""Finds and checks the files behind the paths that `check` is given."""
