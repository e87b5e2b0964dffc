package validate

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// artifactGC refuses a misspelt strategy, which would silently keep what was meant to go.
func artifactGC(path string, gc *api.ArtifactGC) error {
	if gc == nil || isVariable(string(gc.Strategy)) {
		return nil
	}
	switch gc.Strategy {
	case "", api.CollectOnCompletion, api.CollectOnDeletion, api.CollectNever:
		return nil
	}
	return fmt.Errorf("%sartifactGC.strategy '%s' is none of %s, %s and %s", path, gc.Strategy, api.CollectOnCompletion, api.CollectOnDeletion, api.CollectNever)
}
