"""What every reader of files shares: unquoting, positions, and naming foreign files."""
