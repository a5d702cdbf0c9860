"""Draws every picture that the examples, tests and benchmarks use. Run it from anywhere."""

import math
import struct
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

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
}

PURE: dict[str, Color] = {
    ".": (0, 0, 0, 0),
    "r": (255, 0, 0, 255),
    "g": (0, 255, 0, 255),
    "b": (0, 0, 255, 255),
    "w": (255, 255, 255, 255),
    "h": (255, 255, 255, 128),
}

HERO_TOP = """
.....kkkkkk.....
...kkrrrrrrkk...
..krrrrrrwwrrk..
..krrrrrrrrrrkk.
.kddddddddddddrk
.kbbsssssssskkk.
.kbbsssksssksk..
.kbssssksssksk..
..kssspssssssk..
...kyyyyyyyyk...
"""

HERO_POSES = [
    """
..kryyrrrrrrrk..
.kskyrrrrrrrksk.
.kkkdrrrrrrdkkk.
...kddddddddk...
...kbbk..kbbk...
...kkkkk.kkkkk..
""",
    """
.kyyyrrrrrrrrkk.
kskkrrrrrrrrkssk
.k.kdrrrrrrdkkk.
..kkddddddddkk..
.kbbbkk..kkbbbk.
.kkkk......kkkkk
""",
    """
..kyyrrrrrrrk...
..kkrrksskrrk...
...kdrrkkrrdk...
...kddddddddk...
.....kbbbbkk....
.....kkkkkkkk...
""",
    """
kskyyrrrrrrrrksk
.kkyrrrrrrrrrkk.
..ykdrrrrrrdkk..
..kkdddddddbbbk.
.kbbbkkkkkkkkkk.
.kkkk...........
""",
]


def picture(text: str, palette: dict[str, Color] = PALETTE) -> Image:
    return [[palette[letter] for letter in row] for row in text.split()]


def sheet(frames: list[Image]) -> Image:
    """Frames side by side."""
    return [[pixel for row in rows for pixel in row] for rows in zip(*frames, strict=True)]


def save(path: str, image: Image) -> None:
    def chunk(name: bytes, data: bytes) -> bytes:
        check = zlib.crc32(name + data)
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", check)

    header = struct.pack(">IIBBBBB", len(image[0]), len(image), 8, 6, 0, 0, 0)
    rows = b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in image)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    (ROOT / path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def wanderer(frame: int) -> Image:
    """A block of jelly that ripples along its hem and blinks."""
    rows = [
        "...kkkkkkkkkk...",
        ".kkggggggggggkk.",
        ".kgwwgggggggggk.",
        "kgwggggggggggggk",
        *["kggggggggggggggk"] * 7,
        "kGggggggggggggGk",
        "kGGggggggggggGGk",
        "kGGGGGGGGGGGGGGk",
        "k" + ("GGGk" * 5)[frame : frame + 14] + "k",
        "." + ("kkk." * 5)[frame : frame + 14] + ".",
    ]
    eyes = ["ggggggg", "kkgggkk", "ggggggg"] if frame == 3 else ["wwgggww", "wkgggwk", "wkgggwk"]
    for offset, row in enumerate([*eyes, "ggggggg", "pgkkkgp"]):
        y = 4 + frame % 2 + offset
        rows[y] = rows[y][:6] + row + rows[y][13:]
    return picture(" ".join(rows))


def soft_disc(size: int) -> Image:
    """Opaque in the middle, and fading out over the last quarter of its radius."""
    radius = size / 2

    def pixel(x: int, y: int) -> Color:
        depth = radius - math.hypot(x + 0.5 - radius, y + 0.5 - radius)
        return (255 - 4 * y, 64 + 4 * x, 160, round(255 * min(max(4 * depth / radius, 0), 1)))

    return [[pixel(x, y) for x in range(size)] for y in range(size)]


def main() -> None:
    assets = "examples/platformer/assets"
    save(f"{assets}/hero.png", sheet([picture(HERO_TOP + pose) for pose in HERO_POSES]))
    save(f"{assets}/wanderer.png", sheet([wanderer(frame) for frame in range(4)]))

    save("bench/assets/disc.png", soft_disc(32))
    save("tests/assets/disc.png", soft_disc(32))
    save("tests/assets/quarters.png", picture("rg bw", PURE))
    save("tests/assets/fringe.png", picture("w.", PURE))
    save("tests/assets/half white.png", picture("h", PURE))
    edge, middle = "r" * 48 + " ", "r" * 16 + "g" * 16 + "r" * 16 + " "
    save("tests/assets/tiles/Atlas.png", picture(edge * 16 + middle * 16 + edge * 16, PURE))


if __name__ == "__main__":
    main()
