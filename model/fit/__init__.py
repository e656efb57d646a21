"""Fitting every learned number. Each subject has a module with `fit(data)`, which writes to `reverie/fitted`."""
