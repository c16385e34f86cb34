"""Finding the assets and the signals among the columns of a loaded table."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ...data.dataset import Dataset
from ...data.fields import split_field, words
from ...data.join import Span, join
from ...data.returns import returns

# A score that is always positive reads as a price, and a small one as a return. Its name tells.
_SIGNAL_WORDS = {"signal", "score", "alpha", "indicator", "forecast", "prediction", "sentiment"}
_RETURN_WORDS = {"return", "returns", "ret", "rf"}


def tradable(data: Dataset) -> list[str]:
    """The instruments, less those that are probably signals."""
    assets = [name for name, column in data.instruments.items() if not is_signal(data, column)]
    return assets or list(data.instruments)


def apart(files: tuple[Dataset, ...], span: Span) -> tuple[Dataset, tuple[Dataset, ...]] | None:
    """The files of prices, joined, and those that hold only signals. None unless there are both.

    Joined to the prices, a slow or short signal would decide which returns are kept and sealed.
    """

    def has_prices(file: Dataset) -> bool:
        return any(k == "price" and not _named_signal(c) for c, k in file.kinds.items())

    def only_signals(file: Dataset) -> bool:
        return all(is_signal(file, name, beside_prices=True) for name in signal_columns(file))

    signals = tuple(file for file in files if only_signals(file))
    rest = [file for file in files if file not in signals]
    return (join(rest, span=span), signals) if signals and any(map(has_prices, rest)) else None


def asset_returns(data: Dataset, assets: Sequence[str]) -> Dataset:
    """Each asset over its own dates, so that one that comes late does not shorten the rest."""
    columns = [data.instruments[asset] for asset in assets]
    kinds = {asset: data.kinds[column] for asset, column in zip(assets, columns, strict=True)}
    frame = data.frame[columns].set_axis([f"asset{i}" for i in range(len(columns))], axis="columns")
    # Under plain names, since the instruments have been told apart already.
    plain = replace(data, frame=frame, kinds=dict(zip(frame, kinds.values(), strict=True)))
    found = returns(plain, own_span=len(assets) > 1)
    table = found.frame.set_axis(list(assets), axis="columns")
    return replace(found, frame=table, kinds=dict.fromkeys(assets, "return"))


def signal_columns(data: Dataset) -> list[str]:
    """Every numeric column, the likeliest signals first."""
    columns = [name for name, kind in data.kinds.items() if kind != "category"]
    return sorted(columns, key=lambda name: (not _named_signal(name), not is_signal(data, name)))


def is_signal(data: Dataset, column: str, beside_prices: bool = False) -> bool:
    """Whether a column was probably put there to be tested, unlike a price or a volume."""
    if _named_signal(column):
        return True
    if split_field(column)[1] is not None or _RETURN_WORDS.intersection(words(column)):
        return False
    # Beside prices, an unnamed column that swings around zero is seldom a return to predict.
    kind = data.kinds[column]
    return kind == "level" or (
        kind == "return" and (beside_prices or "price" in data.kinds.values())
    )


def signal_fields(data: Dataset, assets: Sequence[str]) -> dict[str, dict[str, str]]:
    """Field -> asset -> column, for columns such as 'AAPL score'. A bare 'AAPL' has field ''."""
    owners = {(split_field(asset)[0] or asset).casefold(): asset for asset in assets}
    owners |= {asset.casefold(): asset for asset in assets}
    fields: dict[str, dict[str, str]] = {}
    for column in signal_columns(data):
        cuts = [i for i, letter in enumerate(column) if letter in " _"]
        splits = [(column, "")] + [(column[:i], column[i + 1 :]) for i in reversed(cuts)]
        splits += [(column[i + 1 :], column[:i]) for i in cuts]
        for owner, field in splits:
            if owner.casefold() in owners:
                fields.setdefault(field, {})[owners[owner.casefold()]] = column
                break
    return fields


def signal_table(data: Dataset, field: str, assets: Sequence[str]) -> pd.DataFrame:
    columns = signal_fields(data, assets)[field]
    return data.frame[list(columns.values())].set_axis(list(columns), axis="columns")


def _named_signal(column: str) -> bool:
    return any(word.rstrip("0123456789") in _SIGNAL_WORDS for word in words(column))
