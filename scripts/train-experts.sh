#!/bin/sh
# Trains the shipped players and chances of winning again, and writes them into the source. Build again afterwards.
# With `mended`, it trains that scenario's experts further instead: do that after changing its rules.
set -eu
cd "$(dirname "$0")/.."
cargo build --release
model=src/models/candlebre
out=target/training

# keep FILE KEY TARGET: takes the text of a policy out of a scenario.
keep() {
    sed -n "s/^$2 = '\({.*\)'$/\1/p" "$out/$1" >"$model/$3"
}

train() {
    target/release/candlesim train "$@" --set "diplomacy.answers=$answers" --out $out --force
}

for answers in formula choice; do
    if [ "${1:-}" = mended ]; then
        train mended --set 'factions.*.player=balanced' --from expert --games 10000
        keep trained.toml policy "players/learnt/shipped/mended.$answers.json"
    else
        train baseline
        keep trained.toml policy "players/learnt/shipped/expert.$answers.json"
        train baseline --odds
        keep odds.toml model "measure/odds/$answers.json"
    fi
done
