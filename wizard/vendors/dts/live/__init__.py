"""Talks to DTS with the user's own credentials. Only the commands in `dts.commands` use it."""
