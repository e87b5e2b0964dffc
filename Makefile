# One set of build flags everywhere: each other set would compile Kubernetes again.
export CGO_ENABLED := 0

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := .cache/tools/$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build dist docs conformance test lint vet

build:
	go run ./hack/build

# Archives and their checksums, into dist/. The Linux that this runs on gets every program, the others the CLI.
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist:
	go run ./hack/build dist $(PLATFORMS)

# Never the simulated cluster, which proves nothing about conformance.
conformance: build
	bin/wfconform run $(if $(findstring --cluster,$(ARGS)),,--cluster embedded,kind) $(ARGS)

# One package at a time, since several start clusters and measure time.
test: build
	WFCONFORM_BIN=$(CURDIR)/bin go test -vet=off -p 1 -count=1 -timeout=40m ./...

vet:
	go vet ./...

lint: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

$(GOLANGCI_LINT):
	GOBIN=$(CURDIR)/$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

# The pages that are made from the rules, the scenarios and Argo's known failures, and the JSON Schemas.
docs:
	go run ./hack/gendocs
	go test -vet=off -count=1 ./reports/archive -run TestPublished -update-matrix

include hack/bench/bench.mk
include hack/mutants/mutants.mk
include hack/nodeimage/kind.mk
