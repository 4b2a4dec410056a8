"""Parses HCL in linear time.

tree-sitter-hcl would take 200 MB for a string of 1 MiB, and it refuses some valid code.
"""
