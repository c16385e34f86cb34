"""Tables written in random mixes of the forms that people use read back equal."""

import csv
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import engine

DATES = [
    *("%Y-%m-%d", "%Y%m%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d.%m.%y", "%Y/%m/%d"),
    *("%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%d %B %Y", "%A, %B %d, %Y", "%m/%d/%y"),
    *("%Y-%m-%d 00:00:00+09:00", "%Y-%m-%dT16:00:00Z", "%m/%d/%Y 4:00 PM", "epoch", "serial"),
]
FORMS = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 10**6),
        "step": st.sampled_from(["B", "D", "W-FRI", "ME"]),
        "date": st.sampled_from(DATES),
        "separator": st.sampled_from([",", ";", "\t", "|"]),
        "marks": st.sampled_from(
            [("", "."), (",", "."), ("", ","), (".", ","), ("\u00a0", ","), ("'", ".")]
        ),
        "currency": st.sampled_from(["{}", "${}", "{} €", "£{}", "USD {}"]),
        "returns": st.sampled_from(["decimal", "percent", "sign", "brackets"]),
        "missing": st.sampled_from(["", "NA", "null", "#N/A", "-", "."]),
        "names": st.sampled_from(
            [("Date", "Close"), ("Datum", "Schlusskurs"), ("Fecha", "Último")]
        ),
        "title": st.sampled_from([[], [["My prices"]], [["Report, final"], ["Rows", "60"], []]]),
        "footer": st.sampled_from(
            [[], [[], ["Source: a vendor, 2024"]], [["Total", "", "", "12"]]]
        ),
        "newest_first": st.booleans(),
        "date_last": st.booleans(),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "packing": st.sampled_from(["none", "zip", "gzip"]),
    }
)


def true_table(form):
    rng, rows = np.random.default_rng(form["seed"]), 60
    start = pd.Timestamp("2002-01-01") + pd.Timedelta(days=int(rng.integers(5000)))
    table = pd.DataFrame(
        {
            form["names"][1]: (1000 * np.exp(rng.normal(0, 0.01, rows).cumsum())).round(2),
            "Fund": rng.normal(0, 0.04 if form["step"] == "ME" else 0.012, rows).round(4),
            "Volume": rng.integers(1, 9000, rows) * 1000.0,
        },
        pd.date_range(start, periods=rows, freq=form["step"], name="Date"),
    )
    table.iloc[rng.integers(rows, size=3), :2] = np.nan
    return table


def written(table, form):
    def number(value, digits):
        return f"{value:,.{digits}f}".translate(dict(zip(b",.", form["marks"], strict=True)))

    def change(value):
        if form["returns"] == "decimal":
            return number(value, 4)
        text = number(100 * value, 2) + ("" if form["returns"] == "percent" else "%")
        return f"({text[1:]})" if form["returns"] == "brackets" and text[0] == "-" else text

    def date(day):
        counts = {"epoch": int(day.timestamp()), "serial": (day - pd.Timestamp("1899-12-30")).days}
        return counts.get(form["date"]) or day.strftime(form["date"])

    rows = [
        [
            date(day),
            form["missing"] if np.isnan(price) else form["currency"].format(number(price, 2)),
            form["missing"] if np.isnan(fund) else change(fund),
            number(volume / 1e6, 3) + "M" if form["seed"] % 2 else number(volume, 0),
        ]
        for day, price, fund, volume in table.itertuples()
    ]
    rows = [[form["names"][0], *table.columns], *rows[:: -1 if form["newest_first"] else 1]]
    rows = [[*row[1:], row[0]] for row in rows] if form["date_last"] else rows
    text = io.StringIO()
    style = {"quoting": form["quoting"], "lineterminator": form["line_end"]}
    csv.writer(text, delimiter=form["separator"], **style).writerows(
        form["title"] + rows + form["footer"]
    )
    return packed(text.getvalue().encode(form["encoding"]), form["packing"])


def packed(content, packing):
    if packing != "zip":
        return gzip.compress(content) if packing == "gzip" else content
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("__MACOSX/._table.csv", b"\0\5")
        writer.writestr("table.csv", content)
    return archive.getvalue()


@settings(max_examples=150)
@given(FORMS)
def test_any_mix_of_forms_reads_back_equal(form):
    table = true_table(form)
    data = engine.read(written(table, form))
    pd.testing.assert_frame_equal(data.frame, table, check_freq=False, rtol=1e-12)
    assert list(data.kinds.values()) == ["price", "return", "level"]


@settings(max_examples=150)
@given(FORMS, st.integers(0, 10**6))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(form, seed):
    rng = np.random.default_rng(seed)
    content = bytearray(written(true_table(form).head(rng.integers(1, 9)), form))
    for _ in range(rng.integers(1, 5)):
        start = rng.integers(len(content) + 1)
        content[start : start + rng.integers(12)] = rng.choice(
            list(b'\n\n",;-.%e 019x'), rng.integers(4)
        ).tolist()
    try:
        data = engine.read(content)
    except engine.InputError as error:
        assert len(str(error)) > 20
    else:
        assert list(data.kinds) == list(data.frame.columns)
        assert data.frame.index.is_unique and data.frame.index.is_monotonic_increasing
