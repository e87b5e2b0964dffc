package core

import (
	"cmp"
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/validate"
)

// Check says why a workflow that is yet to be created would be refused. Of in.Source it asks only for templates, and err is from there.
func Check(in Input) (problem, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			problem = fmt.Errorf("the engine failed: %v", cause)
		}
	}()
	p := newPass(in)
	if problem = p.loadSpec(); problem == nil {
		p.Templates = library.New(p.Spec, &p.wf.Status, p.source.spec)
		if p.Spec.Unsupported == nil {
			_, problem = validate.Workflow(p.wf.ObjectMeta, p.Spec, p.Templates, p.Evaluator)
		}
		problem = cmp.Or(p.checkSupport(), problem)
	}
	return problem, p.source.err
}
