package kind

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Left is a cluster that has outlived the process that started it, and what its Close would have removed.
type Left struct {
	// Kubeconfig is the path of its private kubeconfig.
	Kubeconfig string `json:"-"`
	Name       string `json:"name"`
	// IsOurs says that Remove deletes it. Loans are the images to take out of one that stays, by node.
	IsOurs bool                `json:"isOurs"`
	Loans  map[string][]string `json:"loans"`

	record string
}

func leftUnder(key string) (*Left, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	stem := filepath.Join(cache, "wfconform", "kind", "left-"+key)
	return &Left{Kubeconfig: stem + ".kubeconfig", record: stem + ".json"}, nil
}

// Leave has the cluster and its images outlive Close and this process. FindLeft finds it again by the key.
func (c *Cluster) Leave(key string) error {
	left, err := leftUnder(key)
	if err != nil {
		return fmt.Errorf("find a folder for the kind cluster's kubeconfig: %w", err)
	}
	left.Name, left.IsOurs, left.Loans = c.Name(), c.owned && !c.options.Keep, map[string][]string{}
	for _, each := range c.loans {
		left.Loans[each.node.String()] = append(left.Loans[each.node.String()], each.references...)
	}
	record, _ := json.Marshal(left) // These types always encode.
	kubeconfig, err := os.ReadFile(c.kubeconfig)
	err = errors.Join(err, os.MkdirAll(filepath.Dir(left.record), 0o700), os.WriteFile(left.Kubeconfig, kubeconfig, 0o600), os.WriteFile(left.record, record, 0o600))
	if err != nil {
		return errors.Join(fmt.Errorf("save the kind cluster's kubeconfig: %w", err), left.forget())
	}
	c.dismissJanitor()
	for _, each := range c.loans {
		each.dismissJanitor()
	}
	c.owned, c.loans = c.owned && c.options.Keep, nil
	return nil
}

// FindLeft returns the cluster that was left on this machine under a key, or nil.
func FindLeft(key string) (*Left, error) {
	left, err := leftUnder(key)
	if err != nil {
		return nil, nil // Then none could be left.
	}
	record, err := os.ReadFile(left.record)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil {
		err = json.Unmarshal(record, left)
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", left.record, err)
	}
	return left, nil
}

// Remove does what the cluster's Close left undone, even if ctx has ended.
func (l *Left) Remove(ctx context.Context) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	found, err := findEngine(ctx)
	if err != nil {
		return err
	}
	if l.IsOurs {
		if err := (&Cluster{options: Options{name: l.Name}, engine: found}).remove(ctx); err != nil {
			return err
		}
	}
	// Its owner may have deleted it since.
	nodes, err := found.containers(ctx, l.Name)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		if references := l.Loans[node]; len(references) > 0 {
			if _, err := found.run(ctx, slices.Concat([]string{"exec", node}, ctrImages, []string{"remove"}, references)...); err != nil {
				return fmt.Errorf("remove %s from the node %s: %w", references[0], node, err)
			}
		}
	}
	return l.forget()
}

func (l *Left) forget() error { return errors.Join(os.RemoveAll(l.record), os.RemoveAll(l.Kubeconfig)) }
