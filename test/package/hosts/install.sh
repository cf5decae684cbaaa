#!/usr/bin/env bash
# Installs the frameworks and runtimes that `npm run test:package` runs the package in.
# Other versions of Node come from conda-forge, through micromamba.
set -euo pipefail
cd "$(dirname "$0")"

npm ci --no-audit --no-fund
for version in $(node -p "require('./package.json').nodes.join(' ')"); do
  micromamba create --quiet --yes --prefix "$PWD/node_modules/.node/$version" \
    --override-channels --channel conda-forge "nodejs=$version"
done
