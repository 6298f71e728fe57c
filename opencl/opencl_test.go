package opencl_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/isomath/isomath/internal/testenv"
	"github.com/isomath/isomath/opencl"
	"github.com/isomath/isomath/specfn/bessel"
	"github.com/isomath/isomath/specfn/faddeeva"
)

func open(t *testing.T) *opencl.Device {
	t.Helper()
	dev, err := opencl.Open()
	testenv.Need(t, err)
	t.Cleanup(func() {
		if err := dev.Close(); err != nil && !errors.Is(err, opencl.ErrClosed) {
			t.Error(err)
		}
	})
	return dev
}

func arguments(n int) (x, j0 []float32) {
	random := rand.New(rand.NewPCG(uint64(n), 0))
	x, j0 = make([]float32, n), make([]float32, n)
	for i := range x {
		x[i] = 100 * random.Float32()
	}
	bessel.J0To(j0, x)
	return x, j0
}

func TestMapOfAnyLength(t *testing.T) {
	dev := open(t)
	// The last but one is more than the device buffer holds.
	for _, n := range []int{0, 1, 2, 3, 4, 5, 255, 1025, 65_537, 9_000_001, 7} {
		x, want := arguments(n)
		got := make([]float32, n+1)
		if err := opencl.Map(dev, opencl.J0, got[:n], x); err != nil || !slices.Equal(got[:n], want) || got[n] != 0 {
			t.Fatalf("length %d: wrong results, error %v", n, err)
		}
		if err := opencl.Map(dev, opencl.J0, x, x); err != nil || !slices.Equal(x, want) {
			t.Fatalf("length %d in place: wrong results, error %v", n, err)
		}
	}
}

func TestMapOfNamedComplex(t *testing.T) {
	type impedance complex64
	z := []impedance{1 + 2i, -3 - 0.5i, 0}
	want := make([]impedance, len(z))
	faddeeva.WTo(want, z)
	if err := opencl.Map(open(t), opencl.W, z, z); err != nil || !slices.Equal(z, want) {
		t.Errorf("got %v, %v; want %v", z, err, want)
	}
}

func TestConcurrentMaps(t *testing.T) {
	dev := open(t)
	var users sync.WaitGroup
	for i := range 16 {
		users.Go(func() {
			x, want := arguments(100 * i)
			if err := opencl.Map(dev, opencl.J0, x, x); err != nil || !slices.Equal(x, want) {
				t.Errorf("goroutine %d: wrong results, error %v", i, err)
			}
		})
	}
	users.Wait()
}

func TestMapRefusesBadArguments(t *testing.T) {
	x, z := make([]float64, 4), make([]complex128, 4)
	for want, err := range map[string]error{
		"lengths differ":         opencl.Map(nil, opencl.J0, x[:1], x[2:]),
		"partly overlap":         opencl.Map(nil, opencl.J0, x[1:], x[:3]),
		"j0 takes real numbers":  opencl.Map(nil, opencl.J0, z, z),
		"cerf takes complex":     opencl.Map(nil, opencl.Cerf, x, x),
		"the Func is the zero":   opencl.Map(nil, opencl.Func{}, x, x),
		opencl.ErrClosed.Error(): opencl.Map(nil, opencl.J0, x, x),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestUseAfterClose(t *testing.T) {
	dev, x := open(t), []float32{1}
	if err := dev.Close(); err != nil {
		t.Fatal(err)
	}
	if mapErr, closeErr := opencl.Map(dev, opencl.J0, x, x), dev.Close(); !errors.Is(mapErr, opencl.ErrClosed) || !errors.Is(closeErr, opencl.ErrClosed) {
		t.Errorf("Map gave %v and Close gave %v", mapErr, closeErr)
	}
}

func TestChoosingADevice(t *testing.T) {
	best := open(t).Info()
	for _, option := range []opencl.Option{opencl.Matching(strings.ToUpper(best.Name)), opencl.OfKind(best.Kind), opencl.Exactly(best), {}} {
		if found, err := opencl.Find(option); err != nil || found[0] != best {
			t.Errorf("found %v, %v; want %v", found, err, best)
		}
	}
	if _, err := opencl.Open(opencl.Matching("no such thing")); !errors.Is(err, opencl.ErrNoDevice) || !strings.Contains(err.Error(), best.Name) {
		t.Errorf("got %v, want ErrNoDevice and the devices that there are", err)
	}
}
