package simulate_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/internal/defect"
)

// difference is a workflow that passes through a rule on which Argo does otherwise.
type difference struct {
	rule string
	// spec and main are parts of the workflow, and actions are the values of --at, with semicolons, or else a scenario's steps.
	// "queued" puts the workflow behind another, under the controller's parallelism.
	spec, main, actions string
	// An action that starts with two dashes is a flag.
	// miss is "OLD => NEW", an edit of those three after which Argo would agree.
	miss string
}

func hook(subject, phase, template string) string {
	return fmt.Sprintf(`hooks: {h: {expression: '%s.status == "%s"', template: %s}}`, subject, phase, template)
}

// claim is a template of one. The namespace of a workflow that has such templates has room for 9Mi.
func claim(name, size string) string {
	return "{metadata: {name: " + name + "}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: " + size + "}}}}"
}

const global = "{{workflow.outputs.parameters.g}}"

// export is the inline template of a step that sets the global output.
func export(value string) string {
	return "inline: {container: {image: busybox, command: ['true']}, outputs: {parameters: [{name: p, globalName: g, value: '" + value + "'}]}}"
}

func set(strategy, script string) string {
	return "containerSet: {retryStrategy: {" + strategy + "}, containers: [{name: main, image: busybox, command: [sh, -c, '" + script + "']}]}"
}

func differences() []difference {
	const (
		code  = "arguments: {parameters: [{name: code, value: '1'}]}"
		fails = "container: {image: busybox, command: [sh, -c, 'sleep 9; test {{retries}} -ge 2']}"
	)
	return []difference{
		{"ARTIFACT-33", "", "steps: [[{name: a, when: a == b, " + gives("") + "}], [{name: b, " + takes("steps.a.outputs.artifacts.f", "") + "}]]", "", "a == b => a == a"},
		{"ARTIFACT-34", "", "steps: [[{name: a, inline: {container: {image: busybox, command: [sh, -c, 'echo " + dotArchive + " | base64 -d > /f']}, " +
			"outputs: {artifacts: [{name: f, path: /f, archive: {none: {}}, s3: {key: k}}]}}}], " +
			"[{name: b, inline: {inputs: {artifacts: [{name: f, path: /in, s3: {key: k}}]}, container: {image: busybox, command: ['true']}}}]]", "", "path: /in, => path: /in, archive: {none: {}},"},
		{"ARTIFACT-35", "", "container: {image: busybox, command: [sh, -c, 'mkdir /a /b; touch /a/f /b/f /b/g']}, " +
			"outputs: {artifacts: [{name: a, path: /a/f, archive: {none: {}}}, {name: b, path: /b/f, archive: {none: {}}}]}", "", "path: /b/f => path: /b/g"},
		{"ARTIFACT-36", "", "steps: [[{name: a, " + gives("") + "}]], outputs: {artifacts: [{name: f, globalName: g, from: '{{steps.a.outputs.artifacts.f}}'}]}", "", "globalName: g, => "},
		{"ARTIFACT-37", "hooks: {exit: {template: ok, arguments: {artifacts: [{name: f, from: '{{workflow.outputs.artifacts.g}}'}]}}}", "steps: [[{name: a, " + gives("globalName: g,") + "}]]", "",
			"from: '{{workflow.outputs.artifacts.g}}' => raw: {data: x}"},
		{"ARTIFACT-40", "", "activeDeadlineSeconds: 5, container: {image: busybox, command: [sh, -c, 'touch /f; sleep 9']}, outputs: {artifacts: [{name: f, path: /f}]}", "", "sleep 9 => sleep 1"},
		{"ARTIFACT-39", "", "steps: [[{name: a, " + gives("") + "}], [{name: b, " + takes("steps.a.outputs.artifacts.f", "subPath: other,") + "}]]", "", "subPath: other => subPath: file"},
		{"ARTIFACT-41", "", "container: {image: busybox, command: [sh, -c, 'mkdir /d; touch /d/f']}, outputs: {artifacts: [{name: a, path: /d/f, archive: {zip: {}}}]}", "", "path: /d/f => path: /d"},
		{"CONTROL-21", "arguments: {parameters: [{name: l, value: x}]}", "steps: [[{name: a, template: bad, withParam: '{{workflow.parameters.l}}'}]]", "1m retry -p l=[]", "value: x => value: '[1]'"},
		{"ARTIFACTGC-04", "artifactGC: {strategy: OnWorkflowCompletion}", "steps: [[{name: a, " + gives("") + "}]]", "", "OnWorkflowCompletion => Never"},
		{"ARTIFACTGC-07", "artifactGC: {strategy: OnWorkflowDeletion, forceFinalizerRemoval: true}",
			"container: {image: busybox, command: [touch, /f]}, outputs: {artifacts: [{name: a, path: /f}, {name: b, path: /f, artifactGC: {strategy: OnWorkflowCompletion}}]}", "", ": true => : false"},
		{"ARTIFACTGC-08", "artifactGC: {strategy: OnWorkflowDeletion, forceFinalizerRemoval: true}",
			"container: {image: busybox, command: [touch, /f]}, outputs: {artifacts: [{name: a, path: /none, optional: true}]}", "", "/none => /f"},
		{"ARTIFACTGC-09", "artifactGC: {strategy: OnWorkflowCompletion}",
			"container: {image: busybox, command: [sh, -c, 'touch /f; exit 1']}, outputs: {artifacts: [{name: a, path: /f}]}", "5 retry", "OnWorkflowCompletion => Never"},
		{"ARTIFACTGC-12", "artifactGC: {strategy: OnWorkflowDeletion}", "container: {image: busybox, command: [touch, /f]}, outputs: {artifacts: [{name: a, path: /f}]}", "queued", "queued => "},
		{"CONTROL-06", "", "steps: [[{name: a, template: inner, withItems: [1]}]]}, {name: inner, retryStrategy: {limit: 1}, steps: [[{name: s, template: hold}]]", "5 stop", ", withItems: [1] => "},
		{"VOLUME-07", "volumeClaimTemplates: [" + claim("a", "5Mi") + "]", "steps: [[{name: a, template: bad}]]", "1m retry", "5Mi => 4Mi"},
		{"CONTROL-05", "onExit: second", "suspend: {}", "5 stop", "5 stop => 5 resume"},
		{"CONTROL-05", "", `container: {image: busybox, command: [sh, -c, "trap '' TERM; sleep 99"]}`, "5 terminate", "trap '' TERM; => "},
		{"CONTROL-06", "", "steps: [[{name: a, template: hold, continueOn: {failed: true}}]]", "5 stop", "failed: true => error: true"},
		{"CONTROL-08", "", "suspend: {}", "1 suspend;2 terminate", "1 suspend; => "},
		{"CONTROL-08", "onExit: late", "suspend: {duration: '1'}", "5 suspend;6 stop", "5 suspend; => "},
		{"CONTROL-14", code, "dag: {tasks: [{name: a, template: ok, withItems: [1, 2]}, {name: b, template: check, depends: a}]}", "1m retry -p code=0", ", withItems: [1, 2] => "},
		{"CONTROL-14", code, "steps: [[{name: a, template: ok}, {name: b, template: check}]]", "1m retry -p code=0", " -p code=0 => "},
		{"CONTROL-14", "", "retryStrategy: {limit: 1}, steps: [[{name: a, template: bad}]]", "1m retry", "limit: 1 => limit: 0"},
		{"CONTROL-14", code, "dag: {tasks: [{name: a, template: check, withItems: [1], " + hook("tasks.a", "Failed", "ok") + "}]}", "1m retry -p code=0", " -p code=0 => "},
		{"CONTROL-15", "", "steps: [[{name: a, template: bad, onExit: ok}]]", "1m retry", "onExit: ok => onExit: bad"},
		{"CONTROL-15", "hooks: {h: {template: ok, expression: 'true'}}", "container: {image: busybox, command: ['false']}", "1m retry", "hooks: {h: {template: ok, expression: 'true'}} => onExit: ok"},
		{"CONTROL-15", "", "steps: [[{name: a, template: hold}]]", "1 stop;2 retry;3 resume", "1 stop;2 retry; => "},
		{"CONTROL-15", "", "containerSet: {containers: [{name: main, image: busybox, command: ['true']}]}, outputs: {parameters: [{name: p, valueFrom: {path: /tmp/none}}]}", "1m retry", "['true'] => ['false']"},
		{"CONTROL-15", "", "containerSet: {containers: [{name: main, image: busybox, command: ['true']}, {name: b, image: busybox, command: [echo]}]}, outputs: {parameters: [{name: p, valueFrom: {path: /tmp/none}}]}", "1m retry", "[echo] => ['false']"},
		{"CONTROL-18", code, "steps: [[{name: a, template: ok, when: a == b}], [{name: b, template: ok}], [{name: c, template: check}]]", "1m resubmit --memoized -p code=0", "a == b => a == a"},
		{"CONTROL-18", "", "retryStrategy: {limit: 1}, " + fails, "1m resubmit --memoized", "limit: 1 => limit: 0"},
		{"CONTROL-19", "", "suspend: {}, outputs: {parameters: [{name: p, globalName: g, valueFrom: {supplied: {}, default: x}}]}", "1 resume", "globalName: g, => "},
		{"CONTROL-20", "", "dag: {tasks: [{name: a, inline: {dag: {tasks: [{name: s, template: bad}, {name: t, template: ok}]}}}, {name: b, template: ok, depends: a}]}", "1m resubmit --memoized", "name: t, => name: t, depends: s,"},
		{"CONTROL-20", "", "dag: {tasks: [{name: a, inline: {dag: {tasks: [{name: s, template: bad}]}}}, {name: b, template: ok, depends: a}]}", "1m resubmit --memoized", " --memoized => "},
		{"HTTP-09", "activeDeadlineSeconds: 5", "http: {url: 'http://shop.test'}", "--stub=main.duration=9s", "9s => 1s"},
		{"HTTP-11", "", "steps: [[{name: a, inline: {http: {url: 'http://shop.test'}}}, {name: b, template: bad}]]", "--stub=a.exit=0;1m resubmit --memoized", " --memoized => "},
		{"HTTP-13", "", "steps: [[{name: a, template: hold, onExit: call}]]}, {name: call, http: {url: 'http://shop.test'}", "--stub=call.exit=0;5 stop", "5 stop => 5 resume"},
		{"HTTP-17", "", "data: {source: {artifactPaths: {name: a, s3: {key: k}}}}", "--stub=main.exit=0", "key: k => bucket: b, key: k"},
		{"HTTP-18", "", "steps: [[{name: a, template: call, withItems: [1]}]]}, {name: call, http: {url: 'http://shop.test'}", "--stub=call.result=ok", "result=ok => result=7"},
		{"RESOURCE-12", "", "inputs: {artifacts: [{name: m, path: /m, raw: {data: '{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}'}}]}, " +
			"resource: {action: create, setOwnerReference: true, manifestFrom: {artifact: {name: m}}}", "", "Reference: true => Reference: false"},
		{"DAG-13", "", "dag: {tasks: [{name: a, inline: {steps: [[{name: s, template: bad, continueOn: {failed: true}}]]}}, {name: b, template: ok, depends: a, when: 'false'}]}", "", "'false' => 'true'"},
		{"DAG-13", "", "dag: {tasks: [{name: a, inline: {containerSet: {containers: [{name: main, image: busybox, command: ['true']}]}, outputs: {parameters: [{name: p, valueFrom: {path: /tmp/none}}]}}}, {name: b, template: ok, depends: a}]}", "", "/tmp/none => /tmp/none, default: x"},
		{"DAG-14", "", "dag: {tasks: [{name: a, inline: {failFast: true, steps: [[{name: s, template: bad}]]}}, {name: b, template: ok, depends: a}]}", "", "failFast: true => failFast: false"},
		{"DAG-14", "", "dag: {tasks: [{name: a, inline: {dag: {tasks: [{name: s, template: ok}]}, outputs: {parameters: [{name: p, valueFrom: {expression: asInt(tasks.s.status)}}]}}}, {name: b, template: ok, depends: a.Errored || a}]}", "", "asInt => len"},
		{"DAG-15", "", "dag: {tasks: [{name: a, template: ok}]}, outputs: {parameters: [{name: p, globalName: g, valueFrom: {expression: tasks.a.status}}]}", "", "globalName: g, => "},
		{"DAG-16", "", "dag: {tasks: [{name: a, template: bad}, {name: b, template: ok, dependencies: [a], continueOn: {failed: true}}]}", "", "failed: true => error: true"},
		{"DAG-16", "", "dag: {tasks: [{name: a, template: bad, continueOn: {failed: true}}, {name: b, template: ok, dependencies: [a], when: 'false'}]}", "", "'false' => 'true'"},
		{"DAG-18", "", "dag: {tasks: [{name: b, depends: a, " + export("y") + "}, {name: a, " + export("x") + "}]}", "", "value: 'x' => value: 'y'"},
		{"NODE-27", "volumes: [{name: v, emptyDir: {}}]", "containerSet: {containers: [{name: main, image: busybox, command: ['true'], volumeMounts: [{name: v, mountPath: /v}]}]}", "",
			"containerSet: { => containerSet: {volumeMounts: [{name: v, mountPath: /w}], "},
		{"DAG-17", "", "dag: {tasks: [{name: a, " + export("x") + "}]}, outputs: {parameters: [{name: p, valueFrom: {expression: workflow.outputs.parameters.g}}]}", "", "workflow.outputs.parameters.g => tasks.a.status"},
		{"DEADLINE-08", "activeDeadlineSeconds: 30", "suspend: {}", "1 suspend", "1 suspend => "},
		{"DEADLINE-11", "activeDeadlineSeconds: 25", "retryStrategy: {limit: 2, backoff: {duration: 60s}}, " + fails, "", "60s => 10s"},
		{"DEADLINE-08", "activeDeadlineSeconds: 25", "steps: [[{name: a, template: locked}, {name: b, template: locked}]]", "", "b, template: locked => b, template: hold"},
		{"DEADLINE-12", "activeDeadlineSeconds: 5, onExit: second", "suspend: {}", "", "onExit: second => onExit: ok"},
		{"DEADLINE-15", "", "retryStrategy: {limit: 0}, pendingTimeout: 5s, initContainers: [{name: i, image: busybox, command: [sleep, '9']}], " + fails, "", "5s => 50s"},
		{"DEADLINE-17", "", "pendingTimeout: 5s, initContainers: [{name: i, image: busybox, command: [sleep, '9']}], containerSet: {containers: [{name: main, image: busybox, command: ['true']}]}", "", "5s => 50s"},
		{"VOLUME-07", "volumeClaimTemplates: [" + claim("a", "1Mi") + ", " + claim("b", "1Gi") + "]", "suspend: {duration: '1'}",
			"await: {phase: Running}, wait: {until: submitted + 1s}, patch: {kind: ResourceQuota, name: room, merge: {spec: {hard: {requests.storage: 9Gi}}}}", "1Gi => 1Mi"},
		{"VOLUME-08", "volumeClaimTemplates: [" + claim("a", "1Gi") + "]", "suspend: {}", "5 terminate", "1Gi => 1Mi"},
		{"VOLUME-12", "podDisruptionBudget: {minAvailable: 1}", "suspend: {duration: '1'}", "queued", "queued => "},
		{"GC-04", code + ", podGC: {strategy: OnPodCompletion, deleteDelayDuration: 9s}", "steps: [[{name: a, template: check}]]", "5 retry -p code=0", "9s => 1s"},
		{"GC-05", "podGC: {strategy: OnPodSuccess}", "steps: [[{name: a, template: daemon}]]", "", "template: daemon => template: ok"},
		{"HOOK-01", "", "steps: [[{name: a, template: ok, " + hook("steps.a", "Succeeded", "hold") + "}, {name: c, template: late, " + hook("steps.c", "Running", "ok") + "}]]", "9 resume", "template: hold => template: ok"},
		{"HOOK-05", "", "steps: [[{name: a, template: hold, " + hook("steps.a", "Succeeded", "ok, arguments: {parameters: [{name: p, value: '{{steps.a.status}}'}]}") + "}]]", "1 resume", "template: hold => template: ok"},
		{"HOOK-05", "", "dag: {tasks: [{name: a, template: hold, " + hook("tasks.a", "Succeeded", "ok, arguments: {parameters: [{name: p, value: '{{=tasks.a.status}}'}]}") + "}]}", "1 resume", "template: hold => template: ok"},
		{"HOOK-05", "", "steps: [[{name: a, template: ok}], [{name: b, template: hold, " + hook("steps.b", "Succeeded", "ok, arguments: {parameters: [{name: p, value: '{{steps.a.status}}'}]}") + "}]]", "9 resume", "template: hold => template: ok"},
		{"HOOK-08", `hooks: {h: {template: second, expression: 'workflow.status == "Running"'}}`, "retryStrategy: {limit: 1}, " + fails, "", "template: second => template: ok"},
		{"HOOK-10", `hooks: {exit: {template: ok, expression: 'workflow.status == "Failed"'}}`, "steps: [[{name: a, template: ok}]]", "", "Failed => Succeeded"},
		{"HOOK-12", "onExit: ok", "retryStrategy: {limit: 1, expression: '{{=lastRetry.status != nil}}'}, " + fails, "", "{{=lastRetry.status != nil}} => true"},
		{"HOOK-13", "parallelism: 1", "steps: [[{name: a, template: ok, onExit: ok}, {name: b, template: ok}]]", "", "parallelism: 1 => parallelism: 2"},
		{"HOOK-13", "podGC: {strategy: OnWorkflowCompletion}", "steps: [[{name: a, template: late, onExit: ok}]]", "5 stop", "template: late => template: hold"},
		{"HOOK-13", "podGC: {strategy: OnWorkflowSuccess}", "steps: [[{name: a, template: late, onExit: ok}]]", "5 stop", "podGC: {strategy: OnWorkflowSuccess} => "},
		{"HOOK-13", "parallelism: 1", "steps: [[{name: a, inline: {steps: [[{name: b, template: late}]]}, " + hook("steps.a", "Running", "ok") + "}]]", "", "parallelism: 1 => parallelism: 2"},
		{"HOOK-13", "hooks: {h: {template: main, expression: 'true'}}", "parallelism: 1, steps: [[{name: a, template: late}]]", "", "parallelism: 1,  => "},
		{"HOOK-14", "", "dag: {tasks: [{name: a, template: hold, onExit: ok}, {name: b, template: ok, depends: a}]}", "5 stop", "5 stop => 5 resume"},
		{"HOOK-14", "", "dag: {tasks: [{name: a, template: once, " + hook("tasks.a", "Failed", "ok") + "}, {name: b, template: ok, depends: a.Failed}]}", "", "template: once => template: bad"},
		{"HOOK-14", "", "dag: {tasks: [{name: a, template: bad, withItems: [1], " + hook("tasks.a", "Failed", "ok") + "}, {name: b, template: ok, depends: a.Failed}]}", "", "withItems: [1], => "},
		{"HOOK-16", "", "dag: {tasks: [{name: a, template: once, onExit: ok}, {name: b, template: ok, depends: a}]}", "", "template: once => template: bad"},
		{"HOOK-17", `hooks: {h: {template: ok, expression: 'workflow.status == "Succeeded" && asInt(workflow.status) > 0'}}`, "steps: [[{name: a, template: ok}]]", "", "asInt => len"},
		{"HOOK-17", "", "dag: {tasks: [{name: a, template: ok, hooks: {exit: {template: ok, expression: asInt(tasks.a.status) > 0}}}]}", "", "asInt => len"},
		{"HOOK-17", `hooks: {h: {template: ask, expression: 'workflow.status == "Succeeded"'}}`, "steps: [[{name: a, template: ok}]]", "", "template: ask => template: ok"},
		{"HOOK-17", "", "steps: [[{name: a, template: ok, " + hook("steps.a", "Succeeded", "ask") + "}]]", "", "template: ask => template: ok"},
		{"HOOK-18", "", "dag: {tasks: [{name: a, template: bad}, {name: b, template: ok, depends: a, " + hook("tasks.b", "Omitted", "ok") + "}]}", "", "Omitted => Failed"},
		{"HOOK-19", "", "steps: [[{name: a, template: ok, withItems: [1], " + hook("steps.a", "Failed", "ok") + "}]]", "", "withItems: [1], => "},
		{"HOOK-20", "", "steps: [[{name: a, template: ok, hooks: {exit: {template: ok, arguments: {parameters: [{name: p, value: '{{steps.a.outputs.result}}'}]}}}}]]", "", "outputs.result => status"},
		{"HOOK-20", "", "steps: [[{name: a, inline: {steps: [[{name: s, template: bad}]], outputs: {parameters: [{name: p, valueFrom: {expression: '1'}}]}}, hooks: {exit: {template: ok, arguments: {parameters: [{name: p, value: '{{steps.a.outputs.parameters.p}}'}]}}}}]]", "", "template: bad => template: ok"},
		{"HOOK-20", "", "steps: [[{name: a, template: ok, hooks: {exit: {template: ok, expression: steps.a.exitCode == '0'}}}]]", "", "exitCode => status"},
		{"HOOK-21", "", "dag: {tasks: [{name: a, template: ok, withItems: [1], onExit: ok}]}", "", "withItems: [1], => "},
		{"HOOK-21", "", "dag: {tasks: [{name: a, template: ok, withItems: [1], when: 'false', onExit: ok}]}", "", "withItems: [1], => "},
		{"HOOK-22", "", "steps: [[{name: a, template: once, hooks: {h: {template: ok, expression: asInt(steps.a.status) > 0}}}]]", "", "template: once => template: bad"},
		{"HOOK-23", "", "dag: {tasks: [{name: a, template: second, " + hook("tasks.a", "Running", "late") + "}]}", "", "template: second => template: ok"},
		{"HOOK-24", `hooks: {exit: {template: ok, arguments: {parameters: [{name: p, value: "{{=workflow.status ?? 'none'}}"}]}}}`, "steps: [[{name: a, template: ok}]]", "", " ?? 'none' => "},
		{"HOOK-25", "", "dag: {tasks: [{name: a, template: late, onExit: ok}]}", "5 stop", "template: late => template: hold"},
		{"HOOK-26", "onExit: pair", "suspend: {duration: '1'}", "", "onExit: pair => onExit: ok"},
		{"INVALID-08", "", "suspend: {duration: '{{inputs.parameters.absent}}'}", "queued", "{{inputs.parameters.absent}} => 1"},
		{"MEMO-09", "", "dag: {tasks: [" + cached("a", "retryStrategy: {}") + ", " + cached("b, depends: a", "retryStrategy: {}") + ", {name: c, template: ok, depends: b}]}", "", "depends: b => depends: a"},
		{"MEMO-10", "", "steps: [[" + cached("a", "outputs: {parameters: [{name: p, value: x, globalName: g}]}") + "], [" + cached("b", "") + "]]", "", ", globalName: g => "},
		{"MEMO-13", "", "steps: [[" + cached("a", "") + ", {name: b, inline: {synchronization: {mutexes: [{name: m}]}, steps: [[{name: s, template: late}]]" + memoize + "}}]]", "", "synchronization: {mutexes: [{name: m}]}, => "},
		{"MEMO-15", code, "dag: {tasks: [{name: a, template: check}]}" + memoize, "1m retry -p code=0", " -p code=0 => "},
		{"MEMO-16", "", "steps: [[" + cached("a", "") + "], [" + cached("b", "") + "], [{name: c, template: ok, when: \"'{{steps.b.outputs.result}}' == x\"}]]", "", "steps.b => steps.a"},
		{"NODE-24", "", set("retries: 1", "test -e /tmp/tried || { touch /tmp/tried; exit 1; }"), "", "retries: 1 => retries: 2"},
		{"NODE-24", "", set("retries: 0", "true"), "", "retries: 0 => retries: 1"},
		{"NODE-22", "", "steps: [[{name: a, inline: {daemon: true, container: {image: busybox, command: [sleep, '99']}}}]]", "", "daemon: true, => "},
		{"RETRY-12", "", "retryStrategy: {limit: 1}, steps: [[{name: a, template: ok}], [{name: b, template: ok, arguments: {parameters: [{name: p, value: '{{lastRetry.status}}'}]}}]]", "", "lastRetry.status => retries"},
		{"RETRY-16", "", "steps: [[{name: a, template: late}]]", "await: {node: a, phase: Running}, deletePod: {node: a, force: true}", "force: true => force: false"},
		{"RETRY-21", "", "retryStrategy: {backoff: {duration: 30s}}, " + fails, "", "{backoff => {limit: 2, backoff"},
		{"RETRY-22", "", "retryStrategy: {limit: 2, retryPolicy: OnError, backoff: {duration: 20s}}, " + fails, "", "OnError => Always"},
		{"RETRY-29", "", "dag: {tasks: [{name: a, template: daemon}, {name: b, template: hold, depends: a}]}", "20 resume", "20 resume => 5 resume"},
		{"RETRY-30", "retryStrategy: {limit: 1}", "steps: [[{name: a, template: servers}]]", "", "retryStrategy: {limit: 1} => "},
		{"RETRY-30", "", "dag: {tasks: [{name: a, template: servers}]}", "", "template: servers => template: ok"},
		{"RETRY-31", "", "retryStrategy: {limit: 1}, dag: {tasks: [{name: a, template: late}]}", "5 terminate", "retryStrategy: {limit: 1}, => "},
		{"RETRY-31", "", "steps: [[{name: a, template: second, " + hook("steps.a", "Running", "late") + "}]]", "", "template: second => template: ok"},
		{"STEPS-17", "", "steps: [[{name: a, template: mute, continueOn: {error: true}}], [{name: b, template: ok, when: '{{steps.a.outputs.parameters.p}} == x'}]]", "", "outputs.parameters.p => status"},
		{"STEPS-17", "", "steps: [[{name: a, template: mute, continueOn: {error: true}}], [{name: b, template: ok, when: '{{steps.a.outputs.parameters.p}} == x'}]], outputs: {parameters: [{name: p, valueFrom: {parameter: '{{steps.a.outputs.parameters.p}}'}}]}",
			"", ", when: '{{steps.a.outputs.parameters.p}} == x' => "},
		{"STEPS-17", "", "steps: [[{name: a, template: ok, when: 'false'}], [{name: b, template: ok, when: '{{steps.a.exitCode}} == 0'}]]", "", "'false' => 'true'"},
		{"STEPS-17", "", "steps: [[{name: a, template: ok}], [{name: b, template: ok, when: '{{=steps.gone.outputs.result == nil}}'}]]", "", "steps.gone => steps.a"},
		{"STEPS-17", "", "steps: [[{name: a, template: ok}], [{name: b, template: ok, when: '{{=steps.gone.status == nil}}'}]]", "", "steps.gone => steps.a"},
		{"STEPS-17", "", "steps: [[{name: a, template: ok, when: 'false'}], [{name: b, template: ok, when: '{{=steps.a.exitCode == nil}}'}]]", "", "'false' => 'true'"},
		{"STEPS-22", "", `steps: [[{name: a, template: ok}], [{name: b, template: ok, withParam: '[{{steps.a.exitCode}}]', when: "'{{item}}' == '0'"}]]`, "", "'{{item}}' == '0' => {{item}} == 0"},
		{"STEPS-22", "", `dag: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a, withParam: '[{{tasks.a.exitCode}}]', when: "'{{item}}' == '0'"}]}`, "", "{{tasks.a.exitCode}} => 0"},
		{"STEPS-23", "", "steps: [[{name: a, template: ok, when: '{{workflow.creationTimestamp.j}} > 0'}]]", "", ".j}} => .d}}"},
		{"STEPS-27", "", "container: {image: busybox, command: ['true']}, outputs: {parameters: [{name: p, valueFrom: {path: /tmp/p}}, {name: q, valueFrom: {path: /tmp/q, default: x}}]}", "", ", default: x => "},
		{"STEPS-28", "", `container: {image: busybox, command: ['true']}, inputs: {parameters: [{name: p, value: 'a"b'}, {name: q, default: '{{inputs.parameters.p}}'}]}`, "", `a"b => ab`},
		{"STEPS-29", "", "steps: [[{name: a, template: bad, withItems: [1], continueOn: {failed: true}}], [{name: b, template: ok, when: '{{steps.a.status}} == Failed'}]]", "", "template: bad => template: ok"},
		{"STEPS-30", "", "steps: [[{name: a, when: 'false', " + export("x") + "}], [{name: b, template: ok, arguments: {parameters: [{name: p, value: '" + global + "'}]}}]]", "", "'false' => 'true'"},
		{"STEPS-30", "", "steps: [[{name: a, when: 'false', " + export("x") + "}], [{name: b, template: ok, arguments: {parameters: [{name: p, value: '{{=workflow.outputs.parameters.g}}'}]}}]]", "", "'false' => 'true'"},
		{"STEPS-30", "", "inputs: {parameters: [{name: p, value: large}]}, container: {image: busybox, command: [echo, '{{=asInt(inputs.parameters.p)}}']}", "", "large => '1'"},
		{"STEPS-30", "hooks: {h: {template: ok, expression: 'true', arguments: {parameters: [{name: p, value: '{{workflow.outputs.parameters.g}}'}]}}}", "steps: [[{name: a, template: ok}]]", "", "outputs.parameters.g => name"},
		{"STEPS-31", "", "steps: [[{name: a, " + export("[]") + "}], [{name: b, template: ok, withParam: '" + global + "'}, {name: c, " + export("[1]") + "}]]", "", "[1] => []"},
		{"STEPS-31", "", "steps: [[{name: a, " + export("old") + "}], [{name: b, template: hold, when: '" + global + " == old'}, {name: c, " + export("new") + "}]]", "30 resume", "new => old"},
		{"STEPS-32", "", "steps: [[{name: a, template: ok, withItems: [1], when: '{{item}} > 5'}], [{name: b, template: ok, withParam: '{{steps.a.outputs.parameters}}'}]]", "", "> 5 => < 5"},
		{"STEPS-32", "", "dag: {tasks: [{name: a, template: mute, withItems: [1]}, {name: b, template: ok, depends: a.Errored, withParam: '{{tasks.a.outputs.parameters.p}}'}]}", "", "parameters.p}} => parameters}}"},
		{"STEPS-32", "", "dag: {tasks: [{name: a, template: mute, withItems: [1]}, {name: b, template: ok, depends: a.Errored, withParam: '{{tasks.a.outputs.parameters.p}}'}]}", "", "a.Errored => a"},
		{"STEPS-32", "", "dag: {tasks: [{name: a, template: mute, withItems: [1], when: 'false'}, {name: b, template: ok, depends: a, arguments: {parameters: [{name: p, value: '{{=tasks.a.outputs.parameters}}'}]}}]}", "", "{{= => {{"},
		{"STEPS-33", "", "steps: [[{name: a, continueOn: {error: true}, inline: {steps: [[{name: s, template: ok}]], outputs: {parameters: [{name: p, valueFrom: {expression: asInt(steps.s.status)}}]}}}]]", "", "asInt => len"},
		{"STEPS-33", "", "steps: [[{name: a, continueOn: {error: true}, inline: {suspend: {duration: '1'}, outputs: {parameters: [{name: p, valueFrom: {supplied: {}}}]}}}]]", "", "supplied: {} => supplied: {}, default: x"},
		{"STEPS-34", "", `steps: [[{name: a, template: ok, withItems: [{k: 'a"b'}], arguments: {parameters: [{name: p, value: '{{item.k}}'}]}}]]`, "", `a"b => ab`},
		{"STEPS-34", "", `dag: {tasks: [{name: a, template: ok, withItems: [{k: 'a"b'}], arguments: {parameters: [{name: p, value: '{{item.k}}'}]}}]}`, "", "item.k => item"},
		{"STEPS-35", "", "steps: [[{name: a, template: daemon}]], outputs: {parameters: [{name: p, valueFrom: {expression: asInt(steps.a.status)}}]}", "", "template: daemon => template: ok"},
		{"STEPS-36", "", "steps: [[], [{name: a, template: ok}]]", "", "[], => "},
		{"STEPS-37", "", "steps: [[{name: a, template: ok, when: 'false'}], [{name: b, template: ok, when: '{{=steps.a.outputs.result == nil}}'}]]", "", "'false' => 'true'"},
		{"STEPS-37", "", "steps: [[{name: a, template: ok, when: 'false'}], [{name: b, template: ok, arguments: {parameters: [{name: p, value: '{{steps.a.outputs.result}}'}]}}]]", "", "'false' => 'true'"},
		{"SYNC-09", "synchronization: {mutexes: [{name: m}], semaphores: [{configMapKeyRef: {name: closed, key: k}}]}", "suspend: {}", "5 terminate", "name: m} => name: other}"},
		{"SYNC-12", "", "parallelism: 1, dag: {tasks: [{name: a, inline: {suspend: {duration: '1'}}}, {name: b, template: late}]}", "", "parallelism: 1 => parallelism: 2"},
		{"SYNC-12", "parallelism: 1", "pendingTimeout: 5s, initContainers: [{name: i, image: busybox, command: [sleep, '9']}], container: {image: busybox, command: ['true']}", "", "parallelism: 1 => parallelism: 2"},
		{"SYNC-13", "", "parallelism: 1, steps: [[{name: a, inline: {steps: [[{name: s, template: bad}]]}}, {name: b, inline: {steps: [[{name: s, template: bad}]]}}]]", "1m retry", "parallelism: 1 => parallelism: 2"},
		{"TEMPLATE-10", "", "steps: [[{name: a, withItems: [1], inline: {suspend: {duration: '0'}}}]]", "", "withItems: [1], => "},
		{"TEMPLATE-10", "", "steps: [[{name: a, withItems: [1], inline: {inputs: {parameters: [{name: p, value: '1'}]}, container: {image: busybox, command: [sh, -c, 'exit {{inputs.parameters.p}}']}}}]]", "", "withItems: [1], => "},
		{"TEMPLATE-10", "", "dag: {tasks: [{name: a, withItems: [1], inline: {suspend: {duration: '0'}}}, {name: b, template: ok, depends: a}]}", "", ", depends: a => "},
		{"TEMPLATE-11", "", "inputs: {parameters: [{name: p, value: '1'}]}, steps: [[{name: a, inline: {inputs: {parameters: [{name: p, value: '2'}]}, suspend: {duration: '{{inputs.parameters.p}}'}}}]]", "", "'2' => '1'"},
		{"TEMPLATE-11", "", "retryStrategy: {limit: 1}, steps: [[{name: a, inline: {retryStrategy: {limit: 2}, " + fails + "}}]]", "", "retryStrategy: {limit: 1},  => "},
		{"TEMPLATE-11", "", "inputs: {parameters: [{name: p, value: '1'}]}, steps: [[{name: a, inline: {inputs: {parameters: [{name: p, value: '2'}]}, suspend: {duration: '{{=inputs.parameters.p}}'}}}]]", "", "'2' => '1'"},
		{"TTL-06", code + ", ttlStrategy: {secondsAfterFailure: 25}", "steps: [[{name: a, template: check}]]", "5 retry -p code=0", "secondsAfterFailure: 25 => secondsAfterSuccess: 25"},
	}
}

// queue is a semaphore that admits nobody, and a workflow that queues last for a mutex.
func queue() string {
	follower := workflow("priority: -1, synchronization: {mutexes: [{name: m}]}", "name: main, suspend: {duration: '1'}")
	return strings.Replace(follower, "name: w}", "name: follower}", 1) + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: closed}, data: {k: '0'}}\n"
}

var warning = regexp.MustCompile(`(?m)^  ([A-Z]+-\d+), at `)

// simulate returns the output, and the rules that it warns of.
func (d difference) simulate(t *testing.T, args ...string) (result, []string) {
	t.Helper()
	templates := []string{
		"name: main, " + d.main, sh("ok", "true"), sh("bad", "exit 1"), "name: hold, suspend: {}",
		sh("once", "exit 1") + ", retryStrategy: {limit: 0}", sh("second", "test {{retries}} -ge 1") + ", retryStrategy: {limit: 1}",
		sh("daemon", "sleep 9") + ", daemon: true, retryStrategy: {limit: 0}", "name: locked, suspend: {}, synchronization: {mutexes: [{name: m}]}",
		"name: servers, daemon: true, containerSet: {containers: [{name: main, image: busybox, command: [sleep, '99']}]}",
		"name: pair, parallelism: 1, dag: {tasks: [{name: a, template: ok}, {name: b, template: ok}]}",
		sh("late", "sleep 9") + ", initContainers: [{name: i, image: busybox, command: [sleep, '2']}]",
		"name: ask, suspend: {duration: '1'}, outputs: {parameters: [{name: p, valueFrom: {supplied: {}}}]}",
		sh("mute", "true") + ", outputs: {parameters: [{name: p, valueFrom: {path: /tmp/none}}]}",
	}
	if strings.Contains(d.spec, "name: code") {
		templates = append(templates, sh("check", "exit {{workflow.parameters.code}}"))
	}
	var warned []string
	file := workflow(d.spec, templates...)
	if d.actions == "queued" {
		file = "{apiVersion: wfconform/v1, kind: Scenario, title: queued, features: [controller-settings], settings: {parallelism: '1'}}\n" +
			strings.Replace(workflow("", "name: main, suspend: {duration: '9'}"), "name: w}", "name: first}", 1) + file
	} else if strings.HasPrefix(d.actions, "await") {
		file = "{apiVersion: wfconform/v1, kind: Scenario, title: steps, steps: [" + d.actions + "]}\n" + file
	} else {
		for action := range strings.FieldsFuncSeq(d.actions, func(r rune) bool { return r == ';' }) {
			if !strings.HasPrefix(action, "--") {
				action = "--at=" + action
			}
			args = append(args, action)
		}
	}
	if strings.Contains(d.spec, "name: closed") {
		file += queue()
	}
	if strings.Contains(d.spec, "volumeClaimTemplates") {
		file += "\n---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: room}, spec: {hard: {requests.storage: 9Mi}}}\n"
	}
	if strings.Contains(d.main, "name: library") {
		file += "\n---\n{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: library}, spec: {templates: [{" + sh("ok", "true") + "}]}}\n"
	}
	if strings.Contains(d.main, "name: limits") {
		file += "\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: limits}, data: {k: '2'}}\n"
	}
	r := run(t, file, args...)
	if r.status > 1 || strings.Contains(r.stdout, "invalid spec") && !strings.HasPrefix(d.rule, "INVALID-") {
		t.Fatalf("the workflow did not run:\n%s%s", r.stdout, r.stderr)
	}
	for _, match := range warning.FindAllStringSubmatch(r.stdout, -1) {
		warned = append(warned, match[1])
	}
	return r, warned
}

func TestEachDifferenceFromArgoDrawsItsWarningAndANearMissNone(t *testing.T) {
	list, err := rules.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range differences() {
		t.Run(d.rule, func(t *testing.T) {
			r, warned := d.simulate(t)
			if !slices.Equal(warned, []string{d.rule}) {
				t.Fatalf("warned of %q in:\n%s", warned, r.stdout)
			}
			rule, _ := list.Find(d.rule)
			if r.expect(r.status, rule.Argo.Versions); !slices.ContainsFunc(defect.All(list), func(known defect.Defect) bool {
				return known.Rule.ID == d.rule && strings.Contains(r.stdout, known.Does)
			}) {
				t.Errorf("the warning does not say what Argo does:\n%s", r.stdout)
			}

			edit := strings.NewReplacer(strings.Split(d.miss, " => ")...)
			d.spec, d.main, d.actions = edit.Replace(d.spec), edit.Replace(d.main), edit.Replace(d.actions)
			if r, warned = d.simulate(t); warned != nil {
				t.Errorf("the near miss warned of %q in:\n%s", warned, r.stdout)
			}
		})
	}
	for _, rule := range list.All() {
		// A simulation has no faults, and a CronWorkflow's warnings have a test of their own.
		if rule.Argo != nil && !strings.HasPrefix(rule.ID, "FAULT-") && !strings.HasPrefix(rule.ID, "CRON-") && !slices.Contains([]string{"VOLUME-10", "ARTIFACTGC-11", "ARTIFACTGC-13"}, rule.ID) &&
			!slices.ContainsFunc(slices.Concat(differences(), fixedDifferences()), func(d difference) bool { return d.rule == rule.ID }) {
			t.Errorf("%s says that Argo does otherwise, but no workflow here draws that warning", rule.ID)
		}
	}
}

// A misspelt word would silence a warning or, under without, widen it.
func TestPatternsUseOnlyWordsThatTheEngineReports(t *testing.T) {
	var source strings.Builder
	for _, file := range []string{"internal/core/decision/kind.go", "internal/core/decision/fact.go", "internal/core/decision/cron.go", "internal/api/node.go", "internal/api/workflow.go", "internal/api/spec.go", "world/details.go"} {
		text, err := os.ReadFile("../../../engine/" + file)
		if err != nil {
			t.Fatal(err)
		}
		source.Write(text)
	}
	list, err := rules.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range slices.DeleteFunc(list.All(), func(rule rules.Rule) bool { return rule.Argo == nil }) {
		for _, m := range rule.Argo.When {
			words := strings.Join(slices.Concat([]string{m.Decision, m.Type, m.Phase}, m.With, m.Without), "|")
			for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == '|' }) {
				if !strings.HasPrefix(word, "%") && !strings.Contains(source.String(), `= "`+word+`"`) {
					t.Errorf("%s: no decision has the word %q", rule.ID, word)
				}
			}
		}
	}
}

func TestWarningsStayOutOfJSON(t *testing.T) {
	r := run(t, workflow("", "name: main, suspend: {}"), "-ojson", "--at=1 suspend", "--at=2 stop")
	if r.ended("Failed", "Stopped"); !strings.Contains(r.stderr, "CONTROL-08") {
		t.Errorf("standard error: %s", r.stderr)
	}
}

func TestActionsTakeTheClientsFlags(t *testing.T) {
	file := workflow("",
		"name: main, steps: [[{name: ask, template: ask}], [{name: use, template: use, when: '{{steps.ask.outputs.parameters.go}} == yes'}]]",
		"name: ask, suspend: {}, outputs: {parameters: [{name: go, valueFrom: {supplied: {}}}]}", sh("use", "true"))
	run(t, file, "--at=1 resume --node-field-selector displayName=ask --output-parameter go=yes").expect(0, "Progress: 2/2")
	run(t, file, "--at=1 stop --node-field-selector=templateName=ask --message not this week").expect(1, "not this week")
	run(t, file, "--at=1 resume --output-parameter stay=yes --output-parameter go=yes").expect(2, "expects the output parameter 'stay'")
	run(t, file, "--at=1 stop --node-field-selector displayName=use").expect(2, "no suspend nodes matching")
	run(t, file, "--at=1 retry --force").expect(2, "no action has the flag --force")
}
