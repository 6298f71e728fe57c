package main

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/isomath/isomath/specfn/bessel"
	"github.com/isomath/isomath/specfn/elem"
	"github.com/isomath/isomath/specfn/half"
	"github.com/x448/float16"
)

// BenchmarkHalf times float16 slices beside float32 ones, and the conversions alone: go test -bench Half -cpu 1.
func BenchmarkHalf(b *testing.B) {
	for _, f := range []struct {
		name string
		run  func(dst, x []float32)
	}{{"nothing", func(_, _ []float32) {}}, {"exp", elem.ExpTo[float32]}, {"i0", bessel.I0To[float32]}} {
		for _, n := range []int{16, 4096, 1 << 17, 1 << 18, 1 << 22} {
			x, y, h, g := make([]float32, n), make([]float32, n), make([]float16.Float16, n), make([]float16.Float16, n)
			for i := range x {
				h[i] = float16.Fromfloat32(20*rand.Float32() - 10)
				x[i] = h[i].Float32()
			}
			time := func(precision string, run func()) {
				b.Run(fmt.Sprint(f.name, "/", n, "/", precision), func(b *testing.B) {
					for b.Loop() {
						run()
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/element")
				})
			}
			time("f32", func() { f.run(y, x) })
			time("f16", func() { half.Map(f.run, g, h) })
		}
	}
}
