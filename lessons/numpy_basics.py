"""The NumPy that the course needs, with a picture for each idea."""

from lessonkit import record

# isort: split

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.props.array_plots import board, draw_array, draw_sign

# %% first
lengths = np.array([38, 50, 48, 40])  # in mm

print(lengths / 10)  # in cm

# %% pairs
depths = np.array([21, 18, 15, 18])

print(lengths - depths)

# %% elementwise
ax = board(rows=4)
draw_array(ax, lengths, (3, 0), lit=1)
draw_array(ax, depths, (3, 1.3), lit=1)
draw_array(ax, lengths - depths, (3, 3), lit=1)
draw_sign(ax, "$-$", (2.4, 1.8))
draw_sign(ax, "$=$", (2.4, 3.5))
plt.show()

# %% summaries
print("Sum:", np.sum(lengths))
print("Mean:", np.mean(lengths))
print("Largest:", np.max(lengths))
print("Its position:", np.argmax(lengths))

# %% making
print(np.zeros(3), np.ones(3))
print(np.arange(5))
print(np.linspace(0, 1, 5))

# %% table
table = np.column_stack([lengths, depths])

print(table)
print(table.shape, lengths.shape)

# %% shapes
ax = board(rows=5)
draw_array(ax, lengths, (0.2, 1), title="(4,)")
draw_array(ax, table, (5.3, 1), title="(4, 2)")
draw_array(ax, table[:, :1], (8.5, 1), title="(4, 1)")
plt.show()

# %% picking
ax = board(rows=5)
draw_array(ax, table, (0.1, 1), "[1, 0]", lit=np.s_[1, 0])
draw_array(ax, table, (2.7, 1), "[1]", lit=1)
draw_array(ax, table, (5.3, 1), "[:, 0]", lit=np.s_[:, 0])
draw_array(ax, table, (7.9, 1), "[1:3]", lit=np.s_[1:3])
plt.show()

# %% indexing
print(table[1, 0])  # row 1, column 0
print(table[1])  # row 1
print(table[:, 0])  # every row, column 0
print(table[1:3])  # rows 1 and 2

# %% sieve
ax = board(rows=4)
draw_array(ax, lengths, (4, 0), lit=lengths > 45)
draw_array(ax, lengths > 45, (4, 1.3), lit=lengths > 45)
draw_array(ax, lengths[lengths > 45], (5, 3), lit=np.s_[:])
draw_sign(ax, "the array", (2.3, 0.5))
draw_sign(ax, "the mask", (2.3, 1.8))
draw_sign(ax, "what is kept", (2.3, 3.5))
plt.show()

# %% masks
is_long = lengths > 45

print(is_long)
print(lengths[is_long])
print("Count:", np.sum(is_long))
print("Share:", np.mean(is_long))

# %% directions
ax = board(rows=7)
draw_array(ax, table, (1, 1), "axis=0", lit=np.s_[:, 0])
draw_sign(ax, r"$\downarrow$", (1.5, 5.5))
draw_array(ax, table.sum(axis=0), (1, 6), lit=0)
draw_array(ax, table, (5, 1), "axis=1", lit=0)
draw_sign(ax, r"$\rightarrow$", (7.5, 1.5))
draw_array(ax, table.sum(axis=1, keepdims=True), (8, 1), lit=0)
plt.show()

# %% axis
print(np.sum(table, axis=0))  # one for each column
print(np.sum(table, axis=1))  # one for each row
print(np.sum(table))  # one for the whole table

# %% repeating
means = np.mean(table, axis=0)

ax = board(rows=5)
draw_array(ax, table, (0.5, 1), "(4, 2)")
draw_sign(ax, "$-$", (3.25, 3))
draw_array(ax, np.tile(means, (4, 1)), (4, 1), "(2,)", lit=0)
draw_sign(ax, "$=$", (6.75, 3))
draw_array(ax, table - means, (7.5, 1), "(4, 2)")
plt.show()

# %% broadcasting
means = np.mean(table, axis=0)

print(means)
print(table - means)


# %% hints
def spread(values: np.ndarray) -> float:
    """The gap between the largest and the smallest."""
    return np.max(values) - np.min(values)


print(spread(lengths))

# %% [record]
record(deep_mean=np.mean(depths[lengths > 45]))
distances = np.sqrt(np.sum((table - [46, 15]) ** 2, axis=1))
record(distances=distances, nearest=np.argmin(distances))

# %% slips
print([38, 50] * 2)  # a list, not an array
column = table[:, :1]  # shape (4, 1)
print((lengths - column).shape)
