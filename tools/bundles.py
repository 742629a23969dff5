"""Builds bundles, and reads from a savegame what its script has left in the world."""
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import harness
import savegame
from harness import ROOT, Outcome, repeated

NAME = "Coupler Bundle"
# The chunks that hold a script's work, each with the fields that count if not all do.
WORK: dict[str, tuple[bytes, Sequence[str]]] = {
    "goals": (b"GOAL", ()), "pages": (b"STPA", ()), "page elements": (b"STPE", ()), "league tables": (b"LEAT", ()),
    "league entries": (b"LEAE", ()), "signs": (b"SIGN", ()), "subsidies": (b"SUBS", ()),
    "towns": (b"CITY", ("name", "text", "goal", "growth_rate")), "industries": (b"INDY", ("type", "text"))}
TEXTS = {"name", "text", "title", "progress", "header", "footer", "score"}
FIRST_BUTTON = 3
STILL_CALLS = {"GetTick": "Tick", "GetCurrentDate": "Date", "GetSystemTime": "Time", "GetOpsTillSuspend": "Ops",
               "IsPaused": "Paused"}
API_OWNER = rb"(?<![\w.:])(?<!function )(?:(?:::)?GS(?:Controller|Date|Game)\s*(?:\.|::)\s*|this\.)?"


def build(coupler: Path, scripts: Sequence[Path], output: Path, *options: str | Path) -> Outcome:
    return harness.run(["env", "COUPLER_OPENTTD_DIRS=", coupler, "bundle", *repeated("--script", scripts),
                        "-o", output, *options])


def work_in(file: Path) -> dict[str, dict[int, dict[str, object]]]:
    """The goals, pages and so on of a savegame, each by its ID."""
    unpacked = file.read_bytes()
    unpacked = b"OTTN" + unpacked[4:8] + savegame.UNPACK[unpacked[:4]](unpacked[8:])
    found: dict[str, dict[int, dict[str, object]]] = {}
    for kind, (chunk, fields) in WORK.items():
        found[kind] = {}
        for index, record in savegame.table(unpacked, chunk).items():
            # The game leaves the unused bytes of a button's reference uninitialised.
            if chunk == b"STPE" and record["type"] >= FIRST_BUTTON:
                del record["referenced_id"]
            found[kind][index] = {name: bytes(value).decode(errors="replace") if name in TEXTS else value
                                  for name, value in record.items() if not fields or name in fields}
    return found


def closing(code: bytes, at: int) -> int:
    """Where the bracket closes that is open at code[at]."""
    depth = 1
    for bracket in re.finditer(rb"[()]", code[at:]):
        depth += 1 if bracket[0] == b"(" else -1
        if depth == 0:
            return at + bracket.start()
    return at


def still_copy(folder: Path, copy: Path, clock: range | None) -> Path:
    """A copy of a script that goes by still.nut over the ticks of `clock`, or of a library for such a script."""
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".*"), ignore_dangling_symlinks=True)
    for file in copy.rglob("*.nut"):
        code = file.read_bytes()
        for call, own in STILL_CALLS.items():
            code = re.sub(API_OWNER + call.encode() + rb"\s*\(\s*\)", f"(::_still.{own}())".encode(), code)
        for sleep in reversed(list(re.finditer(API_OWNER + rb"Sleep\s*\(", code))):
            end = closing(code, sleep.end())
            code = code[:sleep.end()] + b"::_still.Pass(" + code[sleep.end():end] + b")" + code[end:]
        if clock and file == copy / "main.nut":
            start = 3 * code.startswith(b"\xef\xbb\xbf")
            code = code[:start] + b'require("still_.nut");' + code[start:]
        file.chmod(0o644)
        file.write_bytes(code)
    if clock:
        code = (ROOT / "tools/still.nut").read_bytes()
        (copy / "still_.nut").write_bytes(code.replace(b"STILL_START", b"%d" % clock.start)
                                          .replace(b"STILL_END", b"%d" % clock.stop))
    return copy
