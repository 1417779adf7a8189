"""Read and write sound: 16-bit WAV files with one channel."""

import wave
from pathlib import Path

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.preparation import standardize

RATE = 16_000  # measurements a second


def load_sound(name: str) -> Vector:
    """The air pressure at each instant."""
    with wave.open(name) as file:
        frames = file.readframes(file.getnframes())
    return np.frombuffer(frames, dtype=np.int16).astype(float)


def load_voices() -> Matrix:
    """Two equally loud voices: one row an instant, one column a voice."""
    story = load_sound("voice_story.wav")
    cards = load_sound("voice_cards.wav")
    cards = np.pad(cards, (0, len(story) - len(cards)))  # ends in silence
    voices = np.column_stack([story, cards])
    return standardize(voices, voices)


def unused_path(name: str) -> Path:
    """The first of x.wav, x-2.wav, x-3.wav... that does not exist yet."""
    wanted = Path(name)
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def save_sound(name: str, sound: Vector) -> Path:
    """Save at a moderate loudness, in a new file. Return the file's path."""
    sound = sound - sound.mean()
    # Every sound gets the same loudness, unless its peak would not fit.
    full_scale = max(20 * sound.std(), np.abs(sound).max()) or 1
    levels = np.round(32767 * sound / full_scale).astype(np.int16)
    path = unused_path(name)
    with path.open("xb") as target, wave.open(target, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(levels.tobytes())
    return path
