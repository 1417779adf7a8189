"""Fill each gap with the training median of its own group."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def fill_by_group(
    values: Vector, groups: Vector, train_values: Vector, train_groups: Vector
) -> Vector:
    """Fill each nan with its group's training median."""
    filled = values.copy()
    for group in np.unique(groups):
        own = train_values[train_groups == group]
        gaps = np.isnan(values) & (groups == group)
        filled[gaps] = np.nanmedian(own)
    return filled


EXERCISE = Exercise(
    fill_by_group,
    trials=[
        (
            np.array([np.nan, 190.0, np.nan, 221.0]),
            np.array(["Gentoo", "Adelie", "Adelie", "Gentoo"]),
            np.array([180.0, 186.0, 198.0, 210.0, np.nan, 220.0]),
            np.array(["Adelie"] * 3 + ["Gentoo"] * 3),
        ),
        # Three groups, two gaps in one of them, a real zero, and a group left unused.
        (
            np.array([0.0, np.nan, -2.5, np.nan, np.nan, 7.25, np.nan]),
            np.array(list("bcbcddb")),
            np.array([9.0, 1.5, np.nan, -4.0, 0.25, 30.0, 2.0, 6.5, 2.0, 11.0, 0.0]),
            np.array(list("abcdcbbcbbd")),
        ),
    ],
    slips=[
        Slip(
            "own-statistics",
            "train_values[train_groups == group]",
            "values[groups == group]",
            "The medians come from the new rows. Take them from `train_values`.",
        ),
        Slip(
            "one-median",
            "np.nanmedian(own)",
            "np.nanmedian(train_values)",
            "Every group gets the same median. Use only the training values of that "
            "group.",
        ),
        Slip(
            "gap-in-median",
            "np.nanmedian",
            "np.median",
            "`np.median` is nan if any value is. `np.nanmedian` skips the gaps.",
        ),
        Slip(
            "mean-for-median",
            "np.nanmedian",
            "np.nanmean",
            "That is the mean. The task asks for the median, `np.nanmedian`.",
        ),
        Slip(
            "equals-nan",
            "np.isnan(values)",
            "(values == np.nan)",
            "No gap was filled. `== np.nan` is always false: find the gaps with "
            "`np.isnan`.",
        ),
        Slip(
            "known-values-replaced",
            "np.isnan(values) & ",
            "",
            "Known values were replaced too. Fill only where `np.isnan(values)` is "
            "true.",
        ),
        Slip(
            "every-group-filled",
            " & (groups == group)",
            "",
            "One group's median fills every gap. Add `groups == group` to the mask.",
        ),
        Slip("early-return", "    return filled", "        return filled"),
    ],
)

if __name__ == "__main__":
    train_values = np.array([180, 186, 198, 210, np.nan, 220])
    train_groups = np.array(["Adelie"] * 3 + ["Gentoo"] * 3)
    values = np.array([np.nan, 190, np.nan])
    groups = np.array(["Gentoo", "Adelie", "Adelie"])
    print(fill_by_group(values, groups, train_values, train_groups))
