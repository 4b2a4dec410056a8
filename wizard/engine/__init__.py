"""What applies, what is wrong and what the document is. Knows no vendor and no Django."""
