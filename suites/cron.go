package suites

// CronWorkflows. The scenario files are in fixtures/cron.
var _ = describeArea("cron")
