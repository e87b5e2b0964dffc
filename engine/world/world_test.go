package world_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/world"
)

// run is a world with one workflow, "w", whose entrypoint is the template "main".
type run struct {
	*world.World
	t     *testing.T
	pods  []world.Revision
	notes []string
}

func start(t *testing.T, options world.Options, template string, others ...string) *run {
	t.Helper()
	r := &run{t: t}
	options.OnRevision = func(revision world.Revision) {
		if revision.Pod != nil {
			r.pods = append(r.pods, revision)
		}
	}
	options.OnNote = func(note world.Note) { r.notes = append(r.notes, note.Text) }
	w, err := world.New(t.Context(), options)
	r.must(err)
	r.World = w
	t.Cleanup(r.Close)
	for _, manifest := range others {
		r.create(manifest)
	}
	r.create("{kind: Workflow, metadata: {name: w}, spec: {entrypoint: main, templates: [{name: main, " + template + "}]}}")
	return r
}

func (r *run) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *run) create(manifest string) {
	r.t.Helper()
	encoded, err := yaml.YAMLToJSON([]byte(manifest))
	r.must(err)
	_, err = r.Create(encoded)
	r.must(err)
}

func (r *run) wait(d time.Duration) *run {
	for until := r.Now().Add(d); r.StepBefore(until); {
		continue
	}
	return r
}

func (r *run) finish() *run {
	for r.Step() {
		continue
	}
	return r
}

func (r *run) expect(phase api.Phase, message string, took time.Duration) {
	r.t.Helper()
	status := r.Workflow("w").Status
	if got := status.FinishedAt.Sub(status.StartedAt.Time); status.Phase != phase || !strings.Contains(status.Message, message) || got != took {
		r.t.Errorf("%s (%s) after %v, want %s (%s) after %v\n%s", status.Phase, status.Message, got, phase, message, took, strings.Join(r.notes, "\n"))
	}
}

// podStates lists the distinct states that pods went through.
func (r *run) podStates() string {
	var states []string
	for _, revision := range r.pods {
		state := string(revision.Pod.Status.Phase)
		if revision.Deleted {
			state = "gone"
		} else if revision.Pod.DeletionTimestamp != nil {
			state += "+deleting"
		}
		states = append(states, state)
	}
	return strings.Join(slices.Compact(states), " ")
}

func sh(script string, more ...string) string {
	return fmt.Sprintf("{image: busybox, command: [sh, -c, %q], %s}", script, strings.Join(more, ", "))
}

const held = `until [ -s /tmp/x ]; do sleep 0.1; done; exit $(cat /tmp/x)`

func TestHeldStepIsReleasedByExec(t *testing.T) {
	r := start(t, world.Options{}, "container: "+sh(held)).wait(1000 * time.Hour)
	if err := r.DeletePod("w", "another"); !errors.Is(err, world.ErrNotFound) {
		t.Errorf("a delete with the wrong UID: %v", err)
	}
	_, err := r.Exec("w", "main", []string{"sh", "-c", "echo 3 >/tmp/x"})
	r.must(err)
	r.finish().expect(api.Failed, "exit code 3", 1000*time.Hour)
	if got := r.podStates(); got != "Pending Running Failed" {
		t.Errorf("pod states: %s", got)
	}
}

func TestKubeletDeadlineSendsTermThenKill(t *testing.T) {
	const message = "longer than the specified deadline"
	start(t, world.Options{}, "activeDeadlineSeconds: 10, container: "+sh("sleep 99")).finish().expect(api.Failed, message, 10*time.Second)
	r := start(t, world.Options{}, "activeDeadlineSeconds: 10, container: "+sh("trap '' TERM; sleep 99")).finish()
	r.expect(api.Failed, message, 40*time.Second)
	if ended := r.pods[len(r.pods)-1].Pod.Status.ContainerStatuses[0].State.Terminated; ended.ExitCode != 137 {
		t.Errorf("exit code %d, want 137", ended.ExitCode)
	}
}

func TestMemoryLimitKills(t *testing.T) {
	const hog = `x=x; while :; do x=$x$x; done`
	start(t, world.Options{}, "container: "+sh(hog, "resources: {limits: {memory: 32Mi}}")).finish().expect(api.Failed, "OOMKilled (exit code 137)", 0)
	if got := start(t, world.Options{}, "container: "+sh(hog)).finish().Activity("w"); !strings.Contains(got, "limit of 16 MiB of memory") {
		t.Errorf("without a limit: %q", got)
	}
}

func TestContainersShareAVolume(t *testing.T) {
	const mount = "volumeMounts: [{name: v, mountPath: /v}]"
	start(t, world.Options{}, "volumes: [{name: v, emptyDir: {}}]"+
		", initContainers: ["+sh("sleep 2; echo 3 >/v/a", "name: first", mount)+"]"+
		", sidecars: ["+sh("trap exit TERM; sleep 5; echo 4 >/v/b; sleep 1000 & wait", "name: side", mount)+"]"+
		", container: "+sh("until [ -f /v/b ]; do sleep 1; done; exit $(cat /v/a)$(cat /v/b)", mount),
	).finish().expect(api.Failed, "exit code 34", 7*time.Second)
}

func TestFailedInitContainerKeepsMainFromStarting(t *testing.T) {
	r := start(t, world.Options{}, "initContainers: ["+sh("exit 1", "name: first")+"], container: "+sh("sleep 9")).finish()
	r.expect(api.Failed, "first", 0)
	if got := r.podStates(); got != "Pending Failed" {
		t.Errorf("pod states: %s", got)
	}
}

func TestEnvironmentAndAMissingConfigMap(t *testing.T) {
	template := "container: " + sh(`echo $(B) '$$(B)' $C $POD`, `env: [{name: A, valueFrom: {configMapKeyRef: {name: m, key: k}}},
		{name: B, value: "$(A)2"}, {name: C, value: c}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]`)
	r := start(t, world.Options{}, template).wait(time.Minute)
	if phase := r.pods[len(r.pods)-1].Pod.Status.Phase; phase != corev1.PodPending {
		t.Fatalf("without its ConfigMap the pod is %s", phase)
	}
	r.create(`{kind: ConfigMap, metadata: {name: m}, data: {k: "1"}}`)
	if logs, err := r.finish().Logs("w", "main"); err != nil || logs != "12 $(B) c w\n" {
		t.Errorf("logs %q, %v", logs, err)
	}
	start(t, world.Options{Lenient: true}, template).finish().expect(api.Succeeded, "", 0)
}

func TestDeletingAWorkflowDeletesItsPodsGracefully(t *testing.T) {
	r := start(t, world.Options{}, "container: "+sh(held)).wait(time.Minute)
	_, err := r.Act("delete", "w", world.ActionOptions{})
	r.must(err)
	if got := r.finish().podStates(); got != "Pending Running Running+deleting Failed+deleting gone" {
		t.Errorf("pod states: %s", got)
	}
}

func TestInvalidPodIsRefused(t *testing.T) {
	start(t, world.Options{}, "metadata: {labels: {a: b c}}, container: "+sh("true")).finish().expect(api.Error, "metadata.labels", 0)
}

func TestCloseFreesRunningSteps(t *testing.T) {
	before := runtime.NumGoroutine()
	r := start(t, world.Options{}, "container: "+sh("for i in $(seq 50); do sleep 99 | cat & done; wait")).wait(time.Second)
	during := runtime.NumGoroutine()
	r.Close()
	if after := runtime.NumGoroutine(); during < before+100 || after > before {
		t.Errorf("%d goroutines before, %d during and %d after", before, during, after)
	}
}

func TestLimits(t *testing.T) {
	for want, limits := range map[world.Limit]world.Limits{
		world.AttemptLimit: {Attempts: 5}, world.PodLimit: {Pods: 5}, world.TimeLimit: {Time: 5 * time.Second},
	} {
		r := start(t, world.Options{Limits: limits}, "retryStrategy: {}, container: "+sh("sleep 1; exit 1")).finish()
		if limit, ok := errors.AsType[*world.LimitError](r.Err()); !ok || limit.Limit != want {
			t.Errorf("halted with %v, want the limit on %s", r.Err(), want)
		}
	}
}

func TestANamedPipeIsAnAssumptionOnlyOnceItIsOpened(t *testing.T) {
	for template, assumed := range map[string]bool{
		"container: " + sh("mkfifo /p; [ -p /p ]"):                                                      false,
		"container: " + sh("mkfifo /p; cat /p"):                                                         true,
		"container: " + sh("mkfifo /p; echo >/p"):                                                       true,
		"container: " + sh("mkfifo /p") + ", outputs: {parameters: [{name: p, valueFrom: {path: /p}}]}": true,
	} {
		r := start(t, world.Options{}, template).finish()
		r.expect(api.Succeeded, "", 0)
		if slices.Contains(r.notes, "the named pipe /p acts as a plain file") != assumed {
			t.Errorf("%s: notes %q", template, r.notes)
		}
	}
}

func TestAPodThatFitsNoNodeStaysPending(t *testing.T) {
	const affinity = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [linux]}]}]}}}"
	for placement, want := range map[string]string{
		"nodeSelector: {gpu: large}":                "Pending",
		fmt.Sprintf(affinity, "gpu"):                "Pending",
		fmt.Sprintf(affinity, corev1.LabelOSStable): "Pending Running Succeeded",
	} {
		if got := start(t, world.Options{}, placement+", container: "+sh("true")).finish().podStates(); got != want {
			t.Errorf("%s: pod states: %s", placement, got)
		}
	}
}
