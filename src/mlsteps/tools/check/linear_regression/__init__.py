"""Judge a free-form program of linear regression."""
