package simulate_test

import "testing"

// dotArchive holds ./, ./a and ./b.
const dotArchive = "H4sIAAAAAAACA+3TMQ6AIBBE0T2KJwBEwPNgYiuJYry+xNIYO4nG/5rZbovJKC2PM0Xv/ZHFOS/u0BorjZcK1iXHubyUf1I6Vuk/OHfTf3fu33ZBGkP/j0vTKPgvpYd37r9n/zXkLTECAAAAAAAAAAAAAAA+bgepXU/DACgAAA=="

// gives is the inline template of a step whose output f is a folder that is not archived.
func gives(fields string) string {
	return "inline: {container: {image: busybox, command: [sh, -c, 'mkdir /f; echo x > /f/file']}, outputs: {artifacts: [{name: f, " + fields + " path: /f, archive: {none: {}}}]}}"
}

// takes is the rest of a step with an optional input.
func takes(from, fields string) string {
	return "arguments: {artifacts: [{name: f, optional: true, " + fields + " from: '{{" + from + "}}'}]}, " +
		"inline: {inputs: {artifacts: [{name: f, path: /in, optional: true}]}, container: {image: busybox, command: ['true']}}"
}

func TestAnInputFromOutsideIsAnAssumptionThatAStubSettles(t *testing.T) {
	for location, note := range map[string]string{
		"git: {repo: 'https://example.test/a.git', revision: v1}": "git is accepted only in a simulation",
		"gcs: {bucket: b, key: k}":                                "gcs is accepted only in a simulation",
		"azure: {endpoint: e, container: c, blob: b}":             "azure is accepted only in a simulation",
		"s3: {endpoint: e, bucket: b, key: k, useSDKCreds: true}": "s3.useSDKCreds is accepted only in a simulation",
		"s3: {key: k}":                        "",
		"http: {url: 'https://example.test'}": "",
	} {
		file := workflow("", sh("main", "cat /in/file")+", inputs: {artifacts: [{name: source, path: /in, "+location+"}]}")
		run(t, file).expect(2, note, "the artifact source, which is kept outside the simulation", "add --stub main.exit=0")
		run(t, file, "--stub=main.exit=0").expect(0)
	}
}

func TestWhatIsSavedToOutsideStorageComesBack(t *testing.T) {
	steps := "name: main, steps: [[{name: a, template: write}], [{name: b, template: read, arguments: {artifacts: [{name: f, from: '{{steps.a.outputs.artifacts.f}}'}]}}]]"
	read := sh("read", "grep -q hello /in") + ", inputs: {artifacts: [{name: f, path: /in}]}"
	write := func(location string) string {
		return sh("write", "echo hello > /out") + ", outputs: {artifacts: [{name: f, path: /out, " + location + "}]}"
	}
	for _, location := range []string{"", "oss: {bucket: b, key: k}", "artifactory: {url: 'https://example.test/f'}", "http: {url: 'https://example.test/f'}"} {
		run(t, workflow("", steps, write(location), read)).expect(0, "Progress: 2/2")
	}
	repository := "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: mine}, data: {cloud: 'gcs: {bucket: b}'}}\n"
	run(t, repository+workflow("artifactRepositoryRef: {configMap: mine, key: cloud}", steps, write(""), read)).expect(0, "gcs is accepted only")
	run(t, workflow("artifactRepositoryRef: {key: theirs}", steps, write(""), read)).expect(0, "the default repository stands in")
	// A stub writes no file, so what reads its artifact rests on an assumption.
	run(t, workflow("", steps, write(""), read), "--stub=write.exit=0").expect(2, "which only a real container could have written")
}

func TestLogsAreArchivedForAnImagesOwnCommand(t *testing.T) {
	run(t, workflow("archiveLogs: true", "name: main, container: {image: whalesay}"), "--stub=main.exit=0", "-ojson").expect(0, "w/w/main.log")
}
