"""Checking a student's Python against ours. In the browser this runs only in the sandbox."""
