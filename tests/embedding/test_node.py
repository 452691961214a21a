import shutil
import subprocess
from pathlib import Path


def run_node(project, script, *arguments):
    command = [shutil.which("node"), shutil.copy(script, project), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env={}, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_example(examples, node_project, story):
    arguments, expected = story
    assert run_node(node_project, examples / "node/example.mjs", *arguments) == expected


def test_the_interface(node_project, story, slow_repo, notes):
    report = run_node(
        node_project, Path(__file__).with_name("interface.mjs"), story[0][0], slow_repo, notes
    )
    assert "pass 5" in report


def test_exit_stops_a_running_call(node_project, slow_repo, tmp_path):
    script, record = tmp_path / "exit.mjs", tmp_path / "record"
    script.write_text("""
        import { Reader } from "fossick";
        const reader = await Reader.open({ repository: process.argv[2], record: process.argv[3] });
        reader.blame({ path: "slow" });
        setTimeout(() => process.exit(0), 50);""")
    run_node(node_project, script, slow_repo, record)
    assert "history-cancelled" in record.read_text()
