package suites

// Nodes and pods. The scenario files are in fixtures/nodes.
var _ = describeArea("nodes")
