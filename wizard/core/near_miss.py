"""Finds the known name that a misspelt one was meant for."""

from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple


class _Candidate(NamedTuple):
    name: str
    letter_pairs: frozenset[str]


def nearest(word: str, candidates: tuple[str, ...], cutoff: float = 0.8) -> str | None:
    """Return the candidate that `word` is a near miss of. A `cutoff` of 1 asks for equality."""
    word = word.strip().lower()
    pairs = _letter_pairs(word)
    known = _by_lower_case(candidates)
    # Comparing in full is slow, so only do it where many pairs of letters agree.
    likely = []
    for name, candidate in known.items():
        shared = len(pairs & candidate.letter_pairs)
        total = len(pairs) + len(candidate.letter_pairs)
        if shared > total / 5:
            likely.append(name)
    matches = get_close_matches(word, likely, n=1, cutoff=cutoff)
    return known[matches[0]].name if matches else None


@lru_cache(maxsize=64)
def _by_lower_case(names: tuple[str, ...]) -> dict[str, _Candidate]:
    return {name.lower(): _Candidate(name, _letter_pairs(name.lower())) for name in names}


def _letter_pairs(word: str) -> frozenset[str]:
    return frozenset(word[at : at + 2] for at in range(len(word) - 1))
