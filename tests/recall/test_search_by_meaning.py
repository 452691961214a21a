import json
import os
import shutil
import subprocess
import time

import pytest

from harness.client import FOSSICK, run

pytestmark = pytest.mark.unsanitized  # ONNX Runtime is built without them.

SUBJECTS = [
    "Stop uploads timing out",
    "Translate the manual into French",
    "Hash passwords before storing them",
    "Make the sidebar collapse on phones",
    "Release the cache's memory at exit",
    "Rename xq7_frob",
]
RECORD_BYTES = 8 + 4 + 384 + 8


@pytest.fixture
def work(repo):
    repo.commits([({"a": subject}, subject) for subject in SUBJECTS])
    return repo


@pytest.fixture
def index(tmp_path, model):
    """The index's file, and the flags that keep it there."""
    return tmp_path / "cache/index/embeddings", [
        "--model",
        model,
        "--index-dir",
        tmp_path / "cache/index",
    ]


def recall(repo, flags, query="keep login secrets safe"):
    page = json.loads(run("-C", repo, *flags, "--json", "recall", query).stdout)
    return page | {"pid": 0}


def test_a_paraphrase_finds_its_entry_and_so_does_a_name(work, serve, model):
    read = serve(work, "--model", model)
    for query, subject in [
        ("sending big files takes too long", SUBJECTS[0]),
        ("keep login secrets safe", SUBJECTS[2]),
        ("navigation panel for small screens", SUBJECTS[3]),
        ("xq7_frob", SUBJECTS[5]),
    ]:
        assert read.intents(query=query)[0] == subject
    page = read(query=SUBJECTS[1])
    assert (page["mode"], page["total"], page["indexed"], page["entryCount"]) == (
        "semantic",
        5,
        6,
        6,
    )
    assert (
        " ".join(page["entries"][0]) == "id distance timestamp intent action outcome tags machine"
    )
    assert page["entries"][0]["distance"] < 0.1 and page["entries"][1]["distance"] > 0.5
    assert serve(work).intents(query="keep login secrets safe") == []


def test_a_listing_is_in_the_order_of_distance(repo, serve, model):
    repo.commits([({"a": str(n)}, f"{SUBJECTS[n % 6]} in part {n}") for n in range(60)])
    page = serve(repo, "--model", model)(query="large uploads of the manual are slow", limit=60)
    distances = [entry["distance"] for entry in page["entries"]]
    assert len(set(distances)) > 20 and distances == sorted(distances)


def test_the_end_of_a_long_message_is_searched(repo, serve, model):
    routine = "Merged the open branches, ran the suite, and answered the week's questions. " * 30
    endings = ["Frost in the night killed the tomato seedlings.", "Cards were charged twice."]
    repo.commits(
        [({"a": end}, f"Upkeep {n}\n\n{routine}{end * 2}") for n, end in enumerate(endings)]
    )
    read = serve(repo, "--model", model)
    assert read.intents(query="cold weather harmed garden plants")[0] == "Upkeep 0"
    assert read.intents(query="billing mistake")[0] == "Upkeep 1"


def test_a_word_is_too_long_by_its_characters(repo, serve, model):
    subjects = ["あいうえおかきくけこ" * 4, "さしすせそたちつてと" * 4]
    repo.commits([({"a": subject}, subject) for subject in subjects])
    assert serve(repo, "--model", model).intents(query=subjects[0] + "か") == subjects


def test_what_pip_has_installed_is_found(work, model, tmp_path):
    program, packages = tmp_path / "bin/fossick", tmp_path / "lib/python3.14/site-packages"
    for folder in (program.parent, packages / "fossick/model", packages / "onnxruntime/capi"):
        folder.mkdir(parents=True)
    shutil.copy(FOSSICK, program)
    (packages / "fossick/libfossick.so").touch()

    def ask(*words):
        return json.loads(subprocess.check_output([program, "-C", work, "--json", *words]))

    report = ask("doctor")
    assert report["meaning"]["advice"] == "fossick-get-model"
    assert report["pdf"]["advice"] == "pip install pypdfium2"
    for name in ("model.onnx", "vocab.txt"):
        (packages / "fossick/model" / name).symlink_to(f"{model}/{name}")
    (packages / "onnxruntime/capi/libonnxruntime.so.1").symlink_to(f"{model}/libonnxruntime.so")
    assert "advice" not in ask("doctor")["meaning"]
    assert ask("recall", "keep login secrets safe")["entries"][0]["intent"] == SUBJECTS[2]


def test_only_new_entries_are_embedded(work, index, model):
    file, flags = index
    assert run("-C", work, *flags, "index").stdout.endswith(b"Entries indexed: 6\n")
    before = file.read_bytes()
    assert before.startswith(b"fossick-index 1 384 ") and file.stat().st_mode & 0o077 == 0
    assert recall(work, flags) == recall(work, ["--model", model, "--threads=1"])
    work.commit({"a": "new"}, "Encrypt the credentials")
    assert recall(work, flags)["indexed"] == 7
    assert file.read_bytes()[: len(before)] == before
    assert file.stat().st_size == len(before) + RECORD_BYTES


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-100],
        lambda data: data[:9],
        lambda data: data.replace(b"index 1", b"index 9", 1),
        lambda data: data[:500] + bytes(200) + data[700:],
    ],
)
def test_a_damaged_index_gives_the_same_answer_and_is_mended(work, index, damage):
    file, flags = index
    expected = recall(work, flags)
    file.write_bytes(damage(file.read_bytes()))
    assert recall(work, flags) == expected
    mended = file.read_bytes()
    assert recall(work, flags) == expected and file.read_bytes() == mended


def test_another_model_rebuilds_the_index(work, index, model, tmp_path):
    file, flags = index
    recall(work, flags)
    header, other = file.read_bytes().splitlines()[0], tmp_path / "other"
    shutil.copytree(model, other, copy_function=os.symlink, ignore=lambda *_: ["vocab.txt"])
    assert b"lacks vocab.txt" in run("-C", work, "recall", "--model", other).stderr
    with open(f"{model}/vocab.txt", "rb") as vocabulary:
        (other / "vocab.txt").write_bytes(vocabulary.read().replace(b"\npassword\n", b"\nzzz\n"))
    assert recall(work, [*flags, "--model", other])["indexed"] == 6
    assert file.read_bytes().splitlines()[0] != header

    (other / "model.onnx").unlink()
    (other / "model.onnx").write_text("no model")
    refusal = recall(work, ["--model", other])["refusal"]
    assert refusal["code"] == "history-host-failed" and str(tmp_path) not in refusal["message"]


def test_a_killed_process_leaves_its_work_and_a_call_keeps_its_deadline(repo, index):
    file, flags = index
    repo.commits([({"a": str(n)}, f"Change {n}\n\n" + "many words " * 40) for n in range(4000)])
    with subprocess.Popen([FOSSICK, "-C", repo, *flags, "index"]) as process:
        while process.poll() is None and not (file.exists() and file.stat().st_size > 10_000):
            time.sleep(0.01)
        process.kill()
    kept = file.stat().st_size // (2 * RECORD_BYTES)
    page = recall(repo, [*flags, "--threads=1", "--limit=timeoutMs=8000"], "Change 17")
    assert kept <= page["indexed"] < page["entryCount"] and "not indexed" in page["instruction"]
    assert "Change 17" in [entry["intent"] for entry in page["entries"]]


def test_the_index_is_never_in_the_repository(project, model):
    for folder in ("new/index", ".git/index-dir", "."):
        done = run("-C", project, "index", "--model", model, "--index-dir", project.path / folder)
        assert done.returncode == 2 and b"lies in the repository" in done.stderr
    assert os.listdir(project) == [".git"]
