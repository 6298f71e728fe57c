package main

import (
	"fmt"
	"math"
	"runtime"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/sample"
)

// longSlice is the length at which the gain from all cores is measured.
const longSlice = 1 << 22

func benchSizes(c config) {
	printHeader("Short slices against a loop of scalar calls, in ns a call; long slices on all cores against one:",
		"function", "type", "worst excess, 1 to 16 elements", "at length", fmt.Sprint("2²² elements, ", runtime.GOMAXPROCS(0), " cores"))
	for _, f := range c.functions {
		if f.Complex {
			sizesRow[float64, complex128](f)
			sizesRow[float32, complex64](f)
		} else {
			sizesRow[float64, float64](f)
			sizesRow[float32, float32](f)
		}
	}
}

func sizesRow[T float32 | float64, E dispatch.Number](f catalogue.Function) {
	forms := registry.Of[E](f)
	x := dispatch.Cast[E](arguments[T](f, sample.Typical, longSlice))
	y := make([]E, len(x))

	worst, worstLength := math.Inf(-1), 0
	for n := 1; n <= 16; n++ {
		const short = 1 << 16
		inPieces := func(run func(dst, x []E)) *contestant {
			return &contestant{run: func() {
				for i := 0; i < short; i += n {
					run(y[i:i+n], x[i:i+n])
				}
			}}
		}
		slice, loop := inPieces(bound[T](f, forms.Slice)), inPieces(bound[T](f, forms.Scalar))
		race(slice, loop)
		if excess := slice.nanoseconds(short/n) - loop.nanoseconds(short/n); excess > worst {
			worst, worstLength = excess, n
		}
	}

	all := &contestant{run: func() { bound[T](f, forms.Slice)(y, x) }}
	one := *all
	race(all)
	cores := runtime.GOMAXPROCS(1)
	race(&one)
	runtime.GOMAXPROCS(cores)
	printRow(f.Name, reference.TypeName[T](), fmt.Sprintf("%+.1f", worst), fmt.Sprint(worstLength), fmt.Sprintf("%.2f×", one.seconds/all.seconds))
}
