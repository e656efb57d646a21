"""The experiment: which context lets a reader answer questions about a person? See docs/experiment.md."""
