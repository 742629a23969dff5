"""Finds the scripts in a folder, and runs one in the game or in Coupler to see what becomes of it."""
import json
import re
import shutil
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import harness
from harness import ROOT, Game, Job, Outcome, repeated

IDLE = ROOT / "tools/idle"
# Their effect depends on the world's random numbers.
RANDOM_COMMANDS = {
    "GSTown.ExpandTown", "GSTown.FoundTown", "GSTown.PerformTownAction", "GSIndustryType.BuildIndustry",
    "GSIndustryType.ProspectIndustry", "GSTile.PlantTree", "GSTile.PlantTreeRectangle"}
# What trace.nut uses or replaces.
NEVER_TRACED = re.compile(r"GSBase\.|GSError\.|GSLog\.|GSController\.(?!Sleep|GetSetting)|GSDate\.Get(Current|System)"
                          r"|GSGame\.IsPaused|GSStoryPage\.Make")
MOST_TRACED_ARGUMENTS = 8
# The game logs every error, caught or not, with its stack and locals.
RUNTIME_ERROR = r"Your script made an error: (.*)\n\n(?:CALLSTACK\n|\*FUNCTION .*\n)*\n?(?:LOCALS\n|\[.*\n)*"
SYNTAX_ERROR = r"Error \S+:\d+/\d+: (.*)\n"
BROKEN_RULE = (r"((?:Save function should|You tried to save|Savedata can only|Maximum string length|This script took"
               r"|You are not allowed to|Maximum memory|Loading the savegame failed).*)\n")
NO_SAVE = "Save function is not implemented\n"
GAME_ERROR = re.compile(f"^(?:{RUNTIME_ERROR}|{SYNTAX_ERROR}|{BROKEN_RULE})", re.M)
GAME_REMARK = re.compile(r"^(?:Please report the error to the following URL:\n|The script died).*\n", re.M)


@dataclass(frozen=True)
class Script:
    label: str
    # The folder or tar file as it was found, and a folder with the same files.
    path: Path
    folder: Path
    # From info.nut, unless Coupler refuses that.
    name: str | None = None
    api: int = 0


@dataclass(frozen=True)
class Fate:
    """`state` is lives, returns, dies, or refused for a script that the program would not take."""

    state: str
    cause: str
    log: list[str]
    # Coupler found the fault in the code, and so ran none of it.
    is_foreseen: bool = False

    def __str__(self) -> str:
        return f"{self.state}: {self.cause}" if self.cause else self.state


def unpack(archive: Path, folder: Path) -> None:
    """In lower case, which the game tries after the name as written: within a tar it ignores case."""
    with tarfile.open(archive) as tar:
        for member in tar:
            target = (folder / member.name.lower().replace("\\", "/")).resolve()
            if member.isfile() and target.is_relative_to(folder) and (content := tar.extractfile(member)):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())


def is_game_script(info: Path) -> bool:
    return b"RegisterAI" not in info.read_bytes()


def discover(folders: Sequence[Path], scratch: Path) -> tuple[list[Script], list[Path]]:
    """The Game Scripts, and the folders of the libraries."""
    scripts, libraries = [], []
    for top in folders:
        for info in filter(is_game_script, sorted(top.rglob("info.nut"))):
            label = str(info.parent.relative_to(top)) if info.parent != top else top.resolve().name
            scripts.append(Script(label, info.parent, info.parent))
        libraries += harness.libraries_in(top)
        for archive in sorted(top.rglob("*.tar")):
            folder = scratch / f"tar-{len(list(scratch.glob('tar-*')))}"
            folder.mkdir()
            unpack(archive, folder)
            libraries += harness.libraries_in(folder)
            if found := sorted(filter(is_game_script, folder.rglob("info.nut"))):
                scripts.append(Script(str(archive.relative_to(top)), archive, found[0].parent))
    return scripts, libraries


def traced_methods(every_call: bool) -> list[str]:
    """The static methods that change the game, and Sleep(); or all static methods."""
    names, owner = [], ""
    for file in sorted((ROOT / "crates/script-api/data").glob("*.api")):
        for line in file.read_text().splitlines():
            if line.startswith("class "):
                owner = line.split()[1]
            elif row := re.match(r"\s+static (\w+)\((.*?)\)(.*)", line):
                is_wanted = every_call or row[1] == "Sleep" or re.search(r"\| (needs|changes)", row[3])
                if is_wanted and row[2].count(":") <= MOST_TRACED_ARGUMENTS:
                    names.append(f"{owner}.{row[1]}")
    return [name for name in dict.fromkeys(names) if not NEVER_TRACED.match(name)]


def overwrite(copy: Path, content: bytes) -> None:
    """The copy may be a link to the user's own file."""
    copy.unlink()
    copy.write_bytes(content)


def instrumented(script: Script, folder: Path, every_call: bool) -> Script:
    """A copy of the script that loads trace.nut first. Its lines keep their numbers."""
    shutil.copytree(script.folder, folder, symlinks=True, ignore=shutil.ignore_patterns(".*"))
    watches = []
    for name in traced_methods(every_call):
        owner, method = name.split(".")
        watches.append(f'if ("{owner}" in this && "{method}" in {owner}) '
                       f'_trace.Watch({owner}, "{method}", "{name}", {str(name in RANDOM_COMMANDS).lower()});\n')
    (folder / "trace_.nut").write_text((ROOT / "tools/trace.nut").read_text() + "".join(watches))
    main = folder / "main.nut"
    if main.exists():
        code = main.read_bytes()
        start = 3 * code.startswith(b"\xef\xbb\xbf")
        overwrite(main, code[:start] + b'require("trace_.nut");' + code[start:])
    return replace(script, path=folder, folder=folder)


def vocabulary(script: Script) -> set[str]:
    """The words in a script's own strings."""
    code = "\n".join(file.read_text(errors="replace") for file in script.folder.rglob("*.nut"))
    return set(re.findall(r"[A-Za-z_]+", " ".join(re.findall(r'"(?:[^"\\\n]|\\.)*"', code))))


def shapes(log: Sequence[str], vocabulary: set[str]) -> dict[str, str]:
    """A line for each shape. Numbers and the names of towns and companies are not part of it."""
    def shape(line: str) -> str:
        return " ".join(word for word in re.findall(r"[A-Za-z_]+", line) if word in vocabulary)

    return {shape(line): line for line in reversed(log)}


def without_addresses(lines: Sequence[str]) -> list[str]:
    return [re.sub(r"\b(?:0x)+[0-9a-fA-F]{8,}|\(nil\)", "0x", line) for line in lines]


def read_fate(outcome: Outcome) -> Fate:
    """A script that ended has died if errors close its log, and the first of them is the cause."""
    if outcome.status > 1:
        return Fate("refused", outcome.stderr.strip().rpartition("\n")[2], [])
    # The game saves once to measure and once to write, and warns both times.
    log = GAME_REMARK.sub("", outcome.log).replace(2 * NO_SAVE, NO_SAVE)
    lines = without_addresses(GAME_ERROR.sub("", log).splitlines())
    cause, start = "", len(log)
    for error in reversed(list(GAME_ERROR.finditer(log))):
        if error.end() == start:
            cause, start = "".join(filter(None, error.groups())), error.start()
    cause = cause or "".join(re.findall(r"Failed to find class by the name.*", outcome.stderr))
    # A death in the Save() at the game's exit does not show in the status.
    if outcome.status == 0 and not re.match(BROKEN_RULE, log[start:]) and "*FUNCTION [Save()]" not in log[start:]:
        return Fate("lives", "", lines)
    return Fate("dies" if cause else "returns", cause, lines)


@dataclass(frozen=True)
class Programs:
    games: dict[int, Game]
    coupler: Path
    # As the user has them, for Coupler, and as folders of libraries, for the game.
    content: Sequence[Path]
    libraries: Sequence[Path]
    # Those that the savegame needs.
    newgrfs: Sequence[Path] = ()

    def game_for(self, script: Script, savegame: Path | None) -> Game | None:
        """14, which Coupler follows, unless the script or the savegame needs a later one."""
        saved_by = int.from_bytes(savegame.read_bytes()[4:6], "big") if savegame else 0
        return self.games.get(15 if script.api > 14 or saved_by > harness.SAVEGAME_VERSIONS[14] else 14)

    def in_game(self, game: Game, script: Script, savegame: Path | None, ticks: int, *options: str | Path) -> Fate:
        job = Job(script.folder, ticks, savegame, libraries=self.libraries, name=script.name,
                  newgrfs=[str(newgrf) for newgrf in self.newgrfs])
        info = (script.folder / "info.nut").read_bytes()
        with tempfile.TemporaryDirectory() as shelf:
            # Only a scenario can start such a script in the game, so it gets a copy without the flag.
            if b"IsDeveloperOnly" in info:
                copy = shutil.copytree(script.folder, Path(shelf) / "script", symlinks=True)
                overwrite(copy / "info.nut", info.replace(b"IsDeveloperOnly", b"WasDeveloperOnly"))
                job = replace(job, script=copy)
            # The game finds a script by its name, also in a tar that lies among the libraries.
            elif script.name and script.path.is_file():
                shutil.copy(script.path, Path(shelf) / "script.tar")
                job = replace(job, script=IDLE / "script", libraries=[*self.libraries, Path(shelf)])
            return read_fate(harness.in_game(game, job, *map(str, options)))

    def ask_coupler(self, command: str, scripts: Sequence[Script], *options: str | Path | int) -> dict[str, Any]:
        outcome = harness.run([
            "env", "COUPLER_OPENTTD_DIRS=", self.coupler, command, *map(str, options), "--format", "json",
            *repeated("--script", [script.path for script in scripts]),
            *repeated("--content", [*self.content, *self.newgrfs])])
        if not outcome.log:
            raise RuntimeError(f"coupler {command} gave no report, status {outcome.status}:\n{outcome.stderr}")
        report: dict[str, Any] = json.loads(outcome.log)
        return report

    def describe(self, script: Script) -> Script:
        found = self.ask_coupler("check", [script])["scripts"]
        if not found:
            return replace(script, api=harness.api_version(script.folder))
        return replace(script, name=found[0]["name"], api=int(found[0]["api_version"].partition(".")[0]))

    def in_coupler(self, scripts: Sequence[Script], start: Path | None, ticks: int, *options: str | Path) -> list[Fate]:
        report = self.ask_coupler("run", scripts, *filter(None, [start]), "--ticks", ticks, *options)
        errors = [found["message"] for found in report["diagnostics"] if found["severity"] == "error"]
        if len(report["scripts"]) < len(scripts):
            return [Fate("refused", errors[0], [])] * len(scripts)
        fates = []
        for entry in report["scripts"]:
            state = {"running": "lives", "finished": "returns", "dead": "dies"}[entry["state"]]
            own = [error for error in errors if error.startswith(entry["name"])] or errors
            lines = "".join(f"{line['text']}\n" for line in entry["log"]).splitlines()
            fates.append(Fate(state, own[0] if state == "dies" else "", without_addresses(lines), not report["run"]))
        return fates
