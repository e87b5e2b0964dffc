// Package pki issues the embedded cluster's certificates. Keys are ECDSA, which
// takes microseconds to generate where RSA takes a good part of a second.
package pki

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"time"
)

// Pair is a certificate and its key, in PEM.
type Pair struct {
	Cert, Key []byte
}

// Credentials are all the certificates of one cluster.
type Credentials struct {
	// CA is the certificate that signed the others. Its key is not kept.
	CA []byte
	// APIServer serves the API, and is the only client that the node accepts.
	APIServer Pair
	// Node serves logs and exec.
	Node Pair
	// Admin is a client with every right.
	Admin Pair
	// Tokens signs service-account tokens.
	Tokens Pair
}

const apiServerName = "kube-apiserver"

// New makes a certificate authority and issues the credentials.
func New() (*Credentials, error) {
	authority := template(pkix.Name{CommonName: "wfconform"})
	authority.IsCA, authority.KeyUsage = true, x509.KeyUsageCertSign
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("generate a key: %w", err)
	}
	root, err := sign(authority, key, authority, key)
	if err != nil {
		return nil, err
	}
	credentials := &Credentials{CA: root.Cert}
	for pair, subject := range map[*Pair]pkix.Name{
		&credentials.APIServer: {CommonName: apiServerName},
		&credentials.Node:      {CommonName: "node"},
		&credentials.Admin:     {CommonName: "admin", Organization: []string{"system:masters"}},
		&credentials.Tokens:    {CommonName: "service-accounts"},
	} {
		if *pair, err = issue(subject, authority, key); err != nil {
			return nil, err
		}
	}
	return credentials, nil
}

func template(subject pkix.Name) *x509.Certificate {
	now := time.Now()
	return &x509.Certificate{
		Subject:               subject,
		NotBefore:             now.Add(-time.Hour),
		NotAfter:              now.AddDate(1, 0, 0),
		KeyUsage:              x509.KeyUsageDigitalSignature,
		BasicConstraintsValid: true,
	}
}

func issue(subject pkix.Name, authority *x509.Certificate, authorityKey *ecdsa.PrivateKey) (Pair, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return Pair{}, fmt.Errorf("generate a key: %w", err)
	}
	leaf := template(subject)
	leaf.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth}
	leaf.IPAddresses, leaf.DNSNames = []net.IP{net.IPv4(127, 0, 0, 1)}, []string{"localhost"}
	return sign(leaf, key, authority, authorityKey)
}

func sign(leaf *x509.Certificate, key *ecdsa.PrivateKey, authority *x509.Certificate, authorityKey *ecdsa.PrivateKey) (Pair, error) {
	cert, err := x509.CreateCertificate(rand.Reader, leaf, authority, key.Public(), authorityKey)
	if err != nil {
		return Pair{}, fmt.Errorf("sign the certificate of %s: %w", leaf.Subject.CommonName, err)
	}
	encodedKey, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return Pair{}, fmt.Errorf("encode the key of %s: %w", leaf.Subject.CommonName, err)
	}
	return Pair{
		Cert: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}),
		Key:  pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encodedKey}),
	}, nil
}
