# Steps, and what they call.
name-empty: {steps: [[{template: ok}]]}
name-twice-in-group: {steps: [[{name: a, template: ok}, {name: a, template: ok}]]}
name-twice-across-groups: {steps: [[{name: a, template: ok}], [{name: a, template: ok}]]}
name-underscore: {steps: [[{name: a_b, template: ok}]]}
name-digit-first: {steps: [[{name: 1a, say: x}]]}
name-from-parameter: {parameters: {p: a}, steps: [[{name: "{{workflow.parameters.p}}", template: emit}], [{name: b, say: "{{steps.a.outputs.result}}"}]]}
name-from-bad-parameter: {parameters: {p: a b}, steps: [[{name: "{{workflow.parameters.p}}", template: ok}]]}
name-from-expression: {parameters: {p: A}, steps: [[{name: "{{=lower(workflow.parameters.p)}}", template: ok}], [{name: b, say: "{{steps.a.status}}"}]]}
name-from-nested-input: {steps: [[{name: a, template: t, arguments: {parameters: [{name: p, value: x}]}}]], more: [{name: t, inputs: {parameters: [{name: p}]}, steps: [[{name: "run-{{inputs.parameters.p}}", template: ok}], [{name: b, say: "{{steps.run-{{inputs.parameters.p}}.status}}"}]]}]}
name-from-nested-input-plain: {steps: [[{name: a, template: t, arguments: {parameters: [{name: p, value: x}]}}]], more: [{name: t, inputs: {parameters: [{name: p}]}, steps: [[{name: "run-{{inputs.parameters.p}}", say: z}]]}]}
name-from-nested-input-malformed: {unused: {inputs: {parameters: [{name: p}]}, steps: [[{name: "a_{{inputs.parameters.p}}", template: ok}]]}}
name-from-item: {steps: [[{name: "a-{{item}}", template: ok, withItems: [x]}]]}
name-from-workflow-name: {steps: [[{name: "a-{{workflow.name}}", say: x}]]}
name-twice-by-parameter: {parameters: {p: a}, steps: [[{name: a, template: ok}], [{name: "{{workflow.parameters.p}}", template: ok}]]}
no-template: {steps: [[{name: a}]]}
template-undefined: {steps: [[{name: a, template: absent}]]}
template-undefined-but-skipped: {steps: [[{name: a, template: absent, when: "false"}]]}
template-from-parameter: {parameters: {p: emit}, steps: [[{name: a, template: "{{workflow.parameters.p}}"}], [{name: b, say: "{{steps.a.outputs.parameters.p}}"}]]}
template-from-bad-parameter: {parameters: {p: absent}, steps: [[{name: a, template: "{{workflow.parameters.p}}", when: "false"}]]}
template-from-entry-input: {parameters: {p: ok}, main: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, template: "{{inputs.parameters.p}}"}]]}}
template-from-nested-input: {steps: [[{name: a, template: t}]], more: [{name: t, inputs: {parameters: [{name: p, value: ok}]}, steps: [[{name: b, template: "{{inputs.parameters.p}}"}]]}]}
template-from-item: {steps: [[{name: a, template: "{{item}}", withItems: [ok]}]]}
template-from-expression: {steps: [[{name: a, template: "{{='o' + 'k'}}"}]], more: [{name: ok, suspend: {duration: "0"}}]}
template-and-reference: {steps: [[{name: a, template: ok, templateRef: {name: library, template: fixed}}]]}
template-and-inline: {steps: [[{name: a, template: ok, inline: {suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: inline}]}}}]]}
reference-without-name: {steps: [[{name: a, templateRef: {template: fixed}}]]}
reference-without-template: {steps: [[{name: a, templateRef: {name: library}}]]}
reference-absent: {steps: [[{name: a, templateRef: {name: absent, template: fixed}}]]}
reference-template-undefined: {steps: [[{name: a, templateRef: {name: library, template: absent}}]]}
reference-from-item: {steps: [[{name: a, templateRef: {name: library, template: "{{item}}"}, withItems: [fixed]}]]}
reference-from-bad-item: {steps: [[{name: a, templateRef: {name: library, template: "{{item}}"}, withItems: [absent]}]]}
reference-from-bad-parameter: {parameters: {p: absent}, steps: [[{name: a, when: "false", templateRef: {name: library, template: "{{workflow.parameters.p}}"}}]]}
reference-holder-from-nested-input: {unused: {inputs: {parameters: [{name: p}]}, steps: [[{name: a, templateRef: {name: "{{inputs.parameters.p}}", template: fixed}}]]}}
reference-reads-absent-parameter: {steps: [[{name: a, templateRef: {name: library, template: reads-parameter}}]]}
reference-reads-callers-parameter: {parameters: {shade: dark}, steps: [[{name: a, templateRef: {name: library, template: reads-parameter}}]]}
argument-missing: {steps: [[{name: a, template: say}]]}
argument-missing-but-skipped: {steps: [[{name: a, template: say, when: "false"}]]}
argument-extra: {steps: [[{name: a, template: ok, arguments: {parameters: [{name: p, value: x}]}}]]}
argument-twice: {steps: [[{name: a, template: ok, arguments: {parameters: [{name: p, value: x}, {name: p, value: x}]}}]]}
argument-name-dot: {steps: [[{name: a, template: ok, arguments: {parameters: [{name: p.q, value: x}]}}]]}
argument-without-value: {steps: [[{name: a, template: say, arguments: {parameters: [{name: text}]}}]]}
argument-from-only-default: {steps: [[{name: a, template: say, arguments: {parameters: [{name: text, valueFrom: {default: x}}]}}]]}
argument-from-parameter: {steps: [[{name: a, template: say, arguments: {parameters: [{name: text, valueFrom: {parameter: x}}]}}]]}
argument-from-supplied: {steps: [[{name: a, template: say, arguments: {parameters: [{name: text, valueFrom: {supplied: {}}}]}}]]}
argument-from-config-map: {steps: [[{name: a, template: say, withItems: [colour], arguments: {parameters: [{name: text, valueFrom: {configMapKeyRef: {name: settings, key: "{{item}}"}}}]}}]]}
argument-outside-enum: {steps: [[{name: a, template: say, arguments: {parameters: [{name: text, value: c, enum: [a]}]}}]]}
argument-enum-from-parameter: {parameters: {p: a}, steps: [[{name: a, template: say, arguments: {parameters: [{name: text, value: "{{workflow.parameters.p}}", enum: [a]}]}}]]}
argument-enum-from-item: {steps: [[{name: a, template: say, withItems: [a], arguments: {parameters: [{name: text, value: "{{item}}", enum: [a]}]}}]]}
hook-without-expression: {steps: [[{name: a, template: ok, hooks: {h: {template: ok}}}]]}
idle-hook-template-undefined: {steps: [[{name: a, template: ok, hooks: {h: {expression: "false", template: absent}}}]]}
on-exit-undefined: {steps: [[{name: a, template: ok, onExit: absent}]]}
on-exit-from-parameter: {parameters: {p: say, text: x}, steps: [[{name: a, template: ok, onExit: "{{workflow.parameters.p}}"}]]}
inline-without-type: {steps: [[{name: a, inline: {}}]]}
inline-without-image: {steps: [[{name: a, inline: {container: {command: [a]}}}]]}
inline-input-missing: {steps: [[{name: a, inline: {suspend: {}, inputs: {parameters: [{name: p}]}}}]]}
second-inline-with-parallelism: {steps: [[{name: a, inline: {suspend: {duration: "0"}}}, {name: b, inline: {suspend: {duration: "0"}, parallelism: 1}}]]}
when-malformed: {steps: [[{name: a, template: ok, when: "a =="}]]}
when-not-boolean: {steps: [[{name: a, template: ok, when: "1 + 1"}]]}
when-empty-operand: {parameters: {p: ""}, steps: [[{name: a, template: ok, when: "{{workflow.parameters.p}} == x"}]]}
when-empty-by-parameter: {parameters: {p: ""}, steps: [[{name: a, say: x, when: "{{workflow.parameters.p}}"}]]}
when-pattern: {steps: [[{name: a, say: x, when: "heads =~ hea && (1 < 2 || false)"}]]}
when-with-hyphen: {steps: [[{name: a, say: x, when: "a-b == a-b"}]]}
when-expression: {parameters: {p: "2"}, steps: [[{name: a, say: x, when: "{{=asInt(workflow.parameters.p) > 1}}"}]]}
