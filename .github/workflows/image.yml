# Builds the Docker image, tries it with deploy/compose.yaml, and publishes the image that was tried.
name: Image

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: image-${{ github.ref }}

jobs:
  # It runs other people's packages, so it has no right to publish.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: docker build --tag barbu .
      - name: Try it on SQLite
        run: tools/try_image.sh
      - name: Try it on PostgreSQL
        run: tools/try_image.sh --profile postgres
      - if: github.event_name == 'push'
        run: docker save --output image.tar barbu
      - if: github.event_name == 'push'
        uses: actions/upload-artifact@v5
        with:
          name: image
          path: image.tar
          retention-days: 1

  publish:
    if: github.event_name == 'push' && vars.BARBU_REGISTRY != ''
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      packages: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: image
      - name: Publish it as main, or as its version and latest
        env:
          REGISTRY: ${{ vars.BARBU_REGISTRY }}
          TOKEN: ${{ github.token }}
        run: |
          docker load --input image.tar
          docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          tags=("${GITHUB_REF_NAME#v}")
          if [ "$GITHUB_REF_TYPE" = tag ]; then tags+=(latest); fi
          for tag in "${tags[@]}"; do
            docker tag barbu "$REGISTRY/${GITHUB_REPOSITORY,,}:$tag"
            docker push "$REGISTRY/${GITHUB_REPOSITORY,,}:$tag"
          done
