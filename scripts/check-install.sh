#!/bin/sh
# Installs the last commit from a `cargo package` archive and from a git URL, and runs each binary in an
# empty folder. Arguments, such as --debug, go to `cargo install`.
set -eu
cd "$(dirname "$0")/.."
repository=$PWD
commit=$(git rev-parse HEAD)
CARGO_TARGET_DIR=$(realpath "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

version=$(cargo pkgid | sed 's/.*[#@]//')
cargo package --locked --no-verify
# The archive's files are dated 2006. Without -m, cargo would take an older build in the target folder for theirs.
tar -xmf "$CARGO_TARGET_DIR/package/candlesim-$version.crate" -C "$scratch"
cargo install --locked --root "$scratch/archive" --path "$scratch/candlesim-$version" "$@"
rm -r "$scratch/candlesim-$version"
cargo install --locked --root "$scratch/git" --git "file://$repository" --rev "$commit" "$@"

for source in archive git; do
    mkdir "$scratch/$source/empty"
    cd "$scratch/$source/empty"
    candlesim=$scratch/$source/bin/candlesim
    "$candlesim" run baseline --games 100 --out results --quiet
    grep -q '^win_rate.fury,' results/summary.csv
    "$candlesim" replay results --game 7 > replay.txt
    "$candlesim" validate readings/bare-ratios
done
diff -r "$scratch/archive/empty" "$scratch/git/empty"
echo "Both installations work, and give the same results."
