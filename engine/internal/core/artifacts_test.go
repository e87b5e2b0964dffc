package core_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const ownBucket = "s3: {endpoint: e, bucket: b, key: k, accessKeySecret: {name: keys, key: id}, secretKeySecret: {name: keys, key: secret}}"

func podWithArtifacts(t *testing.T) (*driver, *corev1.Pod) {
	d := newDriver(t, `entrypoint: main
securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
templates:
- name: main
  inputs: {artifacts: [{name: in, path: /in, `+ownBucket+`}]}
  outputs: {artifacts: [{name: out, path: /out, `+ownBucket+`}]}
  container: {image: i, command: ["9"], securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}`)
	d.reconcile()
	return d, d.pods["wf"]
}

func TestOnlyTheMoversGetTheKeysAndTheyCanBeRestricted(t *testing.T) {
	_, pod := podWithArtifacts(t)
	for _, c := range append(pod.Spec.InitContainers, pod.Spec.Containers...) {
		isMover := c.Name == pods.LoadContainer || c.Name == pods.SaveContainer
		if hasKeys := strings.Contains(vars.JSON(c), `"keys"`); hasKeys != isMover {
			t.Errorf("container %s refers to the keys: %t", c.Name, hasKeys)
		}
		if isMover && c.SecurityContext.RunAsUser == nil {
			t.Errorf("container %s would run as root", c.Name)
		}
	}
	level := podsecurity.LevelVersion{Level: podsecurity.LevelRestricted, Version: podsecurity.LatestVersion()}
	results := must(policy.NewEvaluator(policy.DefaultChecks(), nil)).EvaluatePod(level, &pod.ObjectMeta, &pod.Spec)
	if result := policy.AggregateCheckResults(results); !result.Allowed {
		t.Error(result.ForbiddenDetail())
	}
}

func TestASaverThatNeverSawMainIsNotAwaitedForEver(t *testing.T) {
	d, pod := podWithArtifacts(t)
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{
		{Name: "main", State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 128, Reason: "StartError", FinishedAt: metav1.NewTime(d.now)}}},
		{Name: pods.SaveContainer, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}},
	}}
	wake := d.reconcile().WakeAt
	if d.wf.Status.Phase != api.Running || wake.Sub(d.now) != 30*time.Second {
		t.Fatalf("the workflow is %s, and wakes at %s", d.wf.Status.Phase, wake)
	}
	d.now = wake
	if d.reconcile(); d.wf.Status.Phase != api.Failed {
		t.Errorf("the workflow is %s", d.wf.Status.Phase)
	}
}

func TestAnArtifactThatCannotBeMovedEndsItsStep(t *testing.T) {
	const container = "container: {image: i, command: ['0']}"
	for message, template := range map[string]string{
		"artifact storage is not configured": container + ", outputs: {artifacts: [{name: a, path: /a}]}",
		"nothing can be saved to raw data":   container + ", outputs: {artifacts: [{name: a, path: /a, raw: {data: x}}]}",
		"in a template without a command":    "container: {image: i}, outputs: {artifacts: [{name: a, path: /a, " + ownBucket + "}]}",
		"may not climb out":                  container + ", inputs: {parameters: [{name: p, value: ../etc}], artifacts: [{name: a, path: '/in/{{inputs.parameters.p}}', raw: {data: x}}]}",
	} {
		d := newDriver(t, "entrypoint: main\ntemplates:\n- {name: main, "+template+"}")
		if d.reconcile(); d.wf.Status.Phase != api.Error || !strings.Contains(d.wf.Status.Message, message) || len(d.pods) > 0 {
			t.Errorf("want %q, but it ended %s with %d pods: %s", message, d.wf.Status.Phase, len(d.pods), d.wf.Status.Message)
		}
	}
}
