- name: stop runs the exit handler, with its retries
  spec: |
    entrypoint: slow
    onExit: handler
    templates:
    - {name: handler, retryStrategy: {limit: 2}, container: {image: i, command: ["{{=1 - asInt(retries)}}"]}}
  do: [3 stop]
  phase: Failed
  message: Stopped with strategy 'Stop'
  messages: {wf: "workflow shutdown with strategy:  Stop"}
  pods: [0 wf 0 100, 3 wf.onExit(0) 1, 4 wf.onExit(1) 0]
- name: terminate ends a suspended workflow and starts no handler
  spec: |
    entrypoint: main
    onExit: ok
    templates:
    - {name: main, dag: {tasks: [{name: a, template: slow, onExit: ok}, {name: b, template: ok, depends: a}]}}
  do: [1 suspend, 3 terminate]
  phase: Failed
  endsAt: 3
  tree: |
    wf DAG Failed
     a Pod Failed
      b Skipped Omitted
- name: terminate ends a running exit handler
  spec: |
    entrypoint: ok
    onExit: handler
    templates:
    - {name: handler, steps: [[{name: a, template: slow}]]}
  do: [3 terminate]
  phase: Failed
  endsAt: 3
- name: suspend holds new steps, and a suspend template waits for resume or its duration
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: ok}
      - - {name: b, template: ask}
      - - {name: c, template: nap}
      - - {name: d, template: say, arguments: {parameters: [{name: text, value: "{{workflow.outputs.parameters.g}}"}]}}
    - {name: ask, suspend: {}, outputs: {parameters: [{name: p, globalName: g, valueFrom: {supplied: {}, default: fine}}]}}
    - {name: nap, suspend: {duration: 5}}
  do: [0 suspend, 10 resume, 20 resume]
  phase: Succeeded
  pods: ["0 wf[0].a 0", "25 wf[3].d 0 1 fine"]
- name: retry runs a failed step again although its exit hook succeeded
  spec: |
    entrypoint: main
    onExit: ok
    arguments: {parameters: [{name: code, value: 1}]}
    templates:
    - name: main
      inputs: {parameters: [{name: code}]}
      steps:
      - - {name: a, template: ok}
      - - {name: b, template: check, hooks: {exit: {template: ok}}, arguments: {parameters: [{name: code, value: "{{inputs.parameters.code}}"}]}}
    - {name: check, inputs: {parameters: [{name: code}]}, retryStrategy: {limit: 0}, container: {image: i, command: ["{{inputs.parameters.code}}"]}}
  do: [10 retry code=0]
  phase: Succeeded
  pods: ["0 wf[0].a 0", "1 wf[1].b(0) 1", "2 wf[1].b.onExit 0", 3 wf.onExit 0, "10 wf[1].b(0) 0", "11 wf[1].b.onExit 0", 12 wf.onExit 0]
- name: retry keeps the loop items that succeeded
  spec: |
    entrypoint: main
    arguments: {parameters: [{name: code, value: 1}]}
    templates:
    - name: main
      dag:
        tasks:
        - {name: loop, template: ok, withItems: [1, 2]}
        - {name: check, template: check, depends: loop}
        - {name: last, template: ok, depends: check}
    - {name: check, container: {image: i, command: ["{{workflow.parameters.code}}"]}}
  do: [10 retry code=0]
  phase: Succeeded
  pods: ["0 wf.loop(0:1) 0", "0 wf.loop(1:2) 0", 1 wf.check 1, 10 wf.check 0, 11 wf.last 0]
- name: retry expands a loop over a parameter afresh
  spec: |
    entrypoint: main
    arguments: {parameters: [{name: list, value: "[0,1]"}]}
    templates:
    - name: main
      dag: {tasks: [{name: a, template: say, withParam: "{{workflow.parameters.list}}", arguments: {parameters: [{name: code, value: "{{item}}"}, {name: text, value: x}]}}]}
  do: ['10 retry list=["00"]']
  phase: Succeeded
  tree: |
    wf DAG Succeeded
     a TaskGroup Succeeded
      a(0:00) Pod Succeeded
- name: retry runs only the exit handler if only that failed
  spec: |
    entrypoint: ok
    onExit: say
    arguments: {parameters: [{name: code, value: 1}, {name: text, value: x}]}
    templates:
  do: [10 retry code=0]
  phase: Succeeded
  pods: [0 wf 0, 1 wf.onExit 1 1 x, 10 wf.onExit 0 1 x]
- name: retry clears a stop of a referenced spec
  spec: "workflowTemplateRef: {name: library}"
  objects: {library: '{entrypoint: main, templates: [{name: main, container: {image: i, command: ["0", "10"]}}]}'}
  do: [3 stop, 8 retry]
  phase: Succeeded
  endsAt: 18
