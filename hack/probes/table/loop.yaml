# Loops, and their items.
items-and-param: {steps: [[{name: a, template: ok, withItems: [1], withParam: "[1]"}]]}
param-and-sequence: {tasks: [{name: a, template: ok, withParam: "[1]", withSequence: {count: 1}}]}
empty-items: {steps: [[{name: a, say: x, withItems: []}]]}
empty-items-and-param: {steps: [[{name: a, say: "{{item}}", withItems: [], withParam: "[1]"}]]}
scalars: {steps: [[{name: a, say: "{{item}}", withItems: [x, 1, 1.5, true, "a\"b"]}]]}
whole-map: {steps: [[{name: a, say: "{{item}}", withItems: [{b: 1, a: x}]}]]}
whole-list: {steps: [[{name: a, say: "{{item}}", withItems: [[1, x]]}]]}
map-with-ampersand: {steps: [[{name: a, say: "{{item}} {{item.a}}", withItems: [{a: "x&<z"}]}]]}
null-item: {steps: [[{name: a, say: "{{item}}", withParam: "[null]"}]]}
null-field: {steps: [[{name: a, say: "{{item.a}}", withParam: '[{"a":null}]'}]]}
nested-field-whole: {steps: [[{name: a, say: "{{item.a}} {{item.l}}", withItems: [{a: {b: 1}, l: [1, x]}]}]]}
nested-field: {steps: [[{name: a, say: "{{item.a.b}}", withItems: [{a: {b: 1}}]}]]}
nested-field-of-param: {steps: [[{name: a, say: "{{item.a.b}}", withParam: '[{"a":{"b":1}}]'}]]}
field-of-scalar: {steps: [[{name: a, say: "{{item.a}}", withItems: [x]}]]}
field-of-sequence: {steps: [[{name: a, say: "{{item.a}}", withSequence: {count: 1}}]]}
field-in-no-item: {tasks: [{name: a, say: "{{item.b}}", withItems: [{a: 1}]}]}
field-in-some-items: {steps: [[{name: a, say: "{{item.b}}", withItems: [{a: 1, b: 2}, {a: 3}]}]]}
field-in-some-items-of-task: {tasks: [{name: a, say: "{{item.b}}", withItems: [{a: 1, b: 2}, {a: 3}]}]}
field-missing-in-param: {steps: [[{name: a, say: "{{item.b}}", withParam: '[{"a":1}]'}]]}
field-missing-in-skipped-item: {steps: [[{name: a, say: "{{item.b}}", when: "{{item.a}} == 1", withItems: [{a: 1, b: 2}, {a: 3}]}]]}
field-missing-in-item-skipped-in-quotes: {steps: [[{name: a, say: "{{item.b}}", when: "'{{item.a}}' == '1'", withItems: [{a: 1, b: 2}, {a: 3}]}]]}
field-missing-in-item-run-in-quotes: {steps: [[{name: a, say: "{{item.b}}", when: "'{{item.a}}' == '3'", withItems: [{a: 1, b: 2}, {a: 3}]}]]}
field-missing-in-skipped-loop: {steps: [[{name: a, say: "{{item.b}}", when: "false", withParam: '[{"a":1}]'}]]}
field-missing-in-when: {steps: [[{name: a, template: ok, when: "'{{item.b}}' != ''", withParam: '[{"a":1}]'}]]}
field-in-expression: {steps: [[{name: a, say: "{{=item.a + '!'}}", withItems: [{a: 1}]}]]}
field-missing-in-expression: {steps: [[{name: a, say: "{{=item.b}}", withItems: [{a: 1}]}]]}
field-with-fallback: {steps: [[{name: a, say: "{{=item.b ?? 'none'}}", withItems: [{a: 1}]}]]}
index-of-list: {steps: [[{name: a, say: "{{item.[0]}}", withItems: [[x]]}]]}
item-outside-loop: {say: "{{item}}"}
item-in-pod: {echo: "{{ item }}"}
field-outside-loop: {say: "{{item.a}}"}
field-in-pod: {echo: "{{item.a}}"}
field-of-earlier-loop: {steps: [[{name: a, template: ok, withItems: [{k: 1}]}], [{name: b, say: "{{item.k}}"}]]}
field-of-other-task: {tasks: [{name: a, template: ok, withItems: [{k: 1}]}, {name: b, say: "{{item.k}}"}]}
foreign-tag: {steps: [[{name: a, say: "{{other}}", withItems: [x]}]]}
retries-as-argument: {steps: [[{name: a, say: "{{retries}}", withItems: [x]}]]}
item-from-parameter: {parameters: {p: x}, steps: [[{name: a, say: "{{item}}", withItems: ["{{workflow.parameters.p}}"]}]]}
item-from-unknown-parameter: {steps: [[{name: a, template: ok, withItems: ["{{workflow.parameters.absent}}"]}]]}
item-in-variable-name: {parameters: {p: x}, steps: [[{name: a, say: "{{workflow.parameters.{{item}}}}", withItems: [p]}]]}
item-as-key-in-expression: {parameters: {p: x}, steps: [[{name: a, say: "{{=workflow.parameters[item]}}", withItems: [p]}]]}
param-not-json: {steps: [[{name: a, template: ok, withParam: "[a]"}]]}
param-not-json-with-item-condition: {steps: [[{name: a, template: ok, withParam: "[a]", when: "'{{item}}' == 'a'"}]]}
param-a-map: {tasks: [{name: a, template: ok, withParam: "{}"}]}
param-null: {steps: [[{name: a, say: x, withParam: "null"}]]}
param-empty-by-parameter: {parameters: {p: ""}, steps: [[{name: a, say: x, withParam: "{{workflow.parameters.p}}"}]]}
param-from-expression: {steps: [[{name: a, say: "{{item}}", withParam: "{{=toJson(filter(1..3, # > 1))}}"}]]}
count-and-end: {steps: [[{name: a, template: ok, withSequence: {count: 1, end: 1}}]]}
only-start: {steps: [[{name: a, template: ok, withSequence: {start: 1}}]]}
count-zero: {steps: [[{name: a, say: "{{item}}", withSequence: {count: 0}}]]}
count-negative: {steps: [[{name: a, say: "{{item}}", withSequence: {count: -1}}]]}
count-negative-with-start: {tasks: [{name: a, say: "{{item}}", withSequence: {start: 5, count: "-2"}}]}
count-in-words: {steps: [[{name: a, template: ok, withSequence: {count: few}}]]}
count-from-parameter: {parameters: {p: "2"}, steps: [[{name: a, say: "{{item}}", withSequence: {count: "{{workflow.parameters.p}}"}}]]}
count-down: {steps: [[{name: a, say: "{{item}}", withSequence: {start: 1, end: -1, format: "n%02X"}}]]}
start-is-end: {steps: [[{name: a, say: "{{item}}", withSequence: {start: 4, end: 4}}]]}
