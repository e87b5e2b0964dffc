# The variables of one template.
input-unknown: {say: "{{inputs.parameters.absent}}"}
input-unknown-with-spaces: {echo: "{{ inputs.parameters.absent }}"}
input-unknown-in-expression: {say: "{{=inputs.parameters.absent}}"}
input-singular: {parameters: {p: x}, main: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, say: "{{inputs.parameter.p}}"}]]}}
input-misspelt-root: {parameters: {p: x}, main: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, say: "{{input.parameters.p}}"}]]}}
input-of-caller: {parameters: {p: x}, main: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, template: t}]]}, more: [{name: t, suspend: {duration: "{{inputs.parameters.p}}"}}]}
input-artifact: {say: "{{inputs.artifacts.a}}"}
input-with-hyphen-in-expression: {parameters: {a-b: x}, main: {inputs: {parameters: [{name: a-b}]}, steps: [[{name: a, say: "{{=inputs.parameters['a-b']}}"}]]}}
all-inputs: {main: {inputs: {parameters: [{name: p, value: "x&z"}, {name: q, default: d}]}, steps: [[{name: a, say: "{{inputs.parameters}}"}]]}}
all-of-no-inputs: {say: "{{inputs.parameters}}"}
default-from-parameter: {parameters: {p: x}, main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, default: "{{workflow.parameters.p}}"}]}}}
default-from-unknown: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, default: "{{workflow.parameters.absent}}"}]}}}
idle-default-of-steps-from-unknown: {unused: {steps: [[{name: a, template: ok}]], inputs: {parameters: [{name: p, default: "{{workflow.parameters.absent}}"}]}}}
default-from-earlier-input: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: p, value: x}, {name: text, default: "{{inputs.parameters.p}}!"}]}}}
default-from-later-input: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{inputs.parameters.p}}!"}, {name: p, default: x}]}}}
default-from-input-by-expression: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: p, value: x}, {name: text, default: "{{=upper(inputs.parameters.p)}}"}]}}}
default-from-input-in-pod: {main: {container: {image: busybox, command: [sh, -c, "echo '{{inputs.parameters.q}}' > /tmp/t"]}, inputs: {parameters: [{name: p, value: x}, {name: q, default: "{{inputs.parameters.p}}!"}]}, outputs: {parameters: [{name: text, valueFrom: {path: /tmp/t}}]}}}
default-from-input-passed-on: {main: {steps: [[{name: a, say: "{{inputs.parameters.q}}"}]], inputs: {parameters: [{name: p, value: x}, {name: q, default: "{{inputs.parameters.p}}!"}]}}}
default-from-itself: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, default: "{{inputs.parameters.text}}"}]}}}
default-from-node-name: {main: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, default: "{{node.name}}"}]}}}
entry-argument-from-input: {parameters: {p: x, text: "{{inputs.parameters.p}}!"}, main: {suspend: {duration: "0"}, inputs: {parameters: [{name: p}, {name: text}]}}}
node-name-in-steps: {say: "{{node.name}}"}
node-name-in-pod: {echo: "{{node.name}}"}
node-unknown: {say: "{{node.id}}"}
step-name-in-pod: {echo: "{{steps.name}}"}
step-name-as-argument: {steps: [[{name: a, template: t}]], more: [{name: t, steps: [[{name: b, say: "{{steps.name}}"}]]}]}
step-name-as-argument-in-entrypoint: {say: "<{{steps.name}}>"}
step-name-in-loop: {steps: [[{name: a, template: t, withItems: [x]}]], more: [{name: t, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{steps.name}}"}]}}]}
task-name-in-step: {echo: "{{tasks.name}}"}
task-name-in-template: {tasks: [{name: a, template: t}], more: [{name: t, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{tasks.name}}"}]}}]}
task-name-as-argument: {tasks: [{name: a, say: "{{tasks.name}}"}]}
task-name-within-argument: {tasks: [{name: a, say: "<{{tasks.name}}>"}]}
pod-name: {echo: "{{pod.name}}"}
pod-name-with-retries: {echo: "{{pod.name}}", spec: {templateDefaults: {retryStrategy: {limit: 1}}}}
pod-name-as-argument: {say: "{{pod.name}}"}
pod-name-in-suspend: {unused: {suspend: {duration: "{{pod.name}}"}}}
pod-name-in-set: {unused: {containerSet: {containers: [{name: a, image: "{{pod.name}}"}]}}}
pod-unknown: {echo: "{{pod.ip}}"}
retries-without-strategy: {echo: "{{retries}} {{lastRetry.status}}"}
retries-in-expression-without-strategy: {echo: "{{=retries}}"}
retries-with-workflow-strategy: {echo: "{{retries}} {{lastRetry.exitCode}} <{{lastRetry.status}}>", spec: {retryStrategy: {limit: 1}}}
retries-of-steps: {main: {retryStrategy: {limit: 1}, steps: [[{name: a, say: "{{retries}}"}]]}}
output-path: {main: {container: {image: busybox, command: [sh, -c, "echo x > {{outputs.parameters.text.path}}"]}, outputs: {parameters: [{name: text, valueFrom: {path: /tmp/t}}]}}}
output-path-unknown: {echo: "{{outputs.parameters.absent.path}}"}
output-of-itself: {echo: "{{outputs.result}}"}
sibling-in-pod: {steps: [[{name: a, template: ok}], [{name: b, template: t}]], more: [{name: t, suspend: {duration: "{{steps.a.status}}"}}]}
metric-variables-outside-metrics: {say: "{{status}} {{duration}} {{exitCode}}"}
inline-reads-parents-input: {main: {inputs: {parameters: [{name: p, value: x}]}, steps: [[{name: a, inline: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{inputs.parameters.p}}"}]}}}]]}}
inline-reads-unknown-input: {steps: [[{name: a, inline: {suspend: {duration: "{{inputs.parameters.absent}}"}}}]]}
inline-reads-sibling: {steps: [[{name: a, template: ok}], [{name: b, inline: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{steps.a.status}}"}]}}}]]}
second-inline-reads-sibling: {steps: [[{name: a, inline: {suspend: {duration: "0"}}}], [{name: b, inline: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{steps.a.status}}"}]}}}]]}
inline-reads-item: {tasks: [{name: a, withItems: ["0"], inline: {suspend: {duration: "{{item}}"}}}]}
inline-reads-item-field: {tasks: [{name: a, withItems: [{k: "0"}], inline: {suspend: {duration: "{{item.k}}"}}}]}
inline-reads-pod-name: {steps: [[{name: a, inline: {container: {image: busybox, command: [echo, "{{pod.name}}"]}}}]]}
inline-steps-read-each-other: {steps: [[{name: a, inline: {steps: [[{name: b, template: ok}], [{name: c, say: "{{steps.b.status}}"}]]}}]]}
inline-input-named-as-parents: {main: {inputs: {parameters: [{name: p, value: outer}]}, steps: [[{name: a, inline: {inputs: {parameters: [{name: p, value: inner}]}, steps: [[{name: b, say: "{{inputs.parameters.p}}"}]]}}]]}}
expression-malformed: {say: "{{=1 +}}"}
expression-malformed-unused: {unused: {suspend: {duration: "{{=1 +}}"}}}
expression-malformed-in-pod: {echo: "{{=1 +}}"}
expression-fails: {say: "{{=asInt('x')}}"}
expression-types: {say: "{{=1 / 2}} {{=4 / 2}} {{=[1, 'a']}} {{=true}} {{= {a: 1} }}"}
expression-with-space-before-sign: {say: "{{ =1}}"}
expression-holds-tag: {parameters: {p: "1"}, say: "{{=1 + {{workflow.parameters.p}}}}"}
expression-json-with-ampersand: {say: "{{=toJson(['a&b'])}} {{=['<']}}"}
expression-json-path-with-hyphen: {parameters: {p: '{"a-b":{"c":[1,2]} }'}, say: "{{=jsonpath(workflow.parameters.p, '$.a-b.c[1]')}}"}
replaced-value-reads-sibling: {steps: [[{name: a, template: t, arguments: {parameters: [{name: text, value: x}]}}]], more: [{name: t, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{steps.b.outputs.result}}"}]}}]}
replaced-default-reads-sibling: {steps: [[{name: a, template: t, arguments: {parameters: [{name: text, value: x}]}}]], more: [{name: t, suspend: {duration: "0"}, inputs: {parameters: [{name: text, default: "{{steps.b.outputs.result}}"}]}}]}
inline-body-reads-sibling: {steps: [[{name: a, template: emit}], [{name: b, inline: {suspend: {duration: "{{steps.a.exitCode}}"}}}]]}
second-inline-body-reads-sibling: {steps: [[{name: a, inline: {container: {image: busybox, command: ["true"]}}}], [{name: b, inline: {suspend: {duration: "{{steps.a.exitCode}}"}}}]]}
step-name-in-task-hook: {tasks: [{name: a, template: ok, hooks: {exit: {template: t}}}], more: [{name: t, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "<{{steps.name}}|{{tasks.name}}>"}]}}]}
expression-malformed-in-skipped-step: {steps: [[{name: a, when: "false", say: "{{=1 +}}"}]]}
