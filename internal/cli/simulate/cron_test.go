package simulate_test

import (
	"fmt"
	"strings"
	"testing"
)

// cronWorkflow is named job, and its workflows run a script.
func cronWorkflow(spec, script string) string {
	return fmt.Sprintf("---\n{apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: job, labels: {stage: live}}, "+
		"spec: {%s, workflowSpec: {entrypoint: main, arguments: {parameters: [{name: code, value: '0'}]}, templates: [{%s}]}}}\n", spec, sh("main", script))
}

const daily = "schedules: ['0 9 * * *']"

func TestCronWorkflowRunsItsFirstTick(t *testing.T) {
	file := cronWorkflow(daily+", timezone: Asia/Tokyo", "test {{workflow.scheduledTime}} = 2030-01-02T00:00:00Z && exit {{workflow.parameters.code}}")
	run(t, file).expect(0, "the tick of 2030-01-02T00:00:00Z starts job-1893542400")
	run(t, file, "-p", "code=3").expect(1, "exit code 3")
	run(t, file, "--start=2031-05-05").expect(1, "the tick of 2031-05-06T00:00:00Z")
	run(t, cronWorkflow(daily, "sleep 60"), "--at=5s terminate").expect(1, "+5s workflow the user asks to terminate")
	run(t, cronWorkflow(daily+", suspend: true", "true")).expect(0, "is simulated as if it were not")
	run(t, cronWorkflow("schedule: '@daily'", "true")).expect(0, "Argo 4.0 replaced it with the list schedules")
	run(t, cronWorkflow(daily, "false")+workflow("", sh("main", "true"))).expect(0, "the CronWorkflow job is left out")
}

func TestCronWorkflowRunsSeveralTicks(t *testing.T) {
	const hourly = "schedules: ['@hourly'], concurrencyPolicy: "
	run(t, cronWorkflow(hourly+"Forbid", "sleep 4000"), "--runs=2").expect(0, "02:00:00Z starts nothing: the policy is Forbid", "03:00:00Z starts job-")
	run(t, cronWorkflow(hourly+"Replace", "sleep 4000"), "--runs=2").expect(1, "the policy is Replace, so job-1893459600 is terminated")
	run(t, cronWorkflow(daily+", stopStrategy: {expression: cronworkflow.succeeded >= 2}", "true"), "--runs=9").expect(0, "the stop strategy is true")
	run(t, cronWorkflow(daily, "true"), "--runs=3", "--max-time=48h").expect(2, "--max-time raises it")
}

func TestCronWorkflowThatStartsNothingIsNoAnswer(t *testing.T) {
	run(t, cronWorkflow("schedules: ['0 0 30 2 *']", "true")).expect(2, "no schedule has a tick")
	run(t, cronWorkflow("schedules: [often]", "true")).expect(2, `"often" is malformed`)
	run(t, cronWorkflow(daily+", when: 1 == 2", "true")).expect(2, "--max-time raises it")
	run(t, "{apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: job}}").expect(2, "has no `spec.workflowSpec`")
	run(t, "{apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: job}, spec: {"+daily+", workflowSpec: {workflowTemplateRef: {name: gone}}}}").
		expect(2, "there is no WorkflowTemplate gone among the files given")
	run(t, strings.Replace(cronWorkflow(daily, "true"), "name: job", "name: My Job", 1)).expect(2, `metadata.name: Invalid value: "My Job"`)
	run(t, cronWorkflow(daily+", workflowMetadata: {labels: {team: Data Team}}", "true")).expect(2, "starts nothing", `Invalid value: "team=Data Team"`)
	run(t, cronWorkflow(daily, "true"), "--runs=0").expect(2, "--runs must be positive")
}

func TestCronWorkflowWarnings(t *testing.T) {
	for rule, c := range map[string]struct{ spec, nearMiss string }{
		"CRON-14": {daily + `, when: "{{= cronworkflow.labels.stage == 'live' }}"`, daily + `, when: "{{= cronworkflow.name == 'job' }}"`},
		"CRON-19": {"schedules: ['@every 1h']", "schedules: ['@hourly']"},
		"CRON-20": {"schedules: ['@hourly', '0 0 30 2 *']", "schedules: ['@hourly', '0 0 29 2 *']"},
	} {
		run(t, cronWorkflow(c.spec, "true"), "--runs=2").expect(0, rule)
		if r := run(t, cronWorkflow(c.nearMiss, "true"), "--runs=2").expect(0); strings.Contains(r.stdout, "CRON-") {
			t.Errorf("the near miss of %s warned:\n%s", rule, r.stdout)
		}
	}
}
