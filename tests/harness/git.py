"""Runs git, untouched by the user's configuration. $GIT chooses the executable."""

import functools
import os
import re
import shutil
import subprocess

GIT = shutil.which(os.environ.get("GIT", "git")) or "git"

ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
    "LC_ALL": "C",
    "TZ": "UTC",
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_ALLOW_PROTOCOL": "file",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_AUTHOR_NAME": "Test Writer",
    "GIT_AUTHOR_EMAIL": "writer@example.invalid",
    "GIT_COMMITTER_NAME": "Test Writer",
    "GIT_COMMITTER_EMAIL": "writer@example.invalid",
    "GIT_AUTHOR_DATE": "@1600000000 +0000",
    "GIT_COMMITTER_DATE": "@1600000000 +0000",
}
SETTINGS = ["-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "core.quotePath=false"]


def git(folder, *arguments, stdin=b"", environment=None, accepted=(0,)):
    """Returns git's output as bytes."""
    done = subprocess.run(
        [GIT, *SETTINGS, *map(os.fspath, arguments)],
        cwd=folder,
        input=stdin,
        capture_output=True,
        env=ENVIRONMENT | (environment or {}),
        timeout=600,
        check=False,
    )
    assert done.returncode in accepted, f"git {arguments}: {done.stderr.decode(errors='replace')}"
    return done.stdout


def git_text(folder, *arguments, **options):
    return git(folder, *arguments, **options).decode().strip()


@functools.cache
def git_version():
    major, minor = re.findall(r"\d+", git_text(".", "--version"))[:2]
    return int(major), int(minor)
