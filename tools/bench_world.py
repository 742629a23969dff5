"""The parts of tools/bench that measure the world and NewGRFs. OpenTTD makes every savegame.

Each prints a table, and says whether the two programs' results agreed.
"""
import argparse
import csv
import json
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import bench_bridge
import harness
import usage
from harness import ROOT, Game, Job
from usage import Usage

IDLE = ROOT / "tools/idle/script"
RECORDER = ROOT / "tests/production/recorder"
DEMO_SET = ROOT / "crates/cli/demo/toolworks/toolworks.grf"
TICKS_PER_YEAR = 27028
INDUSTRIES, PRODUCTION = 0x0A, 0
# In microseconds: longer than any call, and shorter than another process's turn on the core.
INTERRUPTED = 200
# How many seeds Coupler may try for a figure on which two runs of the game agree, which can be luck.
SEEDS = 30

# Production by month, industry and cargo.
Figures = dict[tuple[str, ...], int]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--newgrf", default=str(DEMO_SET), metavar="FILE[=PARAMS]",
                        help="a set of industries, such as FIRS (default: the demo's)")


@dataclass(frozen=True)
class Start:
    """A new game, saved after its first tick."""

    game: Game
    coupler: Path
    save: Path
    newgrfs: list[str]

    def in_game(self, job: Job, *options: str) -> tuple[str, Usage]:
        return usage.in_game(self.game, replace(job, savegame=self.save, newgrfs=self.newgrfs), *options)

    def in_coupler(self, job: Job, *options: str) -> tuple[str, Usage]:
        files = [newgrf.partition("=")[0] for newgrf in self.newgrfs]
        return usage.in_coupler(self.coupler, "run", self.save, "--script", job.script, "--ticks", str(job.ticks),
                                *harness.repeated("--newgrf", files), *options)

    def in_both(self, job: Job, runs: int) -> tuple[Usage, Usage]:
        """The two take turns, so that they meet the same load on the machine."""
        pairs = [(self.in_game(job)[1], self.in_coupler(job)[1]) for _ in range(runs)]
        return usage.least(real for real, _ in pairs), usage.least(ours for _, ours in pairs)


@contextmanager
def new_game(game: Game, coupler: Path, side: int, newgrfs: list[str], *settings: str) -> Iterator[Start]:
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder, "start.sav")
        job = Job(IDLE, 1, settings=settings, newgrfs=newgrfs)
        usage.in_game(game, job, "--map", f"{side}x{side}", "--save", str(save), "--timeout", "3600")
        yield Start(game, coupler, save, newgrfs)


def name(newgrf: str) -> str:
    return Path(newgrf).name


def callbacks(game: Game, coupler: Path, a: argparse.Namespace) -> bool:
    """The production callback in each program's own profile.

    Both read the wall clock around each call, and so count the time in which another process had the core. The
    game lists its calls, and the interrupted ones are left out. Coupler gives a sum for each type of industry, of
    which the least of several runs is taken.
    """
    def in_game(start: Start) -> tuple[float, int]:
        profile = start.save.with_suffix(".csv")
        start.in_game(Job(IDLE, TICKS_PER_YEAR), "--grf-profile", str(profile))
        with profile.open() as file:
            times = [int(call["Microseconds"]) for call in csv.DictReader(file)
                     if (int(call["Feature"], 16), int(call["CallbackID"], 16)) == (INDUSTRIES, PRODUCTION)]
        return 1000 * statistics.fmean([time for time in times if time < INTERRUPTED] or [0]), len(times)

    def in_coupler(start: Start) -> tuple[float, int]:
        by_type: dict[tuple[str, int], list[int]] = defaultdict(list)
        for _ in range(5 * a.runs):
            report = json.loads(start.in_coupler(Job(IDLE, TICKS_PER_YEAR), "--profile", "--format", "json")[0])
            for cost in report["profile"]["callbacks"]:
                if cost["callback"] == PRODUCTION:
                    by_type[cost["subject"], cost["calls"]].append(cost["nanoseconds"])
        calls = sum(calls for _, calls in by_type)
        return sum(map(min, by_type.values())) / max(calls, 1), calls

    with new_game(game, coupler, 512, [a.newgrf]) as start:
        (real, real_calls), (ours, our_calls) = min(in_game(start) for _ in range(a.runs)), in_coupler(start)
    print(f"The production callback of {name(a.newgrf)}, in a year on 512 x 512")
    print(f"  OpenTTD {game.version}: {real_calls} calls of {real:.0f} ns")
    print(f"  Coupler: {our_calls} calls of {ours:.0f} ns, {real / max(ours, 1):.1f}x")
    # A few industries open and close by chance.
    return abs(real_calls - our_calls) <= real_calls / 20


def production(log: str) -> Figures:
    lines = (line.split()[1:] for line in log.splitlines() if line.startswith("made "))
    return {tuple(key): int(amount) for *key, amount in lines}


def production_agrees(start: Start, ticks: int) -> bool:
    """Holds Coupler to each month's figure on which two runs of the game, with other random numbers, agree."""
    job = Job(RECORDER, ticks)
    first, second = (production(start.in_game(replace(job, params=[f"trees={trees}"]))[0]) for trees in (2, 0))
    missing = agreed = {key: amount for key, amount in first.items() if second.get(key) == amount}
    counts: list[int] = []
    while missing and len(counts) < SEEDS:
        ours = production(start.in_coupler(job, "--format", "log", "--seed", str(len(counts)))[0])
        missing = {key: amount for key, amount in missing.items() if ours.get(key) != amount}
        counts.append(len(agreed) - len(missing))
    print(f"    The game's two runs agree on {len(agreed)} of {len(first)} monthly figures. Coupler has "
          f"{min(counts, default=0)} of those with its first seed, and {max(counts, default=0)} with {len(counts)} seeds.")
    for (month, industry, cargo), amount in list(missing.items())[:10]:
        print(f"    DIFFERS: industry {industry} makes {amount} {cargo} in month {month} of the game")
    return bool(agreed) and not missing


def years(game: Game, coupler: Path, a: argparse.Namespace) -> bool:
    print(f"Whole runs of {name(a.newgrf)}, start-up included. The game also simulates what Coupler does not,")
    print("such as trees, fields and animation.")
    print(f"  {'':24}{'OpenTTD ' + game.version:>20}{'Coupler':>20}{'time':>9}{'memory':>8}")
    agreements = []
    for side, count in [(256, 10), (1024, 2)]:
        with new_game(game, coupler, side, [a.newgrf]) as start:
            real, ours = start.in_both(Job(IDLE, count * TICKS_PER_YEAR), a.runs)
            cells = "".join(f"{it.seconds:9.3f} s{it.megabytes:6.1f} MB" for it in (real, ours))
            print(f"  {f'{side} x {side}, {count} years':24}{cells}"
                  f"{real.seconds / ours.seconds:8.1f}x{ours.megabytes / real.megabytes:8.2f}", flush=True)
            agreements.append(production_agrees(start, count * TICKS_PER_YEAR))
    return all(agreements)


def loading(game: Game, coupler: Path, a: argparse.Namespace) -> bool:
    """One tick of the smallest map without industries, so that loading the NewGRF is all that differs."""
    def measure(newgrfs: list[str]) -> tuple[Usage, Usage]:
        with new_game(game, coupler, 64, newgrfs, "difficulty.industry_density=0") as start:
            return start.in_both(Job(IDLE, 1), 4 * a.runs)

    print(f"Start-up {'without':>20} {'with ' + name(a.newgrf):>18}{'added':>13}")
    added = []
    for program, bare, full in zip([f"OpenTTD {game.version}", "Coupler"], measure([]), measure([a.newgrf])):
        added.append(full.seconds - bare.seconds)
        cells = "".join(f"{it.seconds * 1e3:7.1f} ms{it.megabytes:6.1f} MB" for it in (bare, full))
        print(f"  {program:12}{cells}{added[-1] * 1e3:7.1f} ms")
    # Times under a millisecond are below what the game's figure resolves.
    print(f"  Coupler adds {added[1] / max(added[0], 0.001):.2f} of the time that the game adds")
    return True


def scale(game: Game, coupler: Path, a: argparse.Namespace) -> bool:
    """Coupler alone, on 16 times the tiles at each step, and for ten times the years."""
    print(f"Coupler with {name(a.newgrf)} at growing sizes, start-up included")
    print(f"  {'':26}{'seconds':>8}{'MB':>8}{'ns per tile and year':>22}{'bytes per tile':>16}")
    for side, counts in [(256, [2, 20, 200]), (1024, [2]), (4096, [2])]:
        with new_game(game, coupler, side, [a.newgrf]) as start:
            for count in counts:
                used = usage.least(start.in_coupler(Job(IDLE, count * TICKS_PER_YEAR))[1] for _ in range(a.runs))
                print(f"  {f'{side} x {side}, {count} years':26}{used.seconds:8.3f}{used.megabytes:8.1f}"
                      f"{used.seconds * 1e9 / side**2 / count:22.0f}{used.megabytes * 1e6 / side**2:16.0f}", flush=True)
    return True


SECTIONS: dict[str, Callable[[Game, Path, argparse.Namespace], bool]] = {
    "callbacks": callbacks, "years": years, "loading": loading,
    "bridge": lambda _, coupler, a: bench_bridge.measure(coupler, a.runs), "scale": scale}
