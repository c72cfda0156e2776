"""The `gdlib start` command: copy the course into a folder, and open it."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

PACKAGE = Path(__file__).parent
# An installed package carries the lessons inside it. In a checkout they are beside it.
COURSE = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
PATTERNS = [
    "notebooks/[01][0-9]_*.ipynb",
    "notebooks/walkthrough.ipynb",
    "notebooks/sample_cars.csv",
    "docs/*.md",
]
FIRST_LESSON = "notebooks/00_start_here.ipynb"


def copy_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy each file that is not there yet. Return those copied and those kept."""
    copied, kept = [], []
    for source in (path for pattern in PATTERNS for path in sorted(COURSE.glob(pattern))):
        name = source.relative_to(COURSE)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            copy = (folder / name).open("xb")  # "x" refuses a file that exists
        except FileExistsError:
            kept.append(name)
            continue
        try:
            with copy:
                copy.write(source.read_bytes())
        except OSError:
            (folder / name).unlink()  # or the next run would keep half a lesson
            raise
        copied.append(name)
    # Even with nothing to copy, a learner who could not save should hear so now.
    tempfile.TemporaryFile(dir=folder / "notebooks").close()
    return copied, kept


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("gdlib", description="A course on gradient descent.")
    start = parser.add_subparsers(dest="command", required=True).add_parser(
        "start", help="copy the course into a folder, and open lesson 00 in JupyterLab"
    )
    start.add_argument("folder", nargs="?", default="gradient-descent", help="default: %(default)s")
    start.add_argument("--no-launch", action="store_true", help="only copy")
    options = parser.parse_args(arguments)

    folder = Path(options.folder).expanduser().absolute()
    try:
        copied, kept = copy_course(folder)
    except OSError as error:
        sys.exit(
            f"Cannot write to {folder}: {error.strerror}. Choose a folder that you can write to."
        )
    print(f"Files copied to {folder}: {len(copied)}")
    if kept:
        print("Already there, and kept as they are:", *kept, sep="\n  ")
        print("For a fresh copy of a lesson, rename yours and run this command again.")
    if not options.no_launch:
        from jupyterlab.labapp import LabApp

        os.chdir(folder)
        LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"])
