#!/bin/sh
# Trains the shipped players and chances of winning again, and writes them into the source. Build again afterwards.
# With `mended`, it trains that scenario's experts further instead: do that after changing its rules.
# Set CANDLESIM to use a binary that is already built.
set -eu
cd "$(dirname "$0")/.."
[ -n "${CANDLESIM:-}" ] || cargo build --release
candlesim=${CANDLESIM:-target/release/candlesim}
model=src/models/candlebre
out=target/training

# train NAME ARGUMENT...
train() {
    name=$1
    shift
    "$candlesim" train "$@" --set "diplomacy.answers=$answers" --out "$out/$answers/$name" --force
}

# keep FILE KEY TARGET: takes the text of the last policy out of a scenario.
keep() {
    sed -n "s/^$2 = '\({.*\)'$/\1/p" "$out/$answers/$1" | tail -n 1 >"$model/$3"
}

# harden SCENARIO PLAYER POOL: self-play forgets to guard against what none of its selves still does. So a challenger
# finds that, and then goes on learning with the pool for rivals.
harden() {
    train challenger "$1" --challenger --from "$2" --games 15000
    train pool "$out/$answers/challenger/challenger.toml" --from challenger --set "factions.*.player=$3" --games 15000
}

for answers in formula choice; do
    if [ "${1:-}" = mended ]; then
        harden mended expert expert,challenger,balanced
        keep pool/trained.toml policy "players/learnt/shipped/mended.$answers.json"
    else
        train expert baseline
        harden "$out/$answers/expert/trained.toml" trained trained,challenger,balanced,balanced,balanced,balanced
        keep pool/trained.toml policy "players/learnt/shipped/expert.$answers.json"
        train odds baseline --odds
        keep odds/odds.toml model "measure/odds/$answers.json"
    fi
done
