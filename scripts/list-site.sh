#!/bin/sh
# Trunk runs this after a build: it writes the build's id and files into the service worker.
set -eu
source=$PWD/www/service-worker.js
cd "$TRUNK_STAGING_DIR"
rm -f service-worker.js
id=$(cat ./* "$source" | cksum | cut -d ' ' -f 1)
files=$(printf '%s ' *)
sed -e "s|BUILD_ID|$id|" -e "s|BUILD_FILES|${files% }|" "$source" >service-worker.js
