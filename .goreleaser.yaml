# `make dist` and `make release` run this, and set the variables that it reads: see hack/release/release.mk.
version: 2
project_name: wfconform

env:
  - CGO_ENABLED=0

builds:
  # wfconform alone. A target cannot be a template, so each platform is a build that can be skipped.
  - &cli
    id: cli-linux-amd64
    targets: [linux_amd64]
    skip: '{{ not (contains .Env.CLI_PLATFORMS "linux/amd64") }}'
    main: ./cmd/wfconform
    # Those of `make build`. Another compiler flag, such as -trimpath, would compile Kubernetes again.
    flags: [-buildvcs=false]
    ldflags: ['{{ .Env.LINKER_FLAGS }}']
    hooks:
      post:
        - cmd: hack/release/licences.sh dist/licences-{{ .Os }}-{{ .Arch }} ./cmd/wfconform
          env: ['GOOS={{ .Os }}', 'GOARCH={{ .Arch }}']
          output: true
  - {<<: *cli, id: cli-linux-arm64, targets: [linux_arm64], skip: '{{ not (contains .Env.CLI_PLATFORMS "linux/arm64") }}'}
  - {<<: *cli, id: cli-darwin-amd64, targets: [darwin_amd64], skip: '{{ not (contains .Env.CLI_PLATFORMS "darwin/amd64") }}'}
  - {<<: *cli, id: cli-darwin-arm64, targets: [darwin_arm64], skip: '{{ not (contains .Env.CLI_PLATFORMS "darwin/arm64") }}'}
  - {<<: *cli, id: cli-windows-amd64, targets: [windows_amd64], skip: '{{ not (contains .Env.CLI_PLATFORMS "windows/amd64") }}'}

  # All five programs, on an amd64 builder.
  - &amd64
    <<: *cli
    id: amd64
    skip: '{{ ne .Env.FULL_PLATFORM "linux/amd64" }}'
    hooks:
      post:
        - cmd: hack/release/licences.sh dist/licences-{{ .Os }}-{{ .Arch }} ./cmd/...
          output: true
  - {<<: *amd64, id: amd64-cluster, main: ./cmd/wfconform-cluster, binary: wfconform-cluster, hooks: {}}
  - {<<: *amd64, id: amd64-sandbox, main: ./cmd/wfconform-sandbox, binary: wfconform-sandbox, hooks: {}}
  - {<<: *amd64, id: amd64-engine, main: ./cmd/wfconform-engine, binary: wfconform-engine, hooks: {}}
  - {<<: *amd64, id: amd64-executor, main: ./cmd/wfconform-executor, binary: wfconform-executor, hooks: {}}

  # And on an arm64 one.
  - &arm64 {<<: *amd64, id: arm64, targets: [linux_arm64], skip: '{{ ne .Env.FULL_PLATFORM "linux/arm64" }}'}
  - {<<: *arm64, id: arm64-cluster, main: ./cmd/wfconform-cluster, binary: wfconform-cluster, hooks: {}}
  - {<<: *arm64, id: arm64-sandbox, main: ./cmd/wfconform-sandbox, binary: wfconform-sandbox, hooks: {}}
  - {<<: *arm64, id: arm64-engine, main: ./cmd/wfconform-engine, binary: wfconform-engine, hooks: {}}
  - {<<: *arm64, id: arm64-executor, main: ./cmd/wfconform-executor, binary: wfconform-executor, hooks: {}}

archives:
  - name_template: &name >-
      wfconform{{ if ne .Env.FULL_PLATFORM (print .Os "/" .Arch) }}-cli{{ end }}_{{ .Env.ARCHIVE_VERSION }}_{{ .Os }}_{{ .Arch }}
    wrap_in_directory: *name
    format_overrides: [{goos: windows, formats: [zip]}]
    allow_different_binary_count: true
    # The builder's user and umask stay out of it.
    builds_info: {owner: root, group: root, mode: 0755}
    files:
      - {src: LICENSE, info: &text {owner: root, group: root, mode: 0644}}
      - {src: 'dist/licences-{{ .Os }}-{{ .Arch }}', dst: THIRD_PARTY_LICENSES, info: *text}

checksum:
  name_template: SHA256SUMS

changelog:
  disable: true

release:
  draft: true
  prerelease: auto
  header: See [the changelog]({{ trimsuffix .GitURL ".git" }}/blob/{{ .Tag }}/CHANGELOG.md).
