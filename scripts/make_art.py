"""Makes every picture, map and sound in the project. It needs the environment of ./run."""

from art import fixtures, music, platformer_levels, platformer_sprites

PLATFORMER = "examples/platformer/assets"

if __name__ == "__main__":
    fixtures.make()
    platformer_sprites.make(PLATFORMER)
    platformer_levels.make(PLATFORMER)
    music.make_platformer(PLATFORMER)
