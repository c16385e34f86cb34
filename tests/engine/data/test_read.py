import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import engine
from engine.data import limits

NAN = np.nan
PRICES = "Date,Close\n2024-01-02,100\n2024-01-03,101.5\n2024-01-04,99\n"


def dated(*cells, name="Close", step="B", separator=";"):
    days = pd.date_range("2024-01-01", periods=len(cells), freq=step)
    rows = [f"{day:%Y-%m-%d}{separator}{cell}" for day, cell in zip(days, cells, strict=True)]
    return "\n".join([f"Date{separator}{name}", *rows])


def days(data):
    return [str(day).removesuffix(" 00:00:00") for day in data.frame.index]


def values(data, column=0):
    return pytest.approx(data.frame.iloc[:, column].tolist(), nan_ok=True)


def warnings(data):
    return " ".join(note.text for note in data.receipt.warnings)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file


class TestSources:
    def test_a_path_bytes_a_file_and_pasted_text_read_alike(self, tmp_path):
        path = tmp_path / "SPY.csv"
        path.write_text(PRICES)
        for source in (
            path,
            str(path),
            PRICES.encode(),
            io.BytesIO(PRICES.encode()),
            io.StringIO(PRICES),
            PRICES,
        ):
            assert values(engine.read(source)) == [100, 101.5, 99]
        assert engine.read(path).instruments == {"SPY": "Close"}

    def test_parquet_keeps_the_exchange_dates_and_names_tickers(self):
        index = pd.date_range("2024-03-04", periods=3, tz="Europe/Berlin", name="Date")
        columns = pd.MultiIndex.from_product([["Close", "Volume"], ["SAP", "LOW"]])
        data = engine.read(
            pd.DataFrame(np.arange(100.0, 112).reshape(3, 4), index, columns).to_parquet()
        )
        assert days(data) == ["2024-03-04", "2024-03-05", "2024-03-06"]
        assert data.instruments == {"SAP": "SAP", "LOW": "LOW"}

    def test_a_workbooks_true_numbers_are_never_taken_for_thousands(self):
        rows = [[pd.Timestamp(2024, 1, day), 141.264 + day, "1,5"] for day in (2, 3, 4)]
        data = engine.read(
            workbook(Notes=[["About this file"]], Prices=[["Datum", "Kurs", "Signal"], *rows])
        )
        assert values(data) == [143.264, 144.264, 145.264]
        assert values(data, 1) == [1.5] * 3

    def test_each_sheet_is_a_table_to_choose(self):
        file = workbook(A=[["x", "y"], [1, 2], [3, 4]], B=[["x", "y"], [5, 6], [7, 8]])
        assert values(engine.read(file)) == [1, 3]
        assert values(engine.read(file, table=2)) == [5, 7]

    def test_an_unusual_encoding_can_be_named(self):
        data = engine.read(dated(100, 101, name="Цена").encode("cp1251"), encoding="cp1251")
        assert data.kinds == {"Цена": "price"}

    def test_markup_and_formulas_in_names_stay_as_typed(self):
        names = ["<b>x</b>", "*a*", "$x$", "=1+1"]
        assert list(engine.read(",".join(names) + "\n1,2,3,4\n5,6,7,9\n").frame) == names


class TestLayout:
    @pytest.mark.parametrize(
        "text",
        [
            "x y\n1 2\n3   4\n",
            "x,y,\n1,2,\n3,4,\n",
            "x,y\n1,2,\n3,4,\n",
            "sep=;\nx;y\n1;2\n\n3;4\n",
            "x,y\n-,-\n1,2\n3,4\n",
            "x,y\n(kg),(m)\n1,2\n3,4\n",
            "x,y\n1,2\nx,y\n3,4\n",
            "x,y\n1,2\n3,4\nTotal,6\n",
            "# made by a script\nx,y\n1,2\n3,4\n# the end\n",
            "| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n",
            'x,y\n"1",1,2\n"2",3,4\n',
            ",,\n,x,y\n,1,2\n,3,4\n",
        ],
    )
    def test_the_table_is_found_among_what_surrounds_it(self, text):
        assert engine.read(text).frame.to_dict("list") == {"x": [1, 3], "y": [2, 4]}

    @pytest.mark.parametrize(
        ("text", "right"),
        [
            ("g,y\nA,\nB,2\nC,3\n", [NAN, 2, 3]),
            ("g,y\na,1\nb,2\nc,unknown\nd,unknown\ne,5\nf,6\n", [1, 2, NAN, NAN, 5, 6]),
            ("x,y\n1,2\nabc,3\n3,4\n4,5\n", [2, 3, 4, 5]),
            ("y\n1\n2\nn/a\nlost\n3\n4\nSource: me\n", [1, 2, NAN, NAN, 3, 4]),
            ("x,z,y\n1,2,3\n3,4,5\n5,6,7\n\nGenerated,2024-01-05\n", [3, 5, 7]),
            ("Made by a b c\n\n   x    y\n192607 2.5 3\n192608 2.6 4\n", [3, 4]),
            (
                "Start,12/29/2023\nEnd,1/4/2024\n\nDate,y\n1/16/2024,5\n1/17/2024,6\n1/18/2024,7\n",
                [5, 6, 7],
            ),
            ("Date,y\n2024-01-02,5\n2024-01-03,6\n\n2024-06-01 10:30\n", [5, 6]),
            (
                "Date,y\n2024-01-02,5\n2024-01-03,0.24 Dividend\n2024-01-03,6\n2024-01-04,7\n",
                [5, 6, 7],
            ),
        ],
    )
    def test_an_odd_line_neither_cuts_the_table_short_nor_joins_it(self, text, right):
        assert values(engine.read(text), -1) == right

    def test_scattered_dates_and_years_are_facts_about_rows(self):
        cars = engine.read("Year,price\n2012,5000\n2019,12000\n2015,8000\n2003,900\n")
        assert cars.frame.to_dict("list") == {
            "price": [5000, 12000, 8000, 900],
            "Year": [2012, 2019, 2015, 2003],
        }
        assert not engine.read("born,cm\n1990-03-04,180\n1985-11-23,165\n2001-07-15,172\n").dated

    def test_numbering_and_currency_in_names_do_not_hide_the_adjusted_close(self):
        text = dated("100;99;90", "101;100;91", name="1. open;Close (USD);5. adjusted close")
        assert engine.read(text, name="A.csv").instruments == {"A": "5. adjusted close"}

    def test_a_single_column_is_not_split_at_its_decimal_commas(self):
        assert engine.read("price\n1,5\n2,25\n3,5\n").frame.to_dict("list") == {
            "price": [1.5, 2.25, 3.5]
        }

    def test_a_table_without_a_header_keeps_its_first_row(self):
        assert values(engine.read("2024-01-02,100\n2024-01-03,101\n")) == [100, 101]
        assert values(engine.read("1,2\n3,4\n")) == [1, 3]

    def test_numbers_can_name_columns(self):
        data = engine.read("Date,7203,6758\n2024-01-02,100,50\n2024-01-03,101,51\n")
        assert list(data.instruments) == ["7203", "6758"]

    def test_merged_header_cells_cover_the_columns_under_them(self):
        text = ",AAPL,,MSFT,\nDate,Open,Close,Open,Close\n"
        text += "2024-01-02,10,11,20,21\n2024-01-03,11,12,21,22\n"
        assert engine.read(text).frame.iloc[0].to_dict() == {
            "AAPL Open": 10,
            "AAPL": 11,
            "MSFT Open": 20,
            "MSFT": 21,
        }

    def test_repeated_names_are_numbered(self):
        assert list(engine.read("a,a,a (2)\n1,2,3\n4,5,7\n").frame) == ["a", "a (3)", "a (2)"]

    def test_a_long_table_keeps_every_field_and_the_ticker_na(self):
        rows = [
            f"2024-01-0{d},{t},{p + d},{d - 3}"
            for d in (2, 3, 4)
            for t, p in (("NA", 50), ("LOW", 90))
        ]
        data = engine.read("\n".join(["date,ticker,close,score", *rows]))
        assert data.kinds == {
            "NA": "price",
            "NA score": "level",
            "LOW": "price",
            "LOW score": "level",
        }
        assert data.instruments == {"NA": "NA", "LOW": "LOW"}
        assert values(data, 2) == [92, 93, 94]

    def test_dates_can_run_along_the_header(self):
        data = engine.read("Fund,2024-01-31,2024-02-29,2024-03-31\nA,100,101,102\nB,50,51,49\n")
        assert data.frame.to_dict("list") == {"A": [100, 101, 102], "B": [50, 51, 49]}

    def test_a_fact_sheets_grid_of_years_and_months_is_one_series(self):
        header = "Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec,YTD"
        data = engine.read(f"{header}\n2024,1%,-2%,,,,,,,,,,,-1%\n2023,,,,,,,,,,,3%,4%,7%\n")
        assert days(data) == ["2023-11-30", "2023-12-31", "2024-01-31", "2024-02-29"]
        assert values(data) == [0.03, 0.04, 0.01, -0.02]

    def test_series_side_by_side_are_matched_by_their_own_dates(self):
        text = "Date,A,,Date,B\n2024-01-02,10,,2024-01-03,51\n2024-01-03,11,,2024-01-04,52\n"
        text += "2024-01-04,12,,2024-01-05,53\n,,,2024-01-08,54\n"
        frame = engine.read(text).frame
        assert frame.loc["2024-01-04"].to_dict() == {"A": 12, "B": 52}
        assert frame["B"].dropna().tolist() == [51, 52, 53, 54]

    def test_many_rows_to_a_date_without_tickers_are_undated(self):
        rows = [f"2024-01-0{2 + n % 2},{n}.5" for n in range(10)]
        data = engine.read("\n".join(["Date,Amount", *rows]))
        assert not data.dated and len(data.frame) == 10


class TestDates:
    @pytest.mark.parametrize(
        ("written", "right"),
        [
            ("202401|202402", "2024-01-31|2024-02-29"),
            ("202401.0|202402.0", "2024-01-31|2024-02-29"),
            ("202,401|202,402", "2024-01-31|2024-02-29"),
            ("Jan-24|Feb-24", "2024-01-31|2024-02-29"),
            ("2024M01|2024M02", "2024-01-31|2024-02-29"),
            ("01/2024|02/2024", "2024-01-31|2024-02-29"),
            ("2024-01-01|2024-02-01", "2024-01-31|2024-02-29"),
            ("2024.09|2024.1", "2024-09-30|2024-10-31"),
            ("12.2023|01.2024", "2023-12-31|2024-01-31"),
            ("Jan '24|Feb '24", "2024-01-31|2024-02-29"),
            ("2024年1月|2024年2月", "2024-01-31|2024-02-29"),
            ("30 de enero de 2024|31 de enero de 2024", "2024-01-30|2024-01-31"),
            ("2023Q4|2024Q1", "2023-12-31|2024-03-31"),
            ("Q4 2023|Q1 2024", "2023-12-31|2024-03-31"),
            ("2022|2023", "2022-12-31|2023-12-31"),
            ("2022-06-30|2023-06-30", "2022-06-30|2023-06-30"),
            ("28. März 2024|29. März 2024", "2024-03-28|2024-03-29"),
            ("30 déc. 2024|31 déc. 2024", "2024-12-30|2024-12-31"),
            ("2024年1月4日|2024年1月5日", "2024-01-04|2024-01-05"),
            ("March 1st, 2024|March 2nd, 2024", "2024-03-01|2024-03-02"),
            ("12/30/55|12/31/55", "1955-12-30|1955-12-31"),
            ("2024-01-12|1/13/2024", "2024-01-12|2024-01-13"),
            ("1704153600000|1704240000000", "2024-01-02|2024-01-03"),
            ("2024-03-04 00:00:00+01:00|2024-03-05 00:00:00+01:00", "2024-03-04|2024-03-05"),
            ("2024-01-02 09:30|2024-01-02 09:31", "2024-01-02 09:30:00|2024-01-02 09:31:00"),
        ],
    )
    def test_dates_read_as_written(self, written, right):
        text = "Date;Close\n" + "\n".join(f"{day};100" for day in written.split("|"))
        assert days(engine.read(text)) == right.split("|")

    def test_dates_that_fit_both_orders_raise_a_question_with_both_readings(self):
        text = "Date,Close\n01/02/2024,100\n01/03/2024,101\n01/04/2024,102\n"
        with pytest.raises(engine.AmbiguousInput, match="date_order=") as doubt:
            engine.read(text)
        assert [r.example.split(",")[0] for r in doubt.value.readings] == [
            "1 Feb 2024",
            "2 Jan 2024",
        ]
        assert days(engine.read(text, date_order="mdy"))[0] == "2024-01-02"
        assert days(engine.read(text, date_order="dmy"))[0] == "2024-02-29"

    @pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y"])
    def test_first_days_of_months_over_years_settle_their_own_order(self, form):
        months = pd.date_range("2020-01-01", periods=30, freq="MS")
        data = engine.read("Date,Close\n" + "\n".join(f"{m:{form}},100" for m in months))
        assert list(data.frame.index) == list(months + pd.offsets.MonthEnd())

    def test_dates_in_several_columns_are_put_together(self):
        assert days(engine.read("Year,Month,x\n2023,12,1\n2024,1,2\n")) == [
            "2023-12-31",
            "2024-01-31",
        ]
        assert days(engine.read("Year,Quarter,x\n2023,4,1\n2024,1,2\n"))[1] == "2024-03-31"
        text = "Date,Time,x\n2024.01.02,09:30,1\n2024.01.02,10:30,2\n"
        assert days(engine.read(text)) == ["2024-01-02 09:30:00", "2024-01-02 10:30:00"]

    def test_daily_bars_moved_to_utc_go_back_to_their_trading_days(self):
        right = pd.bdate_range("2024-03-04", periods=10)
        stamps = right.tz_localize("Europe/Berlin").tz_convert("UTC")
        data = engine.read(pd.DataFrame({"Close": 100.0}, stamps).to_csv())
        assert list(data.frame.index) == list(right)

    def test_an_unfinished_last_month_is_left_out(self):
        text = "Date,Close\n2024-01-31,100\n2024-02-29,101\n2024-03-28,102\n2024-04-12,103\n"
        assert days(engine.read(text))[-1] == "2024-03-31"
        assert days(engine.read(text, keep_unfinished=True))[-1] == "2024-04-30"

    def test_duplicate_dates_that_disagree_are_blank_and_reported(self):
        text = PRICES + "2024-01-03,105\n2024-01-04,99\n"
        data = engine.read(text)
        assert values(data) == [100, NAN, 99]
        assert "2024-01-03" in warnings(data) and "2024-01-04" not in warnings(data)
        assert values(engine.read(text, duplicates="last")) == [100, 105, 99]


class TestNumbers:
    @pytest.mark.parametrize(
        ("cells", "right"),
        [
            (["(1,234.50)", "−2.5", "3.5-", "+4"], [-1234.5, -2.5, -3.5, 4]),
            (["1.5K", "2M", "3.25B", "1.5 bn"], [1500, 2e6, 3.25e9, 1.5e9]),
            (["-$1.50", "$-2", "R$ 3", "Rs. 4"], [-1.5, -2, 3, 4]),
            (["12,34,567.5", "1e-3", ".5", "１２"], [1234567.5, 0.001, 0.5, 12]),
            (["1,5E-03", "1.234", "2,5", "7"], [0.0015, 1234, 2.5, 7]),
            (["1.5", "inf", "closed", "2", "3"], [1.5, NAN, NAN, 2, 3]),
            (["1.5", "-99.99", "-999", "2"], [1.5, NAN, NAN, 2]),
            (["-800", "-999", "1200", "-99.99"], [-800, -999, 1200, -99.99]),
        ],
    )
    def test_numbers_read_as_meant(self, cells, right):
        assert values(engine.read(dated(*cells, name="Score"))) == right

    def test_a_doubtful_number_is_settled_by_its_neighbours_or_asked_about(self):
        assert values(engine.read(dated("141.264;0,5", "140.928;1,25", name="Close;Score"))) == [
            141264,
            140928,
        ]
        assert values(engine.read(dated("141.264", "140.928", separator=","))) == [141.264, 140.928]
        with pytest.raises(engine.AmbiguousInput, match=r"141\.264 is 141264"):
            engine.read(dated("141.264", "140.928"))
        assert values(engine.read(dated("141.264", "140.928"), decimal=",")) == [141264, 140928]

    def test_a_garbled_number_is_named_with_its_line_and_can_be_called_missing(self):
        text = dated("100", "1O1.5", "102", "103")
        with pytest.raises(engine.AmbiguousInput, match=r"`1O1\.5` in `Close`, line 3"):
            engine.read(text)
        assert values(engine.read(text, missing=["1O1.5"])) == [100, NAN, 102, 103]

    def test_a_missing_code_can_be_kept_as_a_number(self):
        assert values(engine.read(dated(1, -999, name="Score"), missing_codes=())) == [1, -999]


class TestMeaning:
    def test_percent_beside_decimals_gives_each_column_its_unit(self):
        rows = [
            "2;0.4;0.029",
            "-1;0.4;-0.007",
            "3;0.4;0.041",
            "-2;0.4;-0.019",
            "1;0.4;0.017",
            "0;0.4;0.005",
        ]
        data = engine.read(dated(*rows, name="Mkt-RF;RF;Fund", step="ME"))
        assert data.receipt.units == {"Mkt-RF": "percent", "RF": "percent", "Fund": "decimal"}
        slope, alpha = np.polyfit(data.frame["Mkt-RF"], data.frame["Fund"] - data.frame["RF"], 1)
        assert (slope, alpha) == pytest.approx((1.2, 0.001))

    def test_returns_that_fit_both_units_raise_a_question(self):
        text = dated(0.3, -0.35, 0.25, -0.3, 0.4, name="Fund", step="ME")
        with pytest.raises(engine.AmbiguousInput, match="unit='percent'"):
            engine.read(text)
        assert engine.read(text, unit="percent").frame["Fund"].iloc[0] == 0.003

    def test_decimals_under_a_percent_header_are_not_divided_again(self):
        for scale in (1, 100):
            text = dated(
                *np.round(np.array([0.02, -0.01, 0.03]) * scale, 4), name="Return (%)", step="ME"
            )
            assert values(engine.read(text)) == [0.02, -0.01, 0.03]

    def test_an_exchange_rate_below_one_is_a_price_unless_told_otherwise(self):
        text = dated(0.80, 0.84, 0.798, name="EURGBP")
        assert values(engine.returns(engine.read(text))) == [0.05, -0.05]
        assert engine.read(text, kinds={"EURGBP": "level"}).kinds == {"EURGBP": "level"}

    @pytest.mark.parametrize(
        "name", ["High Yield", "Low Vol", "Small Cap", "LOW", "10 yr", "X", "Price momentum"]
    )
    def test_a_funds_name_does_not_make_it_a_level(self, name):
        changes = np.random.default_rng(1).normal(0, 0.03, 40).round(4)
        assert engine.read(dated(*changes, name=name, step="ME")).kinds[name] == "return"
        prices = (100 * np.cumprod(1.01 + changes)).round(2)
        assert engine.read(dated(*prices, name=name, step="ME")).kinds[name] == "price"

    def test_a_price_at_or_below_zero_stays_and_gives_missing_returns(self):
        data = engine.read(dated(20, 18, -37.63, 9, 10))
        assert values(data) == [20, 18, -37.63, 9, 10] and "2024-01-03" in warnings(data)
        assert values(engine.returns(data)) == [-0.1, NAN, NAN, 1 / 9]

    def test_splits_stale_runs_and_gaps_are_reported_with_their_dates(self):
        assert "split on 2024-01-04 (÷4)" in warnings(engine.read(dated(400, 404, 402, 101, 102)))
        assert "2024-01-02 to 2024-01-15" in warnings(engine.read(dated(99, *[100] * 10, 101)))
        assert "2024-01-04 and 2024-02-01" in warnings(engine.read(PRICES + "2024-02-01,100\n"))
        assert not engine.read(PRICES).receipt.warnings

    def test_every_choice_on_a_receipt_is_a_keyword_that_read_accepts(self):
        text = "My fund\nDate;Fund\n13/01/2024;1,5\n14/01/2024;-99,99\n15/01/2024;-1,5\n"
        text += "15/01/2024;2\n16/01/2024;-2\n"
        data = engine.read(text)
        chosen = {note.keyword: note.value for note in data.receipt.notes if note.keyword}
        assert len(chosen) == 9
        pd.testing.assert_frame_equal(engine.read(text, **chosen).frame, data.frame)


class TestRefusals:
    @pytest.mark.parametrize(
        ("source", "keywords", "cause"),
        [
            (b"", {}, "empty"),
            (b"Date,Close\n", {}, "No rows of numbers"),
            (b"<!DOCTYPE html><p>1,2", {}, "web page"),
            (bytes(range(256)), {}, "not a table"),
            (b"PK\x03\x04 cut short", {}, "damaged"),
            (b"PAR1 cut short", {}, "damaged"),
            (b"\xd0\xcf\x11\xe0 cut short", {}, "damaged"),
            ("absent.csv", {}, "Cannot open `absent.csv`"),
            (PRICES + "2024-01-05,1,234.5\n", {}, "Line 5 has 3 cells"),
            ("Date,Close\n2024-01-04,1,230.5\n2024-01-05,1,234.5\n", {}, "Line 2 has 3 cells"),
            (PRICES + '2024-01-05,"98\n2024-01-08,97\n', {}, "Line 5 opens a quotation"),
            (PRICES + "2024-02-30,98\n", {}, "`2024-02-30` in `Date`, line 5"),
            (PRICES + "2024-01-0x,98\n2024-01-08,97\n", {}, "Line 5 has `2024-01-0x`"),
            ("Date,Close\n13/01/2024,1\n01/14/2024,2\n", {}, "same order"),
            ("Date,Close\n2-Jan,100\n3-Jan,101\n", {}, "`2-Jan`, which is not a whole date"),
            (PRICES.replace("2024-01-02", "2024-01-0x"), {}, "Line 2 has `2024-01-0x`"),
            (dated("1.5%", "0.02", "-1%"), {}, "% sign"),
            (PRICES, {"table": 2}, "no table `2`"),
            (PRICES, {"kinds": {"Open": "price"}}, "no column `Open`"),
            (PRICES, {"kinds": 5}, "kinds cannot be `5`"),
            (PRICES, {"decimal": ";"}, "decimal cannot be"),
            (PRICES, {"sep": ";"}, "`sep` is not a keyword"),
        ],
    )
    def test_a_refusal_names_its_cause(self, source, keywords, cause):
        with pytest.raises(engine.InputError, match=cause):
            engine.read(source, **keywords)

    def test_input_past_a_limit_is_refused_by_name(self, tmp_path):
        large = tmp_path / "large.csv"
        with large.open("wb") as file:
            file.truncate(limits.FILE_BYTES + 1)
        stray = workbook(A=[["x"], [1]])
        book = openpyxl.load_workbook(stray)
        book.active["ZZ1000000"] = 1
        book.save(stray := io.BytesIO())
        for source, limit in (
            (large, "200 MB"),
            (b"x\n" + b"1\n" * 2_100_000, "2,000,000 rows"),
            ((b"1," * 5_100 + b"1\n") * 3, "5,000 columns"),
            (stray, "50,000,000 cells"),
        ):
            with pytest.raises(engine.InputError, match=limit):
                engine.read(source)

    def test_an_archive_is_refused_by_its_unpacked_size(self, monkeypatch):
        monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
        with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as writer:
            writer.writestr("table.csv", "x\n" + "1\n" * 1000)
        with pytest.raises(engine.InputError, match="unpacks"):
            engine.read(archive)
