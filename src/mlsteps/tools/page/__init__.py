"""Runs the blocks of a lesson, inside the reader's browser."""
