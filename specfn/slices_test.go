package specfn_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/specfn/bessel"
	"github.com/isomath/isomath/specfn/faddeeva"
)

// eachFunction runs a test, given in both precisions, on the whole catalogue.
func eachFunction(t *testing.T, single, double func(*testing.T, catalogue.Function)) {
	for _, f := range catalogue.Functions {
		t.Run(f.Name+"/f32", func(t *testing.T) { single(t, f) })
		t.Run(f.Name+"/f64", func(t *testing.T) { double(t, f) })
	}
}

// cases returns n rows of arguments of every kind and the portable code's results.
func cases[T float32 | float64](f catalogue.Function, n int) (x, want []T) {
	x, want = make([]T, n*f.Args()), make([]T, n*f.Parts())
	sample.Mixed(x, f, rand.New(rand.NewPCG(uint64(n), 7)))
	registry.BatchesOf[T](f).Portable(want, x)
	return x, want
}

func same[T kernel.Float](t *testing.T, what string, x, got, want []T) {
	t.Helper()
	for i := range want {
		if !sample.Same(got[i], want[i]) {
			t.Fatalf("%s: float %d of %d, from %v, is %v and not %v", what, i, len(want), x[i*len(x)/len(want)], got[i], want[i])
		}
	}
}

func TestEveryShortLength(t *testing.T) {
	eachFunction(t, shortLengths[float32], shortLengths[float64])
}

func shortLengths[T float32 | float64](t *testing.T, f catalogue.Function) {
	slice := registry.BatchesOf[T](f).Slice
	slice(nil, nil)
	for n := range 70 {
		x, want := cases[T](f, n)
		const fence = 12345
		padded := slices.Repeat([]T{fence}, len(x)+32)
		got := padded[n%8+1:][:len(x)]
		slice(got[:len(want)], x)
		same(t, "apart", x, got, want)
		copy(got, x)
		slice(got[:len(want)], got)
		same(t, "in place", x, got, want)
		clear(got)
		if fences := len(slices.DeleteFunc(padded, func(v T) bool { return v != fence })); fences != 32 {
			t.Fatalf("length %d wrote outside the slice", n)
		}
	}
}

func TestNaNInTheNextLane(t *testing.T) {
	eachFunction(t, nanNeighbour[float32], nanNeighbour[float64])
}

func nanNeighbour[T float32 | float64](t *testing.T, f catalogue.Function) {
	forms := registry.BatchesOf[T](f)
	x, got := cases[T](f, 2000)
	for i := 0; i < len(x); i += 7 * f.Args() {
		x[i+i/14%f.Parts()] = kernel.NaN[T]()
	}
	want := make([]T, len(got))
	forms.Scalar(want, x)
	forms.Slice(got, x)
	same(t, "slice", x, got, want)
}

func TestAnyNumberOfThreads(t *testing.T) { eachFunction(t, threads[float32], threads[float64]) }

func threads[T float32 | float64](t *testing.T, f catalogue.Function) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	x, want := cases[T](f, 1009)
	x, want = slices.Repeat(x, 211), slices.Repeat(want, 211)
	for _, procs := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(procs)
		got := slices.Clone(x)
		registry.BatchesOf[T](f).Slice(got[:len(want)], got)
		same(t, fmt.Sprint(procs, " threads"), x, got, want)
	}
}

func TestNoAllocation(t *testing.T) {
	for _, f := range catalogue.Functions {
		n := allocations[float32, float32]
		m := allocations[float64, float64]
		if f.Complex {
			n, m = allocations[float32, complex64], allocations[float64, complex128]
		}
		if total := n(f) + m(f); total != 0 {
			t.Errorf("%s allocates %v times", f.Name, total)
		}
	}
}

func allocations[T float32 | float64, E dispatch.Number](f catalogue.Function) float64 {
	rows, _ := cases[T](f, 1007)
	forms, x, p := registry.Of[E](f), dispatch.Cast[E](rows), dispatch.Params[E]{1, 1}
	y := slices.Clone(x)
	return testing.AllocsPerRun(2, func() { forms.Slice(y, x, p); forms.Scalar(y, x, p); forms.Portable(y, x, p) })
}

func TestBadSlicesPanic(t *testing.T) {
	x := make([]float64, 10)
	for _, c := range []struct {
		dst, x []float64
		want   string
	}{
		{x[:3], x[5:9], "bessel.J0To: slice lengths differ: 3 results for 4 arguments"},
		{nil, x, "lengths differ"},
		{x[1:], x[:9], "partly overlap"},
		{x[:5], x[4:9], "partly overlap"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("the panic is %q, want %q", got, c.want)
				}
			}()
			bessel.J0To(c.dst, c.x)
		}()
	}
	if slices.Max(x) != 0 {
		t.Error("a refused call wrote results")
	}
	if bessel.J0To(x[:5], x[5:]); x[4] != 1 {
		t.Error("adjacent slices were not accepted")
	}
}

func TestNamedTypes(t *testing.T) {
	type (
		kelvin    float64
		small     float32
		impedance complex64
	)
	k, s, z := []kelvin{2.5}, []small{2.5}, []impedance{1 + 2i}
	bessel.J0To(k, k)
	bessel.J0To(s, s)
	faddeeva.WTo(z, z)
	if k[0] != bessel.J0(kelvin(2.5)) || float64(k[0]) != bessel.J0(2.5) ||
		s[0] != bessel.J0(small(2.5)) || float32(s[0]) != bessel.J0[float32](2.5) ||
		z[0] != faddeeva.W(impedance(1+2i)) || complex64(z[0]) != faddeeva.W[complex64](1+2i) {
		t.Errorf("named types gave %v, %v and %v", k, s, z)
	}
}
