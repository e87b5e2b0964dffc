# Runs on kind. With OFFLINE=1 they use a node image built from what "make node-files" left.
NODE_FILES := .cache/node-files
NODE_SOURCE := hack/nodeimage
OFFLINE_NODE_IMAGE := localhost/wfconform-node:offline

ifeq ($(OFFLINE),1)
KIND_NEEDS := node-image
NODE_IMAGE := $(OFFLINE_NODE_IMAGE)
endif
KIND_FLAGS := $(if $(NODE_IMAGE),--node-image $(NODE_IMAGE))

.PHONY: node-files node-image conformance-kind test-kind contract-kind

# Downloads and compiles all that an offline run needs, the project's own modules included. Needs no Docker.
node-files: $(NODE_FILES)/base.tar $(NODE_FILES)/programs.stamp
	go mod download

$(NODE_FILES)/base.tar: $(NODE_SOURCE)/base.sh
	mkdir -p $(@D)
	$(NODE_SOURCE)/base.sh $@

$(NODE_FILES)/programs.stamp: $(NODE_SOURCE)/programs.sh $(wildcard $(NODE_SOURCE)/programs/go.* $(NODE_SOURCE)/programs/*/*.go)
	$(NODE_SOURCE)/programs.sh $(NODE_FILES)/bin
	touch $@

# Never downloads, so it asks for the files rather than depending on them.
node-image:
	@test -f $(NODE_FILES)/base.tar -a -f $(NODE_FILES)/programs.stamp || \
		{ echo 'node-image: run "make node-files" first, with a network' >&2; exit 2; }
	$(NODE_SOURCE)/image.sh $(NODE_FILES) $(OFFLINE_NODE_IMAGE)

conformance-kind: build $(KIND_NEEDS)
	bin/wfconform run --cluster kind $(KIND_FLAGS) $(ARGS)

# The kind provider's tests against a real Docker engine.
test-kind: $(KIND_NEEDS)
	WFCONFORM_TEST_NODE_IMAGE=$(NODE_IMAGE) go test -vet=off -count=1 -timeout=30m ./harness/cluster/kind $(ARGS)

# The node contract against a real kubelet. Compiling first keeps the compiler from slowing the node.
contract-kind: $(KIND_NEEDS)
	go test -vet=off -c -o .cache/contract.test ./harness/cluster/contract
	go build -o .cache/withkind ./$(NODE_SOURCE)/withkind
	.cache/withkind $(KIND_FLAGS) --variable WFCONFORM_CONTRACT_KUBECONFIG .cache/contract.test $(ARGS)
