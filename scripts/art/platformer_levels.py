"""Lays out the platformer's levels as Tiled maps, from left to right."""

from typing import Self

from art import platformer_scenery
from art.pictures import speckle, write
from art.platformer_scenery import TILES, Theme

ROWS = 16
MIRRORED = 0x80000000


def gid(name: str) -> int:
    return TILES.index(name) + 1


class Level:
    """Places are given in tiles: so far back from the end of what is built, and so far above it."""

    def __init__(self) -> None:
        self.x = 0
        self.floor = 13
        self.ground: dict[tuple[int, int], int] = {}
        self.plants: dict[tuple[int, int], int] = {}
        self.objects: list[str] = []

    def column(self, *top: int) -> None:
        for y in range(self.floor, ROWS):
            self.ground[self.x, y] = (
                top[y - self.floor] if y - self.floor < len(top) else gid("soil")
            )
        self.x += 1

    def flat(self, length: int, rise: int = 0) -> Self:
        self.floor -= rise
        for _ in range(length):
            if (luck := speckle(self.x, self.floor)) < 40:
                self.plants[self.x, self.floor - 1] = gid(
                    "tuft" if luck < 26 else "flower" if luck < 35 else "rock"
                )
            self.column(gid("grass"))
        return self

    def slope(self, rise: int) -> Self:
        flip = MIRRORED if rise < 0 else 0
        for _ in range(abs(rise)):
            self.floor -= rise > 0
            self.column(gid("slope") | flip, gid("under slope") | flip)
            self.floor += rise < 0
        return self

    def gap(self, length: int) -> Self:
        self.x += length
        return self

    def planks(self, back: int, up: int, length: int) -> Self:
        for x in range(length):
            self.ground[self.x - back + x, self.floor - up] = gid("plank")
        return self

    def put(self, kind: str, back: int, up: float = 0, count: int = 1, /, **fields: float) -> Self:
        for index in range(count):
            x, y = (self.x - back + index) * 16, (self.floor - up - 1) * 16
            lines = "".join(
                f'<property name="{name}" type="float" value="{value}"/>'
                for name, value in fields.items()
            )
            inside = f"<properties>{lines}</properties>" if lines else ""
            place = f'x="{x}" y="{y:g}" width="16" height="16"'
            self.objects.append(f'id="{len(self.objects) + 1}" type="{kind}" {place}>{inside}')
        return self

    def coins(self, back: int, up: float, count: int = 3) -> Self:
        return self.put("Coin", back, up + 0.25, count)

    def begin(self) -> Self:
        return self.flat(1, 13).flat(10, -13).put("Player", 7)

    def end(self) -> Self:
        return self.flat(9).put("Goal", 4).flat(1, self.floor)

    def tmx(self, theme: Theme, title: str) -> str:
        def tile_layer(number: int, name: str, cells: dict[tuple[int, int], int]) -> str:
            rows = ",\n".join(
                ",".join(str(cells.get((x, y), 0)) for x in range(self.x)) for y in range(ROWS)
            )
            size = f'width="{self.x}" height="{ROWS}"'
            data = f'  <data encoding="csv">\n{rows}\n</data>\n'
            return f' <layer id="{number}" name="{name}" {size}>\n{data} </layer>\n'

        objects = "".join(f"  <object {text}</object>\n" for text in self.objects)
        backdrops = "".join(
            f' <imagelayer id="{number}" name="{name}" offsety="{top}" '
            f'parallaxx="{pace}" parallaxy="{pace}" repeatx="1">\n'
            f'  <image source="{theme.name}/{name}.png" width="320" height="256"/>\n'
            " </imagelayer>\n"
            for number, name, pace, top in (
                (1, "sky", 0.1, -100),
                (2, "far", 0.3, -85),
                (3, "near", 0.55, -50),
            )
        )
        return (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.10" orientation="orthogonal" width="{self.x}" '
            f'height="{ROWS}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="7" '
            f'nextobjectid="{len(self.objects) + 1}">\n <properties>\n'
            f'  <property name="music" type="file" value="{theme.name}.ogg"/>\n'
            f'  <property name="title" value="{title}"/>\n </properties>\n'
            f' <tileset firstgid="1" source="{theme.name}/tiles.tsx"/>\n{backdrops}'
            f"{tile_layer(4, 'plants', self.plants)}{tile_layer(5, 'ground', self.ground)}"
            f' <objectgroup id="6" name="things">\n{objects} </objectgroup>\n</map>\n'
        )


def meadow() -> Level:
    level = Level().begin().coins(3, 0).slope(2).flat(4).coins(4, 1).slope(-2)
    level.flat(8).put("Slime", 2).flat(4, 2).coins(4, 0).flat(4, -2).gap(2).coins(2, 2, 2)
    level.flat(10).planks(8, 2, 3).planks(4, 4, 3).coins(4, 4).put("Spikes", 4, 0, 2)
    level.slope(3).flat(5).put("Checkpoint", 3).slope(-1).flat(7).put("Slime", 2).flat(2, 1)
    level.gap(8).put("Lift", 7, -0.5, across=80).coins(6, 1, 4).flat(5).slope(-3)
    level.flat(9).put("Slime", 2).planks(7, 3, 4).coins(7, 3, 4).flat(2, 1).gap(3).flat(2).slope(2)
    return level.end()


def dusk() -> Level:
    level = Level().begin().flat(6).put("Spikes", 4, 0, 2).coins(4, 2, 2).gap(3).flat(3, 1)
    level.gap(3).flat(7, 1).put("Bat", 3, 1).coins(5, 3).slope(-2).flat(3)
    level.gap(4).put("Lift", 3, -0.5, up=80).coins(3, 6).flat(6, 5).put("Checkpoint", 3)
    level.gap(11).planks(9, 0, 2).planks(4, 0, 2).coins(9, 0, 2).coins(4, 0, 2).flat(3).slope(-4)
    level.flat(11).put("Slime", 6).put("Slime", 2).flat(2, 2).flat(3, -2).put("Spikes", 3, 0, 3)
    level.flat(3, 2).put("Checkpoint", 2).gap(10).put("Lift", 9, -0.5, across=112, seconds=5)
    level.coins(7, 2, 4).flat(6).put("Bat", 2, 2)
    return level.end()


def cave() -> Level:
    level = Level().begin().slope(3).flat(2).gap(3).flat(2).coins(2, 0, 2).gap(3).flat(2, 1)
    level.slope(-3).flat(14).put("Spikes", 11, 0, 9).planks(10, 2, 2).planks(6, 3, 2).coins(6, 3, 2)
    level.flat(4, 1).put("Checkpoint", 2).gap(15).put("Lift", 14, -0.5, across=64)
    level.put("Lift", 2, -0.5, across=-64).coins(9, 2).flat(8).put("Bat", 3, 1.5)
    level.flat(5, 2).put("Slime", 1).flat(5, 2).put("Slime", 1).flat(3, 1).put("Checkpoint", 2)
    level.gap(3).flat(2, -2).gap(3).flat(2, -2).coins(2, 0, 2).gap(9).put(
        "Lift", 8, -0.5, across=96, up=32
    )
    level.flat(7, 2).put("Spikes", 3).put("Bat", 1, 3).coins(4, 2).slope(2)
    return level.end()


def make(assets: str) -> None:
    levels = [
        (
            meadow(),
            "Windy Meadow",
            Theme("meadow", 0x4F8FE8, 0xC4E8F4, 0x308C70, 0x70CC58, 0x8A5A40),
        ),
        (dusk(), "Dusk Ridge", Theme("dusk", 0x3C2C6C, 0xFFB078, 0x7C3460, 0xD8A040, 0x6C3C48)),
        (
            cave(),
            "Glow Cave",
            Theme("cave", 0x12122A, 0x2C3C68, 0x181A38, 0x48C0B8, 0x4C4870, True),
        ),
    ]
    for number, (level, title, theme) in enumerate(levels, 1):
        platformer_scenery.make(assets, theme)
        write(f"{assets}/level{number}.tmx", level.tmx(theme, title).encode())
