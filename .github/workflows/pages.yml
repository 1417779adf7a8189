name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    container: python:3.13-bookworm
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check and test
        run: bash .ci/run
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site, the books and the zips
        run: .course-env/bin/python -m lessonkit.publish
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
          MLSTEPS_REQUIRE_ALL: "true"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
