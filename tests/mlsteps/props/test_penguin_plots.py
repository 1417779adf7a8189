import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mlsteps.props.penguin_plots import AXIS_LABELS, SPECIES_LOOKS, plot_species
from tests.oracles import MEASUREMENTS, penguins

TABLE = pd.DataFrame(penguins())


def drawn(table):
    ax = Figure().subplots()
    plot_species(ax, table, "bill_length_mm", "bill_depth_mm")
    return ax


def test_species_differ_in_both_colour_and_shape():
    colours, markers = zip(*SPECIES_LOOKS.values(), strict=True)
    assert len(set(colours)) == len(set(markers)) == 3


def test_every_measurement_has_an_axis_label():
    assert list(AXIS_LABELS) == MEASUREMENTS


def test_every_bird_is_drawn_and_each_name_is_nearest_its_own_cloud():
    ax = drawn(TABLE)
    clouds = [marks.get_offsets() for marks in ax.collections]
    assert [len(cloud) for cloud in clouds] == [151, 68, 123]
    centres = np.array([cloud.mean(axis=0) for cloud in clouds])
    spread = np.vstack(clouds).std(axis=0)
    for own, text in enumerate(ax.texts):
        gaps = (centres - text.get_position()) / spread
        assert np.linalg.norm(gaps, axis=1).argmin() == own


def test_an_absent_species_is_not_named():
    ax = drawn(TABLE[TABLE["species"] != "Gentoo"])
    assert [text.get_text() for text in ax.texts] == ["Adelie", "Chinstrap"]
