# A template's own fields. A fault in a template that nothing calls shows what is checked before the run.
no-type: {unused: {}}
two-types: {unused: {suspend: {}, container: {image: busybox}}}
no-groups: {main: {steps: []}}
empty-group: {main: {steps: [[], [{name: a, say: x}]]}}
no-tasks: {unused: {dag: {tasks: []}}}
no-image: {unused: {container: {command: [a]}}}
no-script-image: {unused: {script: {source: a}}}
image-from-empty-parameter: {parameters: {i: ""}, unused: {container: {image: "{{workflow.parameters.i}}"}}}
input-without-name: {unused: {suspend: {}, inputs: {parameters: [{value: x}]}}}
input-name-dot: {unused: {suspend: {}, inputs: {parameters: [{name: a.b}]}}}
input-twice: {unused: {suspend: {}, inputs: {parameters: [{name: a}, {name: a}]}}}
input-from-path-overridden: {main: {steps: [[{name: a, template: t, arguments: {parameters: [{name: text, value: x}]}}]]}, more: [{name: t, suspend: {duration: "0"}, inputs: {parameters: [{name: text, valueFrom: {path: /p}}]}}]}
input-from-only-default: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, valueFrom: {default: x}}]}}}
input-from-supplied: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, valueFrom: {supplied: {}}}]}}}
input-value-and-default: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: v, default: d}]}}}
input-value-and-config-map: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: v, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}]}}}
input-default-and-absent-key: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, default: d, valueFrom: {configMapKeyRef: {name: settings, key: absent}}}]}}}
input-key-from-parameter: {parameters: {k: colour}, main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, valueFrom: {configMapKeyRef: {name: settings, key: "{{workflow.parameters.k}}"}}}]}}}
input-outside-enum: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: c, enum: [a, b]}]}}}
output-without-name: {unused: {container: {image: busybox}, outputs: {parameters: [{value: x}]}}}
output-twice: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o, value: x}, {name: o, value: x}]}}}
output-name-space: {unused: {container: {image: busybox}, outputs: {parameters: [{name: a b, value: x}]}}}
output-without-source: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o}]}}}
output-value-and-source: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o, value: x, valueFrom: {path: /p}}]}}}
output-two-sources: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o, valueFrom: {path: /p, parameter: x}}]}}}
output-only-default: {unused: {suspend: {}, outputs: {parameters: [{name: o, valueFrom: {default: x}}]}}}
output-from-config-map: {unused: {suspend: {}, outputs: {parameters: [{name: o, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}}}
output-from-path-and-config-map: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o, valueFrom: {path: /p, configMapKeyRef: {name: a, key: b}}}]}}}
pod-output-from-parameter: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o, valueFrom: {parameter: x}}]}}}
pod-output-value: {parameters: {p: x}, main: {container: {image: busybox, command: ["true"]}, outputs: {parameters: [{name: text, value: "{{workflow.parameters.p}}"}]}}}
steps-output-from-path: {unused: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: o, valueFrom: {path: /p}}]}}}
steps-output-two-sources: {unused: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: o, valueFrom: {parameter: a, expression: b}}]}}}
steps-output-value: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, value: x}]}}}
dag-output-value: {main: {dag: {tasks: [{name: a, template: ok}]}, outputs: {parameters: [{name: text, value: x}]}}}
suspend-output-from-path: {unused: {suspend: {}, outputs: {parameters: [{name: o, valueFrom: {path: /p}}]}}}
suspend-output-value: {main: {suspend: {duration: "0"}, outputs: {parameters: [{name: text, value: x}]}}}
global-name-dot: {unused: {container: {image: busybox}, outputs: {parameters: [{name: o, globalName: a.b, value: x}]}}}
global-name-from-input: {unused: {container: {image: busybox}, inputs: {parameters: [{name: p}]}, outputs: {parameters: [{name: o, globalName: "g-{{inputs.parameters.p}}", value: x}]}}}
global-name-from-bad-parameter: {parameters: {p: a b}, unused: {container: {image: busybox}, outputs: {parameters: [{name: o, globalName: "{{workflow.parameters.p}}", value: x}]}}}
parallelism-on-container: {unused: {container: {image: busybox}, parallelism: 1}}
parallelism-on-script: {unused: {script: {image: busybox}, parallelism: 1}}
parallelism-on-suspend: {unused: {suspend: {}, parallelism: 1}}
parallelism-zero-on-container: {unused: {container: {image: busybox}, parallelism: 0}}
fail-fast-on-container: {unused: {container: {image: busybox}, failFast: true}}
daemon-on-steps: {unused: {steps: [[{name: a, template: ok}]], daemon: true}}
deadline-on-steps: {unused: {steps: [[{name: a, template: ok}]], activeDeadlineSeconds: 9}}
deadline-on-dag: {unused: {dag: {tasks: [{name: a, template: ok}]}, activeDeadlineSeconds: 9}}
deadline-on-suspend: {main: {suspend: {duration: "0"}, activeDeadlineSeconds: 900}}
deadline-negative: {unused: {container: {image: busybox}, activeDeadlineSeconds: -1}}
deadline-zero-unused: {unused: {container: {image: busybox}, activeDeadlineSeconds: 0}}
deadline-zero: {main: {container: {image: busybox, command: ["true"]}, activeDeadlineSeconds: 0}}
deadline-with-unit: {unused: {container: {image: busybox}, activeDeadlineSeconds: 9s}}
deadline-quoted: {unused: {container: {image: busybox}, activeDeadlineSeconds: "9"}}
deadline-from-input: {unused: {container: {image: busybox}, inputs: {parameters: [{name: p}]}, activeDeadlineSeconds: "{{inputs.parameters.p}}"}}
deadline-from-bad-parameter: {parameters: {p: soon}, unused: {container: {image: busybox}, activeDeadlineSeconds: "{{workflow.parameters.p}}"}}
deadline-from-argument-with-unit: {main: {steps: [[{name: a, template: t, arguments: {parameters: [{name: p, value: 900s}]}}]]}, more: [{name: t, inputs: {parameters: [{name: p}]}, activeDeadlineSeconds: "{{inputs.parameters.p}}", container: {image: busybox, command: ["true"]}}]}
timeout-on-steps: {unused: {steps: [[{name: a, template: ok}]], timeout: 9s}}
timeout-on-suspend: {unused: {suspend: {}, timeout: 9s}}
timeout-without-unit: {unused: {container: {image: busybox}, timeout: "9"}}
timeout-in-words-unused: {unused: {container: {image: busybox}, timeout: soon}}
timeout-in-words: {main: {container: {image: busybox, command: ["true"]}, timeout: soon}}
timeout-from-parameter-without-unit: {parameters: {p: "900"}, unused: {container: {image: busybox}, timeout: "{{workflow.parameters.p}}"}}
timeout-from-argument-without-unit: {main: {steps: [[{name: a, template: t, arguments: {parameters: [{name: p, value: "900"}]}}]]}, more: [{name: t, inputs: {parameters: [{name: p}]}, timeout: "{{inputs.parameters.p}}", container: {image: busybox, command: ["true"]}}]}
timeout-from-item-without-unit: {main: {steps: [[{name: a, template: t, withItems: [900], arguments: {parameters: [{name: p, value: "{{item}}"}]}}]]}, more: [{name: t, inputs: {parameters: [{name: p}]}, timeout: "{{inputs.parameters.p}}", container: {image: busybox, command: ["true"]}}]}
pending-timeout-on-dag: {unused: {dag: {tasks: [{name: a, template: ok}]}, pendingTimeout: 9s}}
pending-timeout-without-unit: {main: {container: {image: busybox, command: ["true"]}, pendingTimeout: "900"}}
retry-policy-unknown: {unused: {suspend: {}, retryStrategy: {retryPolicy: Sometimes}}}
retry-policy-from-parameter: {parameters: {p: Always}, unused: {suspend: {}, retryStrategy: {retryPolicy: "{{workflow.parameters.p}}"}}}
retry-limit-in-words: {main: {container: {image: busybox, command: ["false"]}, retryStrategy: {limit: few}}}
retry-limit-from-parameter: {parameters: {p: "1"}, main: {container: {image: busybox, command: [test, "{{retries}}", "=", "1"]}, retryStrategy: {limit: "{{workflow.parameters.p}}"}}}
retry-limit-from-unknown-input: {unused: {container: {image: busybox}, retryStrategy: {limit: "{{inputs.parameters.absent}}"}}}
retry-limit-of-steps-from-unknown-input: {unused: {steps: [[{name: a, template: ok}]], retryStrategy: {limit: "{{inputs.parameters.absent}}"}}}
suspend-duration-in-words: {main: {suspend: {duration: soon}}}
mount-path-twice: {unused: {container: {image: busybox, volumeMounts: [{name: a, mountPath: /m}, {name: b, mountPath: /m}]}}}
script-mount-path-twice: {unused: {script: {image: busybox, volumeMounts: [{name: a, mountPath: /m}, {name: b, mountPath: /m}]}}}
volume-undefined: {main: {container: {image: busybox, command: ["true"], volumeMounts: [{name: a, mountPath: /m}]}}}
init-container-without-name: {unused: {container: {image: busybox}, initContainers: [{image: busybox}]}}
init-container-named-init-unused: {unused: {container: {image: busybox}, initContainers: [{name: init, image: busybox}]}}
sidecar-named-wait: {unused: {container: {image: busybox}, sidecars: [{name: wait, image: busybox}]}}
sidecar-named-supervisor: {unused: {container: {image: busybox}, sidecars: [{name: supervisor, image: busybox}]}}
sidecar-named-like-plugin: {unused: {container: {image: busybox}, sidecars: [{name: artifact-plugin-a, image: busybox}]}}
sidecar-named-main: {main: {container: {image: busybox, command: ["true"]}, sidecars: [{name: main, image: busybox, command: ["true"]}]}}
set-empty: {unused: {containerSet: {containers: []}}}
set-name-twice: {unused: {containerSet: {containers: [{name: a, image: busybox}, {name: a, image: busybox}]}}}
set-name-underscore: {unused: {containerSet: {containers: [{name: a_b, image: busybox}]}}}
set-named-wait: {unused: {containerSet: {containers: [{name: wait, image: busybox}]}}}
set-dependency-undefined: {unused: {containerSet: {containers: [{name: a, image: busybox, dependencies: [b]}]}}}
set-dependency-with-result: {unused: {containerSet: {containers: [{name: a, image: busybox}, {name: b, image: busybox, dependencies: [a.Failed]}]}}}
set-cycle: {unused: {containerSet: {containers: [{name: a, image: busybox, dependencies: [b]}, {name: b, image: busybox, dependencies: [a]}]}}}
set-mount-path-twice: {unused: {containerSet: {volumeMounts: [{name: a, mountPath: /m}, {name: b, mountPath: /m}], containers: [{name: a, image: busybox}]}}}
set-output-without-main: {unused: {containerSet: {containers: [{name: a, image: busybox}]}, outputs: {parameters: [{name: o, valueFrom: {path: /p}}]}}}
pod-resources-gpu: {unused: {container: {image: busybox}, podResources: {limits: {example.com/gpu: "1"}}}}
pod-resources-on-steps: {unused: {steps: [[{name: a, template: ok}]], podResources: {limits: {cpu: "1"}}}}
resource-claims-on-steps: {unused: {steps: [[{name: a, template: ok}]], resourceClaims: [{name: c, resourceClaimName: c}]}}
resources-beside-container: {allowUnknown: [resources], main: {container: {image: busybox, command: ["true"]}, resources: {limits: {memory: 64Mi}}}}
misspelt-field: {allowUnknown: [retryStratgy], main: {suspend: {duration: "0"}, retryStratgy: {limit: 1}}}
display-name-from-input: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: x}]}, annotations: {workflows.argoproj.io/display-name: "a-{{inputs.parameters.text}}"}}}
metric-sound: {unused: {suspend: {}, metrics: {prometheus: [{name: a_b, help: h, labels: [{key: k, value: "{{status}}"}], gauge: {value: "{{outputs.parameters.o}}"}}]}}}
metric-name-dash: {unused: {suspend: {}, metrics: {prometheus: [{name: a-b, help: h, counter: {value: "1"}}]}}}
metric-name-colon: {unused: {suspend: {}, metrics: {prometheus: [{name: "a:b", help: h, counter: {value: "1"}}]}}}
metric-name-from-input: {unused: {suspend: {}, inputs: {parameters: [{name: p}]}, metrics: {prometheus: [{name: "{{inputs.parameters.p}}", help: h, counter: {value: "1"}}]}}}
metric-label-dash: {unused: {suspend: {}, metrics: {prometheus: [{name: a, help: h, labels: [{key: a-b, value: v}], counter: {value: "1"}}]}}}
metric-without-help: {unused: {suspend: {}, metrics: {prometheus: [{name: a, counter: {value: "1"}}]}}}
metric-gauge-without-value: {unused: {suspend: {}, metrics: {prometheus: [{name: a, help: h, gauge: {realtime: false}}]}}}
metric-counter-without-value: {unused: {suspend: {}, metrics: {prometheus: [{name: a, help: h, counter: {}}]}}}
metric-histogram-without-value: {unused: {suspend: {}, metrics: {prometheus: [{name: a, help: h, histogram: {buckets: [1]}}]}}}
metric-real-time-resources: {unused: {suspend: {}, metrics: {prometheus: [{name: a, help: h, gauge: {realtime: true, value: "{{resourcesDuration.cpu}}"}}]}}}
metric-of-unknown-input: {unused: {suspend: {}, metrics: {prometheus: [{name: a, help: h, counter: {value: "{{inputs.parameters.absent}}"}}]}}}
