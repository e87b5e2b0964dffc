package core

import (
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const createdVariable = "workflow.creationTimestamp"

// The directives of strftime, as Argo has them and beyond.
var (
	commonDirectives  = strings.Fields("a A b B d H I m M p s S y Y z Z")
	furtherDirectives = strings.Fields("c C D e f F g G h j k l P r R T u U V w W x X % -d -H -I -j -m -M -S -U -W")
)

func (p *pass) addCreationTime(created time.Time) {
	p.globals[createdVariable] = created.Format(time.RFC3339)
	p.globals[createdVariable+".RFC3339"] = created.Format(time.RFC3339)
	p.globals[createdVariable+".L"] = created.Format(".000")
	for _, directive := range slices.Concat(commonDirectives, furtherDirectives) {
		p.globals[createdVariable+"."+directive] = strftime.Format("%"+directive, created)
	}
}

// compareTimeFormats follows the workflow's start.
func (p *pass) compareTimeFormats(templates []*library.Template) {
	tags := vars.Tags(string(p.wf.Spec) + string(p.wf.Status.StoredSpec))
	for _, t := range templates {
		if t.Scope != library.Local(p.wf.Name) {
			tags = append(tags, vars.Tags(vars.JSON(t.Template))...)
		}
	}
	if slices.ContainsFunc(furtherDirectives, func(directive string) bool { return slices.Contains(tags, createdVariable+"."+directive) }) {
		p.differs("STEPS-23", "")
	}
}
