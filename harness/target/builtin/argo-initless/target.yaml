# Argo v4.1 or later, with pods that have no init container. They cost less than those of its default layout.
apiVersion: wfconform/v1
kind: Target
extends: argo
name: argo-initless
vendor: The Argo project
setup:
  cluster: [settings.yaml]
