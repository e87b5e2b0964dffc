# Tasks, and their dependencies.
name-empty: {tasks: [{template: ok}]}
name-twice: {tasks: [{name: a, template: ok}, {name: a, template: ok}]}
name-underscore: {tasks: [{name: a_b, template: ok}]}
digit-first-alone: {tasks: [{name: 1a, say: x}]}
digit-first-beside-depends: {tasks: [{name: 1a, template: ok}, {name: b, template: ok}, {name: c, template: ok, depends: b}]}
digit-first-with-dependencies: {tasks: [{name: a, template: ok}, {name: 2b, template: ok, dependencies: [a]}]}
digit-first-as-dependency: {tasks: [{name: 1a, template: ok}, {name: b, say: x, dependencies: [1a]}]}
name-from-parameter: {parameters: {p: a}, tasks: [{name: "{{workflow.parameters.p}}", template: ok}, {name: b, say: "{{tasks.a.status}}", depends: a}]}
name-from-nested-input: {unused: {inputs: {parameters: [{name: p}]}, dag: {tasks: [{name: "a-{{inputs.parameters.p}}", template: ok}]}}}
depends-from-parameter: {parameters: {p: a.Succeeded}, tasks: [{name: a, template: ok}, {name: b, say: "{{tasks.a.status}}", depends: "{{workflow.parameters.p}}"}]}
dependencies-from-parameter: {parameters: {p: a}, tasks: [{name: a, template: ok}, {name: b, say: x, dependencies: ["{{workflow.parameters.p}}"]}]}
depends-undefined: {tasks: [{name: a, template: ok, depends: absent}]}
dependency-undefined: {tasks: [{name: a, template: ok, dependencies: [absent]}]}
dependency-with-result: {tasks: [{name: a, template: ok}, {name: b, template: ok, dependencies: [a.Succeeded]}]}
dependency-twice: {tasks: [{name: a, template: ok}, {name: b, say: x, dependencies: [a, a]}]}
depends-on-itself: {tasks: [{name: a, template: ok, depends: a}]}
cycle: {tasks: [{name: a, template: ok, dependencies: [b]}, {name: b, template: ok, dependencies: [a]}]}
both-styles: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a}, {name: c, template: ok, dependencies: [a]}]}
depends-with-continue-on: {tasks: [{name: a, template: ok, continueOn: {failed: true}}, {name: b, template: ok, depends: a}]}
depends-with-idle-continue-on: {tasks: [{name: a, template: ok, continueOn: {failed: false}}, {name: b, template: ok, depends: a}]}
result-unknown: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a.Done}]}
result-lower-case: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a.succeeded}]}
result-error: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a.Error}]}
any-succeeded-without-loop: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a.AnySucceeded}]}
all-failed-without-loop: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a.Succeeded || a.AllFailed}]}
any-succeeded-of-sequence: {tasks: [{name: a, template: ok, withSequence: {count: 1}}, {name: b, say: x, depends: a.AnySucceeded}]}
depends-in-words: {tasks: [{name: a, template: ok}, {name: b, template: ok}, {name: c, template: ok, depends: a and b}]}
depends-unbalanced: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: (a}]}
depends-single-ampersand: {tasks: [{name: a, template: ok}, {name: b, template: ok}, {name: c, template: ok, depends: a & b}]}
depends-negated: {tasks: [{name: a, template: ok}, {name: b, say: x, depends: "!a.Failed&&(a)"}]}
depends-compares: {tasks: [{name: a, template: ok}, {name: b, template: ok}, {name: c, say: x, depends: a.Succeeded == b.Succeeded}, {name: d, say: z, depends: a.Succeeded != b.Failed && a}]}
target-undefined: {main: {dag: {target: absent, tasks: [{name: a, template: ok}]}}}
target-two-spaces: {main: {dag: {target: "a  b", tasks: [{name: a, template: ok}, {name: b, template: ok}]}}}
target-from-parameter: {parameters: {p: b}, main: {dag: {target: "{{workflow.parameters.p}}", tasks: [{name: a, say: x}, {name: b, say: z}]}}}
target-from-empty-parameter: {parameters: {p: ""}, main: {dag: {target: "{{workflow.parameters.p}}", tasks: [{name: a, say: x}]}}}
target-from-bad-parameter: {parameters: {p: absent}, main: {dag: {target: "{{workflow.parameters.p}}", tasks: [{name: a, template: ok}]}}}
target-from-unknown-parameter: {main: {dag: {target: "{{workflow.parameters.absent}}", tasks: [{name: a, template: ok}]}}}
target-from-nested-input: {unused: {inputs: {parameters: [{name: p}]}, dag: {target: "{{inputs.parameters.p}}", tasks: [{name: a, template: ok}]}}}
template-undefined: {tasks: [{name: a, template: absent}]}
argument-missing: {tasks: [{name: a, template: say}]}
argument-without-value: {tasks: [{name: a, template: ok, arguments: {parameters: [{name: p}]}}]}
hook-without-expression: {tasks: [{name: a, template: ok, hooks: {h: {template: ok}}}]}
when-malformed: {tasks: [{name: a, template: ok, when: "a =="}]}
