package simulation

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/generate"
)

// The properties are repeatable and quick. -rapid.seed and -rapid.checks still override these.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// draw takes a workflow of the explorer's, and logs its scenario. The explorer must avoid races, and these tests need
// not: here pods take their time, and the user acts at any moment. The workflow must end whatever the user does.
func draw(t *rapid.T) *scenario.Scenario {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	c := generate.New(random)
	for range random.IntN(6) {
		c = generate.NewTheme(random).From(c, random)
	}
	leaveUnattended(c)
	for i, site := range c.Sites() {
		if site.Subject == nil && random.IntN(6) == 0 {
			addHook(site, "@"+flow.Letters(100+i), random)
		}
	}
	for _, site := range c.Sites() {
		if random.IntN(5) == 0 {
			site.Template.RetryStrategy = &flow.RetryStrategy{
				Limit: []byte("2"), Expression: oneOf(random, "", `lastRetry.exitCode != "2"`),
				Backoff: oneOf(random, nil, &flow.Backoff{Duration: "3s", Factor: 2}, &flow.Backoff{Duration: "3s", MaxDuration: "12s"}),
			}
		}
		if site.Template.IsPod() {
			roughen(site.Template, random)
		}
	}
	if random.IntN(5) == 0 {
		c.Settings.ActiveDeadlineSeconds = 1 + random.IntN(30)
	}
	s := &scenario.Scenario{ID: "w", Timeout: scenario.Duration(time.Hour), Manifests: c.Render().Manifests, Steps: userSteps(random)}
	text, err := scenario.Write(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(string(text))
	return s
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// unattended replaces the commands whose outcome is up to the user.
var unattended = strings.NewReplacer(flow.Held, "sleep 9", "{{workflow.parameters.mended}}", flow.Fails)

// leaveUnattended takes out what would wait for a user, or for itself.
func leaveUnattended(c *flow.Case) {
	c.Actions, c.Cron = nil, nil // With no user to suspend it, a CronWorkflow would never end.
	settings := []*flow.Settings{&c.Settings}
	if c.Override != nil {
		settings = append(settings, &c.Override.Settings)
	}
	for _, s := range settings {
		if s.Suspend, s.Synchronization = false, nil; s.TTLStrategy != nil {
			s.TTLStrategy = &flow.TTLStrategy{SecondsAfterCompletion: new(500)} // It leaves time for a retry.
		}
	}
	// A daemon could take every place, and a lock inside its own holder would never be free.
	isLimited := strings.Contains(flow.Text(c), `"parallelism"`)
	for _, site := range c.Sites() {
		t := site.Template
		t.NodeSelector, t.Daemon = nil, t.Daemon && !isLimited && site.IsStep()
		if t.Nests() || t.Daemon {
			t.Synchronization = nil
		}
		if t.Kind == flow.Suspend {
			t.Duration = cmp.Or(t.Duration, "2")
		}
		if t.Ending = unattended.Replace(t.Ending); t.Ending == flow.Forever && !t.Daemon {
			t.Ending = ""
		}
	}
}

// addHook adds one of any kind. The explorer's are mostly single pods.
func addHook(site *flow.Site, stepName string, random *rand.Rand) {
	template := oneOf(random, &flow.Template{}, &flow.Template{Kind: flow.Suspend, Duration: "4"})
	if random.IntN(2) == 0 {
		template = &flow.Template{Kind: oneOf(random, flow.Steps, flow.DAG), Calls: []*flow.Call{{Name: stepName, Template: template}}}
	}
	subject := "workflow"
	if site.IsStep() {
		subject = "steps." + site.Name
	}
	trigger := fmt.Sprintf("%s.status == '%s'", subject, oneOf(random, "Running", "Failed", "Succeeded"))
	site.Hooks = append(site.Hooks, &flow.Call{Name: "added", Template: template, Control: flow.Control{Expression: trigger}})
}

// roughen has a pod take some seconds, and at times ignore SIGTERM, run out of memory or, as a daemon, die.
func roughen(t *flow.Template, random *rand.Rand) {
	switch random.IntN(8) {
	case 0:
		t.Ending, t.PodSpecPatch = "x=x; while :; do x=$x$x; done", `{"containers": [{"name": "main", "resources": {"limits": {"memory": "64Ki"}}}]}`
	case 1:
		t.Ending = flow.Fails
	}
	t.Ending = fmt.Sprintf("%ssleep %d; %s", oneOf(random, "", "", "trap '' TERM; "), random.IntN(10), cmp.Or(t.Ending, "true"))
}

// userSteps are waits, each followed by a user action. A workflow that has ended by then may refuse the action.
func userSteps(random *rand.Rand) []scenario.Step {
	// Mid-second, where no event is due: two events at one instant may be seen in either order.
	at, act := time.Duration(random.IntN(16))*time.Second+time.Second/2, &scenario.UserAction{}
	wait := func(offset time.Duration) scenario.Step {
		return scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: "submitted"}, Offset: offset}}}
	}
	return [][]scenario.Step{
		nil, nil,
		{wait(at), {Stop: act}},
		{wait(at), {Terminate: act}},
		{wait(at), {Suspend: act}, wait(at + 5*time.Second), {Resume: act}},
		{{Await: &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "completed"}}}}, {Retry: act}},
	}[random.IntN(6)]
}
