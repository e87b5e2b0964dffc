- name: the outcome's TTL beats secondsAfterCompletion
  spec: |
    entrypoint: ok
    ttlStrategy: {secondsAfterCompletion: 1, secondsAfterSuccess: 20}
    templates:
  phase: Succeeded
  decisions: ["ttl: the TTL of a workflow that ended Succeeded falls due in 20s"]
  deletedAt: 22
- name: Error does not use secondsAfterFailure
  spec: |
    entrypoint: say
    ttlStrategy: {secondsAfterFailure: 0}
    templates:
  phase: Error
- name: a retry that outlives the first TTL starts a new one
  spec: |
    entrypoint: main
    arguments: {parameters: [{name: seconds, value: 1}]}
    ttlStrategy: {secondsAfterFailure: 10}
    templates:
    - {name: main, container: {image: i, command: ["1", "{{workflow.parameters.seconds}}"]}}
  do: [5 retry seconds=20]
  phase: Failed
  deletedAt: 36
- name: a retry that succeeds before the first TTL is kept
  spec: |
    entrypoint: say
    arguments: {parameters: [{name: code, value: 1}, {name: text, value: x}]}
    ttlStrategy: {secondsAfterFailure: 25, secondsAfterSuccess: 3600}
    templates:
  do: [1 retry code=0]
  phase: Succeeded
  pods: [0 wf 1 1 x, 1 wf 0 1 x]
