import re
from pathlib import Path

import pytest

import engine

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "name", ["README.md", "docs/python.md", "docs/guide-factors.md", "docs/signal-test.md"]
)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / name).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


def test_every_public_function_is_documented():
    manual = " ".join(page.read_text("utf-8") for page in DOCS)
    public = [name for name, value in vars(engine).items() if callable(value) and name.islower()]
    assert [name for name in public if f"{name}(" not in manual] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
