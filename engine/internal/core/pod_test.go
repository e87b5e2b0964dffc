package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

func TestAPodCarriesItsSettingsAndCanBeRestricted(t *testing.T) {
	source := "echo $$ $(HOME) " + strings.Repeat("é", 100_000)
	d := newDriver(t, `entrypoint: main
serviceAccountName: account
imagePullSecrets: [{name: secret}]
nodeSelector: {zone: a}
podMetadata: {labels: {team: "{{workflow.name}}"}}
securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
volumes: [{name: used, emptyDir: {}}, {name: unused, emptyDir: {}}]
templates:
- name: main
  nodeSelector: {zone: b}
  script:
    image: i
    command: [sh]
    source: `+source+`
    volumeMounts: [{name: used, mountPath: /used}]
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}`)
	d.reconcile()
	pod := d.pods["wf"]
	got := fmt.Sprintf("%s %s %s %s %d", pod.Spec.ServiceAccountName, pod.Spec.ImagePullSecrets[0].Name, pod.Spec.NodeSelector["zone"], pod.Labels["team"], len(pod.Spec.Volumes))
	if want := "account secret b wf 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if plan := must(core.ReadPlan(pod)); plan.Script != source || !slices.Equal(plan.Members["main"], []string{"sh", executor.ScriptPath}) {
		t.Errorf("the plan has command %q and %d bytes of script", plan.Members["main"], len(plan.Script))
	}
	for _, arg := range pod.Spec.InitContainers[0].Args {
		if len(arg) >= 128<<10 || strings.Contains(arg, "$") {
			t.Errorf("an argument of %d bytes would not reach the executor intact", len(arg))
		}
	}
	level := podsecurity.LevelVersion{Level: podsecurity.LevelRestricted, Version: podsecurity.LatestVersion()}
	checks := must(policy.NewEvaluator(policy.DefaultChecks(), nil)).EvaluatePod(level, &pod.ObjectMeta, &pod.Spec)
	if result := policy.AggregateCheckResults(checks); !result.Allowed {
		t.Error(result.ForbiddenDetail())
	}
}

func TestATemplatesPodResourcesReplaceTheWorkflows(t *testing.T) {
	for own, want := range map[string]string{
		"": "1Gi 1 shared",
		"podResources: {limits: {memory: 2Gi}}, resourceClaims: [{name: own}]": "2Gi 0 own",
	} {
		d := newDriver(t, "entrypoint: main\npodResources: {limits: {memory: 1Gi, cpu: 1}}\nresourceClaims: [{name: shared}]\n"+
			"templates:\n- {name: main, container: {image: i}, "+own+"}")
		d.reconcile()
		spec := d.pods["wf"].Spec
		if got := fmt.Sprint(spec.Resources.Limits.Memory(), spec.Resources.Limits.Cpu()) + " " + spec.ResourceClaims[0].Name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnAClusterOutputsNeedACommand(t *testing.T) {
	d := newDriver(t, "entrypoint: main\ntemplates:\n- {name: main, container: {image: i}, outputs: {parameters: [{name: p, valueFrom: {path: /p}}]}}")
	if status := d.runUntil(0).wf.Status; status.Phase != api.Error || !strings.Contains(status.Message, "without a command") {
		t.Errorf("ended %s: %s", status.Phase, status.Message)
	}
}

func TestAPodsStatusDecidesItsNode(t *testing.T) {
	ended := func(name string, code int32, reason, message string) corev1.ContainerStatus {
		return corev1.ContainerStatus{Name: name, State: corev1.ContainerState{
			Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message},
		}}
	}
	running := corev1.ContainerStatus{Name: "side", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}
	type containers = []corev1.ContainerStatus
	for want, status := range map[string]corev1.PodStatus{
		"Failed main: OOMKilled (exit code 137)": {Phase: corev1.PodFailed, ContainerStatuses: containers{ended("main", 137, "OOMKilled", "")}},
		"Failed evicted":                         {Phase: corev1.PodFailed, Message: "evicted"},
		"Failed pod failed":                      {Phase: corev1.PodFailed},
		"Failed mine: Error (exit code 1)":       {Phase: corev1.PodFailed, InitContainerStatuses: containers{ended("mine", 1, "Error", "")}},
		"Error init: Error (exit code 1)":        {Phase: corev1.PodFailed, InitContainerStatuses: containers{ended("init", 1, "Error", "")}},
		"Error main: Error (exit code 64)":       {Phase: corev1.PodFailed, ContainerStatuses: containers{ended("main", 64, "Error", executor.FailurePrefix)}},
		"Succeeded":                              {Phase: corev1.PodRunning, ContainerStatuses: containers{running, ended("main", 0, "Completed", "")}},
		"Running":                                {Phase: corev1.PodRunning, ContainerStatuses: containers{ended("main", 143, "Error", "")}},
	} {
		d := newDriver(t, "entrypoint: ok\ntemplates:")
		d.reconcile()
		d.pods["wf"].Status = status
		d.reconcile()
		if got := string(d.node("wf").Phase) + " " + d.node("wf").Message; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if killed := d.pods["wf"].Spec.ActiveDeadlineSeconds != nil; killed != (want == "Succeeded") {
			t.Errorf("%s: killed is %t, but only a sidecar that outlives main is killed", want, killed)
		}
	}
}

func TestAPendingPodThatVanishesIsMadeAgain(t *testing.T) {
	d := newDriver(t, "entrypoint: ok\nretryStrategy: {limit: 0}\ntemplates:")
	d.reconcile()
	clear(d.pods)
	if phase := d.runUntil(1).wf.Status.Phase; phase != api.Succeeded || len(d.created) != 2 {
		t.Errorf("ended %s after %d pods", phase, len(d.created))
	}
}

func TestNodeIDsAreArgos(t *testing.T) {
	if id := api.NodeID("lovely-bear", "lovely-bear(0)"); id != "lovely-bear-477066958" {
		t.Error(id)
	}
}

// BenchmarkFanOut measures one call while every pod of a loop is running.
func BenchmarkFanOut(b *testing.B) {
	for _, width := range []int{100, 1000} {
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			d := newDriver(b, fmt.Sprintf("entrypoint: main\ntemplates:\n- {name: main, steps: [[{name: a, template: slow, withSequence: {count: %d}}]]}", width))
			in := d.runUntil(0).input()
			for b.Loop() {
				must(core.Reconcile(in))
			}
		})
	}
}
