#!/bin/sh
# Tries the candlesim in the folder BUILD, and packs it with the manual in target/archives.
#   scripts/pack.sh BUILD TARGET
set -eu
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
case $2 in
    *windows*) program=$build/candlesim.exe ;;
    *) program=$build/candlesim ;;
esac
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The recorded games must come out alike on this system too.
"$program" check baseline --baseline .ci/balance.toml --out "$scratch/check" --report

name=candlesim-$("$program" --version | cut -d ' ' -f 2)-$2
mkdir -p "$scratch/$name" target/archives
cp -R "$program" README.md CHANGELOG.md LICENSE docs examples cluster "$scratch/$name"
cp src/report/assets/vendor/LICENSES.txt "$scratch/$name/LICENSES-report.txt"
archives=$PWD/target/archives
cd "$scratch"
case $2 in
    *windows*) 7z a "$archives/$name.zip" "$name" ;;
    *) tar -czf "$archives/$name.tar.gz" "$name" ;;
esac
