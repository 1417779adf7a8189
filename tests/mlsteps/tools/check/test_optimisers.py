"""Descents that remember their gradients, each written from its paper's recurrence."""

import pytest

from tests.mlsteps.tools.check.slips import assert_right_until_the_slip

HEAD = """\
import numpy as np
X, y = np.c_[np.ones(6), [1.0, 2, 4, 7, 8, 3]], np.array([9.0, 12, 19, 27, 28, 17])
"""
LOOP = """\
theta, v, s, lr = np.zeros(2), 0, 0, 0.01
for t in range(1, 200):
    g = X.T @ (X @ theta - y) / len(y)
"""
STEPS = {
    "momentum": "v = 0.9 * v - lr * g; theta = theta + v",
    "averaged momentum": "v = 0.8 * v + 0.2 * g; theta = theta - lr * v",
    "Adagrad": "s = s + g**2; theta = theta - lr * g / (np.sqrt(s) + 1e-7)",
    "RMSprop": "s = 0.9 * s + 0.1 * g**2; theta = theta - lr * g / np.sqrt(s + 1e-8)",
    "Adam": "v = 0.9 * v + 0.1 * g; s = 0.999 * s + 0.001 * g**2\n"
    "    theta = theta - lr * v / (1 - 0.9**t) / np.sqrt(s / (1 - 0.999**t) + 1e-8)",
}


@pytest.mark.parametrize("name", STEPS)
def test_a_wrong_gradient_does_not_pass(name):
    code = f"{LOOP}    {STEPS[name]}"
    assert_right_until_the_slip(HEAD, code, "- y)", "+ y)", 2, "cannot be judged")


@pytest.mark.parametrize("name", STEPS)
def test_a_step_uphill_is_named(name):
    code = f"{LOOP}    {STEPS[name]}"
    assert_right_until_the_slip(HEAD, code, "- lr", "+ lr", 1, "[wrong-sign]")


def test_adagrad_must_keep_a_sum_for_each_parameter():
    code = f"{LOOP}    {STEPS['Adagrad']}"
    assert_right_until_the_slip(HEAD, code, "g**2", "g[0] ** 2", 2, "cannot be judged")
