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

	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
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

// New makes a certificate authority and issues the credentials, which are good on loopback and at the given addresses.
func New(addresses ...net.IP) (*Credentials, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("generate a key: %w", err)
	}
	authority, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "wfconform", NotBefore: time.Now().Add(-time.Hour)}, key)
	if err != nil {
		return nil, fmt.Errorf("make a certificate authority: %w", err)
	}
	credentials := &Credentials{CA: encode(authority.Raw)}
	for pair, subject := range map[*Pair]pkix.Name{
		&credentials.APIServer: {CommonName: apiServerName},
		&credentials.Node:      {CommonName: "node"},
		&credentials.Admin:     {CommonName: "admin", Organization: []string{"system:masters"}},
		&credentials.Tokens:    {CommonName: "service-accounts"},
	} {
		if *pair, err = issue(subject, addresses, authority, key); err != nil {
			return nil, fmt.Errorf("issue the certificate of %s: %w", subject.CommonName, err)
		}
	}
	return credentials, nil
}

func issue(subject pkix.Name, addresses []net.IP, authority *x509.Certificate, authorityKey *ecdsa.PrivateKey) (Pair, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return Pair{}, err
	}
	signed, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject:     subject,
		NotBefore:   authority.NotBefore,
		NotAfter:    authority.NotAfter,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
		IPAddresses: append([]net.IP{net.IPv4(127, 0, 0, 1)}, addresses...),
		DNSNames:    []string{"localhost"},
	}, authority, key.Public(), authorityKey)
	if err != nil {
		return Pair{}, err
	}
	encodedKey, err := keyutil.MarshalPrivateKeyToPEM(key)
	return Pair{Cert: encode(signed), Key: encodedKey}, err
}

func encode(certificate []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: certificate})
}
