site_name: Gramarium
# site/ holds source, and MkDocs empties its output folder.
site_dir: build/www
