.PHONY: mutants

# Seeds one fault at a time into the reference engine. ARGS takes flags, then patterns for the mutants' ids.
mutants: build
	@go build -o .cache/mutants ./hack/mutants
	@nice .cache/mutants $(ARGS)
