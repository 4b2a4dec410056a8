"""`pull`, `drift` and `apply`. They stand in the top layer, and run on the user's machine."""
