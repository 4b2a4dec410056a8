"""Approving several imported tasks in one step. They send nothing, and `drift` goes by them."""
