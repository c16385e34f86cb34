"""What a point on the path amounts to, in a sentence and a few figures."""

from components.display import Stat
from components.validation.answer import r2_text
from engine.design.splits import SHUFFLE_SEED, in_time_order
from engine.validation.path import Path
from engine.wording import counted, listed, number, percent

SUBJECTS = {"lasso": "the lasso", "ridge": "ridge", "elastic_net": "the elastic net"}
MOST_LISTED = 3


def headline(path: Path, penalty: float) -> str:
    futile = kept_terms(path, penalty) and path.r2_at(penalty) <= 0
    return _kept(path, penalty) + " The plain mean does as well or better." * bool(futile)


def _kept(path: Path, penalty: float) -> str:
    where = {path.one_se: "the simplest good penalty", path.best: "the best penalty"}
    start = f"At {where.get(penalty, 'this penalty')}, {SUBJECTS[path.method.name]}"
    terms, kept = counted(len(path.design.terms), "predictor"), kept_terms(path, penalty)
    size = percent(path.size_at(penalty), 0)
    if not path.selects:
        return f"{start} drops nothing, and shrinks the slopes to {size} of their full size."
    if not kept:
        return f"{start} keeps no predictor, and predicts a constant."
    if len(path.design.terms) == 1:
        return f"{start} keeps `{kept[0]}`, at {size} of its full slope."
    share = "all" if len(kept) == len(path.design.terms) > 2 else f"{len(kept)} of"
    return f"{start} keeps {share} {terms}{_which(path, kept)}."


def stats(path: Path, penalty: float) -> list[Stat]:
    options = dict(path.spec_at(penalty).options)
    return [
        *(
            Stat(f"{name.upper()} penalty", number(float(options[name])), "penalty_size")
            for name in ("l1", "l2")
            if name in options
        ),
        Stat("Cross-validated R²", r2_text(path.r2_at(penalty)), "cv_r2"),
        Stat("At the lightest penalty", r2_text(path.r2_at(path.penalties[-1])), "lightest_r2"),
        Stat("Rows", f"{path.design.rows:,}", "n"),
    ]


def basis_note(path: Path) -> str:
    design, folds = path.design, path.search.folds
    how = "go forward in time" if in_time_order(design) else f"are shuffled (seed {SHUFFLE_SEED})"
    if design.horizon > 1:
        how += f", with a gap of {counted(design.horizon - 1, 'row')} for overlapping targets"
    return (
        f"The {folds} folds {how}, and the band is one standard error. The best penalty is picked "
        "on these same folds, which flatters its R² a little. Validation scores it afresh."
    )


def kept_terms(path: Path, penalty: float) -> list[str]:
    estimates = path.at(penalty)["estimate"]
    return list(estimates.index[estimates != 0])


def _which(path: Path, kept: list[str]) -> str:
    if path.real:
        found = len(set(kept) & set(path.real))
        real = f"{found} of the {len(path.real)} real ones"
        if found == len(path.real):
            real = {1: "the real one", 2: "both real ones"}.get(found, f"all {found} real ones")
        false = len(kept) - found
        noise = f"{false} that {'is' if false == 1 else 'are'} noise" if false else "no noise"
        return f": {real}, and {noise}"
    names = listed([f"`{term}`" for term in kept[:MOST_LISTED]])
    return f": {names}" if len(kept) <= MOST_LISTED else f", led by {names}"
