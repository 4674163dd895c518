# Plays one run on four GitHub Actions machines, in a repository that holds candlesim's source and mine.toml.
on: workflow_dispatch
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - run: cargo install --locked --path .
      - run: candlesim run mine.toml --shard ${{ matrix.shard }}/4 --out part
      - uses: actions/upload-artifact@v7
        with: { name: "part-${{ matrix.shard }}", path: part }
  merge:
    needs: shard
    if: ${{ !cancelled() }} # so that merge names a shard that failed
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: cargo install --locked --path .
      - uses: actions/download-artifact@v8
        with: { pattern: "part-*", path: parts }
      - run: candlesim merge parts/* --out results
      - uses: actions/upload-artifact@v7
        with: { name: results, path: results }
