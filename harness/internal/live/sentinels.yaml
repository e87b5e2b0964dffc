# The specs of three Workflows that need no pod, by the phase that each ends in.
succeeded:
  entrypoint: main
  templates:
    - {name: main, suspend: {duration: "0"}}
failed:
  entrypoint: absent
  templates:
    - {name: main, suspend: {duration: "0"}}
error:
  entrypoint: main
  arguments:
    parameters: [{name: text, value: two words}]
  templates:
    - name: main
      dag:
        tasks: [{name: unreadable, template: nothing, when: "{{workflow.parameters.text}} == x"}]
    - {name: nothing, suspend: {duration: "0"}}
