"""The pages under /configurations/."""
