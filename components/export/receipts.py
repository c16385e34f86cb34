"""What an export says about the data behind it."""

from collections.abc import Iterator

from engine import Dataset
from engine.data.receipt import Receipt, quoted
from engine.design.variables import row_name
from engine.wording import counted

Fact = tuple[str, str]  # a label and its sentence, in which names stand in backticks


def receipt_facts(data: Dataset) -> list[Fact]:
    frame = data.frame
    dates = f"{row_name(frame.index[0])} to {row_name(frame.index[-1])}" if data.dated else ""
    facts = [
        ("Data", data.name),
        ("Size", f"{counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}"),
        ("Dates", ", ".join(filter(None, [dates, data.frequency]))),
        *_history(data.receipt),
    ]
    return [
        (label, fact) for label, fact in facts if fact and (label, fact) != ("Source", data.name)
    ]


def _history(receipt: Receipt) -> Iterator[Fact]:
    counts = receipt.rows_read and f": {receipt.rows_read:,} rows read, {receipt.rows_kept:,} kept"
    yield "Source", f"{receipt.source}{counts or ''}"
    yield "Credit", receipt.credit
    for note in sorted(receipt.notes, key=lambda note: note.topic != "warning"):
        yield note.topic.capitalize(), note.text
    for loss in receipt.losses:
        why = "".join(f"; {count:,} {reason}" for reason, count in loss.reasons.items())
        yield "Joined", f"{quoted(loss.source)} kept {loss.kept:,} of {loss.rows:,} rows{why}."
    for part in receipt.parts:
        yield from _history(part)
