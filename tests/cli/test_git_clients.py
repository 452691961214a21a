"""Programs that run git learn the same with only Fossick on the path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.git import GIT
from harness.git_lines import PLAIN, World

pytestmark = pytest.mark.needs_git(2, 56)
HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=["clean", "dirty"])
def world(request, tmp_path_factory):
    world = World(tmp_path_factory.mktemp("world"), 7)
    (world.root / "go.mod").write_text("module example.invalid/work\n\ngo 1.27\n")
    (world.root / "program").mkdir()
    (world.root / "program/main.go").write_text("package main\n\nfunc main() {}\n")
    world.git("add", "--all")
    world.git("commit", "-m", "Add a program")
    world.git("tag", "v1.11.0", "HEAD~2")
    if request.param == "dirty":
        world.change_files()
    world.is_dirty = request.param == "dirty"
    return world


def same_output(world, *commands):
    """What the last command prints, which must not depend on which program is `git`."""
    outputs = []
    for git in (world.link, shutil.which(GIT)):
        env = os.environ | PLAIN | {"PATH": str(Path(git).parent), "CGO_ENABLED": "0"}
        for command in commands:
            done = subprocess.run(command, cwd=world.root, env=env, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
        outputs.append(done.stdout)
    assert outputs[0] == outputs[1]
    return outputs[0]


def test_setuptools_scm(world):
    version = same_output(world, [sys.executable, "-m", "setuptools_scm"])
    assert version.startswith("1.11.1.dev2+g")
    assert (".d2" in version) == world.is_dirty
    assert "long.c" in same_output(world, [sys.executable, "-m", "setuptools_scm", "ls"])


def test_simple_git(world):
    if not shutil.which("node") or not (HERE.parent / "node_modules").exists():
        pytest.skip("run `npm ci` in tests")
    assert "Add a program" in same_output(world, [shutil.which("node"), HERE / "simple_git.mjs"])


def test_the_stamp_of_a_go_build(world, tmp_path):
    if not (go := shutil.which("go")):
        pytest.skip("Go is not installed")
    built = tmp_path / "program"
    stamp = same_output(
        world,
        [go, "build", "-buildvcs=true", "-o", built, "./program"],
        [go, "version", "-m", built],
    )
    assert f"vcs.revision={world.git('rev-parse', 'HEAD')}" in stamp
    assert f"vcs.modified={str(world.is_dirty).lower()}" in stamp
