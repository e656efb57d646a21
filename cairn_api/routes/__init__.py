"""The HTTP door. A route translates and nothing more."""
