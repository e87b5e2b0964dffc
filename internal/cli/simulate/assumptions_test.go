package simulate_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"
)

func TestAnAssumedResultLooksLikeNoOther(t *testing.T) {
	file := workflow("", `name: main, steps: [[{name: a, template: typo}], [{name: b, template: fine}]]`, sh("typo", "ecoh hello"), sh("fine", "echo hello"))
	run(t, file).expect(2, "Status: Unknown (Succeeded, if the assumptions below hold)", "? w main", "? a typo", "✔ b fine", "Succeeded; assuming that `ecoh` succeeds", "add --stub typo.exit=0")
	run(t, file, "-ojson").expect(2, `"type": "Assumed"`, "\"message\": \"assuming that `ecoh`").ended("Succeeded", "rests on what had to be assumed", "[0].a=0", "[1].b=0")
	run(t, file, "--stub=b.exit=1").expect(2, "Status: Unknown (Failed, if")
	run(t, file, "--stub=typo.exit=0").expect(0, "Status: Succeeded", "✔ w main")

	const scenario = "{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}, %s}\n"
	run(t, fmt.Sprintf(scenario, "")+file).expect(2, "Scenario inconclusive")
	run(t, fmt.Sprintf(scenario, "stubs: [{node: a, exit: 0}]")+file).expect(0, "Scenario passed")
}

func TestAStubSpeaksForItsWholePod(t *testing.T) {
	file := workflow("", sh("main", "true")+", sidecars: [{name: db, image: redis}]")
	run(t, file).expect(2, "add --stub main.exit=0")
	run(t, file, "--stub=main.exit=0").expect(0)
}

func TestALongLoopIsNotSureToMeetItsDeadline(t *testing.T) {
	run(t, workflow("activeDeadlineSeconds: 600", sh("main", "i=0; while [ $i -lt 300000 ]; do i=$((i+1)); done"))).expect(2, "Unknown (Failed", "the script runs for ever")
}

func TestBashismsDependOnTheImage(t *testing.T) {
	for _, c := range []struct {
		image, shell, script string
		status               int
		want                 string
	}{
		{"busybox", "sh", "a=(x y); echo ${a[0]}", 1, "syntax error: ash lacks bash's arrays"},
		{"python:3-alpine", "sh", "cat <<<x", 1, "exit code 2"},
		{"debian:12", "sh", "cat <(echo x)", 1, "dash lacks bash's process substitution"},
		{"python:3", "sh", "a=(x y)", 2, "the image's `sh` has arrays"},
		{"python:3", "sh", "set -o pipefail", 2, "the image's `sh` has `pipefail`"},
		{"ubuntu", "sh", "[[ a == a ]]", 2, "dash has `[[ ]]`, though"},
		{"alpine", "sh", "for i in {1..3}; do :; done", 2, "ash has brace expansion, though"},
		{"alpine", "bash", "true", 2, "alpine has `bash`, though"},
		{"alpine", "sh", "set -o pipefail; [[ a == a ]] && echo ${HOME/r/R} $RANDOM {}", 0, ""},
		{"python:3", "bash", "a=(x y); echo ${a[0]} {1..3}", 0, ""},
		{"python:3", "sh", "f() { local a=1; export b=$((a+1)); }; f; [ $b = 2 ]", 0, ""},
	} {
		run(t, workflow("", fmt.Sprintf("name: main, container: {image: %q, command: [%s, -c, %q]}", c.image, c.shell, c.script))).expect(c.status, c.want)
	}
}

func TestADefaultDoesNotStandInForAnUnknownOutput(t *testing.T) {
	file := func(driver string) string {
		return workflow("", `name: main, dag: {tasks: [{name: driver, template: driver}, `+
			`{name: branch, template: work, depends: driver, when: "{{tasks.driver.outputs.parameters.go}} != false && {{tasks.driver.outputs.parameters.id}} > 0"}]}`,
			sh("driver", driver)+`, outputs: {parameters: [{name: go, valueFrom: {path: /tmp/go, default: "true"}}, {name: id, valueFrom: {path: /tmp/id, default: "1"}}]}`, sh("work", "true"))
	}
	const advice = "add --stub driver.outputs.go=VALUE --stub driver.outputs.id=VALUE"
	run(t, file("driver")).expect(2, advice, `has its default, "true"`)
	run(t, file("driver"), "--stub=driver.exit=0").expect(2, advice)
	run(t, file("driver"), "-ojson", "--stub=driver.outputs.go=false", "--stub=driver.outputs.id=1").expect(0).ended("Succeeded", "", ".driver=0")
	run(t, file("true"), "-ojson").expect(0).ended("Succeeded", "", ".driver=0", ".branch=0")
}

func TestRandomValuesRepeatAndDifferBetweenSteps(t *testing.T) {
	file := workflow("", `name: main, steps: [[{name: a, template: t}, {name: b, template: t}], [{name: c, template: t}]]`,
		sh("t", "echo drew-{{=sprig.randInt(0, 1000000000)}} >/dev/termination-log; exit 0")+`, outputs: {parameters: [{name: p, valueFrom: {path: /dev/termination-log}}]}`)
	first := run(t, file, "-ojson").expect(0).stdout
	if again := run(t, file, "-ojson").stdout; again != first {
		t.Errorf("first:\n%s\nagain:\n%s", first, again)
	}
	drawn := regexp.MustCompile(`drew-\d+`).FindAllString(first, -1)
	if slices.Sort(drawn); len(slices.Compact(drawn)) != 3 {
		t.Errorf("three steps drew %q", drawn)
	}
	run(t, workflow("", sh("main", "echo {{=sprig.bcrypt('a')}}"))).expect(2, "a placeholder can stand for the value of `sprig.bcrypt`")
	run(t, workflow("", sh("main", "echo {{=sprig.until(2000000000)}}"))).expect(1, "passes the limit of 16 MiB")
}

func TestAnAssumedDaemonKeepsRunning(t *testing.T) {
	file := func(server string) string {
		return workflow("", `name: main, steps: [[{name: db, template: db}], [{name: use, template: use}]]`, server+", daemon: true", sh("use", "sleep 60"))
	}
	for _, server := range []string{"name: db, container: {image: postgres}", sh("db", "mkdir /data; postgres -D /data")} {
		run(t, file(server)).expect(2, "Duration: 1m of", "db: as a daemon, it then keeps running")
		run(t, file(server), "--stub=db.exit=0").expect(0, "Duration: 1m of")
	}
	run(t, file(sh("db", "sleep 5"))).expect(1, "the daemon exited")
	run(t, file(sh("db", "postgres; exit 3"))).expect(2, "exit code 3")
}

func TestAnImagesEntrypointCanHaveOutputsAndDependencies(t *testing.T) {
	set := workflow("", `name: main, containerSet: {containers: [{name: a, image: i}, {name: b, image: i, dependencies: [a]}]}`)
	run(t, set, "--stub=a.duration=1m", "--stub=b.duration=2m").expect(0, "Duration: 3m of")
	run(t, set, "--stub=a.exit=0").expect(2, "in container b, the image's own entrypoint succeeds", "add --stub b.exit=0")

	loop := workflow("", `name: main, steps: [[{name: gen, template: gen}], [{name: use, template: use, withParam: "{{steps.gen.outputs.result}}"}]]`,
		"name: gen, container: {image: i, args: [echo, '[1]']}", sh("use", "true"))
	run(t, loop).expect(2, "add --stub gen.result=VALUE")
	run(t, loop, "-ojson", "--stub=gen.result=[7]").expect(0).ended("Succeeded", "", "[0].gen=0", "[1].use(0:7)=0")
}

func TestAClaimTemplateCarriesFilesWithinOneWorkflow(t *testing.T) {
	step := `name: add, container: {image: i, command: [sh, -c, 'echo x >>/v/f; exit $(wc -l </v/f)'], volumeMounts: [{name: v, mountPath: /v}]}`
	file := workflow("volumeClaimTemplates: [{metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]",
		step+", retryStrategy: {limit: 1}", "name: main, steps: [[{name: a, template: add}]]")
	run(t, file, "-ojson").expect(1).ended("Failed", "", "[0].a(0)=1", "[0].a(1)=2")
}

func TestAPodsMemoryLimitCoversItsContainers(t *testing.T) {
	run(t, workflow("podResources: {limits: {memory: 1Mi}}", sh("main", "x=x; while :; do x=$x$x; done"))).expect(1, "OOMKilled")
}

func TestMountsAreListed(t *testing.T) {
	run(t, workflow("volumes: [{name: v, emptyDir: {}}]", `name: main, container: {image: i, volumeMounts: [{name: v, mountPath: /data, readOnly: true}], `+
		`command: [sh, -c, 'grep -q " /data .* ro " /proc/mounts && ! grep -q /other /proc/mounts']}`)).expect(0)
}
