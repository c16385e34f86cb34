"""Stand-ins for Yahoo and for Ken French's library. No test reaches either."""

import io
import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest
import requests

from engine.data import french


class FakeYahoo(requests.adapters.BaseAdapter):
    """A transport under yfinance's own client, which answers in the form of Yahoo's chart API."""

    def __init__(self):
        super().__init__()
        self.charts, self.trouble, self.calls = {}, None, 0
        self.session = requests.Session()
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, self)

    def list(self, symbol, days, closes, adjusted=None, zone="America/New_York", opens="9h30min"):
        stamps = (pd.DatetimeIndex(days) + pd.Timedelta(opens)).tz_localize(zone)
        seconds = [int(stamp.timestamp()) for stamp in stamps]
        hours = {"timezone": "X", "start": seconds[-1], "end": seconds[-1] + 20_000, "gmtoffset": 0}
        meta = {
            "currency": "USD",
            "symbol": symbol,
            "instrumentType": "EQUITY",
            "exchangeTimezoneName": zone,
            "regularMarketTime": seconds[-1],
            "priceHint": 2,
            "currentTradingPeriod": dict.fromkeys(("pre", "regular", "post"), hours),
            "validRanges": ["1d", "max"],
        }
        quote = dict.fromkeys(("open", "high", "low", "close", "volume"), closes)
        indicators = {"quote": [quote], "adjclose": [{"adjclose": adjusted or closes}]}
        self.charts[symbol] = {"meta": meta, "timestamp": seconds, "indicators": indicators}

    def send(self, request, **_):
        self.calls += 1
        if self.trouble == "offline":
            raise requests.ConnectionError
        reply = requests.Response()
        reply.status_code, text = self._answer(urlsplit(request.url).path)
        reply.raw, reply.url, reply.request = io.BytesIO(text.encode()), request.url, request
        return reply

    def _answer(self, path):
        if "/v8/finance/chart/" not in path:
            return 200, '{"quoteResponse": {"result": []}}' if "/v7/" in path else "crumb"
        if self.trouble:
            return self.trouble
        chart = self.charts.get(unquote(path.rsplit("/", 1)[1]))
        error = {"code": "Not Found", "description": "No data found, symbol may be delisted"}
        body = {"result": [chart], "error": None} if chart else {"result": None, "error": error}
        return 200 if chart else 404, json.dumps({"chart": body})

    def close(self):
        pass


def french_zip(names="Mkt-RF,SMB,HML,RF", first=2.5):
    """Made-up returns in the library's layout."""
    width = names.count(",")
    months = [
        f"20240{m},{value:8.2f}" + ",    0.40" * width for m, value in enumerate((first, -1, 3), 1)
    ]
    lines = ["This file was created using a database.", "", f",{names}", *months, ""]
    lines += [
        " Annual Factors: January-December ",
        f",{names}",
        "  2024,   12.00" + ",    5.00" * width,
    ]
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("factors.csv", "\r\n".join([*lines, "", "Copyright 2025"]))
    return file.getvalue()


@contextmanager
def french_server():
    """A loopback server. `files` maps names to contents, and `asked` lists the requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(name := self.path[1:])
            if server.silent:
                server.done.wait()
                return
            self.send_response(200 if name in server.files else 404)
            self.end_headers()
            self.wfile.write(server.files.get(name, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.silent, server.done = {}, [], False, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.done.set()
            server.shutdown()


@pytest.fixture
def library(tmp_path, monkeypatch):
    with french_server() as server:
        monkeypatch.setattr(french, "LIBRARY_URL", server.url)
        monkeypatch.setenv("REGRESSION_LAB_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        server.files["F-F_Research_Data_Factors_CSV.zip"] = french_zip()
        yield server


@pytest.fixture
def yahoo(tmp_path, monkeypatch):
    import curl_cffi.requests
    import yfinance

    def refuse(*_, **__):
        pytest.fail("yfinance went around the fake transport")

    fake, ticker = FakeYahoo(), yfinance.Ticker
    monkeypatch.setattr(curl_cffi.requests.Session, "request", refuse)
    monkeypatch.setattr(yfinance, "Ticker", lambda symbol, session: ticker(symbol, fake.session))
    yfinance.set_tz_cache_location(str(tmp_path))
    return fake
