.PHONY: bench

BENCH_FLAGS := $(if $(ROWS),-rows $(ROWS)) $(if $(ARGO_DIR),-argo-dir $(ARGO_DIR)) $(if $(ARGO_VERSION),-argo-version $(ARGO_VERSION)) \
	$(if $(RELEASE_BIN),-release-bin $(RELEASE_BIN)) $(if $(KIND),-kind) $(if $(NODE_IMAGE),-node-image $(NODE_IMAGE))

# Measures the speed targets. See docs/results/performance.md.
bench: build
	@go build -o .cache/bench ./hack/bench
	@.cache/bench $(BENCH_FLAGS) $(ARGS)
