"""Yahoo's prices and Ken French's factors as published, against statsmodels' figures."""

import pytest

import engine

MONTHLY, DAILY = "F-F_Research_Data_Factors_CSV.zip", "F-F_Research_Data_Factors_daily.csv"


@pytest.fixture(scope="module")
def french(shared_data):
    return {name: engine.read(shared_data / "french" / name) for name in (MONTHLY, DAILY)}


@pytest.mark.parametrize(
    ("ticker", "factors", "n", "alpha", "t", "betas", "r2"),
    [
        ("SPY", MONTHLY, 239, -0.000108, -0.61, (0.990046, -0.148577, 0.012754), 0.996082),
        ("SPY", DAILY, 5034, -0.0000034, -0.16, (0.985169, -0.138143, -0.001101), 0.983719),
        ("BRK-B", MONTHLY, 157, 0.004112, 1.28, (0.624303, -0.451758, 0.393313), 0.374432),
        ("BRK-B", DAILY, 3332, 0.0001650, 0.94, (0.730058, -0.078585, 0.326331), 0.523569),
        ("AAPL", MONTHLY, 511, 0.013456, 2.74, (1.237707, 0.224000, -0.853193), 0.285622),
        ("AAPL", DAILY, 10759, 0.0006316, 2.73, (1.210622, -0.052652, -0.679817), 0.273171),
    ],
)
def test_raw_files_give_the_reference_regression(
    shared_data, french, ticker, factors, n, alpha, t, betas, r2
):
    prices = engine.read(shared_data / "prices" / f"{ticker}.csv")
    row = engine.factor_regression(prices, french[factors], errors="classical").table.loc[ticker]
    assert row["n"] == n
    assert row["alpha"] == pytest.approx(alpha, abs=5e-7 if factors == MONTHLY else 5e-8)
    assert row["alpha_t"] == pytest.approx(t, abs=0.005)
    assert list(row[["Mkt-RF", "SMB", "HML", "r2"]]) == pytest.approx([*betas, r2], abs=5e-7)


def test_with_both_files_the_frequency_picks_its_own(shared_data, french):
    prices = engine.read(shared_data / "prices" / "SPY.csv")
    result = engine.factor_regression(prices, list(french.values()), model="ff3")
    assert result.table.loc["SPY", "Mkt-RF"] == pytest.approx(0.990046, abs=5e-7)
    daily = result.study().fragility.table.loc["Daily returns", "Mkt-RF"]
    assert daily["estimate"] == pytest.approx(0.985, abs=0.001)
