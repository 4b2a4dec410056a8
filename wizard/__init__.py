"""Replication Wizard: checked configuration for cloud database replication."""
