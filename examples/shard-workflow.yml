# Plays one run on four GitHub Actions machines, in a repository that holds candlesim's source and mine.toml.
on: workflow_dispatch
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --path .
      - run: candlesim run mine.toml --shard ${{ matrix.shard }}/4 --out part
      - uses: actions/upload-artifact@v4
        with: { name: "part-${{ matrix.shard }}", path: part }
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --path .
      - uses: actions/download-artifact@v4
        with: { pattern: "part-*", path: parts }
      - run: candlesim merge parts/* --out results
      - uses: actions/upload-artifact@v4
        with: { name: results, path: results }
