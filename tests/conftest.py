import contextlib
import io
import warnings
from functools import cache

import matplotlib
import pytest

from tools.build_notebooks import NOTEBOOKS, read_source


@pytest.fixture(scope="session")
def lesson():
    """lesson("03") is the variables left by running that lesson's cells."""
    matplotlib.use("agg")
    import matplotlib.pyplot as plt

    @cache
    def run(number):
        (source,) = (NOTEBOOKS / "source").glob(f"{number}*.md")
        variables = {"display": print}
        with (
            contextlib.chdir(NOTEBOOKS),
            contextlib.redirect_stdout(io.StringIO()),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
            for cell in read_source(source).cells:
                if cell.cell_type == "code":
                    exec(cell.source, variables)
                    plt.close("all")
        return variables

    return run
