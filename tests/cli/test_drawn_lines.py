"""Seeded command lines, drawn from the tables of flags, give git's output and status."""

import pytest

from harness.git import GIT
from harness.git_lines import World, flags_of, git_commands

pytestmark = pytest.mark.needs_git(2, 56)


@pytest.mark.seeds(3)
def test_drawn_lines_equal_git(tmp_path, seed):
    """Many drawn lines are wrong for git too. Of the others, a few may be refused by name."""
    world = World(tmp_path, seed)
    assert len(git_commands()) == 26 and len(flags_of("log")) > 90
    lines = [
        world.draw(name) for name in git_commands() for _ in range(2 + len(flags_of(name)) // 5)
    ]
    results = []
    for line in lines:
        theirs, ours = (world.run(program, line) for program in (GIT, world.link))
        if theirs.returncode < 128 and not (
            ours.returncode == 128 and b"implemented" in ours.stderr
        ):
            results.append(world.difference(line, theirs, ours))
    assert not any(results), "\n".join(filter(None, results))
    assert len(results) > 0.65 * len(lines)
