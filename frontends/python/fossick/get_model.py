"""Fetches the embedding model all-MiniLM-L6-v2 (Apache 2.0, 90 MB), and ONNX Runtime (MIT)."""

import argparse
import hashlib
import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MODEL = "Xenova/all-MiniLM-L6-v2"
SHA256 = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
}
RUNTIME = "1.32.0"
MAX_TIMEOUT_SECONDS = 3600
OWN_FOLDER = Path(__file__).with_name("model")


def has_digest(path: Path, sha256: str) -> bool:
    return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def fetch_model_file(name: str, folder: Path, scratch: str) -> None:
    target = folder / Path(name).name
    if has_digest(target, SHA256[name]):
        return
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # The client's sockets overflow on a timeout of weeks, which some hosts set to mean none.
    if int(os.environ.get("HF_HUB_ETAG_TIMEOUT") or 0) > MAX_TIMEOUT_SECONDS:
        os.environ["HF_HUB_ETAG_TIMEOUT"] = str(MAX_TIMEOUT_SECONDS)
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        sys.exit("Run `pip install huggingface_hub` first.")
    fetched = Path(hf_hub_download(MODEL, name, local_dir=scratch))
    if not has_digest(fetched, SHA256[name]):
        sys.exit(f"{name} is not the file that was tested.")
    fetched.replace(target)


def fetch_runtime(folder: Path, scratch: str) -> None:
    """Takes the library out of a wheel. It needs no Python, so the wheel's version is no matter."""
    target = folder / "libonnxruntime.so"
    if target.exists():
        return
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    only_files = ["--no-deps", "--no-compile", "--only-binary=:all:", "--python-version=3.14"]
    subprocess.run([*pip, *only_files, "--target", scratch, f"onnxruntime=={RUNTIME}"], check=True)
    Path(scratch, f"onnxruntime/capi/libonnxruntime.so.{RUNTIME}").replace(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=OWN_FOLDER,
        help="a folder for --model; by default, where this installation finds it unasked",
    )
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix="partial.") as scratch:
        for name in SHA256:
            fetch_model_file(name, folder, scratch)
        if folder != OWN_FOLDER or importlib.util.find_spec("onnxruntime") is None:
            fetch_runtime(folder, scratch)


if __name__ == "__main__":
    main()
