"""Holds Coupler against OpenTTD's own regression AI, which comes with the game's source package.

The AI's Start() calls one method for each section. The game runs it first, with marks between the calls. That cuts
result.txt into sections and tells the tick at which each begins. Coupler then runs every section at that tick, and
again without any section in which the AI dies.
"""
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import harness
from harness import Game, Job

# The sections that must print their expected lines. The others build, or look at what was built.
REQUIRED = """TestInit Std Base List Math Company Commands BridgeList Cargo CargoList Engine EngineList Industry
IndustryList IndustryTypeList Map Prices RailTypeList Sign Tile""".split()
TICKS = 30000
CALL = re.compile(r"^\tthis\.(\w+)\(\);", flags=re.M)
START = "function Regression::Start()"


@dataclass(frozen=True)
class Section:
    name: str
    tick: int
    lines: list[str]


def marked(name: str, is_first: bool) -> str:
    """The call of a section between marks. The first counts its operations, so nothing may come before it."""
    begin = "" if is_first else f'print("@{name} " + this.GetTick());'
    return f'\t{begin} this.{name}(); print("@end");'


def cut(log: str, first: str) -> list[Section]:
    """The sections that a log has begun."""
    sections = [Section(first, 1, [])]
    is_inside = True
    for line in log.split("\n"):
        if begin := re.fullmatch(r"@(\w+) (\d+)", line):
            sections.append(Section(begin[1], int(begin[2]), []))
            is_inside = True
        elif line == "@end":
            is_inside = False
        elif is_inside:
            sections[-1].lines.append(line)
    return sections


def expected_sections(game: Game, job: Job, head: str, start: str, result: str) -> list[Section]:
    first = CALL.findall(start)[0]
    (job.script / "main.nut").write_text(head + START + CALL.sub(lambda call: marked(call[1], call[1] == first), start))
    log = harness.before_death(harness.in_game(game, job).log)
    # Lines that start with ERROR are the game's own, not the AI's.
    wanted = re.sub(r"^ERROR: .*\n", "", harness.before_death(result), flags=re.M)
    if re.sub(r"^@.*\n", "", log, flags=re.M) != wanted:
        raise ValueError(f"OpenTTD {game.version} itself does not print result.txt")
    return cut(log, first)


def run_sections(coupler: Path, job: Job, head: str, sections: list[Section]) -> tuple[list[Section], str | None]:
    """The sections that were begun, and why the last of them was the AI's end."""
    def call(section: Section) -> str:
        wait = f"if (this.GetTick() < {section.tick}) this.Sleep({section.tick} - this.GetTick());"
        return marked(section.name, True) if section is sections[0] else wait + marked(section.name, False)

    (job.script / "main.nut").write_text(f"{head}{START} {{\n" + "\n".join(map(call, sections)) + "\n}\n")
    outcome = harness.in_coupler(coupler, job)
    death = re.search(r"died in tick \d+: (.*)", outcome.stderr)
    if outcome.status != 0 and not death:
        raise ValueError(f"coupler: status {outcome.status}\n{outcome.stderr[-1500:]}")
    return cut(outcome.log, sections[0].name), death[1] if death else None


def difference(expected: list[str], found: list[str]) -> str | None:
    if len(found) != len(expected):
        return f"has {len(found)} lines, not {len(expected)}"
    wrong = [f"{ours.strip()!r} for {theirs.strip()!r}" for theirs, ours in zip(expected, found) if theirs != ours]
    return f"{len(wrong)} of {len(expected)} lines differ, first {wrong[0]}" if wrong else None


def verdicts(game: Game, coupler: Path) -> dict[str, str | None]:
    """What is wrong with each section, if anything."""
    source = game.folder / "source/regression/regression"
    if not source.is_dir():
        raise ValueError(f"there is no {source}: run tools/get-games")
    head, start = (source / "main.nut").read_text().split(START)
    with tempfile.TemporaryDirectory() as scratch:
        job = Job(shutil.copytree(source, Path(scratch) / "regression"), TICKS, source / "test.sav")
        expected = expected_sections(game, job, head, start, (source / "result.txt").read_text())
        found: dict[str, str | None] = {section.name: "was not reached" for section in expected}
        # The savegame gives AIs a turn every fourth tick.
        job = replace(job, ticks=4 * (expected[-1].tick + 100))
        while True:
            ours, death = run_sections(coupler, job, head, expected)
            if not death or len(ours) == 1:
                break
            found[expected.pop(len(ours) - 1).name] = death
    for real, own in zip(expected, ours):
        found[real.name] = difference(real.lines, own.lines)
    return found


def check(game: Game, coupler: Path) -> list[str]:
    """Prints how each section fared, and returns what is wrong with the required ones."""
    try:
        found = verdicts(game, coupler)
    except ValueError as error:
        return [str(error)]
    matching = [name for name, problem in found.items() if not problem]
    print(f"regression: {len(matching)} of {len(found)} sections print their expected lines: {', '.join(matching)}",
          *(f"\n  {name}: {problem}" for name, problem in found.items() if problem), flush=True)
    return [f"{name}: {found.get(name, 'is no section')}" for name in REQUIRED if name not in matching]
