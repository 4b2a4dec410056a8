"""Finds the known name that a misspelt one was meant for."""

from difflib import get_close_matches
from functools import lru_cache


@lru_cache(maxsize=64)
def _letters(candidates: tuple[str, ...]) -> dict[str, tuple[str, frozenset[str]]]:
    return {each.lower(): (each, _pairs(each.lower())) for each in candidates}


def _pairs(word: str) -> frozenset[str]:
    return frozenset(word[at : at + 2] for at in range(len(word) - 1))


def nearest(word: str, candidates: tuple[str, ...], cutoff: float = 0.8) -> str | None:
    """The candidate that `word` is a near miss of."""
    word, known = word.strip().lower(), _letters(candidates)
    pairs = _pairs(word)
    # Comparing in full is slow, so only do it where many pairs of letters agree.
    likely = [
        name
        for name, (_, theirs) in known.items()
        if len(pairs & theirs) * 5 > len(pairs) + len(theirs)
    ]
    found = get_close_matches(word, likely, 1, cutoff)
    return known[found[0]][0] if found else None
