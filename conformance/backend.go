package conformance

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/ondevice"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/opencl"
)

// A backend is one way to run a function.
type backend[T kernel.Float] struct {
	name string
	run  func(dst, x []T) error
}

func deviceBackend(i int) string { return fmt.Sprint("opencl", i) }

// backendsOf lists the portable code first, as the one that the others must equal.
func backendsOf[T float32 | float64](f catalogue.Function, devices []*opencl.Device) []backend[T] {
	cpu := registry.BatchesOf[T](f)
	backends := []backend[T]{
		{"go", onAllCores(f, cpu.Portable)},
		{"scalar", onAllCores(f, cpu.Scalar)},
		{"slice", cpu.Slice.Try},
	}
	for i, dev := range devices {
		if info := dev.Info(); kernel.Single[T]() && info.Float32 || !kernel.Single[T]() && info.Float64 {
			backends = append(backends, backend[T]{deviceBackend(i), ondevice.Batch[T](dev, f)})
		}
	}
	return backends
}

func onAllCores[T kernel.Float](f catalogue.Function, batch registry.Batch[T]) func(dst, rows []T) error {
	return func(dst, rows []T) error {
		inShares(len(rows)/f.Args(), func(from, to int) { batch(dst[from*f.Parts():to*f.Parts()], rows[from*f.Args():to*f.Args()]) })
		return nil
	}
}

// shareRows is the length of a share. It is fixed so that results do not depend on the number of cores.
const shareRows = 1 << 13

// inShares calls f for consecutive shares of [0, n), on all cores.
func inShares(n int, f func(from, to int)) {
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		workers.Go(func() {
			for from := core * shareRows; from < n; from += cores * shareRows {
				f(from, min(from+shareRows, n))
			}
		})
	}
	workers.Wait()
}
