import shutil
import subprocess
from pathlib import Path

from harness.client import ROOT


def run_node(project, script, *arguments):
    command = [shutil.which("node"), shutil.copy(script, project), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env={}, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_example(node_project, story):
    arguments, expected = story
    assert run_node(node_project, ROOT / "examples/node/example.mjs", *arguments) == expected


def test_the_interface(node_project, story, slow_repo, notes):
    report = run_node(
        node_project, Path(__file__).with_name("interface.mjs"), story[0][0], slow_repo, notes
    )
    assert "pass 5" in report
