"""What a column's name says it holds, in the languages that price exports come in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

Field = Literal["adjusted", "close", "price", "quote", "change", "volume"]
CLOSES: tuple[Field, ...] = ("adjusted", "close", "price")

# Best first: an instrument is represented by the earliest field that it has.
_WORDS: dict[Field, str] = {
    "adjusted": "adj close|adjusted close|adjclose|close adj|close adjusted|adj price|adjusted"
    "|adjusted price|adj close price|adjusted closing price|cierre ajustado|fechamento ajustado"
    "|cloture ajustee|total return index",
    "close": "close|close last|close price|closing price|closing|schluss|schlusskurs|cierre"
    "|fechamento|cloture|chiusura|zamkniecie|slot|slotkoers|stängning|slutkurs|senast"
    "|kapanış|закрытие|終値|收盘|收盘价|종가",
    "price": "price|last|last price|px last|ltp|nav|settle|kurs|zuletzt|letzter|ultimo|dernier"
    "|precio|preco|prix|cours|prezzo|koers|şimdi|цена",
    "quote": "open|high|low|open price|high price|low price|adj open|adj high|adj low|prev close"
    "|previous close|vwap|bid|ask|52w h|52w l|52 week high|52 week low|erster|eroffnung|hoch|tief"
    "|apertura|maximo|minimo|abertura|maxima|minima|ouverture|ouv|plus haut|plus bas|massimo"
    "|otwarcie|najwyzszy|najnizszy|öppning|högsta|lägsta|açılış|yüksek|düşük|откр|открытие|макс"
    "|мин|始値|高値|安値|开盘|最高|最低",
    "change": "change|chg|pct change|change pct|var|variacion|variation|variacao|fark|изм",
    "volume": "volume|vol|tickvol|volumen|wolumen|stuecke|umsatz|volym|hac|объём|出来高|成交量",
}


def words(name: str) -> list[str]:
    """The words of a name in lower case, without accents or punctuation."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


_FIELDS = {
    tuple(words(phrase)): field for field, text in _WORDS.items() for phrase in text.split("|")
}
_ORNAMENT = re.compile(r"\b\d[a-z]?\. | ?\((?:USD|EUR|GBP|JPY|CHF|[$€£¥])\)")  # "4. close (USD)"
_RANK: dict[Field | None, int] = {None: -1} | {field: i for i, field in enumerate(_WORDS)}


@lru_cache(maxsize=20_000)
def split_field(name: str) -> tuple[str, Field | None]:
    """'AAPL Adj Close' is ('AAPL', 'adjusted'); a name with no field in it is (name, None)."""
    whole, name = name, _ORNAMENT.sub("", name)
    parts = list(re.finditer(r"[^\W_]+", name))
    for size in range(min(3, len(parts)), 0, -1):
        start, end = parts[-size].start(), parts[size - 1].end()
        for phrase, rest in ((name[start:], name[:start]), (name[:end], name[end:])):
            if field := _FIELDS.get(tuple(words(phrase))):
                return _bare(rest), field
    return whole, None


def _bare(text: str) -> str:
    """Without the punctuation that stood around a field, as in 'SPY <' from 'SPY <OPEN>'."""
    return text.lstrip(" _.:/-*%,)>]").rstrip(" _.:/-*%,(<[") if words(text) else ""


def find_instruments(kinds: Mapping[str, str], table_name: str) -> dict[str, str]:
    """Instrument name -> its column. Open, high, low and close of one thing are one instrument."""
    prices = {name: split_field(name) for name, kind in kinds.items() if kind == "price"}
    owners = {owner for owner, _ in prices.values()}
    # Without a close beside them, LOW and OPEN are tickers, and "High Beta" is an index.
    closed = {owner for owner, field in prices.values() if field in CLOSES}
    closed |= owners.intersection(map(_bare, prices))
    groups: dict[str, list[tuple[int, str]]] = {}
    for column, kind in kinds.items():
        if kind not in ("price", "return"):
            continue
        owner, field = split_field(column)
        if kind == "price" and _bare(column) in owners and field:
            owner, field = _bare(column), None
        elif owner not in closed or (kind == "return" and field != "change"):
            owner, field = column, None
        elif field is None:
            owner = _bare(column)
        groups.setdefault(owner, []).append((_RANK[field], column))
    instruments = {}
    for owner, members in groups.items():
        column = min(members, key=lambda member: member[0])[1]
        if not owner:
            name = table_name if table_name and table_name not in groups else column
        else:
            name = owner if len(members) > 1 and _bare(column) != owner else column
        instruments[name] = column
    return instruments


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with ' (2)', ' (3)' and so on after any that repeat."""
    taken, uses, result = set(names), Counter[str](), []
    for name in names:
        uses[name] += 1
        fresh = name
        while uses[name] > 1 and fresh in taken:
            fresh = f"{name} ({uses[name]})"
            uses[name] += fresh in taken
        taken.add(fresh)
        result.append(fresh)
    return result
