import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import ninefold


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[4]


@pytest.fixture(scope="session")
def command(root):
    """Runs what `make` built, and returns its lines."""

    def run(words, boards=()):
        text = "".join(f"{board}\n" for board in boards)
        arguments = [root / "ninefold", *words.split(), "--format", "line"]
        done = subprocess.run(arguments, input=text, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    return run


@pytest.fixture(scope="session")
def script():
    """Runs code in an interpreter of its own, which may crash, and returns what it prints."""

    def run(code, cwd=None):
        arguments = [sys.executable, "-c", textwrap.dedent(code)]
        done = subprocess.run(arguments, capture_output=True, text=True, timeout=300, cwd=cwd)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture
def puzzles():
    # More than are done on the calling thread.
    return ninefold.generate(300, seed=7)


@pytest.fixture
def solutions(puzzles):
    return ninefold.solve(puzzles).solution


@pytest.fixture
def lines(puzzles):
    return ninefold.as_strings(puzzles)
