"""Finding the entries that fit a question: by meaning, words, dates and context."""
