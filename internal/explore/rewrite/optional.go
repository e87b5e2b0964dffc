package rewrite

import (
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// These rewrites add an optional feature where it must make no difference.

// repack swaps the default archive for none, and the other way round. It spares an output that is read by its key or in part.
func repack(c *flow.Case, site *flow.Site) {
	for _, output := range site.Template.Gives {
		switch {
		case !site.Template.IsPod() || output.Key != "" || mentions(c, "subPath"):
		case output.Archive == nil:
			output.Archive = &flow.Archive{None: &struct{}{}}
		case output.Archive.Zip == nil:
			output.Archive = nil
		}
	}
}

// missCache memoizes each step that is called only once.
func missCache(c *flow.Case, site *flow.Site) {
	repeats := site.Inside(func(s *flow.Site) bool {
		return s.Loops() || s.Subject != nil || s.Call != site.Call && s.Template.RetryStrategy != nil
	})
	commonRetries := strings.Contains(flow.Text(&c.Settings)+flow.Text(c.Override), "retryStrategy")
	if site.IsStep() && site.Template.IsPod() && site.Template.Memoize == nil && !repeats && !commonRetries && len(c.Actions) == 0 && !strings.Contains(site.Name, "{") &&
		strings.Count(flow.Text(c), `"name":"`+site.Name+`"`) == 1 {
		site.Template.Memoize = flow.NewMemoize("only-"+site.Name, "1h")
	}
}

// archiveLogs keeps clear of the outage, which would strike another request.
func archiveLogs(c *flow.Case) { c.Settings.ArchiveLogs = c.Settings.ArchiveLogs || c.Outage == "" }

func collect(c *flow.Case) {
	if mentions(c, `"gives"`) && c.Settings.ArtifactGC == nil && len(c.Actions) == 0 {
		c.Settings.ArtifactGC = &flow.Collection{Strategy: "OnWorkflowCompletion"}
	}
}

func addClaim(c *flow.Case) {
	if !mentions(c, "mounts", "ttlStrategy") {
		c.Settings.VolumeClaimTemplates = flow.Claims()
	}
}

func schedule(c *flow.Case) {
	if c.Cron == nil && len(c.Actions) == 0 {
		c.Cron = &flow.Cron{}
	}
}
