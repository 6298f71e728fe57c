// Package ondevice is the OpenCL counterpart of package registry, kept apart so that the CPU side links no driver code.
package ondevice

import (
	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/opencl"
)

// Batch returns f on dev, in the form of a registry.Batch that can fail.
func Batch[T float32 | float64](dev *opencl.Device, f catalogue.Function) func(dst, rows []T) error {
	return func(dst, rows []T) error {
		for run := range registry.Runs(f, dst, rows) {
			var params []float64
			for _, p := range run.Params[:len(f.Params)] {
				params = append(params, float64(p))
			}
			fn, err := opencl.Lookup(f.Name, params...)
			switch {
			case err != nil:
			case !f.Complex:
				err = opencl.Map(dev, fn, run.Dst, run.X)
			case kernel.Single[T]():
				err = opencl.Map(dev, fn, dispatch.Cast[complex64](run.Dst), dispatch.Cast[complex64](run.X))
			default:
				err = opencl.Map(dev, fn, dispatch.Cast[complex128](run.Dst), dispatch.Cast[complex128](run.X))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}
