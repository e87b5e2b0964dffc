//go:build linux

package controlplane

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"go.etcd.io/etcd/server/v3/embed"
)

// etcdSocket is in the cluster's private folder, so no other user can reach it.
// It is named through /proc because a socket's path may have only 107 bytes.
const etcdSocket = "/proc/self/cwd/etcd.sock"

func startEtcd() (*embed.Etcd, error) {
	config := embed.NewConfig()
	config.Dir = "etcd"
	config.ListenClientUrls = []url.URL{{Scheme: "unix", Path: etcdSocket}}
	config.AdvertiseClientUrls = config.ListenClientUrls
	config.ListenPeerUrls = nil
	config.EnableGRPCGateway = false
	config.UnsafeNoFsync = true
	config.LogLevel = "error"
	config.QuotaBackendBytes = 8 << 30
	// A lone member still waits out an election before it serves.
	config.TickMs, config.ElectionMs = 20, 100
	// Keep few applied entries in memory: there is no peer to catch up.
	config.SnapshotCount, config.SnapshotCatchUpEntries = 1000, 10

	etcd, err := embed.StartEtcd(config)
	if err != nil {
		return nil, fmt.Errorf("start etcd: %w", err)
	}
	return etcd, nil
}

func awaitEtcd(ctx context.Context, etcd *embed.Etcd) error {
	select {
	case <-etcd.Server.ReadyNotify():
		return nil
	case <-etcd.Server.StopNotify():
		return errors.New("etcd stopped while starting")
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// watchEtcd returns when etcd stops.
func watchEtcd(etcd *embed.Etcd) error {
	select {
	case err := <-etcd.Err():
		return err
	case <-etcd.Server.StopNotify():
		return nil
	}
}
