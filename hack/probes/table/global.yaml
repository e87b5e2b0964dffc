# The variables under workflow.
identity: {say: "{{workflow.name}} {{workflow.namespace}} {{workflow.uid}} {{workflow.mainEntrypoint}}"}
spaces: {say: "{{ workflow.mainEntrypoint }}"}
service-account: {steps: [[{name: a, say: x, when: "'{{workflow.serviceAccountName}}' =~ '-workflow$'"}]]}
unknown: {say: "{{workflow.nmae}}"}
unknown-in-pod: {echo: "{{workflow.nmae}}"}
unknown-in-unused-template: {unused: {container: {image: "{{workflow.nmae}}"}}}
unknown-in-expression: {say: "{{=workflow.nmae}}"}
unknown-in-expression-in-pod: {echo: "{{=workflow.nmae}}"}
unknown-in-workflow-field: {echo: x, spec: {podMetadata: {annotations: {a: "{{workflow.nmae}}"}}}}
root-alone: {say: "{{workflow}} {{inputs}} {{pod}}"}
foreign: {say: "{{ user.name }} {{}} {{.Values.x}}"}
unclosed: {say: "{{ a"}
parameter: {parameters: {p: x}, say: "{{workflow.parameters.p}}"}
parameter-unknown: {parameters: {p: x}, say: "{{workflow.parameters.q}}"}
parameter-with-quotes: {parameters: {p: "a\"b\\c\nd&é"}, say: "{{workflow.parameters.p}}"}
parameter-from-other: {spec: {arguments: {parameters: [{name: p, value: "{{workflow.parameters.q}}!"}, {name: q, value: x}]}}, say: "{{workflow.parameters.p}}"}
parameter-from-chain: {spec: {arguments: {parameters: [{name: p, value: "{{workflow.parameters.q}}!"}, {name: q, value: "{{workflow.parameters.r}}?"}, {name: r, value: x}]}}, say: "{{workflow.parameters.p}}"}
parameter-from-name: {parameters: {p: "{{workflow.name}}"}, say: "{{workflow.parameters.p}}"}
parameter-from-expression: {parameters: {p: "{{=1 + 1}}"}, say: "{{workflow.parameters.p}}"}
parameter-from-unknown: {parameters: {p: "{{workflow.nmae}}"}, say: "{{workflow.parameters.p}}"}
parameter-from-unknown-unused: {parameters: {p: "{{workflow.nmae}}"}, say: x}
parameter-by-other: {parameters: {p: q, q: x}, say: "{{workflow.parameters.{{workflow.parameters.p}}}}"}
parameter-by-bad-other: {parameters: {p: absent}, say: "{{workflow.parameters.{{workflow.parameters.p}}}}"}
parameter-by-nested-input: {parameters: {q: x}, unused: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, say: "{{workflow.parameters.{{inputs.parameters.p}}}}"}]]}}
parameter-in-braces: {parameters: {p: x}, say: '{"a":{"b":"{{workflow.parameters.p}}"}}'}
parameter-in-three-braces: {parameters: {p: x}, say: "{{{workflow.parameters.p}}}"}
all-parameters: {parameters: {p: "x&z"}, say: "{{workflow.parameters}} {{workflow.parameters.json}}"}
all-parameters-with-more: {spec: {arguments: {parameters: [{name: p, value: x, default: d, description: t, enum: [x]}]}}, say: "{{workflow.parameters.json}}"}
all-of-no-parameters: {say: "{{workflow.parameters}}"}
json-of-no-parameters: {say: "{{workflow.parameters.json}}"}
label: {metadata: {labels: {example.com/team: red}}, say: "{{workflow.labels.example.com/team}}"}
label-unknown: {metadata: {labels: {team: red}}, say: "{{workflow.labels.taem}}"}
label-of-controller: {say: "{{workflow.labels.workflows.argoproj.io/phase}}"}
label-from-metadata: {spec: {workflowMetadata: {labels: {team: red}}}, say: "{{workflow.labels.team}}"}
label-from-expression: {parameters: {p: red}, spec: {workflowMetadata: {labelsFrom: {team: {expression: workflow.parameters.p}}}}, say: "{{workflow.labels.team}}"}
label-of-pods: {spec: {podMetadata: {labels: {team: red}}}, say: "{{workflow.labels.team}}"}
label-in-expression: {metadata: {labels: {team: red}}, say: "{{=workflow.labels.team}} {{=jsonpath(workflow.labels.json, '$.team')}}"}
annotation: {metadata: {annotations: {note: a b}}, say: "{{workflow.annotations.note}}"}
annotation-unknown: {say: "{{workflow.annotations.note}}"}
annotation-from-metadata: {spec: {workflowMetadata: {annotations: {note: x}}}, say: "{{workflow.annotations.note}}"}
all-annotations: {metadata: {annotations: {note: x}}, say: "{{=jsonpath(workflow.annotations.json, '$.note')}}"}
priority: {spec: {priority: 3}, say: "{{workflow.priority}}"}
priority-unset: {say: "{{workflow.priority}}"}
duration: {steps: [[{name: a, say: x, when: "{{workflow.duration}} >= 0"}]]}
status-while-running: {steps: [[{name: a, template: emit}], [{name: b, say: "{{workflow.status}}"}]]}
status-in-handler: {say: x, spec: {onExit: t}, more: [{name: t, steps: [[{name: a, say: "{{workflow.status}}"}]]}]}
failures-without-handler: {say: "{{workflow.failures}}"}
failures-in-entrypoint-with-handler: {say: "{{workflow.failures}}", spec: {onExit: ok}}
failures-in-handler: {say: x, spec: {onExit: t}, more: [{name: t, steps: [[{name: a, say: "{{workflow.failures}}"}]]}]}
failures-in-template-of-both: {steps: [[{name: a, template: t}]], spec: {onExit: t}, more: [{name: t, steps: [[{name: a, say: "{{workflow.failures}}"}]]}]}
failures-in-exit-hook: {say: x, spec: {hooks: {exit: {template: t}}}, more: [{name: t, steps: [[{name: a, say: "{{workflow.failures}}"}]]}]}
failures-as-argument-of-exit-hook: {say: x, spec: {hooks: {exit: {say: "{{workflow.failures}}"}}}}
failures-in-referenced-exit-hook: {say: x, spec: {hooks: {exit: {templateRef: {name: notices, template: failures}}}}}
failures-in-unused-template-with-handler: {spec: {onExit: ok}, unused: {container: {image: "{{workflow.failures}}"}}}
failures-field: {say: x, spec: {onExit: t}, more: [{name: t, steps: [[{name: a, say: "{{workflow.failures.message}}"}]]}]}
created: {say: "{{workflow.creationTimestamp}} {{workflow.creationTimestamp.RFC3339}}"}
created-numbers: {steps: [[{name: a, say: x, when: "{{workflow.creationTimestamp.s}} > {{workflow.creationTimestamp.Y}}{{workflow.creationTimestamp.m}}{{workflow.creationTimestamp.d}} && 1{{workflow.creationTimestamp.H}}{{workflow.creationTimestamp.M}}{{workflow.creationTimestamp.S}} >= 1000000"}]]}
created-zone: {say: "{{workflow.creationTimestamp.Z}} {{workflow.creationTimestamp.z}} {{workflow.creationTimestamp.L}}"}
created-day-of-year: {steps: [[{name: a, say: x, when: "'{{workflow.creationTimestamp.j}}' =~ '^[0-9][0-9][0-9]$'"}]]}
created-unknown-directive: {say: "{{workflow.creationTimestamp.year}}"}
scheduled-time-unset: {say: "{{workflow.scheduledTime}}"}
scheduled-time: {metadata: {annotations: {workflows.argoproj.io/scheduled-time: noon}}, say: "{{workflow.scheduledTime}}"}
output: {steps: [[{name: a, template: export}], [{name: b, say: "{{workflow.outputs.parameters.g}}"}]]}
output-of-task: {tasks: [{name: b, depends: a, say: "{{workflow.outputs.parameters.g}}"}, {name: a, template: export}]}
output-unknown: {steps: [[{name: a, template: export}], [{name: b, say: "{{workflow.outputs.parameters.h}}"}]]}
output-before-its-step: {steps: [[{name: a, say: "{{workflow.outputs.parameters.g}}"}], [{name: b, template: export}]]}
output-of-skipped-step: {steps: [[{name: a, template: export, when: "false"}], [{name: b, say: "{{workflow.outputs.parameters.g}}"}]]}
output-in-later-template: {steps: [[{name: a, template: export}], [{name: b, template: t}]], more: [{name: t, steps: [[{name: c, say: "{{workflow.outputs.parameters.g}}"}]]}]}
output-of-nested-step: {steps: [[{name: a, template: t}], [{name: b, say: "{{workflow.outputs.parameters.g}}"}]], more: [{name: t, steps: [[{name: c, template: export}]]}]}
output-in-handler: {steps: [[{name: a, template: export}]], spec: {onExit: t}, more: [{name: t, steps: [[{name: b, say: "{{workflow.outputs.parameters.g}}"}]]}]}
output-of-entrypoint-in-handler: {spec: {entrypoint: export, onExit: t}, more: [{name: t, steps: [[{name: b, say: "{{workflow.outputs.parameters.g}}"}]]}]}
output-named-by-input: {steps: [[{name: a, template: t}], [{name: b, say: "{{workflow.outputs.parameters.g}}"}]], more: [{name: t, inputs: {parameters: [{name: p, value: g}]}, container: {image: busybox, command: [sh, -c, echo G > /tmp/g]}, outputs: {parameters: [{name: o, globalName: "{{inputs.parameters.p}}", valueFrom: {path: /tmp/g}}]}}]}
output-result: {say: "{{workflow.outputs.result}}"}
pod-name-in-pod-metadata: {echo: x, spec: {podMetadata: {annotations: {a: "{{pod.name}}"}}}}
pod-name-in-pod-metadata-of-suspend: {say: x, spec: {podMetadata: {annotations: {a: "{{pod.name}}"}}}}
unknown-in-volume: {echo: x, spec: {volumes: [{name: v, configMap: {name: "{{workflow.nmae}}"}}]}}
steps-alone: {say: "{{steps}}"}
