"""The pictures that `retick new` starts a first-person game with."""

from art.pictures import PALETTE, Color, mix, paint, save, speckle


def brick(x: int, y: int) -> Color:
    mortar = y % 4 == 0 or (x + y // 4 * 4) % 8 == 0
    return PALETTE["M"] if mortar else mix(PALETTE["o"], PALETTE["d"], 0.3 + speckle(x, y) / 300)


def flagstone(x: int, y: int) -> Color:
    return mix(PALETTE["M"], PALETTE["k"], 0.6 if min(x, y) == 0 else speckle(x, y) / 500)


def coin(x: int, y: int) -> Color:
    square = (x - 7.5) ** 2 + (y - 7.5) ** 2
    return PALETTE["." if square > 64 else "o" if square > 40 else "y"]


def make(assets: str) -> None:
    for name, shade in (("wall", brick), ("floor", flagstone), ("coin", coin)):
        save(f"{assets}/{name}.png", paint(16, 16, shade))
