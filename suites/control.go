package suites

// Suspend, stop, retry and resubmit. The scenario files are in fixtures/control.
var _ = describeArea("control")
