"""`mlsteps fit`: from a reader's own table to a report, a figure and a script."""
