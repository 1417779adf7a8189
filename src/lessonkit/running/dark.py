"""Repaint a figure for the dark theme, at the build or in the browser."""

import functools
import re

PAPER = (30, 33, 41)  # the dark theme's background
INK = (250, 250, 250)
LIFT = 0.3  # how far colours move towards white
KEEPS_COLOURS = "keeps-colours-"  # starts the id of a group that is not repainted


@functools.cache
def dark_colour(colour: str) -> str:
    """Greys swap ends, like ink and paper. Colours only get lighter.

    Inverting them too would turn a colour map upside down.
    """
    channels = bytes.fromhex(colour[1:])
    if len(set(channels)) == 1:
        white = channels[0] / 255
        mixed = [
            ink + (paper - ink) * white for ink, paper in zip(INK, PAPER, strict=True)
        ]
    else:
        mixed = [channel + (255 - channel) * LIFT for channel in channels]
    return "#" + bytes(map(round, mixed)).hex()


def repainted(svg: str) -> str:
    colours = r'(: |fill=")(#[0-9a-f]{6})\b'
    return re.sub(colours, lambda match: match[1] + dark_colour(match[2]), svg)


def end_of_group(svg: str) -> int:
    """Where the group ends whose opening tag this text starts inside."""
    depth = 0
    for tag in re.finditer(r"(?:^|<g\b)[^>]*>|</g>", svg):
        depth += -1 if tag[0] == "</g>" else not tag[0].endswith("/>")
        if not depth:
            return tag.end()
    return len(svg)


@functools.lru_cache(maxsize=512)  # under `mkdocs serve`, most calls are repeats
def dark_svg(svg: str) -> str:
    black = 'style="fill: #000000" '  # which matplotlib leaves unsaid
    first, *others = svg.replace("<svg ", f"<svg {black}", 1).split(
        f'<g id="{KEEPS_COLOURS}'
    )
    parts = [repainted(first)]
    for part in others:
        end = end_of_group(part)
        parts += [f'<g {black}id="{KEEPS_COLOURS}', part[:end], repainted(part[end:])]
    return "".join(parts)
