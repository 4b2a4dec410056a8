"""The reports of `check`. Each module has `write(files, summary)`, for standard output."""
