"""Runs a Game Script or an AI in real OpenTTD or in Coupler. Shared by compare, bench and check-addons."""
import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILTIN_WORLD = ROOT / "crates/world/data/builtin.sav"
# The newest savegame that each release of the game reads.
SAVEGAME_VERSIONS = {13: 302, 14: 334, 15: 362}


@dataclass(frozen=True)
class Game:
    """An OpenTTD that get-openttd has unpacked."""

    major: int
    version: str
    folder: Path

    @property
    def title_game(self) -> Path:
        return self.folder / "root/usr/share/games/openttd/baseset/opntitle.dat"


@dataclass(frozen=True)
class Job:
    """A script and the conditions to run it under."""

    script: Path
    ticks: int
    savegame: Path | None = None
    settings: Sequence[str] = ()
    params: Sequence[str] = ()
    libraries: Sequence[Path] = ()
    name: str | None = None
    # AIs that run beside the script. Each line of the log then starts with a short name.
    ais: Sequence[Path] = ()
    # FILE or FILE=PARAMETERS: those of a new game, or the files that the savegame needs.
    newgrfs: Sequence[str] = ()


@dataclass(frozen=True)
class Outcome:
    """Status 0: the script lived. 1: it died. Anything else: the program did not run it."""

    status: int
    log: str
    stderr: str


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=Path, default=ROOT / "target/openttd", metavar="DIR",
                        help="folder with the games, as tools/get-games makes it (default target/openttd)")
    parser.add_argument("--coupler", type=Path, metavar="FILE", help="the binary to use (default: build one)")


def find_games(folder: Path, needed: int) -> dict[int, Game]:
    """The games in folder/13, 14 and 15. Any minor version serves; a later major one is left out."""
    games = {}
    for major in SAVEGAME_VERSIONS:
        binary = folder / str(major) / "openttd"
        if not binary.exists():
            print(f"note: there is no {binary}", file=sys.stderr)
            continue
        # Even for its help text the game makes its folders in the user's home.
        with tempfile.TemporaryDirectory() as home:
            version = subprocess.check_output([binary, "-h"], env={"HOME": home}, text=True).split()[1]
        if version.startswith(f"{major}."):
            games[major] = Game(major, version, binary.parent.resolve())
        else:
            print(f"note: {binary} is OpenTTD {version}, not {major}.x, and is left out", file=sys.stderr)
    if needed not in games:
        sys.exit(f"OpenTTD {needed} is needed in {folder}: run tools/get-games")
    return games


def build_coupler(release: bool) -> Path:
    subprocess.run(["cargo", "build", "--quiet", *["--release"] * release], cwd=ROOT, check=True)
    return ROOT / "target" / ("release" if release else "debug") / "coupler"


def repeated(option: str, values: Sequence[object]) -> list[str]:
    return [word for value in values for word in (option, str(value))]


def run(command: Sequence[str | Path]) -> Outcome:
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    return Outcome(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))


def in_game(game: Game, job: Job, *options: str) -> Outcome:
    outcome = run([
        sys.executable, ROOT / "tools/run-in-openttd", game.folder / "openttd", job.script,
        "--ticks", str(job.ticks), *repeated("--load", [job.savegame] if job.savegame else []),
        *repeated("--name", [job.name] if job.name else []), *repeated("--set", job.settings),
        *repeated("--param", job.params), *repeated("--lib", job.libraries), *repeated("--ai", job.ais),
        *repeated("--grf", job.newgrfs), *["--all-logs"] * bool(job.ais), *options])
    return replace(outcome, log=with_short_names(outcome.log, job)) if job.ais else outcome


def with_short_names(log: str, job: Job) -> str:
    """Labels the lines of several scripts as Coupler does. Each AI must have logged, to show its company."""
    def short_name(script: Path) -> str:
        return stated(script, "GetShortName") or script.name

    names = [short_name(ai) for ai in [job.script] * is_ai(job.script) + list(job.ais)]
    companies = sorted(set(re.findall(r"^\[(\d+)\]", log, flags=re.M)), key=int)
    labels = {company: name if names.count(name) == 1 else f"{name}#{company}"
              for company, name in zip(companies, names)} | {"GS": short_name(job.script)}
    return re.sub(r"^\[(\w+)\]", lambda owner: f"[{labels[owner[1]]}]", log, flags=re.M)


def in_coupler(coupler: Path, job: Job, output: str = "log") -> Outcome:
    return run([
        "env", "COUPLER_OPENTTD_DIRS=", coupler, "run", *([job.savegame] if job.savegame else []),
        "--ai" if is_ai(job.script) else "--script", job.script, *repeated("--ai", job.ais),
        "--ticks", str(job.ticks), "--format", output,
        *repeated("--set", job.settings), *repeated("--content", job.libraries),
        *repeated("--newgrf", job.newgrfs),
        *repeated("--param", [f"{job.script.name}.{param}" for param in job.params])])


def before_death(log: str) -> str:
    """A log without the report of the script's death, which each program words in its own way."""
    return re.split(r"^(?:Your script made an error|The script died unexpectedly)", log, flags=re.M)[0]


def libraries_in(folder: Path) -> list[Path]:
    return sorted(file.parent for file in folder.rglob("library.nut"))


def api_version(script: Path) -> int:
    """The major API version that a script's info.nut states, or 0 if it computes one."""
    found = re.match(r"\d+", stated(script, "GetAPIVersion") or "")
    return int(found[0]) if found else 0


def stated(script: Path, method: str) -> str | None:
    """The string that a method of a script's info.nut returns, unless it computes one."""
    info = (script / "info.nut").read_text(errors="replace")
    found = re.search(method + r'\s*\(\s*\)\s*{\s*return\s*"([^"]*)"', info)
    return found[1] if found else None


def is_ai(script: Path) -> bool:
    return b"RegisterAI" in (script / "info.nut").read_bytes()


def variant(script: Path, copy: Path, api: str | None, as_ai: bool) -> Path:
    """Copies a script, making it declare another API version, or giving it the names of an AI."""
    shutil.copytree(script, copy)
    for file in copy.rglob("*.nut"):
        code = file.read_bytes()
        if api:
            code = re.sub(rb'(GetAPIVersion[^"]*")[^"]*', rb"\g<1>" + api.encode(), code, count=1)
        file.write_bytes(re.sub(rb"(?<![A-Z_])GS", b"AI", code) if as_ai else code)
    return copy
