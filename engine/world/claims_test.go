package world_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/world"
)

const claimSpec = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}"

func mounting(claim, script string) string {
	return fmt.Sprintf("volumes: [{name: v, persistentVolumeClaim: {claimName: %s}}], "+
		"container: {image: busybox, command: [sh, -c, '%s'], volumeMounts: [{name: v, mountPath: /v}]}", claim, script)
}

func TestAPodWaitsForAClaim(t *testing.T) {
	r := start(t, world.Options{}, mounting("c", "true")).wait(time.Minute)
	if phase := r.Workflow("w").Status.Phase; phase != api.Running {
		t.Fatalf("without its claim the workflow is %s", phase)
	}
	r.create("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, " + claimSpec + "}")
	r.finish().expect(api.Succeeded, "", time.Minute)
}

func TestWhatCannotBeProvidedEndsTheWorkflowBeforeAnyStep(t *testing.T) {
	named := func(name string) string { return "{metadata: {name: '" + name + "'}, " + claimSpec + "}" }
	for want, spec := range map[string]string{
		"[0].metadata.name is required":       "volumeClaimTemplates: [{" + claimSpec + "}]",
		"[1].metadata.name 'a' is not unique": "volumeClaimTemplates: [" + named("a") + ", " + named("a") + "]",
		"cannot hold an expression":           "volumeClaimTemplates: [" + named("{{=sprig.randNumeric(5)}}") + "]",
		"'Soon' is neither":                   "volumeClaimGC: {strategy: Soon}, volumeClaimTemplates: [" + named("a") + "]",
		"at least 1 access mode":              "volumeClaimTemplates: [{metadata: {name: a}}]",
		"Invalid value":                       "volumeClaimTemplates: [" + named("A b") + "]",
		"cannot be both set":                  "podDisruptionBudget: {minAvailable: 1, maxUnavailable: 1}",
	} {
		r := start(t, world.Options{}, "suspend: {}")
		r.create("{kind: Workflow, metadata: {name: x}, spec: {entrypoint: main, templates: [{name: main, suspend: {}}], " + spec + "}}")
		if status := r.finish().Workflow("x").Status; status.Phase != api.Error || !strings.Contains(status.Message, want) || len(status.Nodes) > 0 {
			t.Errorf("%s: ended %s with %d nodes: %s", want, status.Phase, len(status.Nodes), status.Message)
		}
	}
}

func TestANamesakeWaitsForTheClaimOfADeletedWorkflowToGo(t *testing.T) {
	manifest := "{kind: Workflow, metadata: {name: x}, spec: {entrypoint: main, volumeClaimTemplates: [{metadata: {name: v}, " + claimSpec + "}], " +
		"templates: [{name: main, container: {image: busybox, volumeMounts: [{name: v, mountPath: /v}], " +
		"command: [sh, -c, '[ ! -e /v/f ] || exit 9; touch /v/f; exit 1']}}]}}"
	r := start(t, world.Options{}, "suspend: {}", manifest).finish()
	_, err := r.Act("delete", "x", world.ActionOptions{})
	r.must(err)
	r.create(manifest)
	if status := r.finish().Workflow("x").Status; status.Phase != api.Failed || !strings.Contains(status.Message, "exit code 1") {
		t.Errorf("ended %s: %s", status.Phase, status.Message)
	}
}
