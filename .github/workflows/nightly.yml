# Every night: the whole suite on the embedded cluster and on kind, the explorer, and the mutants. docs/guides/nightly.md explains it.
name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make build
      # To test another engine, build it into bin/ here. An archive keeps the programs executable.
      - run: tar -cf programs.tar bin
      - uses: actions/upload-artifact@v4
        with:
          name: programs
          path: programs.tar
          retention-days: 2
          overwrite: true

  shard:
    needs: build
    runs-on: ubuntu-24.04
    # Above the run's own limit, so that there is time to save its report.
    timeout-minutes: 70
    strategy:
      fail-fast: false
      matrix:
        cluster: [embedded, kind]
        shard: [1, 2]
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: programs
      - run: tar -xf programs.tar
      - name: Allow user namespaces
        if: matrix.cluster == 'embedded'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # To test another engine, add --target, --engine-dir and --engine-version.
      - run: bin/wfconform run --cluster ${{ matrix.cluster }} --shard ${{ matrix.shard }}/2 --timeout 60m --out shard
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.cluster }}-${{ matrix.shard }}
          path: shard
          retention-days: 7
          overwrite: true

  report:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        cluster: [embedded, kind]
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: programs
      - run: tar -xf programs.tar
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-${{ matrix.cluster }}-*
          path: shards
      - name: Merge the shards
        id: merge
        run: |
          status=0
          bin/wfconform merge shards --out tonight || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          if [ -f tonight/summary.md ]; then cat tonight/summary.md >> "$GITHUB_STEP_SUMMARY"; fi
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.cluster }}
          path: tonight
          overwrite: true
      - uses: actions/cache/restore@v4
        if: ${{ !cancelled() }}
        with:
          path: earlier.json
          key: nightly-${{ matrix.cluster }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-${{ matrix.cluster }}-
      - name: Compare with the last run that gave an answer
        if: ${{ !cancelled() && hashFiles('earlier.json') != '' && hashFiles('tonight/report.json') != '' }}
        run: bin/wfconform compare earlier.json tonight -o markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Keep this run for the next
        id: keep
        if: ${{ !cancelled() && contains(fromJSON('["0", "1"]'), steps.merge.outputs.status) }}
        run: cp tonight/report.json earlier.json
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.keep.outcome == 'success' }}
        with:
          path: earlier.json
          key: nightly-${{ matrix.cluster }}-${{ github.run_id }}-${{ github.run_attempt }}

  # The explorer goes on from the night before. To test another engine, add --target, --engine-dir and --engine-version.
  explore:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 50
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: programs
      - run: tar -xf programs.tar
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/cache/restore@v4
        with:
          path: explored
          key: explored-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: explored-
      - run: bin/wfconform explore --cluster embedded --time 30m --out explored
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: findings
          path: explored
          overwrite: true
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: explored
          key: explored-${{ github.run_id }}-${{ github.run_attempt }}

  # A mutant that survives means that a scenario is missing or weak. Leave this job out to test another engine.
  mutants:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: make mutants
      - run: make mutants ARGS=-explore
