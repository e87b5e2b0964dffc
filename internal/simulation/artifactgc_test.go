package simulation

import (
	"fmt"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// These are the reference engine's own choices, which the suite does not ask of others.
func TestArtifactCollection(t *testing.T) {
	const (
		out      = `{name: out, path: /out, s3: {key: "${s3.prefix}/out"}}`
		reported = `any(workflow.status.conditions, .type == "ArtifactGCError")`
		remove   = `{delete: {}}, {await: {holds: workflowGone()}}`
	)
	for name, each := range map[string]struct{ head, gc, artifacts, holds, patch string }{
		"the pod takes the settings of the artifact and of the workflow": {
			head: `steps: [{await: {holds: 'len(everMade("Pod")) == 2'}}]`,
			gc: `strategy: OnWorkflowCompletion, serviceAccountName: all, podMetadata: {labels: {a: "{{workflow.name}}", b: all}}, ` +
				`podSpecPatch: '{containers: [{name: main, env: [{name: EXTRA, value: v}]}]}'`,
			artifacts: `{name: out, path: /out, artifactGC: {serviceAccountName: own, podMetadata: {labels: {b: own}}}}`,
			holds: `let p = last(everMade("Pod")); [p.spec.serviceAccountName, p.metadata.labels.a, p.metadata.labels.b, p.spec.containers[0].env[0].value] ` +
				`== ["own", workflow.metadata.name, "own", "v"] && len(objects("Pod")) == 1 && workflow.metadata.finalizers == nil`,
		},
		"what failed at the end is tried again at the deletion": {
			head: `steps: [{storeFault: {do: fail, verb: delete, times: 1}}, {await: {holds: '` + reported + `'}}, ` + remove + `]`,
			gc:   "strategy: OnWorkflowCompletion", artifacts: out, holds: "len(storedKeys()) == 0",
		},
		"forceFinalizerRemoval frees a workflow that is stuck already": {
			head: `steps: [{storeFault: {do: fail, verb: delete}}, {await: {phase: Succeeded}}, ` + remove + `]`,
			gc:   "strategy: OnWorkflowDeletion", artifacts: out, holds: "len(storedKeys()) == 1",
			patch: `{"spec": {"artifactGC": {"forceFinalizerRemoval": true}}}`,
		},
		"a file spares the keys below its own": {
			head: `store: {objects: {out/other: {text: x}}}`,
			gc:   "strategy: OnWorkflowCompletion", artifacts: `{name: out, path: /out, archive: {none: {}}, s3: {key: "${s3.prefix}/out"}}`,
			holds: `storedKeys() == ["out/other"]`,
		},
		"a file that is collected twice spares them too": {
			head: `store: {objects: {out/other: {text: x}}}` + "\n" +
				`steps: [{storeFault: {do: hold, verb: delete, key: last, times: 1, as: slow}}, {await: {event: fired(slow)}}, {delete: {}}, {lift: {fault: slow}}, {await: {holds: workflowGone()}}]`,
			gc:        "strategy: OnWorkflowCompletion",
			artifacts: `{name: out, path: /out, archive: {none: {}}, s3: {key: "${s3.prefix}/out"}}, {name: last, path: /out, s3: {key: "${s3.prefix}/last"}}`,
			holds:     `storedKeys() == ["out/other"]`,
		},
		"a store that is briefly down is asked again": {
			head: `steps: [{storeFault: {do: fail, verb: delete, status: 503, times: 2}}, {await: {holds: 'len(transfers("delete")) == 3'}}]`,
			gc:   "strategy: OnWorkflowCompletion", artifacts: out, holds: "len(storedKeys()) == 0",
		},
		"an HTTP artifact cannot be deleted": {
			head: `store: {answers: {/out: [{}]}}`,
			gc:   "strategy: OnWorkflowCompletion", artifacts: `{name: out, path: /out, http: {url: "${http.url}/out"}}`, holds: reported,
		},
		"a bad podSpecPatch is reported": {gc: "strategy: OnWorkflowCompletion, podSpecPatch: '['", artifacts: out, holds: reported},
		"a manual retry ends the pod that still collects": {
			head: `steps: [{storeFault: {do: hold, verb: delete, times: 1, as: slow}}, {await: {event: fired(slow)}}, ` +
				`{retry: {restartSuccessful: true, nodeSelector: templateName=main}}, {await: {holds: 'len(storedKeys()) == 0'}}, {lift: {fault: slow}}]`,
			gc: "strategy: OnWorkflowCompletion", artifacts: out, holds: `len(transfers("put")) == 2 && len(objects("Pod")) == 1`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, err := scenario.Parse("gc", "gc.yaml", fmt.Appendf(nil, `apiVersion: wfconform/v1
kind: Scenario
title: T
%s
expect: {holds: [%q]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  artifactGC: {%s}
  templates: [{name: main, container: {image: busybox, command: [touch, /out]}, outputs: {artifacts: [%s]}}]
`, each.head, each.holds, each.gc, each.artifacts))
			if err != nil {
				t.Fatal(err)
			}
			script := play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second}
			h := playOn(t.Context(), script, world.Options{}, func(w *world.World) {
				if each.patch != "" {
					w.After(2*time.Second, func() { w.Halt(w.Patch("Workflow", "gc-x", []byte(each.patch))) })
				}
			})
			if verdict := judge.Judge(s, h, judge.Options{}); verdict.Outcome != judge.Passed {
				t.Errorf("%s\n%s", verdict.Outcome, judge.Explain(s, h, verdict))
			}
		})
	}
}
