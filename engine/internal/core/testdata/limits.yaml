- name: parallelism counts the pods of the whole workflow
  spec: |
    entrypoint: main
    parallelism: 2
    templates:
    - {name: main, steps: [[{name: a, template: inner}, {name: b, template: ok}]]}
    - {name: inner, steps: [[{name: c, template: ok, withItems: [x, z]}]]}
  phase: Succeeded
  pods: ["0 wf[0].a[0].c(0:x) 0", "0 wf[0].a[0].c(1:z) 0", "1 wf[0].b 0"]
- name: a template's parallelism counts a nested template as one
  spec: |
    entrypoint: main
    templates:
    - {name: main, parallelism: 1, dag: {tasks: [{name: a, template: inner}, {name: b, template: ok}]}}
    - {name: inner, steps: [[{name: c, template: ok, withItems: [x, z]}]]}
  phase: Succeeded
  pods: ["0 wf.a[0].c(0:x) 0", "0 wf.a[0].c(1:z) 0", 1 wf.b 0]
- name: a mutex is held across attempts and their backoff
  spec: |
    entrypoint: main
    templates:
    - {name: main, dag: {tasks: [{name: a, template: locked}, {name: b, template: locked}]}}
    - name: locked
      synchronization: {mutexes: [{name: m}]}
      retryStrategy: {limit: 1, backoff: {duration: 5}}
      container: {image: i, command: ["{{=1 - asInt(retries)}}"]}
  phase: Succeeded
  pods: [0 wf.a(0) 1, 6 wf.a(1) 0, 7 wf.b(0) 1, 13 wf.b(1) 0]
- name: a semaphore admits its limit, and a resume releases it
  objects: {limits: "2"}
  spec: |
    entrypoint: main
    templates:
    - {name: main, steps: [[{name: a, template: locked, withItems: [1, 2, 3]}]]}
    - {name: locked, synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: key}}]}, suspend: {}}
  do: [3 resume, 7 resume]
  phase: Succeeded
  endsAt: 7
- name: a stop ends a node that waits for a lock
  objects: {limits: "0"}
  spec: |
    entrypoint: main
    templates:
    - {name: main, synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: key}}]}, steps: [[{name: a, template: ok}]]}
  do: [3 stop]
  phase: Failed
  pods: []
- name: a daemon is ready before its dependants, and ends with its template
  spec: |
    entrypoint: main
    templates:
    - {name: main, dag: {tasks: [{name: d, template: server}, {name: a, template: ok, depends: d.Daemoned}]}}
    - {name: server, daemon: true, container: {image: i, command: ["0", "100"]}}
  phase: Succeeded
  endsAt: 1
  tree: |
    wf DAG Succeeded
     d Pod Succeeded
      a Pod Succeeded
- name: a daemon that dies is retried, and then fails its steps
  spec: |
    entrypoint: main
    templates:
    - {name: main, steps: [[{name: d, template: server}], [{name: a, template: slow}]]}
    - {name: server, daemon: true, retryStrategy: {limit: 1}, container: {image: i, command: ["0", "10"]}}
  phase: Failed
  endsAt: 20
  tree: |
    wf Steps Failed
     [0] StepGroup Failed
      d Retry Failed
       d(0) Pod Failed
        [1] StepGroup Failed
         a Pod Failed
       d(1) Pod Failed
- name: a holder between attempts keeps its place under parallelism
  spec: |
    entrypoint: main
    templates:
    - {name: main, parallelism: 1, steps: [[{name: a, template: flaky}, {name: b, template: locked}]]}
    - {name: locked, synchronization: {mutexes: [{name: m}]}, container: {image: i, command: ["0"]}}
    - name: flaky
      synchronization: {mutexes: [{name: m}]}
      retryStrategy: {limit: 1, backoff: {duration: 5}}
      container: {image: i, command: ["{{=1 - asInt(retries)}}"]}
  phase: Succeeded
  pods: ["0 wf[0].a(0) 1", "6 wf[0].a(1) 0", "7 wf[0].b 0"]
- name: a reopened Retry node waits for a place before it takes its lock
  spec: |
    entrypoint: main
    templates:
    - {name: main, parallelism: 1, steps: [[{name: a, template: bad}, {name: b, template: locked}]]}
    - {name: locked, synchronization: {mutexes: [{name: m}]}, retryStrategy: {limit: 0}, container: {image: i, command: ["1"]}}
  do: [10 retry]
  phase: Failed
  pods: ["0 wf[0].a 1", "1 wf[0].b(0) 1", "10 wf[0].a 1", "11 wf[0].b(0) 1"]
- name: reopened templates take turns under parallelism
  spec: |
    entrypoint: main
    templates:
    - {name: main, parallelism: 1, steps: [[{name: a, template: inner}, {name: b, template: locked}, {name: c, template: inner}]]}
    - {name: inner, steps: [[{name: x, template: bad}]]}
    - {name: locked, synchronization: {mutexes: [{name: m}]}, retryStrategy: {limit: 0}, steps: [[{name: x, template: bad}]]}
  do: [10 retry]
  phase: Failed
  pods: ["0 wf[0].a[0].x 1", "1 wf[0].b(0)[0].x 1", "2 wf[0].c[0].x 1", "10 wf[0].a[0].x 1", "11 wf[0].b(0)[0].x 1", "12 wf[0].c[0].x 1"]
