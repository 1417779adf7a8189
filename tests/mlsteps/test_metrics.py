import numpy as np
import pytest
from sklearn import metrics as theirs

from mlsteps import metrics as ours


@pytest.mark.parametrize("seed", range(5))
def test_two_classes_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y = 1.0 * (rng.random(60) < 0.3)
    p = (0.3 * y + 0.7 * rng.random(60)).round(1)  # rounded, to make ties
    said = p >= 0.5
    for mine, other in [
        (ours.accuracy, theirs.accuracy_score),
        (ours.precision, theirs.precision_score),
        (ours.recall, theirs.recall_score),
        (ours.f1_score, theirs.f1_score),
        (ours.confusion_matrix, theirs.confusion_matrix),
    ]:
        assert mine(y, said) == pytest.approx(other(y, said))
    assert ours.rmse(y, p) == pytest.approx(theirs.root_mean_squared_error(y, p))
    assert ours.auc(y, p) == pytest.approx(theirs.roc_auc_score(y, p))
    curve = theirs.roc_curve(y, p, drop_intermediate=False)[:2]
    assert np.allclose(ours.roc_curve(y, p), curve)


def test_three_classes_match_scikit_learn():
    y, said = np.random.default_rng(0).integers(3, size=(2, 50))
    wanted = theirs.confusion_matrix(y, said)
    assert np.array_equal(ours.confusion_matrix(y, said, k=3), wanted)


def test_a_model_that_never_raises_an_alarm_scores_zero():
    y, said = np.array([0, 1, 1]), np.zeros(3)
    assert ours.recall(y, said) == ours.f1_score(y, said) == 0
