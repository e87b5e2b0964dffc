package kind

import (
	"fmt"

	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"
)

// dnsLabel is "none" on a node image that holds no CoreDNS image.
const dnsLabel = "wfconform.cluster-dns"

const (
	// The setting changes nothing on a cgroup v2 host.
	allowCgroupV1   = "kind: KubeletConfiguration\nfailCgroupV1: false\n"
	disableDNS      = "kind: ClusterConfiguration\ndns:\n  disabled: true\n"
	podsOnFirstNode = "kind: InitConfiguration\nnodeRegistration:\n  taints: []\n"
)

// clusterConfig describes a cluster of nodes whose image has the given labels.
func clusterConfig(nodes int, imageLabels map[string]string) *v1alpha4.Cluster {
	config := &v1alpha4.Cluster{
		Nodes:                []v1alpha4.Node{{Role: v1alpha4.ControlPlaneRole}},
		KubeadmConfigPatches: []string{allowCgroupV1},
	}
	for range nodes - 1 {
		config.Nodes = append(config.Nodes, v1alpha4.Node{Role: v1alpha4.WorkerRole})
	}
	// kind removes a lone node's taint itself, and fails if there is none.
	if nodes > 1 {
		config.KubeadmConfigPatches = append(config.KubeadmConfigPatches, podsOnFirstNode)
	}
	if imageLabels[dnsLabel] == "none" {
		config.KubeadmConfigPatches = append(config.KubeadmConfigPatches, disableDNS)
	}
	return config
}

// nodeNames lists the names that kind gives to the containers of such a cluster.
func nodeNames(cluster string, nodes int) []string {
	names := []string{cluster + "-control-plane", cluster + "-worker"}
	for worker := 2; worker < nodes; worker++ {
		names = append(names, fmt.Sprintf("%s-worker%d", cluster, worker))
	}
	return names[:nodes]
}
