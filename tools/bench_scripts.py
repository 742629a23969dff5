"""The parts of tools/bench that measure scripts.

Each prints a table, and says whether the results were right.
"""
import argparse
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import harness
import usage
from bench_world import TICKS_PER_YEAR, new_game
from harness import ROOT, Game, Job
from usage import Usage

PROGRAMS = ROOT / "tests/speed"
GROWING_LIST = ROOT / "tools/growing-list"
BUDGET = ["script.script_max_opcode_till_suspend=250000"]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--script", type=Path, metavar="DIR", help="a Game Script for the part `add-on`")
    parser.add_argument("--lib", type=Path, action="append", default=[], metavar="DIR",
                        help="a library that it imports (repeatable)")
    parser.add_argument("--param", action="append", default=[], metavar="KEY=VALUE",
                        help="one of its settings (repeatable)")


def in_coupler(coupler: Path, job: Job) -> tuple[str, Usage]:
    return usage.in_coupler(
        coupler, "run", *filter(None, [job.savegame]), "--script", job.script, "--ticks", str(job.ticks),
        "--format", "log", *harness.repeated("--set", job.settings), *harness.repeated("--content", job.libraries),
        *harness.repeated("--param", [f"{job.script.name}.{param}" for param in job.params]))


def in_both(game: Game, coupler: Path, job: Job, runs: int) -> tuple[Usage, Usage, set[str]]:
    """What each used, and all the logs that came of it. They take turns, to meet the same load on the machine."""
    real, ours = zip(*((usage.in_game(game, job), in_coupler(coupler, job)) for _ in range(runs)))
    return usage.least(used for _, used in real), usage.least(used for _, used in ours), {log for log, _ in real + ours}


def row(name: str, real: Usage, ours: Usage) -> str:
    cells = "".join(f"{it.seconds:9.3f} s{it.megabytes:6.1f} MB" for it in (real, ours))
    return f"  {name:24}{cells}{real.seconds / ours.seconds:8.1f}x{ours.megabytes / real.megabytes:8.2f}"


def heading(game: Game) -> str:
    return f"  {'':24}{'OpenTTD ' + game.version:>20}{'Coupler':>20}{'time':>9}{'memory':>8}"


def scripts(game: Game, coupler: Path, a: argparse.Namespace) -> bool:
    with new_game(game, coupler, 64, [], *BUDGET) as start:
        return programs(game, coupler, start.save, a.runs)


def programs(game: Game, coupler: Path, save: Path, runs: int) -> bool:
    print("The programs of tests/speed. A time is less that of `idle`, which stands for starting up.")
    print(heading(game))
    agree, ratios = True, []
    start: list[Usage] = []
    for script in sorted(PROGRAMS.iterdir(), key=lambda path: (path.name != "idle", path.name)):
        real, ours, logs = in_both(game, coupler, Job(script, 1000, save), runs)
        if start:
            # Times under a millisecond are below what the game's figure resolves.
            real, ours = (replace(it, seconds=max(it.seconds - idle.seconds, 0.001))
                          for it, idle in zip([real, ours], start))
            ratios.append(real.seconds / ours.seconds)
        start = start or [real, ours]
        print(row(script.name, real, ours), flush=True)
        if logs != {(script / "expected.txt").read_text()}:
            print(f"    DIFFERS from expected.txt: {sorted(logs)}")
            agree = False
    print(f"  {'geometric mean':64}{statistics.geometric_mean(ratios):8.1f}x")
    return agree


def add_on(game: Game, coupler: Path, a: argparse.Namespace) -> bool:
    if not a.script:
        print("No add-on is measured: name one with --script.")
        return True
    print(f"Two years of {a.script.name} on 256 x 256, start-up included. The game also simulates what")
    print("Coupler does not, such as trees and fields.")
    print(heading(game))
    with new_game(game, coupler, 256, []) as start:
        without = Job(PROGRAMS / "idle", 2 * TICKS_PER_YEAR, start.save)
        job = replace(without, script=a.script, libraries=a.lib, params=a.param)
        real, ours, logs = in_both(game, coupler, job, a.runs)
        print(row("with the script", real, ours), flush=True)
        print(row("without", *in_both(game, coupler, without, a.runs)[:2]))
    first, *others = sorted(log.splitlines() for log in logs)
    if not others:
        print(f"  All logs are the same {len(first)} lines.")
        return True
    differing = next((pair for pair in zip(first, others[0]) if pair[0] != pair[1]), "in length")
    print(f"  The logs DIFFER, which chance may explain: {differing}")
    return False


def growth(_: Game, coupler: Path, a: argparse.Namespace) -> bool:
    """Coupler alone, with ten times the items or the scripts at each step."""
    def measure(name: str, counts: list[int], run: Callable[[int], tuple[str, Usage]],
                expected: Callable[[int], list[str]]) -> bool:
        print(f"  {name:26}{'seconds':>8}{'MB':>8}{'microseconds for each':>24}{'bytes for each':>16}")
        is_right = True
        used = []
        for count in [0, *counts]:
            runs = [run(count) for _ in range(a.runs)]
            is_right &= all([line.split()[-1] for line in log.splitlines()] == expected(count) for log, _ in runs)
            used.append(usage.least(it for _, it in runs))
            shares = (f"{(used[-1].seconds - used[0].seconds) * 1e6 / count:24.2f}"
                      f"{(used[-1].megabytes - used[0].megabytes) * 1e6 / count:16.0f}") if count else ""
            print(f"  {count:<26,}{used[-1].seconds:8.3f}{used[-1].megabytes:8.1f}{shares}", flush=True)
        return is_right

    def with_items(count: int) -> tuple[str, Usage]:
        return in_coupler(coupler, Job(GROWING_LIST, 5000, settings=BUDGET, params=[f"items={count}"]))

    def with_scripts(count: int) -> tuple[str, Usage]:
        with tempfile.TemporaryDirectory() as folder:
            copies = [harness.variant(PROGRAMS / "objects", Path(folder, str(n)), None, False) for n in range(count)]
            for number, copy in enumerate(copies):
                info = (copy / "info.nut").read_text()
                (copy / "info.nut").write_text(info.replace("bench_", f"bench{number}").replace("BOBJ", f"B{number:03}"))
            return usage.in_coupler(coupler, "run", *harness.repeated("--script", copies or [PROGRAMS / "idle"]),
                                    "--ticks", "1000", "--format", "log", *harness.repeated("--set", BUDGET))

    print("Coupler with growing lists and numbers of scripts. A share is of what they add to none.")
    checksum = (PROGRAMS / "objects/expected.txt").read_text().split()[-1]
    return all([
        measure("items in a GSList", [100_000, 1_000_000, 10_000_000], with_items, lambda count: [str(count)]),
        measure("copies of `objects`", [5, 50], with_scripts, lambda count: [checksum] * count or ["0"])])


SECTIONS: dict[str, Callable[[Game, Path, argparse.Namespace], bool]] = {
    "scripts": scripts, "add-on": add_on, "growth": growth}
