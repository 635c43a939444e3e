#!/bin/sh
# Trunk runs this after a build: it replaces the one WebAssembly module by a core and chunks, each optimised.
set -eu
work=$PWD/target/split
whole=$(basename "$TRUNK_STAGING_DIR"/page-*_bg.wasm)
rm -rf "$work/site"
mkdir -p "$work/site"
cargo run --quiet --locked --manifest-path scripts/split/Cargo.toml --target-dir "$work" -- \
  "$TRUNK_STAGING_DIR/$whole" "$work/site"

cd "$work/site"
printf '%s\n' *.wasm | xargs -P 0 -I FILE wasm-opt FILE -o FILE -Os --strip-debug --strip-producers
# A chunk fits only the core that it was cut from, so all have one hash.
name=page-$(cat ./*.wasm | cksum | cut -d ' ' -f 1)
for file in *.wasm; do cp "$file" "$TRUNK_STAGING_DIR/$name-$file"; done

cd "$TRUNK_STAGING_DIR"
rm "$whole"
sed "s|$whole|$name-core.wasm|g" index.html >"$work/index.html"
mv "$work/index.html" .
