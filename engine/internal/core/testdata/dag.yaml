- name: a handled failure succeeds, and omission cascades
  spec: |
    entrypoint: main
    templates:
    - name: main
      dag:
        tasks:
        - {name: a, template: bad}
        - {name: b, template: ok, depends: a}
        - {name: c, template: ok, depends: b}
        - {name: d, template: ok, depends: "(a.Failed || a.Errored) && !c.Succeeded"}
  phase: Succeeded
  tree: |
    wf DAG Succeeded
     a Pod Failed
      b Skipped Omitted
       c Skipped Omitted
        d Pod Succeeded
      ^d
- name: an independent branch goes on after a failure
  spec: |
    entrypoint: main
    templates:
    - {name: main, dag: {tasks: [{name: a, template: bad}, {name: b, template: slow}, {name: c, template: ok, depends: b}]}}
  phase: Failed
  pods: [0 wf.a 1, 0 wf.b 0 100, 100 wf.c 0]
- name: a loop is judged by its instances, and only the target's ancestors run
  spec: |
    entrypoint: main
    templates:
    - name: main
      dag:
        target: any
        tasks:
        - {name: a, template: say, withItems: [0, 1], arguments: {parameters: [{name: code, value: "{{item}}"}, {name: text, value: "{{item}}"}]}}
        - {name: any, template: say, depends: a.AnySucceeded && !a.AllFailed, arguments: {parameters: [{name: text, value: "{{tasks.a.outputs.result}}"}]}}
        - {name: other, template: ok}
  phase: Succeeded
  pods: ["0 wf.a(0:0) 0 1 0", "0 wf.a(1:1) 1 1 1", "1 wf.any 0 1 [0]"]
  tree: |
    wf DAG Succeeded
     a TaskGroup Failed
      a(0:0) Pod Succeeded
       any Pod Succeeded
      a(1:1) Pod Failed
       ^any
- name: continueOn lets dependants run
  spec: |
    entrypoint: main
    templates:
    - {name: main, dag: {tasks: [{name: a, template: bad, continueOn: {failed: true}}, {name: b, template: ok, dependencies: [a]}]}}
  phase: Succeeded
  pods: [0 wf.a 1, 1 wf.b 0]
