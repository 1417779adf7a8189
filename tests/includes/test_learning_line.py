import re
import runpy

import numpy as np
import pandas as pd
import pytest

from tests.oracles import ROOT


def test_the_line_on_the_home_page_really_learns():
    script = runpy.run_path(ROOT / "includes/learning_line.py")
    birds = pd.read_csv(ROOT / "data/penguins.csv").dropna(subset="body_mass_g")[::4]
    r = birds["flipper_length_mm"].corr(birds["body_mass_g"])
    # On standardized data, each step closes the gap to (r, 0) by the learning rate.
    left = (1 - script["LEARNING_RATE"]) ** np.arange(script["STEPS"] + 1)
    gap = (script["START"][0] - r) ** 2 + script["START"][1] ** 2
    errors = birds["body_mass_g"].std(ddof=0) * np.sqrt(1 - r**2 + gap * left**2)
    shown = re.findall(r"error (\d+) g", script["picture"]("en", str))
    assert list(map(int, shown)) == pytest.approx(errors, abs=0.5)
