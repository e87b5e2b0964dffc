package suites

var _ = describeArea("steps", "Steps, loops and data")
