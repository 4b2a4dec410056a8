"""Checking, building and comparing, as the command line and the API both offer them."""
