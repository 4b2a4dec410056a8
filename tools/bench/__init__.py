"""`make bench`: the figures in docs/performance.md. Everything runs on loopback."""
