"""The dungeon's textures, sprites and painted level."""

import math

from art.pictures import PALETTE, Color, Image, mix, paint, picture, rgb, save, sheet, speckle

CLEAR, INK, LIGHT = PALETTE["."], PALETTE["k"], PALETTE["w"]

KEEP = """
##########################
#BBBBBBBB#,,,,,,,,,#######
#B++++++B#,,,,,,,,,#..c..#
#B++++++B#,,B,,,B,,#.M.h.#
#B+P++++.D,,,,,,,,,D.....#
#B++++++B#,,B,,,B,,#..M..#
#Bc++++cB#,,,,,,,,,##.####
#BBBIIBBB#,,,,K,,,,##.####
#a.......############D####
#..M..c..###+++++###.....#
#........###++E++###.I.I.#
#.c....M.###+++++###..M..#
####D#########L#####a....#
####.....M.............h.#
##########################
"""

LEGEND = {
    **{"#": 0x000000, "B": 0x963C28, "I": 0x808080, "c": 0xDE842C, ".": 0xC0C0C0},
    **{"+": 0xFFFFFF, ",": 0x70CC58, "P": 0x0000FF, "M": 0xFF0000, "E": 0xFF00FF},
    **{"D": 0x00FFFF, "L": 0x008080, "K": 0xFFFF00, "h": 0xFF8080, "a": 0x8080FF},
}

LOOT = [
    """
    ............ ....kkkk.... ...kyywyk... ..kyokkoyk.. ..kyk..kyk.. ..kyykkyyk..
    ...koyyok... ....kyok.... ....kyokk... ....kyyyyk.. ....kyokk... ....kyyyyk..
    """,
    """
    ....kkkk.... ....kbbk.... ....kmmk.... ....kmwk.... ...kmmmwk... ..krrrrrrk..
    .krrwrrrrrk. .krwrrrrrrk. .krrrrrrrdk. .kdrrrrrddk. ..kddddddk.. ...kkkkkk...
    """,
    """
    .....kk..... ....kwvk.... ...kwvvVk... ...kwvvVk... ..kwvvvVVk.. ..kwvvvVVk..
    ..kvvwvVVk.. ..kvvvvVVk.. ...kvvVVk... ...kvvVVk... ....kvVk.... .....kk.....
    """,
]


def worn(color: Color, x: int, y: int, amount: float = 0.16) -> Color:
    return mix(color, INK, amount * speckle(x, y) / 100)


def masonry(base: int, wide: int, tall: int, stagger: bool = True) -> Image:
    def shade(x: int, y: int) -> Color:
        row = y // tall
        shifted = (x + stagger * row * wide // 2) % 32
        color = mix(rgb(base), INK, speckle(shifted // wide, row, base) / 350)
        if shifted % wide == 0 or y % tall == tall - 1:
            return mix(color, INK, 0.6)
        return worn(
            mix(color, LIGHT, 0.15) if y % tall == 0 or shifted % wide == 1 else color, x, y
        )

    return paint(32, 32, shade)


def timber(x: int, y: int, base: int) -> Color:
    return mix(worn(rgb(base), x, y // 5, 0.25), INK, 0.5 if x % 8 == 7 else 0)


def crate(x: int, y: int) -> Color:
    edge = min(x, y, 31 - x, 31 - y)
    return mix(rgb(0xB87C3C), INK, 0.5 * (edge in (0, 3))) if edge < 4 else timber(x, y, 0x94602C)


def bars(x: int, y: int) -> Color:
    return PALETTE["m" if x % 8 == 3 or y == 14 else "M" if x % 8 == 4 or y == 15 else "."]


def door(metal: str) -> Image:
    def shade(x: int, y: int) -> Color:
        if math.hypot(x - 15.5, y - 31) < 2.4 or (x in (15, 16) and 31 < y < 37):
            return INK
        if math.hypot(x - 15.5, y - 32.5) < 6.5 or y % 44 in range(8, 12):
            return worn(PALETTE[metal], x, y, 0.3)
        return timber(x, y, 0x7C4C34)

    return paint(32, 64, shade)


def sky(x: int, y: int) -> Color:
    if math.hypot(x - 120, y - 180) < 11:
        return LIGHT
    night = mix(rgb(0x14123A), rgb(0x6C4C90), (y / 256) ** 2)
    return mix(night, LIGHT, 0.8) if speckle(x, y) == 0 and speckle(y, x * x, 1) < 30 else night


def portal(phase: float) -> Image:
    def shade(x: int, y: int) -> Color:
        dx, dy = (x - 11.5) / 12, (y - 19.5) / 20
        reach = math.hypot(dx, dy)
        swirl = math.sin(2 * math.atan2(dy, dx) + 9 * reach + phase) / 2 + 0.5
        inside = mix(rgb(0x146C8C), rgb(0x90FFE8), max(round(swirl * 3) / 3, 1 - 3 * reach))
        return CLEAR if reach > 1 else LIGHT if reach > 0.9 else inside

    return paint(24, 40, shade)


def imp(side: int, step: int) -> Image:
    swing, bob = math.sin(step * math.pi / 2) * 3, step % 2
    balls = [(0.0, 0.0, 12.0 + bob, 7.5, "g"), (1.5, 0, 22 + bob, 6.2, "g"), (-7, 0, 8, 2.4, "G")]
    balls += [(6.2, 0, 19.5 + bob, 2, "d"), (3.4, 0, 11 + bob, 4.9, "s")]
    for hand in (-1, 1):
        balls += [
            (hand * swing, hand * 3.8, 3, 3, "G"),
            (2 - hand * swing, hand * 8.5, 12, 2.8, "G"),
        ]
        balls += [(5.8, hand * 2.6, 23.5 + bob, 1.9, "y"), (7.2, hand * 2.6, 23.5 + bob, 0.8, "k")]
        balls += [(1, hand * (4.5 + n), 27 + bob + 1.3 * n, 1.9 - 0.5 * n, "w") for n in range(3)]
    return figure(balls, side)


def wizard(side: int, step: int) -> Image:
    """In white, for the game to tint with each player's colour."""
    swing, bob = math.sin(step * math.pi / 2) * 3, step % 2
    balls = [(0.0, 0.0, 7.0 + 2.5 * n + bob, 6.4 - 0.7 * n, "w") for n in range(4)]
    balls += [(0.8, 0, 20 + bob, 3.8, "s"), (8, 6, 19 + bob, 2, "y")]
    balls += [(-0.8 - 0.5 * n, 0, 23 + 1.5 * n + bob, 4 - 0.7 * n, "w") for n in range(5)]
    balls += [(4 + 0.5 * n, 6, 11 + n + bob, 0.9, "b") for n in range(7)]
    for hand in (-1, 1):
        balls += [(hand * swing, hand * 3, 2, 2.2, "b"), (3, hand * 5.8, 12 + bob, 2, "s")]
        balls += [(4, hand * 1.5, 20 + bob, 0.9, "k")]
    return figure(balls, side)


def figure(balls: list[tuple[float, float, float, float, str]], side: int) -> Image:
    """Made of balls, each so far forward, to its right and up, and seen from one of eight sides."""
    near, right = math.cos(side * math.pi / 4), math.sin(side * math.pi / 4)

    def shade(x: int, y: int) -> Color:
        nearest, color = -99.0, CLEAR
        for ahead, aside, up, radius, letter in balls:
            dx, dy = x - 15.5 - (ahead * right - aside * near), 31.5 - y - up
            bulge = radius**2 - dx**2 - dy**2
            if bulge > 0 and (depth := ahead * near + aside * right + math.sqrt(bulge)) > nearest:
                lit = (math.sqrt(bulge) + 0.5 * dy - 0.3 * dx) / radius
                nearest, color = (
                    depth,
                    mix(PALETTE[letter], INK, 0 if lit > 0.8 else 0.2 if lit > 0.3 else 0.5),
                )
        return color

    return paint(32, 32, shade)


def wand(glow: float) -> Image:
    def shade(x: int, y: int) -> Color:
        gem = abs(x - 11) + abs(y - 12) * 0.7
        off = x - 11 - (y - 12) * 0.45
        if gem < 4:
            return PALETTE["w" if gem < glow - 6 or (x < 11 and y < 12) else "v"]
        if math.hypot(off - 1, (y - 36) * 0.8) < 6:
            return mix(PALETTE["s"], INK, 0.35 if y % 3 == 0 or off > 4 else 0)
        if y > 14 and abs(off) < 2.2:
            return PALETTE["y" if y < 20 else "o" if off < -0.6 else "b"]
        return (200, 170, 255, 150) if math.hypot(x - 11, y - 12) < glow else CLEAR

    return paint(32, 40, shade)


def make(assets: str) -> None:
    pictures = {
        "stone": masonry(0x8C94B0, 16, 8),
        "brick": masonry(0xB05C48, 8, 4),
        "floor": masonry(0x8C7C6C, 16, 16, False),
        "moss": paint(32, 32, lambda x, y: worn(worn(rgb(0x58A060), x // 4, y // 4, 0.3), x, y)),
        "ceiling": paint(32, 32, lambda x, y: timber(x, y, 0x5C4438)),
        "crate": paint(32, 32, crate),
        "bars": paint(32, 32, bars),
        "door": door("m"),
        "locked": door("y"),
        "sky": paint(1024, 256, sky),
        "exit": sheet([portal(n * math.pi / 2) for n in range(4)]),
        "loot": sheet([picture(text) for text in LOOT]),
        "wand": sheet([wand(0), wand(11)]),
        "mob": [row for side in range(8) for row in sheet([imp(side, n) for n in range(4)])],
        "wizard": [row for side in range(8) for row in sheet([wizard(side, n) for n in range(4)])],
        "keep": picture(KEEP, {letter: rgb(value) for letter, value in LEGEND.items()}),
    }
    for name, image in pictures.items():
        save(f"{assets}/{name}.png", image)
