- name: maxDuration cuts the second attempt
  spec: |
    entrypoint: main
    activeDeadlineSeconds: 3600
    templates:
    - {name: main, retryStrategy: {limit: 5, backoff: {duration: 2s, maxDuration: 28s}}, container: {image: i, command: ["10", "16"]}}
  phase: Failed
  message: Max duration limit exceeded
  messages: {wf(1): exit code 143}
  decisions: ["limit: retryStrategy.backoff.maxDuration would kill it in 10s"]
  endsAt: 29
- name: maxDuration never cuts the first attempt
  spec: |
    entrypoint: slow
    retryStrategy: {limit: 1, backoff: {duration: 1, maxDuration: 5}}
    templates:
  phase: Succeeded
- name: a backoff that would pass maxDuration ends at once
  spec: |
    entrypoint: bad
    retryStrategy: {limit: 1, backoff: {duration: 10, maxDuration: 5}}
    templates:
  phase: Failed
  message: Backoff would exceed max duration limit
  endsAt: 1
- name: the deadline interrupts a backoff
  spec: |
    entrypoint: bad
    activeDeadlineSeconds: 25
    retryStrategy: {limit: 2, backoff: {duration: 60s}}
    templates:
  phase: Failed
  message: retry exceeded workflow deadline
  endsAt: 25
- name: an exit handler keeps its retries after the deadline
  spec: |
    entrypoint: hold
    onExit: handler
    activeDeadlineSeconds: 5
    templates:
    - {name: handler, retryStrategy: {limit: 1}, container: {image: i, command: ["{{=1 - asInt(retries)}}", "4"]}}
  phase: Failed
  message: Step exceeded its deadline
  pods: [5 wf.onExit(0) 1 4, 9 wf.onExit(1) 0 4]
- name: a suspended workflow fails at its deadline
  spec: |
    entrypoint: main
    activeDeadlineSeconds: 30
    templates:
    - {name: main, steps: [[{name: a, template: ok}], [{name: b, template: ok}]]}
  do: [0 suspend]
  phase: Failed
  pods: ["0 wf[0].a 0"]
  endsAt: 30
- name: continueOn does not turn the deadline into a success
  spec: |
    entrypoint: main
    activeDeadlineSeconds: 5
    templates:
    - {name: main, steps: [[{name: a, template: slow, continueOn: {failed: true}}]]}
  phase: Failed
  endsAt: 5
- name: a template's deadline applies to each attempt
  spec: |
    entrypoint: main
    templates:
    - {name: main, activeDeadlineSeconds: 3, retryStrategy: {limit: 1}, container: {image: i, command: ["0", "100"]}}
  phase: Failed
  messages: {wf(1): Pod was active on the node longer}
  endsAt: 8
- name: timeout ends a pod that never starts
  spec: |
    entrypoint: main
    templates:
    - {name: main, timeout: 7s, container: {image: absent, command: ["0"]}}
  phase: Error
  message: "error in entry template execution: timeout"
  endsAt: 7
