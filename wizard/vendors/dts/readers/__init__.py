"""The readers of DTS requests, replies and lone object lists."""
