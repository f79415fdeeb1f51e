"""Putting the widgets on a site: the folder of files, a local server and the MkDocs plugin."""
