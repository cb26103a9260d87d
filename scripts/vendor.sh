#!/bin/sh
# Rebuilds the committed third-party files from the exact versions in package-lock.json.
set -eu
cd "$(dirname "$0")/.."
out=static/vendor

npm ci --ignore-scripts
rm -rf "$out" tests/browser/vendor

# Every current browser takes KaTeX's first font format, woff2, so the other two stay out.
npx esbuild scripts/vendor/*.js katex=node_modules/katex/dist/katex.css \
  --bundle --minify --format=esm --legal-comments=none --outdir="$out" --entry-names='[name]' \
  --loader:.woff2=file --asset-names='fonts/[name]' --external:'*.woff' --external:'*.ttf'

# An entry only re-exports, so it is also its bundle's type declaration.
for entry in scripts/vendor/*.js; do
  cp "$entry" "$out/$(basename "$entry" .js).d.ts"
done

mkdir -p "$out/swagger-ui" "$out/licenses" tests/browser/vendor
for file in swagger-ui-bundle.js swagger-ui-bundle.js.LICENSE.txt swagger-ui.css NOTICE; do
  cp "node_modules/swagger-ui-dist/$file" "$out/swagger-ui/"
done
for package in lit-html @preact/signals-core katex swagger-ui-dist internmap $(cd node_modules && echo d3-*); do
  cp "node_modules/$package/LICENSE" "$out/licenses/$(basename "$package").txt"
done
cp node_modules/axe-core/axe.min.js node_modules/axe-core/LICENSE tests/browser/vendor/
