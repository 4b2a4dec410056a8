"""The wizard's pages. They keep no state on the server."""
