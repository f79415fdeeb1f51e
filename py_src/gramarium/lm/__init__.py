"""N-gram language models: counts, smoothing rules, and all that follows from them."""
