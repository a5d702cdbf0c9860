"""The pictures that tests and benchmarks draw."""

import math

from art.pictures import Color, Image, picture, save, save_aseprite

PURE: dict[str, Color] = {
    ".": (0, 0, 0, 0),
    "r": (255, 0, 0, 255),
    "g": (0, 255, 0, 255),
    "b": (0, 0, 255, 255),
    "w": (255, 255, 255, 255),
    "h": (255, 255, 255, 128),
}


def soft_disc(size: int) -> Image:
    """Opaque in the middle, and fading out over the last quarter of its radius."""
    radius = size / 2

    def pixel(x: int, y: int) -> Color:
        depth = radius - math.hypot(x + 0.5 - radius, y + 0.5 - radius)
        return (255 - 4 * y, 64 + 4 * x, 160, round(255 * min(max(4 * depth / radius, 0), 1)))

    return [[pixel(x, y) for x in range(size)] for y in range(size)]


def bricks(size: int, color: Color) -> Image:
    """Four courses with dark joints, and a grain that makes every texel count."""

    def pixel(x: int, y: int) -> Color:
        course = y * 4 // size
        joint = y % (size // 4) == 0 or (x + course * size // 4) % (size // 2) == 0
        shade = 110 if joint else 215 + (x * 7 + y * 13 + x * y) % 40
        return (color[0] * shade // 255, color[1] * shade // 255, color[2] * shade // 255, 255)

    return [[pixel(x, y) for x in range(size)] for y in range(size)]


def make_first_person() -> None:
    save("bench/assets/wall.png", bricks(64, (220, 120, 90, 255)))
    save("bench/assets/floor.png", bricks(64, (130, 170, 130, 255)))
    save("bench/assets/ceiling.png", bricks(64, (130, 140, 200, 255)))
    pictures = {
        "red": "r",
        "green": "g",
        "blue": "b",
        "white": "w",
        "odd": "rgb wrg",
        "grating": "g. .b",
        "sides": "rg gb bw wr rb gw br wg",
        "checks": " ".join(["rb" * 32, "br" * 32] * 32),
    }
    for name, letters in pictures.items():
        save(f"tests/assets/walls/{name}.png", picture(letters, PURE))
    corner = picture(".... ..r. .... ....", PURE)
    save_aseprite("tests/assets/walls/corner.aseprite", {"still": [corner]}, 100)


def make() -> None:
    make_first_person()
    save("bench/assets/disc.png", soft_disc(32))
    save("tests/assets/disc.png", soft_disc(32))
    save("tests/assets/quarters.png", picture("rg bw", PURE))
    save("tests/assets/fringe.png", picture("w.", PURE))
    save("tests/assets/half white.png", picture("h", PURE))
    edge, middle = "r" * 48 + " ", "r" * 16 + "g" * 16 + "r" * 16 + " "
    save("tests/assets/tiles/Atlas.png", picture(edge * 16 + middle * 16 + edge * 16, PURE))
    dots = {letter: picture(letter, PURE) for letter in "rgbw"}
    tags = {"warm": [dots["r"]], "cool": [dots["g"], dots["b"], dots["w"]]}
    save_aseprite("tests/assets/dots.aseprite", tags, 100)
