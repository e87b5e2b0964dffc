- name: a step exhausts its limit
  spec: |
    entrypoint: main
    templates:
    - {name: main, steps: [[{name: a, template: flaky}], [{name: b, template: ok}]]}
    - {name: flaky, retryStrategy: {limit: 3}, container: {image: i, command: ["1"]}}
  phase: Failed
  message: child 'wf-
  messages: {"wf[0].a": No more retries left, "wf[0].a(0)": "main: Error (exit code 1)"}
  decisions: ["this is retry 3 of 3", "no-retry: a(3) is not retried: the limit of 3 is used up"]
  tree: |
    wf Steps Failed
     [0] StepGroup Failed
      a Retry Failed
       a(0) Pod Failed
       a(1) Pod Failed
       a(2) Pod Failed
       a(3) Pod Failed
- name: backoff grows by its factor up to its cap, and none follows the last attempt
  spec: |
    entrypoint: main
    templates:
    - {name: main, retryStrategy: {limit: 4, backoff: {duration: 2, factor: 3, cap: 20s}}, container: {image: i, command: ["1"]}}
  phase: Failed
  pods: [0 wf(0) 1, 3 wf(1) 1, 10 wf(2) 1, 29 wf(3) 1, 50 wf(4) 1]
  decisions: ["backoff: backing off for 18s"]
  endsAt: 51
- name: backoff applies without a limit
  spec: |
    entrypoint: main
    templates:
    - {name: main, retryStrategy: {backoff: {duration: 30s}}, container: {image: i, command: ["{{=2 - asInt(retries)}}"]}}
  phase: Succeeded
  pods: [0 wf(0) 2, 31 wf(1) 1, 62 wf(2) 0]
- name: a failure that the policy refuses does not wait
  spec: |
    entrypoint: main
    templates:
    - {name: main, retryStrategy: {limit: 2, retryPolicy: OnError, backoff: {duration: 20s}}, container: {image: i, command: ["1"]}}
  phase: Failed
  message: "main: Error (exit code 1)"
  endsAt: 1
- name: the expression retries 137 and not 1
  spec: |
    entrypoint: main
    templates:
    - name: main
      retryStrategy:
        limit: 5
        expression: lastRetry.status == "Error" or (lastRetry.status == "Failed" and asInt(lastRetry.exitCode) not in [-1,0,1])
      container: {image: i, command: ["{{=retries == '0' ? 137 : 1}}", "1", "after {{lastRetry.exitCode}}"]}
  phase: Failed
  message: retryStrategy.expression evaluated to false
  pods: [0 wf(0) 137 1 after 0, 1 wf(1) 1 1 after 137]
- name: a broken expression is an error, and the exit handler still runs
  spec: |
    entrypoint: main
    onExit: ok
    templates:
    - {name: main, retryStrategy: {limit: 1, expression: "{{=asInt(lastRetry.exitCode) >= 1}}"}, container: {image: i, command: ["1"]}}
  phase: Error
  pods: [0 wf(0) 1, 1 wf.onExit 0]
- name: a running pod that vanishes is an Error, which OnError retries
  spec: |
    entrypoint: slow
    retryStrategy: {limit: 1, retryPolicy: OnError}
    templates:
  do: [5 delete-pods]
  phase: Succeeded
  messages: {wf(0): pod deleted}
  pods: [0 wf(0) 0 100, 5 wf(1) 0 100]
- name: the workflow's strategy multiplies with nesting
  spec: |
    entrypoint: main
    retryStrategy: {limit: 1}
    templates:
    - {name: main, steps: [[{name: a, template: bad}]]}
  phase: Failed
  pods: ["0 wf(0)[0].a(0) 1", "1 wf(0)[0].a(1) 1", "2 wf(1)[0].a(0) 1", "3 wf(1)[0].a(1) 1"]
- name: templateDefaults merges by field and beats the workflow's strategy
  spec: |
    entrypoint: main
    retryStrategy: {limit: 5}
    templateDefaults: {retryStrategy: {limit: 1}, container: {image: i}}
    templates:
    - {name: main, retryStrategy: {backoff: {duration: 4}}, container: {command: ["1", "1", "{{pod.name}}"]}}
  phase: Failed
  pods: [0 wf(0) 1 1 wf-main-200985491, 5 wf(1) 1 1 wf-main-805126870]
- name: attempts that fail without a pod are paced
  spec: |
    entrypoint: main
    templates:
    - {name: main, retryStrategy: {limit: 24}, steps: [[{name: a, template: ok, when: "=="}]]}
  phase: Failed
  endsAt: 2

- name: an inline template's strategy does not mean the attempt around it
  spec: |
    entrypoint: main
    templates:
    - name: main
      retryStrategy: {limit: 0}
      steps:
      - - name: a
          inline:
            retryStrategy: {limit: 1, expression: "{{=lastRetry.exitCode == '1'}}"}
            container: {image: i, command: ["1"]}
  phase: Failed
  message: No more retries left
  messages: {"wf(0)[0].a": "must be written without"}
