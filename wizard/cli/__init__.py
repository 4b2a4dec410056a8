"""The command line. Only `serve` and `manage` import Django."""
