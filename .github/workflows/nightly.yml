# Every night: the whole suite on the embedded cluster and on kind, the explorer, their history, and the mutants. docs/guides/nightly.md explains it.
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
      - uses: actions/cache/restore@v4
        with:
          path: runs/${{ matrix.cluster }}
          key: runs-${{ matrix.cluster }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: runs-${{ matrix.cluster }}-
      - name: Merge the shards, and mark what is new
        run: |
          mkdir -p runs/${{ matrix.cluster }}
          bin/wfconform merge shards --earlier runs --out tonight
      - name: Show the summary, and keep the last 365 runs
        id: keep
        if: ${{ !cancelled() && hashFiles('tonight/report.json') != '' }}
        run: |
          cat tonight/summary.md >> "$GITHUB_STEP_SUMMARY"
          cp tonight/report.json "runs/${{ matrix.cluster }}/$(date +%FT%H%M%S).json"
          find runs -name '*.json' | sort | head -n -365 | xargs -r rm
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.keep.outcome == 'success' }}
        with:
          path: runs/${{ matrix.cluster }}
          key: runs-${{ matrix.cluster }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.cluster }}
          path: tonight
          overwrite: true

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
      - name: Keep tonight's findings for the history
        if: ${{ !cancelled() && hashFiles('explored/findings.json') != '' }}
        run: mkdir -p explored/nights && cp explored/findings.json "explored/nights/$(date +%F).json"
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

  history:
    needs: [build, report, explore]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: programs
      - run: tar -xf programs.tar
      - uses: actions/cache/restore@v4
        with:
          path: runs/embedded
          key: runs-embedded-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: runs-embedded-
      - uses: actions/cache/restore@v4
        with:
          path: runs/kind
          key: runs-kind-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: runs-kind-
      - uses: actions/cache/restore@v4
        with:
          path: explored
          key: explored-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: explored-
      - run: mkdir -p runs explored && bin/wfconform history runs explored
      - uses: actions/upload-artifact@v4
        with:
          name: history
          path: history.html
          overwrite: true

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
