"""The CPU time and peak memory of a run of OpenTTD or of Coupler."""
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import Game, Job


@dataclass(frozen=True)
class Usage:
    """`seconds` are user and system time together."""

    seconds: float
    megabytes: float


def least(usages: Iterable[Usage]) -> Usage:
    """The least time, since load on the machine only adds to it, and the most memory."""
    runs = list(usages)
    return Usage(min(it.seconds for it in runs), max(it.megabytes for it in runs))


def in_game(game: Game, job: Job, *options: str) -> tuple[str, Usage]:
    """The script's log, and what the game used. A failure ends the tool."""
    outcome = harness.in_game(game, job, "--stats", *options)
    stats = re.search(r"user=([\d.]+) sys=([\d.]+) maxrss=(\d+)", outcome.stderr)
    if outcome.status != 0 or not stats:
        sys.exit(f"OpenTTD {game.version} failed:\n{outcome.stderr}")
    return outcome.log, Usage(float(stats[1]) + float(stats[2]), int(stats[3]) * 1024 / 1e6)


def in_coupler(coupler: Path, *arguments: str | Path) -> tuple[str, Usage]:
    """Coupler's output, and what it used. A failure ends the tool."""
    # A child of this process would start with the peak memory of Python. One of GNU time starts small.
    command = ["time", "--format=%M", coupler, *arguments]
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        child = subprocess.Popen(command, stdout=stdout, stderr=stderr, env=os.environ | {"COUPLER_OPENTTD_DIRS": ""})
        _, status, use = os.wait4(child.pid, 0)
        stdout.seek(0)
        stderr.seek(0)
        output, messages = stdout.read(), stderr.read()
    if status != 0:
        sys.exit(f"Coupler failed:\n{messages}")
    return output, Usage(use.ru_utime + use.ru_stime, int(messages.split()[-1]) * 1024 / 1e6)
