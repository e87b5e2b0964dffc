package world_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/world"
)

// cronRun is a world with one CronWorkflow, "job".
type cronRun struct {
	*world.World
	t *testing.T
	// ticks has the scheduled time of each workflow that was ever created.
	ticks []string
	last  api.CronWorkflow
}

const instantSpec = "workflowSpec: {entrypoint: main, templates: [{name: main, suspend: {duration: '1'}}]}"

func at(t *testing.T, text string) time.Time {
	t.Helper()
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

func startCron(t *testing.T, options world.Options, spec string) *cronRun {
	t.Helper()
	r, seen := &cronRun{t: t}, map[string]bool{}
	options.OnRevision = func(revision world.Revision) {
		if wf := revision.Workflow; wf != nil && !seen[string(wf.UID)] {
			seen[string(wf.UID)], r.ticks = true, append(r.ticks, wf.Annotations[api.AnnotationScheduledTime])
		} else if revision.Other != nil {
			r.last = api.CronWorkflow{}
			_ = json.Unmarshal(revision.Other, &r.last) // The world has decoded it.
		}
	}
	if !strings.Contains(spec, "workflowSpec") {
		spec += ", " + instantSpec
	}
	manifest, err := yaml.YAMLToJSON([]byte("{apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: job}, spec: {" + spec + "}}"))
	if err == nil {
		r.World, err = world.New(t.Context(), options)
	}
	if err == nil {
		t.Cleanup(r.Close)
		_, err = r.Create(manifest)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *cronRun) pass(d time.Duration) {
	r.t.Helper()
	for until := r.Now().Add(d); r.StepBefore(until); {
		continue
	}
	if err := r.Err(); err != nil {
		r.t.Fatal(err)
	}
}

// expectTicks compares the ends of the scheduled times.
func (r *cronRun) expectTicks(want ...string) {
	r.t.Helper()
	if !slices.EqualFunc(r.ticks, want, strings.HasSuffix) {
		r.t.Errorf("workflows were started for %v, want %v", r.ticks, want)
	}
}

func TestTicksAcrossClockChanges(t *testing.T) {
	// In 2030, New York skips 02:00 to 03:00 on 10 March, and repeats 01:00 to 02:00 on 3 November.
	const (
		spring, autumn = "2030-03-09T00:00:00Z", "2030-11-02T00:00:00Z"
		zone           = ", timezone: America/New_York"
		spaced         = `, when: "{{= cronworkflow.lastScheduledTime == nil || (now() - cronworkflow.lastScheduledTime).Hours() > 2 }}"`
	)
	for name, c := range map[string]struct{ start, spec, ticks string }{
		"noon keeps to the local clock":  {spring, "schedules: ['0 12 * * *']" + zone, "03-09T17:00:00Z 03-10T16:00:00Z 03-11T16:00:00Z"},
		"a time that is skipped":         {spring, "schedules: ['30 2 * * *']" + zone, "03-09T07:30:00Z 03-11T06:30:00Z"},
		"a second schedule stands in":    {spring, "schedules: ['30 2 * * *', '0 3 * * *']" + zone + spaced, "03-09T07:30:00Z 03-10T07:00:00Z 03-11T06:30:00Z"},
		"a time that is repeated":        {autumn, "schedules: ['30 1 * * *']" + zone, "11-02T05:30:00Z 11-03T05:30:00Z 11-03T06:30:00Z 11-04T06:30:00Z"},
		"when drops the repeat":          {autumn, "schedules: ['30 1 * * *']" + zone + spaced, "11-02T05:30:00Z 11-03T05:30:00Z 11-04T06:30:00Z"},
		"an interval ignores the change": {spring, "schedules: ['@every 23h']" + zone, "03-09T23:00:00Z 03-10T22:00:00Z 03-11T21:00:00Z"},
		"the zone in the schedule":       {spring, "schedules: ['CRON_TZ=America/New_York 0 12 * * *']", "03-09T17:00:00Z 03-10T16:00:00Z 03-11T16:00:00Z"},
		"no zone is UTC":                 {spring, "schedules: ['0 12 * * *']", "03-09T12:00:00Z 03-10T12:00:00Z 03-11T12:00:00Z"},
		"a change of half an hour":       {"2030-04-05T00:00:00Z", "schedules: ['0 12 * * *'], timezone: Australia/Lord_Howe", "04-05T01:00:00Z 04-06T01:00:00Z 04-07T01:30:00Z"},
		"a day that never comes":         {spring, "schedules: ['0 0 30 2 *', '0 0 10 3 *']", "03-10T00:00:00Z"},
	} {
		t.Run(name, func(t *testing.T) {
			r := startCron(t, world.Options{Start: at(t, c.start)}, c.spec)
			r.pass(72 * time.Hour)
			r.expectTicks(strings.Fields(c.ticks)...)
		})
	}
}

func TestEngineDownAcrossTicks(t *testing.T) {
	for name, c := range map[string]struct {
		deadline string
		downtime time.Duration
		ticks    string
	}{
		"no deadline":                {"0", 40 * time.Minute, "01:00:00Z 03:00:00Z"},
		"within the deadline":        {"601", 40 * time.Minute, "01:00:00Z 02:00:00Z 03:00:00Z"},
		"past the deadline":          {"600", 40 * time.Minute, "01:00:00Z 03:00:00Z"},
		"only the last is made up":   {"9223372036854775807", 100 * time.Minute, "01:00:00Z 03:00:00Z"},
		"a blink over the tick":      {"0", 30*time.Minute + time.Second/2, "01:00:00Z 02:00:00Z 03:00:00Z"},
		"a little more than a blink": {"0", 30*time.Minute + 2*time.Second, "01:00:00Z 03:00:00Z"},
	} {
		t.Run(name, func(t *testing.T) {
			r := startCron(t, world.Options{}, "schedules: ['@hourly'], startingDeadlineSeconds: "+c.deadline)
			r.pass(90 * time.Minute)
			r.RestartEngine(c.downtime)
			r.pass(110 * time.Minute)
			r.expectTicks(strings.Fields(c.ticks)...)
		})
	}
}

func TestCrashAfterAnyWriteLosesAndRepeatsNoTick(t *testing.T) {
	for _, policy := range []string{"Allow", "Forbid", "Replace"} {
		for crashAt, writes := 1, 1; crashAt <= writes; crashAt++ {
			var r *cronRun
			writes = 0
			r = startCron(t, world.Options{OnWrite: func(world.Write) {
				if writes++; writes == crashAt {
					r.RestartEngine(20 * time.Second)
				}
			}}, "schedules: ['* * * * *'], successfulJobsHistoryLimit: 0, concurrencyPolicy: "+policy)
			r.pass(170 * time.Second)
			if r.expectTicks("00:01:00Z", "00:02:00Z"); r.last.Status.Succeeded != 2 || len(r.last.Status.Active) > 0 {
				t.Fatalf("%s, with a crash after write %d: the status is %+v", policy, crashAt, r.last.Status)
			}
		}
	}
}

func TestWorkflowThatItsTTLDeletesAtOnceIsCounted(t *testing.T) {
	r := startCron(t, world.Options{}, "schedules: ['* * * * *'], stopStrategy: {expression: cronworkflow.succeeded >= 2}, "+
		strings.Replace(instantSpec, "{", "{ttlStrategy: {secondsAfterCompletion: 0}, ", 1))
	r.pass(time.Hour)
	if r.expectTicks("00:01:00Z", "00:02:00Z"); r.last.Status.Phase != api.CronStopped || r.Step() {
		t.Errorf("it has not come to rest: %+v", r.last.Status)
	}
}

func TestDefaultHistoryKeepsThreeSuccesses(t *testing.T) {
	r := startCron(t, world.Options{}, "schedules: ['* * * * *']")
	r.pass(4*time.Minute + 30*time.Second)
	if first, second := r.Workflow("job-1893456060"), r.Workflow("job-1893456120"); first != nil || second == nil {
		t.Errorf("the first workflow is %v, and the second %v", first, second)
	}
}

func TestBadCronWorkflowSaysWhy(t *testing.T) {
	const often = "schedules: ['* * * * *'], "
	for spec, want := range map[string]string{
		"suspend: false":                        "SpecError: spec.schedules needs at least one",
		"schedules: ['* * * *']":                `SpecError: spec.schedules[0] "* * * *" is malformed`,
		"schedules: ['TZ=UTC']":                 "nothing follows the time zone",
		"schedules: 5":                          "SpecError: cannot decode spec",
		often + "schedule: '@daily'":            "cannot both be set",
		often + "timezone: Local":               "is no IANA time zone",
		often + "concurrencyPolicy: forbid":     "none of Allow, Forbid and Replace",
		often + "startingDeadlineSeconds: -1":   "cannot be negative",
		often + "timeZone: UTC":                 "does not implement spec.timeZone",
		often + "when: '{{= 1 + }}'":            "SpecError: spec.when",
		often + "when: '{{= nothing }}'":        "SubmissionError: spec.when cannot be evaluated",
		often + "when: '{{cronworkflow.name}}'": "not true or false",
		often + "stopStrategy: {expression: x}": "SpecError: spec.stopStrategy.expression",
		often + "workflowSpec: {}":              "SpecError: spec.workflowSpec: spec.entrypoint is required",
	} {
		r := startCron(t, world.Options{}, spec)
		r.pass(3 * time.Minute)
		conditions := r.last.Status.Conditions
		if r.expectTicks(); len(conditions) != 1 || !strings.Contains(conditions[0].Type+": "+conditions[0].Message, want) {
			t.Errorf("%s: the conditions are %v, want %q", spec, conditions, want)
		}
	}
}
