"""Adjusted prices from Yahoo Finance, through yfinance."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ..errors import InputError
from .calendar import Frequency
from .dataset import Dataset
from .quality import findings
from .receipt import RETRY, Note, Receipt, quoted
from .resample import period_prices

When = str | datetime.date | None
YAHOO_FREQUENCIES: tuple[Frequency, ...] = ("daily", "weekly", "monthly")
MOST_TICKERS = 100
_TIMEOUT_SECONDS = 15
_WAY_ON = "The offline samples work without Yahoo."


class _Unreachable(InputError):
    """A failure that the next ticker would meet as well."""


def yahoo(
    tickers: str | Sequence[str],
    start: When = None,
    end: When = None,
    frequency: Frequency = "daily",
    *,
    session: Any = None,
) -> Dataset:
    """A column of closing prices for each ticker, adjusted for dividends and splits.

    Both ends are included. A ticker that fails is named in the receipt and the rest are returned.
    `session` is a requests or curl_cffi session for yfinance to use.
    """
    symbols = parse_tickers(tickers)
    if frequency not in YAHOO_FREQUENCIES:
        raise InputError(f"frequency is {quoted(frequency)}. Use daily, weekly or monthly.")
    first, last = _date(start, "start"), _date(end, "end")
    if first is not None and last is not None and first > last:
        raise InputError(f"The start, {first:%Y-%m-%d}, is after the end. Swap the two dates.")
    prices, problems = {}, []
    for place, symbol in enumerate(symbols):
        try:
            prices[symbol] = _closes(symbol, first, last, session)
        except _Unreachable as error:
            problems.append(f"{error} Not loaded: {', '.join(map(quoted, symbols[place:]))}.")
            break
        except InputError as error:
            problems.append(str(error))
    if not prices:
        raise InputError(" ".join([*problems, _WAY_ON]))
    frame = pd.concat(prices, axis="columns", sort=True).rename_axis("Date")
    rows_read = len(frame)
    if frequency != "daily":
        # Yahoo's own weekly and monthly bars are dated by their start and include unfinished ones.
        frame = period_prices(frame, "daily", frequency)
        frame = frame.loc[: frame.last_valid_index()].dropna(how="all")
        if frame.empty:
            raise InputError(f"These dates hold no whole {frequency} period. Widen them.")
    data = Dataset(frame, dict.fromkeys(prices, "price"), frequency, name=", ".join(prices))
    notes = (
        *(Note("warning", problem, RETRY) for problem in problems),
        Note("assumed", "Prices are closes adjusted for dividends and splits."),
        Note("assumed", "Dates are each exchange's own, and today's unfinished bar is left out."),
        *findings(data),
    )
    receipt = Receipt(
        "Yahoo Finance", "Yahoo Finance, through yfinance", rows_read, len(frame), notes
    )
    return replace(data, receipt=receipt)


def parse_tickers(tickers: str | Sequence[str]) -> list[str]:
    text = tickers if isinstance(tickers, str) else " ".join(map(str, tickers))
    symbols = list(dict.fromkeys(re.findall(r"[^\s,;]+", text.upper())))
    if not symbols:
        raise InputError("Give at least one ticker, such as SPY.")
    if len(symbols) > MOST_TICKERS:
        raise InputError(f"{len(symbols)} tickers are over the limit of {MOST_TICKERS} at a time.")
    return symbols


def _date(value: When, what: str) -> pd.Timestamp | None:
    if value is None:
        return None
    try:
        return pd.to_datetime(str(value), format="ISO8601").tz_localize(None).normalize()
    except (ValueError, AttributeError) as error:
        raise InputError(f"The {what}, {quoted(value)}, is not a date like 2020-01-31.") from error


def _closes(
    symbol: str, first: pd.Timestamp | None, last: pd.Timestamp | None, session: Any
) -> pd.Series:
    if not re.fullmatch(r"[A-Z0-9^][A-Z0-9.^=&_-]{0,24}", symbol):
        raise InputError(f"{quoted(symbol)} is not a ticker. They look like SPY, BRK-B or ^GSPC.")
    bars = _history(symbol, first, last, session)
    closes = pd.Series(dtype=float)
    if not bars.empty:
        today = pd.Timestamp.now(bars.index.tz).tz_localize(None).normalize()
        closes = bars["Close"].set_axis(bars.index.tz_localize(None).normalize().as_unit("us"))
        closes = closes[(closes.index < today) & ~closes.index.duplicated(keep="last")]
        closes = closes.sort_index().loc[first:last].dropna()
    if closes.empty:
        raise InputError(f"Yahoo has no prices for {quoted(symbol)} on these dates. Widen them.")
    return closes


def _history(
    symbol: str, first: pd.Timestamp | None, last: pd.Timestamp | None, session: Any
) -> pd.DataFrame:
    import yfinance as yf
    from yfinance import exceptions

    yf.config.debug.hide_exceptions = False  # or every failure is the same empty table
    try:
        return yf.Ticker(symbol, session=session).history(
            start=f"{first or pd.Timestamp('1927-01-01'):%Y-%m-%d}",
            end=None if last is None else f"{last + pd.Timedelta(days=1):%Y-%m-%d}",
            auto_adjust=True,
            actions=False,
            timeout=_TIMEOUT_SECONDS,
        )
    except exceptions.YFRateLimitError as error:
        raise _Unreachable("Yahoo's rate limit was reached. Wait a few minutes.") from error
    except exceptions.YFPricesMissingError as error:
        raise InputError(
            f"Yahoo has no prices for {quoted(symbol)} on these dates. Check the ticker and dates."
        ) from error
    except exceptions.YFTickerMissingError as error:
        raise _unknown(symbol) from error
    except (exceptions.YFException, ValueError, KeyError, TypeError) as error:
        raise InputError(_out_of_order(symbol)) from error
    except OSError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status == 404:
            raise _unknown(symbol) from error
        if status:
            raise InputError(_out_of_order(symbol)) from error
        raise _Unreachable("Yahoo cannot be reached. Check the network connection.") from error
    finally:
        # yfinance remembers error pages as well as prices, so a retry would fail in the same way.
        yf.data.YfData.cache_get.cache_clear()


def _unknown(symbol: str) -> InputError:
    return InputError(
        f"Yahoo does not know the ticker {quoted(symbol)}. Check its spelling and its exchange "
        "suffix, as in SAP.DE."
    )


def _out_of_order(symbol: str) -> str:
    return f"Yahoo sent an error in place of prices for {quoted(symbol)}. Try again later."
