"""The before/after runner that the corpus, the generator and the real projects share."""
