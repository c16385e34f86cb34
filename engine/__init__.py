"""All the numbers behind Regression Lab."""

from .data.dataset import Dataset as Dataset
from .data.returns import returns as returns
from .data.samples import sample as sample
from .design.features import Feature as Feature
from .design.spec import Spec as Spec
from .diagnostics.check import Check as Check
from .diagnostics.diagnose import diagnose as diagnose
from .errors import InputError as InputError
from .inference.predictive import signal_test as signal_test
from .methods.fit import Fit as Fit
from .methods.fitting import fit as fit
from .studies.factors.regression import factor_regression as factor_regression
from .studies.signal.check import check_signal as check_signal
from .studies.signal.ledger import Ledger as Ledger
from .studies.signal.noise import run_on_noise as run_on_noise
from .studies.signal.recipe import PriceSignal as PriceSignal
