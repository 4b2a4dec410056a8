"""The Import page. It stands above `library.importing`, since it also submits what that saves."""
