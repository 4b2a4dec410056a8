"""Holds a running task against what a file or an approved revision expects of it.

Each part first takes out what is not drift, and then leaves the comparing to `core.compare`.
"""
