"""The little that the tools need to know of the savegame format."""
import itertools
import lzma
import zlib
from collections.abc import Callable, Iterator
from typing import Any

UNPACK: dict[bytes, Callable[[bytes], bytes]] = {b"OTTX": lzma.decompress, b"OTTZ": zlib.decompress, b"OTTN": bytes}
# Bytes of a number, by its type in a chunk's field descriptions.
WIDTHS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 4, 6: 4, 7: 8, 8: 8, 9: 2}
SIGNED = {1, 3, 5, 7}
STRUCT = 11
PAUSED_BY_PLAYER = 1


def read_gamma(data: bytes, at: int) -> tuple[int, int]:
    """The variable-length number at data[at], and the offset after it."""
    extra = f"{data[at]:08b}".index("0")
    low = int.from_bytes(data[at + 1:at + 1 + extra], "big")
    return (data[at] & 0x7F >> extra) << 8 * extra | low, at + 1 + extra


def records(data: bytes) -> Iterator[tuple[bytes, int]]:
    """The chunk and offset of each record. The first of a chunk describes the others' fields."""
    at = 0
    while (tag := data[at:at + 4]) != bytes(4):
        kind, at = data[at + 4], at + 5
        if kind & 15 == 0:
            at += 3 + (int.from_bytes(data[at:at + 3], "big") | kind >> 4 << 24)
            continue
        size, at = read_gamma(data, at)
        while size:
            yield tag, at
            size, at = read_gamma(data, at + size - 1)


def table(savegame: bytes, chunk: bytes) -> dict[int, dict[str, Any]]:
    """The records of a chunk whose numbers follow from their order. Arrays, strings and structs are lists."""
    data = UNPACK[savegame[:4]](savegame[8:])
    fields, at = read_fields(data, next(offset for tag, offset in records(data) if tag == chunk))
    found = {}
    for index in itertools.count():
        size, at = read_gamma(data, at)
        if size == 0:
            break
        if size > 1:
            found[index], _ = read_record(data, at, fields)
        at += size - 1
    return found


def read_fields(data: bytes, at: int) -> tuple[list[tuple[str, int, Any]], int]:
    """Each field's name and type, with its own fields if it is a struct."""
    plain = []
    while kind := data[at]:
        length, at = read_gamma(data, at + 1)
        plain.append((data[at:at + length].decode(), kind))
        at += length
    fields, at = [], at + 1
    for name, kind in plain:
        inner, at = read_fields(data, at) if kind & 15 == STRUCT else ([], at)
        fields.append((name, kind, inner))
    return fields, at


def read_record(data: bytes, at: int, fields: list[tuple[str, int, Any]]) -> tuple[dict[str, Any], int]:
    record: dict[str, Any] = {}
    for name, kind, inner in fields:
        count, at = read_gamma(data, at) if kind & 0x10 else (1, at)
        values: list[Any] = []
        for _ in range(count):
            if kind & 15 == STRUCT:
                value, at = read_record(data, at, inner)
                values.append(value)
            else:
                width = WIDTHS.get(kind & 15, 1)
                values.append(int.from_bytes(data[at:at + width], "big", signed=kind & 15 in SIGNED))
                at += width
        record[name] = values if kind & 0x10 else values[0]
    return record, at


def find_field(data: bytes, chunk: bytes, record: int, name: bytes) -> int:
    """The offset of a field that comes before any struct in its record."""
    at, *starts = (offset for tag, offset in records(data) if tag == chunk)
    field = starts[record]
    while True:
        kind = data[at]
        length, at = read_gamma(data, at + 1)
        if data[at:at + length] == name:
            return field
        count, field = read_gamma(data, field) if kind & 0x10 else (1, field)
        at, field = at + length, field + count * WIDTHS.get(kind & 15, 1)


def paused(savegame: bytes) -> bytes:
    """The savegame, uncompressed, as if a player had pressed the pause button."""
    data = bytearray(UNPACK[savegame[:4]](savegame[8:]))
    data[find_field(bytes(data), b"DATE", 0, b"pause_mode")] |= PAUSED_BY_PLAYER
    return b"OTTN" + savegame[4:8] + data


def with_second_player(savegame: bytes) -> bytes:
    """The savegame, uncompressed, with a human in place of the AI of company 1, as a server would have it."""
    data = UNPACK[savegame[:4]](savegame[8:])
    flag = find_field(data, b"PLYR", 1, b"is_ai")
    data = data[:flag] + bytes(1) + data[flag + 1:]
    # Its record of a running AI gives way to a copy of the unused next one. Each starts with a byte of length.
    own, unused, following = [offset - 1 for tag, offset in records(data) if tag == b"AIPL"][2:5]
    return b"OTTN" + savegame[4:8] + data[:own] + data[unused:following] + data[unused:]
