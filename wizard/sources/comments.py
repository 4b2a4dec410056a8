"""Finds the comment above a block, which can say more about its task."""

from wizard.sources.values import Spot

MAX_COMMENT_LINES = 50
MAX_COMMENT_LENGTH = 5000


def comments_above(spot: Spot) -> tuple[str, ...]:
    """Return the comment lines just above the line of `spot`, without their signs."""
    start = max(spot.offset - MAX_COMMENT_LENGTH, 0)
    lines = spot.file.text[start : spot.offset].rsplit("\n", MAX_COMMENT_LINES + 1)
    lines.pop()  # the block's own
    if lines and (start > 0 or len(lines) > MAX_COMMENT_LINES):
        del lines[0]  # it is no whole line
    comments = []
    for line in reversed(lines):
        comment = line.strip()
        if not comment.startswith(("#", "//")) or comment.startswith("#!"):
            break
        comments.append(comment.lstrip("#/").strip())
    return tuple(reversed(comments))
