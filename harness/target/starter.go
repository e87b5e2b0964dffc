package target

import (
	_ "embed"
	"slices"
)

// What a starter calls the engine, until someone edits it.
const (
	StarterName    = "my-engine"
	StarterVersion = "v0.0.0"
)

var (
	//go:embed starter/argo.yaml
	argoStarter []byte
	//go:embed starter/standalone.yaml
	standaloneStarter []byte
	//go:embed starter/common.yaml
	commonStarter []byte
)

// Starter is a commented target file that loads as it is. Unless it is standalone it extends argo.
func Starter(standalone bool) []byte {
	if standalone {
		return slices.Concat(standaloneStarter, commonStarter)
	}
	return slices.Concat(argoStarter, commonStarter)
}
