"""Writes a range of whole numbers as a pattern, so that a JSON Schema can check quoted ones."""


def range_pattern(low: int | None, high: int | None) -> str:
    """Return a pattern for a text that is nothing but a number in the range."""
    return f"^{in_range(low, high)}$(?!\\n)"


def in_range(low: int | None, high: int | None) -> str:
    """Return a pattern that is exact from 0 upward. Below 0 it takes every number or none."""
    parts = []
    if low is None or low < 0:
        parts.append("-[1-9][0-9]*")
    start = max(low or 0, 0)
    # Without a limit, go to the last number with as many digits. One more part takes the rest.
    end = 10 ** len(str(start)) - 1 if high is None else high
    while start <= end:
        # Each part is some fixed digits, one digit in a range, and free digits: 8[0-5][0-9]{2}.
        free_digits = _free_digits(start, end)
        block = 10**free_digits
        fixed_digits = str(start // block)[:-1]
        first = start // block % 10
        blocks = min(10 - first, (end - start + 1) // block)
        part = f"{fixed_digits}[{first}-{first + blocks - 1}]"
        if free_digits:
            part += f"[0-9]{{{free_digits}}}"
        parts.append(part)
        start += blocks * block
    if high is None:
        parts.append(f"[1-9][0-9]{{{len(str(end))},}}")
    return f"(?:{'|'.join(parts)})"


def _free_digits(start: int, end: int) -> int:
    """Return how many final zeros of `start` can be any digits without passing `end`."""
    if start == 0:
        return 0
    digits = 0
    block = 10
    while start % block == 0 and start + block - 1 <= end:
        digits += 1
        block *= 10
    return digits
