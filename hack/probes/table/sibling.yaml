# What one step or task can read of another.
step-fields: {steps: [[{name: a, template: emit}], [{name: b, say: "{{steps.a.status}} {{steps.a.exitCode}} {{steps.a.id}} {{steps.a.startedAt}} {{steps.a.finishedAt}} {{steps.a.outputs.result}} {{steps.a.outputs.parameters.p}}"}]]}
task-fields: {tasks: [{name: a, template: emit}, {name: b, depends: a, say: "{{tasks.a.status}} {{tasks.a.exitCode}} {{tasks.a.id}} {{tasks.a.startedAt}} {{tasks.a.finishedAt}} {{tasks.a.outputs.result}} {{tasks.a.outputs.parameters.p}}"}]}
host: {steps: [[{name: a, template: emit}], [{name: b, say: x, when: "'{{steps.a.hostNodeName}}' != ''"}]]}
host-of-suspend: {steps: [[{name: a, template: ok}], [{name: b, say: "<{{steps.a.hostNodeName}}>"}]]}
field-unknown: {steps: [[{name: a, template: ok}], [{name: b, say: "{{steps.a.phase}}"}]]}
step-unknown: {say: "{{steps.absent.status}}"}
step-alone: {steps: [[{name: a, template: ok}], [{name: b, say: "{{steps.a}}"}]]}
step-unknown-in-expression: {say: "{{=steps.absent.status}}"}
tasks-in-steps: {steps: [[{name: a, template: ok}], [{name: b, say: "{{tasks.a.status}}"}]]}
steps-in-dag: {tasks: [{name: a, template: ok}, {name: b, depends: a, say: "{{steps.a.status}}"}]}
later-step: {steps: [[{name: a, say: "{{steps.b.status}}"}], [{name: b, template: ok}]]}
later-step-of-group: {steps: [[{name: a, say: "{{steps.b.status}}"}, {name: b, template: ok}]]}
earlier-step-of-group: {steps: [[{name: a, template: ok}, {name: b, say: "{{steps.a.status}}"}]]}
own-status: {say: "{{steps.a.status}}"}
ancestor: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a}, {name: c, depends: b, say: "{{tasks.a.status}}"}]}
unrelated-task: {tasks: [{name: a, template: emit}, {name: b, say: "{{tasks.a.outputs.result}}"}]}
unrelated-task-within-argument: {tasks: [{name: a, template: ok}, {name: b, say: "<{{tasks.a.id}}>"}]}
unrelated-task-status: {tasks: [{name: a, template: ok}, {name: b, template: ok, when: "{{tasks.a.status}} == Succeeded"}]}
address-of-pod: {unused: {steps: [[{name: a, template: emit}], [{name: b, say: "{{steps.a.ip}}"}]]}}
address-of-daemon: {unused: {steps: [[{name: a, template: t}], [{name: b, say: "{{steps.a.ip}}"}]]}, more: [{name: t, daemon: true, container: {image: busybox}}]}
result-of-suspend: {steps: [[{name: a, template: ok}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}
exit-code-of-steps: {steps: [[{name: a, template: t}], [{name: b, say: "{{steps.a.exitCode}}"}]], more: [{name: t, steps: [[{name: c, template: ok}]]}]}
result-of-set-without-main: {unused: {steps: [[{name: a, template: t}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}, more: [{name: t, containerSet: {containers: [{name: c, image: busybox}]}}]}
result-of-set: {unused: {steps: [[{name: a, template: t}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}, more: [{name: t, containerSet: {containers: [{name: main, image: busybox}]}}]}
output-undeclared: {steps: [[{name: a, template: emit}], [{name: b, say: "{{steps.a.outputs.parameters.absent}}"}]]}
output-artifact: {steps: [[{name: a, template: emit}], [{name: b, say: "{{steps.a.outputs.artifacts.p}}"}]]}
inputs-of-step: {steps: [[{name: a, say: x}], [{name: b, say: "{{steps.a.inputs.parameters.text}}"}]]}
output-of-variable-reference: {unused: {steps: [[{name: a, withItems: [x], templateRef: {name: other, template: "{{item}}"}}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}}
output-of-inline: {steps: [[{name: a, inline: {container: {image: busybox, command: [echo, x]}}}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}
result-in-expression: {steps: [[{name: a-b, template: emit}], [{name: c, say: "{{=steps['a-b'].outputs.result}}"}]]}
result-by-parameter: {parameters: {p: a}, steps: [[{name: a, template: emit}], [{name: b, say: "{{steps.{{workflow.parameters.p}}.outputs.result}}"}]]}
all-outputs-without-loop: {steps: [[{name: a, template: emit}], [{name: b, say: "{{steps.a.outputs.parameters}}"}]]}
all-outputs-of-loop: {steps: [[{name: a, template: emit, withItems: [1]}], [{name: b, say: "{{steps.a.outputs.parameters}} {{steps.a.outputs.parameters.p}} {{steps.a.outputs.result}}"}]]}
all-outputs-of-looped-task: {tasks: [{name: a, template: emit, withParam: "[1]"}, {name: b, depends: a, say: "{{tasks.a.outputs.parameters}} {{tasks.a.status}}"}]}
all-outputs-of-sequence: {steps: [[{name: a, template: emit, withSequence: {count: 1}}], [{name: b, say: "{{steps.a.outputs.parameters}}"}]]}
one-output-of-sequence: {steps: [[{name: a, template: emit, withSequence: {count: 1}}], [{name: b, say: "{{steps.a.outputs.parameters.p}}"}]]}
status-of-looped-step: {steps: [[{name: a, template: ok, withItems: [1, 2]}], [{name: b, say: "{{steps.a.status}}"}]]}
exit-code-of-looped-step: {steps: [[{name: a, template: emit, withItems: [1, 2]}], [{name: b, say: "{{steps.a.exitCode}}"}]]}
status-of-skipped: {steps: [[{name: a, template: emit, when: "false"}], [{name: b, say: "{{steps.a.status}}"}]]}
result-of-skipped: {steps: [[{name: a, template: emit, when: "false"}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}
result-of-skipped-with-fallback: {steps: [[{name: a, template: emit, when: "false"}], [{name: b, say: "{{=steps.a.outputs.result ?? 'none'}}"}]]}
exit-code-of-skipped: {steps: [[{name: a, template: emit, when: "false"}], [{name: b, say: "{{steps.a.exitCode}}"}]]}
exit-hook-reads-own-output: {steps: [[{name: a, template: emit, hooks: {exit: {say: "{{steps.a.outputs.parameters.p}} {{steps.a.status}}"}}}]]}
hook-reads-own-output: {unused: {steps: [[{name: a, template: emit, hooks: {h: {expression: "false", say: "{{steps.a.outputs.parameters.p}}"}}}]]}}
hook-reads-later-step: {unused: {steps: [[{name: a, template: ok, hooks: {exit: {say: "{{steps.b.status}}"}}}], [{name: b, template: ok}]]}}
hook-reads-unknown-input: {steps: [[{name: a, template: ok, hooks: {exit: {say: "{{inputs.parameters.absent}}"}}}]]}
task-hook-reads-own-output: {unused: {dag: {tasks: [{name: a, template: emit, hooks: {h: {expression: "false", say: "{{tasks.a.outputs.parameters.p}} {{tasks.a.status}}"}}}]}}}
task-hook-reads-unrelated-status: {unused: {dag: {tasks: [{name: a, template: ok, hooks: {exit: {say: "{{tasks.b.status}}"}}}, {name: b, template: ok}]}}}
steps-output: {main: {steps: [[{name: a, template: emit}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{steps.a.outputs.parameters.p}}"}}]}}}
steps-output-of-status: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{steps.a.status}}"}}]}}}
dag-output-of-status: {main: {dag: {tasks: [{name: a, template: ok}]}, outputs: {parameters: [{name: text, valueFrom: {parameter: "{{tasks.a.status}}"}}]}}}
steps-output-of-unknown-step: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {default: d, parameter: "{{steps.b.status}}"}}]}}}
steps-output-without-braces: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: steps.a.status}}]}}}
steps-output-of-text: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: plain}}]}}}
steps-output-of-text-with-default: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: plain, default: d}}]}}}
steps-output-of-two-tags: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{steps.a.status}}-{{steps.a.status}}"}}]}}}
steps-output-of-input: {main: {inputs: {parameters: [{name: p, value: x}]}, steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{inputs.parameters.p}}"}}]}}}
steps-output-of-parameter: {parameters: {p: x}, main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{workflow.parameters.p}}"}}]}}}
steps-output-of-expression-tag: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{=steps.a.status}}"}}]}}}
steps-output-expression-of-input: {main: {inputs: {parameters: [{name: p, value: x}]}, steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {expression: "inputs.parameters.p + steps.a.status"}}]}}}
steps-output-expression-of-parameter: {parameters: {p: x}, main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {expression: workflow.parameters.p}}]}}}
steps-output-expression-list: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {expression: "[1, 'a']"}}]}}}
steps-output-expression-broken: {main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {expression: "1 +"}}]}}}
outputs-of-loop-with-ampersand: {steps: [[{name: a, template: t, withItems: [1]}], [{name: b, say: "{{steps.a.outputs.parameters}} {{steps.a.outputs.parameters.p}} {{steps.a.outputs.result}}"}]], more: [{name: t, container: {image: busybox, command: [sh, -c, "echo '\"a&b\"' | tee /tmp/p"]}, outputs: {parameters: [{name: p, valueFrom: {path: /tmp/p}}]}}]}
steps-output-of-global-output: {main: {steps: [[{name: a, template: export}], [{name: b, template: emit}]], outputs: {parameters: [{name: text, valueFrom: {parameter: "{{workflow.outputs.parameters.g}}"}}]}}}
steps-output-expression-of-global-output: {main: {steps: [[{name: a, template: export}]], outputs: {parameters: [{name: text, valueFrom: {expression: workflow.outputs.parameters.g}}]}}}
steps-output-expression-holds-tag: {parameters: {p: x}, main: {steps: [[{name: a, template: ok}]], outputs: {parameters: [{name: text, valueFrom: {expression: "'{{workflow.parameters.p}}' + '!'"}}]}}}
dag-output-expression-of-parameter: {parameters: {p: x}, main: {dag: {tasks: [{name: a, template: ok}]}, outputs: {parameters: [{name: text, valueFrom: {expression: workflow.parameters.p}}]}}}
