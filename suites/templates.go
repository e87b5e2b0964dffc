package suites

var _ = describeArea("templates", "Templates")
