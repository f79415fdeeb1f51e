site_name: Gramarium
site_description: N-gram language models, smoothing and transducers that run in your browser and explain every number.
# site/ holds source, and MkDocs empties its output folder.
site_dir: build/www
hooks: [scripts/mkdocs_guard.py, scripts/mkdocs_drawings.py]
copyright: MIT licence. Your text never leaves your browser.

theme:
  name: material
  font: false # Web fonts would come from another host.
  logo: assets/logo.svg
  favicon: assets/favicon.svg
  features: [navigation.tabs, navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra:
  generator: false
extra_css: [assets/site.css]
extra_javascript: [assets/site.js]
plugins: [search, gramarium]

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true
  - toc:
      permalink: true

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Home: index.md
  - Lessons:
      - lessons/counting.md
      - lessons/smoothing.md
      - lessons/generating.md
      - lessons/perplexity.md
      - lessons/gamma.md
      - lessons/characters.md
      - lessons/transducers.md
      - lessons/building-a-machine.md
  - Playground: playground.md
  - Practice:
      - practice/cs447.md
      - practice/cis530.md
  - Teach:
      - teach/embedding.md
      - teach/exercises.md
  - Reference:
      - reference/widgets.md
      - reference/python.md
      - reference/command-line.md
      - reference/models.md
      - reference/conventions.md
      - reference/transducers.md
      - reference/formats.md
      - reference/performance.md
      - reference/architecture.md
      - Changelog: changelog.md
      - Notices: notices.md
