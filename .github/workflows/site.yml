# Publishes the course on GitHub Pages. In Settings > Pages, set Source to "GitHub Actions".
# Then start it from the Actions tab. It has not been run on GitHub: see docs/site.md.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      solutions:
        description: Help shows the model solutions
        type: boolean
        default: true

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: pip install ".[site]"
      - run: guesslib site site ${{ !inputs.solutions && '--no-solutions' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
