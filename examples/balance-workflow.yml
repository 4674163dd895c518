# A balance gate for GitHub Actions. Copy it to .github/workflows/ and set the three values under `env`.
# Record the baseline first, and commit it:
#   candlesim check baseline --baseline ci/balance.toml --update
name: balance

on: [push, pull_request]

permissions:
  contents: read

env:
  SCENARIOS: baseline        # built-in names or files, with spaces between
  BASELINE: ci/balance.toml
  CANDLESIM_SOURCE: .        # the folder of this repository that holds candlesim's Cargo.toml

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7

      - name: Build candlesim
        run: |
          rustup update stable
          cargo +stable install --locked --path "$CANDLESIM_SOURCE"

      # An inconclusive check (status 3) fails the job too. To let it through, append: || [ $? -eq 3 ]
      - name: Check the balance
        run: |
          read -ra scenarios <<< "$SCENARIOS"
          candlesim check "${scenarios[@]}" --baseline "$BASELINE" \
            --out balance --junit balance/junit.xml --markdown "$GITHUB_STEP_SUMMARY"

      - name: Keep the tables
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: balance
          path: balance
