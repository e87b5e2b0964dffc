package contract_test

import (
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestSuccess(t *testing.T) {
	p := join(t).create(t, newPod(held))
	running := p.awaitState("main=running")
	equal(t, "Ready while running", condition(running, corev1.PodReady), "True/")
	if running.Status.PodIP == "" || running.Status.HostIP == "" || running.Status.StartTime == nil {
		t.Errorf("a running pod lacks an address or a start time: %+v", running.Status)
	}
	p.release("main", "0")
	end := p.awaitEnd()
	p.expectSequence("Pending", "Pending main=ContainerCreating", "Running main=running", "?Running main=Completed:0", "Succeeded main=Completed:0")
	equal(t, "Ready", condition(end, corev1.PodReady), "False/PodCompleted")
	equal(t, "Initialized", condition(end, corev1.PodInitialized), "True/PodCompleted")
	equal(t, "start time", mainStatus(end).State.Terminated.StartedAt, mainStatus(running).State.Running.StartedAt)
}

func TestFailure(t *testing.T) {
	p := join(t).create(t, newPod(held))
	p.release("main", "42")
	end := p.awaitEnd()
	p.expectSequence("Pending", "Pending main=ContainerCreating", "Running main=running", "?Running main=Error:42", "Failed main=Error:42")
	equal(t, "Ready", condition(end, corev1.PodReady), "False/PodFailed")
}

func TestPodRunsUntilItsLastContainerEnds(t *testing.T) {
	pod := newPod(held)
	pod.Spec.Containers = append(pod.Spec.Containers, shell("aside", held))
	p := join(t).create(t, pod)
	p.awaitUp("aside")
	p.release("main", "3")
	equal(t, "status", summary(p.awaitState("main=Error")), "Running aside=running main=Error:3")
	p.release("aside", "0")
	equal(t, "status", summary(p.awaitEnd()), "Failed aside=Completed:0 main=Error:3")
}

func TestTerminationMessage(t *testing.T) {
	pod := newPod(`echo ignored; printf written > /dev/termination-log; exit 1`)
	pod.Spec.Containers = append(pod.Spec.Containers, shell("quiet", `echo logged; exit 1`))
	for i := range pod.Spec.Containers {
		pod.Spec.Containers[i].TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError
	}
	statuses := join(t).create(t, pod).awaitEnd().Status.ContainerStatuses
	equal(t, "message from the file", statuses[0].State.Terminated.Message, "written")
	equal(t, "message from the log", statuses[1].State.Terminated.Message, "logged\n")
}

func TestMissingCommand(t *testing.T) {
	pod := newPod("")
	pod.Spec.Containers[0].Command = []string{"no-such-program"}
	end := join(t).create(t, pod).awaitEnd()
	equal(t, "status", summary(end), "Failed main=StartError:128")
	if message := mainStatus(end).State.Terminated.Message; !strings.Contains(message, `"no-such-program": executable file not found in $PATH`) {
		t.Errorf("message: %s", message)
	}
}

func limited(script string) *corev1.Pod {
	pod := newPod(script)
	pod.Spec.Containers[0].Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("32Mi")}
	return pod
}

func TestOutOfMemory(t *testing.T) {
	const hog = `x=0123456789; while :; do x=$x$x; done`
	for name, script := range map[string]string{"first process": hog, "child": "(" + hog + "); exit $?"} {
		t.Run(name, func(t *testing.T) {
			cluster := join(t)
			var p *watchedPod
			for range oomTries() {
				p = cluster.create(t, limited(`echo up; until [ -s /tmp/exit ]; do sleep 0.1; done; `+script))
				p.release("main", "0")
				if summary(p.awaitEnd()) != "Failed main=Error:137" {
					break
				}
			}
			p.expectSequence("Pending", "Pending main=ContainerCreating", "Running main=running",
				"?Running main=OOMKilled:137", "Failed main=OOMKilled:137")
		})
	}
}

// oomTries allows for containerd, which now and then reports the kill without its reason. Our node must not.
func oomTries() int {
	if os.Getenv(kubeconfigVariable) != "" {
		return 4
	}
	return 1
}

func TestExit137WithinTheLimitIsNoOOM(t *testing.T) {
	equal(t, "status", summary(join(t).create(t, limited(`sleep 0.2; exit 137`)).awaitEnd()), "Failed main=Error:137")
}

func TestRestartOnFailure(t *testing.T) {
	pod := withScratch(newPod(`[ -e /scratch/ran ] && { echo second; exit 0; }; touch /scratch/ran; echo first; exit 7`))
	pod.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	end := join(t).create(t, pod).awaitEnd()
	equal(t, "status", summary(end), "Succeeded main=Completed:0")
	equal(t, "restarts", mainStatus(end).RestartCount, 1)
}

func TestCrashLoop(t *testing.T) {
	pod := newPod(`exit 7`)
	pod.Spec.RestartPolicy = corev1.RestartPolicyAlways
	looping := join(t).create(t, pod).awaitState("main=CrashLoopBackOff")
	equal(t, "phase", looping.Status.Phase, corev1.PodRunning)
	equal(t, "last exit code", mainStatus(looping).LastTerminationState.Terminated.ExitCode, 7)
}
