"""`make stress`: load, crashes and outages against real servers on loopback."""
