package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/opencl"
)

// A resident array is distinctFloats of arguments over and over: 2²⁷ real elements, or 2²⁶ complex ones.
const distinctFloats, repeats = 1 << 21, 64

type gpuBench struct {
	dev    *opencl.Device
	python *python
	groups groups
}

// withGPU runs f with a device and the Python peers.
func withGPU(c config, f func(*gpuBench) error) (err error) {
	b := new(gpuBench)
	if b.dev, err = opencl.Open(opencl.Matching(c.device)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.dev.Close()) }()
	if b.python, err = startPython("python3"); err != nil {
		return err
	}
	return errors.Join(f(b), b.python.close())
}

// time returns the seconds that one call of run takes, with the work that it starts on the device.
func (b *gpuBench) time(passes int, run func() error) (seconds float64, err error) {
	if err := run(); err != nil {
		return 0, err
	}
	c := &contestant{run: func() {
		for range passes {
			err = errors.Join(err, run())
		}
		err = errors.Join(err, b.dev.Wait())
	}}
	race(c)
	return c.seconds / float64(passes), err
}

func benchGPU(c config) error {
	return withGPU(c, func(b *gpuBench) (err error) {
		for _, d := range c.distributions {
			b.groups = groups{}
			printHeader(fmt.Sprintf("%s, resident data, %s arguments, G elements/s:", b.dev.Info().Name, d),
				"function", "type", "isomath", "peer", "ratio", "your kernel", "with float4")
			for _, f := range c.within(d) {
				if f.Complex {
					err = errors.Join(gpuRow[float64, complex128](b, f, d), gpuRow[float32, complex64](b, f, d))
				} else {
					err = errors.Join(gpuRow[float64, float64](b, f, d), gpuRow[float32, float32](b, f, d))
				}
				if err != nil {
					return err
				}
			}
			b.groups.report()
		}
		return nil
	})
}

// withBuffers runs f with a buffer for results, and one that holds x.
func withBuffers[E opencl.Element](dev *opencl.Device, x []E, f func(dst, src *opencl.Buffer[E]) error) error {
	src, err := opencl.Upload(context.Background(), dev, x)
	if err != nil {
		return err
	}
	dst, err := opencl.NewBuffer[E](dev, len(x))
	if err == nil {
		err = errors.Join(f(dst, src), dst.Close())
	}
	return errors.Join(err, src.Close())
}

func gpuRow[T float32 | float64, E dispatch.Number](b *gpuBench, f catalogue.Function, d sample.Distribution) error {
	x, params := arguments[T](f, d, distinctFloats/f.Parts()), parameters(f)
	n := len(x) / f.Parts() * repeats
	fn, err := opencl.Lookup(f.Name, params[:len(f.Params)]...)
	if err != nil {
		return err
	}
	var ours float64
	var own []float64
	if err := withBuffers(b.dev, slices.Repeat(dispatch.Cast[E](x), repeats), func(dst, src *opencl.Buffer[E]) error {
		if ours, err = b.time(10, func() error { return opencl.Apply(fn, dst, src) }); err != nil || d != sample.Typical {
			return err
		}
		for width := 1; width == 1 || width == 4 && kernel.Single[T]() && !f.Complex; width *= 4 {
			k, err := opencl.NewKernel(b.dev, userKernel[T](f, width), "mine")
			if err != nil {
				return err
			}
			seconds, err := b.time(10, func() error { return k.Run(n/width, dst, src, opencl.Value(uint64(n/width))) })
			if own, err = append(own, seconds), errors.Join(err, k.Close()); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return err
	}
	peer, err := timeInPython(b.python, "gpu", f, x, repeats)
	if err != nil {
		return err
	}

	row := []string{f.Name, reference.TypeName[T](), rate(n, ours), "", "", "", ""}
	if peer != nil {
		heading := fmt.Sprint("Against ", peer.name, ", ", reference.TypeName[T]())
		row[3], row[4] = peer.name+" "+rate(n, peer.seconds), b.groups.add(heading, f, peer.seconds, ours)
	}
	for i, seconds := range own {
		row[5+i] = b.groups.add(fmt.Sprint("Your kernel against ours, ", []string{reference.TypeName[T](), "float4"}[i]), f, ours, seconds)
	}
	printRow(row...)
	return nil
}

// rate returns G elements a second.
func rate(n int, seconds float64) string { return fmt.Sprintf("%.3g", float64(n)/seconds/1e9) }

// userKernel returns the plainest kernel that a user would write for f, on single elements or on float4.
func userKernel[T kernel.Float](f catalogue.Function, width int) string {
	element, name, params := "double", "iso_"+f.Name, ""
	if kernel.Single[T]() {
		element, name = "float", name+"f"
	}
	if f.Complex {
		element += "2"
	}
	for _, p := range f.Params {
		params += fmt.Sprint(", ", p.Typical)
	}
	value := fmt.Sprintf("%s(v%s)", name, params)
	if width == 4 {
		element, value = "float4", fmt.Sprintf("(float4)(%s(v.x%s), %[1]s(v.y%[2]s), %[1]s(v.z%[2]s), %[1]s(v.w%[2]s))", name, params)
	}
	return fmt.Sprintf(`#include "%s.cl"
__kernel void mine(__global %s *y, __global const %[2]s *x, ulong n) {
    ISO_STAGE(%s);
    ISO_FOR(i, n) { const %[2]s v = x[i]; y[i] = %[4]s; }
}`, f.Name, element, name, value)
}
