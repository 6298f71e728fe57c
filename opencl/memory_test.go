//go:build linux

package opencl_test

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/isomath/isomath/opencl"
)

func residentBytes(t *testing.T) int {
	debug.FreeOSMemory()
	var total, resident int
	if _, err := fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &total, &resident); err != nil {
		t.Fatal(err)
	}
	return resident * os.Getpagesize()
}

func TestMemoryIsFlat(t *testing.T) {
	dev, ctx, expr := open(t), t.Context(), must(opencl.Compile("j0(x)"))
	x, _ := arguments(16)
	calls := func(n int) {
		for range n / 5 {
			b := must(opencl.Upload(ctx, dev, x))
			_, err := opencl.Sum(ctx, dev, expr, opencl.Resident("x", b))
			if err := errors.Join(err, opencl.Map(dev, opencl.J0, x, x), opencl.Apply(opencl.J0, b, b), b.Close()); err != nil {
				t.Fatal(err)
			}
		}
	}
	calls(large(10_000) / 10)
	before := residentBytes(t)
	calls(large(100_000))
	// A leak of one driver object a call would be several times this.
	if growth := residentBytes(t) - before; growth > 8<<20 {
		t.Errorf("the process grew by %d bytes", growth)
	}
}
