"""Open, check, build and diff: what the pages, the commands and the API all call."""
