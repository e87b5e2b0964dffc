package suites

var _ = describeArea("nodes", "Nodes and pods")
