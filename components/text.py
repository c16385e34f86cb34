"""Keeping users' text as text. Streamlit reads labels as Markdown, and Plotly as HTML."""

import html
import re

_MARKUP = re.compile(r"([\\`*_\[\]<>$~#|&])")
_QUOTED = re.compile(r"(?<!\w)`(.+?)`(?![A-Za-z0-9`])", re.DOTALL)  # a name may hold a backtick


def name(text: str) -> str:
    """A user's name for something, as Markdown that shows it exactly as typed."""
    text = " ".join(text.split()) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def sentence(text: str) -> str:
    """An engine sentence, in which names stand in backticks, as Markdown in which nothing runs."""
    return "".join(
        name(part) if number % 2 else _MARKUP.sub(r"\\\1", part)
        for number, part in enumerate(_QUOTED.split(text))
    )


def plotly_text(text: object) -> str:
    """For any title, label, legend entry or hover text."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")
