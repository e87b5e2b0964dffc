version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, revive, misspell, unconvert, nolintlint]
  settings:
    misspell:
      mode: restricted
    depguard:
      rules:
        everywhere:
          list-mode: lax
          deny:
            - {pkg: github.com/argoproj, desc: a reference that shares Argo's code shares its bugs}
        top-level-internal:
          list-mode: lax
          files: ["${base-path}/harness/**", "${base-path}/reports/**", "${base-path}/engine/**", "${base-path}/fixtures/**"]
          deny:
            - {pkg: github.com/wfconform/wfconform/internal, desc: it is for what needs both sides or a terminal}
            - {pkg: github.com/wfconform/wfconform/suites, desc: it imports the top-level internal}
        harness:
          list-mode: lax
          files: ["${base-path}/harness/**", "${base-path}/reports/**", "${base-path}/fixtures/**", "${base-path}/suites/**", "${base-path}/internal/run/**"]
          deny:
            - {pkg: github.com/wfconform/wfconform/engine, desc: the harness is a black box to every engine}
        driver:
          list-mode: lax
          files: ["${base-path}/harness/**", "!$test", "!${base-path}/harness/cluster/embedded/controlplane/**"]
          deny:
            - {pkg: github.com/wfconform/wfconform/reports, desc: reports are made from the driver's results}
            - {pkg: github.com/onsi/ginkgo, desc: Ginkgo belongs in suites}
            - {pkg: github.com/spf13, desc: flags belong in internal/run}
        engine:
          list-mode: lax
          files: ["${base-path}/engine/**"]
          deny:
            - {pkg: github.com/wfconform/wfconform/harness, desc: the engine must not know that it is being tested}
            - {pkg: github.com/wfconform/wfconform/fixtures, desc: the engine never recognises a fixture}
        kubernetes:
          list-mode: lax
          files:
            - "!${base-path}/harness/cluster/embedded/controlplane/**"
            - "!${base-path}/harness/cluster/embedded/internal/node/**"
            - "!${base-path}/harness/cluster/embedded/internal/podinput/**"
            - "!${base-path}/harness/cluster/embedded/internal/scheduler/**"
          deny:
            - {pkg: k8s.io/kubernetes, desc: "it takes minutes to compile, and only the embedded cluster should pay for that"}
        executor:
          list-mode: lax
          files: ["${base-path}/engine/executor/**", "${base-path}/engine/internal/executor/**", "${base-path}/cmd/wfconform-executor/**"]
          deny:
            - {pkg: k8s.io/client-go, desc: "every pod starts the executor, so it stays small"}
        # The stages of the harness, in order. Each may import itself and those before it.
        stage-format:
          list-mode: lax
          files: ["${base-path}/harness/format/**", "${base-path}/harness/programs/**"]
          deny: &later [{pkg: github.com/wfconform/wfconform/harness, desc: a stage imports only those before it}]
          allow: [&format github.com/wfconform/wfconform/harness/format, &programs github.com/wfconform/wfconform/harness/programs]
        stage-history:
          list-mode: lax
          files: ["${base-path}/harness/history/**"]
          deny: *later
          allow: [*format, *programs, &history github.com/wfconform/wfconform/harness/history]
        stage-invariant:
          list-mode: lax
          files: ["${base-path}/harness/invariant/**"]
          deny: *later
          allow: [*format, *programs, *history, &invariant github.com/wfconform/wfconform/harness/invariant]
        stage-scenario:
          list-mode: lax
          files: ["${base-path}/harness/scenario/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, &scenario github.com/wfconform/wfconform/harness/scenario]
        stage-target:
          list-mode: lax
          files: ["${base-path}/harness/target/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, &target github.com/wfconform/wfconform/harness/target]
        stage-judge:
          list-mode: lax
          files: ["${base-path}/harness/judge/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, *target, &judge github.com/wfconform/wfconform/harness/judge]
        stage-spec:
          list-mode: lax
          files: ["${base-path}/harness/matchers/**", "${base-path}/harness/spec/**", "${base-path}/harness/results/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, *target, *judge, &matchers github.com/wfconform/wfconform/harness/matchers, &spec github.com/wfconform/wfconform/harness/spec, &results github.com/wfconform/wfconform/harness/results]
        stage-cluster:
          list-mode: lax
          files: ["${base-path}/harness/cluster/**", "${base-path}/harness/internal/pki/**", "${base-path}/harness/internal/podexec/**", "${base-path}/harness/internal/supply/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, *target, *judge, *matchers, *spec, *results, &cluster github.com/wfconform/wfconform/harness/cluster, &pki github.com/wfconform/wfconform/harness/internal/pki, &podexec github.com/wfconform/wfconform/harness/internal/podexec, github.com/wfconform/wfconform/harness/internal/supply]
        stage-deploy:
          list-mode: lax
          files: ["${base-path}/harness/internal/deploy/**", "${base-path}/harness/internal/cleanup/**", "${base-path}/harness/internal/proxy/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, *target, *judge, *matchers, *spec, *results, *cluster, *pki, *podexec, &deploy github.com/wfconform/wfconform/harness/internal/deploy, &cleanup github.com/wfconform/wfconform/harness/internal/cleanup, &proxy github.com/wfconform/wfconform/harness/internal/proxy]
        stage-play:
          list-mode: lax
          files: ["${base-path}/harness/store/**", "${base-path}/harness/play/**", "${base-path}/harness/internal/live/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, *target, *judge, *matchers, *spec, *results, *cluster, *pki, *podexec, *deploy, *cleanup, *proxy, &store github.com/wfconform/wfconform/harness/store, &play github.com/wfconform/wfconform/harness/play, &live github.com/wfconform/wfconform/harness/internal/live]
        stage-schedule:
          list-mode: lax
          files: ["${base-path}/harness/internal/schedule/**", "${base-path}/harness/internal/redact/**", "${base-path}/harness/internal/job/**"]
          deny: *later
          allow: [*format, *programs, *history, *invariant, *scenario, *target, *judge, *matchers, *spec, *results, *cluster, *pki, *podexec, *deploy, *cleanup, *proxy, *store, *play, *live, &schedule github.com/wfconform/wfconform/harness/internal/schedule, &redact github.com/wfconform/wfconform/harness/internal/redact]
  exclusions:
    rules:
      # Specs read as Ginkgo's do.
      - {path: ^suites/, text: "dot-imports|ST1001"}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
