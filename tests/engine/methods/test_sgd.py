import numpy as np
import pytest

import engine
from engine.methods.sgd import gradient_descent


@pytest.mark.parametrize("name", ["simple", "multiple", "factor_zoo"])
@pytest.mark.parametrize("unit", [1e-4, 1e6])
def test_the_defaults_reach_least_squares_in_any_units(name, unit):
    frame = engine.sample(name).frame * unit
    fit, exact = (engine.fit(frame, "Y", frame.columns.drop("Y"), m) for m in ("sgd", "ols"))
    slopes = exact.coefficients["estimate"].iloc[1:]
    assert fit.details.converged and not fit.estimate.notes
    np.testing.assert_allclose(
        fit.coefficients["estimate"].iloc[1:], slopes, atol=0.003 * slopes.abs().max()
    )
    assert fit.details.history["loss"].iloc[-1] == pytest.approx(np.mean(fit.residuals**2))


def test_one_batch_takes_the_textbook_steps():
    design = engine.fit(engine.sample("simple"), "Y", "X").design
    x, y = design.x[:, 0], design.y
    scaled = np.column_stack([np.ones(100), (x - x.mean()) / x.std()])
    point, losses = np.zeros(2), []
    for _ in range(6):
        losses.append(np.mean((y - scaled @ point) ** 2))
        point += 0.3 * scaled.T @ (y - scaled @ point) / 100
    descent = gradient_descent(design, learning_rate=0.3, epochs=5, start=[0, 0])
    np.testing.assert_allclose(descent.history["loss"], losses)


def test_plain_descent_runs_away_just_above_the_largest_rate():
    design = engine.fit(engine.sample("factor_zoo"), "Y", ["F01", "F02", "F03"]).design
    edge = gradient_descent(design).largest_rate
    assert gradient_descent(design, 0.95 * edge).converged
    assert gradient_descent(design, 1.05 * edge).path.diverged


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("options", "advice"),
    [({"learning_rate": 5.0}, "Lower the step size"), ({"learning_rate": 1e-4}, "Add epochs")],
)
def test_it_says_when_it_has_not_converged(options, advice):
    fit = engine.fit(engine.sample("multiple"), "Y", ["X_1", "X_2"], "sgd", **options)
    assert fit.summary["converged"] == 0
    assert "has not converged" in fit.estimate.notes[0]
    assert advice in fit.estimate.notes[0]
