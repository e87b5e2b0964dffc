package replay

import (
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// OrderedQuota starts the refusal of a write fault, which is the scenario's own doing.
const OrderedQuota = "exceeded quota: wfconform,"

var (
	postponed = regexp.MustCompile(`too many workflows`)
	overQuota = regexp.MustCompile(`exceeded quota: |status unknown for quota: `)
	// byPolicy matches how the API server's authorization and admission say no.
	byPolicy = regexp.MustCompile(strings.Join([]string{
		`is forbidden: User "`, `failed quota: `, `violates PodSecurity`, `(maximum|minimum) \S+ usage per (Pod|Container)`,
		`admission webhook "[^"]*" denied`, `failed calling webhook`, `ValidatingAdmissionPolicy '`, `any security context constraint`,
	}, "|"))
	rateLimited = regexp.MustCompile(`resource creation rate-limit`)
	// unprovided matches a node or a scheduler that lacks what a pod asks for.
	unprovided = regexp.MustCompile(`MountVolume|(?i:PersistentVolumeClaim)|the embedded node (does not )?support`)
)

// RefusedARight reports a message in which the API server says that an account may not do something.
func RefusedARight(message string) bool { return strings.Contains(message, `is forbidden: User "`) }

// Postponed reports a Workflow that waits for the controller's limit on running workflows.
func Postponed(phase history.Phase, message string) bool {
	return phase == history.Pending && postponed.MatchString(message)
}

// OverQuota reports a message that passes on the refusal of a ResourceQuota.
func OverQuota(message string) bool {
	return overQuota.MatchString(message) && !strings.Contains(message, OrderedQuota)
}

// RefusedByPolicy reports a message that passes on any other refusal by the cluster's rules.
func RefusedByPolicy(message string) bool { return byPolicy.MatchString(message) }

// RateLimited reports the message of a node that waits for the controller's limit on creating pods.
func RateLimited(message string) bool { return rateLimited.MatchString(message) }

var absentClaim = regexp.MustCompile(`persistentvolumeclaim "([^"]+)" (?:not found|is being deleted)`)

// LacksOwnClaim reports a pod that was held back because a claim of its Workflow's own was not there. It is for the engine to make that.
func (p *Pod) LacksOwnClaim() bool {
	match := absentClaim.FindStringSubmatch(p.Unprovided)
	return match != nil && strings.HasPrefix(match[1], p.Workflow+"-")
}
