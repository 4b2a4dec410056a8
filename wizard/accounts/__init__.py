"""People, teams, one-time links, API tokens and the audit log."""
