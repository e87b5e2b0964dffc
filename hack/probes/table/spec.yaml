# The workflow's own fields.
plain: {say: x}
no-entrypoint: {say: x, spec: {entrypoint: ""}}
entrypoint-undefined: {say: x, spec: {entrypoint: absent}}
entrypoint-from-parameter: {say: x, parameters: {e: main}, spec: {entrypoint: "{{workflow.parameters.e}}"}}
entry-input-missing: {main: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, say: "{{inputs.parameters.p}}"}]]}}
entry-input-given: {parameters: {p: x}, main: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, say: "{{inputs.parameters.p}}"}]]}}
template-name-empty: {say: x, more: [{suspend: {}}]}
template-name-twice: {say: x, more: [{name: t, suspend: {}}, {name: t, suspend: {}}]}
template-name-underscore: {say: x, more: [{name: a_b, suspend: {}}]}
template-name-dash-first: {say: x, more: [{name: -a, suspend: {}}]}
template-name-digit-first: {say: x, more: [{name: 1-A, suspend: {}}]}
template-name-too-long: {say: x, more: [{name: a123456789b123456789c123456789d123456789e123456789f123456789g123456789h123456789i123456789j123456789k123456789l123456789m12345678, suspend: {}}]}
argument-without-name: {say: x, spec: {arguments: {parameters: [{value: x}]}}}
argument-name-dot: {say: x, parameters: {a.b: x}}
argument-name-underscore: {say: "{{workflow.parameters._a-b}}", parameters: {_a-b: x}}
argument-twice: {say: x, spec: {arguments: {parameters: [{name: p, value: x}, {name: p, value: z}]}}}
argument-without-value: {say: x, spec: {arguments: {parameters: [{name: p}]}}}
argument-only-default: {say: x, spec: {arguments: {parameters: [{name: p, default: x}]}}}
argument-empty: {say: "<{{workflow.parameters.p}}>", parameters: {p: ""}}
argument-number: {say: "{{workflow.parameters.p}} {{workflow.parameters.q}}", parameters: {p: 3, q: true}}
argument-from-only-default: {say: x, spec: {arguments: {parameters: [{name: p, valueFrom: {default: x}}]}}}
argument-from-nothing: {say: x, spec: {arguments: {parameters: [{name: p, value: x, valueFrom: {}}]}}}
argument-from-path: {say: x, spec: {arguments: {parameters: [{name: p, valueFrom: {path: /p}}]}}}
argument-from-supplied: {say: x, spec: {arguments: {parameters: [{name: p, valueFrom: {supplied: {}}}]}}}
argument-from-supplied-with-default: {say: x, spec: {arguments: {parameters: [{name: p, valueFrom: {supplied: {}, default: x}}]}}}
argument-from-config-map: {say: "{{workflow.parameters.p}}", spec: {arguments: {parameters: [{name: p, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}]}}}
argument-from-config-map-and-expression: {say: x, spec: {arguments: {parameters: [{name: p, valueFrom: {expression: "1", configMapKeyRef: {name: settings, key: colour}}}]}}}
argument-from-absent-config-map: {say: x, spec: {arguments: {parameters: [{name: p, valueFrom: {configMapKeyRef: {name: absent, key: k}}}]}}}
argument-from-absent-config-map-with-default: {say: "{{workflow.parameters.p}}", spec: {arguments: {parameters: [{name: p, valueFrom: {default: d, configMapKeyRef: {name: absent, key: k}}}]}}}
enum-holds: {say: x, spec: {arguments: {parameters: [{name: p, value: 1, enum: ["1", "2"]}]}}}
enum-broken: {say: x, spec: {arguments: {parameters: [{name: p, value: c, enum: [a, b]}]}}}
enum-empty: {say: x, spec: {arguments: {parameters: [{name: p, value: c, enum: []}]}}}
enum-without-value: {say: x, spec: {arguments: {parameters: [{name: p, enum: [red], valueFrom: {configMapKeyRef: {name: settings, key: colour}}}]}}}
enum-of-variable: {say: x, spec: {arguments: {parameters: [{name: q, value: a}, {name: p, value: "{{workflow.parameters.q}}", enum: [a]}]}}}
on-exit-undefined: {say: x, spec: {onExit: absent}}
on-exit-input-missing: {say: x, spec: {onExit: say}}
on-exit-input-from-arguments: {say: x, parameters: {text: z}, spec: {onExit: say}}
hook-without-expression: {say: x, spec: {hooks: {h: {template: ok}}}}
exit-hook-without-expression: {say: x, spec: {hooks: {exit: {say: z}}}}
hook-template-undefined: {say: x, spec: {hooks: {h: {expression: "true", template: absent}}}}
idle-hook-template-undefined: {say: x, spec: {hooks: {h: {expression: "false", template: absent}}}}
exit-hook-input-missing: {say: x, spec: {hooks: {exit: {template: say}}}}
exit-hook-template-from-parameter: {say: x, parameters: {t: ok}, spec: {hooks: {exit: {template: "{{workflow.parameters.t}}"}}}}
pod-gc-unknown: {say: x, spec: {podGC: {strategy: Never}}}
pod-gc-bad-selector: {say: x, spec: {podGC: {strategy: OnPodSuccess, labelSelector: {matchExpressions: [{key: a, operator: Near}]}}}}
pod-resources-storage: {say: x, spec: {podResources: {limits: {ephemeral-storage: 1Gi}}}}
pod-resources-claims: {say: x, spec: {podResources: {claims: [{name: c}]}}}
pod-resources-allowed: {say: x, spec: {podResources: {requests: {cpu: 1m, memory: 64Mi}, limits: {hugepages-2Mi: 2Mi}}}}
retry-policy-unknown-unneeded: {say: x, spec: {retryStrategy: {limit: 1, retryPolicy: Sometimes}}}
shutdown-unknown: {say: x, spec: {shutdown: Later}}
metrics-malformed: {say: x, spec: {metrics: {prometheus: [{name: a-b, counter: {value: "1"}}]}}}
metadata-bad-label-from: {say: x, spec: {workflowMetadata: {labelsFrom: {l: {expression: "'a b'"}}}}}
metadata-label-from-broken: {say: x, spec: {workflowMetadata: {labelsFrom: {l: {expression: "1 +"}}}}}
metadata-label-from-number: {say: x, spec: {workflowMetadata: {labelsFrom: {l: {expression: "1"}}}}}
reference: {spec: {entrypoint: "", workflowTemplateRef: {name: library}}}
reference-other-entrypoint: {spec: {entrypoint: reads-parameter, workflowTemplateRef: {name: library}}, parameters: {shade: dark}}
reference-entrypoint-undefined: {spec: {entrypoint: absent, workflowTemplateRef: {name: library}}}
reference-absent: {spec: {workflowTemplateRef: {name: absent}}}
reference-with-templates: {say: x, spec: {workflowTemplateRef: {name: library}}}
reference-on-exit-undefined: {spec: {entrypoint: "", onExit: absent, workflowTemplateRef: {name: library}}}
defaults-give-image: {main: {container: {command: ["true"]}}, spec: {templateDefaults: {container: {image: busybox}}}}
defaults-give-script-image: {main: {script: {command: [sh], source: "true"}}, spec: {templateDefaults: {script: {image: busybox}}}}
defaults-give-other-image: {main: {script: {command: [sh], source: "true"}}, spec: {templateDefaults: {container: {image: busybox}}}}
defaults-give-type: {main: {}, spec: {templateDefaults: {container: {image: busybox, command: ["true"]}}}}
defaults-give-input: {say: "{{inputs.parameters.p}}", spec: {templateDefaults: {inputs: {parameters: [{name: p, value: x}]}}}}
defaults-give-parallelism: {echo: x, spec: {templateDefaults: {parallelism: 2}}}
defaults-give-timeout: {say: x, spec: {templateDefaults: {timeout: 1h}}}
defaults-name-unknown-variable: {echo: x, spec: {templateDefaults: {metadata: {annotations: {a: "{{inputs.parameters.absent}}"}}}}}
