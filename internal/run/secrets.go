package run

import (
	"context"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/redact"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
)

// learnInput learns all that the engine and its client are given, since either may log it.
func learnInput(secrets *redact.Secrets, o Options, t *target.Target, scenarios []*scenario.Scenario) {
	secrets.Show(t.Name, t.Version, o.Image, ownNamespace)
	secrets.Show(slices.Collect(maps.Keys(o.local(t, o.Cluster)))...)
	for _, s := range scenarios {
		secrets.Show(s.ID)
	}
	for _, image := range engineImages(t) {
		secrets.Show(image)
	}
	for _, variable := range os.Environ() {
		_, value, _ := strings.Cut(variable, "=")
		secrets.AddArguments(value)
	}
	for _, source := range t.Sources() {
		// A manifest that cannot be read is never applied.
		objects, _ := t.Manifests([]target.Source{source}, nil)
		for _, object := range objects {
			secrets.AddObject(object.Object)
		}
	}
	secrets.AddObject(t.Overlay.Spec)
	secrets.AddObject(t.Overlay.Container)
	for _, pairs := range []map[string]string{t.Overlay.Labels, t.Overlay.Annotations} {
		for key, value := range pairs {
			secrets.AddArguments(key, value)
		}
	}
	learnCommands(secrets, t)
}

func engineImages(t *target.Target) (names []string) {
	images, _ := t.LocalImages() // Without their files no pod runs them.
	for _, image := range images {
		names = append(names, image.Name)
	}
	return names
}

func learnCommands(secrets *redact.Secrets, t *target.Target) {
	learn := func(args []string, variables map[string]string) {
		secrets.AddArguments(args...)
		secrets.Add(slices.Sorted(maps.Values(variables))...)
	}
	// The error for a program that is missing must name it.
	argumentsOf := func(command []string) []string {
		program := min(len(command), 1)
		secrets.Show(command[:program]...)
		return command[program:]
	}
	learn(nil, t.ClientEnv)
	for _, action := range t.Actions {
		learn(slices.Concat(argumentsOf(action.Command), slices.Concat(slices.Collect(maps.Values(action.Options))...)), nil)
	}
	if local := t.Start.Local; local != nil {
		learn(slices.Concat(argumentsOf(local.Command), local.Namespaced), local.Env)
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
		secrets.Add(string(server.CertificateAuthorityData), server.ProxyURL)
		if address, err := url.Parse(server.Server); err == nil {
			password, _ := address.User.Password()
			secrets.Add(password)
		}
	}
	for _, user := range config.AuthInfos {
		fromFile, _ := os.ReadFile(user.TokenFile)
		secrets.Add(user.Token, string(fromFile), user.Password, string(user.ClientKeyData), string(user.ClientCertificateData))
		if user.AuthProvider != nil {
			secrets.Add(slices.Collect(maps.Values(user.AuthProvider.Config))...)
		}
		if user.Exec != nil {
			secrets.AddArguments(user.Exec.Args...)
			for _, variable := range user.Exec.Env {
				secrets.Add(variable.Value)
			}
		}
	}
}

// learningVenue learns the installation's values from each play, the canary's too, before anything is said of it.
type learningVenue struct {
	schedule.Venue
	secrets *redact.Secrets
}

func (v learningVenue) Play(ctx context.Context, script play.Script, inspect func(*history.History, func() map[string][]byte)) error {
	return v.Venue.Play(ctx, script, func(h *history.History, logs func() map[string][]byte) {
		inspect(h, logs)
		v.secrets.In(script.Scenario, h).History(h)
	})
}
