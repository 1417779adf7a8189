# Written once, in English: locales/zh/interface.toml has the Chinese.
site_name: First Steps in Machine Learning
site_description: From "what is learning?", through gradient descent that you wrote, to an honest model of your own data.
copyright: Free to read, copy and teach from, under the MIT licence.

# Where the site is published, such as https://example.org/mlsteps/
site_url: !ENV [SITE_URL, ""]

# The navigation comes from course.toml.

# The project's own documents, and the terms, which the glossary page gathers.
exclude_docs: |
  /*.md
  /screenshot.png
  terms/

hooks:
  - src/lessonkit/site/hooks.py

watch: [course.toml, data, lessons, locales, includes, src/mlsteps, theme]

theme:
  name: material
  custom_dir: theme
  font: false  # no request may go to another host
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: 深色 / Dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/white-balance-sunny, name: 浅色 / Light theme}

extra_css:
  - assets/site.css
  - assets/lesson.css
  - assets/quiz.css
  - assets/interactive.css
  - assets/networks.css
  - assets/editor.css
  - assets/print.css

extra:
  generator: false
  alternate: true  # turns on theme/partials/alternate.html
  languages: {zh: 中文, en: English}
  require_runtime: !ENV [MLSTEPS_REQUIRE_ALL, false]  # Python for the browser
  only: !ENV [LESSONKIT_ONLY, ""]  # slugs; other pages are cut to their headings
  # Set by `python -m lessonkit.publish`.
  offline: !ENV [LESSONKIT_OFFLINE, false]
  published: !ENV [LESSONKIT_PUBLISHED, ""]

plugins: []  # the search is the course's own

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - sane_lists
  - tables
  - toc: {permalink: "#", permalink_title: "", toc_depth: 2}
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
