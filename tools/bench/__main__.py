"""Run the parts named on the command line, or all of them. Each prints Markdown."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.bench import kernels, library, site, sliders
from tools.lab import Lab, jupyter_lab


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:

        def in_browser(measure: Callable[[Lab], None]) -> None:
            with jupyter_lab(Path(scratch)) as lab:
                measure(lab)

        parts: dict[str, Callable[[], None]] = {
            "sliders": lambda: in_browser(sliders.beside_bqplot),
            "columns": lambda: in_browser(sliders.choosing_columns),
            "peers": lambda: in_browser(sliders.beside_the_others),
            "cells": lambda: in_browser(sliders.cell_delay),
            "library": library.table,
            "site": site.report,
            "lessons": kernels.each_lesson,
            "class": kernels.whole_class,
        }
        parser = argparse.ArgumentParser()
        parser.add_argument("parts", nargs="*", help=" ".join(parts))
        chosen = parser.parse_args().parts or list(parts)
        if unknown := set(chosen) - set(parts):
            parser.error(f"{', '.join(unknown)}: choose from {', '.join(parts)}")
        for name in chosen:
            print(f"\n## {name}\n", flush=True)
            parts[name]()


if __name__ == "__main__":
    main()
