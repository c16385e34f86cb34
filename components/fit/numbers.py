"""The fit's tables: per term, per model, under other errors, and by the textbook formulas."""

from typing import Any

import pandas as pd
import streamlit as st

from components.display import show_note
from components.fit.classifier import ODDS, odds_table
from components.glossary import explain
from components.tables import Column, decimals, facts_html, figures, show_table, whole
from engine import Fit
from engine.diagnostics.cross_checks import by_hand, t_by_error_type
from engine.diagnostics.views import least_squares_beside, true_coefficients
from engine.inference.errors import ERROR_TITLES
from engine.methods.logistic import Odds
from engine.wording import number, p_number

SUMMARY: tuple[dict[str, Column], ...] = (
    {
        "n": Column("Rows", whole, "n"),
        "df_model": Column("Model degrees of freedom", whole, "df_model"),
        "df_resid": Column("Residual degrees of freedom", whole, "df_resid"),
        "r2": Column("R²", figures, "r2"),
        "adj_r2": Column("Adjusted R²", figures, "adj_r2"),
        "pseudo_r2": Column("Pseudo R²", figures, "pseudo_r2"),
        "rmse": Column("RMSE", figures, "rmse"),
        "residual_std": Column("Residual standard error", figures, "residual_std"),
        "scale": Column("Robust standard deviation", figures, "robust_scale"),
    },
    {
        "f": Column("F", figures, "f"),
        "f_p_value": Column("p of F", p_number, "p_value"),
        "log_likelihood": Column("Log-likelihood", decimals, "log_likelihood"),
        "aic": Column("AIC", decimals, "aic"),
        "bic": Column("BIC", decimals, "bic"),
        "condition_number": Column("Condition number", number, "condition_number"),
    },
    {
        "omnibus": Column("Omnibus", number, "omnibus"),
        "omnibus_p_value": Column("p of Omnibus", p_number, "p_value"),
        "jarque_bera": Column("Jarque-Bera", number, "jarque_bera"),
        "jarque_bera_p_value": Column("p of Jarque-Bera", p_number, "p_value"),
        "skew": Column("Skew", decimals, "skew"),
        "kurtosis": Column("Kurtosis", decimals, "kurtosis"),
        "durbin_watson": Column("Durbin-Watson", decimals, "durbin_watson"),
    },
)
BY_HAND = {
    "estimate": Column("The solver (QR)", lambda value: number(value, 10)),
    "normal_equations": Column("(X′X)⁻¹X′y", lambda value: number(value, 10)),
    "covariance_ratio": Column("From Cov / Var", lambda value: number(value, 10)),
    "difference": Column("Largest difference", lambda value: number(value, 1)),
}
PREDICTIVE = {"statistic": Column("z", decimals, "predictive_test")}


def coefficient_table(fit: Fit) -> pd.DataFrame:
    table, truth = fit.coefficients.copy(), true_coefficients(fit)
    if truth is not None:
        table.insert(1, "truth", truth)
    if (plain := least_squares_beside(fit)) is not None:
        table.insert(1, "least_squares", plain)
    return table.rename(index={"const": "Intercept"} if fit.design.intercept else {})


def coefficient_columns(fit: Fit) -> dict[str, Column]:
    columns = {"least_squares": Column("Least squares")}
    if fit.method.classifies:
        columns["estimate"] = Column("Estimate (log odds)", term="log_odds")
        columns["statistic"] = Column("z", decimals, "statistic")
    return columns | (PREDICTIVE if fit.design.horizon else {})


def show_coefficients(fit: Fit) -> None:
    if len(fit.coefficients):
        show_table(coefficient_table(fit), coefficient_columns(fit), "Term")
    if isinstance(fit.details, Odds):
        show_table(odds_table(fit, fit.details), ODDS, "Term")
    if fit.method.name == "spline":
        show_note("Each estimate is the curve's height at a knot, less its height at the low end.")
    if fit.evidence is not None and not fit.slope_is_tested:
        st.markdown("**Each predictor on its own**", help=explain("predictive_test"))
        show_table(fit.evidence, PREDICTIVE, "Term")
    if fit.method.name == "ols":
        fold = st.expander("Check the coefficients by hand", key="by-hand", on_change="rerun")
        if fold.open:
            with fold:
                show_table(by_hand(fit), BY_HAND, "Term")
                show_note(
                    "The solver never inverts X′X, which loses twice as many digits when "
                    "predictors overlap. A large difference here is that loss."
                )


def summary_facts(fit: Fit) -> list[dict[Column, Any]]:
    values = fit.summary.dropna()
    groups = ({c: values[key] for key, c in group.items() if key in values} for group in SUMMARY)
    return [group for group in groups if group]


def show_summary(fit: Fit) -> None:
    groups = summary_facts(fit)
    st.html(f'<div class="lab-tables">{"".join(map(facts_html, groups))}</div>')
    for reason in dict.fromkeys(why for key, why in fit.absent.items() if key in fit.summary):
        show_note(reason)


def show_error_types(fit: Fit) -> None:
    columns: dict[str, Column] = {
        kind: Column(f"t, {title}{' (in use)' * (kind == fit.errors)}", decimals)
        for kind, title in ERROR_TITLES.items()
    }
    show_table(t_by_error_type(fit).rename(index={"const": "Intercept"}), columns, "Term")
    show_note(f"{explain('errors')} Where they disagree, believe the smaller t.")
