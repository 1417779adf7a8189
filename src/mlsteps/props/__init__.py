"""What the lessons need but do not teach: loading data, plots, sound and timing."""
