"""Turns an evaluated task into text that can be pasted or run. Nothing invalid leaves."""
