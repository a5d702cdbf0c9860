"""The platformer's characters and props."""

import math

from art.pictures import PALETTE, Color, Image, paint, picture, save, save_aseprite, sheet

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

BAT = (
    """
k.....k..k.....k
kk....kkkk....kk
kVk..kvvvvk..kVk
kVVkkvwvvwvkkVVk
.kVVVvvvvvvVVVk.
..kVkvvwwvvkVk..
...k.kvvvvk.k...
......kkkk......
................
................
""",
    """
................
......k..k......
......kkkk......
.....kvvvvk.....
..kkkvwvvwvkkk..
.kVVVvvvvvvVVVk.
kVVVkvvwwvvkVVVk
kVkk.kvvvvk.kkVk
kk....kkkk....kk
k..............k
""",
)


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


def blob(across: float, up: float, x: float, y: float) -> float:
    """Below 1 inside an ellipse of these radii."""
    return math.hypot(x / across, y / up)


def slime(squash: float) -> Image:
    across, up = 7 + squash, 11 - squash

    def shade(x: int, y: int) -> Color:
        dx, dy = x - 7.5, 15.5 - y
        if blob(across, up, dx, dy) > 1:
            return PALETTE["."]
        if (
            blob(across - 1, up - 1, dx, dy) > 1
            or y == 15
            or (x in (8, 11) and 4 < dy + squash < 7)
        ):
            return PALETTE["k"]
        return PALETTE["w" if x == 5 and round(up - dy - 0.25) == 3 else "G" if y > 12 else "g"]

    return paint(16, 16, shade)


def coin(across: float) -> Image:
    def shade(x: int, y: int) -> Color:
        dx, dy = x - 4.5, y - 4.5
        if blob(across, 5, dx, dy) > 1:
            return PALETTE["."]
        if blob(max(across - 1, 0.6), 4, dx, dy) > 1:
            return PALETTE["b"]
        return PALETTE["w" if x == 4 and 2 < y < 6 else "o" if dx + dy > 2 else "y"]

    return paint(10, 10, shade)


def flag(top: int, cloth: str, phase: float) -> Image:
    def shade(x: int, y: int) -> Color:
        if x in (2, 3):
            return PALETTE["y" if y < 2 else "w" if x == 2 else "M"]
        middle = top + 4 + round(math.sin(x / 2 + phase) * (x - 3) / 9)
        return PALETTE[cloth if x > 3 and abs(y - middle) < (16 - x) / 3 else "."]

    return paint(16, 32, shade)


def spikes(x: int, y: int) -> Color:
    inside = (y - 7) / 2.8 - abs(x % 5 - 2)
    return PALETTE[
        "." if inside < 0 or x == 15 else "w" if x % 5 < 2 else "m" if x % 5 == 2 else "M"
    ]


def door(x: int, y: int) -> Color:
    reach = math.hypot(x - 11.5, max(11.5 - y, 0))
    if reach > 12 or 7.2 < reach < 8.2 or reach > 11:
        return PALETTE["." if reach > 12 else "k"]
    return PALETTE[
        ("M" if y % 6 == 0 else "m") if reach > 8 else "w" if reach < 4 and y > 12 else "y"
    ]


def lift(x: int, y: int) -> Color:
    if x in (0, 47) or y in (0, 7):
        return PALETTE["." if x in (0, 47) and y in (0, 7) else "k"]
    return PALETTE["w" if y == 1 else "M" if y == 6 else "y" if (x + y) % 8 < 4 else "b"]


def make(assets: str) -> None:
    stand, stride, step, jump = (picture(HERO_TOP + pose) for pose in HERO_POSES)
    save_aseprite(
        f"{assets}/hero.aseprite", {"stand": [stand], "run": [stride, step], "jump": [jump]}, 110
    )
    save_aseprite(f"{assets}/slime.aseprite", {"crawl": [slime(n) for n in (0, 1, 0, -1)]}, 160)
    save_aseprite(f"{assets}/bat.aseprite", {"fly": [picture(frame) for frame in BAT]}, 140)
    save_aseprite(f"{assets}/coin.aseprite", {"spin": [coin(n) for n in (5, 5, 3.6, 2, 3.6)]}, 110)
    flying = [flag(2, "r", -n * math.pi / 2) for n in range(4)]
    save_aseprite(f"{assets}/flag.aseprite", {"down": [flag(20, "m", 0)], "flying": flying}, 120)
    save(f"{assets}/wanderer.png", sheet([wanderer(frame) for frame in range(4)]))
    save(f"{assets}/spikes.png", paint(16, 16, spikes))
    save(f"{assets}/door.png", paint(24, 30, door))
    save(f"{assets}/lift.png", paint(48, 8, lift))
