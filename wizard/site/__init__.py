"""What every page shares: the data folder, static files, headers and error pages."""
