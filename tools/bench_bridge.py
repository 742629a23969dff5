"""The part of tools/bench that times a query against a getter, and a read of the board against other variables.

Each figure is the CPU time of a script's loop, less that of the same loop with nothing in it, and the least of
several runs. The query has four fields, and computes them from storage and an industry's variables.
"""
import struct
import sys
import tempfile
from pathlib import Path

import usage
from harness import ROOT

CALLS = 4_000_000
READS = 256
BOARD, FRAME, ALL_ONES, STORAGE = 0x76, 0x63, 0x1A, 0x7C
ADD, STORE, REPLACE = 0x00, 0x0E, 0x0F
# An operator, a variable with its parameter if it has one, and a mask.
Step = tuple[int, bytes, int]

MAIN = """class Main extends GSController {
    function Save() { return {}; }
    function Start() {
        SetNewGRFInfo("prices", { all = array(256, 1) });
        local labs = GSIndustryList(), none = {};
        labs.Valuate(GSIndustry.GetIndustryType);
        labs.KeepValue(GSIndustryType.ResolveNewGRFID(0x42454E43, 0));
        local lab = labs.Begin(), coal = GSCargoList_IndustryProducing(lab).Begin();
        assert(GSIndustry.GetNewGRFInfo(lab, "board", none).a == 256);
        for (local i = 0; i < COUNT; i++) { BODY }
        print("done");
    }
}"""


def switch(number: int, steps: list[Step], ranges: list[int]) -> bytes:
    """Goes to the n-th group of `ranges` for the value n, or returns 0."""
    body = b"".join(bytes([operator]) + variable + struct.pack("<BI", 0x20 * (place < len(steps)), mask)
                    for place, (operator, variable, mask) in enumerate(steps, 1))[1:]
    cases = b"".join(struct.pack("<HII", group, value, value) for value, group in enumerate(ranges or [0x8000]))
    return bytes([2, 0x0A, number, 0x89]) + body + bytes([len(ranges) or 1]) + cases + b"\0\x80"


def newgrf() -> bytes:
    def to(register: int) -> Step:
        return STORE, bytes([ALL_ONES]), register

    def total(variable: int) -> list[Step]:
        return [*((ADD, bytes([variable, index]), 0xFFFFFFFF) for index in range(READS)), to(0)]

    sources = [bytes([STORAGE, 0]), bytes([STORAGE, 1]), b"\x93", b"\x44"]
    four = [step for register, source in enumerate(sources) for step in [(REPLACE, source, 0xFFFF), to(register)]]
    chains = [four, [to(0)], total(BOARD), total(FRAME), total(STORAGE)]
    actions = [b"\x08\x08BENCBench\0\0", b"\0\x0A\x01\x01\0\x08\0",
               *(switch(number, steps, []) for number, steps in enumerate(chains)),
               switch(9, [(ADD, b"\x10", 0xFF)], list(range(len(chains)))), b"\x03\x0A\x01\0\0\x09\0"]
    sprites = [struct.pack("<I", len(actions)), *actions]
    return b"".join(struct.pack("<HB", len(sprite), 0xFF) + sprite for sprite in sprites) + bytes(6)


def declarations() -> str:
    board = [f'[[board]]\nindex = {n}\nformat = "prices"\npath = "all[{n}]"\ndefault = 0\n' for n in range(READS)]
    formats = ["four", "empty", "board", "frame", "storage"]
    inputs = [f'[[input]]\nindex = {n}\nformat = "{name}"\n' for n, name in enumerate(formats)]
    fields = [f"fields.{name} = {{ register = {n} }}\n" for n, name in enumerate(["a", "stock", "level", "layout"])]
    return "".join([*board, *inputs, "[[output]]\nresult = 0\n", *fields])


def seconds(coupler: Path, folder: Path, body: str, count: int) -> float:
    (folder / "script/main.nut").write_text(MAIN.replace("COUNT", str(count)).replace("BODY", body))
    log, used = usage.in_coupler(
        coupler, "run", "--newgrf", folder / "bench.grf", "--script", folder / "script", "--format", "log",
        "--ticks", "800", "--set", "script.script_max_opcode_till_suspend=250000")
    if "done" not in log:
        sys.exit(f"the bridge's benchmark did not end:\n{log}")
    return used.seconds


def measure(coupler: Path, runs: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "script").mkdir()
        (folder / "script/info.nut").write_bytes((ROOT / "tests/toolworks-watch/info.nut").read_bytes())
        (folder / "plain.grf").write_bytes(newgrf())
        (folder / "bridge.toml").write_text(declarations())
        usage.in_coupler(coupler, "bridge", "attach", folder / "plain.grf", folder / "bridge.toml",
                         "-o", folder / "bench.grf")

        def nanoseconds(body: str, beyond: str, count: int) -> float:
            full, bare = (min(seconds(coupler, folder, it, count) for _ in range(runs)) for it in (body, beyond))
            return (full - bare) / count * 1e9

        def query(name: str) -> str:
            return f'GSIndustry.GetNewGRFInfo(lab, "{name}", none);'

        getter = nanoseconds("GSIndustry.GetLastMonthProduction(lab, coal);", "", CALLS)
        four = nanoseconds(query("four"), "", CALLS)
        reads = {label: nanoseconds(query(name), query("empty"), CALLS // 40) / READS
                 for label, name in [("76, the board", "board"), ("63, a frame", "frame"), ("7C, storage", "storage")]}
    print("The bridge, which only Coupler has")
    print(f"  GSIndustry.GetLastMonthProduction  {getter:8.1f} ns")
    print(f"  a query with four fields           {four:8.1f} ns  {four / getter:.1f} getters")
    for label, time in reads.items():
        print(f"  {'adding variable ' + label:35}{time:8.1f} ns")
    return True
