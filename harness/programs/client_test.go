package programs

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"testing"

	"github.com/onsi/gomega"
)

func linuxProgram(g gomega.Gomega, machine elf.Machine, segment elf.ProgType) []byte {
	header := elf.Header64{Machine: uint16(machine), Version: 1, Phoff: 64, Phentsize: 56, Phnum: 1}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x01\x01")
	var file bytes.Buffer
	g.Expect(binary.Write(&file, binary.LittleEndian, header)).To(gomega.Succeed())
	g.Expect(binary.Write(&file, binary.LittleEndian, elf.Prog64{Type: uint32(segment)})).To(gomega.Succeed())
	return file.Bytes()
}

func TestOnlyWhatBusyboxCanRunIsFitForPods(t *testing.T) {
	g := gomega.NewWithT(t)
	for content, fault := range map[string]string{
		"#!/bin/sh\nexit":         "",
		"#!/usr/bin/env sh\nexit": "",
		"#!/bin/bash\nexit":       "is no Linux program",
		"MZ":                      "is no Linux program",
		string(linuxProgram(g, elf.EM_X86_64, elf.PT_LOAD)):   "",
		string(linuxProgram(g, elf.EM_X86_64, elf.PT_INTERP)): "needs shared libraries",
		string(linuxProgram(g, elf.EM_AARCH64, elf.PT_LOAD)):  "is for another type of processor",
	} {
		g.Expect(unfitForPods([]byte(content), "amd64")).To(gomega.Equal(fault), "%q", content)
	}
}
