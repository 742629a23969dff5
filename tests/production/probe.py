#!/usr/bin/env python3
"""Write a NewGRF that folds every variable of industries, tiles and towns into persistent storage.

tools/compare-production then shows whether Coupler gives each of them as the game does, on every call. Its types
also use the three versions of the production callback, every change of production, and each cue of animation.
Nothing in it is left to chance.
"""
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

TILES, INDUSTRIES = 0x09, 0x0A
OWN, RELATED = 0x89, 0x8A
ADD, MULTIPLY, REMAINDER, STORE, REPLACE, KEEP = 0x00, 0x0A, 0x09, 0x0E, 0x0F, 0x10
CARGOES = ["COAL", "IORE", "WOOD", "GRAI", "STEL", "GOOD", "VALU"]
COAL, IORE, WOOD, GRAI, STEL, GOOD, VALU = range(len(CARGOES))
ORIGINAL_TYPES = 37
FAIL = 0xFE

# A variable, and for those from 60 to 7F its parameter.
Variable = tuple[int, ...]
OFFSETS = [0x00, 0x01, 0x10, 0x11, 0x2F, 0xE3]
GLOBALS: list[Variable] = [(n,) for n in [0, 1, 2, 3, 6, 9, 0x0A, 0x0B, 0x0F, 0x10, 0x11, 0x12, 0x18, 0x20, 0x22, 0x23, 0x24]]
OF_INDUSTRY: list[Variable] = [
    *((n,) for n in [*range(0x40, 0x48), 0x5F, 0x80, 0x81, 0x82, *range(0x86, 0xAD), 0xB0, 0xB3, 0xB4]),
    *((n, offset) for n in [0x60, 0x61, 0x63, 0x65, 0x66] for offset in OFFSETS), (0x62, 0), (0x62, 0x11),
    *((n, kind) for n in [0x64, 0x67, 0x68] for kind in [0, 1, 0x80, 0x83, 0x8A]),
    *((n, cargo) for n in range(0x69, 0x72) for cargo in [COAL, STEL, GOOD])]
# What houses supply is left to chance.
OF_TOWN: list[Variable] = [
    (n,) for n in [0x40, 0x41, *range(0x80, 0x84), 0x8A, *range(0x92, 0xAF), 0xB2, 0xB6, 0xB9, *range(0xCC, 0xD6)]]
OF_TILE: list[Variable] = [
    *((n,) for n in [0x0C, 0x18, *range(0x40, 0x45), 0x5F]), (0x60, 0),
    *((n, offset) for n in [0x61, 0x62] for offset in [0x01, 0x0F, 0x10, 0xF0])]
OF_SITE: list[Variable] = [
    *((n,) for n in [0x18, 0x43, 0x80, 0x81, 0x82, *range(0x86, 0x8C), 0x8D, 0xA6, 0xA7]),
    *((n, offset) for n in [0x60, 0x62, 0x65, 0x66] for offset in OFFSETS), (0x64, 0x81), (0x67, 1), (0x68, 1)]
OF_PLOT: list[Variable] = [*((n,) for n in [0x18, *range(0x40, 0x45)]), *((0x60, offset) for offset in OFFSETS)]

# An operator, a variable, and its mask.
Step = tuple[int, Variable, int]


def read(operator: int, variable: Variable, mask: int = 0xFFFFFFFF) -> Step:
    return operator, variable, mask


def number(operator: int, value: int) -> Step:
    return operator, (0x1A,), value & 0xFFFFFFFF


def result(value: int) -> int:
    return 0x8000 | value


def switch(feature: int, name: int, scope: int, steps: Sequence[Step], cases: dict[int, int], default: int) -> bytes:
    body = b"".join(bytes([operator, *variable, 0x20 * (place < len(steps) - 1)]) + struct.pack("<I", mask)
                    for place, (operator, variable, mask) in enumerate(steps))
    # Without a range a switch would return its value.
    ranges = [struct.pack("<HII", target, value, value) for value, target in (cases or {0: default}).items()]
    return bytes([2, feature, name, scope]) + body[1:] + bytes([len(ranges)]) + b"".join(ranges) + struct.pack("<H", default)


def fold(variables: Sequence[Variable], first: int) -> list[Step]:
    """Gives each variable a register of storage, which depends on every value that it has had."""
    return [step for register, variable in enumerate(variables, first) for step in [
        read(REPLACE, (0x7C, register)), number(MULTIPLY, 31), read(ADD, variable), number(KEEP, register)]]


def digest(variables: Sequence[Variable]) -> list[Step]:
    return [number(REPLACE, 0), *(step for it in variables for step in [number(MULTIPLY, 1000003), read(ADD, it)])]


def whose(filter: int) -> list[Step]:
    """Points the variables that read registers 100 and 101 at this NewGRF."""
    return [number(REPLACE, -1), number(STORE, 0x100), number(REPLACE, filter), number(STORE, 0x101)]


def properties(feature: int, item: int, values: dict[int, bytes]) -> bytes:
    return bytes([0, feature, len(values), 1, item]) + b"".join(bytes([key]) + it for key, it in values.items())


def attach(feature: int, item: int, group: int) -> bytes:
    return bytes([3, feature, 1, item, 0, group, 0])


def tile() -> list[bytes]:
    # Tiles that are visited on one tick come in no fixed order, so their digests are added up.
    tally = [read(REPLACE, (0x7C, 0xFF)), read(ADD, (0x7D, 0)), number(KEEP, 0xFF), read(REPLACE, (0x0C,))]
    return [
        properties(TILES, 0, {0x08: b"\0", 0x0E: b"\x13", 0x0F: b"\5\1", 0x10: b"\3", 0x11: b"\x0F", 0x12: b"\2"}),
        # Waits for the visit and the beat together, and has no bits to draw.
        bytes([2, TILES, 1, 0x80, 0x83, 0, 1]) + struct.pack("<H", result(0)),
        switch(TILES, 2, OWN, [read(REPLACE, (0x18,), 0xFF)], {1: result(0xFE), 2: result(2), 3: result(4)}, result(0xFD)),
        switch(TILES, 3, OWN, [read(REPLACE, (0x44,))], {1: result(3), 5: result(0xFF)}, result(0xFE)),
        switch(TILES, 4, OWN, [read(REPLACE, (0x43,), 1)], {0: result(4)}, result(6)),
        switch(TILES, 5, RELATED, tally, {0x25: 2, 0x26: 3}, 1),
        switch(TILES, 6, OWN, [*digest(OF_TILE), number(STORE, 0)], {}, 5),
        switch(TILES, 7, OWN, [*digest(OF_PLOT), number(REMAINDER, 23)], {0: result(0x402), 1: FAIL}, result(0x400)),
        switch(TILES, 8, OWN, [read(REPLACE, (0x0C,))], {0x27: 4, 0x2F: 7}, 6),
        attach(TILES, 0, 8)]


def industry(item: int, name: str, production: bytes | None, flags: int, changes: Sequence[int],
             outputs: Sequence[int] = (STEL, GOOD)) -> list[bytes]:
    """`changes` are the results of the monthly callback, in turn."""
    layout = b"".join(bytes([x, y, 0xFE, 0, 0]) for x, y in [(0, 0), (0, 1), (1, 0), (1, 1)]) + b"\0\x80"
    callbacks = 0x4839 | (0x06 if production else 0)
    amounts = [step for register, value in enumerate([3, -2, 7, 5]) for step in [number(REPLACE, value), number(STORE, register)]]
    # A second round follows the first.
    again = [read(REPLACE, (0x18,), 0x100), number(0x0D, 0x100), number(STORE, 4)]
    of_town = [*whose(0), *digest(OF_TOWN), number(STORE, 9), read(REPLACE, (0x7C, 1)), number(ADD, 1), number(KEEP, 1), number(STORE, 8)]
    own = fold([*GLOBALS, *OF_INDUSTRY, (0x7D, 9), (0x7D, 8)], 0)
    monthly = [number(REPLACE, 40 << 16), number(STORE, 0x100), *fold([(0x93,), (0x0A,), (0xAA,), (0x9E,)], 0xF0),
               read(REPLACE, (0x02,), 0xFF), number(REMAINDER, len(changes))]
    return [
        bytes([4, 0x48, 0xFF, 1, item, 0xDC]) + name.encode() + b"\0",
        properties(INDUSTRIES, item, {
            0x08: b"\0", 0x0A: b"\1" + struct.pack("<I", len(layout)) + layout, 0x16: b"\xFF\xFF\xFF", 0x17: b"\5",
            0x1A: struct.pack("<I", flags), 0x1F: bytes([item, 0xDC]), 0x21: bytes([callbacks & 0xFF]),
            0x22: bytes([callbacks >> 8]), 0x25: bytes([2, *outputs]), 0x26: bytes([3, COAL, IORE, WOOD]),
            0x27: bytes([2, 9, 2]), 0x28: b"\3\2" + struct.pack("<6H", 100, 300, 256, 0, 0, 77)}),
        bytes([2, INDUSTRIES, 1]) + (production or bytes(12)),
        switch(INDUSTRIES, 2, OWN, [*whose(item << 8 & 0x100 | item >> 1), *own, *amounts, *again], {}, 1),
        switch(INDUSTRIES, 3, RELATED, of_town, {}, 2),
        switch(INDUSTRIES, 4, OWN, monthly, dict(enumerate(map(result, changes))), FAIL),
        switch(INDUSTRIES, 5, OWN, [*whose(0x100), *digest(OF_SITE), number(REMAINDER, 7)],
               {0: result(0x401), 1: result(0), 2: result(0x406), 3: FAIL}, result(0x400)),
        # It is on new maps and can be funded, but never opens by itself.
        switch(INDUSTRIES, 6, OWN, [read(REPLACE, (0x18,))], {1: result(0)}, result(0x100)),
        switch(INDUSTRIES, 7, OWN, [read(REPLACE, (0x0C,))],
               {0: 3, 0x22: 6, 0x28: 5, 0x35: 4, 0x14A: result(9), 0x15F: result(20)}, FAIL),
        attach(INDUSTRIES, item, 7)]


def actions() -> list[bytes]:
    scaled, may_close = 1 << 14, 1 << 17
    return [
        b"\x08\x08PRB\1Probe\0\0",
        bytes([0, 8, 1, len(CARGOES), 0, 9]) + "".join(CARGOES).encode(),
        bytes([0, INDUSTRIES, 1, ORIGINAL_TYPES, 0, 8]) + b"\xFF" * ORIGINAL_TYPES,
        bytes([4, 0x48, 0xFF, 1, 0, 0xD0]) + b"not here\0",
        *tile(),
        *industry(0, "Fixed", b"\0" + struct.pack("<3h2HB", 1, -1, 0, 2, 1, 0), scaled, [2, 1, 13, 14, 15, 5]),
        *industry(1, "Registers", bytes([1, 0, 1, 2, 3, 1, 4]), 0, [9, 6, 10, 7, 12, 8]),
        *industry(2, "Cargoes", bytes([2, 3, IORE, 0, COAL, 1, GRAI, 2, 3, GOOD, 3, VALU, 2, STEL, 1, 4]), 0, [11, 0, 1]),
        *industry(3, "Multipliers", None, 0, [14, 2, 1]),
        *industry(4, "Mayfly", None, may_close, [0, 0, 0, 0, 0, 0, 0, 0, 0, 3]),
        *industry(5, "Mine", None, 0, [0], (COAL, IORE))]


def main() -> None:
    sprites = [struct.pack("<I", len(actions())), *actions()]
    Path(sys.argv[1]).write_bytes(b"".join(struct.pack("<HB", len(it), 0xFF) + it for it in sprites) + bytes(6))


if __name__ == "__main__":
    main()
