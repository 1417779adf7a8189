"""The Python that runs in the reader's browser, and how it is packed."""
