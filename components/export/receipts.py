"""What an export says about the data behind it."""

from engine import Dataset
from engine.design.variables import row_name
from engine.wording import counted


def receipt_facts(data: Dataset) -> list[tuple[str, str]]:
    """Labels with their sentences, in which names stand in backticks."""
    frame, receipt = data.frame, data.receipt
    size = f"{counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}"
    dates = f"{row_name(frame.index[0])} to {row_name(frame.index[-1])}" if data.dated else ""
    facts = [
        ("Data", data.name),
        ("Source", receipt.source),
        ("Credit", receipt.credit),
        ("Size", size),
        ("Dates", ", ".join(filter(None, [dates, data.frequency]))),
        ("Seed", str(data.truth.seed) if data.truth else ""),
    ]
    return [(label, fact) for label, fact in facts if fact]
