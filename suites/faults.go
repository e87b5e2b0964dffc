package suites

var _ = describeArea("faults", "Faults")
