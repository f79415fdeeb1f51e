"""Text to sentences, and sentences to compact strings of word ids."""
