"""The two assignments' interfaces, with their exact names, over the core."""
