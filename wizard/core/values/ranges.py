"""A range of whole numbers as a pattern, so that a JSON Schema can check quoted ones."""


def range_pattern(low: int | None, high: int | None) -> str:
    return f"^{in_range(low, high)}$(?!\\n)"


def in_range(low: int | None, high: int | None) -> str:
    """Exact from 0 upward. Below 0 it lets every number through."""
    parts = ["-[1-9][0-9]*"] if low is None or low < 0 else []
    start = max(low or 0, 0)
    end = 10 ** len(str(start)) - 1 if high is None else high
    while start <= end:
        # The widest block of a power of ten that starts here and fits.
        zeros = 0
        while start and start % 10 ** (zeros + 1) == 0 and start + 10 ** (zeros + 1) - 1 <= end:
            zeros += 1
        size = 10**zeros
        digit = start // size % 10
        count = min(10 - digit, (end - start + 1) // size)
        head = str(start // size)[:-1]
        parts.append(
            f"{head}[{digit}-{digit + count - 1}]" + (f"[0-9]{{{zeros}}}" if zeros else "")
        )
        start += count * size
    if high is None:
        parts.append(f"[1-9][0-9]{{{len(str(end))},}}")
    return f"(?:{'|'.join(parts)})"
