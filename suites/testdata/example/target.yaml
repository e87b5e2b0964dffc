# The reference engine stands in for yours. `wfconform init target` writes a real one.
apiVersion: wfconform/v1
kind: Target
extends: reference
name: acme
version: v1.0.0
