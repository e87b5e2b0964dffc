package judge

// InvariantNames maps each invariant's name to whether it is advisory.
func InvariantNames() map[string]bool {
	names := map[string]bool{}
	for _, each := range invariants() {
		names[each.name] = each.advisory
	}
	return names
}
