"""The pages for joining, for one's own account, and for an admin's People."""
