"""Formats values for messages."""

from collections.abc import Iterable


def format_truncated_list(items: Iterable[str], max_count: int = 5) -> str:
    """Join the first `max_count` items with semicolons, and say how many more there are."""
    items = list(items)
    rest = f"; and {len(items) - max_count:,} more" if len(items) > max_count else ""
    return "; ".join(items[:max_count]) + rest
