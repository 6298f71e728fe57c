//go:build linux

package specfn_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/registry"
)

// TestSlicesAtPageEdges puts slices against unreadable pages, so that a stray load or store crashes.
func TestSlicesAtPageEdges(t *testing.T) { eachFunction(t, pageEdges[float32], pageEdges[float64]) }

func pageEdges[T float32 | float64](t *testing.T, f catalogue.Function) {
	size := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err == nil {
		err = syscall.Mprotect(memory[size:2*size], syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		t.Fatal(err)
	}
	page := dispatch.Cast[T](memory[size : 2*size])
	for n := 1; n < 20; n++ {
		x, want := cases[T](f, n)
		for _, edge := range [][]T{page[:len(x)], page[len(page)-len(x):]} {
			copy(edge, x)
			registry.BatchesOf[T](f).Slice(edge[:len(want)], edge)
			same(t, "at an edge", x, edge, want)
		}
	}
	if err := syscall.Munmap(memory); err != nil {
		t.Error(err)
	}
}
