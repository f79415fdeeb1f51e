"""Exercises whose answers come from the core, and which say what went wrong."""
