// Package ondevice is the OpenCL counterpart of package registry, kept apart so that the CPU side links no driver code.
package ondevice

import (
	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/opencl"
)

// Batch returns f on dev, in the form of a registry.Batch that can fail.
func Batch[T float32 | float64](dev *opencl.Device, f catalogue.Function) func(dst, x []T) error {
	return func(dst, x []T) error {
		fn, err := opencl.Lookup(f.Name)
		switch {
		case err != nil:
			return err
		case !f.Complex:
			return opencl.Map(dev, fn, dst, x)
		case kernel.Single[T]():
			return opencl.Map(dev, fn, dispatch.Cast[complex64](dst), dispatch.Cast[complex64](x))
		}
		return opencl.Map(dev, fn, dispatch.Cast[complex128](dst), dispatch.Cast[complex128](x))
	}
}
