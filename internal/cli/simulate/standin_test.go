package simulate_test

import "testing"

func TestAnImagesCommandIsStoodInForOnlyWhereNoneIsGiven(t *testing.T) {
	const (
		output = "outputs: {parameters: [{name: p, valueFrom: {path: /tmp/p, default: x}}]}"
		inline = "name: main, steps: [[{name: a, inline: {container: {image: i}, " + output + "}}]]"
	)
	run(t, workflow("", inline), "-ojson", "--stub=a.exit=3").expect(1).ended("Failed", "", "[0].a=3")
	run(t, workflow("templateDefaults: {container: {command: [sh, -c, exit 4]}}", inline), "-ojson").expect(1).ended("Failed", "", "[0].a=4")
	run(t, workflow("", "name: main, containerSet: {containers: [{name: a, image: i}, {name: main, image: i, command: ['true'], dependencies: [a]}]}"),
		"--stub=a.exit=0").expect(0)
}

func TestAReferencedTemplatesClaimIsMade(t *testing.T) {
	run(t, `{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: t}, spec: {entrypoint: main,
  volumeClaimTemplates: [{metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}],
  templates: [{name: main, container: {image: i, command: [touch, /v/f], volumeMounts: [{name: v, mountPath: /v}]}}]}}`).expect(0)
}
