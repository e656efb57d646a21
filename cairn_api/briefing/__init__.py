"""Briefings and answers: what is recalled, how it is quoted to a model, and what comes back."""
