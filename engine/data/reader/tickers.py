"""Tables with a row for each ticker and date, turned into a column for each ticker."""

from dataclasses import dataclass

import pandas as pd

from ...errors import InputError
from .. import limits
from ..fields import CLOSES, distinct, split_field, words
from ..receipt import Note, day, listed, quoted
from .duplicates import one_row_each
from .options import Options

_TICKER_WORDS = {"ticker", "symbol", "tic", "permno", "isin", "cusip", "sedol", "ric", "asset"}
_TICKER_WORDS |= {"instrument", "security", "stock", "fund", "id", "code", "name", "series"}


@dataclass(frozen=True)
class Wide:
    frame: pd.DataFrame  # columns such as "AAPL Close"
    names: dict[str, str]  # the one column of each ticker that will go by the ticker alone


def ticker_column(frame: pd.DataFrame, options: Options, notes: list[Note]) -> str | None:
    """The column that tells apart the rows of one date, if there is one."""
    ticker = _find_tickers(frame, options)
    if ticker or options.ticker_column is not None:
        about = f"Each value of {quoted(ticker)} gets its own columns."
        about = about if ticker else "The rows are not split by ticker."
        texts = [name for name in frame.columns if frame[name].dtype == "str" or name == ticker]
        choices = {name: name for name in texts} | {"No tickers": False}
        notes.append(Note("assumed", about, "ticker_column", ticker or False, choices))
    return ticker


def _find_tickers(frame: pd.DataFrame, options: Options) -> str | None:
    if options.ticker_column is not None:
        if options.ticker_column and options.ticker_column not in frame.columns:
            raise InputError(f"There is no column {quoted(options.ticker_column)} with tickers.")
        return options.ticker_column or None
    repeats = 0 if frame.index.is_unique else frame.index.duplicated().mean()
    named = [name for name in frame.columns if _TICKER_WORDS.intersection(words(name))]
    texts = [name for name, dtype in frame.dtypes.items() if dtype == "str"]
    for name in dict.fromkeys(
        named + texts if repeats else [n for n in named if _only_a_ticker(n)]
    ):
        if name not in named and repeats < 0.3:
            continue
        tickers = frame[name].nunique()
        left = pd.MultiIndex.from_arrays([frame.index, frame[name]]).duplicated().mean()
        if 1 < tickers <= len(frame) / 2 and left <= repeats / 3 and frame.shape[1] > 1:
            return str(name)
    return None


def _only_a_ticker(name: str) -> bool:
    """Two tickers with no date in common are still two series, unlike two names or two codes."""
    return words(name) in (["ticker"], ["symbol"])


def widen(frame: pd.DataFrame, ticker: str, options: Options, notes: list[Note]) -> Wide:
    """A column for each ticker and field, from a row for each ticker and date."""
    labels = frame[ticker]
    if labels.dtype != "str":
        labels = labels.map("{:.15g}".format, na_action="ignore")
    if labels.isna().any():
        date = day(frame.index[labels.isna()][0])
        raise InputError(f"{quoted(ticker)} is blank on {date}. Give every row its ticker.")
    fields = frame.drop(columns=ticker).select_dtypes("number")
    if dropped := [quoted(c) for c in frame.columns if c != ticker and c not in fields.columns]:
        notes.append(Note("repaired", f"Text left out: {listed(dropped, len(dropped))}."))
    limits.check_shape(frame.index.nunique(), labels.nunique() * fields.shape[1])
    keyed = fields.set_axis(pd.MultiIndex.from_arrays([frame.index, labels]))
    wide = one_row_each(keyed, options, notes).unstack()
    wide = wide[[(field, label) for label in labels.unique() for field in fields.columns]]
    pairs = wide.columns.tolist()
    names = distinct([f"{label} {field}" for field, label in pairs])
    main = fields.columns[0] if fields.shape[1] == 1 else _best_price(list(fields.columns))
    plain = {
        name: label for name, (field, label) in zip(names, pairs, strict=True) if field == main
    }
    return Wide(wide.set_axis(names, axis="columns"), plain)


def ticker_names(columns: list[str]) -> dict[str, str]:
    """'AAPL Adj Close' becomes plain 'AAPL': each ticker's best price goes by its name."""
    owned: dict[str, list[str]] = {}
    for column in columns:
        owned.setdefault(split_field(column)[0], []).append(column)
    best = {owner: _best_price(own) for owner, own in owned.items() if owner and owner not in own}
    return {column: owner for owner, column in best.items() if column}


def _best_price(columns: list[str]) -> str | None:
    return next((c for field in CLOSES for c in columns if split_field(c)[1] == field), None)
