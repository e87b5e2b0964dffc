# One set of build flags everywhere: each other set would compile Kubernetes again.
export CGO_ENABLED := 0

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := .cache/tools/$(GOLANGCI_LINT_VERSION)/golangci-lint

STAMP := $(shell hack/release/stamp.sh)
LINKER_FLAGS := -s -w -X=github.com/wfconform/wfconform/harness/programs.stamp=$(STAMP)
# The executor builds only for Linux.
SMALL_PROGRAMS = wfconform wfconform-engine wfconform-sandbox $(if $(filter linux,$(shell go env GOOS)),wfconform-executor)

.PHONY: build docs site conformance test lint vet

# The cluster's program gets no stamp: it takes longer to link than all the others together, and few commits change it.
# One command builds all, so that the others compile while that one links.
build:
	@test -e bin/wfconform-cluster || echo 'The first build compiles Kubernetes, which takes some minutes.' >&2
	go build -v -buildvcs=false -ldflags='$(LINKER_FLAGS)' -ldflags='./cmd/wfconform-cluster=-s -w' \
		-o bin/ ./cmd/wfconform-cluster $(SMALL_PROGRAMS:%=./cmd/%)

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

# The site of the published results. Git ignores its pages.
site:
	go run ./cmd/wfconform publish --rebuild reports/published

include hack/bench/bench.mk
include hack/mutants/mutants.mk
include hack/nodeimage/kind.mk
include hack/release/release.mk
