"""The lessons and guides as Markdown for Sphinx, all in one folder."""

import hashlib
import json
import re
import shutil
from base64 import b64decode
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from tools.build_notebooks import NOTEBOOKS, ROOT, notebook_path, read_source, sources
from tools.site.outputs import EXERCISE, FIGURE

RENAMED = {
    NOTEBOOKS / "00_start_here.ipynb": "index",
    ROOT / "README.md": "about",
    ROOT / "gdlib/data/README.md": "data",
}
# These pages have the course's own title, as the first page does.
TITLES = {"walkthrough": "Walkthrough", "about": "About and install"}


def guides() -> list[Path]:
    others = [ROOT / "gdlib/data/README.md", ROOT / "CHANGELOG.md"]
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *others]


def page_name(file: Path) -> str:
    return RENAMED.get(file, file.stem.lower())


def public_address(repository: str) -> str:
    """From the address that `git clone` takes."""
    address = re.sub(r"^(?:ssh://)?git@([^:/]+)[:/]", r"https://\1/", repository)
    if not (parts := re.fullmatch(r"https://([^/@\s]+)/(\S+/\S+?)(?:\.git)?/?", address)):
        raise ValueError("Give the repository as https://github.com/USER/NAME, with no password.")
    return f"https://github.com/{parts[2]}" if parts[1] == "github.com" else address


def binder_address(address: str) -> str:
    name = address.removeprefix("https://github.com/")
    where = f"gh/{name}" if name != address else f"git/{quote(address, safe='')}"
    return f"https://mybinder.org/v2/{where}/HEAD"


def prose_about(cells: list[NotebookNode], number: int) -> str:
    """The section that holds this cell, and what is said of its figure elsewhere."""
    starts = [at for at, cell in enumerate(cells) if cell.source.startswith("#") and _is_text(cell)]
    first = max(at for at in [0, *starts] if at <= number)
    end = min(at for at in [*starts, len(cells)] if at > number)
    paragraphs = [
        paragraph
        for at, cell in enumerate(cells)
        if _is_text(cell)
        for paragraph in cell.source.split("\n\n")
        if first <= at < end or re.search(r"^(?!>).*\b(figure|slider)", paragraph, re.DOTALL)
    ]
    if slide := re.match(r"## (\d+)\. ", cells[first].source):
        guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
        paragraphs += re.findall(rf"(?m)^\| {slide[1]} \|(.*)", guide)
    return "\n\n".join(paragraphs)


def _is_text(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown"


@dataclass
class Writer:
    text: Path  # the folder that Sphinx reads
    site: Path  # the folder that it writes
    stored: dict[tuple[str, str], dict[str, Any]]  # what frames.py says of each figure
    repository: str  # its public address, if that is known

    def guide(self, file: Path) -> None:
        self._write(file, self._prose(file.read_text(encoding="utf-8"), file))

    def lesson(self, source: Path, cells: list[NotebookNode]) -> None:
        file = notebook_path(source)
        notebook = read_source(source)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.site / file.name)
        offer = f'<a href="{file.name}" download>download it</a>'
        for table in NOTEBOOKS.glob("*.csv"):
            if table.name in source.read_text(encoding="utf-8"):
                shutil.copy(table, self.site)
                offer += f' with <a href="{table.name}" download>{table.name}</a>'
        offer += ' and <a href="about.html">install the course</a>'
        if self.repository:
            address = f"{binder_address(self.repository)}?urlpath=lab/tree/notebooks/{file.name}"
            offer = f'<a href="{escape(address)}">open it on Binder</a>, or {offer}'

        parts = []
        for cell in cells:
            if _is_text(cell):
                parts.append(self._prose(cell.source, file))
                continue
            parts.append(f"````python\n{cell.source}\n````")
            html = "".join(self._output(output, offer) for output in cell.outputs)
            parts.append(f"````{{raw}} html\n{html}\n````" if html else "")
        title, _, body = "\n\n".join(parts).partition("\n")
        welcome = _note(
            "The cells on this page have been run for you, and the sliders work as they are. "
            f"Where the text says to run or change a cell, use the notebook: {offer}."
        )
        contents = _contents() if page_name(file) == "index" else ""
        self._write(file, "\n\n".join([title, welcome, body, contents]))

    def _write(self, file: Path, markdown: str) -> None:
        if title := TITLES.get(page_name(file)):
            markdown = re.sub(r"\A# .*", f"# {title}", markdown)
        (self.text / f"{page_name(file)}.md").write_text(markdown, encoding="utf-8")

    def _prose(self, markdown: str, file: Path) -> str:
        pages = [*guides(), *map(notebook_path, sources())]

        def relink(link: re.Match[str]) -> str:
            target = (file.parent / link[1]).resolve()
            if target in pages:
                return f"]({page_name(target)}.md"
            if target.is_file():  # a picture, or a file to download
                shutil.copy(target, self.text)
                return f"]({target.name}"
            return link[0]

        markdown = re.sub(r"\]\(([\w./-]+)(?=[#)])", relink, markdown)
        if self.repository:  # a reader of the site has no other way to learn it
            markdown = markdown.replace("`URL` is", f"`URL` (<{self.repository}>) is")
        # Formulas that stand side by side are set one by one, so that a phone can wrap them.
        return re.sub(r"(?m)^\$\$([^$]*\\qquad[^$]*)\$\$$", _side_by_side, markdown)

    def _output(self, output: NotebookNode, offer: str) -> str:
        data = output.get("data", {"text/plain": output.get("text")})
        if FIGURE in data:
            return self._figure(data[FIGURE], offer)
        if EXERCISE in data:
            return _note(f"To have your answer checked, use the notebook: {offer}.")
        if "text/html" in data:
            return f'<div class="output">{data["text/html"]}</div>'
        text = data["text/plain"].rstrip()
        # Printed columns shrink to fit a phone. Sentences, and longer lines, wrap.
        rows = [len(line) for line in text.split("\n") if "  " in line and len(line) <= 70]
        longest = max(rows) if len(rows) > 1 else 1
        return f'<div class="output"><pre style="--letters: {longest}">{escape(text)}</pre></div>'

    def _figure(self, shown: dict[str, Any], offer: str) -> str:
        still = (
            f'<div class="still" role="img" aria-label="{escape(shown["description"])}">'
            f"{''.join(map(self._column, shown['columns']))}</div>{shown.get('caption', '')}"
        )
        if "call" not in shown:
            return still
        if not shown["call"]:
            words = "This figure follows your own code or data, so here it is only a picture."
            note = _note(f"{words} To move it, use the notebook: {offer}.")
            return f'{note}<div class="gd-words">{still}</div>'
        stored = self.stored[shown["call"], shown["data"]]
        start, *ghosts = (
            [dial["places"].index(place) for dial, place in zip(stored["dials"], position)]
            for position in shown["positions"]
        )
        plan = escape(json.dumps(stored | {"start": start, "ghosts": ghosts}))
        waiting = _note("This is a picture until its sliders have loaded. They need JavaScript.")
        html = f'<div class="gd-live" data-plan="{plan}"><div>{waiting}{still}</div></div>'
        thinned = [
            f"{escape(dial['name'])} ({len(dial['places'])} of {dial['count']})"
            for dial in stored["dials"]
            if len(dial["places"]) < dial["count"]
        ]
        if shown["data"]:
            html += _note(f"This is the lesson's data. For your own, use the notebook: {offer}.")
        if thinned:
            html += _note(f"This page has fewer stops than the notebook for {', '.join(thinned)}.")
        return html

    def _column(self, column: dict[str, Any]) -> str:
        def attributes(image: dict[str, Any], address: str) -> str:
            content = b64decode(image["webp"])
            name = f"stills/{hashlib.sha256(content).hexdigest()[:12]}.webp"
            (self.site / "stills").mkdir(exist_ok=True)
            (self.site / name).write_bytes(content)
            return f'{address}="{name}" width="{image["width"]}" height="{image["height"]}"'

        narrow = column.get("narrow", "") and (
            f'<source media="(width < 520px)" {attributes(column["narrow"], "srcset")}>'
        )
        return (
            f'<picture style="--natural: {column["width"]}">{narrow}'
            f'<img alt="" loading="lazy" {attributes(column, "src")}></picture>'
        )


def _note(html: str) -> str:
    return f'<p class="web-note">{html}</p>'


def _side_by_side(formula: re.Match[str]) -> str:
    pieces = [" ".join(piece.split()) for piece in formula[1].split(r"\qquad")]
    if r"\begin" in formula[1] or any(one.count("{") != one.count("}") for one in pieces):
        return formula[0]
    inline = " ".join(rf"$\displaystyle {piece}$" for piece in pieces if piece)
    return f'<div class="formulas">\n\n{inline}\n\n</div>\n'


def _contents() -> str:
    names = [page_name(notebook_path(source)) for source in sources()]
    lessons = [name for name in names if name[0].isdigit()]
    others = [name for name in names if name not in [*lessons, "index"]]
    groups = {
        "Lessons": ["00 Start here <self>", *lessons],
        "Beside the lessons": others,
        "Guides": list(map(page_name, guides())),
    }
    return "\n".join(
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *entries, "```"])
        for caption, entries in groups.items()
    )
