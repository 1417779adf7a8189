"""Read a table as people save it, and account for every line.

A *record* is a row of cells as text (`text`, `workbook`). The first records show the
*layout*: the header, and where the *body* starts. Every later cell becomes a value and
a *form*, which is how it was written (`cells`, `grid`). All the forms in a column
decide what the column is (`columns`, `marks`, `dates`). Last, arithmetic finds the
*summaries*, rows that are computed from other rows (`subtotals`, `edges`).

A *doubt* is a place that can be read in two ways. It stops the reading, with an
`InputError` that names the place and what settles it. `table` ties it all together.
"""
