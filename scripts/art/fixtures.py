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


def make() -> None:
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
