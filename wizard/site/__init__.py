"""What every page shares: the server, its database and backups, headers and error pages."""
