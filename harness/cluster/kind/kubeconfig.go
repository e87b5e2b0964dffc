package kind

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

// connect writes the private kubeconfig.
func (c *Cluster) connect(context.Context) error {
	text, err := c.provider.KubeConfig(c.Name(), false)
	if err != nil {
		return fmt.Errorf("get the kubeconfig: %w", withOutput(err))
	}
	if c.config, err = clientcmd.RESTConfigFromKubeConfig([]byte(text)); err != nil {
		return fmt.Errorf("read the kubeconfig: %w", err)
	}
	unlimited := c.RESTConfig()
	unlimited.QPS = -1 // A fault must not wait its turn.
	c.client, err = kubernetes.NewForConfig(unlimited)
	return errors.Join(err, os.WriteFile(c.kubeconfig, []byte(text), 0o600))
}

// keepKubeconfig copies a kept cluster's kubeconfig to where it outlives this process.
func (c *Cluster) keepKubeconfig(context.Context) error {
	if !c.owned || !c.options.Keep {
		return nil
	}
	text, err := os.ReadFile(c.kubeconfig)
	if err != nil {
		return err
	}
	folder, err := keptFolder()
	if err != nil {
		return fmt.Errorf("make a folder for the kept kubeconfig: %w", err)
	}
	c.kubeconfig = filepath.Join(folder, c.Name()+".kubeconfig")
	return os.WriteFile(c.kubeconfig, text, 0o600)
}

func keptFolder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil { // A CI job may have no home.
		return os.MkdirTemp("", "wfconform-kept-")
	}
	folder := filepath.Join(cache, "wfconform", "kind")
	return folder, os.MkdirAll(folder, 0o700)
}

func (c *Cluster) removeKubeconfig() error {
	if err := os.Remove(c.kubeconfig); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
