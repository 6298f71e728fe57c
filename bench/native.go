package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

//go:embed peers/cpu.cpp
var nativeSource string

// A nativePeer is a Peer of cpu.cpp.
type nativePeer struct {
	library, function *byte
	bits              int32
	batch             uintptr
}

func (p *nativePeer) name() string { return unix.BytePtrToString(p.library) }

func (p *nativePeer) is(function string, bits int) bool {
	return unix.BytePtrToString(p.function) == function && int(p.bits) == bits
}

func (p *nativePeer) run(n int, x, y unsafe.Pointer, params *float64) {
	purego.SyscallN(p.batch, uintptr(n), uintptr(x), uintptr(y), uintptr(unsafe.Pointer(params)))
}

// nativePeers compiles cpu.cpp against the libraries that are installed, and loads it.
func nativePeers(prefix string) (peers []*nativePeer, err error) {
	dir, err := os.MkdirTemp("", "isomath-bench")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	object := filepath.Join(dir, "peers.so")
	args := []string{"-O3", "-DNDEBUG", "-march=haswell", "-fno-math-errno", "-shared", "-fPIC", "-o", object, "-x", "c++", "-", "-Wl,--no-as-needed"}
	if prefix != "" {
		lib := filepath.Join(prefix, "lib")
		args = append(args, "-I", filepath.Join(prefix, "include"), "-L", lib, "-Wl,-rpath,"+lib,
			"-lsleef", "-lmkl_intel_lp64", "-lmkl_sequential", "-lmkl_core")
	}
	for header, libraries := range map[string][]string{"gsl/gsl_sf.h": {"-lgsl", "-lgslcblas"}, "cerf.h": {"-lcerf"}} {
		if _, err := os.Stat(filepath.Join("/usr/include", header)); err == nil {
			args = append(args, libraries...)
		}
	}
	compile := exec.Command("g++", args...)
	compile.Stdin, compile.Stderr = strings.NewReader(nativeSource), os.Stderr
	if err := compile.Run(); err != nil {
		return nil, fmt.Errorf("compiling the peers: %w", err)
	}

	// The targets compare AVX2 with AVX2.
	if err := os.Setenv("MKL_ENABLE_INSTRUCTIONS", "AVX2"); err != nil {
		return nil, err
	}
	library, err := purego.Dlopen(object, purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, err
	}
	var peer func(int32) *nativePeer
	purego.RegisterLibFunc(&peer, library, "peer")
	for p := peer(0); p != nil; p = peer(int32(len(peers))) {
		peers = append(peers, p)
	}
	return peers, nil
}
