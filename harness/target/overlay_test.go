package target_test

import (
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/target"
)

const overlay = `name: e
overlay:
  labels: {instance: i, team: theirs}
  annotations: {note: x}
  spec: {serviceAccountName: theirs, securityContext: {runAsUser: 1, fsGroup: 1}}
  container: {imagePullPolicy: Never}
`

func TestOverlay(t *testing.T) {
	const metadata = "\nmetadata: {labels: {instance: i, team: theirs}, annotations: {note: x}}"
	for name, test := range map[string]struct{ before, after string }{
		"a fixture's own values win": {`kind: Workflow
metadata: {labels: {team: ours}}
spec: {securityContext: {runAsUser: 2}, templates: [{container: {image: b, imagePullPolicy: Always}}]}`, `kind: Workflow
metadata: {labels: {instance: i, team: ours}, annotations: {note: x}}
spec: {serviceAccountName: theirs, securityContext: {runAsUser: 2, fsGroup: 1}, templates: [{container: {image: b, imagePullPolicy: Always}}]}`},

		"every container": {`kind: WorkflowTemplate
spec:
  templateDefaults: {container: {image: b}}
  templates:
    - {script: {image: b}, sidecars: [{image: b}], initContainers: [{image: b}], containerSet: {containers: [{image: b}]}}
    - steps: [[{inline: {container: {image: b}}}]]`, `kind: WorkflowTemplate
spec:
  templateDefaults: {container: &c {image: b, imagePullPolicy: Never}}
  templates:
    - {script: *c, sidecars: [*c], initContainers: [*c], containerSet: {containers: [*c]}}
    - steps: [[{inline: {container: *c}}]]` + metadata},

		"a loop's item is no container": {
			"kind: WorkflowTemplate\nspec: {templates: [{metadata: {labels: {image: b}}, steps: [[{withItems: [{image: b}]}]]}]}",
			"kind: WorkflowTemplate\nspec: {templates: [{metadata: {labels: {image: b}}, steps: [[{withItems: [{image: b}]}]]}]}" + metadata,
		},
		"an object without a spec": {"kind: ConfigMap", "kind: ConfigMap" + metadata},
	} {
		t.Run(name, func(t *testing.T) {
			g, object := gomega.NewWithT(t), &unstructured.Unstructured{}
			g.Expect(yaml.Unmarshal([]byte(test.before), &object.Object)).To(gomega.Succeed())
			mustLoad(t, overlay, target.Options{}).Overlay.Apply(object)
			g.Expect(yaml.Marshal(object.Object)).To(gomega.MatchYAML(test.after))
		})
	}
}
