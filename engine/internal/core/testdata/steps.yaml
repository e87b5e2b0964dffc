- name: conditions, loops and continueOn
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: bad, continueOn: {failed: true}}
        - {name: b, template: ok, when: heads == tails}
      - - {name: c, template: ok, withItems: [x, {k: 1, j: (v)}], when: "{{steps.a.exitCode}} == 1"}
        - {name: d, template: ok, withParam: "[]"}
        - {name: e, template: ok, withSequence: {start: 2, end: 1, format: "n%02d"}}
  phase: Succeeded
  messages: {"wf[0].b": when 'heads == tails' evaluated false, "wf[1].d": "Skipped, empty params"}
  tree: |
    wf Steps Succeeded
     [0] StepGroup Succeeded
      a Pod Failed
       [1] StepGroup Succeeded
        d Skipped Skipped
        c(0:x) Pod Succeeded
        c(1:j:v,k:1) Pod Succeeded
        e(0:n02) Pod Succeeded
        e(1:n01) Pod Succeeded
      b Skipped Skipped
       ^[1]
- name: outputs pass through loops, templates and expressions
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: inner}
      - - name: b
          template: say
          arguments: {parameters: [{name: text, value: "{{steps.a.outputs.parameters.all}} {{=sprig.upper(jsonpath(steps.a.outputs.parameters.all, '$[1]'))}}"}]}
    - name: inner
      outputs: {parameters: [{name: all, valueFrom: {parameter: "{{steps.each.outputs.parameters.p}}"}}]}
      steps: [[{name: each, template: say, withItems: [{v: u}, {v: w}], arguments: {parameters: [{name: text, value: "{{item.v}}"}]}}]]
  phase: Succeeded
  pods: ["0 wf[0].a[0].each(0:v:u) 0 1 u", "0 wf[0].a[0].each(1:v:w) 0 1 w", '1 wf[1].b 0 1 ["u","w"] W']
- name: a skipped step's output gives way to a default or a fallback
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: say, when: "false"}
      - - name: b
          template: say
          arguments: {parameters: [{name: code, value: "{{steps.a.outputs.parameters.p}}"}, {name: text, value: "{{=steps.a.outputs.parameters.p ?? 'other'}}"}]}
  phase: Succeeded
  pods: ["0 wf[1].b 0 1 other"]
- name: an output that was never produced is an error, not a hang
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: say, continueOn: {error: true}}
      - - {name: b, template: say, arguments: {parameters: [{name: text, value: "{{steps.a.outputs.parameters.p}}"}]}}
  phase: Failed
  message: failed to resolve {{steps.a.outputs.parameters.p}}
  decisions: ["missing-output: wf[0].a never produced outputs.parameters.p"]
- name: an unparsable when is an error of the group
  spec: |
    entrypoint: main
    templates:
    - {name: main, steps: [[{name: a, template: ok}, {name: b, template: ok, when: "a b ("}]]}
  phase: Failed
  message: Invalid 'when' expression
  tree: |
    wf Steps Failed
     [0] StepGroup Error
- name: failFast waits for running pods and starts nothing more
  spec: |
    entrypoint: main
    templates:
    - {name: main, failFast: true, steps: [[{name: a, template: flaky}, {name: b, template: slow}]]}
    - {name: flaky, retryStrategy: {limit: 3}, container: {image: i, command: ["1"]}}
  phase: Failed
  message: failFast enabled
  pods: ["0 wf[0].a(0) 1", "0 wf[0].b 0 100"]
  endsAt: 100
- name: endless recursion ends
  spec: |
    entrypoint: main
    templates:
    - {name: main, steps: [[{name: again, template: main}]]}
  phase: Failed
  decisions: ["error: Maximum recursion depth exceeded"]
- name: references to templates and ConfigMaps
  spec: |
    entrypoint: main
    metrics: {prometheus: [{name: m}]}
    arguments: {parameters: [{name: g, valueFrom: {configMapKeyRef: {name: settings, key: key}}}]}
    templates:
    - {name: main, steps: [[{name: a, templateRef: {name: library, template: outer}}]]}
  objects:
    settings: configured
    library: |
      templates:
      - {name: outer, steps: [[{name: b, template: ok}]]}
      - {name: ok, container: {image: i, command: ["0", "1", "{{workflow.parameters.g}}"]}}
      - {name: unused, plugin: {hello: {}}}
  phase: Succeeded
  pods: ["0 wf[0].a[0].b 0 1 configured"]
  decisions: ["note: metrics is accepted"]
- name: jsonpath gives a value for a plain path and a list for a filter
  spec: |
    entrypoint: main
    arguments: {parameters: [{name: doc, value: '[{"k": 1}, {"k": 2}, {"k": 3}]'}]}
    templates:
    - name: main
      inputs: {parameters: [{name: middle, value: "{{=jsonpath(workflow.parameters.doc, '$[?(@.k>1 && @.k<3)].k')}}"}]}
      container: {image: i, command: ["0", "{{=jsonpath(workflow.parameters.doc, '$[0].k')}}", "{{inputs.parameters.middle}}"]}
  phase: Succeeded
  pods: ["0 wf 0 1 [2]"]
- name: a broken expression in an input never reaches a pod
  spec: |
    entrypoint: main
    templates:
    - {name: main, inputs: {parameters: [{name: p, default: "{{=nonsense}}"}]}, container: {image: i, command: ["0"]}}
  phase: Error
  message: nonsense
  pods: []
- name: outputs need a command
  spec: |
    entrypoint: main
    templates:
    - {name: main, outputs: {parameters: [{name: p, valueFrom: {path: /p}}]}, container: {image: i}}
  phase: Error
  decisions: ["unsupported: the reference engine does not implement outputs"]
- name: the status of a looped step is that of its items, and not of its group
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: bad, withItems: [1], continueOn: {failed: true}}
        - {name: b, template: ok, withItems: [1]}
      - - {name: c, template: say, arguments: {parameters: [{name: text, value: "{{steps.a.status}}/{{steps.b.status}}"}]}}
  phase: Succeeded
  pods: ["0 wf[0].a(0:1) 1", "0 wf[0].b(0:1) 0", "1 wf[1].c 0 1 Failed/Succeeded"]
- name: failFast in a later group lets a nested template run to its end
  spec: |
    entrypoint: main
    templates:
    - {name: main, failFast: true, steps: [[{name: a, template: ok}], [{name: b, template: bad}, {name: c, template: inner}]]}
    - {name: inner, steps: [[{name: d, template: slow}]]}
  phase: Failed
  endsAt: 101
- name: failFast starts nothing in the place of a nested template that failed
  spec: |
    entrypoint: main
    templates:
    - {name: main, failFast: true, parallelism: 1, steps: [[{name: a, template: inner}, {name: b, template: ok}]]}
    - {name: inner, steps: [[{name: c, template: bad}]]}
  phase: Failed
  pods: ["0 wf[0].a[0].c 1"]
- name: failFast keeps the success of a retried step that ends last
  spec: |
    entrypoint: main
    templates:
    - {name: main, failFast: true, steps: [[{name: a, template: bad}, {name: b, template: patient}]]}
    - {name: patient, retryStrategy: {limit: 1}, container: {image: i, command: ["0", "5"]}}
  do: [10 retry]
  phase: Failed
  pods: ["0 wf[0].a 1", "0 wf[0].b(0) 0 5", "10 wf[0].a 1"]
- name: a loop has no results while its group runs
  spec: |
    entrypoint: main
    templates:
    - {name: main, steps: [[{name: a, template: ok, withParam: "{{=steps.b.outputs.result}}"}, {name: b, template: ok, withItems: [1]}]]}
  phase: Failed
  pods: []
- name: a loop that was skipped stays so when its list changes
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: none}
      - - {name: b, template: ok, withParam: "{{workflow.outputs.parameters.g}}"}
        - {name: c, template: some}
    - {name: none, container: {image: i, command: ["0"]}, outputs: {parameters: [{name: p, globalName: g, value: "[]"}]}}
    - {name: some, container: {image: i, command: ["0"]}, outputs: {parameters: [{name: p, globalName: g, value: "[1]"}]}}
  phase: Succeeded
  pods: ["0 wf[0].a 0", "1 wf[1].c 0"]
- name: a named output of a loop over nothing is absent
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: emit, withParam: "[]"}
      - - {name: b, template: ok, withParam: "{{steps.a.outputs.parameters.p}}"}
    - {name: emit, container: {image: i, command: ["0"]}, outputs: {parameters: [{name: p, value: x}]}}
  phase: Failed
  tree: |
    wf Steps Failed
     [0] StepGroup Succeeded
      a Skipped Skipped
       [1] StepGroup Error
