"""Ties a configuration to its running tasks, and keeps what `drift` last found of them."""
