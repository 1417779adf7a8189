"""Take two voices apart, by whitening and one rotation."""

from lessonkit import record, share, use_data

use_data("voice_story.wav", "voice_cards.wav")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mlsteps.arrays import Matrix
from mlsteps.props.plots import DATA, GUIDE, MODEL, OPTIMUM
from mlsteps.props.sound import RATE, load_voices, save_sound
from mlsteps.separation import correlations, match

V = load_voices()  # column 0: the story; column 1: the cards


def score(results: Matrix, voices: Matrix = V) -> float:
    """The correlation with the voice that is recovered worse."""
    _, likeness = match(results, voices)
    return likeness.min()


def plot_cloud(ax: Axes, cloud: Matrix, title: str, letter: str) -> None:
    """One dot an instant, and a grey line along each voice."""
    ax.plot(*cloud[::100].T, ".", color=DATA, markersize=3)
    arms = np.linalg.lstsq(V, cloud)[0]
    for arm, voice, up in zip(arms, ["story", "cards"], [-1, 1], strict=True):
        end = 6.5 * arm / np.abs(arm).max()
        end *= up * np.sign(end @ [0.1, 1])  # the end that gets the label
        ax.plot(*np.array([-end, end]).T, color=GUIDE, linewidth=0.8)
        ax.text(end[0], end[1] + 1.4 * up, voice, ha="center", va="center")
    ax.set(title=title, xlabel=f"${letter}_1$", ylabel=f"${letter}_2$")
    ax.set(xlim=(-9, 9), ylim=(-9, 9), aspect="equal")


# %% [record]
record(m=len(V), rate=RATE)

# %% waveforms
sounds = {"story": V[:, 0], "cards": V[:, 1], "microphone 2": V.sum(axis=1)}
seconds = np.arange(len(V)) / RATE

fig, axes = plt.subplots(3, sharex=True, sharey=True, figsize=(5.2, 3.9))
for ax, (name, sound) in zip(axes, sounds.items(), strict=True):
    ax.plot(seconds[::40], sound[::40], color=DATA, linewidth=0.6)
    ax.set(title=name, yticks=[0])
axes[1].set_ylabel("Air pressure")
axes[2].set_xlabel("Time (seconds)")
plt.show()

# %% mix
A = np.array([[1, 0.5], [1, 1]])  # one row a microphone
X = V @ A.T  # one row an instant: (m, 2)

save_sound("microphone_1.wav", X[:, 0])
save_sound("microphone_2.wav", X[:, 1])
print(f"Score of the mixtures: {score(X):.2f}")

# %% [record]
record(mixed=score(X))

# %% clouds
fig, axes = plt.subplots(1, 2, figsize=(5.2, 2.9), layout="constrained")
plot_cloud(axes[0], V, "Voices", "v")
plot_cloud(axes[1], X, "Microphones", "x")
plt.show()

# %% whiten
from mlsteps.separation import whiten

U = whiten(X)
print(f"Score after whitening: {score(U):.2f}")

# %% [record]
record(whitened=score(U), microphones_alike=np.corrcoef(X.T)[0, 1])

# %% search
from mlsteps.separation import kurtosis, spikiest_angle, turn

angle = spikiest_angle(U)
Y = turn(U, angle)

save_sound("result_1.wav", Y[:, 0])
save_sound("result_2.wav", Y[:, 1])
print(f"At {angle} degrees: score {score(Y):.4f}")

# %% [record]
record(angle=angle, turned=score(Y), signed=correlations(Y, V))
record(story_kurtosis=kurtosis(V[:, 0]), cards_kurtosis=kurtosis(V[:, 1]))
record(steady=kurtosis(np.array([1, -1] * 4)))
record(burst=kurtosis(np.array([2, -2, 0, 0, 0, 0, 0, 0])))
record(halfway=score(turn(U, angle - 45)))
share(rate=RATE, cloud=U[::100].round(2), arms=correlations(V, U))
share(whitening=np.linalg.lstsq((X - X.mean(axis=0)) / X.std(axis=0), U)[0])
share(moments=[np.mean(U[:, 0] ** (4 - k) * U[:, 1] ** k) for k in range(5)])

# %% curve
angles = np.arange(0, 181, 3)
spikiness = [kurtosis(turn(U, a)[:, 0]) for a in angles]

fig, ax = plt.subplots(figsize=(5.2, 3), layout="constrained")
ax.plot(angles, spikiness, color=MODEL)
for a, voice in [(angle - 90, "story"), (angle, "cards")]:
    peak = kurtosis(turn(U, a)[:, 0])
    ax.plot(a, peak, "o", color=OPTIMUM)
    ax.text(a, peak + 1.5, voice, ha="center")
ax.set(xlabel="Rotation (degrees)", ylabel="Kurtosis of $y_1$")
ax.set(xticks=[0, 45, 90, 135, 180], ylim=(0, 32))
plt.show()

# %% turned
fig, axes = plt.subplots(1, 2, figsize=(5.2, 2.9), layout="constrained")
plot_cloud(axes[0], U, "Whitened", "u")
plot_cloud(axes[1], Y, "Whitened and rotated", "y")
plt.show()

# %% one-line
from mlsteps.separation import one_line_svd, separate

unwhitened = X @ one_line_svd(X)
save_sound("unwhitened.wav", unwhitened[:, 0])

print(f"One-liner alone: {score(unwhitened):.4f}")
print(f"Whitening first: {score(separate(X)):.4f}")

# %% [record]
record(alone=score(unwhitened), separated=score(separate(X)))

# %% rooms
rng = np.random.default_rng(0)
alone, both = [], []
for _ in range(10):
    mixed = V @ rng.uniform(0.1, 1, size=(2, 2)).T
    alone.append(score(mixed @ one_line_svd(mixed)))
    both.append(score(separate(mixed)))

print(f"Alone: {min(alone):.4f} to {max(alone):.4f}")
print(f"Whitened: {min(both):.4f} to {max(both):.4f}")

# %% [record]
record(alone_range=[min(alone), max(alone)], both_range=[min(both), max(both)])

# %% failures
story = V[:, 0]
twins = np.column_stack([story, np.roll(story, RATE)])  # one second apart
late = np.roll(V[:, ::-1], RATE // 20, axis=0)  # swapped, and 0.05 s late
echoed = separate(X + 0.5 * late)
save_sound("echoed.wav", echoed[:, 0])

print(f"Equal kurtosis: {score(separate(twins @ A.T), twins):.2f}")
print(f"One microphone: {score(separate(X[:, :1])):.2f}")
print(f"Echoes: {score(echoed):.2f}")

# %% [record]
record(twins=score(separate(twins @ A.T), twins), echoed=score(echoed))
record(one_microphone=score(separate(X[:, :1])))
white = whiten(twins @ A.T)
searched = turn(white, spikiest_angle(white))
record(twins_searched=score(searched, twins))
