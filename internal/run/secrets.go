package run

import (
	"maps"
	"os"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/harness/deploy"
	"github.com/wfconform/wfconform/internal/harness/schedule"
	"github.com/wfconform/wfconform/internal/redact"
)

// learnInput learns the secrets of the scenarios, of the target, and of the environment, which its commands inherit.
func learnInput(secrets *redact.Secrets, t *target.Target, scenarios []*scenario.Scenario) {
	for _, s := range scenarios {
		for _, manifest := range s.Manifests {
			secrets.Object(manifest.Object)
		}
	}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		secrets.Named(name, value)
	}
	for _, source := range t.Sources() {
		// A manifest that cannot be read is never applied.
		objects, _ := t.Manifests([]target.Source{source}, nil)
		for _, object := range objects {
			secrets.Object(object.Object)
		}
	}
	learnCommands(secrets, t)
	secrets.Object(t.Overlay.Spec)
	secrets.Object(t.Overlay.Container)
	// What an installation puts into every container is its own affair, whatever its name.
	variables, _ := t.Overlay.Container["env"].([]any)
	for _, variable := range variables {
		fields, _ := variable.(map[string]any)
		value, _ := fields["value"].(string)
		secrets.Suspect(value)
	}
}

func learnCommands(secrets *redact.Secrets, t *target.Target) {
	learn := func(args []string, variables map[string]string) {
		secrets.Scan(strings.Join(args, " "))
		for name, value := range variables {
			secrets.Named(name, value)
		}
	}
	learn(nil, t.ClientEnv)
	learn(nil, t.Overlay.Labels)
	learn(nil, t.Overlay.Annotations)
	for _, action := range t.Actions {
		learn(slices.Concat(action.Command, slices.Concat(slices.Collect(maps.Values(action.Options))...)), nil)
	}
	if local := t.Start.Local; local != nil {
		learn(local.Command, local.Env)
		for _, setting := range local.Settings {
			learn(setting.Args, setting.Env)
		}
	}
}

// learnConnection learns the credentials in the kubeconfig that the engine and its client are given.
func learnConnection(secrets *redact.Secrets, c cluster.Cluster) {
	config, err := clientcmd.LoadFromFile(c.Kubeconfig())
	if err != nil {
		return // Then nobody else can read it either.
	}
	for _, server := range config.Clusters {
		secrets.Add(string(server.CertificateAuthorityData))
		secrets.Scan(server.Server + " " + server.ProxyURL)
	}
	for _, user := range config.AuthInfos {
		fromFile, _ := os.ReadFile(user.TokenFile)
		for _, value := range []string{user.Token, string(fromFile), user.Password, string(user.ClientKeyData), string(user.ClientCertificateData)} {
			secrets.Add(value)
		}
		if user.AuthProvider != nil {
			for name, value := range user.AuthProvider.Config {
				secrets.Named(name, value)
			}
		}
		if user.Exec != nil {
			secrets.Scan(strings.Join(user.Exec.Args, " "))
			for _, variable := range user.Exec.Env {
				secrets.Named(variable.Name, variable.Value)
			}
		}
	}
}

// learnPlays learns what the engine, a webhook or a client brought into a scenario's histories.
// It also drops the logs of pods that could print a Secret whose values the run never sees.
func learnPlays(secrets *redact.Secrets, result *schedule.Result) {
	foreign := result.Scenario.ForeignSecrets()
	for _, play := range result.Plays {
		for _, event := range play.History.Events {
			if event.Change != nil {
				secrets.Object(event.Change.Patch)
			}
			if event.Stop != nil {
				secrets.Scan(event.Stop.Detail)
			}
		}
		for name := range play.Logs {
			if len(foreign) > 0 && name != deploy.LogFile {
				play.Logs[name] = []byte("Not saved, as the scenario uses a Secret that it does not define: " + strings.Join(foreign, ", ") + "\n")
			}
		}
	}
}
