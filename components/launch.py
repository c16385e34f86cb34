"""The regression-lab command: `streamlit run` on the installed app.py."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    app = Path(__file__).parents[1] / "app.py"
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
