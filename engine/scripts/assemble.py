"""One script from the templates, holding only what its settings need.

Templates are ordinary modules, so that linters read them, but nothing imports them. An `if` that
tests nothing but settings is decided here, and a definition that `main` never reaches is left out.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from .literals import assignment

TEMPLATES = Path(__file__).parent / "templates"
SETTINGS = TEMPLATES / "settings.py"
ANY_METHOD = TEMPLATES / "methods" / "ols.py"  # a template that imports this gets the chosen one
PACKAGES = {
    "numpy": "numpy",
    "pandas": "pandas",
    "scipy": "scipy",
    "statsmodels": "statsmodels",
    "sklearn": "scikit-learn",
}
HOW_TO_RUN = (
    "Keep this file beside data.csv, then: `uv run analysis.py`, or `python analysis.py` once the\n"
    "packages above are installed. It exits with an error if a number differs from the app's."
)


def method_template(name: str) -> Path:
    return ANY_METHOD.with_stem(name)


def assemble(entry: str, settings: Mapping[str, object]) -> str:
    """Users' text reaches the script only through `settings`, and so only as string literals."""
    script = _Script(settings)
    path = TEMPLATES / f"{entry}.py"
    script.need(path, "main")
    standard, outside, packages = script.import_blocks()
    header = f'# /// script\n# dependencies = ["{packages}"]\n# ///'
    about = f'"""{ast.get_docstring(_module(path).tree)}\n\n{HOW_TO_RUN}\n"""'
    values = script.values()
    shown = values.pop("SHOWN")
    top = "\n\n".join([f"{header}\n{about}", standard, outside, "\n".join(values.values())])
    # Annotations are evaluated as a function is defined, so the classes that they name go first.
    code = sorted(script.definitions.values(), key=lambda text: text.startswith("def "))
    return "\n\n\n".join([top, *code, shown, 'if __name__ == "__main__":\n    main()\n'])


@dataclass(frozen=True)
class _Module:
    lines: list[str]
    tree: ast.Module

    def source(self, node: ast.stmt) -> str:
        return "\n".join(self.lines[node.lineno - 1 : node.end_lineno])


@cache
def _module(path: Path) -> _Module:
    source = path.read_text(encoding="utf-8")
    return _Module(source.splitlines(), ast.parse(source))


@dataclass
class _Script:
    settings: Mapping[str, object]
    definitions: dict[tuple[Path, str], str] = field(default_factory=dict)
    imports: set[tuple[str, str, str]] = field(default_factory=set)  # from, what, as
    used_settings: set[str] = field(default_factory=set)

    def need(self, path: Path, name: str) -> None:
        """Take in whatever `name` stands for in that template, and all that it uses in turn."""
        if path == SETTINGS:
            self.used_settings.add(name)
            return
        for node in _module(path).tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    if (alias.asname or alias.name) == name:
                        self._import(path, node, alias)
            elif getattr(node, "name", None) == name and (path, name) not in self.definitions:
                source = _decided(_module(path).source(node), self.settings)
                self.definitions[path, name] = source
                for used in _names(ast.parse(source)):
                    self.need(path, used)

    def values(self) -> dict[str, str]:
        """Each setting in use, in the order of settings.py and with its comment from there."""
        module, found = _module(SETTINGS), {}
        for node in module.tree.body:
            if isinstance(node, ast.AnnAssign) and ast.unparse(node.target) in self.used_settings:
                name, comment = ast.unparse(node.target), module.source(node).partition("  # ")[2]
                found[name] = assignment(name, self.settings[name], comment)
        return found

    def import_blocks(self) -> tuple[str, str, str]:
        """The standard library's imports, the other imports, and the packages to install."""
        blocks: tuple[dict[str, list[str]], ...] = ({}, {})
        roots = set()
        for origin, name, alias in sorted(self.imports):
            root = (origin or name).partition(".")[0]
            roots.add(root)
            start = f"from {origin} import" if origin else f"import {name}"
            ending = name if origin else alias and f"as {alias}"
            blocks[root in PACKAGES].setdefault(start, []).append(ending)
        standard, outside = (
            "\n".join(f"{start} {', '.join(names)}".strip() for start, names in block.items())
            for block in blocks
        )
        return standard, outside, '", "'.join(PACKAGES[root] for root in PACKAGES if root in roots)

    def _import(self, path: Path, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> None:
        origin = getattr(node, "module", None) or ""
        if isinstance(node, ast.ImportFrom) and node.level:
            other = path.parents[node.level - 1].joinpath(*origin.split(".")).with_suffix(".py")
            chosen = method_template(str(self.settings["METHOD"])) if other == ANY_METHOD else other
            self.need(chosen, alias.name)
        else:
            self.imports.add((origin, alias.name, alias.asname or ""))


def _names(node: ast.AST) -> list[str]:
    """In reading order, so that the script's functions come in the order of their use."""
    found = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return [part.id for part in sorted(found, key=lambda part: (part.lineno, part.col_offset))]


def _decided(source: str, settings: Mapping[str, object]) -> str:
    """With each `if` on settings replaced by the branch that it would take."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.If | ast.IfExp) or not all(map(str.isupper, _names(node.test))):
            continue
        if isinstance(node, ast.IfExp):
            side = node.body if _holds(node.test, settings) else node.orelse
            whole, part = (ast.get_source_segment(source, one) or "" for one in (node, side))
            return _decided(source.replace(whole, part), settings)
        taken = [line.removeprefix("    ") for line in _branch(node, lines, settings)]
        lines[node.lineno - 1 : node.end_lineno] = taken
        return _decided("\n".join(lines), settings)
    return source


def _holds(test: ast.expr, settings: Mapping[str, object]) -> bool:
    # The test is the template's own code. The settings are only the values of its names.
    return bool(eval(ast.unparse(test), {"__builtins__": {}}, settings))


def _branch(node: ast.If, lines: list[str], settings: Mapping[str, object]) -> list[str]:
    end = node.body[-1].end_lineno or 0
    if _holds(node.test, settings):
        return lines[node.test.end_lineno : end]
    rest = node.orelse[0] if node.orelse else None
    if isinstance(rest, ast.If) and rest.col_offset == node.col_offset:  # an elif
        return _branch(rest, lines, settings)
    return lines[end + 1 : node.end_lineno]
