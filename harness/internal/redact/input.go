package redact

import (
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
)

// AddTarget learns all that the engine and its client are given, since either may log it.
func (s *Secrets) AddTarget(t *target.Target) {
	images, _ := t.LocalImages() // Without their files no pod runs them.
	for _, image := range images {
		s.engineImages = append(s.engineImages, image.Name)
	}
	s.Show(t.Name, t.Version, t.Vendor)
	s.Show(t.Public...)
	s.Show(s.engineImages...)
	for _, variable := range os.Environ() {
		_, value, _ := strings.Cut(variable, "=")
		s.AddArguments(value)
	}
	for _, source := range t.Sources() {
		// A manifest that cannot be read is never applied.
		objects, _ := t.Manifests([]target.Source{source}, nil)
		for _, object := range objects {
			// A chart may bring megabytes of schemas, which hold no setting.
			if object.GetKind() != "CustomResourceDefinition" {
				s.AddObject(object.Object)
			}
		}
	}
	s.AddObject(t.Overlay.Spec)
	s.AddObject(t.Overlay.Container)
	for _, pairs := range []map[string]string{t.Overlay.Labels, t.Overlay.Annotations} {
		for key, value := range pairs {
			s.AddArguments(key, value)
		}
	}
	s.addCommands(t)
	if helm := t.Start.Helm; helm != nil {
		s.addAddress(helm.Repository)
		s.addAddress(helm.Chart)
	}
	for _, file := range t.Published {
		s.addAddress(file.URL)
	}
}

// addAddress learns the credentials in a URL, which a tool or a server may quote apart from it.
func (s *Secrets) addAddress(address string) {
	login, query := format.Credentials(address)
	if _, password, _ := strings.Cut(login, ":"); password != "" {
		login = password // A user without one is a token.
	}
	decoded, _ := url.PathUnescape(login) // What does not decode is used as it is.
	s.Add(login, decoded)
	values, _ := url.ParseQuery(query)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s.AddArguments(values[name]...)
	}
}

func (s *Secrets) addCommands(t *target.Target) {
	learn := func(args []string, variables map[string]string) {
		s.AddArguments(args...)
		s.Add(slices.Sorted(maps.Values(variables))...)
	}
	// The error for a program that is missing must name it.
	argumentsOf := func(command []string) []string {
		program := min(len(command), 1)
		s.Show(command[:program]...)
		return command[program:]
	}
	learn(nil, t.ClientEnv)
	for _, action := range t.Actions {
		learn(slices.Concat(argumentsOf(action.Command), slices.Concat(slices.Collect(maps.Values(action.Options))...)), nil)
	}
	if local := t.Start.Local; local != nil {
		learn(slices.Concat(argumentsOf(local.Command), local.Namespaced), local.Env)
	}
	if deployment := t.Start.Deployment; deployment != nil {
		learn(slices.Concat(deployment.Args, deployment.Namespaced), deployment.Env)
	}
	for _, setting := range t.Settings() {
		learn(setting.Args, setting.Env)
	}
}

// AddKubeconfig learns the credentials in the kubeconfig that the engine and its client are given.
func (s *Secrets) AddKubeconfig(file string) {
	config, err := clientcmd.LoadFromFile(file)
	if err != nil {
		return // Then nobody else can read it either.
	}
	for _, server := range config.Clusters {
		s.Add(string(server.CertificateAuthorityData), server.ProxyURL)
		if address, err := url.Parse(server.Server); err == nil {
			password, _ := address.User.Password()
			s.Add(password)
		}
	}
	for _, user := range config.AuthInfos {
		fromFile, _ := os.ReadFile(user.TokenFile)
		s.Add(user.Token, string(fromFile), user.Password, string(user.ClientKeyData), string(user.ClientCertificateData))
		if user.AuthProvider != nil {
			s.Add(slices.Collect(maps.Values(user.AuthProvider.Config))...)
		}
		if user.Exec != nil {
			s.AddArguments(user.Exec.Args...)
			for _, variable := range user.Exec.Env {
				s.Add(variable.Value)
			}
		}
	}
}
