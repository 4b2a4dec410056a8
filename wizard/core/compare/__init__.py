"""The difference between two tasks, and their merge, down to the leaves."""
