"""Makes every picture, map and sound in the project. It needs the environment of ./run."""

from art import (
    dungeon,
    fixtures,
    music,
    obstacles,
    platformer_levels,
    platformer_sprites,
    templates,
)

PLATFORMER = "examples/platformer/assets"
DUNGEON = "examples/dungeon/assets"
OBSTACLES = "examples/obstacles/assets"

if __name__ == "__main__":
    fixtures.make()
    platformer_sprites.make(PLATFORMER)
    platformer_levels.make(PLATFORMER)
    music.make_platformer(PLATFORMER)
    dungeon.make(DUNGEON)
    music.make_dungeon(DUNGEON)
    obstacles.make(OBSTACLES)
    music.make_obstacles(OBSTACLES)
    templates.make("templates/raycast/assets")
