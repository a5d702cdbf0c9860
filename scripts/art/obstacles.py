"""The racer of the obstacles game, as a GLB file, and the ground that it flies over."""

import json
import math
import struct
from itertools import pairwise
from typing import Any

from art.pictures import PALETTE, Color, mix, paint, rgb, save, speckle, write

Point = tuple[float, float, float]
Triangle = tuple[Point, Point, Point]


def loft(rings: list[tuple[float, float, float]], at: Point, sides: int = 8) -> list[Triangle]:
    """A hull along z. Each ring is a z, a half width and a half height."""

    def corner(ring: tuple[float, float, float], side: int) -> Point:
        angle = 2 * math.pi * (side + 0.5) / sides
        z, width, height = ring
        return (at[0] + width * math.cos(angle), at[1] + height * math.sin(angle), at[2] + z)

    triangles: list[Triangle] = []
    for front, back in pairwise([(rings[0][0], 0.0, 0.0), *rings, (rings[-1][0], 0.0, 0.0)]):
        for side in range(sides):
            a, b = corner(front, side), corner(front, side + 1)
            c, d = corner(back, side + 1), corner(back, side)
            triangles += [(a, b, c)] * (a != b) + [(a, c, d)] * (c != d)
    return triangles


def normal(triangle: Triangle) -> list[float]:
    u, v = ([corner[i] - triangle[0][i] for i in range(3)] for corner in triangle[1:])
    way = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
    return [part / math.hypot(*way) for part in way]


class Model:
    """Flat-shaded parts of one colour each."""

    def __init__(self) -> None:
        self.data = b""
        self.lists: dict[str, list[Any]] = {}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def numbers(self, rows: list[list[float]]) -> int:
        data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}f", data), strict=True))
        place = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data
        accessor = {
            "bufferView": self.add("bufferViews", place),
            "componentType": 5126,
            "count": len(rows),
            "type": f"VEC{len(columns)}" if len(columns) > 1 else "SCALAR",
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self.add("accessors", accessor)

    def part(self, triangles: list[Triangle], color: Color, at: Point = (0, 0, 0)) -> int:
        linear = [((level / 255 + 0.055) / 1.055) ** 2.4 for level in color[:3]]
        paintwork = {"baseColorFactor": [*linear, 1], "metallicFactor": 0}
        primitive = {
            "attributes": {
                "POSITION": self.numbers([list(corner) for one in triangles for corner in one]),
                "NORMAL": self.numbers([normal(one) for one in triangles for _ in one]),
            },
            "material": self.add("materials", {"pbrMetallicRoughness": paintwork}),
        }
        mesh = self.add("meshes", {"primitives": [primitive]})
        return self.add("nodes", {"mesh": mesh, "translation": at})

    def spin(self, name: str, nodes: list[int], seconds: float) -> None:
        quarters = [[0, 0, math.sin(n * math.pi / 4), math.cos(n * math.pi / 4)] for n in range(5)]
        times = self.numbers([[seconds * n / 4] for n in range(5)])
        animation = {
            "name": name,
            "samplers": [{"input": times, "output": self.numbers(quarters)}],
            "channels": [{"sampler": 0, "target": {"node": n, "path": "rotation"}} for n in nodes],
        }
        self.add("animations", animation)

    def save(self, path: str) -> None:
        root = self.add("nodes", {"children": list(range(len(self.lists["nodes"])))})
        self.add("buffers", {"byteLength": len(self.data)})
        self.add("scenes", {"nodes": [root]})
        text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, **self.lists}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        write(path, struct.pack("<4sII", b"glTF", 2, len(body) + 12) + body)


def make_racer(path: str) -> None:
    model = Model()
    hull = [(-1.2, 0.06, 0.04), (-0.6, 0.27, 0.16), (0.3, 0.36, 0.24), (0.85, 0.2, 0.14)]
    model.part(loft(hull, (0, 0, 0)), PALETTE["w"])
    canopy = [(-0.45, 0.05, 0.02), (-0.05, 0.2, 0.2), (0.25, 0.2, 0.2), (0.6, 0.08, 0.05)]
    model.part(loft(canopy, (0, 0.17, 0)), rgb(0x3BC4E8))
    wing = loft([(-0.25, 0.3, 0.03), (0.25, 1.0, 0.07), (0.55, 1.0, 0.03)], (0, -0.03, 0), 4)
    fin = loft([(0.35, 0.02, 0.03), (0.8, 0.05, 0.33), (0.95, 0.02, 0.36)], (0, 0.25, 0), 4)
    pod = [(-0.3, 0.07, 0.07), (-0.05, 0.16, 0.16), (0.5, 0.16, 0.16), (0.7, 0.08, 0.08)]
    model.part(wing + fin + loft(pod, (-0.7, 0, 0)) + loft(pod, (0.7, 0, 0)), PALETTE["r"])
    blades = loft([(-0.02, 0.44, 0.06), (0.02, 0.44, 0.06)], (0, 0, 0), 4)
    model.spin("fly", [model.part(blades, PALETTE["y"], (x, 0, 0.74)) for x in (-0.7, 0.7)], 0.3)
    model.save(path)


def track(x: int, y: int) -> Color:
    line = min(x, 63 - x, y, 63 - y) < 1
    return mix(rgb(0x9A7ACB) if line else rgb(0x5C4A96), PALETTE["k"], speckle(x, y) / 1600)


def sand(x: int, y: int) -> Color:
    ripple = math.sin(2 * math.pi * (y / 16 + 0.3 * math.sin(2 * math.pi * x / 64)))
    return mix(rgb(0xEDAA72), rgb(0xD0825C), 0.3 + 0.2 * ripple + speckle(x, y) / 500)


def make(assets: str) -> None:
    make_racer(f"{assets}/racer.glb")
    save(f"{assets}/track.png", paint(64, 64, track))
    save(f"{assets}/sand.png", paint(64, 64, sand))
