package schema

// ServedWorkflow is the shape of a Workflow with its status.
func ServedWorkflow() *Shape { return workflowTypes()["Served"] }

// Node is the shape of an entry of a Workflow's status.nodes.
func Node() *Shape { return workflowTypes()["Node"] }

// Pod is the shape of a Pod.
func Pod() *Shape { return workflowTypes()["v1.Pod"] }
