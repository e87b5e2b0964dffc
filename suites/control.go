package suites

var _ = describeArea("control", "Suspend, stop, retry and resubmit")
