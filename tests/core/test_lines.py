import random

from wizard.core.findings import Place
from wizard.core.readers.lines import STRETCH, Lines


def test_each_character_has_its_line_and_column():
    chance = random.Random(1)
    lengths = [0, 0, 1, 80, STRETCH - 1, STRETCH, 3 * STRETCH]
    rows = ["中" * chance.choice(lengths) + "\n" for _ in range(40)]
    places = [
        Place(line, column) for line, row in enumerate(rows, 1) for column in range(1, len(row) + 1)
    ]
    expected = list(enumerate([*places, Place(41, 1)]))
    chance.shuffle(expected)
    lines = Lines("".join(rows))
    for offset, place in expected:
        assert lines.place_at(offset) == place
