import shutil
import subprocess
import sys
import zipfile

import pytest

from gdlib import start
from tools.build_notebooks import ROOT, notebook_path, sources


def test_a_second_start_keeps_the_learners_work_and_restores_what_is_missing(tmp_path, capsys):
    folder = tmp_path / "我的 课程"
    start.main(["start", str(folder), "--no-launch"])
    mine, removed = sorted(folder.glob("notebooks/*.ipynb"))[:2]
    mine.write_text("my work")
    removed.unlink()
    capsys.readouterr()
    start.main(["start", str(folder), "--no-launch"])
    assert mine.read_text() == "my work"
    assert removed.read_bytes() == (ROOT / "notebooks" / removed.name).read_bytes()
    said = capsys.readouterr().out
    assert mine.name in said and removed.name not in said and "fresh copy" in said


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(SystemExit, match="Cannot write to .*file"):
        start.main(["start", str(tmp_path / "file/course"), "--no-launch"])


def test_the_wheel_carries_the_whole_course(tmp_path):
    skipped = shutil.ignore_patterns(".*", "build", "*.egg-info")
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=skipped)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=checkout, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    use = (
        "from gdlib import explorers, start; assert 'site' == start.COURSE.parent.name\n"
        "start.main(['start', '../course', '--no-launch']); explorers.race()"
    )
    subprocess.run([sys.executable, "-c", use], cwd=tmp_path / "site", check=True)
    copied = {path.name for path in (tmp_path / "course").rglob("*.*")}
    expected = [*map(notebook_path, sources()), *ROOT.glob("docs/*.md")]
    assert copied == {path.name for path in expected} | {"sample_cars.csv"}
