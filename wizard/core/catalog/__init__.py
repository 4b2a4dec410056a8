"""The model of what a vendor documents, and the loader of its TOML files."""
