"""Cut the course's two fonts down to the characters that it may use.

Usage: python scripts/subset_fonts.py NotoSansCJK-Regular.ttc STIXTwoMath-Regular.ttf

The first is in Debian's fonts-noto-cjk, the second in the ziamath wheel.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parent.parent
SIMPLIFIED_CHINESE = 2  # its place in the Noto collection


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def common_hanzi() -> str:
    """Level 1 of GB 2312: the 3,755 most used characters."""
    codes = [(row, cell) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF)]
    return b"".join(map(bytes, codes[:3755])).decode("gb2312")


FIGURE_TEXT = (
    span(" ", "~") + span("α", "ω") + common_hanzi()
    + "°±²³·×÷é–—‘’“”…←↑→↓−≈≤≥∞、。《》！（），：；？阈喙鳍迭簇"
)  # fmt: skip
# A browser draws a one-letter variable with the italic letter from Unicode's
# mathematical alphabets.
FORMULA_TEXT = (
    span(" ", "~") + span("𝐴", "𝑧") + "ℎ𝛼𝛽𝛿𝜀𝜖𝜂𝜃𝜅𝜌𝜏𝛾𝜆𝜇𝜋𝜎𝜙𝜑𝜕∂ΔΣ∇⊤ℝ"
    + "\u00a0¯°±·×÷ˆˉ‖‾′″…←→⇒⇔⟹⟺∈∏∑−∗√∞∣∥∶≈≔≠≤≥≪≫⊙⋅⋮⋯⋱⏞⏟\u0302\u0303\u0304\u0305"
)  # fmt: skip


def write_subset(font: TTFont, text: str, features: list[str], target: Path) -> None:
    options = subset.Options(
        layout_features=features, hinting=False, desubroutinize=True, name_IDs=["*"]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    font.flavor = "woff2" if target.suffix == ".woff2" else None
    font.save(target)


if __name__ == "__main__":
    noto, stix = sys.argv[1:]
    write_subset(
        TTFont(noto, fontNumber=SIMPLIFIED_CHINESE),
        FIGURE_TEXT,
        [],
        ROOT / "src/mlsteps/props/fonts/figures.otf",
    )
    write_subset(
        TTFont(stix),
        FORMULA_TEXT,
        ["ssty", "dtls"],
        ROOT / "docs/assets/fonts/math.woff2",
    )
