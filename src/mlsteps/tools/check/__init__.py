"""Judges a learner's code by what it does, and names the mistake.

source -> loading -> discovery -> (roles, layouts, calling) -> matching -> judging
-> report. `behaviours` has the right answers and each mistake's wrong ones.
"""
