package suites

var _ = describeArea("invalid", "Invalid workflows")
