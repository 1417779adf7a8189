import pytest

from mlsteps.props import timing


@pytest.mark.parametrize(
    ("seconds", "quickest"),
    [([0.5, 0.1, 0.3], 100), ([0.001] * 19 + [0.0005], 0.5)],
    ids=["a slow call runs three times", "a quick one twenty"],
)
def test_only_the_quickest_run_counts(monkeypatch, seconds, quickest):
    waiting, spent = list(seconds), []
    monkeypatch.setattr(timing, "perf_counter", lambda: sum(spent))
    result = timing.milliseconds(lambda runs: spent.append(runs.pop(0)), waiting)
    assert result == pytest.approx(quickest)
    assert not waiting
