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
        harness:
          list-mode: lax
          files: ["**/harness/**", "**/suites/*.go", "!**/suites/*_test.go", "**/internal/specs/*.go", "**/reports/*.go", "**/fixtures/*.go"]
          deny:
            - {pkg: github.com/wfconform/wfconform/engine, desc: the harness is a black box to every engine}
            - {pkg: github.com/wfconform/wfconform/internal/cli/simulate, desc: it imports the engine}
        engine:
          list-mode: lax
          files: ["**/engine/**"]
          deny:
            - {pkg: github.com/wfconform/wfconform/harness, desc: the engine must not know that it is being tested}
            - {pkg: github.com/wfconform/wfconform/fixtures, desc: the engine never recognises a fixture}
        kubernetes:
          list-mode: lax
          files: ["!**/harness/cluster/embedded/internal/**", "!**/cmd/wfconform-cluster/**"]
          deny:
            - {pkg: k8s.io/kubernetes, desc: "it takes minutes to compile, and only the embedded cluster should pay for that"}
        executor:
          list-mode: lax
          files: ["**/engine/executor/**", "**/engine/internal/executor/**", "**/cmd/wfconform-executor/**"]
          deny:
            - {pkg: k8s.io/client-go, desc: "every pod starts the executor, so it stays small"}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
