from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

PAGES = Path(__file__).parents[2] / "pages"


@pytest.fixture
def open_app():
    """open_app("fit", sample="multiple") runs a page inside its frame, as a link would."""

    def open_app(page, folds=(), **address):
        # AppTest.from_file would run pages without the frame, and still pass.
        app = AppTest.from_string("import app; app.main()", default_timeout=60).run()
        app.switch_page(str(PAGES / f"{page}.py"))
        app.query_params.update(
            {k: v if isinstance(v, list) else str(v) for k, v in address.items()}
        )
        for fold in folds:
            app.session_state[f"fold-{fold}"] = True
        app.run()
        assert not app.exception, app.exception[0].stack_trace
        return app

    return open_app
