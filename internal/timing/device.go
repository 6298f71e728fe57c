package timing

import (
	"context"
	"errors"
	"io"

	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/formula"
	"github.com/isomath/isomath/internal/ondevice"
	"github.com/isomath/isomath/opencl"
)

// FromHost returns a call that sends the job through a device, from Go's slices and back.
func (j *Job[T, E]) FromHost(dev *opencl.Device) (func() error, error) {
	if j.f.Complex {
		fn, err := opencl.Lookup(j.f.Name)
		return func() error { return opencl.Map(dev, fn, j.Call.Result(0, j.N), j.Call.Input(0, j.N)) }, err
	}
	values := j.bindings(func(name string, i int) opencl.Binding[T] { return opencl.Column(name, j.X[i*j.N:][:j.N]) })
	return func() (err error) {
		for i := range j.f.Parts() {
			err = errors.Join(err, opencl.Eval(context.Background(), dev, ondevice.Expr(j.f.Name, i), j.Y[i*j.N:][:j.N], values...))
		}
		return err
	}, nil
}

// Resident uploads the job, and returns a call that starts it on the device and one that frees the buffers. That is needed even after an error.
func (j *Job[T, E]) Resident(dev *opencl.Device) (start, free func() error, err error) {
	var buffers []io.Closer
	free = func() (err error) {
		for _, b := range buffers {
			err = errors.Join(err, b.Close())
		}
		return err
	}
	if j.f.Complex {
		fn, unknown := opencl.Lookup(j.f.Name)
		x := upload(dev, dispatch.Cast[E](j.X), &buffers, &err)
		y := upload(dev, dispatch.Cast[E](j.Y), &buffers, &err)
		return func() error { return opencl.Apply(fn, y, x) }, free, errors.Join(unknown, err)
	}
	y := upload(dev, j.Y[:j.N], &buffers, &err)
	values := j.bindings(func(name string, i int) opencl.Binding[T] {
		return opencl.Resident(name, upload(dev, j.X[i*j.N:][:j.N], &buffers, &err))
	})
	return func() (err error) {
		for i := range j.f.Parts() {
			err = errors.Join(err, opencl.EvalResident(context.Background(), ondevice.Expr(j.f.Name, i), y, values...))
		}
		return err
	}, free, err
}

// upload adds its buffer to those to close, or its error to err.
func upload[V opencl.Element](dev *opencl.Device, x []V, buffers *[]io.Closer, err *error) *opencl.Buffer[V] {
	b, failure := opencl.Upload(context.Background(), dev, x)
	if *err = errors.Join(*err, failure); failure == nil {
		*buffers = append(*buffers, b)
	}
	return b
}

// bindings returns the values of a real function's formula: what input gives for each input, and the parameters.
func (j *Job[T, E]) bindings(input func(name string, i int) opencl.Binding[T]) (values []opencl.Binding[T]) {
	for i, word := range dispatch.Cast[T](j.Call.Values[:])[:j.f.Args()] {
		if i < j.f.InputParts() {
			values = append(values, input(formula.Word(i), i))
		} else {
			values = append(values, opencl.Scalar(formula.Word(i), word))
		}
	}
	return values
}
