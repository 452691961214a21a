"""The installed C and C++ libraries, and what is installed beside them."""

import json
import os
import re
import subprocess
import sys

import pytest

from harness.client import FOSSICK, ROOT, run


def output(*command, **env):
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True, env=os.environ | env
    ).stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    output("cmake", "--install", build, "--prefix", folder)
    return folder


def test_the_examples_build_with_find_package(examples, prefix, story, tmp_path):
    arguments, expected = story
    output(
        "cmake",
        "-S",
        examples,
        "-B",
        tmp_path,
        "-G",
        "Ninja",
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    output("cmake", "--build", tmp_path)
    assert output(tmp_path / "example_cpp", *arguments, PATH="") == expected
    options = json.dumps({"repository": arguments[0]})
    page, citation = output(
        tmp_path / "example_c", options, "history_show", '{"path":"b"}'
    ).splitlines()
    assert (json.loads(page)["text"], json.loads(citation)["paths"]) == ("2", ["b"])


def test_the_cpp_example_links_the_shared_library_with_pkg_config(
    examples, prefix, story, tmp_path
):
    arguments, expected = story
    folder = next(prefix.rglob("fossick.pc")).parent
    flags = output(
        "pkg-config", "--cflags", "--libs", "fossick", PKG_CONFIG_PATH=str(folder)
    ).split()
    output(
        "c++",
        "-std=c++20",
        examples / "cpp/example.cpp",
        "-o",
        tmp_path / "example",
        *flags,
    )
    assert output(tmp_path / "example", *arguments, LD_LIBRARY_PATH=str(folder.parent)) == expected


def test_only_public_symbols_are_exported(build):
    symbols = output(
        "nm",
        "--dynamic",
        "--defined-only",
        "--demangle",
        "--format=just-symbols",
        build / "libfossick.so",
    )
    names = "Reader|Refusal|Citation|UsageError|EvidenceError|version|options_from_json"
    public = rf"fossick_\w+$|(.* for )?fossick::({names})\b"
    assert "fossick_call" in symbols
    assert [symbol for symbol in symbols.splitlines() if not re.match(public, symbol)] == []


def test_the_bindings_types_are_those_of_the_tool_table(build):
    generate = ROOT / "frontends/binding_types/generate.py"
    assert (
        output(sys.executable, generate, build / "frontends/fossick_describe_tools", "--check")
        == ""
    )


@pytest.mark.parametrize(
    ("components", "first_package"), [("ON", "rapidjson-dev"), ("OFF", "libutf8proc-dev")]
)
def test_a_missing_library_is_named_by_its_package(tmp_path, components, first_package):
    hidden = ["-DCMAKE_FIND_ROOT_PATH=/nonexistent", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    hidden += [f"-DFOSSICK_{name}={components}" for name in ("EVIDENCE", "JOURNAL")]
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", *hidden],
        capture_output=True,
        check=False,
    )
    assert done.returncode != 0 and f"apt-get install {first_package} ".encode() in done.stderr


def test_every_package_has_one_version():
    assert (
        run("--version").stdout.decode().split()[1]
        == json.loads((ROOT / "package.json").read_text())["version"]
    )


def complete(*words):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
    script += '_fossick "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
    return output(
        "bash", "-c", script, ROOT / "cmake/packaging/fossick.bash", FOSSICK, *words
    ).split()


def test_completion_and_the_manual_page_know_every_command_and_option():
    assert complete("s") == [
        "show",
        "stash",
        "shortlog",
        "status",
        "show-ref",
        "symbolic-ref",
        "search",
        "stats",
        "serve",
    ]
    assert complete("-C", ".", "log", "--fo") == ["--follow", "--format"]
    manual = run("manual").stdout.decode().replace("\\-", "-")
    words = complete("") + complete("--")
    assert len(words) > 25 and [word for word in words if f" {word}" not in manual] == []


@pytest.mark.parametrize("binary", ["fossick", "libfossick.so", "fossick.node"])
def test_no_binary_needs_the_compilers_runtime(build, binary):
    headers = output("objdump", "-p", build / binary)
    assert "libc.so.6" in headers and "libstdc++" not in headers
    assert all(int(major) <= 12 for major in re.findall(r" GCC_(\d+)", headers))


def test_a_host_in_cpp20_catches_what_the_shared_library_throws(build, tmp_path):
    (tmp_path / "host.cpp").write_text("""
        #include <fossick/reader.hpp>
        #include <cstdio>
        int main() {
          try {
            fossick::Reader reader({.repository = "/nonexistent"});
          } catch (const fossick::UsageError&) {
            std::printf("caught, %d in flight", std::uncaught_exceptions());
          }
        }""")
    library = build / "libfossick.so"
    flags = ["-std=c++20", f"-I{ROOT}/include", "-o", tmp_path / "host"]
    output("c++", tmp_path / "host.cpp", library, *flags)
    assert output(tmp_path / "host", LD_LIBRARY_PATH=str(library.parent)) == "caught, 0 in flight"
