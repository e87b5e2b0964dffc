package simulate_test

import (
	"testing"
)

func TestAnAssumedDaemonKeepsRunning(t *testing.T) {
	file := func(server string) string {
		return workflow("", `name: main, steps: [[{name: db, template: db}], [{name: use, template: use}]]`, server+", daemon: true", sh("use", "sleep 60"))
	}
	for _, server := range []string{"name: db, container: {image: postgres}", sh("db", "mkdir /data; postgres -D /data")} {
		run(t, file(server)).expect(0, "Duration: 1m of", "db: as a daemon, it then keeps running")
	}
	run(t, file(sh("db", "sleep 5"))).expect(1, "the daemon exited")
	run(t, file(sh("db", "postgres; exit 3"))).expect(1, "exit code 3")
}

func TestAnImagesEntrypointCanHaveOutputsAndDependencies(t *testing.T) {
	set := workflow("", `name: main, containerSet: {containers: [{name: a, image: i}, {name: b, image: i, dependencies: [a]}]}`)
	run(t, set, "--stub=a.duration=1m", "--stub=b.duration=2m").expect(0, "Duration: 3m of")
	run(t, set).expect(0, "in container b, the image's own entrypoint succeeds")

	loop := workflow("", `name: main, steps: [[{name: gen, template: gen}], [{name: use, template: use, withParam: "{{steps.gen.outputs.result}}"}]]`,
		"name: gen, container: {image: i, args: [echo, '[1]']}", sh("use", "true"))
	run(t, loop).expect(2, "add --stub gen.result=VALUE")
	run(t, loop, "-ojson", "--stub=gen.result=[7]").expect(0).ended("Succeeded", "", "[0].gen=0", "[1].use(0:7)=0")
}

func TestAClaimTemplateCarriesFilesWithinOneWorkflow(t *testing.T) {
	step := `name: add, container: {image: i, command: [sh, -c, 'echo x >>/v/f; exit $(wc -l </v/f)'], volumeMounts: [{name: v, mountPath: /v}]}`
	file := workflow("volumeClaimTemplates: [{metadata: {name: v}}]", step+", retryStrategy: {limit: 1}", "name: main, steps: [[{name: a, template: add}]]")
	run(t, file, "-ojson").expect(1, "spec.volumeClaimTemplates is accepted only in a simulation").ended("Failed", "", "[0].a(0)=1", "[0].a(1)=2")
}

func TestFieldsWithoutEffectAreNoted(t *testing.T) {
	run(t, workflow("archiveLogs: true, podDisruptionBudget: {minAvailable: 50%}", sh("main", "true")+", archiveLocation: {archiveLogs: true}")).
		expect(0, "spec.archiveLogs is accepted only", "spec.podDisruptionBudget is accepted only", "templates.main.archiveLocation is accepted only")
	run(t, workflow("", sh("main", "true")+", archiveLocation: {s3: {bucket: b}}")).expect(2, "does not implement spec.templates[0].archiveLocation.s3")
}

func TestAPodsMemoryLimitCoversItsContainers(t *testing.T) {
	run(t, workflow("podResources: {limits: {memory: 1Mi}}", sh("main", "x=x; while :; do x=$x$x; done"))).expect(1, "OOMKilled")
}

func TestMountsAreListed(t *testing.T) {
	run(t, workflow("volumes: [{name: v, emptyDir: {}}]", `name: main, container: {image: i, volumeMounts: [{name: v, mountPath: /data, readOnly: true}], `+
		`command: [sh, -c, 'grep -q " /data .* ro " /proc/mounts && ! grep -q /other /proc/mounts']}`)).expect(0)
}
