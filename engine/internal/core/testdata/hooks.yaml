- name: workflow hooks are not attempts
  spec: |
    entrypoint: main
    hooks:
      running: {template: ok, expression: workflow.status == "Running"}
      failed: {template: ok, expression: workflow.status == "Failed"}
    templates:
    - {name: main, retryStrategy: {limit: 3}, container: {image: i, command: ["1"]}}
  phase: Failed
  message: No more retries left
  endsAt: 5
  decisions: ['hook: the hook fires, because workflow.status == "Failed"']
  tree: |
    wf Retry Failed
     wf(0) Pod Failed
     wf.hooks.running Pod Succeeded
     wf(1) Pod Failed
     wf(2) Pod Failed
     wf(3) Pod Failed
     wf.hooks.failed Pod Succeeded
- name: the next step gets the last attempt's output, after the hook
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - {name: a, template: flaky, hooks: {done: {template: ok, expression: steps.a.status == "Succeeded"}}}
      - - {name: b, template: say, arguments: {parameters: [{name: text, value: "{{steps.a.outputs.result}}"}]}}
    - {name: flaky, retryStrategy: {limit: 1}, container: {image: i, command: ["{{=1 - asInt(retries)}}", "1", "try-{{retries}}"]}}
  phase: Succeeded
  pods: ["0 wf[0].a(0) 1 1 try-0", "1 wf[0].a(1) 0 1 try-1", "2 wf[0].a.hooks.done 0", "3 wf[1].b 0 1 try-1"]
  tree: |
    wf Steps Succeeded
     [0] StepGroup Succeeded
      a Retry Succeeded
       a(0) Pod Failed
       a(1) Pod Succeeded
       a.hooks.done Pod Succeeded
        [1] StepGroup Succeeded
         b Pod Succeeded
- name: a retried hook is not an attempt of its step
  spec: |
    entrypoint: main
    templateDefaults: {retryStrategy: {limit: 0}}
    templates:
    - name: main
      steps:
      - - {name: a, template: flaky, hooks: {running: {template: ok, expression: steps.a.status == "Running"}}}
      - - {name: b, template: ok}
    - {name: flaky, retryStrategy: {limit: 1}, container: {image: i, command: ["1", "15"]}}
  phase: Failed
  pods: ["0 wf(0)[0].a(0) 1 15", "0 wf(0)[0].a.hooks.running(0) 0", "15 wf(0)[0].a(1) 1 15"]
- name: a retried hook is not an attempt of the workflow
  spec: |
    entrypoint: main
    retryStrategy: {limit: 1}
    hooks: {running: {template: ok, expression: workflow.status == "Running"}}
    templates:
    - {name: main, dag: {tasks: [{name: a, template: bad}]}}
  phase: Failed
  pods: [0 wf(0).a(0) 1, 0 wf.hooks.running(0) 0, 1 wf(0).a(1) 1, 2 wf(1).a(0) 1, 3 wf(1).a(1) 1]
- name: an exit hook does not hide its task's failure
  spec: |
    entrypoint: main
    templates:
    - {name: main, dag: {tasks: [{name: a, template: flaky, hooks: {exit: {template: ok}}}, {name: b, template: ok, depends: a}]}}
    - {name: flaky, retryStrategy: {limit: 0}, container: {image: i, command: ["1"]}}
  phase: Failed
  tree: |
    wf DAG Failed
     a Retry Failed
      a(0) Pod Failed
      a.onExit Pod Succeeded
       b Skipped Omitted
- name: the workflow's exit hook honours its expression
  spec: |
    entrypoint: ok
    hooks: {exit: {template: ok, expression: workflow.status == "Failed"}}
    templates:
  phase: Succeeded
  pods: [0 wf 0]
- name: a failing exit handler fails the workflow
  spec: |
    entrypoint: ok
    hooks: {exit: {template: say, arguments: {parameters: [{name: code, value: "3"}, {name: text, value: "{{workflow.status}}"}]}}}
    templates:
  phase: Failed
  message: exit code 3
  pods: [0 wf 0, 1 wf.onExit 3 1 Succeeded]
- name: a hook gets an empty value for an output that was never written
  spec: |
    entrypoint: main
    templates:
    - name: main
      steps:
      - - name: a
          template: say
          arguments: {parameters: [{name: code, value: "1"}]}
          hooks: {exit: {template: say, arguments: {parameters: [{name: text, value: "<{{steps.a.outputs.parameters.p}}> {{steps.a.status}}"}]}}}
  phase: Failed
  pods: ["0 wf[0].a 1 1 none", "1 wf[0].a.onExit 0 1 <> Failed"]
- name: a broken workflow hook ends the root, and the exit handler runs
  spec: |
    entrypoint: slow
    onExit: ok
    hooks: {odd: {template: ok, expression: nonsense == 1}}
    templates:
  phase: Error
  message: nonsense
  pods: [0 wf.onExit 0]
- name: the exit hook of a looped task runs for each item, and for nothing else
  spec: |
    entrypoint: main
    templates:
    - name: main
      dag:
        tasks:
        - name: a
          template: ok
          withItems: [x]
          hooks:
            exit: {template: say, arguments: {parameters: [{name: text, value: "{{item}}"}]}}
            whole: {template: say, expression: "true", arguments: {parameters: [{name: text, value: "{{item}}"}]}}
  phase: Succeeded
  pods: ["0 wf.a(0:x) 0", "1 wf.a(0:x).onExit 0 1 x"]
  messages: {wf.a.hooks.whole: "failed to resolve {{item}}"}
- name: a global output that was never set is an error in a step, and empty in the exit handler
  spec: |
    entrypoint: main
    onExit: read
    templates:
    - {name: main, steps: [[{name: a, template: export, when: "false"}], [{name: b, template: read}]]}
    - {name: export, container: {image: i, command: ["0"]}, outputs: {parameters: [{name: p, globalName: g, valueFrom: {path: /p}}]}}
    - {name: read, container: {image: i, command: ["0", "1", "<{{workflow.outputs.parameters.g}}>"]}}
  phase: Failed
  pods: ["0 wf.onExit 0 1 <>"]
  messages: {"wf[1].b": no step has set that global output}
- name: a hook that parallelism holds back is not lost when its subject ends
  spec: |
    entrypoint: main
    parallelism: 1
    templates:
    - name: main
      steps:
      - - name: a
          template: slow
          hooks:
            running: {template: say, expression: steps.a.status == "Running", arguments: {parameters: [{name: text, value: "{{steps.a.status}}"}]}}
      - - {name: b, template: ok}
  phase: Succeeded
  pods: ["0 wf[0].a 0 100", "100 wf[0].a.hooks.running 0 1 Running", "101 wf[1].b 0"]
- name: a broken expression on a skipped task is an error
  spec: |
    entrypoint: main
    templates:
    - {name: main, dag: {tasks: [{name: a, template: ok, when: "false", hooks: {h: {template: ok, expression: asInt(tasks.a.status) > 0}}}]}}
  phase: Error
