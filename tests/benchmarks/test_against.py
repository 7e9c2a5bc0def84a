import subprocess
from collections import Counter

import pytest

from benchmarks.harness import checkout
from benchmarks.harness.bench import SERVER
from benchmarks.harness.figures import Window
from benchmarks.harness.machine import CannotMeasure
from benchmarks.scenarios.against import ratios, targets
from tests.support.services import require_program


def run_of(moves, cpu=1.0, bucket=900):
    return Window(1, 0, Counter({bucket: moves}), {SERVER: cpu})


def verdicts(ours, theirs):
    return [(reached, met) for _, reached, met in targets(ratios(ours, theirs))]


def test_runs_are_compared_in_pairs_so_that_the_machines_drift_cancels():
    ours, theirs = map(run_of, (970, 1940, 100)), map(run_of, (1000, 2000, 4000))
    assert verdicts([*ours], [*theirs]) == [("0.970 ×", True), ("1.031 ×", True), ("1.000 ×", True)]


def test_a_loss_of_over_five_percent_misses_its_target():
    found = verdicts([run_of(900, bucket=910)], [run_of(1000)])
    assert found == [("0.900 ×", False), ("1.111 ×", False), ("1.105 ×", False)]


@pytest.fixture
def repository(tmp_path):
    git = [require_program("git", package="git"), "-C", tmp_path / "repository"]
    (package := tmp_path / "repository/server/dicehall").mkdir(parents=True)
    (package / "__init__.py").write_text("committed = True")
    (tmp_path / "repository/pyproject.toml").write_text(
        'tool.hatch.build.targets.wheel.packages = ["server/dicehall"]'
    )
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "First"]):
        subprocess.run([*git, *command], check=True)
    (package / "__init__.py").write_text("committed = False")
    return tmp_path / "repository"


def test_the_other_server_runs_the_commits_code(repository, tmp_path):
    env = checkout.unpack(repository, "HEAD", tmp_path / "checkout")
    assert checkout.imported_from(env).read_text() == "committed = True"


def test_an_unknown_commit_is_refused_by_name(repository, tmp_path):
    with pytest.raises(CannotMeasure, match="Git cannot read 'nonesuch'"):
        checkout.unpack(repository, "nonesuch", tmp_path / "checkout")
