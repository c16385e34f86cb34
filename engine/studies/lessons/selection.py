"""Lasso on thirty predictors, of which four are real."""

from dataclasses import dataclass

import pandas as pd

from ...data.samples import ZOO, sample
from ...diagnostics.views import true_coefficients
from ...methods.fit import Fit
from ...methods.fitting import fit
from ...wording import counted
from .finding import Finding

FEW_IMPOSTORS = 4


@dataclass(frozen=True, eq=False)
class Selection:
    fit: Fit
    slopes: pd.Series
    truth: pd.Series

    @property
    def real(self) -> pd.Series:
        return self.truth != 0

    @property
    def real_kept(self) -> int:
        return int((self.slopes[self.real] != 0).sum())

    @property
    def impostors_kept(self) -> int:
        return int((self.slopes[~self.real] != 0).sum())

    @property
    def finding(self) -> Finding:
        real, found, impostors = int(self.real.sum()), self.real_kept, self.impostors_kept
        kept = f"all {real}" if found == real else f"{found} of the {real}"
        facts = f"Lasso keeps {kept} real predictors and {counted(impostors, 'impostor')}."
        if found < real:
            facts += " The penalty is so high that it drops real ones too."
        return Finding(facts, impostors <= FEW_IMPOSTORS)


def select(seed: int, penalty: float) -> Selection:
    data = sample("factor_zoo", seed=seed)
    model = fit(data, "Y", ZOO, "lasso", l1=penalty) if penalty else fit(data, "Y", ZOO)
    truth = true_coefficients(model)
    assert truth is not None
    return Selection(model, model.coefficients["estimate"][ZOO], truth[ZOO])
