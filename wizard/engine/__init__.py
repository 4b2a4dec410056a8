"""What applies, what is wrong and what the document is. Only `rules` knows a vendor."""
