"""The tiles and backdrops of each of the platformer's levels."""

import math
from dataclasses import dataclass

from art.pictures import PALETTE, Color, Image, mix, paint, rgb, save, sheet, speckle, write

# The tileset, in order. Slopes rise to the right, and a map flips them.
TILES = ["soil", "grass", "slope", "under slope", "plank", "tuft", "flower", "rock"]
CLASSES = {
    "soil": "solid",
    "grass": "solid",
    "under slope": "solid",
    "slope": "slope",
    "plank": "one_way",
}
CLEAR = PALETTE["."]


@dataclass
class Theme:
    name: str
    sky_top: int
    sky_low: int
    hills: int
    grass: int
    soil: int
    indoors: bool = False


def ground(theme: Theme, x: int, y: int, depth: int) -> Color:
    """A pixel this far below the surface."""
    grass, soil = rgb(theme.grass), rgb(theme.soil)
    turf = 4 + speckle(x // 2, 0) % 2
    if depth < 0:
        return CLEAR
    if depth < turf:
        return mix(grass, PALETTE["w"], 0.35) if depth == 0 else grass
    if depth == turf:
        return mix(soil, PALETTE["k"], 0.45)
    grit = speckle(x // 2, y // 2, 1)
    return (
        mix(soil, PALETTE["k"], 0.2)
        if grit < 9
        else mix(soil, PALETTE["w"], 0.14 if grit > 95 else 0)
    )


def tiles(theme: Theme) -> Image:
    grass = rgb(theme.grass)

    def plank(x: int, y: int) -> Color:
        post = 6 <= x < 10 and y < 8
        return PALETTE[
            "k" if y in (0, 5) else "." if y > 5 and not post else "b" if x == 15 or y > 3 else "o"
        ]

    def tuft(x: int, y: int) -> Color:
        return grass if x % 2 == 0 and 2 < x < 13 and y > 14 - speckle(x, 3) % 5 else CLEAR

    def flower(x: int, y: int) -> Color:
        petal = abs(x - 8) + abs(y - 9)
        return (
            PALETTE["y"]
            if petal == 0
            else PALETTE["p"]
            if petal < 3
            else grass
            if x == 8 and y > 9
            else CLEAR
        )

    def rock(x: int, y: int) -> Color:
        reach = math.hypot((x - 7.5) / 6, (y - 15.5) / 5)
        return CLEAR if reach > 1 else PALETTE["m" if x + y < 21 else "M"]

    shades = [
        lambda x, y: ground(theme, x, y, 99),
        lambda x, y: ground(theme, x, y, y),
        lambda x, y: ground(theme, x, y, x + y - 15),
        lambda x, y: ground(theme, x, y, x + y + 1),
        plank,
        tuft,
        flower,
        rock,
    ]
    return sheet([paint(16, 16, shade) for shade in shades])


def sky(theme: Theme) -> Image:
    def shade(x: int, y: int) -> Color:
        band = (y + 6 * ((x + y) % 2)) // 20
        color = mix(rgb(theme.sky_top), rgb(theme.sky_low), min(band / 9, 1))
        if theme.indoors:
            return (
                mix(color, PALETTE["w"], 0.5)
                if speckle(x, y) == 0 and speckle(x, y, 2) < 12
                else color
            )
        puffs = (
            (50, 62, 15),
            (68, 56, 20),
            (90, 63, 14),
            (205, 92, 11),
            (222, 86, 16),
            (241, 93, 10),
        )
        cloud = any(
            math.hypot(x - cx, (y - cy) * 1.4) < size and y < cy + 8 - (size - 12) / -2
            for cx, cy, size in puffs
        )
        return mix(color, PALETTE["w"], 0.8) if cloud else color

    return paint(320, 256, shade)


def hills(theme: Theme, top: int, haze: float, waves: tuple[int, int]) -> Image:
    color = mix(rgb(theme.hills), rgb(theme.sky_low), haze)

    def shade(x: int, y: int) -> Color:
        angle = 2 * math.pi * x / 320
        ridge = top + 16 * math.sin(waves[0] * angle) + 7 * math.sin(waves[1] * angle + 1)
        if theme.indoors:
            ridge += 36 * abs(x * waves[1] / 320 % 1 - 0.5)
            if y < ridge - 96:
                return color
        return CLEAR if y < ridge else mix(color, PALETTE["w"], 0.15) if y < ridge + 2 else color

    return paint(320, 256, shade)


def make(assets: str, theme: Theme) -> None:
    folder = f"{assets}/{theme.name}"
    save(f"{folder}/tiles.png", tiles(theme))
    save(f"{folder}/sky.png", sky(theme))
    save(f"{folder}/far.png", hills(theme, 125, 0.6, (2, 5)))
    save(f"{folder}/near.png", hills(theme, 165, 0.25, (1, 4)))
    classes = "".join(
        f' <tile id="{TILES.index(name)}" type="{kind}"/>\n' for name, kind in CLASSES.items()
    )
    tileset = f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset name="{theme.name}" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
{classes}</tileset>
"""
    write(f"{folder}/tiles.tsx", tileset.encode())
