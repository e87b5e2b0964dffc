package podinput

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// file is one file of a volume. Without a mode it takes the volume's.
type file struct {
	path    string
	content []byte
	mode    *int32
}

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
		files, err := s.project(ctx, projection)
		if err != nil {
			return err
		}
		for _, f := range files {
			path := filepath.Join(dir, f.path)
			mode := fs.FileMode(ptr.Deref(f.mode, ptr.Deref(projected.DefaultMode, 0o644)))
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, f.content, mode), os.Chmod(path, mode)); err != nil {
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
		return nil, errors.New("the embedded node supports only emptyDir, configMap, secret, downwardAPI and projected volumes")
	}
	return volume.Projected, nil
}

func (s Source) project(ctx context.Context, p corev1.VolumeProjection) ([]file, error) {
	switch {
	case p.ConfigMap != nil:
		content, err := s.configMap(ctx, p.ConfigMap.Name, p.ConfigMap.Optional)
		if err != nil {
			return nil, err
		}
		return content.files(p.ConfigMap.Items, p.ConfigMap.Optional)
	case p.Secret != nil:
		content, err := s.secret(ctx, p.Secret.Name, p.Secret.Optional)
		if err != nil {
			return nil, err
		}
		return content.files(p.Secret.Items, p.Secret.Optional)
	case p.DownwardAPI != nil:
		return s.downwardFiles(p.DownwardAPI.Items)
	case p.ServiceAccountToken != nil:
		return s.tokenFile(ctx, p.ServiceAccountToken)
	}
	return nil, errors.New("the embedded node does not support this kind of projection")
}

func (d data) files(items []corev1.KeyToPath, optional *bool) ([]file, error) {
	var files []file
	if len(items) == 0 {
		for key, content := range d {
			files = append(files, file{path: key, content: content})
		}
	}
	for _, item := range items {
		if content, ok := d[item.Key]; ok {
			files = append(files, file{path: item.Path, content: content, mode: item.Mode})
		} else if !ptr.Deref(optional, false) {
			return nil, fmt.Errorf("references non-existent key: %s", item.Key)
		}
	}
	return files, nil
}

func (s Source) downwardFiles(items []corev1.DownwardAPIVolumeFile) ([]file, error) {
	var files []file
	for _, item := range items {
		var value string
		var err error
		if item.FieldRef != nil {
			value, err = s.field(item.FieldRef.FieldPath)
		} else {
			value, err = s.resource(item.ResourceFieldRef, "")
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file{path: item.Path, content: []byte(value), mode: item.Mode})
	}
	return files, nil
}

func (s Source) tokenFile(ctx context.Context, projection *corev1.ServiceAccountTokenProjection) ([]file, error) {
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{
		ExpirationSeconds: projection.ExpirationSeconds,
		BoundObjectRef:    &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: s.Pod.Name, UID: s.Pod.UID},
	}}
	if projection.Audience != "" {
		request.Spec.Audiences = []string{projection.Audience}
	}
	granted, err := s.Client.CoreV1().ServiceAccounts(s.Pod.Namespace).CreateToken(ctx, s.Pod.Spec.ServiceAccountName, request, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("failed to fetch token: %w", err)
	}
	return []file{{path: projection.Path, content: []byte(granted.Status.Token)}}, nil
}
