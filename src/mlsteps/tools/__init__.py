"""What a learner runs: the `mlsteps` command, and the guarded public functions."""
