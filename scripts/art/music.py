"""Tunes and sound effects, from a very small synthesizer."""

import array
import io
import math
import subprocess
import tempfile
import wave
from collections.abc import Callable

from art.pictures import ROOT, speckle, write

RATE = 22050
MAJOR = (0, 2, 4, 5, 7, 9, 11)
MINOR = (0, 2, 3, 5, 7, 8, 10)

Shape = Callable[[float], float]


def pulse(cycles: float) -> float:
    """Its first harmonics only, so that it is soft."""
    return sum(
        math.sin(2 * math.pi * n * cycles) * level for n, level in ((1, 1), (2, 0.4), (3, 0.25))
    )


def triangle(cycles: float) -> float:
    return 4 * abs(cycles % 1 - 0.5) - 1


def noise(cycles: float) -> float:
    return speckle(int(cycles), 0) / 50 - 1


def add(
    track: list[float], start: float, seconds: float, hertz: float, level: float, shape: Shape
) -> None:
    """A note that runs past the end comes in at the start, so that the track loops."""
    count = int(seconds * RATE)
    for index in range(count):
        envelope = min(index / 60, 1) * (1 - index / count)
        track[(int(start * RATE) + index) % len(track)] += (
            shape(hertz * index / RATE) * envelope * level
        )


def wav(track: list[float]) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(
            array.array("h", (round(max(min(value, 1), -1) * 32767) for value in track))
        )
    return file.getvalue()


def save_ogg(path: str, track: list[float]) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        file.write(wav(track))
        file.flush()
        convert = ROOT / ".env/build/bin/sndfile-convert"
        subprocess.run([convert, "-vorbis", file.name, ROOT / path], check=True)


def tune(melody: str, chords: str, scale: tuple[int, ...], root: float, beat: float) -> list[float]:
    """Each digit is a step of the scale, a quaver in the melody, and a bar in the chords."""

    def hertz(step: int) -> float:
        return root * 2 ** (step // 7 + scale[step % 7] / 12)

    notes = melody.replace(" ", "")
    track = [0.0] * int(len(notes) * beat * RATE)
    for index, note in enumerate(notes):
        time, chord = index * beat, int(chords[index // 8])
        if note.isdigit():
            held = len(notes[index + 1 :]) - len(notes[index + 1 :].lstrip("-"))
            add(track, time, (held + 1.3) * beat, hertz(int(note)), 0.13, pulse)
        add(track, time, beat, hertz(chord + (0, 2, 4, 2)[index % 4] - 7), 0.05, pulse)
        if index % 2 == 0:
            add(track, time, 1.8 * beat, hertz(chord + (0, 4)[index // 2 % 2] - 14), 0.22, triangle)
        add(track, time, 0.07 if index % 4 == 2 else 0.02, 6000, 0.05, noise)
    return track


def make_platformer(assets: str) -> None:
    meadow = "4-247-4. 5-357-5. 4-242-01 2-1-1--. 4-247-98 7-575-3. 4-761-46 7---7..."
    dusk = "7--6 4-2- 5--4 2-0- 3-45 7-5- 4--6 8--. 9--8 7-4- 5-79 7-5- 3-53 6-46 7--- ...."
    cave = "0.2.4-3- 2.0.2--. 5.4.3-2- 4---..4. 7.6.4-2- 5-4-3-0- 1.3.4-6- 7---0..."
    save_ogg(f"{assets}/meadow.ogg", tune(meadow, "03040340", MAJOR, 392, 0.21))
    save_ogg(f"{assets}/dusk.ogg", tune(dusk, "05340530", MAJOR, 330, 0.25))
    save_ogg(f"{assets}/cave.ogg", tune(cave, "00540340", MINOR, 349, 0.23))

    coin = [0.0] * int(0.3 * RATE)
    add(coin, 0, 0.07, 1047, 0.18, pulse)
    add(coin, 0.05, 0.24, 1568, 0.18, pulse)
    write(f"{assets}/coin.wav", wav(coin))


def make_dungeon(assets: str) -> None:
    depths = "0---2-1- 0---.... 3---2-0- 1---.... 4---5-4- 2---0--- 1-2-1--- 0---...."
    save_ogg(f"{assets}/depths.ogg", tune(depths, "00340540", MINOR, 220, 0.34))
    # Whole numbers of cycles in its one second, so that it loops.
    hum = [
        sum(math.sin(2 * math.pi * hertz * n / RATE) for hertz in (110, 112, 165)) / 10
        for n in range(RATE)
    ]
    write(f"{assets}/hum.wav", wav(hum))


def make_obstacles(assets: str) -> None:
    rush = "7.74 7.97 5.53 5.75 6.64 6.86 4-4- 6-8- 9.97 9.74 5.75 7-5- 3.53 6.86 7--- 4-6-"
    save_ogg(f"{assets}/rush.ogg", tune(rush, "05640530", MINOR, 294, 0.16))
