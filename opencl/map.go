package opencl

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/offload"
	"github.com/isomath/isomath/specfn"
)

// pieceBytes bounds the device memory that Map uses. OpenCL guarantees an allocation of this size.
const pieceBytes = 32 << 20

// A Func is a function that a device can run, such as [J0].
type Func struct {
	name       string
	complex    bool
	params     params
	paramCount int
}

type params = dispatch.Params[float64]

// Lookup returns the function with the given command-line name, such as "j0", and any parameters that it has.
func Lookup(name string, params ...float64) (Func, error) {
	f, err := catalogue.Find(name)
	if err != nil {
		return Func{}, fmt.Errorf("opencl: %w", err)
	}
	if len(params) != len(f.Params) {
		return Func{}, fmt.Errorf("opencl: %s has %d parameters, not %d", f.Name, len(f.Params), len(params))
	}
	fn := Func{name: f.Name, complex: f.Complex, paramCount: len(params)}
	copy(fn.params[:], params)
	return fn, nil
}

// String returns the function's command-line name.
func (f Func) String() string { return f.name }

// Map sets dst[i] to f(x[i]) for every i, on the device. The slices may be of
// any length, and may be the same slice. Their elements are complex if and only if f's are.
//
// The first call for each function and type compiles its kernel. If the device
// fails part-way, dst holds results up to some point and is undefined after it.
func Map[T specfn.Float | specfn.Complex](dev *Device, f Func, dst, x []T) error {
	kind := reflect.TypeFor[T]().Kind()
	kernel := offload.Func{
		Name:    f.name,
		Params:  f.paramCount,
		Single:  kind == reflect.Float32 || kind == reflect.Complex64,
		Complex: kind == reflect.Complex64 || kind == reflect.Complex128,
	}
	switch err := dispatch.CheckSlices(dst, x); {
	case err != nil:
		return fmt.Errorf("opencl: Map: %w", err)
	case f.name == "":
		return errors.New("opencl: Map: the Func is the zero value")
	case f.complex && !kernel.Complex:
		return fmt.Errorf("opencl: Map: %s takes complex numbers, not %s", f, kind)
	case !f.complex && kernel.Complex:
		return fmt.Errorf("opencl: Map: %s takes real numbers, not %s", f, kind)
	}
	return dev.use(func() error {
		if missing := offload.Lacks(dev.info.device, kernel.Single); missing != "" {
			return fmt.Errorf("%w %s: the device lacks %s", ErrUnsupported, kind, missing)
		}
		return dev.mapBytes(kernel, f.params, dispatch.Cast[byte](dst), dispatch.Cast[byte](x))
	})
}

func (d *Device) mapBytes(f offload.Func, p params, dst, x []byte) error {
	for len(x) > 0 {
		n := min(len(x), int(min(d.runner.MaxAlloc, pieceBytes))&^(offload.ChunkBytes-1))
		err := d.reserve((n + offload.ChunkBytes - 1) &^ (offload.ChunkBytes - 1))
		if err == nil {
			err = d.runner.Write(d.scratch, x[:n])
		}
		if err == nil {
			err = d.runner.Map(f, p, d.scratch, d.scratch, n)
		}
		if err == nil {
			err = d.runner.Read(dst[:n], d.scratch)
		}
		if err != nil {
			return err
		}
		dst, x = dst[n:], x[n:]
	}
	return nil
}
