.PHONY: dist release

GORELEASER_VERSION := v2.11.2
GORELEASER ?= .cache/tools/goreleaser-$(GORELEASER_VERSION)/goreleaser

ALL_PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
PLATFORMS ?= $(ALL_PLATFORMS)

# The Linux that this runs on gets every program, as Kubernetes is compiled for it already. The others get the CLI.
HOST_LINUX = $(filter linux/%,$(shell go env GOHOSTOS)/$(shell go env GOHOSTARCH))
# An archive is named after the tag alone if that says it all.
ARCHIVE_VERSION = $(if $(filter devel% %.dirty,$(STAMP)),$(subst +,-,$(STAMP)),$(firstword $(subst +, ,$(STAMP)) devel))
RELEASE = $(if $(filter-out $(ALL_PLATFORMS),$(PLATFORMS)),$(error PLATFORMS must be among $(ALL_PLATFORMS))) \
	FULL_PLATFORM='$(filter $(HOST_LINUX),$(PLATFORMS))' CLI_PLATFORMS='$(filter-out $(HOST_LINUX),$(PLATFORMS))' \
	ARCHIVE_VERSION='$(ARCHIVE_VERSION)' LINKER_FLAGS='$(LINKER_FLAGS)' $(GORELEASER) release --clean

# Archives and their checksums, into dist/.
dist: $(filter .cache/%,$(GORELEASER))
	$(RELEASE) --snapshot

# The same, as a draft of the GitHub release of the tag that is checked out. It needs $GITHUB_TOKEN.
release: $(filter .cache/%,$(GORELEASER))
	$(RELEASE)

.cache/tools/goreleaser-%/goreleaser:
	GOBIN=$(CURDIR)/$(@D) go install github.com/goreleaser/goreleaser/v2@$*
