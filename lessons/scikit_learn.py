"""The library's answers, beside our own."""

from lessonkit import record, use_data

use_data("food_trucks.csv", "tumours.csv")

# %% imports
import matplotlib.pyplot as plt
import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% first
inputs = np.array([[1], [2], [3]])  # shape (3, 1)

line = LinearRegression()
line.fit(inputs, [2, 2, 5])
print(line.coef_.round(2), line.predict([[4]]).round(2))

# %% setup
from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, normal_equation
from mlsteps.logistic import logistic_cost, logistic_gradient
from mlsteps.metrics import accuracy
from mlsteps.preparation import standardize
from mlsteps.props.datasets import columns, load_food_trucks, load_tumours
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL
from mlsteps.ridge import ridge_solution
from mlsteps.validation import cross_validate, k_folds

population, profit = load_food_trucks()
cities = population.reshape(-1, 1)

tumours = load_tumours()
X = columns(tumours, "mean_radius", "mean_texture")
y = tumours["malignant"].astype(int)


def our_theta(X: Matrix, y: Vector) -> Vector:
    """Standardize, then fit a logistic regression by descent."""
    design = add_intercept(standardize(X, X))
    start = np.zeros(design.shape[1])
    theta, _ = gradient_descent(
        design, y, start, 2, 800, logistic_cost, logistic_gradient
    )
    return theta


def our_method(X: Matrix, y: Vector, X_new: Matrix) -> Vector:
    """Fit to X and y, then classify X_new."""
    return add_intercept(standardize(X_new, X)) @ our_theta(X, y) >= 0


# %% same
def theta_of(model: object) -> Vector:
    """The intercept, then the weights."""
    return np.append(model.intercept_, model.coef_)


design = add_intercept(cities)
line = LinearRegression().fit(cities, profit)
print("ours:   ", normal_equation(design, profit).round(6))
print("library:", theta_of(line).round(6))

ridge = Ridge(alpha=100).fit(cities, profit)
print("ours:   ", ridge_solution(design, profit, 100).round(6))
print("library:", theta_of(ridge).round(6))

# %% defaults
scaled = StandardScaler().fit(X).transform(X)
ours = our_theta(X, y)
default = theta_of(LogisticRegression().fit(scaled, y))

print("ours:   ", ours.round(2))
print("library:", default.round(2))

# %% no-penalty
plain = LogisticRegression(C=1e9, tol=1e-10)
print("ours:   ", ours.round(4))
print("library:", theta_of(plain.fit(scaled, y)).round(4))

# %% sweep
Cs = 10 ** np.linspace(-3, 3, 13)
fits = [LogisticRegression(C=C, tol=1e-8).fit(scaled, y) for C in Cs]
weights = np.array([fit.coef_[0] for fit in fits])

# %% penalty
fig, ax = plt.subplots(figsize=(5.2, 3.4))
for j, color, name in [(0, DATA, "radius"), (1, CONTRAST, "texture")]:
    ax.plot(Cs, weights[:, j], "o-", color=color, markersize=4)
    ax.axhline(ours[j + 1], color=color, linestyle="--", linewidth=1)
    ax.text(1000, ours[j + 1] - 0.4, name, color=color, ha="right")
ax.axvline(1, color=GUIDE, linewidth=1)
ax.text(1.2, 2.1, "the default", color=GUIDE)
ax.text(0.001, ours[1] + 0.1, "our weight", color=DATA)
ax.set(xscale="log", xlabel="C (larger means less penalty)", ylabel="Weight")
ax.set_ylim(0, 4.3)
plt.show()

# %% steps
fig, ax = plt.subplots(figsize=(5.2, 3.2))
box = {"boxstyle": "round,pad=0.5", "alpha": 0.2, "linewidth": 0}
arrow = {"arrowstyle": "->", "color": GUIDE, "linewidth": 1.5}
centred = {"ha": "center", "va": "center"}
for x, name, color, learns, uses in [
    (1.15, "StandardScaler", DATA, "learn means\nand deviations", "scale\nwith them"),
    (2.5, "LogisticRegression", MODEL, "learn\nthe weights", "predict\nwith them"),
]:
    ax.text(x, 1.5, name, color=color, **centred)
    ax.text(x, 1, learns, bbox=box | {"color": color}, **centred)
    ax.text(x, 0, uses, bbox=box | {"color": color}, **centred)
    ax.annotate("", (x, 0.3), (x, 0.7), arrowprops=arrow | {"color": color})
for height, call in [(1, "fit:\ntraining\nrows"), (0, "predict:\nnew\nrows")]:
    ax.text(0, height, call, **centred)
    for x in [0.35, 1.72]:
        ax.annotate("", (x + 0.25, height), (x, height), arrowprops=arrow)
ax.set(xlim=(-0.3, 3.1), ylim=(-0.4, 1.7))
ax.axis("off")
plt.show()

# %% pipeline
model = make_pipeline(StandardScaler(), LogisticRegression())
model.fit(X, y)

new = [[15, 20]]  # radius and texture, not scaled
print(model.predict(new), model.predict_proba(new).round(2))

# %% [record]
record(chance=model.predict_proba(new)[0, 1])

# %% scores
folds = StratifiedKFold(5, shuffle=True, random_state=0)
baseline = DummyClassifier(strategy="most_frequent")

for each in [baseline, model]:
    scores = cross_val_score(each, X, y, cv=folds, scoring="accuracy")
    print(scores.round(2), f"{scores.mean():.3f}")

# %% [record]
record(score=scores.mean(), baseline=cross_val_score(baseline, X, y, cv=folds).mean())

# %% same-folds
exact = make_pipeline(StandardScaler(), plain)
same = k_folds(len(y), 5)
scores = cross_val_score(exact, X, y, cv=same, scoring="accuracy")
print(cross_validate(our_method, accuracy, X, y).round(3))
print(scores.round(3))

# %% [record]
design = add_intercept(scaled)
record(changed=np.sum((design @ ours >= 0) != (design @ default >= 0)), m=len(y))
shares = [y[held].mean() for _, held in k_folds(len(y), 5)]
record(shares=[min(shares), max(shares)], share=y.mean())

# %% no-labels
from mlsteps.k_means import k_means
from mlsteps.pca import fit_pca

# The first principal component.
print("ours:   ", fit_pca(X, 1)[1][:, 0].round(6))
print("library:", PCA(1).fit(X).components_[0].round(6))

# The first of two centres, from the same start.
clustering = KMeans(2, init=X[:2], n_init=1, tol=0).fit(X)
print("ours:   ", k_means(X, X[:2])[1][0].round(6))
print("library:", clustering.cluster_centers_[0].round(6))
