"""Pictures as rows of colours, and the files that hold them."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Color = tuple[int, int, int, int]
Image = list[list[Color]]

PALETTE: dict[str, Color] = {
    ".": (0, 0, 0, 0),
    "k": (26, 24, 48, 255),
    "w": (250, 246, 232, 255),
    "s": (255, 205, 160, 255),
    "r": (226, 68, 72, 255),
    "d": (150, 40, 72, 255),
    "y": (255, 200, 60, 255),
    "b": (112, 70, 56, 255),
    "g": (112, 204, 88, 255),
    "G": (48, 140, 88, 255),
    "p": (255, 140, 160, 255),
    "v": (154, 106, 208, 255),
    "V": (92, 62, 140, 255),
    "o": (222, 132, 44, 255),
    "m": (176, 186, 204, 255),
    "M": (104, 112, 140, 255),
}


def rgb(value: int) -> Color:
    return (value >> 16, value >> 8 & 255, value & 255, 255)


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (round(a[i] + (b[i] - a[i]) * share) for i in range(3))
    return (red, green, blue, 255)


def speckle(x: int, y: int, salt: int = 0) -> int:
    """A number from 0 to 99 that looks random."""
    return zlib.crc32(f"{x} {y} {salt}".encode()) % 100


def paint(width: int, height: int, shade: Callable[[int, int], Color]) -> Image:
    return [[shade(x, y) for x in range(width)] for y in range(height)]


def picture(text: str, palette: dict[str, Color] = PALETTE) -> Image:
    return [[palette[letter] for letter in row] for row in text.split()]


def sheet(frames: list[Image]) -> Image:
    """Frames side by side."""
    return [[pixel for row in rows for pixel in row] for rows in zip(*frames, strict=True)]


def write(path: str, contents: bytes) -> None:
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    (ROOT / path).write_bytes(contents)


def save(path: str, image: Image) -> None:
    def chunk(name: bytes, data: bytes) -> bytes:
        check = zlib.crc32(name + data)
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", check)

    header = struct.pack(">IIBBBBB", len(image[0]), len(image), 8, 6, 0, 0, 0)
    rows = b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in image)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    write(path, b"\x89PNG\r\n\x1a\n" + chunks)


def save_aseprite(path: str, tags: dict[str, list[Image]], milliseconds: int) -> None:
    """One layer, with each tag's frames after the last's."""

    def chunk(kind: int, data: bytes) -> bytes:
        return struct.pack("<IH", len(data) + 6, kind) + data

    def text(words: str) -> bytes:
        return struct.pack("<H", len(words)) + words.encode()

    images = [image for frames in tags.values() for image in frames]
    width, height = len(images[0][0]), len(images[0])
    ranges, first = b"", 0
    for name, frames in tags.items():
        ranges += struct.pack("<HH13x", first, first + len(frames) - 1) + text(name)
        first += len(frames)
    chunks = [
        chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + text("Layer")),
        chunk(0x2018, struct.pack("<H8x", len(tags)) + ranges),
    ]
    body = b""
    for image in images:
        pixels = zlib.compress(bytes(value for row in image for pixel in row for value in pixel))
        chunks.append(
            chunk(0x2005, struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, width, height) + pixels)
        )
        data, count = b"".join(chunks), len(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, count, milliseconds, count) + data
        chunks = []
    fields = (len(body) + 128, 0xA5E0, len(images), width, height, 32, 1, milliseconds)
    write(path, struct.pack("<I5HIH", *fields).ljust(128, b"\0") + body)
