import os

import numpy as np
import pandas as pd
import pytest

import engine
from engine.data import french
from tests.engine.data.fakes import french_zip

DAYS = ["2024-03-04", "2024-03-05", "2024-03-06"]
FF3 = "F-F_Research_Data_Factors_CSV.zip"


def test_yahoo_prices_are_adjusted_and_keep_each_exchanges_dates(yahoo):
    yahoo.list("SPY", DAYS, [100, 98, 98], adjusted=[98, 98, 98])
    yahoo.list("AIR.NZ", DAYS, [5, 6, 7], zone="Pacific/Auckland", opens="10h")
    data = engine.yahoo("spy, air.nz", start=DAYS[0], end=DAYS[-1])
    assert list(data.frame.index) == list(pd.to_datetime(DAYS))
    assert data.frame.to_dict("list") == {"SPY": [98, 98, 98], "AIR.NZ": [5, 6, 7]}


def test_todays_unfinished_bar_is_left_out(yahoo):
    days = pd.date_range(end=pd.Timestamp.now("Asia/Tokyo").date(), periods=3)
    yahoo.list("7203.T", days, [1, 2, 3], zone="Asia/Tokyo", opens="0h")
    assert engine.yahoo(["7203.T"]).frame["7203.T"].tolist() == [1, 2]


def test_monthly_prices_are_month_ends_without_the_unfinished_month(yahoo):
    days = pd.bdate_range("2024-01-02", "2024-03-12")
    yahoo.list("SPY", days, days.day.tolist())
    assert engine.yahoo("SPY", frequency="monthly").frame["SPY"].tolist() == [31, 29]


def test_one_bad_ticker_does_not_sink_the_rest(yahoo):
    yahoo.list("SPY", DAYS, [1, 2, 3])
    data = engine.yahoo(["NOPE", "a/b", "SPY"])
    assert list(data.frame) == ["SPY"]
    unknown, malformed, *_ = (note.text for note in data.receipt.warnings)
    assert "does not know the ticker `NOPE`" in unknown and "`A/B` is not a ticker" in malformed


@pytest.mark.parametrize("known_before", [False, True])
@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("offline", "cannot be reached"),
        ((429, "Too Many Requests"), "rate limit"),
        ((500, "<html>Oops</html>"), "sent an error"),
        ((200, "Will be right back"), "sent an error"),
    ],
)
def test_each_failure_has_its_message_and_is_not_cached(yahoo, trouble, message, known_before):
    yahoo.list("SPY", DAYS, [1, 2, 3])
    if known_before:  # yfinance then has the ticker's time zone, and takes another route
        engine.yahoo("SPY")
    yahoo.trouble = trouble
    with pytest.raises(engine.InputError, match=f"{message}.*offline samples"):
        engine.yahoo("SPY", start=DAYS[0], end=DAYS[-1])
    yahoo.trouble = None
    assert len(engine.yahoo("SPY", start=DAYS[0], end=DAYS[-1]).frame) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tickers": " "}, "at least one"),
        ({"start": "01/02/2024"}, "not a date"),
        ({"start": "2024-02-01", "end": "2024-01-01"}, "after the end"),
        ({"frequency": "hourly"}, "daily, weekly or monthly"),
    ],
)
def test_a_bad_request_is_refused_before_any_download(yahoo, arguments, message):
    with pytest.raises(engine.InputError, match=message):
        engine.yahoo(**{"tickers": "SPY"} | arguments)
    assert yahoo.calls == 0


def test_a_french_download_is_in_decimals_and_equals_an_uploaded_copy(library):
    data = engine.french("ff3", frequency="monthly")
    np.testing.assert_allclose(
        data.frame[["Mkt-RF", "RF"]], [[0.025, 0.004], [-0.01, 0.004], [0.03, 0.004]]
    )
    pd.testing.assert_frame_equal(data.frame, engine.read(french_zip()).frame)


def test_the_librarys_real_zip_downloads_and_reads(library, shared_data):
    name = "25_Portfolios_5x5_CSV.zip"
    library.files[name] = (shared_data / "french" / name).read_bytes()
    frame = engine.french("size_value25").frame
    assert frame.shape == (1192, 25) and frame.iloc[0, 0] == pytest.approx(0.058276)


def test_carhart_is_three_factors_with_momentum(library):
    library.files["Europe_3_Factors_CSV.zip"] = french_zip()
    library.files["Europe_Mom_Factor_CSV.zip"] = french_zip("WML")
    assert list(engine.french("carhart", region="europe").frame) == [
        "Mkt-RF",
        "SMB",
        "HML",
        "RF",
        "WML",
    ]


def test_the_disk_copy_serves_for_a_week_and_then_whenever_the_library_fails(library):
    engine.french()
    engine.french()
    assert library.asked == [FF3]
    os.utime(french.cache_folder() / FF3, (0, 0))
    library.files[FF3] = b"<html>Down for maintenance</html>"
    stale = engine.french()
    assert (
        stale.frame.iloc[0, 0] == 0.025 and "copy downloaded on" in stale.receipt.warnings[0].text
    )
    library.files[FF3] = french_zip(first=5)
    assert engine.french().frame.iloc[0, 0] == 0.05


def test_a_damaged_disk_copy_is_downloaded_again(library):
    engine.french()
    (french.cache_folder() / FF3).write_bytes(french_zip()[:50])
    assert engine.french().frame.iloc[0, 0] == 0.025


def test_a_failed_french_download_names_its_cause_and_stores_nothing(library, monkeypatch):
    with pytest.raises(engine.InputError, match=r"error 404.*offline samples"):
        engine.french("ff5")
    library.silent = True
    monkeypatch.setattr(french, "_TIMEOUT_SECONDS", 0.05)
    with pytest.raises(engine.InputError, match="too long"):
        engine.french("ff3")
    assert not french.cache_folder().exists()


def test_a_set_that_the_library_lacks_is_refused_before_any_download(library):
    for arguments in (("ff4",), ("industries10", "daily", "japan"), ("ff5", "daily", "emerging")):
        with pytest.raises(engine.InputError):
            engine.french(*arguments)
    assert library.asked == []
