"""Importing this does once the work that every lesson's process would begin with.

The process that they are forked from imports it. Nothing else should.
"""

import gc
import importlib

import matplotlib.pyplot as plt

from lessonkit.running import runner, svg

importlib.import_module("pandas")
runner.prepare_matplotlib()
plt.plot([0, 1], label="$x^2$")  # finds the fonts, and builds the parser of formulas
plt.legend()
svg.to_svg(plt.gcf())
plt.close()
gc.freeze()  # or each fork would copy all these objects, as it looks for garbage
