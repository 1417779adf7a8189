"""Read a table as people save it, and account for every line."""
