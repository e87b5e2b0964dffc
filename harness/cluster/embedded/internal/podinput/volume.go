package podinput

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubernetes/pkg/volume"
	"k8s.io/kubernetes/pkg/volume/configmap"
	"k8s.io/kubernetes/pkg/volume/downwardapi"
	"k8s.io/kubernetes/pkg/volume/secret"
	volumeutil "k8s.io/kubernetes/pkg/volume/util"
	"k8s.io/utils/ptr"
)

// files are those of a volume, by their paths in it.
type files = map[string]volumeutil.FileProjection

// WriteVolume makes dir, and fills it with the volume's files. It may be called again after a failure.
func (s Source) WriteVolume(ctx context.Context, volume corev1.Volume, dir string) error {
	if err := errors.Join(os.MkdirAll(dir, 0o777), os.Chmod(dir, 0o777)); err != nil || volume.EmptyDir != nil {
		return err
	}
	projected, err := asProjected(volume.VolumeSource)
	if err != nil {
		return err
	}
	for _, projection := range projected.Sources {
		payload, err := s.project(ctx, projection, cmp.Or(projected.DefaultMode, new(int32(0o644))))
		if err != nil {
			return err
		}
		for name, file := range payload {
			path, mode := filepath.Join(dir, name), fs.FileMode(file.Mode)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, file.Data, mode), os.Chmod(path, mode)); err != nil {
				return err
			}
		}
	}
	return nil
}

// asProjected puts the volumes that hold API data into their most general form.
func asProjected(volume corev1.VolumeSource) (*corev1.ProjectedVolumeSource, error) {
	only := func(mode *int32, source corev1.VolumeProjection) (*corev1.ProjectedVolumeSource, error) {
		return &corev1.ProjectedVolumeSource{DefaultMode: mode, Sources: []corev1.VolumeProjection{source}}, nil
	}
	if v := volume.ConfigMap; v != nil {
		return only(v.DefaultMode, corev1.VolumeProjection{ConfigMap: &corev1.ConfigMapProjection{
			LocalObjectReference: v.LocalObjectReference, Items: v.Items, Optional: v.Optional,
		}})
	}
	if v := volume.Secret; v != nil {
		return only(v.DefaultMode, corev1.VolumeProjection{Secret: &corev1.SecretProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: v.SecretName}, Items: v.Items, Optional: v.Optional,
		}})
	}
	if v := volume.DownwardAPI; v != nil {
		return only(v.DefaultMode, corev1.VolumeProjection{DownwardAPI: &corev1.DownwardAPIProjection{Items: v.Items}})
	}
	if volume.Projected == nil {
		return nil, errors.New("the embedded node supports only emptyDir, configMap, secret, downwardAPI, projected, image and persistentVolumeClaim volumes")
	}
	return volume.Projected, nil
}

func (s Source) project(ctx context.Context, p corev1.VolumeProjection, mode *int32) (files, error) {
	switch {
	case p.ConfigMap != nil:
		object, err := s.configMap(ctx, p.ConfigMap.Name, p.ConfigMap.Optional)
		if err != nil {
			return nil, err
		}
		return configmap.MakePayload(p.ConfigMap.Items, object, mode, nil, ptr.Deref(p.ConfigMap.Optional, false))
	case p.Secret != nil:
		object, err := s.secret(ctx, p.Secret.Name, p.Secret.Optional)
		if err != nil {
			return nil, err
		}
		return secret.MakePayload(p.Secret.Items, object, mode, nil, ptr.Deref(p.Secret.Optional, false))
	case p.DownwardAPI != nil:
		return downwardapi.CollectData(p.DownwardAPI.Items, s.Pod, volumeHost{allocatable: s.Allocatable}, mode, nil)
	case p.ServiceAccountToken != nil:
		token, err := s.token(ctx, p.ServiceAccountToken)
		return files{p.ServiceAccountToken.Path: {Data: []byte(token), Mode: *mode}}, err
	}
	return nil, errors.New("the embedded node does not support this kind of projection")
}

// volumeHost answers the one question that CollectData asks of a kubelet.
type volumeHost struct {
	volume.VolumeHost
	allocatable corev1.ResourceList
}

func (h volumeHost) GetNodeAllocatable() (corev1.ResourceList, error) { return h.allocatable, nil }

func (s Source) token(ctx context.Context, projection *corev1.ServiceAccountTokenProjection) (string, error) {
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{
		ExpirationSeconds: projection.ExpirationSeconds,
		BoundObjectRef:    &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: s.Pod.Name, UID: s.Pod.UID},
	}}
	if projection.Audience != "" {
		request.Spec.Audiences = []string{projection.Audience}
	}
	granted, err := s.Client.CoreV1().ServiceAccounts(s.Pod.Namespace).CreateToken(ctx, s.Pod.Spec.ServiceAccountName, request, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("failed to fetch token: %w", err)
	}
	return granted.Status.Token, nil
}
